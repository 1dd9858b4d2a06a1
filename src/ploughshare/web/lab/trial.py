"""One event, tried through the engine on a sample colony with invented dice."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony import engine
from ploughshare.colony.commands import Choose, Command, Gather
from ploughshare.colony.content.acting import slots_of
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.content.scenes import scope_of
from ploughshare.colony.events import Chose, Event, Happened
from ploughshare.colony.founding import found
from ploughshare.colony.referee.commands import BringOn
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import People, Settler
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in, parsed
from ploughshare.rules.keys import NATIVE_JOBS
from ploughshare.story.news.items import Item
from ploughshare.story.news.moon import Card, cards
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.effects import choice_words, describe
from ploughshare.story.text.expressions import condition_words
from ploughshare.story.text.lines import filled
from ploughshare.story.text.refusals import explain

LEAST_IN_STORE = 10
_STAFFED = ("hunter", "lumberjack", "builder", "miner", "smith", "militia")


class Unmet(NamedTuple):
    """A part of a condition that does not hold."""

    words: str
    facts: dict[str, str]
    """Each name in it, with its value."""


class Role(NamedTuple):
    name: str
    settlers: list[Settler]
    unfit: str
    """What nobody in the sample is, if another had to stand in."""


class Answer(NamedTuple):
    label: str
    default: bool
    terms: list[str]
    why_not: str
    outcome: list[Item]


class Trial(NamedTuple):
    unmet: list[Unmet]
    roles: list[Role]
    terms: list[str]
    """What it does before any choice."""
    cards: list[Card]
    answers: list[Answer]


def sample(rules: ColonyRules, turn: int) -> Colony:
    """As founded, but in this turn, with some of each stock and someone in each job and trait."""
    fate = Fate("sample")
    colony = replace(found(rules, fate).state, turn=turn)
    gathered = engine.step(rules, colony, Gather(), fate)
    if isinstance(gathered, Done) and gathered.state.stage == "investment":
        colony = gathered.state
    stores = colony.stores
    for stock in rules.stocks:
        stores = stores.plus(stock, max(0, LEAST_IN_STORE - stores[stock]))
    return replace(colony, stores=stores, people=_varied(rules, colony.people))


def _varied(rules: ColonyRules, people: People) -> People:
    settlers, crews = list(people.settlers), dict(people.counts)
    wanted = [job for job in rules.jobs if job not in NATIVE_JOBS] + list(_STAFFED)
    unstaffed = [job for job in wanted if not crews.get(job)]
    for at, each in enumerate(settlers):
        if unstaffed and crews[each.job] > 1:
            crews[each.job] -= 1
            settlers[at] = replace(each, job=unstaffed.pop(0))
    unborne = [trait for trait in rules.traits if trait not in people.bearers]
    for at, trait in zip(cycle(range(len(settlers))), unborne):
        settlers[at] = replace(settlers[at], traits=(*settlers[at].traits, trait))
    return People(tuple(settlers))


def tried(rules: ColonyRules, colony: Colony, key: str, throw: int) -> Trial:
    """It is brought on whatever its `when` says. Each `throw` has other dice and another cast."""
    event, fate = rules.events[key], Fate(f"trial {throw}")
    unmet = list(_unmet(Scope(rules, colony), event.when))
    for unfit in _subsets(list(event.cast)):
        lenient = replace(event, cast={**event.cast, **dict.fromkeys(unfit, "true")})
        staged = replace(rules, events={**rules.events, key: lenient}) if unfit else rules
        done = _done(staged, colony, BringOn("events", key), fate)
        if done and any(isinstance(each, Happened) for each in done.events):
            break
    else:
        roles = [Role(role, [], condition_words(rules, must)) for role, must in event.cast.items()]
        return Trial(unmet, roles, describe(rules, event.do), [], [])
    slots = next((each.slots for each in done.events if isinstance(each, Happened)), {})
    cast = {role: ids for role in event.cast if isinstance(ids := slots.get(role), tuple)}
    roles = [
        Role(
            role,
            [colony.people.by_id[each] for each in ids],
            condition_words(rules, event.cast[role]) if role in unfit else "",
        )
        for role, ids in cast.items()
    ]
    terms = describe(rules, event.do, Scope(rules, colony, cast))
    shown = cards(rules, done.state, done.events)
    return Trial(unmet, roles, terms, shown, list(_answers(rules, done, fate, shown)))


def _subsets(roles: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The fewest first."""
    for count in range(len(roles) + 1):
        yield from combinations(roles, count)


def _done(
    rules: ColonyRules, colony: Colony, command: Command, fate: Fate
) -> Done[Colony, Event] | None:
    outcome = engine.step(rules, colony, command, fate)
    return outcome if isinstance(outcome, Done) else None


def _unmet(scope: Scope, condition: str) -> Iterator[Unmet]:
    if scope.holds(condition):
        return
    whole = parsed(condition)
    parts = [whole]
    if isinstance(whole, ast.BoolOp) and isinstance(whole.op, ast.And):
        parts = whole.values
    for part in map(ast.unparse, parts):
        if not scope.holds(part):
            facts = {".".join(path): str(scope.read(path)).lower() for path in names_in(part)}
            yield Unmet(condition_words(scope.rules, part), facts)


def _answers(
    rules: ColonyRules, asked: Done[Colony, Event], fate: Fate, shown: Sequence[Card]
) -> Iterator[Answer]:
    colony = asked.state
    if colony.choice is None:
        return
    event, scope = rules.events[colony.choice.event], scope_of(rules, colony, colony.choice.scene)
    for choice in event.choices:
        label = filled(rules, Cast(colony), choice.label, slots_of(scope, choice.label))
        refusal = engine.check(rules, colony, Choose(choice.key))
        done = _done(rules, colony, Choose(choice.key), fate)
        followed = [each for each in done.events if not isinstance(each, Chose)] if done else []
        after = cards(rules, done.state, (*asked.events, *followed)) if done else []
        yield Answer(
            label,
            choice.key == event.way_on,
            choice_words(rules, choice, scope),
            explain(rules, colony, refusal) if refusal else "",
            _lines(after)[len(_lines(shown)) :],
        )


def _lines(told: Sequence[Card]) -> list[Item]:
    return [line for card in told for line in card.lines]

"""Content that is sound, but does nothing, or not what it seems to."""

import re
from collections.abc import Iterator

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.chains import dealt_or_found, reached_from
from ploughshare.rules.content.expressions import TRUTH, kind_of
from ploughshare.rules.content.facts import FACTS, OF_A_SETTLER, OF_AN_AREA, Names
from ploughshare.rules.content.mentions import all_effects, mentions
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.content.records import Goal
from ploughshare.rules.faults import Fault
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_PARTNERS, NATIVE_STOCKS

_WITHOUT_PLACES = ("idle", "lumberjack", "builder", "expedition", "watch", "sortie", "governor")
"""The engine's own jobs to which no building's `places` add."""


def doubts(rules: ColonyRules, base: ColonyRules) -> Iterator[Fault]:
    """`base` is the set that they extend, which leaves some things idle on purpose."""
    for check in (_stocks, _jobs, _trade_and_land, _goals, _effects, _areas, _names, _titles):
        yield from check(rules)
    yield from _sequels(rules)
    yield from _advisers(rules)
    yield from _words(rules, base)
    yield from _difficulties(rules, base)
    if not rules.charter.enabled:
        problem = "is never judged, as there is no Charter; give `charter.enabled = true`"
        added = (key for key, goal in rules.goals.items() if not _alike(goal, base.goals.get(key)))
        yield from (Fault(f"goals.{key}", problem) for key in added)


def _alike(goal: Goal, other: Goal | None) -> bool:
    return other is not None and (goal.have, goal.need) == (other.have, other.need)


def _stocks(rules: ColonyRules) -> Iterator[Fault]:
    sources = [
        rules.start.stores,
        rules.trade.yearly_gift,
        *(each.gives for each in rules.jobs.values()),
        *(each.gives for each in rules.buildings.values()),
        *(each.gives or {key: 1} for key, each in rules.recipes.items()),
        *(each.get for each in rules.trade.deals.values()),
        *(each.gain for _, each in all_effects(rules) if isinstance(each, do.Gain)),
    ]
    had = {stock for goods in sources for stock, amount in goods.items() if amount}
    had |= {each.rpartition(".")[2] for each in modifiers(rules) if each.startswith("gives.")}
    for stock in rules.stocks:
        if stock not in had and stock not in NATIVE_STOCKS:
            problem = "nothing gives it; name it in a `gives`, a deal's `get`, or a `gain`"
            yield Fault(f"stocks.{stock}", problem)


def _jobs(rules: ColonyRules) -> Iterator[Fault]:
    bent = modifiers(rules)
    placed = {job for b in rules.buildings.values() for job, n in b.effects.places.items() if n}
    named = {each.split(".")[1] for each in bent if each.startswith("gives.")}
    read = {path[1] for _, path in mentions(rules) if path[0] == "crew" and len(path) > 1}
    offered = {job for each in rules.buildings.values() for job in each.effects.places}
    by_job = any(path[-1] == "job" for _, path in mentions(rules))
    for key, job in rules.jobs.items():
        if key in NATIVE_JOBS:
            continue
        roomless = job.places == 0 or (job.places is None and key in offered)
        raised = any(each.amount > 0 for each in bent.get(f"places.{key}", ()))
        if roomless and key not in placed and not raised:
            advice = f"give it `places`, or a building `effects = {{ places = {{ {key} = 2 }} }}`"
            yield Fault(f"jobs.{key}", f"nothing gives places for it; {advice}")
        if not (job.gives or job.skill or by_job or key in named | read):
            yield Fault(f"jobs.{key}", f"does nothing; give it `gives`, or read `crew.{key}`")
    for kind, building in rules.buildings.items():
        for key in _WITHOUT_PLACES:
            if building.effects.places.get(key):
                problem = "changes nothing, as no building adds places to this job"
                yield Fault(f"buildings.{kind}.effects.places.{key}", problem)


def _trade_and_land(rules: ColonyRules) -> Iterator[Fault]:
    dealing = {deal.partner for deal in rules.trade.deals.values()}
    for key in rules.partners:
        if key not in dealing and key not in NATIVE_PARTNERS:
            yield Fault(f"partners.{key}", "has no deal; add one under [trade.deals]")
    for key in rules.exploration.terrains:
        if key not in rules.exploration.terrain:
            problem = "is never found; give it a row in `exploration.terrain`"
            yield Fault(f"exploration.terrains.{key}", problem)


def _goals(rules: ColonyRules) -> Iterator[Fault]:
    for key, goal in rules.goals.items():
        if goal.need == 0:
            yield Fault(f"goals.{key}", "is left out, as its `need` is 0")
        several = isinstance(goal.need, int) and goal.need > 1
        if several and kind_of(goal.have, Names(rules).kind) == TRUTH:
            problem = "can never be met, as `have` is only true or false; leave out `need`"
            yield Fault(f"goals.{key}", problem)


def _effects(rules: ColonyRules) -> Iterator[Fault]:
    for place, effect in all_effects(rules):
        if isinstance(effect, do.Test | do.If) and not any((ways := do.branches(effect)).values()):
            yield Fault(place, "nothing follows from it; give it `{}` or `{}`".format(*ways))


def _areas(rules: ColonyRules) -> Iterator[Fault]:
    starts = [f"tables.{key}" for key, t in rules.tables.items() if t.rolled == "on_exploring"]
    found = reached_from(rules, starts + [f"events.{each.event}" for each in rules.finds.values()])
    own = {(place.split(".")[1], name) for place, name in _roles_and_rolls(rules)}
    for place, (name, *_) in mentions(rules):
        table, key = place.split(".")[:2]
        exploring = table != "statuses" and f"{table}.{key}" in found
        if name in OF_AN_AREA and not exploring and (key, name) not in own:
            advice = "read `land.KEY`, or give a building `terrain` or `river`"
            problem = f"`{name}` is known only to what a table rolled `on_exploring` brings on"
            yield Fault(place, f"{problem}; {advice}")


def _sequels(rules: ColonyRules) -> Iterator[Fault]:
    """A story of the deck or the map must not stop unseen because one of its people has died."""
    stories, events = reached_from(rules, dealt_or_found(rules)), rules.events
    for key, event in events.items():
        effects = list(event.effects()) if f"events.{key}" in stories else []
        named = [
            e.pick if isinstance(e, do.Pick) else e.name
            for _, e in effects
            if isinstance(e, do.Pick | do.Arrive)
        ]
        roles = [*event.cast, *event.advisers, *event.remembers, *named]
        for place, effect in effects:
            if not isinstance(effect, do.Later):
                continue
            last = events[effect.later].instead or effect.later
            if needed := [role for role in events[last].cast if role in roles]:
                advice = 'give it `instead = "…"`, which may be "quiet"'
                if last != effect.later:
                    advice = "move that role to its `remembers`"
                problem = f"`{last}` will not come if `{needed[0]}` is dead or gone by then"
                yield Fault(f"events.{key}.{place}", f"{problem}; {advice}")


def _advisers(rules: ColonyRules) -> Iterator[Fault]:
    for key, event in rules.events.items():
        for role in event.advisers:
            if not any(role in choice.advice for choice in event.choices):
                yield Fault(f"events.{key}.advisers.{role}", "says nothing; give a choice `advice`")


def _names(rules: ColonyRules) -> Iterator[Fault]:
    for place, name in _roles_and_rolls(rules):
        if name in FACTS or name in OF_A_SETTLER:
            yield Fault(place, f"`{name}` hides the fact of that name; call it something else")


def _titles(rules: ColonyRules) -> Iterator[Fault]:
    for table in ("stocks", "jobs", "buildings", "goals", "events", "statuses", "traits", "tables"):
        for key, record in getattr(rules, table).items():
            if isinstance(record.name, str) and re.search(r"\{[\w.:]+\}", record.name):
                yield Fault(f"{table}.{key}.name", "is shown as it is written; a name has no slots")


def _roles_and_rolls(rules: ColonyRules) -> Iterator[tuple[str, str]]:
    for key, event in rules.events.items():
        yield from ((f"events.{key}.cast.{role}", role) for role in event.cast)
        yield from ((f"events.{key}.advisers.{role}", role) for role in event.advisers)
    for place, effect in all_effects(rules):
        match effect:
            case do.Throw(name=name) | do.Pick(name) | do.Arrive(name=name):
                yield place, name


def _words(rules: ColonyRules, base: ColonyRules) -> Iterator[Fault]:
    for table in ("stocks", "jobs", "partners"):
        usual = getattr(base, table)
        for key, record in getattr(rules, table).items():
            renamed = key in usual and record.name != usual[key].name
            if renamed and rules.words.get(key, record.name) != record.name:
                yield Fault(f"{table}.{key}.name", f"is never shown, as `words.{key}` renames it")


def _difficulties(rules: ColonyRules, base: ColonyRules) -> Iterator[Fault]:
    for size in ("small", "medium", "large"):
        table, usual = getattr(rules.difficulty, size), getattr(base.difficulty, size)
        if len(table) < len(usual) and not set(table) <= set(usual):
            problem = f"is now a d{len(table)} of these rows alone, as a table is replaced whole"
            yield Fault(f"difficulty.{size}", f"{problem}; to add to it, give all its rows")

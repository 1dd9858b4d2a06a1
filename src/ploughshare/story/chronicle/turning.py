"""The choice on which a game turned, found from what the horns' reckonings can show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.charter import Term, terms
from ploughshare.colony.events import Event, Fought, HornPassed
from ploughshare.colony.fights.gear import is_arms
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.keys import Stock
from ploughshare.story.chronicle.mentions import own_line
from ploughshare.story.chronicle.routine import wares_listed
from ploughshare.story.chronicle.voice import prose
from ploughshare.story.news.episodes import episodes
from ploughshare.story.news.history import dated, each_of
from ploughshare.story.news.leads import label, led_by
from ploughshare.story.news.reckoning import Forging, Reckoning, horns_met, reckoning
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import listed, number, ordinal, spelt
from ploughshare.story.text.lines import filled
from ploughshare.story.text.names import amount, noun, record_name, unit
from ploughshare.story.text.war import band_name

_TURNED = "Where it turned"


class Turning(Struct, frozen=True):
    title: str
    turn: int
    """The moon from which to try it another way."""
    text: str


class _Horn(NamedTuple):
    event: Fought | HornPassed
    told: Reckoning

    @property
    def forgings(self) -> list[Forging]:
        return [each for each in self.told.forgings if each.turn > 0]


def turning(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Turning | None:
    """At the forge, if that explains the ending; otherwise the choice that had most come of it."""
    if not (rules.warbands and colony.ending):
        return None
    horns = [
        _Horn(event, told)
        for at in reversed(horns_met(rules, events))
        if isinstance(event := events[at], Fought | HornPassed)
        and (told := reckoning(rules, colony, events, at))
    ]
    return next(_at_the_forge(rules, colony, horns), None) or _furthest(rules, colony, events)


def _at_the_forge(rules: ColonyRules, colony: Colony, horns: list[_Horn]) -> Iterator[Turning]:
    """`horns` has the latest first."""
    unmet = [each for each in terms(rules, colony) if not each.met]
    if colony.ending and colony.ending.verdict == "won":
        for horn in sorted(horns, key=_ease):
            yield from _arms_that_held(rules, horn)
    if any(_reads(rules, each, "held") or _reads(rules, each, "horns_held") for each in unmet):
        for horn in horns:
            yield from _ploughs_for_arms(rules, Cast(colony), horn)
    for term in [each for each in unmet if _reads(rules, each, "stock", "harvest")]:
        for horn in sorted(horns, key=lambda each: -_spare(rules, each)[1]):
            yield from _arms_for_ploughs(rules, horn, term)


def _reads(rules: ColonyRules, term: Term, *fact: str) -> bool:
    return fact in names_in(rules.goals[term.what].have)


def _ease(horn: _Horn) -> float:
    fought = horn.event
    return fought.force.strength / max(1, fought.enemy) if isinstance(fought, Fought) else inf


def _arms_that_held(rules: ColonyRules, horn: _Horn) -> Iterator[Turning]:
    """The earliest iron that stood for more than the town had to spare."""
    fought = horn.event
    if not (isinstance(fought, Fought) and fought.won and fought.faces):
        return
    margin = fought.force.strength - fought.enemy
    moons: list[Forging] = []
    for forging in [each for each in horn.forgings if each.batch.defence]:
        moons.append(forging)
        if (defence := sum([each.batch.defence for each in moons])) > margin:
            stood = f"{defence} {noun(rules, 'defence')}"
            by = f"by {margin}" if margin else "with nothing to spare"
            said = [
                _made(rules, moons, arms=True),
                f"when {band_name(rules, fought.force.band)} came, that iron stood for {stood}",
                f"the town held {by}",
            ]
            yield Turning(_TURNED, moons[0].turn, prose(said))
            return


def _ploughs_for_arms(rules: ColonyRules, cast: Cast, horn: _Horn) -> Iterator[Turning]:
    """The last moons' iron that went to the fields, before a horn that was lost."""
    fought = horn.event
    rescues = [each for each in horn.told.reckoned.rescues if each.held]
    fields = [each for each in horn.forgings if "ploughs" in each.batch.pieces]
    if not (isinstance(fought, Fought) and rescues and horn.forgings):
        return
    best = min(rescues, key=lambda each: each.more)
    moons: list[Forging] = []
    while fields and sum([each.batch.pieces["ploughs"].made for each in moons]) < best.more:
        moons.insert(0, fields.pop())
    more = f"{number(best.more)} more {unit(rules, best.stock, best.more)}"
    lives = f", and saved {cast.names(best.spared)}" if best.spared else ""
    held = f"{more} would have held the town against {band_name(rules, fought.force.band)}{lives}"
    made = _made(rules, moons, arms=False) if moons else _made(rules, horn.forgings, arms=True)
    yield Turning(_TURNED, (moons or horn.forgings)[0].turn, prose([made, held]))


def _spare(rules: ColonyRules, horn: _Horn) -> tuple[Stock, int]:
    """The kind of arms of which there were most too many."""
    if isinstance(horn.event, HornPassed):
        counts = _pieces(rules, horn.forgings, arms=True)
    else:
        counts = Counter(horn.told.reckoned.to_spare)
    return next(iter(counts.most_common(1)), ("spears", 0))


def _arms_for_ploughs(rules: ColonyRules, horn: _Horn, term: Term) -> Iterator[Turning]:
    stock, spare = _spare(rules, horn)
    moons = [each for each in horn.forgings if each.batch.as_ploughs]
    if not (spare and moons):
        return
    if isinstance(horn.event, HornPassed):
        needless = f"{band_name(rules, horn.event.band)} never came"
    else:
        fewer = f"{number(spare)} fewer {unit(rules, stock, spare)}"
        needless = f"the town would have held against {band_name(rules, horn.event.force.band)}"
        needless += f" with {fewer}"
    short = f"in the end it was {amount(rules, 'harvest', term.need - term.have)} short"
    yield Turning(_TURNED, moons[0].turn, prose([_made(rules, moons, arms=True), needless, short]))


def _pieces(rules: ColonyRules, moons: Sequence[Forging], *, arms: bool) -> Counter[Stock]:
    made: Counter[Stock] = Counter()
    for batch in [each.batch for each in moons]:
        for stock, pieces in batch.pieces.items():
            if is_arms(rules, stock) if arms else stock == "ploughs":
                made[stock] += pieces.made
    return made


def _made(rules: ColonyRules, moons: Sequence[Forging], *, arms: bool) -> str:
    first, last = moons[0].turn, moons[-1].turn
    when = f"in {_moon(rules, first)}"
    if first != last:
        when = f"in the {spelt(last - first + 1, 'moon')} from {_moon(rules, first)},"
    return f"{when} the forge made {wares_listed(rules, _pieces(rules, moons, arms=arms))}"


def _moon(rules: ColonyRules, turn: int) -> str:
    calendar = rules.calendar
    return f"the {ordinal(calendar.moon(turn))} moon of year {calendar.year(turn)}"


def _furthest(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Turning | None:
    """The choice whose sequels were most, and touched most lives."""
    turns = {id(event): turn for turn, event in dated(events)}
    roots: dict[str, happened.Chose] = {}
    sequels: dict[int, list[str]] = {}
    weights: Counter[int] = Counter()
    for episode in episodes(rules, events):
        for opened in each_of(happened.Happened, episode.events):
            roots.pop(episode.key, None)
            if root := roots.get(led_by(opened)[0]):
                roots[episode.key] = root
                sequels.setdefault(id(root), []).append(record_name(rules, "events", episode.key))
                partings = each_of(happened.Parted, episode.events)
                weights[id(root)] += 1 + 2 * sum([len(each.settlers) for each in partings])
        for chose in each_of(happened.Chose, episode.events):
            roots.setdefault(episode.key, chose)
    choices = [each for each in each_of(happened.Chose, events) if id(each) in weights]
    if not choices:
        return None
    chose, cast = max(choices, key=lambda each: weights[id(each)]), Cast(colony)
    line = filled(rules, cast, own_line(rules, chose), chose.slots)
    said = [
        f"in {_moon(rules, turns[id(chose)])} the town chose “{label(rules, cast, chose)}”",
        *filter(None, [line]),
        f"from that came {listed([f'“{each}”' for each in sequels[id(chose)]])}",
    ]
    return Turning("The choice that went furthest", turns[id(chose)], prose(said))

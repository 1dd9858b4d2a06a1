"""The chronicler's last word on a colony."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec import Struct

from ploughshare.colony.charter import Term, terms
from ploughshare.colony.events import Ended, Event, Founded, HornPassed, Parted
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import DepartureCause
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.keys import NATIVE_WARES
from ploughshare.story.news.history import each_of, horns, wares
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.departures import departure_words, telling
from ploughshare.story.text.grammar import (
    agree,
    article,
    capital,
    counted,
    listed,
    number,
    ordinal,
    sentence,
    small,
    spelt,
    the,
    times,
)
from ploughshare.story.text.names import (
    a_building,
    amount,
    full_name,
    level_name,
    noun,
    record_name,
    unit,
)

_NARROWLY = Fraction(21, 20)
_HANDSOMELY = Fraction(6, 5)
_NEARLY = Fraction(9, 10)
"""Each is what the colony has of its weakest term, over what was asked."""
_MANY = 10


class Verdict(Struct, frozen=True):
    title: str
    judgement: tuple[str, ...]
    record: tuple[str, ...]
    """Of its people and its forge."""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.judgement + self.record


def verdict(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Verdict:
    """How it went; for a colony that has not ended, how it has gone so far."""
    match colony.ending.verdict if colony.ending else None:
        case "won":
            title, lines = _won(rules, _as_judged(colony, events))
        case "missed":
            title, lines = _missed(rules, colony)
        case "lost":
            title, lines = _lost(rules, colony)
        case "given_up":
            title = "The ships turn home" if rules.charter.enabled else "The book is closed"
            lines = [f"the colony's story was brought to an end {_when(rules, colony.turn)}"]
        case None:
            title, lines = "The story goes on", []
    if colony.charter and colony.charter != colony.ending:
        fate = "won" if colony.charter.verdict == "won" else "been refused"
        charter = noun(rules, "charter")
        lines.append(f"it had {fate} its {charter} before that, and the judgement stands")
    record = [*_people(colony, events), *_forge(rules, events)]
    return Verdict(title, tuple(map(sentence, lines)), tuple(map(sentence, record)))


def cause_of_departure(rules: ColonyRules, cause: DepartureCause) -> str:
    """For the roll of the dead: "Fell at the horn"."""
    return capital(departure_words(rules, cause))


def _as_judged(colony: Colony, events: Sequence[Event]) -> Colony:
    """With the names of that day."""
    after = list(takewhile(lambda event: not isinstance(event, Ended), reversed(events)))
    return Casts(colony, after[::-1]).first.colony


def _when(rules: ColonyRules, turn: int) -> str:
    calendar = rules.calendar
    return f"in the {ordinal(calendar.moon(turn))} moon of its {ordinal(calendar.year(turn))} year"


def _of(rules: ColonyRules, term: Term, count: int) -> str:
    """So much of what a goal counts."""
    have = rules.goals[term.what].have.strip()
    if have == "settlers":
        return counted(count, "settler")
    if have == "horns_held":
        return f"{number(count)} held {agree(count, 'horn', 'horns')}"
    if (kind := have.removeprefix("built.")) != have and kind in rules.buildings:
        return a_building(rules, kind, count)
    if (stock := have.removeprefix("stock.")) != have and stock in rules.stocks:
        return amount(rules, stock, count)
    return f"{count} for “{record_name(rules, 'goals', term.what)}”"


def _is_counted(rules: ColonyRules, term: Term) -> bool:
    """A goal that needs 1 of anything but goods is simply met or not."""
    have = rules.goals[term.what].have
    return term.need > (not have.startswith("stock.")) and not _standing(rules, term.what)


def _standing(rules: ColonyRules, goal: str) -> str:
    """The one whose level the goal counts, if any."""
    family, _, key = rules.goals[goal].have.strip().partition(".")
    return key if family == "standing" and key in rules.standings else ""


def _counted_terms(rules: ColonyRules, colony: Colony) -> list[Term]:
    """The weakest first."""
    return sorted([term for term in terms(rules, colony) if _is_counted(rules, term)], key=_part)


def _part(term: Term) -> Fraction:
    return Fraction(term.have, term.need)


def _won(rules: ColonyRules, colony: Colony) -> tuple[str, list[str]]:
    asked = _counted_terms(rules, colony)
    governor = colony.people.governor
    title, charter = noun(rules, "governor"), noun(rules, "charter")
    hands = f"the hands of {title} {full_name(governor)}" if governor else "the colony's hands"
    sealed = f"after {spelt(rules.charter.years, 'year')}, the {charter} was put into {hands}"
    if not asked:
        return f"The {charter} is won", [sealed]
    # Three of the three that were asked for is no narrow escape.
    weakest = next((term for term in asked if term.need >= _MANY), asked[0])
    if _part(weakest) < _NARROWLY:
        over = weakest.have - weakest.need
        margin = (
            f"just {_of(rules, weakest, over)} more than"
            if over
            else f"the {_of(rules, weakest, weakest.need)}"
        )
        margin += " it needed" if over else " that it needed, and not one more"
        counted_twice = f"the commissioners counted twice, for the colony had {margin}"
        return f"The {charter}, by a hair", [sealed, counted_twice]
    found = listed([_of(rules, term, term.have) for term in terms(rules, colony) if term in asked])
    if _part(asked[0]) >= _HANDSOMELY:
        beyond = f"the commissioners found {found}, far beyond anything that they had asked"
        return f"The {charter}, handsomely won", [sealed, beyond]
    return f"The {charter} is won", [sealed, f"the commissioners found {found}, and were content"]


def _missed(rules: ColonyRules, colony: Colony) -> tuple[str, list[str]]:
    asked = _counted_terms(rules, colony)
    missed = [term for term in asked if not term.met]
    lines = [
        f"after {spelt(rules.charter.years, 'year')} the commissioners came, and kept their seal"
    ]
    lines += [
        f"they had asked for {_of(rules, t, t.need)}, and found {t.have or 'none'}"
        for t in missed[:1]
    ]
    if further := [_of(rules, term, term.need - term.have) for term in missed[1:]]:
        lines.append(f"the colony was also {listed(further)} short")
    unmet = [t.what for t in terms(rules, colony) if not t.met and t not in asked]
    lines += [_unmet(rules, colony, goal) for goal in unmet]
    if met := [_of(rules, term, term.have) for term in asked if term.met]:
        lines.append(f"with its {listed(met)} they could find no fault")
    charter = noun(rules, "charter")
    if any(_broke(rules, colony, goal) for goal in unmet):
        return "The line broke", lines
    if not missed and len(unmet) == 1:
        return f"For want of {_wanting(rules, unmet[0])}", lines
    if missed and _part(missed[0]) >= _NEARLY:
        return f"Within sight of the {charter}", lines
    wants = {
        "settlers": "Too few hearths",
        "stock.harvest": "Too thin a crop" if "harvest" in rules.words else "Too thin a harvest",
        "stock.thalers": "Too light a purse",
    }
    title = wants.get(rules.goals[missed[0].what].have) if len(missed) == 1 else None
    return title or f"A home, but no {charter}", lines


def _wanting(rules: ColonyRules, goal: str) -> str:
    if rules.goals[goal].have == "governed":
        return article(noun(rules, "governor"))
    return f"“{record_name(rules, 'goals', goal)}”"


def _broke(rules: ColonyRules, colony: Colony, goal: str) -> bool:
    """The goal asks for the last horn to be held, and it was not."""
    lost = bool(colony.horns) and not colony.horns[-1].held
    return lost and ("held",) in names_in(rules.goals[goal].have)


def _unmet(rules: ColonyRules, colony: Colony, goal: str) -> str:
    if _broke(rules, colony, goal):
        return "they would not seal a town that had fallen at the last horn"
    if key := _standing(rules, goal):
        name, level = the(small(record_name(rules, "standings", key))), colony.standing(rules, key)
        return f"they found {name} no better than “{level_name(rules, key, level)}”"
    if rules.goals[goal].have == "governed":
        return f"no {noun(rules, 'governor')} was in office to receive them"
    return f"they had asked for {_wanting(rules, goal)}, and did not find it"


def _lost(rules: ColonyRules, colony: Colony) -> tuple[str, list[str]]:
    *_, last = tellings = [telling(rules, each.cause, each.left) for each in colony.departed]
    lines = [f"the colony came to its end {_when(rules, colony.turn)}: {last.how}"]
    worst, toll = Counter(tellings).most_common(1)[0]
    if worst != last:
        lines.append(f"the deeper wound was older: {number(toll)} {worst.of_one} before that")
    if colony.size:
        few = agree(colony.size, "settler", number(colony.size))
        lines.append(f"the last {few} shut the doors and took ship")
    return last.ruin, lines


def _people(colony: Colony, events: Sequence[Event]) -> Iterator[str]:
    founders = [each for founded in each_of(Founded, events) for each in founded.settlers]
    living = len([each for each in founders if each in colony.people.by_id])
    if founders and colony.size:
        still = "every one" if living == len(founders) else number(living) if living else "none"
        were = "were" if 1 < living < len(founders) else "was"
        there = "there at the last" if colony.ending else "still there"
        first = number(len(founders))
        yield f"of the {first} who first came ashore, {still} {were} {there}"
    left = sum([len(each.settlers) for each in each_of(Parted, events) if each.left])
    graves = (
        f"the colony dug {spelt(colony.deaths, 'grave')}"
        if colony.deaths
        else "the colony never dug a grave"
    )
    yield graves + (f", and saw {number(left)} leave for other shores" if left else "")


def _is_gear(rules: ColonyRules, ware: str) -> bool:
    return ware in rules.gear and ware not in NATIVE_WARES


def _forge(rules: ColonyRules, events: Sequence[Event]) -> Iterator[str]:
    if not rules.horn.enabled:
        return
    made, fought = wares(events), horns(events)
    if made["ploughs"] or made["spears"]:
        ploughs, spears = (
            f"{number(made[w])} {unit(rules, w, made[w])}" for w in ("ploughs", "spears")
        )
        others = [f"{number(n)} {unit(rules, w, n)}" for w, n in made.items() if _is_gear(rules, w)]
        yield f"its forge made {listed([ploughs, spears, *others])}"
    elif fought:
        yield f"it forged neither {noun(rules, 'ploughs')} nor {noun(rules, 'spears')}"
    if passed := len(each_of(HornPassed, events)):
        yield f"{times(passed)} it stood waiting, and nobody came"
    if not fought:
        return
    held = len([each for each in fought if each.won])
    if held == len(fought):
        outcome = "the town held" + agree(held, "", " every time")
    else:
        outcome = f"the town held {times(held)}" if held else "the town did not hold"
    yield f"the horn sounded {times(len(fought))}, and {outcome}"

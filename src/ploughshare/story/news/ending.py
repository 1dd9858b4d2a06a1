"""The chronicler's last word on a colony."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from msgspec import Struct

from ploughshare.colony.charter import Term, terms
from ploughshare.colony.events import Ended, Event, Founded, Parted
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import DepartureCause
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, horns, wares
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.departures import DEPARTURES
from ploughshare.story.text.grammar import (
    agree,
    capital,
    counted,
    listed,
    number,
    ordinal,
    sentence,
    spelt,
    times,
)
from ploughshare.story.text.words import amount, departure_words, full_name

_NARROWLY = Fraction(21, 20)
_HANDSOMELY = Fraction(6, 5)
_NEARLY = Fraction(9, 10)
"""Each is what the colony has of its weakest term, over what was asked."""


class Verdict(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]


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
        fate = "won its Charter" if colony.charter.verdict == "won" else "been refused its Charter"
        lines.append(f"it had {fate} before that, and the judgement stands")
    lines += [*_people(colony, events), *_forge(rules, events)]
    return Verdict(title, tuple(map(sentence, lines)))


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
    if term.what == "settlers" or term.what == "governor":
        return counted(count, "settler")
    return amount(rules, term.what, count)


def _counted_terms(rules: ColonyRules, colony: Colony) -> list[Term]:
    """The weakest first."""
    return sorted([term for term in terms(rules, colony) if term.what != "governor"], key=_part)


def _part(term: Term) -> Fraction:
    return Fraction(term.have, term.need)


def _won(rules: ColonyRules, colony: Colony) -> tuple[str, list[str]]:
    asked = _counted_terms(rules, colony)
    governor = colony.people.governor
    hands = f"the hands of Governor {full_name(governor)}" if governor else "the colony's hands"
    sealed = f"after {spelt(rules.charter.years, 'year')}, the Charter was put into {hands}"
    if not asked:
        return "The Charter is won", [sealed]
    weakest = asked[0]
    if _part(weakest) < _NARROWLY:
        over = weakest.have - weakest.need
        margin = (
            f"just {_of(rules, weakest, over)} more than"
            if over
            else f"the {_of(rules, weakest, weakest.need)}"
        )
        margin += " it needed" if over else " that it needed, and not one more"
        counted_twice = f"the commissioners counted twice, for the colony had {margin}"
        return "The Charter, by a hair", [sealed, counted_twice]
    found = listed([_of(rules, term, term.have) for term in terms(rules, colony) if term in asked])
    if _part(weakest) >= _HANDSOMELY:
        beyond = f"the commissioners found {found}, far beyond anything that they had asked"
        return "The Charter, handsomely won", [sealed, beyond]
    return "The Charter is won", [sealed, f"the commissioners found {found}, and were content"]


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
    if any(term.what == "governor" and not term.met for term in terms(rules, colony)):
        lines.append("no Governor was in office to receive them")
    if met := [_of(rules, term, term.have) for term in asked if term.met]:
        lines.append(f"with its {listed(met)} they could find no fault")
    if not missed:
        return "For want of a Governor", lines
    if _part(missed[0]) >= _NEARLY:
        return "Within sight of the Charter", lines
    wants = {
        "settlers": "Too few hearths",
        "harvest": "Too thin a harvest",
        "thalers": "Too light a purse",
    }
    return wants[missed[0].what] if len(missed) == 1 else "A home, but no Charter", lines


def _lost(rules: ColonyRules, colony: Colony) -> tuple[str, list[str]]:
    cause = colony.departed[-1].cause
    told = DEPARTURES[cause]
    lines = [f"the colony came to its end {_when(rules, colony.turn)}: {told.how}"]
    worst, toll = Counter([each.cause for each in colony.departed]).most_common(1)[0]
    if worst != cause:
        lost = f"{number(toll)} {departure_words(rules, worst)}"
        lines.append(f"the deeper wound was older: {lost} before that")
    if colony.size:
        few = agree(colony.size, "settler", number(colony.size))
        lines.append(f"the last {few} shut the doors and took ship")
    return told.ruin, lines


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


def _forge(rules: ColonyRules, events: Sequence[Event]) -> Iterator[str]:
    if not rules.horn.enabled:
        return
    made, fought = wares(events), horns(events)
    if made["ploughs"] or made["spears"]:
        ploughs, spears = spelt(made["ploughs"], "plough"), spelt(made["spears"], "spear")
        yield f"its forge made {ploughs} and {spears}"
    elif fought:
        yield "it forged neither plough nor spear"
    if not fought:
        return
    held = len([each for each in fought if each.won])
    if held == len(fought):
        outcome = "the town held" + agree(held, "", " every time")
    else:
        outcome = f"the town held {times(held)}" if held else "the town did not hold"
    yield f"the horn sounded {times(len(fought))}, and {outcome}"

"""What befell the colony: the marks on the graph, and the greatest strokes of luck."""

from collections.abc import Iterator, Sequence

from ploughshare.colony import events as happened
from ploughshare.colony.events import Fought
from ploughshare.colony.fights import warbands
from ploughshare.colony.state.colony import Colony
from ploughshare.core.raid import chance_to_hold
from ploughshare.review.course import Course
from ploughshare.review.report import Mark, Moon, Stroke
from ploughshare.review.sentences import points
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, horns
from ploughshare.story.news.moon import cards
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, percent, sentence, the
from ploughshare.story.text.war import band_name, bands_listed

_MOST_STROKES = 2
_LEAST_LUCK = 0.02
_FOREGONE = 0.9
"""A horn that went as it was this likely to is no stroke of luck."""


def marks(course: Course, at: int) -> tuple[Mark, ...]:
    rules, found = course.rules, list[Mark]()
    for event in course.events[at]:
        match event:
            case happened.Fought("horn", force, won=won):
                name = capital(_foe(rules, force.band))
                found.append(Mark("horn_held" if won else "horn_lost", name))
            case happened.HornPassed(band):
                found.append(Mark("horn_passed", capital(band_name(rules, band))))
            case happened.DifficultyCame(key) if key != "quiet":
                found.append(Mark("difficulty", words.record_name(rules, "events", key)))
            case happened.Chose(key):
                name = words.record_name(rules, "events", key)
                found += [Mark("event", name)] * (Mark("difficulty", name) not in found)
    return tuple(found)


def strokes(course: Course, moons: Sequence[Moon]) -> tuple[Stroke, ...]:
    """A moon of which nothing can be told is passed over: its luck is mostly the estimate's."""
    found: list[Stroke] = []
    for at, moon in sorted(enumerate(moons), key=lambda each: -abs(each[1].luck)):
        if abs(moon.luck) < _LEAST_LUCK or len(found) == _MOST_STROKES:
            break
        if told := next(_what_befell(course, at, good=moon.luck > 0), ""):
            way = "gave" if moon.luck > 0 else "took"
            said = f"{sentence(told)} That moon’s luck {way} about {points(abs(moon.luck))}."
            found.append(Stroke(moon.turn, moon.luck, said))
    return tuple(found)


def _foe(rules: ColonyRules, band: str) -> str:
    return band_name(rules, band) if band else the(words.noun(rules, "horn"))


def _what_befell(course: Course, at: int, *, good: bool) -> Iterator[str]:
    """The likeliest cause first."""
    rules, events, after = course.rules, course.events[at], course.openings[at + 1]
    for fought in [each for each in horns(events) if each.won == good and each.faces]:
        chance = _chance_to_hold(course, at, fought)
        if (chance if good else 1 - chance) > _FOREGONE:
            return
        yield _at_the_horn(rules, after, fought, chance)
    for passed in each_of(happened.HornPassed, events) * good:
        yield f"{band_name(rules, passed.band)} never came"
    tone = "good" if good else "bad"
    difficulties = [each.difficulty for each in each_of(happened.DifficultyCame, events)]
    for card in [c for c in cards(rules, after, events) if not (good and c.key in difficulties)]:
        if lines := [each.text for each in card.lines if each.tone == tone]:
            yield f"“{card.title}”: {lines[-1]}"
    for arrived in each_of(happened.Arrived, events) * good:
        yield f"{Cast(after).names(arrived.settlers)} came to settle"
    for struck in each_of(happened.NameStruck, events):
        yield f"the signs ruled out {band_name(rules, struck.band)}"
    for spoken in each_of(happened.NamesSpoken, events):
        yield f"the names that were spoken were {bands_listed(rules, spoken.bands)}"


def _chance_to_hold(course: Course, at: int, fought: Fought) -> float:
    turn = course.openings[at].turn
    states = [course.openings[at], *[d.colony for d in course.decisions if d.colony.turn == turn]]
    mustered = [each for each in states if each.stage == "horn"] or states
    enemy = warbands.strength(course.rules, mustered[-1], fought.force.band)
    return float(chance_to_hold(fought.force.strength, enemy))


def _at_the_horn(rules: ColonyRules, after: Colony, fought: Fought, chance: float) -> str:
    where = f"{'against' if fought.force.band else 'at'} {_foe(rules, fought.force.band)}"
    told = (
        f"the town {'held' if fought.won else 'fell short'} {where}, "
        f"with {fought.force.strength} to their {fought.enemy}, "
        f"where its chance to hold was {percent(chance)}"
    )
    return f"{told}. {Cast(after).names(fought.fallen)} fell" if fought.fallen else told

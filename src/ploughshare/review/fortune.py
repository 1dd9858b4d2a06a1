"""What befell the colony: the marks on the graph, and the greatest strokes of luck."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event, Fought
from ploughshare.colony.fights import warbands
from ploughshare.colony.state.colony import Colony
from ploughshare.core.raid import chance_to_hold
from ploughshare.review.course import Course
from ploughshare.review.report import Mark, Moon, Stroke
from ploughshare.review.sentences import points
from ploughshare.rules import ColonyRules
from ploughshare.story.news.history import each_of, horns
from ploughshare.story.news.items import items
from ploughshare.story.news.moon import cards
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast, Casts
from ploughshare.story.text.grammar import capital, percent, sentence
from ploughshare.story.text.war import band_name, bands_listed

_MOST_STROKES = 2
_MOST_TOLD = 3
_LEAST_LUCK = 0.02
_FOREGONE = 0.9
"""A horn that went as it was this likely to is no stroke of luck."""
_RELIEFS = (happened.CampGone, happened.NavyAwaited, happened.PeaceSought)
_NO_STROKE = (happened.Happened, happened.Said, happened.Tested, happened.Arrived)
"""Lines that change nothing, or that are told otherwise."""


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
        if told := list(islice(_what_befell(course, at, good=moon.luck > 0), _MOST_TOLD)):
            way = "gained" if moon.luck > 0 else "lost"
            worth = f"in all, that moon’s luck {way} you about {points(abs(moon.luck))}"
            found.append(Stroke(moon.turn, moon.luck, " ".join(map(sentence, [*told, worth]))))
    return tuple(found)


def _foe(rules: ColonyRules, band: str) -> str:
    return band_name(rules, band) if band else "the horn"


def _what_befell(course: Course, at: int, *, good: bool) -> Iterator[str]:
    """The likeliest causes first. Which of them counted for most is not known."""
    rules, events, after = course.rules, course.events[at], course.openings[at + 1]
    if fights := [each for each in horns(events) if each.won == good and each.faces]:
        chance = _chance_to_hold(course, at, fights[0])
        if (chance if good else 1 - chance) <= _FOREGONE:
            yield _at_the_horn(rules, after, fights[0], chance)
            return
    for passed in each_of(happened.HornPassed, events) * good:
        yield f"{band_name(rules, passed.band)} never came"
    if struck := [each.band for each in each_of(happened.NameStruck, events)]:
        left = after.rumours.left if after.rumours and after.rumours.struck else ()
        leaving = f", leaving {bands_listed(rules, left, 'or')}" if left else ""
        yield f"the signs ruled out {bands_listed(rules, struck)}{leaving}"
    for spoken in each_of(happened.NamesSpoken, events):
        yield f"the rumours named {bands_listed(rules, spoken.bands)}"
    come = [settler for each in each_of(happened.Arrived, events) for settler in each.settlers]
    if good and come:
        yield f"{Cast(after).names(come)} came to settle"
    yield from _on_the_cards(rules, after, events, "good" if good else "bad")


def _on_the_cards(
    rules: ColonyRules, after: Colony, events: Sequence[Event], tone: str
) -> Iterator[str]:
    told = list(items(rules, Casts(after, events), events, on_card=True))
    yield from [item.text for e, item in told if item.tone == tone and isinstance(e, _RELIEFS)]
    passed_over = {item.text for e, item in told if isinstance(e, _RELIEFS + _NO_STROKE)}
    difficulties = [each.difficulty for each in each_of(happened.DifficultyCame, events)]
    for card in cards(rules, after, events):
        # What an answer brings without a roll was the player's doing.
        asked = card.lines[: card.answered]
        lines = [*asked, *dropwhile(lambda each: not each.faces, card.lines[len(asked) :])]
        said = [each.text for each in lines if each.tone == tone and each.text not in passed_over]
        if said and not (tone == "good" and card.key in difficulties):
            yield f"“{card.title}”: {said[0]}"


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

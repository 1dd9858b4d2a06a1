"""What happened, tersely: a moon's news, and the card of its difficulty."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, DifficultyCame, Event
from ploughshare.colony.state import Colony
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.rules.words import Difficulty
from ploughshare.story import words
from ploughshare.story.items import Item, items

__all__ = ["Card", "Item", "difficulty_card", "news"]


class Card(Struct, frozen=True):
    difficulty: Difficulty
    title: str
    faces: Faces
    lines: tuple[Item, ...]


def news(rules: ColonyRules, colony: Colony, events: Iterable[Event]) -> list[Item]:
    """All that is worth telling, but for a difficulty's card and the horn's fight."""
    told = [event for event, carded in _sorted_out(events) if not carded and not _at_horn(event)]
    return list(items(rules, colony, told))


def difficulty_card(rules: ColonyRules, colony: Colony, events: Iterable[Event]) -> Card | None:
    """What the latest difficulty among these events has done so far."""
    carded = [event for event, carded in _sorted_out(events) if carded]
    starts = [(at, each) for at, each in enumerate(carded) if isinstance(each, DifficultyCame)]
    if not starts:
        return None
    at, came = starts[-1]
    lines = list(items(rules, colony, carded[at:]))
    if came.difficulty == "drought" and len(lines) == 1:
        lines.append(Item("There was too little crop to lose.", "good"))
    return Card(came.difficulty, words.difficulty_name(came.difficulty), came.faces, tuple(lines))


def _sorted_out(events: Iterable[Event]) -> Iterator[tuple[Event, bool]]:
    """Each event, and whether it belongs on a card."""
    carded = False
    for event in events:
        # The harvest home opens the Population phase, just before the meal.
        supper = isinstance(event, Changed) and event.cause in ("harvest_home", "meal")
        if supper or isinstance(event, happened.HornSounded | happened.Ate | happened.Ended):
            carded = False
        carded |= isinstance(event, DifficultyCame)
        yield event, carded


def _at_horn(event: Event) -> bool:
    if isinstance(event, happened.Fought):
        return event.fight == "horn"
    return isinstance(event, Changed | happened.Parted) and event.cause == "horn"

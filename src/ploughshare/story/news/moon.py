"""What happened, tersely: a moon's news, and the card of its difficulty.

Each function takes the colony as the events left it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ploughshare.colony import events as happened
from ploughshare.colony.events import Changed, DifficultyCame, Event
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Difficulty
from ploughshare.story.news.history import by_turn, each_of
from ploughshare.story.news.items import Item, items, notices
from ploughshare.story.text import words
from ploughshare.story.text.cast import Casts

__all__ = ["Card", "Item", "Report", "comings_and_goings", "difficulty_card", "news", "reports"]


_TURNS_OF_FORTUNE = (
    *(happened.Fought, happened.CampGone, happened.NavyAwaited, happened.PeaceSought),
    *(happened.Arrived, happened.Elected),
)
"""Good news that comes before the builders'."""


class Card(Struct, frozen=True):
    difficulty: Difficulty
    title: str
    faces: Faces
    lines: tuple[Item, ...]


class Report(Struct, frozen=True):
    """A moon's card and news, to be read side by side."""

    turn: int
    card: Card | None
    news: list[Item]


def news(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Item]:
    """The weightiest first. Of a card, which can be put away, only the lives lost are repeated."""
    casts = Casts(colony, events)
    told = [e for e, carded in _sorted_out(events) if not carded or type(e) is happened.Parted]
    weighed = sorted(items(rules, casts, told), key=lambda each: _weight(*each), reverse=True)
    return [item for _, item in weighed] + list(notices(rules, casts, told))


def _weight(event: Event, item: Item) -> tuple[int, int]:
    match event:
        case happened.Ended():
            return 6, 0
        case happened.Parted(settlers):
            return 5, len(settlers)
        case happened.Fought(fight, won=won) if fight == "horn" or not won:
            return 4, 0
    if item.tone == "good" and isinstance(event, _TURNS_OF_FORTUNE):
        return 2, 0
    return {"bad": 3, "good": 1, "plain": 0}[item.tone], 0


def difficulty_card(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> Card | None:
    """What the latest difficulty among these events has done so far."""
    carded = [event for event, carded in _sorted_out(events) if carded]
    starts = [(at, each) for at, each in enumerate(carded) if isinstance(each, DifficultyCame)]
    if not starts:
        return None
    at, came = starts[-1]
    last = bool(each_of(happened.Ended, events))
    lines = [item for _, item in items(rules, Casts(colony, events), carded[at:], last=last)]
    if came.difficulty == "drought" and len(lines) == 1:
        lines.append(Item("There was too little crop to lose.", "good"))
    return Card(
        came.difficulty, words.difficulty_name(rules, came.difficulty), came.faces, tuple(lines)
    )


def reports(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Report]:
    """One for each of these moons in which there is anything to tell."""
    casts, found = Casts(colony, events), []
    for turn, moon in by_turn(events).items():
        left = casts.at(moon[-1]).colony
        card = difficulty_card(rules, left, moon)
        told = [item for item in news(rules, left, moon) if not card or item not in card.lines]
        if card or told:
            found.append(Report(turn, card, told))
    return found


def comings_and_goings(rules: ColonyRules, events: Sequence[Event]) -> list[str]:
    """As in "4 arrived" and "2 starved"."""
    come = sum([len(each.settlers) for each in each_of(happened.Arrived, events)])
    gone = Counter([each.cause for each in each_of(happened.Parted, events) for _ in each.settlers])
    goings = [
        f"{count} {words.departure_words(rules, cause)}" for cause, count in gone.most_common()
    ]
    return [f"{come} arrived"] * (come > 0) + goings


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

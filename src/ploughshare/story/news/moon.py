"""What happened, tersely: a moon's news, and a card for each of its events.

Each function takes the colony as the events left it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.core.dice import Faces
from ploughshare.rules import ColonyRules
from ploughshare.story.news import rumours
from ploughshare.story.news.episodes import Episode, episodes
from ploughshare.story.news.history import by_turn, each_of
from ploughshare.story.news.items import Item, items, notices
from ploughshare.story.news.leads import choice_label, led_by
from ploughshare.story.text import words
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.departures import departure_words

_TURNS_OF_FORTUNE = (
    *(happened.Fought, happened.CampGone, happened.NavyAwaited, happened.PeaceSought),
    *(happened.Arrived, happened.Elected),
)
"""Good news that comes before the builders'."""


class Card(Struct, frozen=True):
    key: str
    title: str
    faces: Faces
    lines: tuple[Item, ...]
    table: str = "events"
    """The part of the rules that holds `key`: `tables` for a result that is no event, and
    `warbands` for the names spoken in spring."""
    turn: int = 1
    cast: Mapping[str, tuple[Settler, ...]] = {}
    """By role, with its advisers."""
    bands: tuple[str, ...] = ()
    """Those whose names are spoken, each in one of the first lines."""
    opens: int = 0
    """Which line its story begins on. Any before it says what it follows from."""
    answered: int | None = None
    """Which line tells the answer that was chosen. The rest are what came of that."""


class Report(Struct, frozen=True):
    """A moon's cards and news, to be read side by side."""

    turn: int
    cards: list[Card]
    news: list[Item]


def news(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Item]:
    """The weightiest first. Of a card, which can be put away, only the lives lost are repeated."""
    casts = Casts(colony, events)
    carded = {id(event) for each in episodes(rules, events) for event in each.events}
    told = [e for e in events if id(e) not in carded or type(e) is happened.Parted]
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
        case happened.HornSounded() | happened.HornPassed():
            return 4, 1
    if item.tone == "good" and isinstance(event, _TURNS_OF_FORTUNE):
        return 2, 0
    return {"bad": 3, "good": 1, "plain": 0}[item.tone], 0


def cards(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Card]:
    """One for each event and each table's result, with what it has done so far, in order."""
    casts, last = Casts(colony, events), bool(each_of(happened.Ended, events))
    turn = next((each.turn for each in each_of(happened.MoonOpened, events[:1])), colony.turn)
    found: list[Card] = []
    for episode in _joined(episodes(rules, events)):
        told = list(items(rules, casts, episode.events, last=last, on_card=True))
        lead = list(_lead(rules, casts, events, episode, found))
        chosen = (at for at, (e, _) in enumerate(told, len(lead)) if type(e) is happened.Chose)
        spoken = each_of(happened.NamesSpoken, episode.events)
        name = words.record_name(rules, episode.table, episode.key)
        card = Card(
            episode.key,
            rumours.heading(spoken[0]) if spoken else name,
            episode.faces,
            (*lead, *[item for _, item in told]),
            episode.table,
            turn,
            cast=_cast(casts, episode),
            bands=tuple(spoken[0].bands) if spoken else (),
            opens=len(lead),
            answered=next(chosen, None),
        )
        found.append(card)
    return found


def _cast(casts: Casts, episode: Episode) -> dict[str, tuple[Settler, ...]]:
    openings = each_of(happened.Happened, episode.events)
    if not openings:
        return {}
    answers, waiting = each_of(happened.Chose, episode.events), casts.last.colony.choice
    slots = dict(openings[0].slots)
    if answers:
        slots |= answers[0].advisers
    elif waiting and waiting.event == episode.key:
        slots = {**waiting.scene.cast, **slots}
    known = casts.at(openings[0]).settlers
    return {
        role: tuple(known[each] for each in slot if each in known)
        for role, slot in slots.items()
        if isinstance(slot, tuple)
    }


_WORDLESS = (happened.DifficultyCame, happened.TableRolled, happened.DiceRolled)


def _joined(told: list[Episode]) -> list[Episode]:
    """An event that only rolls to see which other follows it shares that one's card."""
    joined: list[Episode] = []
    for episode in told:
        if joined and _only_leads_to(joined[-1], episode):
            joined[-1] = replace(joined[-1], events=joined[-1].events + episode.events)
        else:
            joined.append(episode)
    return joined


def _only_leads_to(first: Episode, second: Episode) -> bool:
    rolled = isinstance(first.events[-1], happened.DiceRolled)
    own = [each for each in first.events if not isinstance(each, _WORDLESS)]
    opening = second.events[0]
    follows = isinstance(opening, happened.Happened) and opening.led_by == first.key
    return rolled and len(own) == 1 and follows


def _lead(
    rules: ColonyRules, casts: Casts, events: Sequence[Event], episode: Episode, before: list[Card]
) -> Iterator[Item]:
    """What brought it on, unless that is plain from the card before."""
    for opening in each_of(happened.Happened, episode.events)[:1]:
        source, option = led_by(opening)
        name = words.cause_name(rules, source)
        if label := choice_label(rules, casts.at(opening), opening, events):
            answered = opening.answered
            earlier = answered and not any(
                each.event == source for each in each_of(happened.Chose, events)
            )
            then = f" ({words.date(rules, answered.turn)})" if answered and earlier else ""
            yield Item(f"This follows from “{name}”{then}, when you chose “{label}”.")
        elif source and (option or not before or before[-1].key != source):
            yield Item(f"This follows from “{name}”.")


def reports(rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> list[Report]:
    """One for each of these moons in which there is anything to tell."""
    casts, found = Casts(colony, events), []
    for turn, moon in by_turn(events).items():
        left = casts.at(moon[-1]).colony
        dealt = cards(rules, left, moon)
        carded = {line for card in dealt for line in card.lines}
        told = [item for item in news(rules, left, moon) if item not in carded]
        if dealt or told:
            found.append(Report(turn, dealt, told))
    return found


def comings_and_goings(rules: ColonyRules, events: Sequence[Event]) -> list[str]:
    """As in "4 arrived" and "2 starved"."""
    come = sum([len(each.settlers) for each in each_of(happened.Arrived, events)])
    gone: Counter[str] = Counter()
    for each in each_of(happened.Parted, events):
        gone[departure_words(rules, each.cause, left=each.left)] += len(each.settlers)
    goings = [f"{count} {fate}" for fate, count in gone.most_common()]
    return [f"{come} arrived"] * (come > 0) + goings

"""Reading a colony's events."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ploughshare.colony.events import Cause, Changed, Event, Fought, MoonOpened
from ploughshare.colony.referee.commands import AddSettler, RestoreSettler
from ploughshare.colony.referee.events import Ruled
from ploughshare.rules.keys import NATIVE_WARES, Stock

_Kind = TypeVar("_Kind")


def dated(events: Iterable[Event]) -> Iterator[tuple[int, Event]]:
    """Each event with its turn: that of the last `MoonOpened`, or 0 for the founding."""
    turn = 0
    for event in events:
        if isinstance(event, MoonOpened):
            turn = event.turn
        yield turn, event


def by_turn(events: Iterable[Event]) -> dict[int, list[Event]]:
    turns: dict[int, list[Event]] = {}
    for turn, event in dated(events):
        turns.setdefault(turn, []).append(event)
    return turns


def each_of(kind: type[_Kind], events: Iterable[Event]) -> list[_Kind]:
    return [event for event in events if isinstance(event, kind)]


def changes(events: Iterable[Event], cause: Cause) -> dict[Stock, int]:
    """What this cause did to each stock, in all."""
    sums: dict[Stock, int] = {}
    for event in events:
        if isinstance(event, Changed) and event.cause == cause:
            sums[event.stock] = sums.get(event.stock, 0) + event.amount
    return sums


def losses(events: Iterable[Event], cause: Cause) -> dict[Stock, int]:
    """What this cause took, as positive amounts."""
    return {stock: -amount for stock, amount in changes(events, cause).items() if amount < 0}


def wares(events: Iterable[Event]) -> dict[Stock, int]:
    """All that the forge made."""
    made: dict[Stock, int] = dict.fromkeys(NATIVE_WARES, 0)
    for each in each_of(Changed, events):
        if each.cause == "forge" and each.amount > 0:
            made[each.stock] = made.get(each.stock, 0) + each.amount
    return made


def admitted(event: Event) -> int | None:
    """The settler whom the referee gave a place by this event, for the first time or again."""
    if isinstance(event, Ruled):
        if isinstance(event.ruling, AddSettler):
            return int(event.subject)
        if isinstance(event.ruling, RestoreSettler):
            return event.ruling.settler
    return None


def horns(events: Iterable[Event]) -> list[Fought]:
    return [each for each in each_of(Fought, events) if each.fight == "horn"]

"""How large a game can be. Play and imports share these, so every export imports again."""

from msgspec.structs import astuple

from ploughshare.colony.state.colony import Colony
from ploughshare.muster.season import Season
from ploughshare.saves.errors import TooLarge

MB = 2**20
MOST_BYTES = 256 * MB
MOST_PART_BYTES = 4 * MB
"""Of the rules, the details, or one entry."""
MOST_JOURNAL_BYTES = MOST_BYTES - 8 * MOST_PART_BYTES
"""An export also holds the rules, the details and two whole states, and the order of their keys."""
MOST_ENTRIES = 100_000
MOST_TURNS = 5000
MOST_SETTLERS = 5000
MOST_STOCK = 10**12


def hold(amount: int, most: int, things: str) -> None:
    if amount > most:
        raise TooLarge(f"A game holds at most {most:,} {things}, and this would pass that.")


def hold_bytes(size: int, most: int, part: str) -> None:
    if size > most:
        raise TooLarge(f"A game holds at most {most // MB} MB in {part}, and this would pass that.")


def hold_part(size: int, part: str) -> None:
    hold_bytes(size, MOST_PART_BYTES, part)


def hold_state(state: Colony | Season) -> None:
    hold(state.turn, MOST_TURNS, "turns")
    if isinstance(state, Colony):
        hold(state.size, MOST_SETTLERS, "living settlers")
        *own, others = astuple(state.stores)
        hold(max([*own, *others.values()]), MOST_STOCK, "of one stock")

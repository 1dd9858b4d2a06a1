"""Whose each piece of gear is, and what the forge made for each horn."""

from collections.abc import Mapping
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from ploughshare.core.memo import reading
from ploughshare.rules.keys import Stock

_STOCK, _OWNER = attrgetter("stock"), attrgetter("owner")


class Piece(Struct, frozen=True, gc=False, omit_defaults=True):
    stock: Stock
    turn: int
    """When it was forged, or else come by."""
    forged: bool = False
    owner: int = 0
    """0 while it hangs in the rack, for want of anyone to take it."""
    former: tuple[int, ...] = ()
    """Those who had it before, in order."""


class Armoury(Struct, frozen=True, dict=True, omit_defaults=True):
    """The stores say how much gear there is. This follows them, and says whose it is."""

    pieces: tuple[Piece, ...] = ()
    """The oldest first."""
    forged: Mapping[int, Mapping[Stock, int]] = {}
    """By the year of the horn that came next."""

    @reading
    def by_owner(self) -> Mapping[int, list[Piece]]:
        found: dict[int, list[Piece]] = {}
        for piece in self.pieces:
            if piece.owner:
                found.setdefault(piece.owner, []).append(piece)
        return found

    @reading
    def by_stock(self) -> Mapping[Stock, list[Piece]]:
        found: dict[Stock, list[Piece]] = {}
        for stock, pieces in groupby(self.pieces, _STOCK):
            found.setdefault(stock, []).extend(pieces)
        return found

    @reading
    def counts(self) -> Mapping[Stock, int]:
        return {stock: len(pieces) for stock, pieces in self.by_stock.items()}

    @reading
    def bearers(self) -> frozenset[int]:
        """With a 0 if any piece is in the rack."""
        return frozenset(map(_OWNER, self.pieces))

    @reading
    def owners(self) -> Mapping[Stock, tuple[int, ...]]:
        """With a 0 for each piece in the rack."""
        return {stock: tuple(map(_OWNER, pieces)) for stock, pieces in self.by_stock.items()}

    def having_forged(self, year: int, made: Mapping[Stock, int]) -> "Armoury":
        armoury = Armoury(self.pieces, {**self.forged, year: made})
        armoury.__dict__.update(self.__dict__)  # Every reading is of the pieces alone.
        return armoury

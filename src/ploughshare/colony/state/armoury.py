"""Whose each piece of gear is, and what the forge made for each horn."""

from collections.abc import Mapping

from msgspec import Struct

from ploughshare.core.memo import reading
from ploughshare.rules.keys import Stock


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
    def owners(self) -> Mapping[Stock, tuple[int, ...]]:
        """With a 0 for each piece in the rack."""
        found: dict[Stock, list[int]] = {}
        for piece in self.pieces:
            found.setdefault(piece.stock, []).append(piece.owner)
        return {stock: tuple(owners) for stock, owners in found.items()}

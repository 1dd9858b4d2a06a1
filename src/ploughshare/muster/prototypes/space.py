"""Every stock that could be held on a turn, as the rows of an array."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ploughshare.muster.prototypes.sums import IRON, Ware

Array = NDArray[Any]


class Space:
    """Stocks of up to `caps`, which hold no more than `budget` iron, forged or raw.

    More than the cap of a thing is of no more use, and counts as the cap. Rows rise by raw iron.
    """

    def __init__(self, caps: Sequence[int], irons: Sequence[int], budget: int) -> None:
        self.caps = tuple(caps)
        self._shape = tuple(cap + 1 for cap in caps)
        axes = np.indices(self._shape, dtype=np.int32, sparse=True)
        fits = sum((axis * each for axis, each in zip(axes, irons, strict=True)), start=np.int32(0))
        within = np.flatnonzero(fits <= budget)
        self.size = len(within)
        self.held = [each.astype(np.int16) for each in np.unravel_index(within, self._shape)]
        # A stock that is not here is reached only from one that cannot arise, so any row will do.
        self._rows = np.zeros(np.size(fits), dtype=np.int32)
        self._rows[within] = np.arange(self.size)
        self._strides = [np.int32(prod(self._shape[at + 1 :])) for at in range(len(caps))]
        self._places: dict[tuple[int, ...], Array] = {}
        self._moves: dict[object, Array] = {}
        self._forgings: dict[Ware, tuple[Array, Array, list[int]]] = {}

    def rows(self, stocks: Sequence[Any]) -> Array:
        """Of stocks given as a count, or an array of counts, for each good."""
        found: Array = self._rows[np.ravel_multi_index(tuple(stocks), self._shape, mode="clip")]
        return found

    def into(self, other: "Space", *changes: tuple[int, int]) -> Array:
        """Each stock's row in another space, after adding so much at such places, down to 0."""
        if (key := (other, changes)) not in self._moves:
            self._moves[key] = self.some_into(slice(None), other, *changes)
        return self._moves[key]

    def some_into(self, rows: Array | slice, other: "Space", *changes: tuple[int, int]) -> Array:
        if other.caps not in self._places:
            places = np.zeros(self.size, dtype=np.int32)
            for held, cap, stride in zip(self.held, other.caps, other._strides, strict=True):
                if cap:
                    places += np.minimum(held, cap) * stride
            self._places[other.caps] = places
        places = self._places[other.caps][rows]
        for place, by in changes:
            if by and (cap := other.caps[place]):
                counts = np.arange(self.caps[place] + 1, dtype=np.int32)
                shifts = ((counts + by).clip(0, cap) - counts.clip(0, cap)) * other._strides[place]
                places = places + shifts.take(self.held[place][rows])
        found: Array = other._rows.take(places)
        return found

    def forging(self, ware: Ware) -> tuple[Array, Array, list[int]]:
        """The rows that can pay for one, the rows they become, and where each iron's begin."""
        if ware not in self._forgings:
            paid = [(place, -each) for place, each in enumerate(ware.cost)]
            can = np.flatnonzero(np.all([self.held[at] >= -by for at, by in paid if by], axis=0))
            becomes = self.some_into(can, self, *paid, (ware.place, 1))
            starts = np.searchsorted(self.held[IRON][can], np.arange(self.caps[IRON] + 2))
            self._forgings[ware] = can.astype(np.int32), becomes, starts.tolist()
        return self._forgings[ware]

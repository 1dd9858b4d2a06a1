"""The Defence that gear comes to against one band, and how far more iron could raise it."""

from collections.abc import Mapping, Sequence
from math import inf

from ploughshare.bots.steward.armoury import Piece, Rack
from ploughshare.rules.keys import Stock

Buy = tuple[float, float]
"""The Defence of one piece, and the forge's work on it."""
_NONE: Buy = (0, 1)


def best_buys(racks: list[Rack], pieces: Sequence[Piece], forge_size: int) -> list[Buy]:
    """For each way of bearing gear, the mean piece of a moon that is given wholly to it."""
    buys = []
    for rack in racks:
        ways = [
            (worth * count / each.work, each.work, count)
            for stock, worth in rack
            for each in pieces
            if (count := each.change.get(stock, 0)) > 0
        ]
        room, defence, made = forge_size, 0.0, 0
        for rate, work, count in sorted(ways, reverse=True):
            lots, room = divmod(room, work)
            defence, made = defence + rate * work * lots, made + count * lots
        buys.append((defence / made, (forge_size - room) / made) if made else _NONE)
    return buys


class Kit:
    """`militia` are Defenders already, and `hands` more settlers could be."""

    __slots__ = ("_buys", "_hands", "_militia", "_racks", "_steps", "defence")

    def __init__(
        self,
        racks: list[Rack],
        buys: list[Buy],
        store: Mapping[Stock, int],
        militia: int,
        hands: int,
    ) -> None:
        self._racks, self._buys, self._militia, self._hands = racks, buys, militia, hands
        weapons, shields, armour, alone = racks
        defence, armed = militia, 0
        for stock, worth in weapons:
            if count := store[stock]:
                count = count if count < hands - armed else hands - armed
                defence, armed = defence + count * worth, armed + count
        for stock, worth in alone:
            defence += store[stock] * worth
        steps = [(buys[3][0] / buys[3][1], inf)]
        # A new Defender takes a weapon, with whatever lies spare or is worth making beside it.
        gain, work = buys[0]
        spare_gain, spares = 0, hands - armed
        for rack, (each, cost) in ((shields, buys[1]), (armour, buys[2])):
            bare, over = armed + militia, 0
            for stock, worth in rack:
                if worth and (count := store[stock]):
                    borne = count if count < bare else bare
                    defence, bare = defence + borne * worth, bare - borne
                    if count > borne and not over:
                        over = count - borne
                        spare_gain, spares = spare_gain + worth, min(spares, over)
            if each:
                steps.append((each / cost, bare * cost))
                if each * work >= gain * cost:
                    gain, work = gain + each, work + cost
        if buys[0][0]:
            spares = spares if spare_gain else 0
            steps.append(((buys[0][0] + spare_gain) / buys[0][1], spares * buys[0][1]))
            steps.append((gain / work, (hands - armed - spares) * work))
        steps.sort(reverse=True)
        self.defence = defence
        self._steps = steps
        """Defence for each part of the forge's work, and for how much work that holds."""

    def restocked(self, store: Mapping[Stock, int]) -> "Kit":
        return Kit(self._racks, self._buys, store, self._militia, self._hands)

    def reach(self, work: float) -> float:
        """With so much more of the forge's work, spent as well as it can be."""
        defence: float = self.defence
        for rate, most in self._steps:
            if work <= most:
                return defence + rate * work
            defence, work = defence + rate * most, work - most
        return defence

    @property
    def best_rate(self) -> float:
        return next(rate for rate, most in self._steps if most)

"""This moon's work at a forge that can make many kinds of gear."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Piece
from ploughshare.bots.steward.outlook import Order
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.colony.commands import Forge
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_WARES, Stock, Ware
from ploughshare.rules.values import Goods


class Anvil:
    """An order as it is made up, with the work and the goods that are left for more."""

    def __init__(self, rules: ColonyRules, colony: Colony, ore_kept: int) -> None:
        self.room = capacity(rules, colony)
        self.wares: Counter[Ware] = Counter()
        self._stores, self._fuel = colony.stores, rules.forge.fuel
        self._used: Counter[Stock] = Counter(ore=ore_kept)
        cold = colony.stores
        for stock in self._fuel:
            cold = cold.plus(stock, -cold[stock])
        self._unstoked = capacity(rules, replace(colony, stores=cold)) if self._fuel else self.room

    @property
    def ore(self) -> int:
        return self._stores.ore - self._used["ore"]

    def _takes(self, piece: Piece, count: int) -> Goods:
        taken = {stock: n * count for stock, n in piece.takes.items()}
        if (stoked := piece.work * count - self._unstoked) > 0:
            for stock, n in self._fuel.items():
                taken[stock] = taken.get(stock, 0) + n * stoked
        return taken

    def fits(self, piece: Piece, count: int = 1) -> bool:
        if piece.work * count > self.room:
            return False
        taken = self._takes(piece, count).items()
        return all(self._used[stock] + n <= self._stores[stock] for stock, n in taken)

    def add(self, piece: Piece, count: int = 1) -> None:
        self._used.update(self._takes(piece, count))
        self.wares[piece.ware] += count
        self.room -= piece.work * count
        self._unstoked = max(0, self._unstoked - piece.work * count)

    def order(self) -> Forge:
        ploughs, spears, tools, firearms = [self.wares[ware] for ware in NATIVE_WARES]
        added = {ware: n for ware, n in self.wares.items() if ware not in NATIVE_WARES}
        return Forge(ploughs, spears, tools, firearms, added)


def work(stakes: Stakes, anvil: Anvil) -> Iterator[Order]:
    """A few pieces at a time, each time of the ware that gains most for its work."""
    store, ploughmen, harvest = dict(stakes.store), stakes.ploughmen, 0.0
    kits = [stakes.kit(foe, store) for foe in stakes.foes]
    lot = -(-min(anvil.room, anvil.ore) // habits.LOTS_A_MOON)
    for_fields = for_horn = False
    while open_pieces := [each for each in stakes.pieces if anvil.fits(each)]:
        gains, rest = [], max(0, min(anvil.room, anvil.ore) - lot)
        before = [stakes.prospect(f, kit, rest) for f, kit in zip(stakes.foes, kits, strict=True)]
        for piece in open_pieces:
            count = max(1, lot // piece.work)
            count = count if count == 1 or anvil.fits(piece, count) else 1
            earns = gain = 0.0
            if piece.harvest:
                moons = stakes.earning_moons(ploughmen + piece.hands * count)
                earns = count * piece.harvest * moons * habits.REAPED
                gain = earns * stakes.harvest_worth(harvest + earns / 2)
            after, armed = store, kits
            if piece.fights:
                after = {
                    stock: n + piece.change.get(stock, 0) * count for stock, n in store.items()
                }
                armed = [stakes.kit(foe, after) for foe in stakes.foes]
                for foe, kit, was in zip(stakes.foes, armed, before, strict=True):
                    gain += stakes.prospect(foe, kit, rest) - was
                gain += count * stakes.keeping(piece)
            gains.append((gain / (count * piece.work), piece, count, earns, after, armed))
        gain, piece, count, earns, store, kits = max(gains, key=lambda each: each[0])
        if gain <= 0:
            break
        anvil.add(piece, count)
        ploughmen, harvest = ploughmen + piece.hands * count, harvest + earns
        for_fields, for_horn = for_fields or earns > 0, for_horn or not earns
    if anvil.wares:
        yield anvil.order(), _WHY[for_fields, for_horn]


_WHY = {
    (True, False): "There is still time to arm, and a {words.ploughs} earns from next moon.",
    (False, True): "This gear tells best against those who may come, and {words.harvest} can wait.",
    (
        True,
        True,
    ): "Some gear is needed against those who may come, and the rest can earn.",
}

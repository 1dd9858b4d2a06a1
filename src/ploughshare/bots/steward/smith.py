"""This moon's work at a forge that can make many kinds of gear."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Piece
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.colony.commands import Forge
from ploughshare.colony.orders.forge import capacity, unstoked
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_WARES, Stock, Ware


class Anvil:
    """An order as it is made up, with the work and the goods that are left for more."""

    def __init__(self, rules: ColonyRules, colony: Colony, ore_kept: int) -> None:
        self.room = capacity(rules, colony)
        self.wares: dict[Ware, int] = {}
        self._fuel, self._left = rules.forge.fuel, _Left(ore=colony.stores.ore - ore_kept)
        self._left.stores, counts = colony.stores, colony.people.counts
        self._left["spears"] -= counts["militia"] + counts["sortie"]
        cold = unstoked(rules, colony) - colony.moon.ore_forged
        self._unstoked = max(0, cold) if self._fuel else self.room

    @property
    def ore(self) -> int:
        return self._left["ore"]

    def fits(self, piece: Piece, count: int = 1) -> bool:
        work, takes, left = piece.work * count, piece.takes, self._left
        if work > self.room:
            return False
        for stock, amount in takes.items():
            if amount * count > left[stock]:
                return False
        if (stoked := work - self._unstoked) > 0:
            for stock, burnt in self._fuel.items():
                if burnt * stoked + takes.get(stock, 0) * count > left[stock]:
                    return False
        return True

    def add(self, piece: Piece, count: int = 1) -> None:
        for stock, amount in piece.takes.items():
            self._left[stock] -= amount * count
        if (stoked := piece.work * count - self._unstoked) > 0:
            for stock, burnt in self._fuel.items():
                self._left[stock] -= burnt * stoked
        self.wares[piece.ware] = self.wares.get(piece.ware, 0) + count
        self.room -= piece.work * count
        self._unstoked = max(0, self._unstoked - piece.work * count)

    def order(self) -> Forge:
        ploughs, spears, tools, firearms = [self.wares.get(ware, 0) for ware in NATIVE_WARES]
        added = {ware: n for ware, n in self.wares.items() if ware not in NATIVE_WARES}
        return Forge(ploughs, spears, tools, firearms, added)


class _Left(dict[Stock, int]):
    stores: Stores

    def __missing__(self, stock: Stock) -> int:
        return self.setdefault(stock, self.stores[stock])


def work_by_the_rumours(now: Outlook, anvil: Anvil) -> Iterator[Order]:
    stakes = now.stakes or Stakes(now.knowledge.wares, now.view.colony, now.growth)
    stakes.restock(now.view.colony)
    return work(stakes, anvil)


def work(stakes: Stakes, anvil: Anvil) -> Iterator[Order]:
    """A few pieces at a time, each time of the ware that gains most for its work."""
    store, ploughmen, harvest, kits = stakes.store, stakes.ploughmen, 0.0, stakes.kits
    bands = tuple([foe.band for foe in stakes.foes])
    worth_making = stakes.repertoire.worth_making(bands, stakes.horns_before_last)
    lot = -(-min(anvil.room, anvil.ore) // habits.LOTS_A_MOON)
    for_fields = for_horn = False
    while worth_making := [each for each in worth_making if anvil.fits(each[0])]:
        rest, best, most = max(0, min(anvil.room, anvil.ore) - lot), None, 0.0
        before = stakes.prospect(kits, rest)
        best_rate = habits.BEST_RATE * lot
        at_most = (stakes.prospect(kits, rest, best_rate) - before) / lot if lot else 0
        for piece, kept in worth_making:
            if not (piece.harvest or at_most + kept / piece.work > most):
                continue
            count = lot // piece.work
            count = count if count > 1 and anvil.fits(piece, count) else 1
            earns, gain, after, armed = 0.0, count * kept, store, kits
            if piece.harvest:
                moons = stakes.earning_moons(ploughmen + piece.hands * count)
                earns = count * piece.harvest * moons * habits.REAPED
                gain += earns * stakes.harvest_worth(harvest + earns / 2)
            if piece.fights:
                after = dict(store)
                for stock in piece.change.keys() & store:
                    after[stock] += piece.change[stock] * count
                armed = [kit.restocked(after) for kit in kits]
                gain += stakes.prospect(armed, rest) - before
            if (gain := gain / (count * piece.work)) > most:
                most, best = gain, (piece, count, earns, after, armed)
        if best is None:
            break
        piece, count, earns, store, kits = best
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

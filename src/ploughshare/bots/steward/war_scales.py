"""Scales on which gear, Defence, signs and patterns are worth what the stakes make them."""

from collections.abc import Mapping, Sequence

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Armoury, Piece
from ploughshare.bots.steward.kit import Kit
from ploughshare.bots.steward.knowledge import Knowledge
from ploughshare.bots.steward.repertoire import keeping
from ploughshare.bots.steward.scales import Scales
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.colony.fights.gear import will_fight
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.keys import Stock


class _Prices(dict[Stock, float]):
    """Each is worked out when it is first asked for, as most choices touch no iron."""

    def __init__(self, usual: Mapping[Stock, float], stakes: Stakes) -> None:
        self._usual, self._stakes = usual, stakes

    def __missing__(self, stock: Stock) -> float:
        stakes, price = self._stakes, self._usual[stock]
        if stock == "harvest":
            price = stakes.harvest_worth()
        elif stock == "thalers" and not stakes.rules.charter.score.thaler:
            price *= min(1, habits.PURSE / max(1, 2 * stakes.colony.stores.thalers))
        elif stock == "ore":
            price = max(price, stakes.iron_worth * habits.ORE_SHARE)
        elif tills := stakes.armoury.tilling.get(stock):
            price = tills[0] * stakes.earning_moons(stakes.ploughmen) * stakes.harvest_worth()
        if stock in stakes.armoury.arms and stakes.dates:
            price = max(price, stakes.worth_of(stock))
        self[stock] = price
        return price


class WarScales(Scales):
    def __init__(self, knowledge: Knowledge, armoury: Armoury, colony: Colony) -> None:
        super().__init__(knowledge, colony)
        growth = knowledge.newcomers * colony.has_elected
        self.stakes = Stakes(armoury, colony, growth)
        self.prices = _Prices(knowledge.prices, self.stakes)

    def gain(self, before: Colony, after: Colony) -> float:
        gain = super().gain(before, after)
        if before.rumours and after.rumours:
            gain += habits.SIGN * (len(after.rumours.struck) - len(before.rumours.struck))
        if after.size > before.size:
            gain += self._newcomers(after.people.settlers[before.size :])
        if grudge := after.threats.grudge - before.threats.grudge:
            gain -= grudge * self.stakes.defence_worth
        return gain

    def _newcomers(self, settlers: Sequence[Settler]) -> float:
        """What they are worth for what they know, less for those who will not fight."""
        skilled = len([each for each in settlers if each.skills]) * habits.SKILL * self.left
        worth = skilled - habits.BEARER * (len(settlers) - len(will_fight(self.rules, settlers)))
        if self.stakes.is_last and self.stakes.is_large_enough:
            worth -= len(settlers) * (self.life + habits.BEARER)
        return worth

    def of_status(self, key: str, moons: int) -> float:
        status, stakes = self.rules.statuses[key], self.stakes
        bent = {number: constant(self.rules, each) for number, each in status.modifies.items()}
        worth = super().of_status(key, moons)
        for number in ("defence", "horn", "forge"):
            worth -= moons * bent.get(number, 0) * habits.BENT[number]
        if "forge" in bent:
            worth += moons * bent["forge"] * stakes.iron_worth * habits.ORE_FOR_MORE
        if "forge" in status.shuts and moons > 0:
            # It comes once this moon's work is done.
            worth -= (moons - 1) * stakes.forge_size * stakes.iron_worth
        if (points := bent.get("defence", 0) - bent.get("horn", 0)) and stakes.dates:
            dates = [date for each in stakes.dates.values() for date in each]
            horns = sum([chance for ahead, chance in dates if ahead < abs(moons)])
            horns += (abs(moons) - 1) // self.rules.calendar.moons
            worth += points * horns * stakes.defence_worth * (1 if moons > 0 else -1)
        if taught := stakes.armoury.taught.get(key):
            work = moons * stakes.forge_size
            worth += work * stakes.iron_worth * max(map(self._saving, taught))
        return worth

    def _saving(self, piece: Piece) -> float:
        """The share of the forge's work that a new piece would save."""
        stakes, armoury = self.stakes, self.stakes.armoury
        if min(piece.change.values()) < 0:
            return habits.REFORGED
        for_fields = habits.PLOUGH_SHARE * stakes.harvest_worth() * (not stakes.is_last)
        best = stakes.repertoire.most_harvest
        tills = piece.harvest / piece.work / best if best else piece.harvest
        if piece.harvest and piece.fights:
            return for_fields * habits.BOTH_USES * tills
        if piece.harvest:
            return for_fields * max(0, tills - 1)
        met = [each.band for each in self.colony.horns if each.fights]
        bands = [*armoury.racks, *met * habits.MET_AGAIN]
        telling = [band for band in set(bands) if piece.ware in armoury.telling[band]]
        gains = dict.fromkeys(bands, 0.0) | {band: self._better(band, piece) for band in telling}
        horns = stakes.horns_before_last
        lasting = keeping(armoury, piece, horns) / piece.work - stakes.repertoire.most_kept(horns)
        better = sum([gains[band] for band in bands]) / len(bands)
        return (1 - for_fields) * (better + habits.LASTING * lasting / habits.ARMS_KEPT)

    def _better(self, band: str, piece: Piece) -> float:
        stakes, size = self.stakes, self.colony.size
        known, bare = stakes.repertoire, dict.fromkeys(stakes.store, 0)
        racks = stakes.armoury.racks[band]
        old, new = [
            Kit(racks, known.buys_with(band, stakes.forge_size, ware), bare, 0, size).reach(size)
            for ware in (None, piece.ware)
        ]
        return new / old - 1 if old else 1

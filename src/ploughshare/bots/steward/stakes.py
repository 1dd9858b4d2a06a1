"""What a plough and a point of Defence are worth this moon, both in Harvest.

Arms are judged by where the town would stand if all the forge's later work went to arms as well.
While that is safe they gain nothing now, so they are left as late as they can be, and by then the
signs have said more.
"""

from math import exp, log1p, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Armoury, Rack
from ploughshare.bots.steward.horns import asked_at
from ploughshare.bots.steward.kit import Buy, Kit
from ploughshare.bots.steward.repertoire import Repertoire, repertoire_of
from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.economy import wear
from ploughshare.colony.economy.ground import plots_left
from ploughshare.colony.fights import gear, warbands
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import amenities
from ploughshare.core.memo import reading
from ploughshare.rules.keys import Stock

_SURE = 30.0
"""Log odds, past which they would only overflow."""
_LOGISTIC = 0.58
"""The scale of the logistic curve that is nearest a normal one of deviation 1."""


_OF_THE_STORES = (
    "harvest_ahead",
    "store",
    "militia",
    "kits",
    "rate",
    "defence_worth",
    "iron_worth",
)


class Foe(NamedTuple):
    band: str
    dates: list[tuple[int, float]]
    """Moons from now, each with the chance that this band comes then."""
    mean: float
    """Of its strength, less the Defence that is not gear or militia."""
    spread: float
    racks: list[Rack]
    buys: list[Buy]
    returns_in: int
    """Moons, if it will come a second time."""


class _Season(NamedTuple):
    start: float
    end: float
    """In open moons from now."""
    share: float
    """Of today's ploughs, that will last until then."""


def _logistic(z: float) -> float:
    return 1 / (1 + exp(min(_SURE, -z)))


class Stakes:
    caution = 0
    """More Defence than the horn seems to call for ..."""
    ambition = 0
    """... and more Harvest than the Charter asks, that it is told to aim at."""

    def __init__(self, armoury: Armoury, colony: Colony, growth: float) -> None:
        self.armoury, self.colony, self.growth = armoury, colony, growth
        self._new_hands = max(habits.LEAST_GROWTH, growth * habits.TO_THE_FIELDS)
        """For the fields, in a moon."""
        self.rules = rules = armoury.rules
        self.town = town = amenities(rules, colony.town)
        self.year = rules.calendar.year(colony.turn)
        self.horn_year = max(self.year, colony.threats.horn_year + 1)
        self.judged = colony.turn <= (rules.last_turn or 0) and colony.charter is None
        self.is_last = self.judged and self.horn_year == rules.charter.years
        self.dates = armoury.horns.dates(colony, self.horn_year, judged=self.judged)
        """For each band that may come next, moons from now and their chances."""

        forge = town.forges[0] + bonus(rules, colony, "forge") if town.forges else 0
        stoked = rules.forge.stoked + bonus(rules, colony, "stoked") if rules.forge.fuel else 0
        for job, stock in armoury.colliers.items():
            if burnt := rules.forge.fuel.get(stock):
                stoked = min(stoked, (town.places.get(job, 0) + colony.stores[stock]) // burnt)
        self.stoked = max(0, stoked) if forge else 0
        self.forge_size = max(0, forge) + self.stoked
        counts = colony.town.counts
        self.ore_given = sum([n * counts.get(kind, 0) for kind, n in armoury.ore_makers.items()])
        self.ore_given += rules.trade.market_ore_gain * town.market
        """In a moon, without a miner."""
        self.ploughmen = sum([colony.stores[s] * n for s, (_, n) in armoury.tilling.items()])
        """The field hands that the ploughs in store have work for."""

    def restock(self, colony: Colony) -> None:
        """Later in the same moon, when only the stores and the crews have changed."""
        self.colony = colony
        readings = vars(self)
        for name in readings.keys() & _OF_THE_STORES:
            del readings[name]

    @reading
    def first_in(self) -> int | None:
        """Moons until a horn can next sound."""
        return min([dates[0][0] for dates in self.dates.values()], default=None)

    @property
    def fences_tell(self) -> bool:
        """Against every band that may come next."""
        return all(self.armoury.fences[band] for band in self.dates)

    @reading
    def is_large_enough(self) -> bool:
        """For its ploughs, its arms and its Charter. More would only enlarge the raid."""
        size = self.colony.size
        if not self.judged or size < max(
            habits.LARGE, self.rules.charter.settlers * habits.GOAL_MARGIN
        ):
            return False
        coming = self.growth * self.open_left * habits.TAXED_AWAY
        return size + coming > habits.SETTLERS_A_PLOUGHMAN * self.ploughmen + habits.LARGE / 2

    # Harvest

    @reading
    def open_left(self) -> float:
        """The moons after this one in which a plough can still earn."""
        rules, calendar = self.rules, self.rules.calendar
        if not self.judged:
            return habits.HORIZON
        end: float = calendar.open_moons
        if rules.charter.ends_at_horn and rules.horn.enabled:
            end = min(end, (rules.horn.last_moon or rules.horn.moon).mean)
        years = rules.charter.years - self.year
        moon = min(calendar.moon(self.colony.turn), calendar.open_moons)
        return max(0, years * calendar.open_moons + end - moon)

    @reading
    def _hands(self) -> float:
        """That could be spared for the fields, and given one."""
        colony = self.colony
        plots = plots_left(self.rules, colony) + len(colony.sites) + habits.PLOTS_HOPED
        fields = self.town.places.get("field", 0) + plots * habits.HANDS_A_PLOT
        return min(fields, colony.size * habits.SPARED_FOR_FIELDS - habits.NOT_IN_THE_FIELDS)

    @reading
    def _seasons(self) -> list[_Season]:
        """The open moons that are left, parted wherever ploughs wear out."""
        rules, colony, calendar = self.rules, self.colony, self.rules.calendar
        if not (one_in := wear.one_in(rules, colony)):
            return [_Season(0, self.open_left, 1)]
        end = calendar.open_moons - calendar.moon(colony.turn)
        if end < 0 or (end == 0 and colony.stage != "work"):
            end = calendar.open_moons
        seasons, start, share = [], 0, 1.0
        while start < self.open_left:
            seasons.append(_Season(start, min(end, self.open_left), share))
            start, end, share = end, end + calendar.open_moons, share * (1 - 1 / one_in)
        return seasons

    def _worked(self, season: _Season, ploughmen: int) -> float:
        """Its moons in which there will be hands for so many, of those that last until then."""
        start, end, share = season
        wait = (ploughmen * share - self._hands) / self._new_hands
        return end - start if wait <= start else max(0, end - wait)

    def earning_moons(self, ploughmen: int) -> float:
        """For the plough that would make work for so many, which may have to wait for a hand."""
        moons = 0.0
        for season in self._seasons:
            moons += season.share * self._worked(season, ploughmen)
        return moons

    @reading
    def harvest_ahead(self) -> float:
        """By the Charter's judgement, if no more ploughs are made."""
        rules, colony = self.rules, self.colony
        full = gear.ploughing(rules, colony.stores, self.ploughmen)
        moons = float(colony.stage == "work" and not rules.calendar.is_winter(colony.turn))
        for season in self._seasons:
            whole, wanted = season.end - season.start, self.ploughmen * season.share
            ready = min(1, max(0, self._hands) / wanted) if wanted else 1
            late = (whole + self._worked(season, self.ploughmen)) / 2
            moons += season.share * (ready * whole + (1 - ready) * late)
        return colony.stores.harvest + full * moons * habits.REAPED

    @reading
    def harvest_asked(self) -> int:
        goals = self.armoury.harvest_goals if self.judged else ()
        last = self.rules.last_turn or 0
        return max([asked_at(self.rules, self.colony, last, g.need) for g in goals], default=0)

    @reading
    def _doubt(self) -> float:
        """The Harvest that changes the odds of meeting its goal by a factor of e."""
        return habits.HARVEST_DOUBT + habits.HARVEST_DOUBT_A_MOON * self.open_left

    def harvest_worth(self, more: float = 0) -> float:
        """Of one point: 1 while the Charter's term is out of reach, and little once it is safe."""
        if not self.harvest_asked:
            return habits.PLAIN_HARVEST
        lack = self.harvest_asked + self.ambition - self.harvest_ahead - more
        return max(habits.SPARE_HARVEST, _logistic(lack / self._doubt))

    @property
    def first_in_the_fields(self) -> float:
        """The share of settlers who plough before the forge is fed."""
        short = self.harvest_worth() > habits.HARVEST_SHORT
        return habits.FIELDS_FIRST if short else habits.FORGE_FIRST

    # Defence

    @reading
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.armoury, self.colony)

    @property
    def horns_before_last(self) -> int | None:
        """None if there is no later horn to keep arms for."""
        if self.is_last or not self.dates:
            return None
        return self.rules.charter.years - self.horn_year if self.judged else 1

    @reading
    def store(self) -> dict[Stock, int]:
        """The arms that will be there at the horn, if no more are made."""
        stores = self.colony.stores
        store = {stock: stores[stock] for stock in (*self.armoury.arms, "firearms")}
        for each in self.colony.shipments:
            for stock, amount in self.rules.trade.deals[each.deal].get.items():
                if stock in store:
                    store[stock] += amount * each.lots
        return store

    @reading
    def militia(self) -> int:
        """Who will stand with firearms."""
        places = self.rules.defence.militia_places + self.town.places.get("militia", 0)
        if (self.first_in or 0) < self.rules.defence.drill_moons:
            places = self.colony.people.counts["militia"]
        return min(places, self.store["firearms"])

    @reading
    def foes(self) -> list[Foe]:
        rules, colony, armoury = self.rules, self.colony, self.armoury
        if self.horn_year > self.year:
            colony = replace(colony, turn=rules.calendar.turn(self.horn_year, 1))
        fences = min(self.town.fences.get(TOWN, 0), rules.defence.fence_ring)
        fences //= rules.defence.fences_per_defence
        standing = bonus(rules, colony, "defence") + 0.5
        fuelled = any(self.town.places.get(job) for job in armoury.colliers)
        a_settler = rules.horn.dice / rules.horn.per_settlers * (rules.horn.sides + 1) / 2
        first_visit = not (self.is_last or (colony.rumours and colony.rumours.again))
        foes = []
        for band, dates in self.dates.items():
            record = rules.warbands.get(band)
            if record and record.comes == "never":
                continue
            dice, racks = warbands.strength(rules, colony, band), armoury.racks[band]
            walls = fences * armoury.fences[band] + self.town.defence * armoury.buildings[band]
            mean = dice.mean + self.caution - walls - standing
            mean += dates[0][0] * (self.growth * a_settler + habits.SETBACK)
            spread = sqrt(dice.count * (dice.sides**2 - 1) / 12 + dates[0][0] * habits.UNFORESEEN)
            again = record.again if record and record.comes == "twice" and first_visit else 0
            buys = self.repertoire.buys(band, fuelled, self.forge_size)
            foes.append(Foe(band, dates, mean, max(0.5, spread * _LOGISTIC), racks, buys, again))
        return foes

    @reading
    def rate(self) -> float:
        """The forge's work in each later moon."""
        dug = self.colony.people.counts["miner"] * habits.ORE_A_MINER
        stored = max(0, self.colony.stores.ore - self.forge_size) / max(1, self.first_in or 0)
        return min(self.forge_size, self.ore_given + dug + stored) * habits.SURE_OF_LATER

    @reading
    def _must_hold(self) -> bool:
        return self.judged and self.armoury.horns.must_hold(self.colony, self.horn_year)

    @reading
    def kits(self) -> list[Kit]:
        """Against each foe, with the arms in store."""
        store, militia, size = self.store, self.militia, self.colony.size
        return [
            Kit(racks, buys, store, militia, size + int(self.growth * dates[0][0] / 2) - militia)
            for _, dates, _, _, racks, buys, _ in self.foes
        ]

    @reading
    def _weights(self) -> tuple[float, float, float]:
        """Of holding, of each deviation by which the town falls short, and of each point."""
        must = self._must_hold
        return (
            0 if must and self.is_last else habits.HORN,
            habits.MUST_HOLD * self._doubt * must,
            0 if self.is_last else habits.POINT_SHORT * self.open_left,
        )

    def prospect(self, kits: list[Kit], work_now: float, more: float = 0) -> float:
        """What the next horn is worth, with so much of this moon's work still to go to arms."""
        worth, rate, (held, deviation, point) = 0.0, self.rate, self._weights
        for (_, dates, mean, spread, _, _, returns_in), kit in zip(self.foes, kits, strict=True):
            for moons, chance in dates:
                defence = kit.reach(work_now + rate * moons) + more
                if returns_in:
                    defence = min(defence, defence * habits.UNBROKEN + rate * returns_in)
                short = (mean - defence) / spread
                if short < _SURE:
                    against = exp(short)
                    worth, short = worth + chance * held / (1 + against), log1p(against)
                worth -= chance * (deviation + point * spread) * short
        return worth

    @reading
    def defence_worth(self) -> float:
        """Of one more point at the next horn: the iron that it saves, or the odds that it adds."""
        kits = zip(self.foes, self.kits, strict=True)
        odds = self.prospect(self.kits, 0, 1) - self.prospect(self.kits, 0)
        saved = sum([c / max(1, kit.best_rate) for foe, kit in kits for _, c in foe.dates])
        return max(odds, saved * self.iron_worth)

    def worth_of(self, stock: Stock) -> float:
        """Of one more piece of gear."""
        bands = [(band, chance) for band, dates in self.dates.items() for _, chance in dates]
        tells = sum([chance * gear.worth(self.rules, band, stock) for band, chance in bands])
        return max(tells * self.defence_worth, self.iron_worth * habits.UNBROKEN)

    @reading
    def iron_worth(self) -> float:
        """Of one part of the forge's work."""
        plough = self.earning_moons(self.ploughmen) * self.harvest_worth()
        return max(plough, habits.IRON * bool(self.dates))

    def work_saved(self, mill: str) -> float:
        """Of the forge's, by laying this out now. Against wear, it can wait until that is near."""
        forge, wears = self.armoury.mills[mill]
        saved = forge * max(0, self.open_left - habits.MILL_MOONS) * habits.ORE_FOR_MORE
        if len(seasons := self._seasons) > 1 and seasons[0].end <= habits.MILL_MOONS + 1:
            one_in = wear.one_in(self.rules, self.colony)
            saved += self.ploughmen * (1 / one_in - 1 / (one_in + max(0, wears)))
        return saved

    @reading
    def lumber_for_gear(self) -> int:
        """What this moon's work at the forge may take."""
        if self.first_in is None or (self.first_in > habits.DEFENCE_MOONS and not self.is_last):
            return 0
        return int(self.repertoire.most_lumber * self.forge_size * habits.WOODEN_SHARE)

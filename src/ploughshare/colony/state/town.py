"""What stands, and what it all adds up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.state.land import TOWN
from ploughshare.core.memo import cached, reading, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Stock, Ware
from ploughshare.rules.sections.buildings import BuildingRules, Effects

_Key = TypeVar("_Key")


class Building(Struct, frozen=True, gc=False):
    kind: str
    area: int = TOWN


class Site(Struct, frozen=True):
    """A building that is paid for. Once finished it stays a site until the turn ends (T2)."""

    id: int
    kind: str
    area: int
    work: int
    done: int = 0
    replaces: str = ""
    spoilt: tuple[tuple[Stock, int], ...] = ()
    """What fire and pirates have taken off its refund. In pairs, so that a site can be hashed."""


class Town(Struct, frozen=True, dict=True):
    """Every building that stands this turn, in the town or outside it."""

    buildings: tuple[Building, ...] = ()
    idle: Mapping[str, int] = {}
    """How many of each kind, the newest, went without their upkeep. They have no effects."""

    def __hash__(self) -> int:
        return hash(self.buildings)

    @reading
    def counts(self) -> Mapping[str, int]:
        return dict(Counter([building.kind for building in self.buildings]))

    @reading
    def working(self) -> Mapping[str, int]:
        return Counter(self.counts) - Counter(self.idle) if self.idle else self.counts

    def upgraded(self, old: Building, new: Building) -> "Town":
        """The town, with the oldest such building replaced."""
        first = self.buildings.index(old)
        idle = self.idle and Counter(self.idle) & (Counter(self.counts) - Counter([old.kind]))
        return Town((*self.buildings[:first], new, *self.buildings[first + 1 :]), dict(idle))

    def without(self, building: Building) -> "Town":
        """The town, less the newest such building."""
        last = len(self.buildings) - 1 - self.buildings[::-1].index(building)
        idle = self.idle and Counter(self.idle) - Counter([building.kind])
        return Town(self.buildings[:last] + self.buildings[last + 1 :], dict(idle))


class Amenities(Struct):
    """The sum of every building's effects. `rules.buildings.Effects` says what each means."""

    beds_in_largest: tuple[int, ...] = ()
    """Beds in the largest house, the two largest, and so on (S2)."""
    beds: int = 0
    plots: dict[int, int] = {}
    """That are built on, by area."""
    places: dict[Job, int] = {}
    field_cap: int = 0
    food: dict[str, int] = {}
    tax: dict[str, int] = {}
    defence: int = 0
    guard_posts: list[int] = []
    fences: dict[int, int] = {}
    mine_places: dict[int, int] = {}
    market: bool = False
    deals: int = 0
    bands: int = 0
    forges: list[int] = []
    """The Ore that each can work, the best first."""
    wares: list[Ware] = []
    seat: bool = False
    lodges_clerks: int = 0
    moons_to_learn: int = 0
    solace: int = 0
    peace: int = 0
    brigade: bool = False


@remembered
def amenities(rules: ColonyRules, town: Town) -> Amenities:
    if town.idle:
        return _of_those_at_work(rules, town)
    return _sum_up(rules, town, Amenities(moons_to_learn=rules.skills.moons), {}, town.buildings)


def _of_those_at_work(rules: ColonyRules, town: Town) -> Amenities:
    left = Counter(town.working)
    at_work = []
    for each in town.buildings:
        left[each.kind] -= 1
        at_work += [each] * (left[each.kind] >= 0)
    # An idle building keeps its plot.
    plots = amenities(rules, Town(town.buildings)).plots
    return replace(amenities(rules, Town(tuple(at_work))), plots=plots)


def standing(rules: ColonyRules, town: Town, kind: str) -> int:
    """How many stand, counting those that have been upgraded since."""
    counts, total = town.counts, 0
    for each in _with_upgrades(rules, kind):
        total += counts.get(each, 0)
    return total


@cached
def _with_upgrades(rules: ColonyRules, kind: str) -> list[str]:
    return [kind, *[other for other, each in rules.buildings.items() if kind in each.upgrades]]


def grown(rules: ColonyRules, town: Town, new: Sequence[Building]) -> Town:
    """The town with these buildings too. Only they are added to its amenities."""
    larger = Town((*town.buildings, *new), town.idle)
    if not town.idle:
        _sum_up(rules, larger, replace(amenities(rules, town)), dict(town.counts), new)
    return larger


def _sum_up(
    rules: ColonyRules,
    town: Town,
    total: Amenities,
    counts: dict[str, int],
    buildings: Sequence[Building],
) -> Amenities:
    new: dict[str, list[int]] = {}
    for each in buildings:
        new.setdefault(each.kind, []).append(each.area)
    houses = False
    for kind, areas in new.items():
        building, before = rules.buildings[kind], counts.get(kind, 0)
        effects = building.effects
        counts[kind] = before + len(areas)
        _add_kind(total, kind, building, len(areas), before)
        if effects.fence or effects.defence or effects.guards or "miner" in effects.places:
            for area in areas:
                _add_place(total, area, effects)
        if building.ground == "plot":
            total.plots = plots = dict(total.plots)
            for area in areas:
                plots[area] = plots.get(area, 0) + 1
        if effects.beds or effects.extra_beds:
            houses = True
    if houses:
        total.beds_in_largest = beds = _beds_in_largest(rules, counts)
        total.beds = beds[-1] if beds else 0
    town.__dict__.update(counts=counts, amenities=(rules, total))
    return total


def _add_kind(total: Amenities, kind: str, building: BuildingRules, new: int, before: int) -> None:
    """Tables and lists are replaced and never changed, since the smaller town shares them."""
    effects = building.effects
    for job, places in effects.places.items():
        total.places = _with(total.places, job, places * new)
    if effects.food:
        total.food = _with(total.food, kind, effects.food * new)
    if effects.tax:
        total.tax = _with(total.tax, kind, effects.tax * new)
    if effects.forge:
        total.forges = sorted(total.forges + [effects.forge] * new, reverse=True)
        total.wares = list(dict.fromkeys([*total.wares, *effects.wares]))
    if effects.schooling:
        total.moons_to_learn = min(total.moons_to_learn, effects.schooling)
    if effects.deals or effects.bands:
        trading = max(0, min(new, building.trade_limit - before))
        total.deals += effects.deals * trading
        total.bands += effects.bands * trading
    if not before:
        total.solace += effects.solace
        total.peace += effects.peace
        total.market |= effects.market
        total.seat |= effects.seat
        total.brigade |= effects.brigade
    total.field_cap += effects.field_cap * new
    total.lodges_clerks += effects.lodges_clerks * new


def _add_place(total: Amenities, area: int, effects: Effects) -> None:
    """Add the effects that depend on where a building stands."""
    if effects.fence:
        total.fences = _with(total.fences, area, effects.fence)
    if "miner" in effects.places:
        total.mine_places = _with(total.mine_places, area, effects.places["miner"])
    if area == TOWN:
        total.defence += effects.defence
    elif effects.guards:
        total.guard_posts = [*total.guard_posts, area]


def _with(amounts: dict[_Key, int], key: _Key, more: int) -> dict[_Key, int]:
    return {**amounts, key: amounts.get(key, 0) + more}


def _beds_in_largest(rules: ColonyRules, counts: Mapping[str, int]) -> tuple[int, ...]:
    houses: dict[str, list[int]] = {}
    extras: list[tuple[int, str]] = []
    for kind, effects in _lodgings(rules):
        count = counts.get(kind, 0)
        if effects.beds:
            houses[kind] = [effects.beds] * count
        if effects.extra_beds:
            extras += [(effects.extra_beds, effects.beside)] * count
    beds = []
    for extra, kind in sorted(extras, reverse=True):
        if houses.get(kind):
            beds.append(houses[kind].pop() + extra)
    for plain in houses.values():
        beds += plain
    return tuple(accumulate(sorted(beds, reverse=True)))


@cached
def _lodgings(rules: ColonyRules) -> list[tuple[str, Effects]]:
    effects = {kind: building.effects for kind, building in rules.buildings.items()}
    return [(kind, each) for kind, each in effects.items() if each.beds or each.extra_beds]

"""What stands, and what it all adds up to."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate

from msgspec import Struct

from ploughshare.colony.land import TOWN
from ploughshare.colony.memo import remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import Effects
from ploughshare.rules.words import Job, Ware


class Building(Struct, frozen=True):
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


class Town(Struct, frozen=True, dict=True):
    """Every building that works this turn, in the town or outside it."""

    buildings: tuple[Building, ...] = ()

    @cached_property
    def counts(self) -> Mapping[str, int]:
        return Counter([building.kind for building in self.buildings])

    def without(self, building: Building) -> "Town":
        """The town, less the newest such building."""
        last = max(i for i, each in enumerate(self.buildings) if each == building)
        return Town(self.buildings[:last] + self.buildings[last + 1 :])


class Amenities(Struct):
    """The sum of every building's effects. `rules.buildings.Effects` says what each means."""

    beds_in_largest: tuple[int, ...] = ()
    """Beds in the largest house, the two largest, and so on (S2)."""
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

    @property
    def beds(self) -> int:
        return self.beds_in_largest[-1] if self.beds_in_largest else 0


@remembered
def amenities(rules: ColonyRules, town: Town) -> Amenities:
    total = Amenities(_beds_in_largest(rules, town), moons_to_learn=rules.skills.moons)
    for kind, count in town.counts.items():
        building = rules.buildings[kind]
        _add_kind(total, kind, building.effects, count)
        total.deals += building.effects.deals * min(count, building.trade_limit)
        total.bands += building.effects.bands * min(count, building.trade_limit)
    for each in town.buildings:
        _add_place(total, each.area, rules.buildings[each.kind].effects)
    total.forges.sort(reverse=True)
    return total


def _add_kind(total: Amenities, kind: str, effects: Effects, count: int) -> None:
    for job, places in effects.places.items():
        total.places[job] = total.places.get(job, 0) + places * count
    if effects.food:
        total.food[kind] = effects.food * count
    if effects.tax:
        total.tax[kind] = effects.tax * count
    if effects.forge:
        total.forges += [effects.forge] * count
        total.wares += [ware for ware in effects.wares if ware not in total.wares]
    if effects.schooling:
        total.moons_to_learn = min(total.moons_to_learn, effects.schooling)
    total.field_cap += effects.field_cap * count
    total.lodges_clerks += effects.lodges_clerks * count
    total.solace += effects.solace
    total.peace += effects.peace
    total.market |= effects.market
    total.seat |= effects.seat
    total.brigade |= effects.brigade


def _add_place(total: Amenities, area: int, effects: Effects) -> None:
    """Add the effects that depend on where a building stands."""
    if effects.fence:
        total.fences[area] = total.fences.get(area, 0) + effects.fence
    if "miner" in effects.places:
        total.mine_places[area] = total.mine_places.get(area, 0) + effects.places["miner"]
    if area == TOWN:
        total.defence += effects.defence
    elif effects.guards:
        total.guard_posts.append(area)


def _beds_in_largest(rules: ColonyRules, town: Town) -> tuple[int, ...]:
    extras: dict[str, list[int]] = {}
    for kind, count in town.counts.items():
        effects = rules.buildings[kind].effects
        if effects.extra_beds:
            extras.setdefault(effects.beside, []).extend([effects.extra_beds] * count)
    houses = []
    for kind, count in town.counts.items():
        if beds := rules.buildings[kind].effects.beds:
            added = sorted(extras.get(kind, ()), reverse=True)[:count]
            houses += [beds + extra for extra in added] + [beds] * (count - len(added))
    return tuple(accumulate(sorted(houses, reverse=True)))

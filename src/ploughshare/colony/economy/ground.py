"""Where a building may stand (X5, and the `ground` of each kind)."""

from collections.abc import Iterable

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN, Area, Land
from ploughshare.colony.state.town import Building, Site, Town, amenities, grown
from ploughshare.colony.step import Step
from ploughshare.core.memo import remembered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import BuildingRules


def plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    return _plots(rules, colony.land, area)


def _plots(rules: ColonyRules, land: Land, area: int) -> int:
    if area == TOWN:
        return rules.exploration.town_plots
    found = land.areas[area]
    return rules.exploration.terrains[found.terrain].plots.get(found.hindrance, 0)


def free_plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    return open_plots(rules, colony).get(area, 0)


def plots_left(rules: ColonyRules, colony: Colony) -> int:
    """In all the known land."""
    taken = amenities(rules, colony.town).plots
    for site in colony.sites:
        taken += not site.replaces and _takes_plot(rules, site.kind)
    return max(0, sum(_plots_by_area(rules, colony.land).values()) - taken)


def open_plots(rules: ColonyRules, colony: Colony) -> dict[int, int]:
    """The plots on which nothing stands or is laid out, by area, nearest first."""
    free = dict(_plots_by_area(rules, colony.land))
    laid_out = [s.area for s in colony.sites if not s.replaces and _takes_plot(rules, s.kind)]
    for area in _plots_built_on(rules, colony.town) + laid_out:
        if free.get(area):
            free[area] -= 1
    return free


@remembered
def _plots_by_area(rules: ColonyRules, land: Land) -> dict[int, int]:
    return {area: room for area in land.open_ground if (room := _plots(rules, land, area))}


@remembered
def _plots_built_on(rules: ColonyRules, town: Town) -> list[int]:
    farms = {kind for kind in town.counts if rules.buildings[kind].ground == "plot"}
    return [each.area for each in town.buildings if each.kind in farms]


def _takes_plot(rules: ColonyRules, kind: str) -> bool:
    return rules.buildings[kind].ground == "plot"


def kinds_in(colony: Colony, area: int) -> list[str]:
    """What stands in an area or is laid out there. An upgrade takes no room of its own."""
    standing = [each.kind for each in colony.town.buildings if each.area == area]
    return standing + [s.kind for s in colony.sites if s.area == area and not s.replaces]


def upgradable(rules: ColonyRules, colony: Colony, kind: str) -> list[Building]:
    """Buildings that this kind could replace, and that no other site will."""
    kinds = rules.buildings[kind].upgrades
    bases = [each for each in colony.town.buildings if each.kind in kinds]
    for site in colony.sites:
        if (promised := Building(site.replaces, site.area)) in bases:
            bases.remove(promised)
    return bases


def check_reachable(colony: Colony, area: int) -> ColonyRefusal | None:
    if area != TOWN and area not in colony.land.areas:
        return Refusal("unexplored", str(area))
    if area not in colony.land.open_ground:
        return Refusal("impassable", str(area))
    return None


def check_ground(rules: ColonyRules, colony: Colony, kind: str, area: int) -> ColonyRefusal | None:
    if refusal := check_reachable(colony, area):
        return refusal
    if colony.threats.camp and colony.threats.camp.area == area:
        return Refusal("camp_there", str(area))
    if suits(rules, colony, kind, area):
        return None
    return Refusal("wrong_ground", kind, str(area))


def nearest_ground(rules: ColonyRules, colony: Colony, kind: str) -> int | None:
    building, camp = rules.buildings[kind], colony.threats.camp
    areas: Iterable[int]
    if building.upgrades:
        bases = {base.area for base in upgradable(rules, colony, kind)}
        areas = [area for area in colony.land.open_ground if area in bases]
    elif building.ground == "town" and not (building.terrain or building.river):
        return TOWN
    elif building.ground == "plot" and not (building.terrain or building.river):
        areas = [area for area, free in open_plots(rules, colony).items() if free]
    else:
        areas = (area for area in colony.land.open_ground if suits(rules, colony, kind, area))
    for area in areas:
        if camp is None or camp.area != area:
            return area
    return None


def lies_right(building: BuildingRules, area: Area) -> bool:
    right_terrain = not building.terrain or area.terrain in building.terrain
    return right_terrain and (not building.river or area.hindrance == "river")


def suits(rules: ColonyRules, colony: Colony, kind: str, area: int) -> bool:
    building = rules.buildings[kind]
    if building.upgrades:
        return any(base.area == area for base in upgradable(rules, colony, kind))
    if building.terrain or building.river:
        land = colony.land.areas.get(area)
        if land is None or not lies_right(building, land):
            return False
    match building.ground:
        case "town":
            return area == TOWN or bool(building.terrain or building.river)
        case "plot":
            return free_plots(rules, colony, area) > 0
        case "deposit":
            taken = building.one_per_deposit and kind in kinds_in(colony, area)
            return area in colony.land.deposits and not taken
        case "place":
            return kind not in kinds_in(colony, area)
        case "border":
            return area == TOWN or area in colony.land.deposits
        case "anywhere":
            return True


def open_sites(step: Step, finished: list[Site]) -> None:
    colony = step.colony
    if not finished:
        return
    town, new, invited = colony.town, [], 0
    for site in finished:
        old, built = Building(site.replaces, site.area), Building(site.kind, site.area)
        if site.replaces and old in town.buildings:
            town = town.upgraded(old, built)
        else:
            new.append(built)
        invited += step.rules.buildings[site.kind].effects.invitations
    step.set(
        town=grown(step.rules, town, new),
        sites=tuple([site for site in colony.sites if site not in finished]),
        invitations=colony.invitations + invited,
    )

"""Where a building may stand (X5, and the `ground` of each kind)."""

from collections.abc import Mapping

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN, Area, Land
from ploughshare.colony.state.town import Building, Site, amenities, grown
from ploughshare.colony.step import Step
from ploughshare.core.memo import remembered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.sections.buildings import BuildingRules


def plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    if area == TOWN:
        return rules.exploration.town_plots
    found = colony.land.areas[area]
    return rules.exploration.terrains[found.terrain].plots.get(found.hindrance, 0)


def free_plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    room = _plots_by_area(rules, colony.land).get(area, 0)
    return max(0, room - _plots_taken(rules, colony).get(area, 0))


def plots_left(rules: ColonyRules, colony: Colony) -> int:
    """In all the known land."""
    room = sum(_plots_by_area(rules, colony.land).values())
    return max(0, room - sum(_plots_taken(rules, colony).values()))


def _nearest_plot(rules: ColonyRules, colony: Colony, shunned: int | None) -> int | None:
    taken = _plots_taken(rules, colony)
    for area, room in _plots_by_area(rules, colony.land).items():
        if room > taken.get(area, 0) and area != shunned:
            return area
    return None


def _plots_taken(rules: ColonyRules, colony: Colony) -> Mapping[int, int]:
    """By area: those on which something stands or is laid out."""
    taken = amenities(rules, colony.town).plots
    for site in colony.sites:
        if not site.replaces and rules.buildings[site.kind].ground == "plot":
            taken = {**taken, site.area: taken.get(site.area, 0) + 1}
    return taken


@remembered
def _plots_by_area(rules: ColonyRules, land: Land) -> dict[int, int]:
    """Of those that have any, nearest first."""
    terrains, room = rules.exploration.terrains, {TOWN: rules.exploration.town_plots}
    for number in land.open_ground[1:]:
        area = land.areas[number]
        if count := terrains[area.terrain].plots.get(area.hindrance):
            room[number] = count
    return room


def kinds_in(colony: Colony, area: int) -> list[str]:
    """What stands in an area or is laid out there. An upgrade takes no room of its own."""
    standing = [each.kind for each in colony.town.buildings if each.area == area]
    return standing + [s.kind for s in colony.sites if s.area == area and not s.replaces]


def upgradable(rules: ColonyRules, colony: Colony, kind: str) -> list[Building]:
    """Buildings that this kind could replace, and that no other site will."""
    kinds = rules.buildings[kind].upgrades
    bases = [each for each in colony.town.buildings if each.kind in kinds]
    for site in colony.sites:
        if site.replaces and (promised := Building(site.replaces, site.area)) in bases:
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
    shunned = camp.area if camp else None
    if building.upgrades:
        bases = {base.area for base in upgradable(rules, colony, kind)}
        return min(bases.intersection(colony.land.open_ground) - {shunned}, default=None)
    if not (building.terrain or building.river):
        if building.ground == "town":
            return TOWN
        if building.ground == "plot":
            return _nearest_plot(rules, colony, shunned)
    for area in colony.land.open_ground:
        if area != shunned and suits(rules, colony, kind, area):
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
    town, sites, new, invitations = colony.town, list(colony.sites), [], colony.invitations
    for site in finished:
        built = Building(site.kind, site.area)
        if site.replaces and (old := Building(site.replaces, site.area)) in town.buildings:
            town = town.upgraded(old, built)
        else:
            new.append(built)
        invitations += step.rules.buildings[site.kind].effects.invitations
        if site in sites:
            sites.remove(site)
    town = grown(step.rules, town, new) if new else town
    step.set(town=town, sites=tuple(sites), invitations=invitations)

"""Where a building may stand (X5, and the `ground` of each kind)."""

from ploughshare.colony.land import TOWN
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony
from ploughshare.colony.town import Building
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    if area == TOWN:
        return rules.exploration.town_plots
    found = colony.land.areas[area]
    return rules.exploration.terrains[found.terrain].plots.get(found.hindrance, 0)


def free_plots(rules: ColonyRules, colony: Colony, area: int) -> int:
    room = plots(rules, colony, area)
    if not room:
        return 0
    taken = [kind for kind in kinds_in(colony, area) if rules.buildings[kind].ground == "plot"]
    return max(0, room - len(taken))


def kinds_in(colony: Colony, area: int) -> list[str]:
    """What stands in an area or is laid out there. An upgrade takes no room of its own."""
    standing = [each.kind for each in colony.town.buildings if each.area == area]
    return standing + [s.kind for s in colony.sites if s.area == area and not s.replaces]


def upgradable(rules: ColonyRules, colony: Colony, kind: str) -> list[Building]:
    """Buildings that this kind could replace, and that no other site will."""
    bases = [each for each in colony.town.buildings if each.kind in rules.buildings[kind].upgrades]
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
    for area in colony.land.open_ground:
        if check_ground(rules, colony, kind, area) is None:
            return area
    return None


def suits(rules: ColonyRules, colony: Colony, kind: str, area: int) -> bool:
    building = rules.buildings[kind]
    if building.upgrades:
        return any(base.area == area for base in upgradable(rules, colony, kind))
    match building.ground:
        case "town":
            return area == TOWN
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

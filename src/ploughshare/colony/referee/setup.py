"""A start of the player's own, in place of the rules' (T4)."""

from collections.abc import Mapping

from msgspec import Struct

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee import bounds
from ploughshare.colony.referee.commands import Recruit
from ploughshare.colony.referee.estate import check_amounts, first
from ploughshare.colony.state.land import Area, Land
from ploughshare.colony.state.town import Building
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """What stands on the table at the start. Whatever is left out is as the rules have it."""

    settlers: tuple[Recruit, ...] = ()
    stores: Mapping[Stock, int] = {}
    buildings: tuple[Building, ...] | None = None
    areas: Mapping[int, Area] = {}


def check_setup(rules: ColonyRules, setup: Setup) -> ColonyRefusal | None:
    land, buildings = Land(rules.exploration.rings, setup.areas), setup.buildings or ()
    return (
        bounds.check_range("settlers", len(setup.settlers), bounds.MOST_SETTLERS)
        or bounds.check_range("buildings", len(buildings), bounds.MOST_BUILDINGS)
        or first(map(bounds.check_recruit, setup.settlers))
        or check_amounts(rules, setup.stores)
        or first(bounds.check_terrain(rules, land, n, a.terrain) for n, a in setup.areas.items())
        or first(bounds.check_standing(rules, land, each.kind, each.area) for each in buildings)
    )

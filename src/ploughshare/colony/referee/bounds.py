"""What even the referee cannot pass: things that do not exist, and sizes that would choke play."""

from ploughshare.colony.orders.typed_text import check_text
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.commands import Recruit
from ploughshare.colony.state.land import TOWN, Land, coordinates
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

MOST_STOCK = 999_999
MOST_SETTLERS = 2000
MOST_BUILDINGS = 2000
MOST_MOONS = 999
OLDEST = 999
"""Not every table's folk are human."""


def check_range(what: str, value: int | None, most: int, least: int = 0) -> ColonyRefusal | None:
    if value is None or least <= value <= most:
        return None
    return Refusal("out_of_range", what, str(value), need=least, have=most)


def check_recruit(recruit: Recruit) -> ColonyRefusal | None:
    return (
        check_text(recruit.name, "name", needed=False)
        or check_text(recruit.family, "family name", needed=False)
        or check_text(recruit.figure, "figure", needed=False)
        or check_range("age", recruit.age, OLDEST)
    )


def check_on_map(land: Land, area: int, *, first: int = TOWN) -> ColonyRefusal | None:
    if first <= area < len(coordinates(land.rings)):
        return None
    return Refusal("town_is_fixed") if area == TOWN else Refusal("unknown", str(area), "area")


def check_terrain(rules: ColonyRules, land: Land, area: int, terrain: str) -> ColonyRefusal | None:
    if terrain not in rules.exploration.terrains:
        return Refusal("unknown", terrain, "terrain")
    return check_on_map(land, area, first=1)


def check_standing(rules: ColonyRules, land: Land, kind: str, area: int) -> ColonyRefusal | None:
    """A building needs only a kind that the rules know, and known ground."""
    if kind not in rules.buildings:
        return Refusal("unknown", kind, "building")
    if area == TOWN or area in land.areas:
        return None
    return check_on_map(land, area) or Refusal("unexplored", str(area))

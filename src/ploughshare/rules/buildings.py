"""A building is data: a cost, needs, a limit, and effects from a closed set."""

from collections.abc import Mapping
from typing import Annotated, Literal

from ploughshare.rules.keys import Craft, Job, Terrain, Ware
from ploughshare.rules.values import (
    UNLIMITED,
    Count,
    Expression,
    Goods,
    Limit,
    Modifies,
    Named,
    Picture,
    Prose,
    Section,
    Shuts,
    about,
)

Ground = Literal["town", "plot", "deposit", "place", "anywhere", "border"]
"""Where a building stands: in the town; on a free plot; at a deposit; one in each place,
the town included; anywhere that is known; or on the town's or a deposit's border, from where it
can be moved."""


class Effects(Section, frozen=True):
    """What one building does. Amounts add up over all buildings unless marked otherwise."""

    beds: Count = 0
    extra_beds: Count = 0
    beside: str = ""
    """The kind of house that gains the extra beds; each house gains them once."""
    places: Mapping[Job, Limit] = {}
    field_cap: Count = 0
    food: Count = 0
    tax: Count = 0
    defence: Count = 0
    """Only while it stands in the town."""
    guards: bool = False
    """Outside the town, it guards its own area and those beside it."""
    fence: Count = 0
    market: bool = False
    deals: Count = 0
    bands: Count = 0
    forge: Count = 0
    wares: tuple[Ware, ...] = ()
    seat: bool = False
    """A Governor can be elected."""
    lodges_clerks: Count = 0
    invitations: Count = 0
    """Once, when it is finished."""
    schooling: Count = 0
    """Moons to Proficiency; the best counts."""
    solace: Count = 0
    """Further Hardship lifted in a good moon; once for each kind of building."""
    peace: Count = 0
    """Added to the roll that ends a feud; once for each kind of building."""
    brigade: bool = False
    burns_first: bool = False


class BuildingRules(Section, frozen=True):
    name: Named
    cost: Goods
    effects: Effects = Effects()
    craft: Craft = "carpentry"
    ground: Ground = "town"
    one_per_deposit: bool = True
    needs: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    """It replaces one of these, and its effects replace theirs."""
    limit: Limit = UNLIMITED
    one_per: str = ""
    shares_limit_with: tuple[str, ...] = ()
    trade_limit: Limit = UNLIMITED
    """How many of this kind add deals and bands."""
    text: Annotated[Prose, about("A line about it, for the page and the rulebook")] = ""
    picture: Picture = ""
    takes: Annotated[
        Goods, about("Its upkeep each moon. Without it, it stands idle and has no effects")
    ] = {}
    gives: Annotated[Goods, about("What it yields each moon")] = {}
    terrain: Annotated[tuple[Terrain, ...], about("It must stand in an area of one of these")] = ()
    river: Annotated[bool, about("It must stand in an area with a river")] = False
    when: Annotated[Expression, about("It can be laid out only while this holds")] = ""
    modifies: Modifies = {}
    shuts: Shuts = ()

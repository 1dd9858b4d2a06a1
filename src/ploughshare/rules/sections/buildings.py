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
"""The town counts as a place. A border is the town's or a deposit's, and can be moved from."""


class Effects(Section, frozen=True):
    """What one building does. Amounts add up over all buildings unless marked otherwise."""

    beds: Annotated[Count, about("Settlers who can sleep in it")] = 0
    extra_beds: Annotated[Count, about("Beds that it adds to one house")] = 0
    beside: Annotated[str, about("The house that gains the extra beds; each gains them once")] = ""
    places: Annotated[Mapping[Job, Limit], about("Places in each job")] = {}
    field_cap: Annotated[Count, about("Food that field hands can draw from it")] = 0
    food: Annotated[Count, about("Food a moon, untended")] = 0
    tax: Annotated[Count, about("Thalers a moon, once there is a Governor")] = 0
    defence: Annotated[Count, about("Defence, while it stands in the town")] = 0
    guards: Annotated[
        bool, about("Outside the town, it guards its own area and those beside it")
    ] = False
    fence: Annotated[Count, about("Sections of fence that it counts as")] = 0
    market: Annotated[bool, about("It opens the market, and ends barter")] = False
    deals: Annotated[Count, about("More market deals a moon")] = 0
    bands: Annotated[Count, about("More bands of mercenaries a moon")] = 0
    forge: Annotated[Count, about("Ore that its smith can work in a moon")] = 0
    wares: Annotated[tuple[Ware, ...], about("What its forge can make")] = ()
    seat: Annotated[bool, about("A Governor can be elected")] = False
    lodges_clerks: Annotated[Count, about("Clerks who can live in it")] = 0
    invitations: Annotated[Count, about("Newcomers who arrive Proficient, once")] = 0
    schooling: Annotated[
        Count, about("Moons to Proficiency; the best counts, and 0 is no school")
    ] = 0
    solace: Annotated[Count, about("More Hardship lifted in a good moon; once for each kind")] = 0
    peace: Annotated[Count, about("Added to the roll that ends a feud; once for each kind")] = 0
    brigade: Annotated[bool, about("It has a fire brigade")] = False
    burns_first: Annotated[bool, about("It burns in place of a house")] = False


class BuildingRules(Section, frozen=True):
    name: Annotated[Named, about("What it is called")]
    cost: Annotated[Goods, about("Paid when its site is laid out")]
    effects: Annotated[Effects, about("What the engine's own mechanics get from it")] = Effects()
    craft: Annotated[Craft, about("The skill that builds it sooner")] = "carpentry"
    ground: Annotated[
        Ground,
        about(
            "In the town; on a free plot; at a deposit; one in each place; anywhere that is known; "
            "or on a border, like a fence"
        ),
    ] = "town"
    one_per_deposit: Annotated[bool, about("If it stands at a deposit, no other can")] = True
    needs: Annotated[tuple[str, ...], about("Buildings that must stand first")] = ()
    upgrades: Annotated[
        tuple[str, ...], about("It replaces one of these, and its effects replace theirs")
    ] = ()
    limit: Annotated[Limit, about("How many there may be")] = UNLIMITED
    one_per: Annotated[str, about("At most one for each of this building")] = ""
    shares_limit_with: Annotated[
        tuple[str, ...], about("Buildings that count towards its limit")
    ] = ()
    trade_limit: Annotated[Limit, about("How many of them add deals and bands")] = UNLIMITED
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

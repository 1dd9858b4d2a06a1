"""Work, taxes, trade and the forge."""

from collections.abc import Mapping
from typing import Annotated

from ploughshare.rules.keys import (
    EventKey,
    NativeWare,
    Partner,
    Policy,
)
from ploughshare.rules.values import (
    UNLIMITED,
    Count,
    Expression,
    Goods,
    Limit,
    Modifier,
    Positive,
    Section,
    Small,
    Table,
    about,
)


class Yield(Section, frozen=True):
    plain: Annotated[Count, about("For one who is not Proficient")]
    proficient: Annotated[Count, about("For one who is Proficient")]


class Hunting(Section, frozen=True):
    places: Annotated[Limit, about("For hunters, before woods add theirs", "[R]")]
    places_per_woods: Annotated[Count, about("More for each known area of woods", "[R]")]
    plain: Annotated[Table[Count], about("Food from a hunter's die", "[P]")]
    steady: Annotated[
        Table[Count],
        about("Food from a Proficient hunter who plays safe; [R] at least 1", "[P]"),
    ]
    bold: Annotated[Table[Count], about("Food from a Proficient hunter who takes the risk", "[P]")]


class Work(Section, frozen=True):
    lumberjack: Annotated[Yield, about("Lumber a moon", "W1 [P]")]
    gatherer: Annotated[Count, about("Lumber a moon", "W2 [P]")]
    gatherers_per_house: Annotated[Limit, about("Places for each inhabited house", "W2 [R]")]
    hand: Annotated[Count, about("Food a moon from a field or orchard hand", "W3, W4 [P]")]
    proficient_pair: Annotated[Count, about("Food a moon from two Proficient hands", "W3, W4 [P]")]
    miner: Annotated[Yield, about("Parts of an Ore a moon", "W6 [P]")]
    parts_per_ore: Annotated[
        Positive,
        about("Parts that make one Ore; [R] they are pooled and carried", "W6 [P]"),
    ]
    bare_deposit_places: Annotated[
        Limit, about("For miners at a lowland deposit with no mine", "W6 [R]")
    ]
    builder: Annotated[Yield, about("Work a moon", "W7 [R]")]
    site_work: Annotated[Goods, about("Work that a site needs for each unit of its cost", "[R]")]
    hunting: Annotated[Hunting, about("What hunters bring in", "W5")]
    needs_tools: Annotated[bool, about("Each lumberjack and miner needs a set", "W1, W6 [R]")] = (
        True
    )


class Skills(Section, frozen=True):
    moons: Annotated[Positive, about("In a job, in all, to become Proficient", "[R]")]
    most: Annotated[Small, about("Skills that one settler can have", "[P]")]


class TaxPolicy(Section, frozen=True):
    tax: Annotated[Count, about("Thalers a moon")]
    per_settlers: Annotated[Count, about("1 more tax for each full number of these; 0 adds none")]
    arrivals: Annotated[Modifier, about("Added to the roll for newcomers")]


class Government(Section, frozen=True):
    good_governance: Annotated[Count, about("More tax under a Proficient Governor", "G2 [R]")]
    clerk_per_settlers: Annotated[
        Positive, about("A clerk adds 1 tax for each full number of these", "[R]")
    ]
    policies: Annotated[Mapping[Policy, TaxPolicy], about("What each tax policy does", "G2 [R]")]
    feast_cost: Annotated[Goods, about("Of one feast", "K6 [R]")]
    feast_relief: Annotated[Count, about("Hardship that a feast lifts", "K6 [R]")]
    feasts: Annotated[Count, about("That can be held in a moon", "K6 [R]")]
    election: Annotated[
        EventKey | None, about("Comes as Investment opens, while the seat is empty", "G1 [R]")
    ] = None


class Deal(Section, frozen=True):
    partner: Annotated[Partner, about("Whom it is made with")]
    give: Annotated[Goods, about("What the colony gives for one lot")]
    get: Annotated[Goods, about("What the colony gets for one lot")]
    lots: Annotated[Positive, about("Exchanges that one deal can make")] = 1
    when: Annotated[Expression, about("It is offered only while this holds")] = ""
    moons: Annotated[Small, about("What it gets comes as the moon opens, so many moons later")] = 0


class Trade(Section, frozen=True):
    barter_deals: Annotated[Limit, about("Deals a moon while there is no market", "K1 [R]")]
    market_deals: Annotated[
        Limit, about("Deals a moon with a market, before buildings add theirs", "K2 [R]")
    ]
    yearly_gift: Annotated[Goods, about("Each new year without a market", "K1 [R]")]
    market_ore_gain: Annotated[Limit, about("Ore that the market gains in a moon", "K4 [R]")]
    market_ore_most: Annotated[Limit, about("Ore that the market can hold", "K4 [R]")]
    band_cost: Annotated[Goods, about("Of a band of mercenaries", "K5 [P]")]
    band_size: Annotated[Count, about("Mercenaries in a band", "K5 [P]")]
    bands: Annotated[
        Limit, about("That can be hired in a moon, before buildings add theirs", "K5 [R]")
    ]
    deals: Annotated[Mapping[str, Deal], about("The exchanges on offer")]

    @property
    def rations_market(self) -> bool:
        return self.market_deals < UNLIMITED

    @property
    def rations_bands(self) -> bool:
        return self.bands < UNLIMITED


class Forge(Section, frozen=True):
    ore: Annotated[Mapping[NativeWare, Positive], about("For one of each ware", "F1 [R]")]
    harvest_per_plough: Annotated[
        Count, about("Harvest in an open moon, with a field hand", "F2 [R]")
    ]
    harvest_per_food: Annotated[Positive, about("The year's Harvest that gives 1 Food", "F2 [R]")]
    harvest_per_pair: Annotated[
        Count, about("More Harvest for two Proficient field hands", "F2 [R]")
    ]
    pickers_per_harvest: Annotated[
        Count, about("Orchard hands for 1 Harvest; 0 earns none", "F2 [R]")
    ]
    stoked: Annotated[Count, about("More Ore that a manned forge can work in a moon, on fuel")] = 0
    fuel: Annotated[Goods, about("Burnt for each of those")] = {}
    wears: Annotated[
        Small, about("One plough in so many is worn out by a year's last reaping; 0 is none")
    ] = 0

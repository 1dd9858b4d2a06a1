"""The town's defence, and those who try it."""

from typing import Annotated

from ploughshare.core.dice import Dice
from ploughshare.rules.values import (
    Amount,
    Count,
    Goods,
    Limit,
    Positive,
    Section,
    Small,
    SmallPositive,
    Table,
    about,
)


class Defence(Section, frozen=True):
    militia_places: Annotated[Limit, about("Before barracks add theirs", "W8 [R]")]
    needs_weapon: Annotated[
        bool, about("Militia need a firearm or a spear, and a sortie spears", "W8, D7 [R]")
    ]
    settlers_muster: Annotated[bool, about("Any other settler stands if a spear is left", "F5 [R]")]
    firearm_bonus: Annotated[Count, about("Strength that a firearm adds to its bearer", "[R]")]
    militia_per_upgrade: Annotated[
        Positive, about("Militia for each upgrade that counts", "K3 [R]")
    ]
    most_upgrades: Annotated[Limit, about("That the militia can have", "K3 [R]")]
    fence_ring: Annotated[Count, about("Sections that ring the town", "[R]")]
    fences_per_defence: Annotated[Positive, about("Sections for 1 Defence", "[R]")]
    fences_to_guard: Annotated[Positive, about("Sections that guard a deposit", "[R]")]
    drill_moons: Annotated[
        Small,
        about(
            "Until they have served so long, militia stand only as other settlers do. "
            "Above 0, a fence that is moved to the town counts from the next moon"
        ),
    ] = 0


class Horn(Section, frozen=True):
    enabled: Annotated[bool, about("Whether raiders come each year")]
    moon: Annotated[Dice, about("When they come, rolled in secret each year", "F3 [R]")]
    sides: Annotated[SmallPositive, about("Of the horn dice", "F4 [R]")]
    dice: Annotated[Small, about("Horn dice for each `per_settlers`", "F4 [R]")]
    per_settlers: Annotated[
        Positive, about("Settlers who draw that many dice, to the nearest die", "F4 [R]")
    ]
    fewest_dice: Annotated[SmallPositive, about("However small the colony", "F4 [R]")]
    dice_per_year: Annotated[Small, about("More for each year gone by", "F4 [R]")]
    most_extra_dice: Annotated[Small, about("That the years can add", "F4 [R]")]
    deaths_per_point: Annotated[Count, about("For each point short", "F6 [R]")]
    harvest_per_point: Annotated[Count, about("Burnt for each point short", "F6 [R]")]
    rumoured: Annotated[SmallPositive, about("Warbands that are named each spring")] = 3
    last_moon: Annotated[
        Dice | None, about("When the last year's warband comes, in place of its own `moon`")
    ] = None
    last_plus: Annotated[Amount, about("Added to the last year's warband")] = 0


class Camp(Section, frozen=True):
    horn_dice_over: Annotated[Positive, about("Its dice are the horn dice divided by this")]
    fewest_dice: Annotated[SmallPositive, about("However small the colony")]
    growth: Annotated[Small, about("Dice added by another camp result")]
    shortfall_per_death: Annotated[Positive, about("Points short for each death")]
    most_deaths: Annotated[Count, about("In one fight")]
    price_per_die: Annotated[Goods, about("To pay it off")]
    grudge: Annotated[Count, about("Added to the next horn when it is paid off")]
    last_price_per_die: Annotated[
        Goods, about("Asked as well, once the Charter's last horn is past")
    ]


class Pirates(Section, frozen=True):
    horn_dice_over: Annotated[Positive, about("Their dice are the horn dice divided by this")]
    fewest_dice: Annotated[SmallPositive, about("However small the colony")]
    plunder_per_point: Annotated[Goods, about("Taken for each point short")]
    points_per_death: Annotated[Positive, about("Points short for each death")]
    navy: Annotated[Table[bool], about("Whether the Navy comes and lifts the blockade")]
    navy_cost: Annotated[Goods, about("Of calling the Navy")]
    reach_sites: Annotated[
        bool, about("Plunder that the stores lack is lost from what a cancelled site gives back")
    ] = False

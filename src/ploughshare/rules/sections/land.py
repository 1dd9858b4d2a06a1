"""The land round the town, and how it is found."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.rules.keys import (
    Hindrance,
    Terrain,
)
from ploughshare.rules.sections.economy import Yield
from ploughshare.rules.values import (
    Count,
    Key,
    Limit,
    Name,
    Named,
    Picture,
    Positive,
    Section,
    SmallPositive,
    Table,
    about,
)


class TerrainRules(Section, frozen=True):
    hindrance: Annotated[
        Table[Hindrance], about("What each area of it turns out to have", "X3 [P]")
    ]
    ore_on: Annotated[Count, about("This or more on the ore die finds a deposit", "X4 [P]")]
    plots: Annotated[Mapping[Hindrance, Count], about("In an area, by its hindrance", "X5 [R]")]
    needs_mine: Annotated[bool, about("Its deposits cannot be dug without a mine")]
    name: Annotated[Named | None, about("What it is called. Left out, its key")] = None
    picture: Picture = ""
    names: Annotated[
        tuple[Name, ...], Meta(max_length=300), about("For its areas. With none, they go by number")
    ] = ()


class Exploration(Section, frozen=True):
    rings: Annotated[int, Meta(ge=1, le=8), about("Of areas round the town", "X1 [R]")]
    party: Annotated[Positive, about("Settlers in one party", "X1 [P]")]
    areas: Annotated[Yield, about("That a party explores in a moon", "X1 [R]")]
    terrain: Annotated[Table[Terrain], about("Of a new area", "X2 [P]")]
    ore_sides: Annotated[SmallPositive, about("Of the ore die", "X4 [P]")]
    river_ore_bonus: Annotated[Count, about("Added to the ore die by a river", "X4 [P]")]
    town_plots: Annotated[Limit, about("Plots in the town", "X5 [R]")]
    steep_work: Annotated[Positive, about("Times the work, to build on steep ground", "X5 [R]")]
    terrains: Annotated[Mapping[Key, TerrainRules], about("The kinds of land")]
    finds: Annotated[Dice, about("How many of the rules' finds lie on one map")] = Dice(1, 2, 4)
    find_rings: Annotated[int, Meta(ge=1, le=8), about("Nearest the town, in which they lie")] = 2

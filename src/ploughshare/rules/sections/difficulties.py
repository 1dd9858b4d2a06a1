"""The tables of difficulties, and the numbers for each that is no fight."""

from typing import Annotated, Literal

from ploughshare.core.dice import Dice
from ploughshare.rules.keys import (
    Difficulty,
    Size,
    Stock,
)
from ploughshare.rules.values import (
    Count,
    Goods,
    Positive,
    Section,
    Table,
    about,
)


class Difficulties(Section, frozen=True):
    size: Annotated[Table[Size], about("Which table is rolled this moon", "D1 [P]")]
    small: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    medium: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    large: Annotated[Table[Difficulty], about("The event for each face", "D1 [P]")]
    rest_after_one: Annotated[
        Count, about("Moons with no large one, from the second moon after it", "D2 [P]")
    ]
    rest_after_two: Annotated[Count, about("Moons with no large one after two running", "D2 [P]")]


class Pests(Section, frozen=True):
    watch: Annotated[Count, about("Settlers who must watch the fields", "[P]")]
    lose_one_in: Annotated[Positive, about("Of field Food and Harvest, if unwatched", "[R]")]


class Drought(Section, frozen=True):
    lose_one_in: Annotated[Positive, about("Of the moon's crop", "[P]")]
    carries_over: Annotated[
        bool, about("Food that was already spent is owed from later moons", "[R]")
    ] = False


class Campaign(Section, frozen=True):
    supplies: Annotated[Goods, about("That the army asks for")]
    meals: Annotated[Count, about("And Food for this many moons of the colony's eating")]
    fewest_lent: Annotated[Positive, about("Militia that it will take")]
    lent_moons: Annotated[Count, about("For which they are away")]
    favours: Annotated[Count, about("For supplies, and again for militia")]
    embargo_moons: Annotated[Count, about("With no trade, after warning the neighbours")]
    warning: Annotated[
        Literal["tells_horn", "turns_camp", "gives_sign"], about("What the neighbours do in return")
    ]


class Disease(Section, frozen=True):
    sick: Annotated[Dice, about("Settlers who fall ill", "[P]")]
    sick_again: Annotated[Dice, about("The same, if the last moon brought disease too", "[P]")]
    moons: Annotated[Count, about("For which they are ill", "[R]")]
    deaths_on_double: Annotated[Count, about("The eldest of the sick who die on a double", "[R]")]


class Fire(Section, frozen=True):
    burns: Annotated[Table[Stock], about("The store in which it breaks out", "[R]")]
    lose_one_in: Annotated[Positive, about("Of that store", "[P]")]
    lose_one_in_with_brigade: Annotated[Positive, about("Of that store, with a brigade", "[P]")]
    house: Annotated[
        str, about("The building that burns if there is no shed and no brigade", "[R]")
    ]
    reaches_sites: Annotated[
        bool, about("Its share is lost from what a cancelled site gives back", "[R]")
    ] = False


class Strife(Section, frozen=True):
    kind: Annotated[Table[Literal["feud", "duel"]], about("What the quarrel comes to")]
    duel_deaths: Annotated[Count, about("Settlers who die in a duel")]
    peace_dice: Annotated[Dice, about("Rolled each moon of a feud")]
    peace_on: Annotated[Count, about("This or more ends a feud")]
    good_governance: Annotated[Count, about("Added to that roll under a Proficient Governor")]

"""How settlers live and die, who comes, and what they are called."""

from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.rules.keys import (
    EventKey,
)
from ploughshare.rules.values import (
    Count,
    Name,
    Positive,
    Section,
    Small,
    SmallPositive,
    Table,
    about,
)


class OldAge(Section, frozen=True):
    age: Annotated[Count, about("From this age")]
    dies_on: Annotated[Small, about("This face or lower")]


class Population(Section, frozen=True):
    feeding: Annotated[
        Literal["settlers", "houses"],
        about("Who eats: `settlers` by families, or each inhabited house as one family", "P1 [R]"),
    ]
    family: Annotated[Positive, about("Settlers who eat as one family", "P1 [R]")]
    food: Annotated[Count, about("For a family, each moon", "P1 [P]")]
    starve_from: Annotated[Positive, about("Hungry moons running before anyone dies", "P1 [R]")]
    deaths_per_food: Annotated[Count, about("For each Food that is missing", "P1 [R]")]
    firewood: Annotated[Count, about("Lumber for a house in a winter moon", "P2 [P]")]
    cold_kills: Annotated[Table[bool], about("Whether the cold kills", "P2 [R]")]
    hardship_rise: Annotated[
        Count, about("For each of hunger, cold, homelessness and a feud", "P3 [R]")
    ]
    hardship_fall: Annotated[Count, about("In a moon with none of them", "P3 [R]")]
    leave_at: Annotated[Positive, about("The Hardship at which settlers leave", "P3 [R]")]
    leavers: Annotated[Dice, about("Settlers who leave, before `leavers_over`", "P3 [R]")]
    leavers_over: Annotated[Positive, about("What that roll is divided by, rounded up", "P3 [R]")]
    fall_after_leaving: Annotated[Count, about("Hardship that lifts once they have gone", "P3 [R]")]
    old_age_sides: Annotated[SmallPositive, about("Of the die for old age", "P4 [R]")]
    old_age: Annotated[
        tuple[OldAge, ...], about("The faces on which the old die, by age", "P4 [R]")
    ]
    lives: Annotated[
        bool, about("Settlers have kin and gear of their own, and remember the horns they stood")
    ] = False


class Arrivals(Section, frozen=True):
    dice: Annotated[Dice, about("Newcomers in a prosperous moon", "[P]")]
    taxed_moons: Annotated[
        Count, about("Running, this one included, for a moon to be prosperous", "[R]")
    ]
    meals_in_store: Annotated[Count, about("That prosperity needs, after eating", "[R]")]
    lumber_per_house: Annotated[Count, about("In store, that prosperity needs", "[R]")]
    youngest: Annotated[Small, about("A newcomer's least age", "[R]")]
    oldest: Annotated[Small, about("A newcomer's greatest age", "[R]")]
    largest_family: Annotated[Positive, about("Among newcomers", "[R]")]
    ship: Annotated[
        EventKey | None,
        about("With one, the dice only fill berths, and this event comes when all are full", "[R]"),
    ] = None
    berths: Annotated[Positive, about("On a ship, which should land no more", "[R]")] = 12


class Names(Section, frozen=True):
    given: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=2000), about("For settlers")]
    families: Annotated[
        tuple[Name, ...], Meta(min_length=1, max_length=2000), about("For their families")
    ]
    women: Annotated[
        tuple[Name, ...], Meta(max_length=2000), about("Given names whose bearer is “she”")
    ] = ()
    men: Annotated[
        tuple[Name, ...], Meta(max_length=2000), about("And “he”. Anyone else is “they”")
    ] = ()

"""The frame of a game: its years, its founding and its Charter."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ploughshare.rules.keys import (
    Job,
    Policy,
    Skill,
    StatusKey,
)
from ploughshare.rules.values import (
    Count,
    Goods,
    Modifier,
    Positive,
    Section,
    Small,
    SmallPositive,
    about,
)


class Calendar(Section, frozen=True):
    open_moons: Annotated[SmallPositive, about("Moons of the year before winter", "T3 [R]")]
    winter_moons: Annotated[Small, about("Moons of winter, when no crop grows", "T3 [R]")]
    mercy_moons: Annotated[Count, about("First moons, in which no event kills", "T6 [R]")]

    @property
    def moons(self) -> int:
        return self.open_moons + self.winter_moons

    def year(self, turn: int) -> int:
        return (turn - 1) // (self.open_moons + self.winter_moons) + 1

    def moon(self, turn: int) -> int:
        return (turn - 1) % (self.open_moons + self.winter_moons) + 1

    def turn(self, year: int, moon: int) -> int:
        return (year - 1) * self.moons + moon

    def is_winter(self, turn: int) -> bool:
        return (turn - 1) % (self.open_moons + self.winter_moons) >= self.open_moons


class Start(Section, frozen=True):
    settlers: Annotated[int, Meta(ge=1, le=2000), about("The founders")]
    families: Annotated[Positive, about("That the founders make up")]
    youngest: Annotated[Small, about("A founder's least age")]
    oldest: Annotated[Small, about("A founder's greatest age")]
    policy: Annotated[Policy, about("The tax policy", "G2 [R]")]
    wanted_skill: Annotated[Skill, about("Of an invited newcomer, until the player picks another")]
    stores: Annotated[Goods, about("What is in store")]
    jobs: Annotated[Mapping[Job, Count], about("Settlers in each job, as far as they fit")]
    buildings: Annotated[
        Mapping[str, Annotated[int, Meta(ge=0, le=500)]], about("How many of each already stand")
    ]
    statuses: Annotated[tuple[StatusKey, ...], about("Those in force from the first moon")] = ()


class Scoring(Section, frozen=True):
    settler: Annotated[Modifier, about("Points for each settler")]
    harvest: Annotated[Modifier, about("Points for each Harvest")]
    thaler: Annotated[Modifier, about("Points for each Thaler")]
    death: Annotated[Modifier, about("Points for each death")]


class Charter(Section, frozen=True):
    enabled: Annotated[
        bool, about("Whether the goals are judged. If not, the game has no last moon")
    ]
    years: Annotated[SmallPositive, about("Until the goals are judged")]
    settlers: Annotated[Count, about("What the goal `settlers` needs")]
    harvest: Annotated[Count, about("What the goal `harvest` needs")]
    thalers: Annotated[Count, about("What the goal `thalers` needs")]
    governor: Annotated[bool, about("One must be in office when the last Investment ends")]
    fewest_settlers: Annotated[Positive, about("Below this the colony is lost at once")]
    score: Annotated[Scoring, about("What the score counts")]
    ends_at_horn: Annotated[
        bool, about("The goals are judged as the moon of the last year's horn closes")
    ] = False

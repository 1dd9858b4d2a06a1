"""A review's work, in steps that are short, pure and independent of one another."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from ploughshare.bots.counsel.playouts import Playout, play
from ploughshare.bots.value import value_for
from ploughshare.review.course import Course
from ploughshare.review.options import Option, options


class Result(Struct, frozen=True, omit_defaults=True):
    chances: tuple[float, ...] = ()
    scores: tuple[float, ...] = ()
    options: tuple[Option, ...] = ()


Results = Mapping[str, Result]
"""By each task's key, which names the same work however much further the game is played."""


class Look(NamedTuple):
    """One round of playouts. No two rounds share any dice."""

    name: str
    moons: int | None
    """Before the fitted value is asked; or None to play to the end."""


class Chart(Struct, frozen=True):
    """The chance at one opening: by the fitted value, or else by one whole playout."""

    opening: int
    dice: int

    @property
    def key(self) -> str:
        return f"chart {self.opening} {self.dice}"


class Listing(Struct, frozen=True):
    decision: int

    @property
    def key(self) -> str:
        return f"options {self.decision}"


class Trial(Struct, frozen=True):
    """A few playouts of one option, on dice that the decision's other options share."""

    decision: int
    number: int
    """Among the decision's options, from 1; or 0 for the orders as they were given."""
    option: Option | None
    look: Look
    dice: range

    @property
    def key(self) -> str:
        return f"{self.look.name} {self.look.moons} {self.decision} {self.number} {self.dice.start}"


Task = Chart | Listing | Trial


def work(course: Course, task: Task) -> Result:
    match task:
        case Chart():
            return _chart(course, task)
        case Listing():
            return Result(options=options(course, course.decisions[task.decision]))
    decision, option = course.decisions[task.decision], task.option
    alternative = option.alternative if option else None
    return _result(
        *[
            play(
                course.rules,
                decision.colony,
                None if option and not alternative else decision.orders,
                alternative,
                seed=f"{task.look.name} {task.decision} {dice}",
                value=value_for(course.rules),
                moons=task.look.moons,
            )
            for dice in task.dice
        ]
    )


def _chart(course: Course, task: Chart) -> Result:
    colony = course.openings[task.opening]
    if value := value_for(course.rules):
        return _result(Playout(value.chance(colony), value.score(colony), 0, colony))
    # Every moon meets the same dice, so that the line is not rougher than the game was.
    return _result(play(course.rules, colony, None, seed=f"chart {task.dice}"))


def _result(*played: Playout) -> Result:
    chances = tuple([round(each.chance, 5) for each in played])
    return Result(chances, tuple([round(float(each.score), 1) for each in played]))

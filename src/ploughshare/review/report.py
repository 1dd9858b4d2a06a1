"""What a review says. Chances, and costs in chance, run from 0 to 1."""

from typing import Literal

from msgspec import Struct

Measure = Literal["chance", "score"]


class Mark(Struct, frozen=True):
    """Something that happened in a moon, for the graph."""

    kind: Literal["horn_held", "horn_lost", "horn_passed", "difficulty", "event"]
    name: str


class Moon(Struct, frozen=True):
    turn: int
    chance: float
    """To win, as the moon closed."""
    luck: float
    judgement: float
    """With `luck`, it adds up to the change since the moon before."""
    marks: tuple[Mark, ...] = ()


class Finding(Struct, frozen=True):
    """One decision, or a habit of several moons, beside what could have been done instead."""

    turns: tuple[int, ...]
    kind: str
    cost: float
    """What the other way would have gained. It is below nought for the best decision."""
    low: float
    high: float
    words: str
    measure: Measure = "chance"
    setting: tuple[str, ...] = ()
    """What the page showed at the time, in a few lines."""


class Stroke(Struct, frozen=True):
    turn: int
    luck: float
    words: str


class Report(Struct, frozen=True):
    """It fills in as the work is done: first the graph, then its split, and last the findings."""

    progress: float
    """From 0 to 1, which it reaches only when nothing is due."""
    start: float = 0
    """The chance at the founding."""
    moons: tuple[Moon, ...] = ()
    weighed: bool = False
    """Whether every decision has had a first look. Until then, `luck` holds some judgement."""
    measure: Measure = "chance"
    """Of `findings`."""
    findings: tuple[Finding, ...] = ()
    """Up to three, the worst first."""
    afterwards: tuple[Finding, ...] = ()
    """By the score, of moons in which the game was already decided."""
    best: Finding | None = None
    strokes: tuple[Stroke, ...] = ()
    """Of luck, good or bad: up to two, the greatest first."""
    summary: str = ""
    """Whether it was the dice or the player, in a sentence or two."""
    notes: tuple[str, ...] = ()
    """How far to trust it, and what it was judged by."""

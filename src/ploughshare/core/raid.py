"""The raid that both games fight: a defence against a roll."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from ploughshare.core.dice import Dice


def shortfall(defence: int, strength: int) -> int:
    """How far the defence falls short. A tie holds (M7, F6)."""
    return max(0, strength - defence)


def chance_to_hold(defence: int, dice: Dice) -> Fraction:
    return dice.chance_of_at_most(defence)


class Battle(Struct, frozen=True):
    """A fight about to be settled, by the dice or on a table."""

    purpose: str
    turn: int
    strength: int
    enemy: Dice
    at_risk: tuple[int, ...]


class BattleResult(Struct, frozen=True, tag="battle"):
    """What a person reports from the table."""

    won: bool
    dead: tuple[int, ...] = ()
    wounded: Mapping[int, int] = {}
    """Moons of work that each wounded settler misses."""
    taken: Mapping[str, int] = {}

"""The Muster's sums, which play and the solver share."""

from fractions import Fraction

from ploughshare.core.raid import shortfall
from ploughshare.rules import MusterRules


def income(rules: MusterRules, settlers: int, shares: int) -> tuple[int, int]:
    """A turn's iron, and the shares left to carry (M1, M8)."""
    if rules.income == "fixed":
        return rules.iron, 0
    return divmod(shares + settlers * rules.iron, rules.settlers)


def defenders(settlers: int, spears: int) -> int:
    """M4."""
    return min(settlers, spears)


def lost(settlers: int, standing: int, strength: int) -> int:
    """M7."""
    return min(settlers, shortfall(standing, strength))


def plough_score(rules: MusterRules, turn: int) -> Fraction:
    """What a plough forged on this turn is worth at the end (M3)."""
    if rules.plough_scoring == "per_turn":
        return Fraction(rules.turns + 1 - turn, rules.turns)
    return Fraction(1)

"""Dice as the rules write them, and their exact odds."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, perm

from msgspec import Struct

from ploughshare.core.printable import printable

MOST_DICE = 100
MOST_SIDES = 100
MOST_BONUS = 1000

_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})(?:([+-])([0-9]{1,9}))?")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")

Faces = tuple[int, ...]


class Dice(Struct, frozen=True):
    """`count` dice of `sides` sides, summed, plus `bonus`."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        if self.count == self.sides == 1 and 0 <= self.lowest <= MOST_BONUS:
            return str(self.lowest)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @classmethod
    def always(cls, total: int) -> "Dice":
        """A roll that never varies."""
        return cls(1, 1, total - 1)

    @property
    def varies(self) -> bool:
        return self.sides > 1

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.bonus

    @property
    def mean(self) -> float:
        return (self.lowest + self.highest) / 2

    def total(self, faces: Faces) -> int:
        return sum(faces) + self.bonus

    def ways(self) -> dict[int, int]:
        """How many throws give each total, lowest first."""
        return dict(enumerate(_ways(self.count, self.sides), self.lowest))

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each total, lowest first."""
        throws = self.sides**self.count
        return {total: Fraction(ways, throws) for total, ways in self.ways().items()}

    def chance_of_at_most(self, total: int) -> Fraction:
        ways = _ways_within(self.count, self.sides, min(total, self.highest) - self.lowest)
        return Fraction(ways, self.sides**self.count)


def parse_dice(text: str) -> Dice:
    """Read `NdS+K` in any letter case and spacing, or a number. Raises ValueError."""
    tidy = " ".join(text.replace("−", "-").replace("–", "-").lower().split())
    if _NUMBER.fullmatch(tidy):
        if not 0 <= int(tidy) <= MOST_BONUS:
            raise ValueError(f"a roll that never varies is from 0 to {MOST_BONUS}, not {tidy}")
        return Dice.always(int(tidy))
    found = _NOTATION.fullmatch(re.sub(r" ?([d+-]) ?", r"\1", tidy))
    if not found:
        raise ValueError(f'"{printable(text[:40])}" is not dice; write "2d6", "1d4+6" or a number')
    count, sides, sign, bonus = found.groups()
    dice = Dice(int(count or 1), int(sides), int(f"{sign}{bonus}") if sign else 0)
    if not 1 <= dice.count <= MOST_DICE:
        raise ValueError(f"a roll takes from 1 to {MOST_DICE} dice, not {dice.count}")
    if not 1 <= dice.sides <= MOST_SIDES:
        raise ValueError(f"a die has from 1 to {MOST_SIDES} sides, not {dice.sides}")
    if abs(dice.bonus) > MOST_BONUS:
        raise ValueError(f"a roll adds or takes at most {MOST_BONUS}, not {abs(dice.bonus)}")
    return dice


@lru_cache(maxsize=1024)
def _ways_within(count: int, sides: int, pips: int) -> int:
    """How many throws are at most `pips` above the lowest.

    By inclusion and exclusion of the dice that would go over their top face, each term made from
    the one before. A large colony's horn has thousands of dice, too many to list every total.
    """
    if pips < 0:
        return 0
    ways = term = comb(pips + count, count)
    for over in range(min(count, pips // sides)):
        left = pips - over * sides
        term = -term * ((count - over) * perm(left, sides))
        term //= (over + 1) * perm(left + count, sides)
        ways += term
    return ways


@lru_cache(maxsize=256)
def _ways(count: int, sides: int) -> tuple[int, ...]:
    """How many throws give each total, from the lowest up."""
    ways = [1]
    for _ in range(count):
        # Each new total is a sum over a window of `sides` old ones.
        below = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [below[i + sides] - below[i] for i in range(len(below) - sides)]
    return tuple(ways)

"""Reading a table of one's own: its dice, its rows, and what a row gives."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ploughshare.core.dice import Dice, Faces, parse_dice
from ploughshare.rules.content.records import TableRules
from ploughshare.rules.values import KEY

_DIGITS = re.compile(r"1?d(66|666)")
_ROW = re.compile(r"\s*(-?[0-9]{1,5})\s*(?:[-–]\s*(-?[0-9]{1,5})\s*)?")


class TableDice(NamedTuple):
    dice: Dice
    by_digits: bool
    """As with d66, each die is a digit of the result."""

    def total(self, faces: Faces) -> int:
        return int("".join(map(str, faces))) if self.by_digits else self.dice.total(faces)

    def totals(self) -> list[int]:
        if self.by_digits:
            return [self.total(faces) for faces in product(range(1, 7), repeat=self.dice.count)]
        return list(range(self.dice.lowest, self.dice.highest + 1))


@lru_cache(maxsize=256)
def table_dice(text: str) -> TableDice:
    """Raises ValueError."""
    if digits := _DIGITS.fullmatch("".join(text.lower().split())):
        return TableDice(Dice(len(digits[1]), 6), by_digits=True)
    return TableDice(parse_dice(text), by_digits=False)


@lru_cache(maxsize=4096)
def row_totals(row: str) -> range:
    """Raises ValueError."""
    found = _ROW.fullmatch(row)
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise ValueError(
            f"`{row[:40]}` is not a total or a range; write `7` or `2-4`, lowest first"
        )
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def result_of(table: TableRules, total: int) -> str:
    return next(result for row, result in table.results.items() if total in row_totals(row))


def is_event(result: str) -> bool:
    """What could be a key is taken for one, so that a misspelling is never read out as text."""
    return bool(KEY.fullmatch(result))

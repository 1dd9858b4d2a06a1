"""Rows of cells, from whatever kind of file."""

from string import ascii_uppercase
from typing import NamedTuple

MOST_BYTES = 2 * 1024 * 1024
MOST_ROWS, MOST_COLUMNS = 20_000, 200
ROOM = f"A roster lies within {MOST_ROWS:,} rows and {MOST_COLUMNS} columns."


class Row(NamedTuple):
    number: int
    """As the file's own program would show it."""
    cells: list[str]
    merged: frozenset[int] = frozenset()
    """The places of cells that only continue the one above."""
    open_quote: bool = False

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


Grid = list[Row]


def letter(place: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    before, last = divmod(place, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def width(grid: Grid) -> int:
    return max((len(row.cells) for row in grid), default=0)


def without_blanks(grid: Grid) -> Grid:
    """Ruled lines and Markdown's fences count as blank."""
    texts = [(row, "".join(row.cells).strip()) for row in grid]
    return [
        row
        for row, text in texts
        if text.strip("-=:+_*–— \u200b") and not text.startswith(("```", "~~~"))
    ]


def transposed(grid: Grid) -> Grid:
    columns = [Row(place + 1, [row.at(place) for row in grid]) for place in range(width(grid))]
    return without_blanks(columns)

"""From a file or pasted text to the grids of cells that it could be."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO
from typing import Any, NamedTuple
from xml.parsers import expat

from ploughshare.roster.errors import RosterError

MOST_BYTES = 2 * 1024 * 1024
_MOST_UNPACKED = 20 * MOST_BYTES
_MOST_ELEMENTS = 300_000
_MOST_ROWS, MOST_COLUMNS = 20_000, 200
_ROOM = f"A roster lies within {_MOST_ROWS:,} rows and {MOST_COLUMNS} columns."


class Row(NamedTuple):
    number: int
    """As the file's own program would show it."""
    cells: list[str]


Grid = list[Row]


def split_every_way(text: str) -> Iterator[Grid]:
    """A grid for each separator that the text might use."""
    if "\0" in text.rstrip("\0"):
        raise RosterError("This is neither text nor an xlsx workbook.")
    text = re.sub(r"\r\n?", "\n", text.replace("\ufeff", "")).rstrip("\0\x1a")
    # Excel's own hint is kept as an empty row, so that the others keep their numbers.
    text = re.sub(r'\A"?sep=."?(?=\n)', "", text, flags=re.IGNORECASE)
    *lines, beyond = text.split("\n", _MOST_ROWS)
    if len(lines) == _MOST_ROWS:
        # A spreadsheet can end its file with any number of empty rows.
        if beyond.strip("\t;,| \n"):
            raise RosterError(f"This is too long. {_ROOM}")
        text = "\n".join(lines)
    for separator in "\t;,|":
        # Spaces before a quote would make it part of the cell.
        reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield [Row(number, cells) for number, cells in enumerate(reader, 1)]
        except csv.Error as error:
            raise RosterError(f"Row {reader.line_num}: {error}.") from None
    yield [Row(n, re.split(r" {2,}", line.strip())) for n, line in enumerate(text.split("\n"), 1)]


def sheets(content: bytes) -> dict[str, Grid]:
    """The visible sheets of an xlsx workbook, by name."""
    from openpyxl import load_workbook  # Slow to import.

    try:
        with zipfile.ZipFile(BytesIO(content)) as packed, warnings.catch_warnings(action="ignore"):
            _check_size(packed)
            values, formulas = (load_workbook(BytesIO(content), data_only=v) for v in (True, False))
    except RosterError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise.
        raise RosterError("This is not a whole xlsx workbook. Save it as xlsx or CSV.") from None
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _grid(sheet, formulas[sheet.title]) for sheet in shown}


def _check_size(packed: zipfile.ZipFile) -> None:
    """openpyxl makes an object of every element, and of every cell in a merged or linked range."""
    too_large = RosterError("The workbook is too large. Copy the roster into a new one.")
    if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED:
        raise too_large
    elements = 0

    def count(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        if tag.rpartition(":")[2] in ("mergeCell", "hyperlink", "comment"):
            elements += _cells_in(attributes.get("ref", "A1"))
        if elements > _MOST_ELEMENTS:
            raise too_large

    for part in packed.infolist():
        parser = expat.ParserCreate()
        parser.StartElementHandler = count
        with suppress(expat.ExpatError):  # Pictures are parts too.
            parser.Parse(packed.read(part), True)


def _cells_in(reference: str) -> int:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(reference)
    if not (left and top and right and bottom):
        return _MOST_ELEMENTS  # Whole rows or columns.
    return (abs(right - left) + 1) * (abs(bottom - top) + 1)


def _grid(sheet: Any, formulas: Any) -> Grid:
    # A formula that was never worked out stands as it is, so that it is not taken for a blank.
    filled = _filled_cells(formulas) | _filled_cells(sheet)
    width = max((column for _, column in filled), default=0)
    numbers = sorted({number for number, _ in filled})
    if width > MOST_COLUMNS or max(numbers, default=0) > _MOST_ROWS:
        raise RosterError(f"The sheet “{sheet.title}” is too large. {_ROOM}")
    for merged in sheet.merged_cells.ranges:
        # A family's name is often written once, down the side of its members.
        if merged.min_col == merged.max_col:
            top = filled.get((merged.min_row, merged.min_col), "")
            filled |= dict.fromkeys(merged.cells, top)
    return [Row(n, [filled.get((n, c), "") for c in range(1, width + 1)]) for n in numbers]


def _filled_cells(sheet: Any) -> dict[tuple[int, int], str]:
    # The public `iter_rows` would make every blank cell up to the furthest that has a style.
    return {at: str(cell.value) for at, cell in sheet._cells.items() if cell.value is not None}

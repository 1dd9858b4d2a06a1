"""From a file or pasted text to the grids of cells that it could be."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from ploughshare.roster.errors import RosterError

MOST_BYTES = 2 * 1024 * 1024
_MOST_UNPACKED = 20 * MOST_BYTES
_MOST_ROWS, _MOST_COLUMNS = 20_000, 200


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
            if sum(part.file_size for part in packed.infolist()) > _MOST_UNPACKED:
                raise RosterError("The workbook is too large. Copy the roster into a new one.")
            values, formulas = (load_workbook(BytesIO(content), data_only=v) for v in (True, False))
    except RosterError:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML readers raise.
        raise RosterError("This is not a whole xlsx workbook. Save it as xlsx or CSV.") from None
    shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _grid(sheet, formulas[sheet.title]) for sheet in shown}


def _grid(sheet: Any, formulas: Any) -> Grid:
    width, height = min(sheet.max_column, _MOST_COLUMNS), min(sheet.max_row, _MOST_ROWS)
    area = {"max_row": height, "max_col": width, "values_only": True}
    grid = [
        # A formula that was never worked out stands as it is, so that it is not taken for a blank.
        Row(
            number,
            [
                _text(written if value is None else value)
                for value, written in zip(*pair, strict=True)
            ],
        )
        for number, pair in enumerate(
            zip(sheet.iter_rows(**area), formulas.iter_rows(**area), strict=True), 1
        )
    ]
    for merged in sheet.merged_cells.ranges:
        # A family's name is often written once, down the side of its members.
        if merged.min_col == merged.max_col <= width:
            for row in grid[merged.min_row : merged.max_row]:
                row.cells[merged.min_col - 1] = grid[merged.min_row - 1].cells[merged.min_col - 1]
    return grid


def _text(value: object) -> str:
    return "" if value is None else str(value)

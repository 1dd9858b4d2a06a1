"""From an xlsx, xls or ods workbook to a grid for each sheet."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from ploughshare.roster.errors import RosterError, wrong_format
from ploughshare.roster.grid import MOST_COLUMNS, MOST_ROWS, ROOM, Grid, Row
from ploughshare.roster.workbook_parts import (
    DAMAGED,
    MOST_ELEMENTS,
    MOST_UNPACKED,
    check_cells,
    inspect,
    too_large,
)

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    "a Word document": (b"word/document.xml", "WordDocument".encode("utf-16-le")),
    "an OpenDocument text": (b"opendocument.textPK",),
    "a Numbers or Pages document": (b"Index/Document.iwa",),
}
MOST_SECONDS = 20
PROGRAM = Path(__file__).with_name("workbook_process.py")
ARGUMENTS = (str(MOST_ROWS), str(MOST_COLUMNS))


class Workbook(NamedTuple):
    sheets: dict[str, Grid]
    """Those that are visible and hold something."""
    remarks: list[str]


class _Sheet(msgspec.Struct):
    name: str
    fits: bool = True
    rows: dict[int, list[str]] = {}
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = []


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(content: bytes) -> Workbook:
    remarks = inspect(content) if content.startswith(_ZIP) else []
    return Workbook({sheet.name: _grid(sheet) for sheet in _sheets(content)}, remarks)


def _in_a_process(content: bytes) -> bytes:
    command = [sys.executable, "-P", str(PROGRAM), *ARGUMENTS]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return b"" if done.returncode else done.stdout


run_apart: Callable[[bytes], bytes] = _in_a_process
"""What PROGRAM prints for a workbook, or nothing if it dies. A browser has a way of its own."""


def _sheets(content: bytes) -> list[_Sheet]:
    try:
        printed = run_apart(content)
    except TimeoutError:
        raise too_large(f"It must open within {MOST_SECONDS} seconds.") from None
    if not 0 < len(printed) <= MOST_UNPACKED:
        raise RosterError(f"The workbook is too large, or damaged. {ROOM}")
    sheets: list[_Sheet] | str
    sheets = msgspec.json.decode(printed, type=list[_Sheet] | Literal["locked", "damaged"])
    if isinstance(sheets, str):
        for name, signs in _OTHER_FORMATS.items():
            if any(sign in content for sign in signs):
                raise wrong_format(name)
        locked = "The workbook is locked. Save it without a password."
        raise RosterError(locked if sheets == "locked" else DAMAGED)
    for sheet in sheets:
        if not sheet.fits:
            raise RosterError(f"The sheet “{sheet.name}” is too large. {ROOM}")
    check_cells(sum(len(row) for sheet in sheets for row in sheet.rows.values()))
    return [sheet for sheet in sheets if sheet.rows]


def _grid(sheet: _Sheet) -> Grid:
    if sum(abs(end[0] - start[0]) + 1 for start, end in sheet.merged) > MOST_ELEMENTS:
        raise too_large(f"Its merged cells span at most {MOST_ELEMENTS:,} rows.")
    rows = {number: Row(number, cells) for number, cells in sheet.rows.items()}
    for (top, place), (bottom, _) in sheet.merged:
        # A family's name is often written once, down the side of its members.
        if top + 1 in rows and (text := rows[top + 1].at(place)):
            for number in filter(rows.__contains__, range(top + 2, bottom + 2)):
                rows[number].cells[place] = text
                rows[number] = rows[number]._replace(merged=rows[number].merged | {place})
    return list(rows.values())

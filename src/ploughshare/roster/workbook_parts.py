"""A look through a zipped workbook's XML, for its size and for what Calamine does not tell.

Its reach is checked here, before Calamine makes room for it, since only Linux can cap memory.
"""

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import accumulate, count
from xml.etree.ElementTree import Element, ParseError, iterparse

from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, ROOM, letter

MOST_UNPACKED = 20 * MOST_BYTES
MOST_ELEMENTS = 300_000
DAMAGED = "This is not a whole xlsx, xls or ods workbook. Save it again, or as CSV."
_MOST_CELLS = 1_000_000
_COLUMNS = frozenset(map(letter, range(MOST_COLUMNS)))
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def too_large(limit: str) -> RosterError:
    return RosterError(f"The workbook is too large. {limit} Copy the roster into a new one.")


def check_cells(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise too_large(f"Its filled rows hold at most {_MOST_CELLS:,} cells.")


def inspect(content: bytes) -> list[str]:
    """Remarks. Raises RosterError."""
    hidden, blank, cells = False, [], 0
    for element in _elements(content):
        tag = element.tag.rpartition("}")[2]
        hidden |= tag == "row" and element.get("hidden") in ("1", "true")
        hidden |= tag == "table-row" and element.get(f"{_ODS}visibility", "visible") != "visible"
        if element.tag == f"{_ODS}table":
            check_cells(cells := cells + _ods_cells(element))
        elif tag == "c" and len(element):
            _check_place(element.get("r", "A1"))
            blank += [element.get("r", "")[:9]] * _has_no_value(element)
    remarks = ["The workbook has hidden rows. They are read like the rest."] * hidden
    if blank:
        remarks.append(
            "The workbook has errors, or formulas that were never worked out, which are read as "
            f"empty: {', '.join(blank[:8])}{' and more' * (len(blank) > 8)}."
        )
    return remarks


def _elements(content: bytes) -> Iterator[Element]:
    counted = count(1)
    try:
        with zipfile.ZipFile(BytesIO(content)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED:
                raise too_large(f"It unpacks to at most {MOST_UNPACKED // 2**20} MB.")
            for part in packed.infolist():
                with suppress(ParseError):  # Pictures are parts too.
                    for event, element in iterparse(packed.open(part), ("start", "end")):
                        if event == "end":
                            yield element
                        elif next(counted) > MOST_ELEMENTS:
                            raise too_large(f"It holds at most {MOST_ELEMENTS:,} XML elements.")
    except RosterError:
        raise
    except Exception:  # zipfile lets out whatever its decompressors raise.
        raise RosterError(DAMAGED) from None


def _ods_cells(table: Element) -> int:
    """In its filled rows, once what is repeated has been written out."""
    bottom = cells = 0
    for row in table.iter(f"{_ODS}table-row"):
        bottom += _repeats(row, "rows")
        edges = accumulate(_repeats(cell, "columns") for cell in row)
        right = max((edge for edge, cell in zip(edges, row, strict=True) if len(cell)), default=0)
        if right and (bottom > MOST_ROWS or right > MOST_COLUMNS):
            raise too_large(ROOM)
        cells += right * _repeats(row, "rows")
    return cells


def _repeats(element: Element, way: str) -> int:
    times = element.get(f"{_ODS}number-{way}-repeated", "1")[:12]
    return int(times) if times.isdecimal() else 1


def _check_place(reference: str) -> None:
    found = re.fullmatch(r"([A-Z]+)(\d{1,9})", reference)
    if found and (found[1] not in _COLUMNS or int(found[2]) > MOST_ROWS):
        raise RosterError(f"The workbook is too large: it has a cell at {reference[:12]}. {ROOM}")


def _has_no_value(cell: Element) -> bool:
    unworked = cell.find("{*}f") is not None and not cell.findtext("{*}v")
    return cell.get("t") == "e" or (unworked and cell.get("t") != "str")

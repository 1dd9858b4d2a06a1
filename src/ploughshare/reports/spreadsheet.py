"""CSV that a spreadsheet opens with its names whole, and with no text taken for a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

# Text that already looks guarded is guarded again, so that the guard can always be taken off.
_FORMULA = re.compile(r"'*[-=+@]")


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the byte-order mark, Excel takes UTF-8 for its own code page.
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

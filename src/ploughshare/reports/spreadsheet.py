"""CSV that a spreadsheet opens with its names whole, and with no text taken for a formula."""

import csv
from collections.abc import Iterable
from io import StringIO

from ploughshare.core.formulas import guarded


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(
        (guarded(cell) if isinstance(cell, str) else cell for cell in row) for row in rows
    )
    # Without the byte-order mark, Excel takes UTF-8 for its own code page.
    return text.getvalue().encode("utf-8-sig")

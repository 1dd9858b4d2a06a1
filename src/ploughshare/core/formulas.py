"""Keeping a spreadsheet from taking text in a CSV file for a formula.

A spreadsheet that parts cells with semicolons or tabs ignores our quotation marks, so it begins a
new cell after each of those, and after each line break. Every such place is guarded.
"""

import re

_START = r"(?:^|(?<=[;\t\r\n]))"
# Text that already looks guarded is guarded again, so that the guard can always be taken off.
_FORMULA = r"""(?=(?:['"]|[^\S\t\r\n])*+[-=+@])"""


def guarded(text: str) -> str:
    return re.sub(_START + _FORMULA, "'", text)


def unguarded(cell: str, file_format: int) -> str:
    """In format 1, only the very start of a cell was guarded."""
    return re.sub(r"^'(?='*[-=+@])" if file_format == 1 else f"{_START}'{_FORMULA}", "", cell)


def format_for(*cells: object) -> int:
    """Of a row: the oldest that gives its text back, so that older releases read what they can."""
    texts = (cell for cell in cells if isinstance(cell, str))
    return 1 if all(unguarded(guarded(text), 1) == text for text in texts) else 2

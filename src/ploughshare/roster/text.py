"""From a text file, or pasted text, to the grids that it could be."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from ploughshare.roster.errors import RosterError, wrong_format
from ploughshare.roster.grid import MOST_COLUMNS, MOST_ROWS, ROOM, Grid, Row, without_blanks

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252 (Western)",
    "mac-roman": "Mac Roman (Western)",
    "cp850": "DOS 850 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Cyrillic)",
    "cp866": "DOS 866 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
    "cp932": "Shift-JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
"""Those on offer, by Python's name for them."""

_OTHER_FORMATS = {
    "rich text (RTF)": r"\{\\rtf",
    "a PDF": "%PDF-",
    "a web page or XML": r"<(?:\?xml|!doctype|html|table|meta)\b",
    "JSON": r'(?:\[\s*)?\{\s*"|\[\s*"[^"]*"\s*[,\]]',
}


def decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeError:
        # Markup and zero bytes show whatever the encoding.
        if not encoding.startswith(("utf-16", "utf-32")):
            _check_format(content.decode("latin-1"))
        name = ENCODINGS.get(encoding, encoding)
        raise RosterError(f"The file is damaged, or its encoding is not {name}.") from None
    except (LookupError, ValueError):
        raise RosterError(f"There is no encoding called “{encoding[:30]}”.") from None


def split_every_way(text: str) -> Iterator[tuple[str, Grid]]:
    """Each separator that the text might use, and the grid that it gives."""
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text.replace("\ufeff", "")).rstrip("\0\x1a")
    _check_format(text)
    # Excel's own hint is kept as an empty row, so that the others keep their numbers.
    text = re.sub(r'\A"?sep=."?(?=\n)', "", text, flags=re.IGNORECASE)
    *lines, beyond = text.split("\n", MOST_ROWS)
    if len(lines) == MOST_ROWS:
        # A spreadsheet can end its file with any number of empty rows.
        if beyond.strip("\t;,| \n"):
            raise RosterError(f"This is too long. {ROOM}")
        text = "\n".join(lines)
    lines = StringIO(text).readlines()
    for separator in "\t;,|":
        yield separator, without_blanks(list(_split(lines, separator)))
    spaced = [Row(n, re.split(r" {2,}", line.strip())) for n, line in enumerate(lines, 1)]
    yield "  ", without_blanks(spaced)


def within_room(grid: Grid) -> Grid:
    for row in grid:
        if "".join(row.cells[MOST_COLUMNS:]).strip():
            raise RosterError(f"Row {row.number}: a roster has at most {MOST_COLUMNS} columns.")
    return [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in grid]


def _check_format(text: str) -> None:
    for name, start in _OTHER_FORMATS.items():
        if re.match(start, text.lstrip(), re.IGNORECASE):
            raise wrong_format(name)
    if text.count("\0") == 1:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise RosterError(f"Line {line} holds a zero byte, which text cannot. Type it again.")
    if "\0" in text:
        raise wrong_format("neither text nor a workbook")


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    # Spaces before a quote would make it part of the cell.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for number, cells in enumerate(reader, 1):
            own, start = lines[start : reader.line_num], reader.line_num
            yield Row(number, cells, open_quote=len(own) > 1 and not _is_closed(own, separator))
    except csv.Error:
        raise RosterError(
            f"Line {start + 1} runs on for over {csv.field_size_limit():,} characters. "
            "Is a quotation mark left open?"
        ) from None


def _is_closed(lines: list[str], separator: str) -> bool:
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True

"""The rows and cells of a study's CSV, however a spreadsheet or R has saved it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Any
from unicodedata import normalize

import msgspec

from ploughshare.core import formulas
from ploughshare.play import Refused
from ploughshare.playtest.files.faults import NOT_A_STUDY, bad_file, wanted
from ploughshare.playtest.study import LONGEST_TEXT, Count

_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null")
_TRUTHS = {"yes": "1", "no": "0"}
_HEADER_WITHIN = 50
_LONGEST_HEADER = 2000
_MOST_ROWS = 2**20
"""A whole spreadsheet, which can be saved with all its empty rows."""


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[str, str]

    def fault(self, problem: str) -> Refused:
        return bad_file(f"Row {self.number} {problem}.")

    def cell(self, column: str) -> str:
        if column not in self.cells:
            raise bad_file(f"The column `{column}` is missing.")
        return self.cells[column]

    def decoded(self, column: str, kind: Any, what: str) -> Any:
        try:
            return msgspec.json.decode(self.text(column), type=kind)
        except msgspec.DecodeError:
            raise self.fault(
                f"has no whole {what} under `{column}`, which must be as exported"
            ) from None

    def text(self, column: str) -> str:
        return formulas.unguarded(self.cell(column), self.value("format", int))

    def value(self, column: str, kind: Any) -> Any:
        return self._converted(column, self.cell(column), kind)

    def by_turn(self, column: str, kind: Any, most: int) -> list[Any]:
        cell = self.cell(column)
        parts = [] if cell.casefold() in _BLANKS else cell.split()
        if len(parts) > most:
            raise self.fault(f"has {len(parts)} turns under `{column}`, and the most is {most}")
        return [self._converted(column, part, kind) for part in parts]

    def _converted(self, column: str, cell: str, kind: Any) -> Any:
        plain = normalize("NFKC", cell).casefold().lstrip("'+")
        # A Harvest Score that is misread fails its replay, but nothing shows up a time or a Count.
        unsure = r"[1-9]\d{0,2}[,.]000" if kind is Count else r"[1-9]\d{0,2},\d{3}"
        if kind is not float and re.fullmatch(unsure, plain):
            mark = "comma" if "," in plain else "point"
            raise self.fault(
                f"has “{cell}” under `{column}`, where the {mark} could mark thousands or "
                f"decimals. Write it with no {mark}"
            )
        if kind is Count and re.fullmatch(r"[1-9]\d{0,2}([,. '’]\d{3})+", plain):
            plain = re.sub(r"\D", "", plain)
        plain = _with_point(plain)
        if kind in (bool, bool | None):
            plain = _TRUTHS.get(plain, plain).removesuffix(".0")
        try:
            return msgspec.convert(None if plain in _BLANKS else plain, kind, strict=False)
        except msgspec.ValidationError:
            found = f"“{cell[:40]}”" if cell else "nothing"
            problem = f"has {found} under `{column}`, which must be {wanted(column)}"
            raise self.fault(problem) from None


def _with_point(cell: str) -> str:
    """A number with a decimal comma or grouped thousands, as Python would write it."""
    if found := re.fullmatch(r"(\d{1,3}(?:([,. '’])\d{3})+)(?!\2)[.,](\d+)", cell):
        return re.sub(r"\D", "", found[1]) + f".{found[3]}"
    return cell.replace(",", ".")


def rows(text: str, layouts: Sequence[Sequence[str]], sometimes: Sequence[str]) -> Iterator[Row]:
    """The filled ones, numbered as a spreadsheet would.

    The file must have every column of one of the layouts, and may have those that come `sometimes`.
    """
    lines = io.StringIO(text, newline="")
    above, separator, header = _header(lines, layouts, sometimes)
    number = above
    try:
        for number, row in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), above + 1
        ):
            if number > _MOST_ROWS:
                raise bad_file(f"A study’s file holds at most {_MOST_ROWS:,} rows.")
            if not _is_blank_or_note(row):
                cells = dict(zip(header, chain(map(str.strip, row), repeat("")), strict=False))
                # Files that were joined end to end repeat the header.
                if _column(cells["tester"]) != "tester":
                    yield Row(number, cells)
    except csv.Error:
        raise bad_file(
            f"Row {number + 1} has a cell too long to read; a comment has at most {LONGEST_TEXT} "
            "characters. A quotation mark may have been left open."
        ) from None


def _is_blank_or_note(row: list[str]) -> bool:
    """A note is one cell. A season whose row was not split is too, but holds a tester's id."""
    filled = [cell for cell in row if cell.strip()]
    return len(filled) < 2 and not re.search(r"[0-9a-f]{32}", "".join(filled))


def _header(
    lines: Iterator[str], layouts: Sequence[Sequence[str]], sometimes: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Its row's number, the separator, and the columns."""
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        for separator in ",;\t|":
            header = [_column(cell) for cell in line[:_LONGEST_HEADER].split(separator)]
            columns = max(layouts, key=lambda each: len({*header} & {*each}) / len(each))
            if 2 * len({*header} & {*columns}) > len(columns):
                for column in (*columns, *sometimes):
                    if (count := header.count(column)) > 1 or (not count and column in columns):
                        fault = f"comes {count} times" if count else "is missing"
                        raise bad_file(f"The column `{column}` {fault}.")
                return number, separator, header
    raise bad_file(f"{NOT_A_STUDY}: none of its first {_HEADER_WITHIN} rows names the columns.")


def _column(heading: str) -> str:
    # R takes the byte-order mark for part of the first heading.
    plain = re.sub(r"^\W*(ï\.\.|x\.u\.feff\.)", "", heading.casefold())
    return "_".join(re.findall(r"[^\W_]+", plain))

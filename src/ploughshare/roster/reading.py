"""From a file or pasted text to a roster."""

import codecs
import re
from contextlib import suppress

from msgspec.structs import replace

from ploughshare.colony.referee.bounds import MOST_SETTLERS
from ploughshare.core.encodings import encoding_of
from ploughshare.core.printable import printable
from ploughshare.roster import cells, columns, rows
from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import MOST_BYTES, Grid, Row, without_blanks
from ploughshare.roster.headings import header_of, is_plain_header, likeness, runs_across, stood_up
from ploughshare.roster.records import Choices, Line, Roster
from ploughshare.roster.recruits import continues, enlist
from ploughshare.roster.text import ENCODINGS, decoded, split_every_way, within_room
from ploughshare.roster.workbooks import is_workbook, read_workbook

_GUESSED = Choices()
_WORD = re.compile(r'[^ \t\r\n,;|"]+')
_NOBODY = "The roster names nobody."


def read_file(content: bytes, choices: Choices = _GUESSED) -> Roster:
    """Text or a workbook, whatever the file is called. Raises RosterError."""
    return _sound(preview(content, choices))


def read_text(text: str, choices: Choices = _GUESSED) -> Roster:
    """Raises RosterError."""
    return _sound(preview(text, choices))


def preview(source: bytes | str, choices: Choices = _GUESSED) -> Roster:
    """As far as it could be read, so that a fault can be mended by another choice."""
    reader = _Reader(choices)
    try:
        reader.read(source)
    except RosterError as error:
        return replace(reader.roster, faults=tuple(str(error).splitlines()))
    return reader.roster


def _sound(roster: Roster) -> Roster:
    if roster.faults:
        raise RosterError(*roster.faults)
    return roster


class _Reader:
    """Each step adds what it has found to `roster`."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.roster = Roster()

    def read(self, source: bytes | str) -> None:
        if len(source) > MOST_BYTES:
            raise RosterError(f"A roster holds at most {MOST_BYTES // 2**20} MB.")
        if isinstance(source, bytes) and is_workbook(source):
            grid = self._sheet(source)
        elif self.choices.sheet is not None:
            raise RosterError("This is text and not a workbook, so it has no sheets.")
        else:
            text = self._text(source) if isinstance(source, bytes) else source
            grid = within_room(max(split_every_way(text), key=_promise)[1])
        for row in grid:
            if row.open_quote:
                raise RosterError(
                    f"Row {row.number}: a cell runs over several rows; "
                    "is a quotation mark left open?"
                )
        if not grid:
            raise RosterError(_NOBODY)
        self._settlers(self._upright(grid))

    def _found(self, *remarks: str, **fields: object) -> None:
        said = (*self.roster.remarks, *map(printable, remarks))
        self.roster = replace(self.roster, remarks=said, **fields)

    def _sheet(self, content: bytes) -> Grid:
        workbook = read_workbook(content)
        sheets = {name: without_blanks(grid) for name, grid in workbook.sheets.items()}
        self._found(*workbook.remarks, sheets=tuple(sheets))
        if not sheets:
            return []
        if (wanted := self.choices.sheet) is None:
            name = max(sheets, key=lambda name: _is_headed(sheets[name]))
        elif found := [name for name in sheets if name.casefold() == wanted.casefold()]:
            name = found[0]
        else:
            offered = ", ".join(map(cells.quoted, sheets))
            raise RosterError(f"There is no sheet {cells.quoted(wanted)}. There is {offered}.")
        others = ", ".join(cells.quoted(other) for other in sheets if other != name)
        remark = f"Read the sheet {cells.quoted(name)}. The workbook also has {others}."
        self._found(*[remark] * bool(others), sheet=name)
        return sheets[name]

    def _text(self, content: bytes) -> str:
        encoding = self.choices.encoding or encoding_of(content)
        with suppress(LookupError, ValueError):
            encoding = codecs.lookup(encoding).name
        self._found(encoding=encoding)
        text = decoded(content, encoding)
        if not self.choices.encoding and not encoding.startswith(("utf", "ascii")):
            words = dict.fromkeys(word for word in _WORD.findall(text) if not word.isascii())
            self._found(
                f"Read as {ENCODINGS.get(encoding, encoding)}, which gives "
                f"{', '.join(map(cells.quoted, list(words)[:6]))}. "
                "If that is wrong, pick another encoding."
            )
        return text

    def _upright(self, grid: Grid) -> Grid:
        if runs_across(grid):
            self._found("The settlers run across, so each column was read as a row.")
            return stood_up(grid)
        if not self.choices.columns and (listed := _one_line(grid)):
            self._found("The one line was read as a list of names, each counted as a row.")
            return [Row(number, [name]) for number, name in enumerate(listed, 1)]
        if all(row.cells[0].startswith(f"{n} ") for n, row in enumerate(grid, 1)):
            return [r._replace(cells=[*r.cells[0].split(" ", 1), *r.cells[1:]]) for r in grid]
        return grid

    def _settlers(self, grid: Grid) -> None:
        header = header_of(grid)
        body = [row for row in grid if not header or row.number > header.number]
        layout = columns.corrected(columns.guessed(header, body), self.choices.columns)
        reasons = rows.passed_over(grid, header, layout)
        lines: list[Line] = []
        for row in grid:
            if lines and not lines[-1].taken and row.merged and continues(row, layout):
                reasons.setdefault(row.number, "it is merged with the row above")
            lines.append(self._line(row, reasons.get(row.number)))
        people = [row for row, line in zip(grid, lines, strict=True) if line.taken]
        if (size := sum(not continues(row, layout) for row in people)) > MOST_SETTLERS:
            raise RosterError(f"The roster has {size} settlers, and the most is {MOST_SETTLERS}.")
        self._found(columns=tuple(layout.values()), lines=tuple(lines))
        if (last := max(self.choices.rows, default=0)) > grid[-1].number:
            raise RosterError(f"There is no row {last}: the last is {grid[-1].number}.")
        columns.check(layout, header or grid[0])
        self._found(*columns.remarks(layout))
        rows.check_headers(header, body, people)
        doubts = {row.number: why for row, why in rows.doubts(people, body, layout, bool(header))}
        self._remark_on_rows(lines, reasons, doubts, header)
        if not people:
            raise RosterError(_NOBODY)
        recruits, remarks = enlist(people, layout)
        self._found(*remarks, recruits=tuple(recruits.values()), numbers=tuple(recruits))

    def _line(self, row: Row, reason: str | None) -> Line:
        text = printable(", ".join(map(cells.tidy, row.filled[:8]))[:80])
        empty = reason == rows.EMPTY
        taken = not empty and self.choices.rows.get(row.number, not reason)
        return Line(row.number, text, not reason, taken, empty)

    def _remark_on_rows(
        self, lines: list[Line], reasons: dict[int, str], doubts: dict[int, str], header: Row | None
    ) -> None:
        # A header that could not be a settler needs no remark.
        plain = header.number if header and is_plain_header(header) else None
        remarks = []
        for line in lines:
            row = f"Row {line.number}, {cells.quoted(line.text)},"
            if line.number == plain or self.choices.rows.get(line.number) == line.taken:
                continue
            if line.number in reasons:
                remarks.append(f"{row} was left out: {reasons[line.number]}.")
            elif line.number in doubts:
                remarks.append(f"{row} was taken as one settler, though {doubts[line.number]}.")
        self._found(*remarks)


def _promise(way: tuple[str, Grid]) -> tuple[tuple[int, int], int]:
    """The right separator makes the best header, or failing that splits the most rows."""
    separator, grid = way
    if header := header_of(grid):
        return likeness(header), len(header.cells)
    split = sum(len(row.cells) > 1 for row in grid)
    # In a plain list, a few commas are only punctuation.
    return (0, 0), 0 if separator == "," and 2 * split < len(grid) else split


def _is_headed(grid: Grid) -> bool:
    header = header_of(grid)
    return header is not None and header is not grid[-1]


def _one_line(grid: Grid) -> list[str]:
    """The names, if the roster is a single line of nothing else."""
    if len(grid) > 1 or len(grid[0].filled) < 2 or header_of(grid):
        return []
    *listed, last = map(cells.tidy, grid[0].filled)
    listed += filter(None, re.split(r"(?:^| )(?:and|&) ", last.removesuffix(".")))
    if any(cells.is_age(name) or cells.skills(name).known for name in listed):
        return []
    # Two single words may be one settler's two names.
    return listed if len(listed) > 2 or all(" " in name for name in listed) else []

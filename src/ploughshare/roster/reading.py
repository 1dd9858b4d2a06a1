"""From a grid to recruits: all of them, or a list of faults."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from ploughshare.colony.table.bounds import MOST_SETTLERS
from ploughshare.colony.table.commands import Recruit
from ploughshare.core.printable import printable
from ploughshare.roster import cells
from ploughshare.roster.columns import Field, Layout, by_content, by_header, header_of, likeness
from ploughshare.roster.decoding import decode
from ploughshare.roster.errors import RosterError
from ploughshare.roster.files import MOST_BYTES, MOST_COLUMNS, Grid, Row, sheets, split_every_way

FORMAT = 1
"""Of the roster that a game exports, which says so in a column."""

_TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|average|count)\b[\W\d]*", re.IGNORECASE
)
_Value = TypeVar("_Value")


class Roster(Struct, frozen=True):
    recruits: tuple[Recruit, ...]
    remarks: tuple[str, ...] = ()
    """What was guessed or passed over, for the player to check."""


def read_file(content: bytes) -> Roster:
    """CSV or xlsx, whatever the file is called. Raises RosterError."""
    _check_size(len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError("This is an old or a locked Excel file. Save it as xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _read_grid(_the_sheet(sheets(content)))
    text, guessed = decode(content)
    roster = read_text(text)
    return Roster(roster.recruits, (f"Read as {guessed}.",) * bool(guessed) + roster.remarks)


def read_text(text: str) -> Roster:
    """Raises RosterError."""
    _check_size(len(text))
    return _read_grid(max(split_every_way(text), key=_promise))


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RosterError(f"A roster holds at most {MOST_BYTES // 2**20} MB.")


def _promise(grid: Grid) -> tuple[tuple[int, int], int]:
    """The right separator makes the best header, or failing that splits the most rows."""
    header = header_of(grid)
    if header is None:
        return (0, 0), sum(len(row.cells) > 1 for row in grid)
    return likeness(header), len(header.cells)


def _the_sheet(workbook: dict[str, Grid]) -> Grid:
    headers = {name: header for name, grid in workbook.items() if (header := header_of(grid))}
    best = max([likeness(header)[0] for header in headers.values()], default=0)
    names = [name for name, header in headers.items() if likeness(header)[0] == best]
    names = names or [name for name, grid in workbook.items() if _filled(grid)]
    if len(names) > 1:
        raise RosterError(
            f"Both “{names[0]}” and “{names[1]}” could be the roster. Keep one sheet."
        )
    return workbook[names[0]] if names else []


def _filled(grid: Grid) -> Grid:
    """Without empty rows, ruled lines, comments and Markdown's fences."""
    texts = [(row, "".join(row.cells).strip()) for row in grid]
    return [
        row
        for row, text in texts
        if text.strip("-=:+_ \u200b") and not text.startswith(("# ", "```", "~~~"))
    ]


def _read_grid(grid: Grid) -> Roster:
    for row in grid:
        if "".join(row.cells[MOST_COLUMNS:]).strip():
            raise RosterError(f"Row {row.number}: a roster has at most {MOST_COLUMNS} columns.")
    grid = [Row(row.number, row.cells[:MOST_COLUMNS]) for row in grid]
    header, rows = header_of(grid), _filled(grid)
    if header:
        rows = [r for r in rows if r.number > header.number and likeness(r) != likeness(header)]
    if not rows:
        raise RosterError("The roster names nobody.")
    if len(rows) > MOST_SETTLERS:
        raise RosterError(f"The roster has {len(rows)} rows, and the most is {MOST_SETTLERS}.")
    layout = by_header(header) if header else by_content(rows)
    recruits, faults, remarks = [], [], _unread_columns(layout)
    for row in rows:
        if why := _passed_over(layout, row):
            remarks.append(f"Row {row.number} was passed over: {why}.")
            continue
        try:
            recruits.append(_recruit(layout, row))
        except ValueError as fault:
            faults.append(f"Row {row.number}: {fault}{'' if str(fault)[-1] == '?' else '.'}")
    if faults or not recruits:
        raise RosterError(*faults or ["The roster names nobody."])
    return Roster(tuple(recruits), tuple(remarks))


def _unread_columns(layout: Layout) -> list[str]:
    read = {place for places in layout.columns.values() for place in places}
    headings = enumerate(map(cells.tidy, layout.header.cells if layout.header else []))
    unread = [
        f"“{printable(heading[:30])}”"
        for place, heading in headings
        if heading and place not in read
    ]
    return [f"Columns not read: {', '.join(unread)}."] if unread else []


def _passed_over(layout: Layout, row: Row) -> str:
    """Why the row is plainly no settler, if it is none."""
    filled = {place: cell for place, cell in enumerate(map(cells.tidy, row.cells)) if cell}
    first, *others = filled.values() or [""]
    if _TOTAL.fullmatch(first) and not any(cell[0].isalpha() for cell in others):
        return "it is a total"
    read = {place for places in layout.columns.values() for place in places}
    return "" if read & filled.keys() else "the columns that are read are empty"


def _recruit(layout: Layout, row: Row) -> Recruit:
    def read(field: Field, reader: Callable[[str], _Value]) -> _Value:
        held = [
            row.cells[place] for place in layout.columns.get(field, []) if place < len(row.cells)
        ]
        cell = " ".join(filter(cells.optional_words, held) if len(held) > 1 else held)
        try:
            return reader(cell)
        except ValueError as cause:
            raise ValueError(f"the {field} cell, “{cells.tidy(cell)[:40]}”, {cause}") from None

    layout = _with_overflow(layout, row)
    if (read("format", cells.age) or FORMAT) > FORMAT:
        raise RosterError("This roster is from a newer Ploughshare. Upgrade to read it.")
    # An open quotation mark swallows the rows below it, to the last line's end.
    if any(re.search(r"\n.*\n|\n.*[,;\t|].*[,;\t|]", cell) for cell in _read_cells(layout, row)):
        raise ValueError("a cell runs over several rows; is a quotation mark left open?")
    if not (name := read("name", cells.optional_words)):
        raise ValueError("it has no name")
    if ": " in name and len([cell for cell in row.cells if cell.strip()]) == 1:
        raise ValueError(f"“{name}” looks like a remark and not a settler; take it out")
    return Recruit(
        name,
        read("family", cells.optional_words),
        read("age", cells.age),
        read("skills", cells.skills),
        read("figure", cells.optional_words),
    )


def _read_cells(layout: Layout, row: Row) -> list[str]:
    """Those that are taken as they stand. Skills can be a line each, and are checked anyway."""
    places = [p for field, each in layout.columns.items() if field != "skills" for p in each]
    return [row.cells[place] for place in places if place < len(row.cells)]


def _with_overflow(layout: Layout, row: Row) -> Layout:
    """Skills typed with bare commas run past the header. That is clear only if they come last."""
    headings = layout.header.cells if layout.header else row.cells
    width = max(place for place, heading in enumerate(headings, 1) if heading.strip())
    beyond = [place for place in range(len(headings), len(row.cells)) if row.cells[place].strip()]
    if width - 1 in layout.columns.get("skills", ()) and (beyond or _skills_follow(row, width)):
        places = [*layout.columns["skills"], *range(width, len(row.cells))]
        return Layout(layout.header, {**layout.columns, "skills": places})
    if beyond:
        raise ValueError(
            f"it has {beyond[-1] + 1} cells under {width} headings; "
            "put quotation marks round a cell that holds the separator"
        )
    return layout


def _skills_follow(row: Row, width: int) -> bool:
    try:
        return bool(cells.skills(" ".join(row.cells[width:])))
    except ValueError:
        return False

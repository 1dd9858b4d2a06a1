"""Finding the header, and which column holds what."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from ploughshare.roster import cells
from ploughshare.roster.errors import RosterError
from ploughshare.roster.files import MOST_COLUMNS, Grid, Row

Field = Literal["name", "family", "age", "skills", "figure", "format"]

# Plain headings, and then those that count only where no plain one stands.
_HEADINGS: dict[Field, tuple[str, str]] = {
    "name": (
        "name names firstname givenname forename vorname settlername charactername",
        "fullname first given settler settlers character characters colonist colonists who",
    ),
    "family": ("family familyname surname lastname nachname familie", "last household house clan"),
    "age": ("age ages alter ageyears ageinyears", "years"),
    "skills": (
        "skills skill proficiencies proficiency fertigkeiten fähigkeiten",
        "proficient proficientin abilities talents",
    ),
    "figure": ("figure figures miniature figur", "mini model"),
    "format": ("ploughshareformat", ""),
}
_FIELDS = {
    heading: (field, rank)
    for field, ranks in _HEADINGS.items()
    for rank, headings in enumerate(ranks)
    for heading in headings.split()
}
_HEADER_WITHIN = 50


class Layout(NamedTuple):
    header: Row | None
    columns: dict[Field, list[int]]
    """Only skills can have more than one."""


def _heading(cell: str) -> tuple[Field, int] | None:
    text = re.sub(r"\(.*?\)|\[.*?\]", "", cells.tidy(cell[:200]).casefold())
    bare = re.sub(r"[\W_]", "", text)
    return _FIELDS.get(re.sub(r"(?<=skill)s?\d+$", "", bare))


def likeness(row: Row) -> tuple[int, int]:
    """How like a header a row is: by how many fields it names, and then how plainly."""
    found = set(filter(None, map(_heading, row.cells[:MOST_COLUMNS])))
    fields = {field for field, _ in found}
    if "name" not in fields:
        return 0, 0
    return len(fields), sum(rank == 0 for _, rank in found)


def header_of(grid: Grid) -> Row | None:
    filled = [row for row in grid if any(map(str.strip, row.cells))][:_HEADER_WITHIN]
    best = max(filled, key=likeness, default=None)
    return best if best and likeness(best)[0] else None


def by_header(header: Row) -> Layout:
    headings = [_heading(cell) for cell in header.cells]
    columns: dict[Field, list[int]] = {}
    for field in _HEADINGS:
        plain, vague = ([n for n, h in enumerate(headings) if h == (field, r)] for r in (0, 1))
        found = plain or vague
        if len(found) > 1 and field != "skills":
            one, other = (cells.tidy(header.cells[n]) for n in found[:2])
            raise RosterError(
                f"Row {header.number}: both “{one}” and “{other}” could be the {field}. "
                "Give one of them another heading."
            )
        if found:
            columns[field] = found
    return Layout(header, columns)


def by_content(rows: Grid) -> Layout:
    """With no header, ages and skills give themselves away, and one column must be left."""
    columns: dict[Field, list[int]] = {}
    for place in range(max(len(row.cells) for row in rows)):
        held = [row.cells[place] for row in rows if "".join(row.cells[place : place + 1]).strip()]
        if held:
            field: Field = "skills" if _all(cells.skills, held) else "name"
            columns.setdefault("age" if _all(cells.age, held) else field, []).append(place)
    if len(columns.get("name", ())) != 1 or len(columns.get("age", ())) > 1:
        raise RosterError(
            f"Row {rows[0].number}: no column is headed “name”, so it is not clear which is which. "
            "Put a header above the settlers, such as: name, family, age, skills"
        )
    return Layout(None, columns)


def _all(read: Callable[[str], object], held: list[str]) -> bool:
    try:
        for cell in held:
            read(cell)
    except ValueError:
        return False
    return True

"""From the rows that are people to recruits: all of them, or a list of faults."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from ploughshare.colony.referee.commands import Recruit
from ploughshare.core.formulas import unguarded
from ploughshare.roster import cells, names
from ploughshare.roster.columns import Columns, places
from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import Grid, Row
from ploughshare.roster.records import Field
from ploughshare.rules.keys import SKILLS

FORMAT = 2
"""The newest of the roster that a game exports, which says so in a column."""

_Value = TypeVar("_Value")


def continues(row: Row, columns: Columns) -> bool:
    """Whether a row only adds skills to the settler above."""
    own = places(columns, "name", "family", "age", "figure")
    return bool(own) and all(p in row.merged or not row.at(p).strip() for p in own)


def enlist(people: Grid, columns: Columns) -> tuple[dict[int, Recruit], list[str]]:
    """The recruits by row, and remarks. Raises RosterError."""
    recruits: dict[int, Recruit] = {}
    faults, remarks = [], []
    others: list[str] = []
    for row in people:
        try:
            _check(row, columns)
            skills = _read(row, columns, "skills", cells.spelt_skills)
            others += skills.others
            number = row.number
            if recruits and continues(row, columns):
                number = next(reversed(recruits))
                remarks.append(f"Row {row.number} was read as more of row {number}.")
            else:
                recruits[number], said = _recruit(row, columns)
                remarks += said
            known = tuple(dict.fromkeys(recruits[number].skills + skills.known))
            recruits[number] = replace(recruits[number], skills=known)
        except ValueError as fault:
            faults.append(f"Row {row.number}: {fault}{'' if str(fault)[-1] == '?' else '.'}")
    if faults:
        raise RosterError(*faults)
    if left := list(dict.fromkeys(others)):
        listed = ", ".join(map(cells.quoted, left[:20])) + " and more" * (len(left) > 20)
        remarks.append(f"Skills left out: {listed}. This game has {', '.join(SKILLS)}.")
    return recruits, remarks


def _read(row: Row, columns: Columns, field: Field, reader: Callable[[str], _Value]) -> _Value:
    cell = ", ".join(filter(None, map(row.at, places(columns, field))))
    try:
        return reader(cell)
    except ValueError as cause:
        raise ValueError(f"the {field} cell, {cells.quoted(cell)}, {cause}") from None


def _check(row: Row, columns: Columns) -> None:
    if (_read(row, columns, "format", cells.age) or FORMAT) > FORMAT:
        raise RosterError("This roster is from a newer Ploughshare. Upgrade to read it.")
    if re.search(r"\n.*\n|\n.*[,;\t|]", _read(row, columns, "name", str.strip)):
        raise ValueError("the name runs over several lines; is a quotation mark left open?")
    if beyond := [place for place in places(columns, None) if row.at(place).strip()]:
        raise ValueError(
            f"nothing says what column {columns[beyond[0]].letter} is; say so, "
            "or put quotation marks round a cell that holds the separator"
        )


def _recruit(row: Row, columns: Columns) -> tuple[Recruit, list[str]]:
    """Without the skills of its own columns."""
    exported = bool(places(columns, "format"))
    file_format = _read(row, columns, "format", cells.age) or 1

    def words(cell: str) -> str:
        if exported:
            return cells.optional_words(unguarded(cell.strip(), file_format), cells.one_line)
        return cells.optional_words(cells.plain(cell))

    family, figure = (_read(row, columns, field, words) for field in ("family", "figure"))

    def name(cell: str) -> names.Name:
        if exported:
            return names.Name(words(cell))
        text = names.bare(cell)
        found = names.Name(text) if family else names.parted(text)
        return found._replace(name=cells.optional_words(found.name), family=words(found.family))

    found, age = _read(row, columns, "name", name), _read(row, columns, "age", cells.age)
    if not found.name:
        raise ValueError("it has no name")
    said = [f"{cells.quoted(found.family)} was read as the family"] * bool(found.family)
    if found.aside:
        fits = not figure and cells.fits(found.aside)
        became = "read as the figure" if fits else "left out"
        said.append(f"{cells.quoted(found.aside)} was {became}")
        figure = found.aside if fits else figure
    age = found.age if age is None else age
    recruit = Recruit(found.name, family or found.family, age, found.skills, figure)
    return recruit, [f"Row {row.number}: {each}." for each in said]

"""Finding the header."""

import re
from typing import NamedTuple

from ploughshare.roster import cells
from ploughshare.roster.grid import MOST_COLUMNS, Grid, Row, transposed
from ploughshare.roster.records import Field

GIVEN, PLAIN, VAGUE = range(3)
"""Ranks. A heading counts only where its field has none of an earlier rank."""

_WORDS: dict[tuple[Field, int], str] = {
    ("name", GIVEN): "firstname givenname forename vorname prénom prenom voornaam förnamn fornavn "
    "imię jméno имя",
    ("name", PLAIN): "name names fullname settlername charactername nom naam nombre nome namn navn",
    ("name", VAGUE): "first given settler settlers character characters colonist colonists who",
    ("family", PLAIN): "family familyname surname lastname nachname familie familienname famille "
    "nomdefamille achternaam apellido apellidos cognome efternamn nazwisko příjmení фамилия",
    ("family", VAGUE): "last household house clan",
    (
        "age",
        PLAIN,
    ): "age ages ageyears ageinyears alter âge leeftijd edad età ålder wiek věk возраст",
    ("age", VAGUE): "years",
    (
        "skills",
        PLAIN,
    ): "skills skill proficiencies proficiency fertigkeiten fähigkeiten compétences",
    ("skills", VAGUE): "proficient proficientin abilities talents",
    ("figure", PLAIN): "figure figures miniature figur figurine",
    ("figure", VAGUE): "mini model",
    ("format", PLAIN): "ploughshareformat",
    ("none", VAGUE): "type class role rank job level xp experience weapon weapons gender sex cost",
}
_HEADER_WITHIN = 50


class Heading(NamedTuple):
    field: Field
    rank: int


_HEADINGS = {word: Heading(*key) for key, words in _WORDS.items() for word in words.split()}


def heading(cell: str) -> Heading | None:
    text = re.sub(r"\(.*?\)|\[.*?\]| [-–] .*", "", cells.plain(cell[:200]).casefold())
    bare = re.sub(r"[\W_]", "", text)
    return _HEADINGS.get(re.sub(r"(?<=skill)s?\d+$", "", bare))


def likeness(row: Row) -> tuple[int, int]:
    """How like a header a row is: by how many fields it names, and then how plainly."""
    found = set(filter(None, map(heading, row.filled[:MOST_COLUMNS])))
    fields = {each.field for each in found}
    if "name" not in fields:
        return 0, 0
    return len(fields), sum(each.rank != VAGUE for each in found)


def is_plain_header(row: Row) -> bool:
    return likeness(row) > (1, 0)


def header_of(rows: Grid) -> Row | None:
    """The rows must have no blank ones among them."""
    top = rows[:_HEADER_WITHIN]
    best = max(top, key=lambda row: (likeness(row), len(row.filled) > 1), default=None)
    if best is None or is_plain_header(best):
        return best
    # A word such as “Colonist” may as well be somebody on the list.
    alike = [row for row in top if likeness(row)[0]]
    above = [row for row in top if row.number < best.number]
    leads = all(len(row.filled) < len(best.filled) for row in above)
    described = any(re.search(r"[\d(]", cell) for cell in best.filled)
    return best if len(alike) == 1 and leads and not described else None


def runs_across(rows: Grid) -> bool:
    """Whether the headings run down the side, with a settler to each column."""
    full = _without_titles(rows)
    if not 1 < len(full) <= MOST_COLUMNS or any(likeness(row)[0] > 1 for row in full):
        return False
    side = [each for row in full[1:] if (each := heading(row.filled[0])) and each.field != "name"]
    return 2 * len(side) >= len(full) or any(each.rank == PLAIN for each in side)


def stood_up(rows: Grid) -> Grid:
    """Settlers that run across, as rows. The names' own heading is often left blank."""
    header, *body = transposed(_without_titles(rows))
    return [header._replace(cells=[header.cells[0].strip() or "name", *header.cells[1:]]), *body]


def _without_titles(rows: Grid) -> Grid:
    return [row for row in rows if len(row.filled) > 1]

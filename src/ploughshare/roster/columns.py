"""Which column holds what."""

from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from ploughshare.roster import cells
from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import Grid, Row, letter, width
from ploughshare.roster.headings import GIVEN, PLAIN, Heading, heading
from ploughshare.roster.names import MARKER
from ploughshare.roster.records import Column, Field

Columns = dict[int, Column]
"""By place. A column that holds nothing and has no heading is left out."""

_Held = dict[int, list[str]]
_Guesses = dict[int, Field | None]


def guessed(header: Row | None, body: Grid) -> Columns:
    held = _held(body, width([header, *body] if header else body))
    guesses = _by_header(header, held) if header else _by_content(body, held)
    columns = {}
    for place, texts in held.items():
        title = cells.plain(header.at(place)) if header else ""
        if title or texts:
            guess = guesses.get(place, "none")
            columns[place] = Column(letter(place), title, texts[0] if texts else "", guess, guess)
    return columns


def corrected(columns: Columns, choices: Mapping[str, Field]) -> Columns:
    chosen = {_place(columns, key): field for key, field in choices.items()}
    moved = set(chosen.values()) - {"skills"}
    # Once the names are found, a list's other columns need no word.
    settled = "name" in moved and not any(column.heading for column in columns.values())
    return {
        place: replace(
            column,
            field=chosen.get(
                place,
                "none" if column.guess in moved or (settled and not column.guess) else column.guess,
            ),
        )
        for place, column in columns.items()
    }


def places(columns: Columns, *fields: Field | None) -> list[int]:
    return [place for place, column in columns.items() if column.field in fields]


def read_places(columns: Columns) -> list[int]:
    return places(columns, "name", "family", "age", "skills", "figure")


def check(columns: Columns, first: Row) -> None:
    if not places(columns, "name"):
        raise RosterError(
            f"Row {first.number}: no column is headed “name”, so it is not clear which is which. "
            "Say what each column is, or put a header above, such as: name, family, age, skills"
        )
    for field in ("name", "family", "age", "figure"):
        found = [_called(columns[place]) for place in places(columns, field)]
        if len(found) > 1:
            raise RosterError(
                f"Row {first.number}: both {found[0]} and {found[1]} could be the {field}. "
                "Say which column it is."
            )


def remarks(columns: Columns) -> list[str]:
    said = []
    for column in columns.values():
        titled = heading(column.heading)
        unheaded = not column.heading and column.field in ("family", "age")
        retitled = titled and titled.field != column.field == "family"
        if column.field == column.guess and (unheaded or retitled):
            said.append(f"Read as the {column.field}: {_called(column)}.")
    unread = [_called(columns[place]) for place in places(columns, "none")]
    return said + [f"Columns not read: {', '.join(unread)}."] * bool(unread)


def _called(column: Column) -> str:
    if column.heading:
        return cells.quoted(column.heading)
    return f"column {column.letter} ({cells.quoted(column.sample)})"


def _place(columns: Columns, key: str) -> int:
    wanted = key.strip().casefold()
    found = [p for p, c in columns.items() if wanted in (c.letter.casefold(), str(p + 1))]
    found += [p for p, c in columns.items() if wanted and wanted == c.heading.casefold()]
    if not found:
        offered = ", ".join(map(_called, columns.values()))
        raise RosterError(f"There is no column {cells.quoted(key)}. There are {offered}.")
    return found[0]


def _held(rows: Grid, columns: int) -> _Held:
    held: _Held = {place: [] for place in range(columns)}
    for row in rows:
        for place, cell in enumerate(row.cells):
            if cell and (text := cells.tidy(cell)):
                held[place].append(text)
    return held


def _by_header(header: Row, held: _Held) -> _Guesses:
    found = {place: each for place, cell in enumerate(header.cells) if (each := heading(cell))}
    given, plain = (
        [place for place, each in found.items() if each == ("name", rank)]
        for rank in (GIVEN, PLAIN)
    )
    if given and plain and not any(each.field == "family" for each in found.values()):
        # Beside a first name, “Name” is either the whole name or the family's.
        pairs = zip(held[given[0]], held[plain[0]], strict=False)
        is_whole = any(first in name.split() for first, name in pairs)
        found[plain[0]] = Heading("name", GIVEN - 1) if is_whole else Heading("family", PLAIN)
    best = {each.field: each.rank for each in sorted(found.values(), key=lambda h: -h.rank)}
    guesses: _Guesses = {
        p: each.field for p, each in found.items() if each.rank == best[each.field]
    }
    last = max(place for place, cell in enumerate(header.cells) if cell.strip())
    for place, texts in held.items():
        if header.at(place).strip():
            continue
        # A heading may be merged over two columns, and skills with bare commas run past theirs.
        before, beyond = guesses.get(place - 1), place >= len(header.cells)
        if before == "skills" and ((beyond and place > last) or not texts or _are_skills(texts)):
            guesses[place] = "skills"
        elif beyond:
            guesses[place] = None
        elif before == "name" and "family" not in best and _are_halves(held[place - 1], texts):
            guesses[place] = "family"
    return guesses


def _by_content(body: Grid, held: _Held) -> _Guesses:
    """With no header, numbering, ages and skills give themselves away. One column must be left."""
    full = [row for row in body if len(row.filled) > 1]
    if 2 * len(full) > len(body):  # The rest may be titles.
        held = _held(full, len(held))
    guesses: _Guesses = {}
    for place, texts in held.items():
        if not texts or (not guesses and _is_numbering(texts)):
            continue
        if all(map(cells.is_age, texts)):
            guesses[place] = "age"
        else:
            guesses[place] = "skills" if _are_skills(texts) and guesses else "name"
    names = [place for place, field in guesses.items() if field == "name"]
    if len(names) > 1:
        guesses |= {place: "skills" if _are_skills(held[place]) else None for place in names}
        if len(unclear := [place for place in names if not guesses[place]]) == 1:
            guesses[unclear[0]] = "name"
    return guesses


def _is_numbering(texts: list[str]) -> bool:
    if all(map(MARKER.fullmatch, texts)):
        return True
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 9]
    rising = len(numbers) == len(texts) and all(a < b for a, b in pairwise(numbers))
    return rising and (numbers[0] < 2 or 2 < len(numbers) == numbers[-1] - numbers[0] + 1)


def _are_skills(texts: list[str]) -> bool:
    found = [cells.skills(text) for text in texts[:50]]
    return 2 * sum(bool(each.known) or not each.others for each in found) >= len(found)


def _are_halves(firsts: list[str], seconds: list[str]) -> bool:
    """Whether two columns hold first names and families."""
    single = sum(" " not in text for text in firsts)
    return 2 * min(single, sum(text[0].isalpha() for text in seconds)) >= len(firsts) > 0

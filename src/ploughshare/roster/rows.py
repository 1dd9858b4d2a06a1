"""Which rows are people. Every guess comes with its reason, for the player to check."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ploughshare.roster import cells, names
from ploughshare.roster.columns import Columns, places, read_places
from ploughshare.roster.errors import RosterError
from ploughshare.roster.grid import Grid, Row
from ploughshare.roster.headings import heading, is_plain_header, likeness

EMPTY = "the columns that are read are empty"

_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|average|count)\b[\W\d]*")
_LABEL = re.compile(
    r"(?i)\W*(heroes|henchmen|hirelings|followers|leaders|officers|settlers|colonists|characters"
    r"|men|women|children|adults|reserves|dead|roster|gold|treasury|stash|equipment|notes?)[\W\d]*"
)
_SEVERAL = re.compile(r"(?i)^\d+ ?[x×]? |[ (][x×] ?\d+\)?$| (and|&) ")


def passed_over(rows: Grid, header: Row | None, columns: Columns) -> dict[int, str]:
    """Why each row that is plainly no settler is none, by its number."""
    read, named = read_places(columns), places(columns, "name")
    reasons = {}
    lone = [row for row in rows if len(row.filled) == 1]
    # In a list such as “Anna: Hunter”, a colon marks no note.
    colons = 2 * sum(": " in row.filled[0] for row in lone) > len(rows)
    for row in rows:
        if header and row.number <= header.number:
            reason = "it is the header" if row is header else "it is above the header"
        elif named and all(cells.tidy(row.at(place)) in ("", "0") for place in read):
            reason = EMPTY
        elif places(columns, "format"):
            reason = ""  # The game wrote it, whatever the names look like.
        else:
            reason = _no_settler(row, read, colons)
        if reason:
            reasons[row.number] = reason
    return reasons


def _no_settler(row: Row, read: list[int], colons: bool) -> str:
    texts = [text for cell in row.filled if not names.MARKER.fullmatch(text := cells.tidy(cell))]
    first, *others = texts or [""]
    name = names.bare(first)
    if is_plain_header(row):
        return "it is a header"
    if any(cells.tidy(row.at(place)).startswith("~~") for place in read):
        return "it is struck out"
    if re.match(r"#+ |//", first):
        return "it looks like a heading or a note"
    if any(text[:1].isalpha() for text in others):
        return ""
    if _TOTAL.fullmatch(name):
        return "it is a total"
    label, colon, _ = name.partition(": ")
    beside = names.parted(name)
    is_note = colon and not others and (heading(label) or not (colons or beside.skills))
    if is_note or _LABEL.fullmatch(name) or re.search(r":$|^[-=]{2}.*[-=]{2}$", name):
        return "it looks like a heading or a note"
    return ""


def doubts(people: Grid, body: Grid, columns: Columns, headed: bool) -> Iterator[tuple[Row, str]]:
    """Rows that are taken, and yet may be no settler."""
    if places(columns, "format"):
        return
    (named,) = places(columns, "name")
    mostly_full = 2 * sum(len(row.filled) > 1 for row in people) >= len(people)
    apart = _set_apart(body, headed) | _unmarked(people)
    seen: Counter[tuple[str, ...]] = Counter()
    for row in people:
        seen[key := tuple(row.cells)] += 1
        if mostly_full and len(row.filled) == 1:
            yield row, "it has only a name, as a heading would"
        elif row.number in apart:
            yield row, "it stands apart from the rest"
        elif seen[key] > 1:
            yield row, "it repeats an earlier row"
        elif _SEVERAL.search(names.parted(names.bare(row.at(named))).name):
            yield row, "it may stand for more than one"
        elif any(re.search(r"\n.*[,;\t|]", cell) for cell in row.cells):
            yield row, "a cell in quotation marks runs over lines that may be other rows"


def _set_apart(body: Grid, headed: bool) -> set[int]:
    """A lone line before a gap, and a short block after the last."""
    numbers = [row.number for row in body]
    gaps = [n for n, (one, after) in enumerate(pairwise(numbers), 1) if after - one > 1]
    apart = set()
    if 0 < 2 * len(gaps) < len(numbers):
        starts = [] if headed else [0, *gaps]
        apart |= {numbers[a] for a, b in pairwise(starts) if b - a == 1}
        if len(tail := numbers[gaps[-1] :]) <= min(gaps[-1], 5):
            apart |= set(tail)
    return apart


def _unmarked(people: Grid) -> set[int]:
    """Lines with no bullet or number, in a list that has them."""
    unmarked = {row.number for row in people if not names.MARKER.match(cells.tidy(row.filled[0]))}
    return unmarked if 2 * len(unmarked) <= len(people) else set()


def check_headers(header: Row | None, body: Grid, people: Grid) -> None:
    """A second table with its columns in another order would be misread."""
    last = people[-1].number if people else 0
    for row in body:
        if header and row.number < last and likeness(row)[0] > 1:
            pairs = [(heading(cell), heading(header.at(n))) for n, cell in enumerate(row.cells)]
            read = [(own, first) for own, first in pairs if own and own.field != "none"]
            if any(not first or own.field != first.field for own, first in read):
                raise RosterError(
                    f"Row {row.number} heads a second table, with other columns than row "
                    f"{header.number}. Give both the same columns, or leave its rows out."
                )

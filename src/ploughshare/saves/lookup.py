"""Finding a game's entries in the database. Each function needs a transaction."""

import sqlite3
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.json import encode

from ploughshare.saves import journal
from ploughshare.saves.errors import Damaged, Stale
from ploughshare.saves.records import AnyEntry, Header, entry_decoder

_REMEMBERED = 24
"""Enough for the games on the start page."""


class Whole(NamedTuple):
    entry: AnyEntry
    state: Raw
    """As it is stored, which is without any field that has been added since."""


class Recent:
    """The entries that were last read or written, since a click opens its game several times.

    Each is known by the very bytes that it is made from, so none goes stale or hides damage.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[str, journal.Block], Whole] = {}

    def at(self, db: sqlite3.Connection, header: Header, number: int) -> Whole:
        key = header.id, _block(db, header, number)
        whole = self._known.pop(key, None) or _rebuilt(header, number, key[1])
        self._remember(key, whole)
        return whole

    def add(self, db: sqlite3.Connection, header: Header, present: Whole) -> None:
        self._remember((header.id, _block(db, header, header.head)), present)

    def _remember(self, key: tuple[str, journal.Block], whole: Whole) -> None:
        self._known[key] = whole
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]


def first_of_turn(db: sqlite3.Connection, header: Header, turn: int) -> int | None:
    query = "SELECT number FROM journal WHERE game = ? AND turn >= ? ORDER BY turn, number LIMIT 1"
    found = db.execute(query, (header.id, turn)).fetchone()
    return int(found[0]) if found else None


def last_entry(db: sqlite3.Connection, header: Header) -> int:
    query = "SELECT max(number) FROM journal WHERE game = ?"
    return int(db.execute(query, (header.id,)).fetchone()[0] or 0)


def stored(
    db: sqlite3.Connection, header: Header, columns: str, first: int, last: int
) -> list[Any]:
    found = db.execute(
        f"SELECT number, {columns} FROM journal WHERE game = ? AND number BETWEEN ? AND ?"
        " ORDER BY number",
        (header.id, first, last),
    ).fetchall()
    if missing := set(range(first, last + 1)).difference(row[0] for row in found):
        # Another tab may have undone and replaced them since this header was read.
        query = "SELECT revision FROM games WHERE id = ?"
        if db.execute(query, (header.id,)).fetchone() != (header.revision,):
            raise Stale
        raise Damaged(header.id, f"entry {min(missing)} of its journal is missing")
    return found


def _block(db: sqlite3.Connection, header: Header, last: int) -> journal.Block:
    found = stored(db, header, "entry, entry_sum", journal.block_start(last), last)
    return tuple(row[1:] for row in found)


def _rebuilt(header: Header, number: int, block: journal.Block) -> Whole:
    if (parts := journal.last_of(block)) is None:
        entries = enumerate(block, journal.block_start(number))
        damaged = (at for at, entry in entries if not journal.unpacked(*entry))
        raise altered(header, next(damaged, number))
    return Whole(entry_decoder(header.rules).decode(encode(parts)), parts["state"])


def altered(header: Header, number: int) -> Damaged:
    return Damaged(header.id, f"entry {number} of its journal is not as it was written")

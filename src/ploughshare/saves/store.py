"""Games in the database. A game opens from its stored state; it is never replayed to load."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.rules import Rules
from ploughshare.saves import journal as packing
from ploughshare.saves import lookup, rows
from ploughshare.saves.database import Database
from ploughshare.saves.errors import Damaged, Deleted, NoSuchGame, SaveError, Stale
from ploughshare.saves.journal import Parts, Reader, Row, Writer
from ploughshare.saves.records import (
    AnyEntry,
    Details,
    Header,
    JournalDecoder,
    Table,
    decode_rules,
    types_of,
)
from ploughshare.saves.rows import Front

TESTERS_GAME = "tester-"
"""How the id of a game begins that belongs to a playtest, and is in none of the owner's lists."""
_OWNERS = f"id NOT GLOB '{TESTERS_GAME}*'"


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the games are kept in memory."""
        self.database = Database(folder)
        self._recent = lookup.Recent()

    def close(self) -> None:
        self.database.close()

    def ids(self, *, deleted: bool = False) -> list[str]:
        """The most recently played, or deleted, first."""
        with self.database.reading() as db:
            where = f"(deleted != 0) = ? AND {_OWNERS}"
            query = f"SELECT id FROM games WHERE {where} ORDER BY updated DESC, rowid"
            return [str(game_id) for (game_id,) in db.execute(query, (deleted,))]

    def with_variants(self) -> list[tuple[str, str, bool]]:
        """The id of each game that has any, a mark of how far it has come, and if it is deleted."""
        with self.database.reading() as db:
            query = (
                "SELECT id, revision, deleted != 0 FROM games"
                f" WHERE {_OWNERS} AND instr(rules, ?) ORDER BY updated DESC, rowid"
            )
            found = db.execute(query, (b'"variants":{"',))
            return [(str(game_id), str(mark), bool(deleted)) for game_id, mark, deleted in found]

    def create(self, rules: Rules, seed: str, details: Details, journal: Iterable[AnyEntry]) -> str:
        return self.copy(Header("", rules, seed, details, 0, 0, ""), journal)

    def copy(self, header: Header, journal: Iterable[AnyEntry]) -> str:
        """Store it as a new game, and give its id."""
        self.rewrite(header := _as_new(header), journal)
        return header.id

    def branch(self, header: Header, turn: int, details: Details) -> str:
        """A new game of all up to the opening of this turn, and its id."""
        with self._minding(header.id):
            with self.database.reading() as db:
                last = min(header.head, lookup.first_of_turn(db, header, turn) or 0)
                stored = lookup.stored(db, header, packing.COLUMNS, 0, last)
            entries = [Row(*row[1:]) for row in stored]
            for number, row in enumerate(entries):
                if not packing.is_sound(row):
                    raise lookup.altered(header, number)
        self._put(new := replace(_as_new(header), details=details), entries)
        return new.id

    def rewrite(self, header: Header, journal: Iterable[AnyEntry]) -> None:
        """Store a whole game, in place of any with its id. One cut short has no question open."""
        # Packed first, so that a long import does not hold up the other games.
        self._put(header, list(map(Writer().pack, journal)))

    def _put(self, header: Header, entries: Sequence[Row]) -> None:
        head, game_id = len(entries) - 1, header.id
        details = header.details if head >= header.head else header.details.settled()
        front = Front(encode(header.rules), header.seed.encode(), encode(details), head)
        with self.database.writing() as db:
            db.execute(
                "INSERT INTO games (id, updated) VALUES (?, ?)"
                " ON CONFLICT (id) DO UPDATE SET damage = NULL",
                (game_id, header.updated),
            )
            db.execute("INSERT OR IGNORE INTO spares (id) VALUES (?)", (game_id,))
            for table in ("games", "spares"):
                rows.put_front(db, game_id, front, table)
            db.execute("DELETE FROM journal WHERE game = ?", (game_id,))
            packing.put(db, game_id, 0, entries)

    def open(self, game_id: str, *, deleted: bool = False) -> tuple[Header, AnyEntry]:
        """A game's header and its present entry."""
        with self._minding(game_id), self.database.reading() as db:
            row = db.execute(
                "SELECT CAST(revision AS INTEGER), CAST(updated AS TEXT), damage, deleted != 0"
                " FROM games WHERE id = ?",
                (game_id,),
            ).fetchone()
            if row is None:
                raise NoSuchGame(game_id)
            revision, updated, damage, is_deleted = row
            if is_deleted != deleted:
                raise Deleted(game_id) if is_deleted else NoSuchGame(game_id)
            if damage:
                raise Damaged(game_id, damage)
            header = header_of(game_id, rows.front(db, game_id), revision, updated)
            return header, self._recent.at(db, header, header.head).entry

    def append(
        self, header: Header, entries: Sequence[AnyEntry], table: Table | None = None
    ) -> Header:
        """Add to the journal after the present entry, in place of any that were undone.

        A `table` is stored in the same transaction. Raises Stale if the game has moved on.
        """
        with self._minding(header.id):
            with self.database.reading() as db:
                query = "SELECT CAST(total AS INTEGER) FROM journal WHERE game = ? AND number = ?"
                state = self._recent.at(db, header, header.head).state
                (total,) = db.execute(query, (header.id, header.head)).fetchone()
            writer = Writer(header.head + 1, total, state)
            new = list(map(writer.pack, entries))
            with self.database.writing() as db:
                moved = _advance(db, header, header.head + len(new), table)
                if new:
                    query = "DELETE FROM journal WHERE game = ? AND number > ?"
                    db.execute(query, (header.id, header.head))
                    packing.put(db, header.id, header.head + 1, new)
                    self._recent.add(db, moved, lookup.Whole(entries[-1], writer.state))
        return moved

    def move_head(
        self, header: Header, head: int, table: Table | None = None
    ) -> tuple[Header, AnyEntry]:
        """Make another entry the present one. Raises Stale if the game has moved on."""
        with self._minding(header.id), self.database.writing() as db:
            return _advance(db, header, head, table), self._recent.at(db, header, head).entry

    def journal(self, header: Header, first: int = 0, last: int | None = None) -> list[AnyEntry]:
        """By default, every entry up to the present one."""
        return list(self.entries(header, first, last))

    def entries(
        self, header: Header, first: int = 0, last: int | None = None
    ) -> Iterator[AnyEntry]:
        """The journal one entry at a time, since a long one would fill the memory."""
        first, reader, decoder = max(0, first), Reader(), JournalDecoder(header.rules)
        start = packing.block_start(first)
        with self._minding(header.id):
            for number, stored in enumerate(self.stored(header, start, last), start):
                try:
                    if number < first:
                        reader.follow(stored)
                        continue
                    whole = reader.whole(stored)
                except packing.UNREADABLE:
                    raise lookup.altered(header, number) from None
                yield decoder.decode(whole)

    def stored(self, header: Header, first: int = 0, last: int | None = None) -> Iterator[Parts]:
        """Entries as they are kept, most of them with only the changes to the state."""
        with self._minding(header.id):
            with self.database.reading() as db:
                until = header.head if last is None else min(last, lookup.last_entry(db, header))
                stored = lookup.stored(db, header, "entry, entry_sum", first, until)
            for number, *entry in stored:
                if (parts := packing.unpacked(*entry)) is None:
                    raise lookup.altered(header, number)
                yield parts

    def present_state(self, header: Header) -> Raw:
        with self._minding(header.id), self.database.reading() as db:
            return self._recent.at(db, header, header.head).state

    def last_entry(self, header: Header) -> int:
        """Its number. It lies past the head by as many entries as have been undone."""
        with self.database.reading() as db:
            return lookup.last_entry(db, header)

    def events(self, header: Header, since_turn: int = 0) -> list[Any]:
        """The events of every entry that left the game at this turn or later."""
        listed: Any = list
        decoder = msgspec.json.Decoder(listed[types_of(header.rules)[2]])
        with self._minding(header.id):
            with self.database.reading() as db:
                if (first := lookup.first_of_turn(db, header, since_turn)) is None:
                    return []
                start = first if since_turn > 1 else 0
                stored = lookup.stored(db, header, "turn, events, events_sum", start, header.head)
            found: list[Any] = []
            for number, turn, events, events_sum in stored:
                if rows.checksum(turn, events) != events_sum:
                    raise lookup.altered(header, number)
                found += decoder.decode(events)
            return found

    def rename(self, game_id: str, name: str) -> None:
        with self._minding(game_id), self.database.writing() as db:
            front = rows.front(db, game_id)
            front = front._replace(details=encode(replace(_details(front), name=name)))
            for table in ("games", "spares"):
                rows.put_front(db, game_id, front, table)

    def set_deleted(self, game_id: str, deleted: bool) -> None:
        with self.database.writing() as db:
            query = "UPDATE games SET deleted = ?, updated = ? WHERE id = ?"
            if not db.execute(query, (deleted, _now(), game_id)).rowcount:
                raise NoSuchGame(game_id)

    def set_aside(self, game_id: str, cause: str) -> None:
        with suppress(SaveError), self.database.writing() as db:
            query = "UPDATE games SET damage = ? WHERE id = ? AND damage IS NULL"
            db.execute(query, (cause, game_id))

    @contextmanager
    def _minding(self, game_id: str) -> Iterator[None]:
        """Sets the game aside when any part of it is found to be damaged."""
        try:
            try:
                yield
            except msgspec.DecodeError as error:
                raise Damaged(game_id, str(error)) from error
        except Damaged as damaged:
            self.set_aside(game_id, damaged.cause)
            raise


def erase(db: sqlite3.Connection, prefix: str) -> None:
    """For good, every game whose id begins so."""
    for table, column in (("journal", "game"), ("spares", "id"), ("games", "id")):
        db.execute(f"DELETE FROM {table} WHERE {column} GLOB ?", (f"{prefix}*",))


def header_of(game_id: str, front: Front, revision: int = 0, updated: str = "") -> Header:
    rules, seed = decode_rules(front.rules), front.seed.decode()
    return Header(game_id, rules, seed, _details(front), revision, front.head, updated)


def _details(front: Front) -> Details:
    return decode(front.details, type=Details)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _as_new(header: Header) -> Header:
    return replace(header, id=secrets.token_hex(5), updated=_now())


def _advance(db: sqlite3.Connection, header: Header, head: int, table: Table | None) -> Header:
    moved = replace(header, revision=header.revision + 1, head=head, updated=_now())
    changed = db.execute(
        "UPDATE games SET revision = ?, updated = ? WHERE id = ? AND revision = ? AND NOT deleted",
        (moved.revision, moved.updated, header.id, header.revision),
    )
    if not changed.rowcount:
        raise Stale
    # Read afresh, since renaming a game does not raise its revision.
    front = rows.front(db, header.id)._replace(head=head)
    if table is not None:
        moved = replace(moved, details=replace(_details(front), table=table))
        front = front._replace(details=encode(moved.details))
    rows.put_front(db, header.id, front)
    return moved

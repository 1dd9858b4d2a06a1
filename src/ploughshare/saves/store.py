"""Games in the database. A game opens from its stored state; it is never replayed to load."""

import secrets
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.core.questions import Answers
from ploughshare.rules import Rules
from ploughshare.saves.database import Database
from ploughshare.saves.errors import NoSuchGame, SaveError, Stale
from ploughshare.saves.records import AnyEntry, Details, Entry, Header, Table, types_of

_ENTRY = "SELECT command, answers, events, state, sealed, engine FROM journal"
_RULES: msgspec.json.Decoder[Rules] = msgspec.json.Decoder(Rules)


class Store:
    def __init__(self, folder: Path | None = None) -> None:
        """With no folder, the games are kept in memory."""
        self.database = Database(folder)

    def close(self) -> None:
        self.database.close()

    def ids(self) -> list[str]:
        """The most recently played first."""
        with self.database.reading() as db:
            rows = db.execute("SELECT id FROM games WHERE NOT deleted ORDER BY updated DESC, rowid")
            return [game_id for (game_id,) in rows]

    def create(self, rules: Rules, seed: str, details: Details, journal: Sequence[AnyEntry]) -> str:
        game_id = secrets.token_hex(5)
        with self.database.writing() as db:
            db.execute(
                "INSERT INTO games (id, rules, seed, details, revision, head, updated)"
                " VALUES (?, ?, ?, ?, 0, ?, ?)",
                (game_id, encode(rules), seed, encode(details), len(journal) - 1, _now()),
            )
            _insert(db, game_id, 0, journal)
        return game_id

    def open(self, game_id: str) -> tuple[Header, AnyEntry]:
        """A game's header and its present entry."""
        with self.database.reading() as db, _decoding(game_id):
            row = db.execute(
                "SELECT rules, seed, details, revision, head, updated FROM games"
                " WHERE id = ? AND NOT deleted",
                (game_id,),
            ).fetchone()
            if row is None:
                raise NoSuchGame(game_id)
            rules, seed, details, *place = row
            header = Header(
                game_id, _RULES.decode(rules), seed, decode(details, type=Details), *place
            )
            return header, _entry_at(db, header, header.head)

    def append(
        self, header: Header, entries: Sequence[AnyEntry], table: Table | None = None
    ) -> Header:
        """Add to the journal after the present entry, in place of any that were undone.

        A `table` is stored in the same transaction. Raises Stale if the game has moved on.
        """
        with self.database.writing() as db, _decoding(header.id):
            moved = _advance(db, header, header.head + len(entries), table)
            if entries:
                db.execute(
                    "DELETE FROM journal WHERE game = ? AND number > ?", (header.id, header.head)
                )
                _insert(db, header.id, header.head + 1, entries)
        return moved

    def move_head(
        self, header: Header, head: int, table: Table | None = None
    ) -> tuple[Header, AnyEntry]:
        """Make another entry the present one. Raises Stale if the game has moved on."""
        with self.database.writing() as db, _decoding(header.id):
            return _advance(db, header, head, table), _entry_at(db, header, head)

    def journal(self, header: Header, first: int = 0, last: int | None = None) -> list[AnyEntry]:
        """By default, every entry up to the present one."""
        with self.database.reading() as db, _decoding(header.id):
            rows = db.execute(
                f"{_ENTRY} WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number",
                (header.id, first, header.head if last is None else last),
            )
            return [_entry(header.rules, row) for row in rows]

    def last_entry(self, header: Header) -> int:
        """Its number. It lies past the head by as many entries as have been undone."""
        with self.database.reading() as db:
            query = "SELECT max(number) FROM journal WHERE game = ?"
            return int(db.execute(query, (header.id,)).fetchone()[0] or 0)

    def events(self, header: Header, since_turn: int = 0) -> list[Any]:
        """The events of every entry that left the game at this turn or later."""
        listed: Any = list
        decoder = msgspec.json.Decoder(listed[types_of(header.rules)[2]])
        with self.database.reading() as db, _decoding(header.id):
            rows = db.execute(
                "SELECT events FROM journal WHERE game = ? AND turn >= ? AND number <= ?"
                " ORDER BY number",
                (header.id, since_turn, header.head),
            )
            return [event for (events,) in rows for event in decoder.decode(events)]

    def rename(self, game_id: str, name: str) -> None:
        with self.database.writing() as db, _decoding(game_id):
            _amend(db, game_id, name=name)

    def delete(self, game_id: str) -> None:
        with self.database.writing() as db:
            if not db.execute("UPDATE games SET deleted = 1 WHERE id = ?", (game_id,)).rowcount:
                raise NoSuchGame(game_id)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@contextmanager
def _decoding(game_id: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, zlib.error, TypeError, UnicodeError) as error:
        raise SaveError(f"The saved game {game_id} is damaged: {error}.") from error


def _amend(db: sqlite3.Connection, game_id: str, **changes: object) -> Details:
    """The details are read afresh, since renaming a game does not raise its revision."""
    row = db.execute("SELECT details FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise NoSuchGame(game_id)
    details = replace(decode(row[0], type=Details), **changes)
    db.execute("UPDATE games SET details = ? WHERE id = ?", (encode(details), game_id))
    return details


def _advance(db: sqlite3.Connection, header: Header, head: int, table: Table | None) -> Header:
    moved = replace(header, revision=header.revision + 1, head=head, updated=_now())
    changed = db.execute(
        "UPDATE games SET revision = ?, head = ?, updated = ?"
        " WHERE id = ? AND revision = ? AND NOT deleted",
        (moved.revision, head, moved.updated, header.id, header.revision),
    )
    if not changed.rowcount:
        raise Stale
    return moved if table is None else replace(moved, details=_amend(db, header.id, table=table))


def _insert(db: sqlite3.Connection, game_id: str, first: int, entries: Sequence[AnyEntry]) -> None:
    for number, entry in enumerate(entries, first):
        told = encode(entry.command), encode(entry.answers), encode(entry.events)
        state = zlib.compress(encode(entry.state), level=3)
        db.execute(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game_id, number, entry.state.turn, *told, entry.sealed, entry.engine, state),
        )


def _entry_at(db: sqlite3.Connection, header: Header, number: int) -> AnyEntry:
    row = db.execute(f"{_ENTRY} WHERE game = ? AND number = ?", (header.id, number)).fetchone()
    if row is None:
        raise SaveError(f"The saved game {header.id} is damaged: entry {number} is missing.")
    return _entry(header.rules, row)


def _entry(rules: Rules, row: tuple[bytes, bytes, bytes, bytes, int, str]) -> AnyEntry:
    command, answers, events, state, sealed, engine = row
    state_type, command_type, event_type = types_of(rules)
    listed: Any = list
    return Entry(
        decode(command, type=command_type | None),
        decode(answers, type=Answers),
        tuple(decode(events, type=listed[event_type])),
        decode(zlib.decompress(state), type=state_type),
        bool(sealed),
        engine,
    )

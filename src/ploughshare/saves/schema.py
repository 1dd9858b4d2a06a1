"""The database's tables, and bringing an older one up to date."""

import sqlite3
from contextlib import suppress

from msgspec import Raw, Struct
from msgspec.json import decode

from ploughshare.saves import journal, rows, summed
from ploughshare.saves.errors import Damaged, NoSuchGame
from ploughshare.saves.formats import migrations
from ploughshare.saves.journal import Reader, Row, Writer

# Format 1. Later formats are reached from here, through `migrations`.
_TABLES = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL DEFAULT 0,
        updated TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0,
        damage TEXT,
        head INTEGER,
        checksum INTEGER,
        seed BLOB,
        details BLOB,
        rules BLOB
    )""",
    """CREATE TABLE spares (
        id TEXT PRIMARY KEY,
        head INTEGER,
        checksum INTEGER,
        seed BLOB,
        details BLOB,
        rules BLOB
    )""",
    """CREATE TABLE journal (
        game TEXT NOT NULL REFERENCES games (id),
        number INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        total INTEGER NOT NULL,
        events_sum INTEGER NOT NULL,
        entry_sum INTEGER NOT NULL,
        given BLOB NOT NULL,
        events BLOB NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    "CREATE INDEX journal_by_turn ON journal (game, turn, number)",
    """CREATE TABLE studies (
        id TEXT PRIMARY KEY,
        invitation TEXT NOT NULL UNIQUE,
        study BLOB NOT NULL
    )""",
    """CREATE TABLE testers (
        token TEXT PRIMARY KEY,
        study TEXT NOT NULL REFERENCES studies (id),
        id TEXT NOT NULL,
        tester BLOB NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        sitting BLOB,
        UNIQUE (study, id)
    )""",
    """CREATE TABLE played_seasons (
        study TEXT NOT NULL,
        tester TEXT NOT NULL,
        number INTEGER NOT NULL,
        season BLOB NOT NULL,
        PRIMARY KEY (study, tester, number),
        FOREIGN KEY (study, tester) REFERENCES testers (study, id)
    )""",
)


def format_of(db: sqlite3.Connection) -> int:
    """0 for a new database."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def create(db: sqlite3.Connection, version: int) -> None:
    later = [each.sql for each in migrations.MIGRATIONS[: version - 1]]
    for statements in (_TABLES, *later):
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Whatever is damaged stays as it is, and stops nothing."""
    if version == migrations.current():
        return
    for step in migrations.since(version):
        for statement in step.sql:
            db.execute(statement)
    if version == 1:
        summed.seal_all(db)
    for (game_id,) in db.execute("SELECT id FROM games").fetchall():
        rules = b""
        for table in ("games", "spares"):
            with suppress(Damaged, NoSuchGame):
                old = rows.front(db, game_id, table)
                rules = migrations.upgraded("rules", old.rules, version)
                details = migrations.upgraded("details", old.details, version)
                rows.put_front(db, game_id, old._replace(rules=rules, details=details), table)
        if rules:
            _migrate_journal(db, game_id, version, rules)
    db.execute(f"PRAGMA user_version = {migrations.current()}")


class _Dated(Struct):
    turn: int


def _migrate_journal(db: sqlite3.Connection, game_id: str, version: int, rules: bytes) -> None:
    query = f"SELECT number, {journal.COLUMNS} FROM journal WHERE game = ? ORDER BY number"
    reader, writer, due = Reader(), Writer(), 0
    for number, *columns in db.execute(query, (game_id,)).fetchall():
        if number != due:
            writer.skip_to(number)
        old = Row(*columns)
        try:
            parts = reader.whole(journal.unpacked(old.entry, old.entry_sum) or {})
        except journal.UNREADABLE:
            new = _what_is_left(old, version, rules)
        else:
            parts, due = migrations.upgraded_entry(parts, version, rules), number + 1
            new = writer.pack_json(decode(parts["state"], type=_Dated).turn, parts)
        journal.put(db, game_id, number, [new])


def _what_is_left(row: Row, version: int, rules: bytes) -> Row:
    """The second copies in a damaged entry, from which recovery can still make it again."""
    given = row.given if version == 1 else journal.inflated(row.given)
    row = row._replace(entry=b"", given=b"")
    with suppress(*journal.UNREADABLE, TypeError):
        command, answers = decode(given or b"", type=tuple[Raw, Raw])
        command = Raw(migrations.upgraded("command", command, version))
        row = row._replace(given=journal.packed_given(command, answers))
    if not journal.has_its_events(row):
        return row
    events = migrations.upgraded("events", row.events, version, rules)
    return row._replace(events=events, events_sum=rows.checksum(row.turn, events))

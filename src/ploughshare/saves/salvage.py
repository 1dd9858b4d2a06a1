"""Copying what can be read of a damaged database into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ploughshare.saves import migrations, schema
from ploughshare.saves.database import FILE_NAME, reader
from ploughshare.saves.errors import SaveError

_LONGEST_GAP = 20_000
"""After this many rows in a row that cannot be read, a table is taken to have ended."""


def salvage(folder: Path, into: Path) -> None:
    """The damaged file is only read."""
    file, new = folder / FILE_NAME, into / FILE_NAME
    if not file.exists():
        raise SaveError(f"There is no {file}.")
    if new.exists():
        raise SaveError(f"{new} exists already. Give a new folder.")
    try:
        with closing(reader(file)) as old:
            # With this, SQLite reads on in a file that has been cut short.
            old.execute("PRAGMA writable_schema = ON")
            if not 1 <= (version := schema.format_of(old)) <= migrations.current():
                raise SaveError(f"{file} is in no format that this release can read.")
            into.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(new)) as db, db:
                schema.create(db, version)
                _copy(old, db)
    except sqlite3.Error as error:
        raise SaveError(
            f"Nothing could be salvaged from {file}: {error}. "
            "Move it away to start afresh, and import any exports that you have."
        ) from error


def _copy(old: sqlite3.Connection, db: sqlite3.Connection) -> None:
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for row in _readable(old, table):
            with suppress(sqlite3.IntegrityError):
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    # A game whose own row is lost shows as damaged, and is recovered from its spare.
    db.execute("INSERT OR IGNORE INTO games (id, updated) SELECT id, '' FROM spares")


def _readable(old: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    after = gap = 0
    while gap < _LONGEST_GAP:
        try:
            row = old.execute(query, (after,)).fetchone()
        except sqlite3.Error:
            after, gap = after + 1, gap + 1
            continue
        if row is None:
            return
        after, gap = max(row[0], after + 1), 0
        yield row[1:]

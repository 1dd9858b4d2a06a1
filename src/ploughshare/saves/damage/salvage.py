"""Copying what can be read of a damaged database into a new one, and the rest from backups."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw
from msgspec.json import decode

from ploughshare.saves import journal, rows, schema, summed
from ploughshare.saves.connections import connect, reader
from ploughshare.saves.damage import backups
from ploughshare.saves.database import file_in
from ploughshare.saves.errors import SaveError
from ploughshare.saves.formats import migrations

GAME_TABLES = ("games", "spares", "journal")
_NOT_JSON = (*GAME_TABLES, "reviews")
"""Their rows hold packed bytes, and only a checksum shows damage."""

_LONGEST_GAP = 20_000
"""After this many rows in a row that cannot be read, a table is taken to have ended."""

Key = tuple[Any, ...]


@dataclass
class Table:
    """What became of a table's rows, each known by its primary key."""

    whole: bool = False
    """The damaged file gave every row."""
    keys: set[Key] | None = None
    """The rows that it had, if that is known: an index can outlive its table."""
    damaged: set[Key] = field(default_factory=set)
    """Rows that were read, and fail their checksums. A backup's are taken in their place."""
    restored: set[Key] = field(default_factory=set)
    lost: int = 0


@dataclass
class Copied:
    tables: dict[str, Table]
    backup_made: datetime | None = None
    """Of the oldest backup that was needed."""
    unchanged: set[str] = field(default_factory=set)
    """The games that have not moved since they were backed up."""


def copy_out(folder: Path, into: Path) -> Copied:
    """The damaged file and its backups are only read."""
    file, new = file_in(folder.absolute()), file_in(into.absolute())
    if new.exists():
        raise SaveError(f"{new} exists already. Give a new folder.")
    with closing(connect(None)) as db:
        try:
            copied = _gather(db, file)
            into.mkdir(parents=True, exist_ok=True)
            db.execute("VACUUM INTO ?", (new.as_uri(),))
        except sqlite3.Error as error:
            raise SaveError(f"Nothing was salvaged into {into}: {error}.") from error
    return copied


def _gather(db: sqlite3.Connection, file: Path) -> Copied:
    found = _lift(file, db)
    if not found:
        schema.create(db, migrations.current())
    copied = Copied({name: found.get(name, Table()) for name in _tables(db)})
    wanted = [name for name, table in copied.tables.items() if not table.whole]
    for backup in backups.newest_first(file):
        if wanted:
            wanted = _fill(db, backup, wanted, copied)
    if not found and not copied.backup_made:
        raise SaveError(
            f"{file} {'cannot be read' if file.exists() else 'does not exist'}, and has no backup. "
            "Start afresh, and import any exports that you have."
        )
    _mend(db, copied)
    return copied


def _lift(file: Path, db: sqlite3.Connection) -> dict[str, Table]:
    """Copy a file's readable rows into an empty database, and bring that up to date."""
    with closing(reader(file)) if file.exists() else closing(connect(None)) as old:
        try:
            # With this, SQLite reads on in a file that has been cut short.
            old.execute("PRAGMA writable_schema = ON")
            version = schema.format_of(old)
        except sqlite3.Error:
            return {}
        if version > migrations.current():
            raise SaveError(f"{file} is from a newer Ploughshare. Upgrade to salvage it.")
        if version < 1:
            return {}
        schema.create(db, version)
        found = {name: _copy(old, db, name) for name in _tables(db)}
    schema.migrate(db, version)
    found = {name: found.get(name, Table(whole=True)) for name in _tables(db)}
    for name, key in _damaged(db):
        found[name].whole = False
        found[name].damaged.add(key)
    return found


def _copy(old: sqlite3.Connection, db: sqlite3.Connection, name: str) -> Table:
    table = Table(whole=True)
    for row in _rows(old, name):
        if not (row and (name in _NOT_JSON or _is_json(row)) and _insert(db, name, row)):
            table.whole = False
    with suppress(sqlite3.Error):
        table.keys = set(old.execute(f"SELECT {_key(db, name)} FROM {name}"))
        table.whole &= len(table.keys) <= _count(db, name)
    return table


def _damaged(db: sqlite3.Connection) -> Iterator[tuple[str, Key]]:
    """The table and key of every row that fails its checksums."""
    for table in ("games", "spares"):
        query = f"SELECT id, checksum, rules, seed, details, head FROM {table}"
        for game_id, total, *front in db.execute(query):
            if not rows.Front(*front).is_as_written(total):
                yield table, (game_id,)
    for game_id, number, *row in db.execute(f"SELECT game, number, {journal.COLUMNS} FROM journal"):
        if not journal.is_sound(journal.Row(*row)):
            yield "journal", (game_id, number)
    for table in summed.COLUMNS:
        for number in summed.unsound(db, table):
            query = f"SELECT {_key(db, table)} FROM {table} WHERE rowid = ?"
            yield table, db.execute(query, (number,)).fetchone()


def _fill(db: sqlite3.Connection, file: Path, wanted: list[str], copied: Copied) -> list[str]:
    """Take missing rows from one backup. Gives the tables that it too has lost part of."""
    with closing(connect(None)) as backup:
        if not (found := _lift(file, backup)):
            return wanted
        revisions = "SELECT id, revision FROM games"
        same = set(db.execute(revisions)) & set(backup.execute(revisions))
        copied.unchanged |= {game_id for game_id, _ in same}
        copied.backup_made = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        for name in wanted:
            _restore(db, backup, name, copied.tables[name], found[name].damaged)
    return [name for name in wanted if not found[name].whole]


def _restore(
    db: sqlite3.Connection, backup: sqlite3.Connection, name: str, table: Table, unsound: set[Key]
) -> None:
    columns = _key(db, name)
    width = columns.count(",") + 1
    for row in backup.execute(f"SELECT {columns}, * FROM {name} ORDER BY rowid"):
        key = row[:width]
        # What has since been deleted or undone does not come back.
        if key in unsound or (table.keys is not None and key not in table.keys):
            continue
        if _insert(db, name, row[width:], "REPLACE" if key in table.damaged else "IGNORE"):
            table.restored.add(key)
            table.damaged.discard(key)


def _mend(db: sqlite3.Connection, copied: Copied) -> None:
    # A game whose own row is lost shows as damaged, and is recovered from its spare.
    for name, column in (("spares", "id"), ("journal", "game")):
        db.execute(f"INSERT OR IGNORE INTO games (id, updated) SELECT {column}, '' FROM {name}")
    dropped: Counter[str] = Counter()
    for name in summed.COLUMNS:
        for number in summed.unsound(db, name):
            dropped[name] += db.execute(f"DELETE FROM {name} WHERE rowid = ?", (number,)).rowcount
    # The season that a tester had in hand at the backup may have been finished since.
    for (token,) in copied.tables["testers"].restored:
        db.execute("UPDATE testers SET sitting = NULL WHERE token = ?", (token,))
        summed.seal(db, "testers", "token = ?", token)
    # A tester's seasons are numbered by their order, so none can follow one that is lost.
    dropped["played_seasons"] += db.execute(_AFTER_A_GAP).rowcount
    while orphans := db.execute("PRAGMA foreign_key_check").fetchall():
        for name, row, *_ in orphans:
            dropped[name] += db.execute(f"DELETE FROM {name} WHERE rowid = ?", (row,)).rowcount
    for name, table in copied.tables.items():
        table.lost = dropped[name] if table.keys is None else len(table.keys) - _count(db, name)


_AFTER_A_GAP = """DELETE FROM played_seasons AS this WHERE number > (
    SELECT count(*) FROM played_seasons
    WHERE study = this.study AND tester = this.tester AND number <= this.number
)"""


def _rows(old: sqlite3.Connection, table: str) -> Iterator[Key | None]:
    """None stands for a row that cannot be read."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    after = gap = 0
    while gap < _LONGEST_GAP:
        try:
            row = old.execute(query, (after,)).fetchone()
        except sqlite3.Error:
            after, gap = after + 1, gap + 1
            yield None
            continue
        if row is None:
            return
        after, gap = max(row[0], after + 1), 0
        yield row[1:]


def _is_json(row: Key) -> bool:
    try:
        for value in row:
            if isinstance(value, bytes):
                decode(value, type=Raw)
    except DecodeError:
        return False
    return True


def _insert(db: sqlite3.Connection, table: str, row: Key, clash: str = "IGNORE") -> bool:
    query = f"INSERT OR {clash} INTO {table} VALUES ({', '.join('?' * len(row))})"
    return bool(db.execute(query, row).rowcount)


def _tables(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _key(db: sqlite3.Connection, table: str) -> str:
    query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    return ", ".join(name for (name,) in db.execute(query, (table,)))


def _count(db: sqlite3.Connection, table: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])

"""The SQLite file: opening it, and one transaction at a time."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from ploughshare.saves import migrations, schema
from ploughshare.saves.errors import SaveError

FILE_NAME = "ploughshare.sqlite3"

_PATIENCE = 10
"""Seconds to wait for another process."""
_SMALLEST_FILE = 512
_BROKEN = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_READ_ONLY = "the folder or the file is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is holding the file",
}
_WAY_FORWARD = (
    "It has been left as it is. `ploughshare games salvage NEW_FOLDER` copies out whatever can "
    "be read. To start afresh, move the file away, or give another folder with --data."
)


class Database:
    """Safe to share between threads, and between processes on one folder."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, it lives in memory."""
        self._file = None if folder is None else folder / FILE_NAME
        self._place = str(self._file or "memory")
        self._lock = threading.RLock()
        self.unwritable: str | None = None
        """Why it is open only for reading, if it is."""
        try:
            self._connection = self._open()
        except (OSError, sqlite3.Error) as error:
            raise self._failure("The saves cannot be opened", error) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction(write=False) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._transaction(write=True) as connection:
            yield connection

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                if write and self.unwritable:
                    # There may be room by now.
                    self._connection.close()
                    self._connection = self._open()
                    if self.unwritable:
                        raise SaveError(f"Nothing was saved: {self.unwritable} ({self._place}).")
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    # A newer release may have migrated the file since it was opened.
                    self._format(self._connection)
                    yield self._connection
            except (OSError, sqlite3.Error) as error:
                what = "Nothing was saved" if write else "The saves cannot be read"
                raise self._failure(what, error) from error

    def _open(self) -> sqlite3.Connection:
        file = self._file
        if file is None:
            return self._prepared(_connect(":memory:"))
        if not (file.exists() and file.stat().st_size):
            file.parent.mkdir(parents=True, exist_ok=True)
            return self._prepared(_connect(_address(file, "mode=rwc")))
        if file.stat().st_size < _SMALLEST_FILE:
            raise self._not_ours()
        # Merely closing a writer can alter a file, so a reader looks at it first.
        with closing(reader(file)) as looking:
            self._vet(looking)
        try:
            connection = self._prepared(_connect(_address(file, "mode=rw")))
        except (OSError, sqlite3.OperationalError) as error:
            self.unwritable = _cause(error)
            return self._for_reading(file)
        self.unwritable = None
        return connection

    def _for_reading(self, file: Path) -> sqlite3.Connection:
        connection = reader(file)
        if (version := self._format(connection)) == migrations.current():
            return connection
        copy = _connect(":memory:")
        with closing(connection):
            connection.backup(copy)
        _bring_up(copy, version)
        return copy

    def _prepared(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        try:
            _use_log(connection)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if (version := self._format(connection)) < migrations.current():
                    if version and self._file:
                        _keep_copy(self._file, version)
                    _bring_up(connection, version)
        except BaseException:
            connection.close()
            raise
        return connection

    def _vet(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN")
        version = self._format(connection)
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if (tables or version) and not (version > 0 and "journal" in tables):
            raise self._not_ours()

    def _format(self, connection: sqlite3.Connection) -> int:
        if (version := schema.format_of(connection)) > migrations.current():
            raise SaveError(f"{self._place} is from a newer Ploughshare. Upgrade to open it.")
        return version

    def _not_ours(self) -> SaveError:
        return SaveError(
            f"{self._place} is damaged, or is not Ploughshare's database. {_WAY_FORWARD}"
        )

    def _failure(self, what: str, error: OSError | sqlite3.Error) -> SaveError:
        if _code(error) in _BROKEN:
            return SaveError(f"{what}: {self._not_ours()}")
        return SaveError(f"{what}: {_cause(error)} ({self._place}).")


def reader(file: Path) -> sqlite3.Connection:
    """A connection that cannot write, and that works where nothing can be written."""
    connection = _connect(_address(file, "mode=ro"))
    try:
        schema.format_of(connection)
    except sqlite3.Error as error:
        connection.close()
        if _code(error) == sqlite3.SQLITE_BUSY:
            raise
    else:
        return connection
    log = Path(f"{file}-wal")
    if not (log.exists() and log.stat().st_size):
        return _connect(_address(file, "immutable=1"))
    # The log holds the latest moves. This reads it with no index file beside it.
    system = "win32" if os.name == "nt" else "unix"
    connection = _connect(_address(file, f"mode=ro&vfs={system}-none"))
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _address(file: Path, options: str) -> str:
    return f"{file.absolute().as_uri()}?{options}"


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        address, timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    # Damaged text is for the checksums to find.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def _use_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait its turn for this, as it must when two servers start together."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _bring_up(connection: sqlite3.Connection, version: int) -> None:
    if version:
        schema.migrate(connection, version)
    else:
        schema.create(connection, migrations.current())


def _keep_copy(file: Path, version: int) -> None:
    """It takes its name only once it is whole."""
    part = file.with_suffix(".part")
    part.unlink(missing_ok=True)
    try:
        with closing(reader(file)) as source, closing(sqlite3.connect(part)) as copy:
            source.backup(copy)
        part.rename(file.with_suffix(f".format-{version}.{datetime.now(UTC):%Y%m%d-%H%M%S}.bak"))
    finally:
        part.unlink(missing_ok=True)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: OSError | sqlite3.Error) -> str:
    return _CAUSES.get(_code(error)) or getattr(error, "strerror", None) or str(error)

"""The SQLite file: opening it, and one transaction at a time."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import TypeVar

from ploughshare.saves import schema
from ploughshare.saves.connections import FILE_NAME, PATIENCE, code_of, connect, reader
from ploughshare.saves.damage import backups
from ploughshare.saves.damage.watch import Watch
from ploughshare.saves.errors import SaveError
from ploughshare.saves.formats import migrations

_Folder = TypeVar("_Folder", bound=PurePath)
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
    "be read, and takes the rest from a backup. To start afresh, move the file away, or give "
    "another folder with --data."
)


class Database:
    """Safe to share between threads, and between processes on one folder."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, it lives in memory."""
        self._file = None if folder is None else file_in(folder.absolute())
        self._place = str(self._file or "memory")
        self._lock = threading.RLock()
        self.unwritable: str | None = None
        """Why it is open only for reading, if it is."""
        self._let_go = False
        self._watch: Watch | None = None
        try:
            self._backups = backups.Backups(self._file) if self._file else None
            self._connection = self._open()
        except (OSError, sqlite3.Error) as error:
            raise self._failure("The saves cannot be opened", error) from error

    def close(self) -> None:
        with self._lock:
            with suppress(OSError, sqlite3.Error):
                if self._is_in_place() and self._backups:
                    self._backups.finish()
            self._watch = None
            self._connection.close()

    def load(self, image: bytes) -> None:
        """Make a new database in memory a copy of another, brought up to the present format."""
        try:
            self._connection.deserialize(image)
            with self._connection:
                self._vet(self._connection)
            self._prepared(self._connection)
        except sqlite3.Error as error:
            raise self._failure("The saves cannot be opened", error) from error

    def image(self) -> bytes:
        """The bytes that its file would hold."""
        return self._connection.serialize()

    @property
    def rows_written(self) -> int:
        return self._connection.total_changes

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
                if write:
                    self._require_writable()
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    # A newer release may have migrated the file since it was opened.
                    self._format(self._connection)
                    if write and self._watch:
                        self._watch.count_write(self._connection)
                    yield self._connection
                if write and self._backups:
                    self._backups.note_change()
            except (OSError, sqlite3.Error) as error:
                what = "Nothing was saved" if write else "The saves cannot be read"
                raise self._failure(what, error) from error

    def _require_writable(self) -> None:
        if self._is_in_place() and self.unwritable:
            # There may be room by now.
            self._connection.close()
            self._connection = self._open()
        if self.unwritable:
            raise SaveError(f"Nothing was saved: {self.unwritable} ({self._place}).")

    def _is_in_place(self) -> bool:
        if self._watch and not self._watch.is_in_place(self._connection):
            copy = self._watch.let_go(self._connection)
            self._watch, self._let_go = None, True
            kept = f"The games so far are kept in {copy.name}" if copy else "Export your games"
            self.unwritable = (
                f"the database was deleted or replaced while in use. {kept}. "
                "Start Ploughshare again to play on"
            )
        return not self._let_go

    def _open(self) -> sqlite3.Connection:
        file = self._file
        if file is None:
            return self._prepared(connect(None))
        if not (file.exists() and file.stat().st_size):
            file.parent.mkdir(parents=True, exist_ok=True)
            if self._backups:
                self._backups.start_afresh()
            return self._prepared(connect(file))
        if file.stat().st_size < _SMALLEST_FILE:
            raise self._not_ours()
        # Merely closing a writer can alter a file, so a reader looks at it first.
        with closing(reader(file)) as looking:
            self._vet(looking)
        try:
            connection = self._prepared(connect(file, "mode=rw"))
        except (OSError, sqlite3.OperationalError) as error:
            self.unwritable = _cause(error)
            return self._for_reading(file)
        self.unwritable = None
        return connection

    def _for_reading(self, file: Path) -> sqlite3.Connection:
        connection = reader(file)
        if (version := self._format(connection)) == migrations.current():
            return connection
        copy = connect(None)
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
                        with closing(reader(self._file)) as source:
                            backups.keep(source, self._file, f"format-{version}")
                    _bring_up(connection, version)
            self._watch = Watch(self._file) if self._file else None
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
        if code_of(error) in _BROKEN:
            return SaveError(f"{what}: {self._not_ours()}")
        return SaveError(f"{what}: {_cause(error)} ({self._place}).")


def file_in(folder: _Folder) -> _Folder:
    if folder.drive.startswith("\\\\"):
        raise SaveError(
            f"{folder} is a network (UNC) path, where games cannot be kept safely. "
            "Give a folder on this computer's own disk with --data."
        )
    return folder / FILE_NAME


def _use_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait its turn for this, as it must when two servers start together."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _bring_up(connection: sqlite3.Connection, version: int) -> None:
    if version:
        schema.migrate(connection, version)
    else:
        schema.create(connection, migrations.current())


def _cause(error: OSError | sqlite3.Error) -> str:
    return _CAUSES.get(code_of(error)) or getattr(error, "strerror", None) or str(error)

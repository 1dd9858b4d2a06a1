"""The SQLite file: opening it, and one transaction at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ploughshare.saves.errors import SaveError

FORMAT = 1
FILE_NAME = "ploughshare.sqlite3"

_TABLES = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        rules BLOB NOT NULL,
        seed TEXT NOT NULL,
        details BLOB NOT NULL,
        revision INTEGER NOT NULL,
        head INTEGER NOT NULL,
        updated TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE journal (
        game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
        number INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        command BLOB NOT NULL,
        answers BLOB NOT NULL,
        events BLOB NOT NULL,
        sealed INTEGER NOT NULL,
        engine TEXT NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (game, number)
    )""",
    "CREATE INDEX journal_by_turn ON journal (game, turn)",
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


class Database:
    """Safe to share between threads, and between processes on one folder."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, it lives in memory."""
        self._place = "memory" if folder is None else str(folder / FILE_NAME)
        self._lock = threading.RLock()
        try:
            if folder is not None:
                folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                ":memory:" if folder is None else self._place,
                timeout=10,
                isolation_level=None,
                check_same_thread=False,
            )
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise SaveError(f"The saves in {self._place} cannot be opened: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN", "The saves cannot be read") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._transaction("BEGIN IMMEDIATE", "Nothing was saved") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str, failure: str) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute(begin)
                    yield self._connection
            except sqlite3.Error as error:
                raise SaveError(f"{failure}: {error} ({self._place}).") from error

    def _prepare(self) -> None:
        if self._format() > FORMAT:
            raise SaveError(f"{self._place} is from a newer Ploughshare. Upgrade to open it.")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._connection.execute(f"PRAGMA {pragma}")
        with self.writing() as connection:
            if self._format() == 0:
                for table in _TABLES:
                    connection.execute(table)
                connection.execute(f"PRAGMA user_version = {FORMAT}")

    def _format(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

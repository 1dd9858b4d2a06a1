"""Ways to connect to an SQLite file."""

import os
import sqlite3
from pathlib import Path

FILE_NAME = "ploughshare.sqlite3"
PATIENCE = 10
"""Seconds to wait for another process."""


def connect(file: Path | None, options: str = "mode=rwc") -> sqlite3.Connection:
    """With no file, to a new database in memory."""
    address = f"{file.absolute().as_uri()}?{options}" if file else ":memory:"
    connection = sqlite3.connect(
        address, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )
    # Damaged text is for the checksums to find.
    connection.text_factory = lambda text: text.decode(errors="replace")
    # A plain fsync on macOS leaves the data in the drive's cache.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def reader(file: Path) -> sqlite3.Connection:
    """A connection that cannot write, and that works where nothing can be written."""
    connection = connect(file, "mode=ro")
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        connection.close()
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise
    else:
        return connection
    log = log_of(file)
    if not (log.exists() and log.stat().st_size):
        return connect(file, "immutable=1")
    # The log holds the latest moves. This reads it with no index file beside it.
    system = "win32" if os.name == "nt" else "unix"
    connection = connect(file, f"mode=ro&vfs={system}-none")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def log_of(file: Path) -> Path:
    return Path(f"{file}-wal")


def code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF

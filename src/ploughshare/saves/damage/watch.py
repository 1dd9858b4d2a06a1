"""Noticing that the file has been deleted or replaced while it is open, which SQLite does not."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ploughshare.saves.connections import connect, log_of
from ploughshare.saves.damage import backups

_WRAP = 2**31


class Watch:
    """A file that is copied over keeps its inode, so writes are also counted in its header.

    The count in the file trails that in the log, and never goes back.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._inodes = _inode(file), _inode(log_of(file))
        self._modified = file.stat().st_mtime_ns
        self._count = self._count_in_file() or 0

    def count_write(self, db: sqlite3.Connection) -> None:
        db.execute(f"PRAGMA application_id = {(_count(db) + 1) % _WRAP}")

    def is_in_place(self, db: sqlite3.Connection) -> bool:
        return self._has_its_inodes() and not self._is_overwritten(db)

    def let_go(self, db: sqlite3.Connection) -> Path | None:
        """Leave whatever is there now unharmed. Gives a copy of the games, if one could be made."""
        file, log, copy = self._file, log_of(self._file), None
        with suppress(OSError, sqlite3.Error):
            if self._has_its_inodes():
                # Closing writes the log into the open file, so the newcomer gets another inode.
                Path(shutil.copy(file, file.with_suffix(".part"))).replace(file)
            else:
                copy = backups.keep(db, file, "rescued")
        with suppress(OSError, sqlite3.Error):
            # The next to open the folder would take this log for that of the new file.
            if _inode(log) == self._inodes[1]:
                log.unlink()
                Path(f"{file}-shm").unlink()
            db.execute("PRAGMA wal_checkpoint")
        return copy

    def _has_its_inodes(self) -> bool:
        return (_inode(self._file), _inode(log_of(self._file))) == self._inodes

    def _is_overwritten(self, db: sqlite3.Connection) -> bool:
        if (modified := self._file.stat().st_mtime_ns) == self._modified:
            return False
        count = self._count_in_file()
        if count is None or (count - self._count) % _WRAP > (_count(db) - self._count) % _WRAP:
            return True
        self._modified, self._count = modified, count
        return False

    def _count_in_file(self) -> int | None:
        with suppress(sqlite3.Error), closing(connect(self._file, "immutable=1")) as file:
            # Another process may be halfway through lengthening it.
            file.execute("PRAGMA writable_schema = ON")
            return _count(file)
        return None


def _count(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA application_id").fetchone()[0])


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None

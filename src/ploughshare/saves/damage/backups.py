"""Copies beside the database: one for each of the last days of play, and some kept for good."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

from ploughshare.saves.connections import connect, reader

DAYS_KEPT = 3
INTERVAL = 600
"""Seconds of play between two backups."""


class Backups:
    """One that fails stops no play, and leaves the last as it was."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._behind = False
        self._copying: Thread | None = None
        self._due = max((each.stat().st_mtime for each in _daily(file)), default=0) + INTERVAL

    def start_afresh(self) -> None:
        """A new database's backups must not push out all that is left of the one before."""
        for last in _daily(self._file)[:1]:
            with suppress(FileNotFoundError):
                last.rename(_lasting(self._file, "earlier"))
        self._due = time.time() + INTERVAL

    def note_change(self) -> None:
        self._behind = time.time() < self._due
        if not self._behind:
            self._due = time.time() + INTERVAL
            self._copying = Thread(target=self._make)
            self._copying.start()

    def finish(self) -> None:
        if self._copying:
            self._copying.join()
        if self._behind:
            self._behind = False
            self._make()

    def _make(self) -> None:
        file = self._file
        with suppress(OSError, sqlite3.Error), closing(reader(file)) as source:
            with _written(file.with_suffix(f".{_now():%Y-%m-%d}.bak")) as part:
                # This reads every row, so a damaged file never replaces a sound backup.
                source.execute("VACUUM INTO ?", (part.as_uri(),))
            # A process that was killed in mid-copy leaves its part behind.
            parts = (each for each in file.parent.glob(f"{file.stem}.*.part") if _is_old(each))
            for each in (*_daily(file)[DAYS_KEPT:], *parts):
                each.unlink()


def keep(source: sqlite3.Connection, file: Path, label: str) -> Path:
    """Make a copy that no later one replaces."""
    target = _lasting(file, label)
    with _written(target) as part, closing(connect(part)) as copy:
        source.backup(copy)
    return target


def newest_first(file: Path) -> list[Path]:
    copies = file.parent.glob(f"{file.stem}.*.bak")
    return sorted(copies, key=lambda each: each.stat().st_mtime, reverse=True)


@contextmanager
def _written(target: Path) -> Iterator[Path]:
    """It takes its name only once it is whole."""
    part = target.with_suffix(f".{secrets.token_hex(4)}.part")
    try:
        yield part
        with part.open("rb+") as written:
            os.fsync(written.fileno())
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def _daily(file: Path) -> list[Path]:
    return sorted(file.parent.glob(f"{file.stem}.????-??-??.bak"), reverse=True)


def _lasting(file: Path, label: str) -> Path:
    return file.with_suffix(f".{label}.{_now():%Y%m%d-%H%M%S}.bak")


def _is_old(file: Path) -> bool:
    return file.stat().st_mtime < time.time() - INTERVAL


def _now() -> datetime:
    return datetime.now(UTC)

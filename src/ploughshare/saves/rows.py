"""Games as rows of the database, with checksums, so that silent damage shows."""

import sqlite3
import zlib
from typing import NamedTuple

from msgspec import Raw

from ploughshare.saves import limits
from ploughshare.saves.errors import Damaged, NoSuchGame

_WIDE = 2**32
"""Added to a game's checksum, so that its row keeps one length. SQLite then writes only the page
that has changed, and not all the rules again."""


class Front(NamedTuple):
    """What a game holds beside its journal."""

    rules: bytes
    seed: bytes
    details: bytes
    head: int

    @property
    def checksum(self) -> int:
        return checksum(self.head, self.rules, self.seed, self.details)

    def is_as_written(self, total: object) -> bool:
        """Format 1 has the bare checksum."""
        return total in (bare := self.checksum, bare + _WIDE)


def checksum(*parts: object) -> int:
    """A damaged column can hold a value of any type."""
    total = 0
    for part in parts:
        content = part if isinstance(part, (bytes, Raw)) else repr(part).encode()
        total = zlib.crc32(content, total)
    return total


def front(db: sqlite3.Connection, game_id: str, table: str = "games") -> Front:
    """From `games`, or the second copy from `spares`. Raises Damaged."""
    row = db.execute(
        f"SELECT rules, seed, details, head, checksum FROM {table} WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise NoSuchGame(game_id)
    found = Front(*row[:-1])
    if not found.is_as_written(row[-1]):
        raise Damaged(game_id, "its rules or details are not as they were written")
    return found


def put_front(db: sqlite3.Connection, game_id: str, new: Front, table: str = "games") -> None:
    for part, content in (("its rules", new.rules), ("its details", new.details)):
        limits.hold_part(len(content), part)
    db.execute(
        f"UPDATE {table} SET rules = ?, seed = ?, details = ?, head = ?, checksum = ? WHERE id = ?",
        (*new, new.checksum + _WIDE, game_id),
    )

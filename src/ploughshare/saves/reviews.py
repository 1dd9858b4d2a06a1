"""A colony's review, kept beside it with a record of the history that it was made from."""

import sqlite3
import struct
from typing import NamedTuple

from ploughshare.saves.errors import Deleted
from ploughshare.saves.rows import checksum


class Kept(NamedTuple):
    version: int
    """Of the analysis."""
    history: bytes
    report: bytes
    results: bytes


def history(db: sqlite3.Connection, game_id: str, head: int, turn: int, *, whole: bool) -> bytes:
    """The checksums of the entries up to this turn's opening, or through the whole of it.

    So a game that has only been played further has a history that starts with its old one.
    """
    query = (
        "SELECT turn, CAST(entry_sum AS INTEGER) FROM journal"
        " WHERE game = ? AND number <= ? AND turn <= ? ORDER BY number"
    )
    sums = []
    for entry_turn, entry_sum in db.execute(query, (game_id, head, turn)):
        sums.append(entry_sum)
        if entry_turn == turn and not whole:
            break
    return struct.pack(f"<{len(sums)}q", *sums)


def find(db: sqlite3.Connection, game_id: str) -> Kept | None:
    """A damaged one is as good as none, since it can be made again."""
    query = f"SELECT checksum, {', '.join(Kept._fields)} FROM reviews WHERE game = ?"
    row = db.execute(query, (game_id,)).fetchone()
    return Kept(*row[1:]) if row and checksum(*row[1:]) == row[0] else None


def put(db: sqlite3.Connection, game_id: str, kept: Kept) -> None:
    """Raises Deleted."""
    if not db.execute("SELECT 1 FROM games WHERE id = ? AND NOT deleted", (game_id,)).fetchone():
        raise Deleted(game_id)
    query = "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)"
    db.execute(query, (game_id, *kept, checksum(*kept)))

"""Games as rows of the database, with checksums, so that silent damage shows."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.json import encode

from ploughshare.saves import limits
from ploughshare.saves.errors import Damaged, NoSuchGame
from ploughshare.saves.records import AnyEntry


class Front(NamedTuple):
    """What a game holds beside its journal."""

    rules: bytes
    seed: bytes
    details: bytes
    head: int

    @property
    def checksum(self) -> int:
        return checksum(self.head, self.rules, self.seed, self.details)


class Packed(NamedTuple):
    """A journal entry. Its events stand apart too, to be read without unpacking any state."""

    turn: int
    size: int
    given: bytes
    """A second copy of the command and answers, from which a damaged entry can be made again."""
    events: bytes
    events_sum: int
    entry_sum: int
    entry: bytes


def checksum(*parts: object) -> int:
    """A damaged column can hold a value of any type."""
    total = 0
    for part in parts:
        total = zlib.crc32(part if isinstance(part, bytes) else repr(part).encode(), total)
    return total


def packed(entry: AnyEntry) -> Packed:
    """Raises TooLarge."""
    limits.hold_state(entry.state)
    whole = encode(entry)
    limits.hold_bytes(len(whole), limits.MOST_PART_BYTES, "one entry")
    given = encode((entry.command, entry.answers))
    return packed_json(entry.state.turn, given, encode(entry.events), whole)


def packed_json(turn: int, given: bytes, events: bytes, whole: bytes) -> Packed:
    sums = checksum(turn, events), checksum(whole)
    return Packed(turn, len(whole), given, events, *sums, zlib.compress(whole, level=3))


def unpacked(entry: bytes, entry_sum: int) -> bytes | None:
    """An entry's JSON, or None if it is damaged."""
    try:
        whole = zlib.decompress(entry)
    except (zlib.error, TypeError):
        return None
    return whole if checksum(whole) == entry_sum else None


def put_entry(db: sqlite3.Connection, game_id: str, number: int, before: int, row: Packed) -> int:
    """`before` is the size of the journal so far, as exported. Gives its size with this entry."""
    total = before + row.size + len(",")
    db.execute(
        "INSERT OR REPLACE INTO journal"
        " (game, number, turn, total, given, events, events_sum, entry_sum, entry)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game_id, number, row.turn, total, *row[2:]),
    )
    return total


def front(db: sqlite3.Connection, game_id: str, table: str = "games") -> Front:
    """From `games`, or the second copy from `spares`. Raises Damaged."""
    row = db.execute(
        f"SELECT rules, seed, details, head, checksum FROM {table} WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise NoSuchGame(game_id)
    found = Front(*row[:-1])
    if found.checksum != row[-1]:
        raise Damaged(game_id, "its rules or details are not as they were written")
    return found


def damaged(db: sqlite3.Connection) -> Iterator[tuple[str, tuple[object, ...]]]:
    """The table and key of every row that is not as it was written."""
    for table in ("games", "spares"):
        query = f"SELECT id, checksum, rules, seed, details, head FROM {table}"
        for game_id, total, *parts in db.execute(query):
            if Front(*parts).checksum != total:
                yield table, (game_id,)
    query = "SELECT game, number, turn, events, events_sum, entry, entry_sum FROM journal"
    for game_id, number, turn, events, events_sum, *entry in db.execute(query):
        if checksum(turn, events) != events_sum or not unpacked(*entry):
            yield "journal", (game_id, number)


def put_front(db: sqlite3.Connection, game_id: str, new: Front, table: str = "games") -> None:
    for part, content in (("its rules", new.rules), ("its details", new.details)):
        limits.hold_bytes(len(content), limits.MOST_PART_BYTES, part)
    db.execute(
        f"UPDATE {table} SET rules = ?, seed = ?, details = ?, head = ?, checksum = ? WHERE id = ?",
        (*new, new.checksum, game_id),
    )

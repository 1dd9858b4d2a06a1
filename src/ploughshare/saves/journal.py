"""Journal entries as rows. Each holds its changes to the state, and some the whole state too."""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw
from msgspec.json import Decoder, decode, encode

from ploughshare.saves import changes, limits
from ploughshare.saves.records import AnyEntry
from ploughshare.saves.rows import checksum

WHOLE_EVERY = 32
"""Each entry whose number is a multiple of this holds its whole state. It is part of the format."""

Parts = dict[str, Raw]
"""An entry's JSON, by field. A stored one also has `changes` and `sum`, the checksum of its state,
and mostly lacks `state`. Those of format 1 all have their state, and neither of the others."""
parts_of = Decoder(Parts).decode

UNREADABLE = (ValueError, DecodeError)

Block = tuple[tuple[bytes, int], ...]
"""Packed entries and their checksums, from one whose state is whole."""

_OF_THE_STATE = ("state", "changes", "sum")


class Row(NamedTuple):
    turn: int
    total: int
    """The size of the journal so far, as its limit counts it."""
    given: bytes
    """A second copy of the command and answers, from which a damaged entry can be made again."""
    events: bytes
    """A second copy, which is read without unpacking any state."""
    events_sum: int
    entry: bytes
    entry_sum: int


COLUMNS = ", ".join(Row._fields)


class Writer:
    """Packs one entry after another."""

    def __init__(self, number: int = 0, total: int = 0, state: Raw | None = None) -> None:
        """`total` and `state` are those of the entry before this number."""
        self._number, self._total, self._state = number, total, state

    @property
    def state(self) -> Raw:
        """That of the entry that was packed last."""
        return Raw(encode(self._state))

    def pack(self, entry: AnyEntry) -> Row:
        """Raises TooLarge."""
        limits.hold(self._number + 1, limits.MOST_ENTRIES, "commands")
        limits.hold_state(entry.state)
        parts = {field: Raw(encode(getattr(entry, field))) for field in entry.__struct_fields__}
        limits.hold_part(sum(map(len, parts.values())), "one entry")
        row = self.pack_json(entry.state.turn, parts)
        limits.hold_bytes(row.total, limits.MOST_JOURNAL_BYTES, "its journal")
        return row

    def pack_json(self, turn: int, parts: Parts) -> Row:
        state = changes.opened(parts["state"])
        stored: dict[str, Any] = without_state(parts)
        # The order of keys, which an export spells out, can double these.
        self._total += 2 * len(encode(stored))
        if self._state is not None:
            stored["changes"] = Raw(encode(changes.between(self._state, state)))
            self._total += len(stored["changes"])
        if whole := self._state is None or not self._number % WHOLE_EVERY:
            stored["state"] = parts["state"]
        content = encode(stored | {"sum": checksum(parts["state"])})
        entry, events = zlib.compress(content, level=3), bytes(parts["events"])
        self._total += len(entry) * whole
        self._number, self._state = self._number + 1, state
        given = packed_given(parts["command"], parts["answers"])
        sums = checksum(turn, events), checksum(content)
        return Row(turn, self._total, given, events, sums[0], entry, sums[1])

    def skip_to(self, number: int) -> None:
        """Pass over entries that are damaged or missing."""
        self._number, self._state = number, None


class Reader:
    """Gives one entry after another its whole state."""

    def __init__(self, state: Raw | None = None) -> None:
        self._state: changes.Value = state

    def follow(self, stored: Parts) -> None:
        """Raises one of UNREADABLE."""
        if "state" in stored:
            self._state = stored["state"]
        elif "changes" in stored and self._state is not None:
            self._state = changes.applied(self._state, decode(stored["changes"]))
        else:
            raise ValueError("it has no state")

    def whole(self, stored: Parts) -> Parts:
        """Raises one of UNREADABLE."""
        self.follow(stored)
        # What is left open is slow to write out again and again.
        if type(self._state) is dict:
            self._state = {field: _closed(value) for field, value in self._state.items()}
        state = encode(self._state)
        if "sum" in stored and checksum(state) != decode(stored["sum"]):
            raise ValueError("it does not follow from the entry before")
        return without_state(stored) | {"state": Raw(state)}


def _closed(value: changes.Value) -> Raw:
    return value if type(value) is Raw else Raw(encode(value))


def without_state(parts: Parts) -> Parts:
    return {field: value for field, value in parts.items() if field not in _OF_THE_STATE}


def unpacked(entry: bytes, entry_sum: int) -> Parts | None:
    """None if it is damaged."""
    content = inflated(entry)
    return parts_of(content) if content and checksum(content) == entry_sum else None


def inflated(packed: bytes) -> bytes | None:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError):
        return None


def packed_given(command: Raw, answers: Raw) -> bytes:
    """Compressed for the sake of zlib's own checksum."""
    return zlib.compress(encode((command, answers)), level=0)


def block_start(number: int) -> int:
    """The entry from which this one's state is worked out."""
    return number - number % WHOLE_EVERY


def last_of(block: Block) -> Parts | None:
    """The last of these entries, whole, or None if any is damaged."""
    stored = [parts for each in block if (parts := unpacked(*each))]
    if len(stored) < len(block):
        return None
    reader = Reader()
    try:
        for parts in stored[:-1]:
            reader.follow(parts)
        return reader.whole(stored[-1])
    except UNREADABLE:
        return None


def put(db: sqlite3.Connection, game_id: str, first: int, new: Iterable[Row]) -> None:
    db.executemany(
        f"INSERT OR REPLACE INTO journal (game, number, {COLUMNS})"
        f" VALUES (?, ?{', ?' * len(Row._fields)})",
        ((game_id, number, *row) for number, row in enumerate(new, first)),
    )


def has_its_events(row: Row) -> bool:
    return checksum(row.turn, row.events) == row.events_sum


def is_sound(row: Row) -> bool:
    return has_its_events(row) and unpacked(row.entry, row.entry_sum) is not None

"""What is left of a damaged game. Nothing here writes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.core.questions import Answers
from ploughshare.saves import limits, rows
from ploughshare.saves.database import Database
from ploughshare.saves.errors import Damaged, NoSuchGame, SaveError
from ploughshare.saves.records import AnyEntry, Entry, Header, entry_decoder, types_of
from ploughshare.saves.store import Store, header_of

UNKNOWN_HEAD = limits.MOST_ENTRIES

Remake = Callable[[AnyEntry | None, AnyEntry], AnyEntry | None]
"""Given the entry before, and one that holds only a command and answers, plays that command."""


def sound_header(database: Database, game_id: str) -> Header:
    """The game's own, or else its spare, which knows neither the head nor any open question."""
    with database.reading() as db:
        with suppress(Damaged, msgspec.DecodeError):
            return header_of(game_id, rows.front(db, game_id))
        try:
            spare = header_of(game_id, rows.front(db, game_id, "spares"))
        except (Damaged, NoSuchGame, msgspec.DecodeError):
            raise SaveError(f"Both copies of the rules of game {game_id} are damaged.") from None
    return headless(spare)


def headless(header: Header) -> Header:
    """For a game that is to go as far as its journal does."""
    return replace(header, head=UNKNOWN_HEAD, details=header.details.settled())


def sound_journal(store: Store, header: Header, remake: Remake) -> Iterator[AnyEntry]:
    """Up to the first entry that is damaged and cannot be made again to match its checksum."""
    query = "SELECT given, entry, entry_sum FROM journal WHERE game = ? AND number = ?"
    entry = None
    for number in range(header.head + 1):
        with store.database.reading() as db:
            row = db.execute(query, (header.id, number)).fetchone()
        entry = _sound(header, entry, remake, *row) if row else None
        if entry is None:
            if not number:
                raise SaveError(f"Game {header.id} has no good turn: its founding is damaged.")
            return
        yield entry


def _sound(
    header: Header, before: AnyEntry | None, remake: Remake, given: bytes, blob: bytes, total: int
) -> AnyEntry | None:
    pair: Any = tuple
    try:
        if whole := rows.unpacked(blob, total):
            return entry_decoder(header.rules).decode(whole)
        command, answers = decode(given, type=pair[types_of(header.rules)[1] | None, Answers])
    except (msgspec.DecodeError, TypeError, UnicodeError):
        return None
    again = remake(before, Entry(command, answers, (), None, sealed=False, engine=""))
    if again is None:
        return None
    # The checksum covers the engine's version, which may be that of an earlier release.
    versions = [again, replace(again, engine=before.engine)] if before else [again]
    return next((each for each in versions if rows.checksum(encode(each)) == total), None)

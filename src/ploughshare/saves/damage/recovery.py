"""What is left of a damaged game. Nothing here writes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.core.questions import Answers
from ploughshare.saves import journal, limits, rows
from ploughshare.saves.database import Database
from ploughshare.saves.errors import Damaged, NoSuchGame, SaveError
from ploughshare.saves.formats.likeness import bears_out
from ploughshare.saves.journal import Reader, Row
from ploughshare.saves.records import AnyEntry, Entry, Header, JournalDecoder, types_of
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
    """Up to the first entry that can be neither read, nor made again as it was."""
    query = f"SELECT {journal.COLUMNS} FROM journal WHERE game = ? AND number = ?"
    reader, decoder = Reader(), JournalDecoder(header.rules)
    entry, remade = None, False
    for number in range(header.head + 1):
        with store.database.reading() as db:
            found = db.execute(query, (header.id, number)).fetchone()
        before, entry = entry, None
        if found:
            row = Row(*found)
            stored = journal.unpacked(row.entry, row.entry_sum)
            try:
                entry = decoder.decode(reader.whole(stored or {}))
                remade = False
            except journal.UNREADABLE:
                # Stored changes need not fit a state that a later release has made again. If they
                # fit none that was stored, they are from another line of play, which was undone.
                if remade or not stored:
                    entry, remade = _made_again(header, before, remake, row), True
                    reader = Reader(Raw(encode(entry.state)) if entry else None)
        if entry is None:
            if not number:
                raise SaveError(f"Game {header.id} has no good turn: its founding is damaged.")
            return
        yield entry


def _made_again(
    header: Header, before: AnyEntry | None, remake: Remake, row: Row
) -> AnyEntry | None:
    """It is held to the events that were stored, not to their bytes, which a new field alters."""
    pair: Any = tuple
    _, command_type, event_type = types_of(header.rules)
    try:
        given = journal.inflated(row.given) or b""
        command, answers = decode(given, type=pair[command_type | None, Answers])
        again = remake(before, Entry(command, answers, (), None, sealed=False, engine=""))
        if again is None:
            return None
        if not journal.has_its_events(row):
            # With nothing to compare, only the engine that played it is trusted to play it alike.
            return again if before and before.engine == again.engine else None
        events = decode(row.events, type=pair[event_type, ...])
    except msgspec.DecodeError:
        return None
    return again if bears_out(events, again.events) else None

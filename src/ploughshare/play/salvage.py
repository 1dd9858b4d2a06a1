"""Making a sound folder of saves from a damaged one, and saying what did not survive."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from ploughshare.play.saves import remake_of
from ploughshare.saves.damage import recovery
from ploughshare.saves.damage.salvage import GAME_TABLES, Copied, copy_out
from ploughshare.saves.errors import SaveError
from ploughshare.saves.store import TESTERS_GAME, Store

_ROWS_CALLED = {"played_seasons": "testers' seasons"}


class Salvaged(Struct, frozen=True):
    losses: list[str]
    """A sentence for each thing that is lost, or may be."""
    backup_made: datetime | None


def salvage(folder: Path, into: Path) -> Salvaged:
    copied = copy_out(folder, into)
    with closing(Store(into)) as store:
        ids = [*store.ids(), *store.ids(deleted=True)]
        losses = [loss for game_id in ids if (loss := _mend(store, copied, game_id))]
    if all(copied.tables[name].keys is None for name in GAME_TABLES):
        losses.append(f"Any game that was begun{_since(copied)} and is not listed is lost.")
    listed = {key[0] for name in GAME_TABLES for key in copied.tables[name].keys or ()}
    lost = [each for each in map(str, listed - {*ids}) if not each.startswith(TESTERS_GAME)]
    losses += [f"Game {game_id} is lost." for game_id in sorted(lost)]
    return Salvaged([*losses, *_lost_of_studies(copied)], copied.backup_made)


def _mend(store: Store, copied: Copied, game_id: str) -> str | None:
    """Cut a game back to all that is sound of it. Says what that lost."""
    games, journal = copied.tables["games"], copied.tables["journal"]
    outdated = (game_id,) in games.restored
    try:
        header = recovery.sound_header(store.database, game_id)
    except SaveError:
        return f"Game {game_id} is lost: both copies of its rules are damaged."
    game = f"“{header.details.name}” ({game_id})"
    head_known = header.head != recovery.UNKNOWN_HEAD and not outdated
    header = header if head_known else recovery.headless(header)
    try:
        store.rewrite(header, recovery.sound_journal(store, header, remake_of(store, header)))
    except SaveError:
        store.set_aside(game_id, "its founding is lost")
        return f"{game} is lost: not even its founding can be read."
    kept, present = store.open(game_id, deleted=game_id in store.ids(deleted=True))
    opens = f"{game} opens at turn {present.state.turn}"
    numbers = [number for owner, number in journal.keys or () if owner == game_id]
    last = header.head if head_known else max(numbers, default=None)
    if last is not None and kept.head < last:
        return f"{opens}: the last {last - kept.head:,} of its {last:,} commands are lost."
    backed_up = (game_id, kept.head) in journal.restored and game_id not in copied.unchanged
    if last is None or backed_up:
        return f"{opens}: any play{_since(copied)} may be lost."
    if not head_known and header.details.table:
        return f"{opens}: any open question is lost, and what was undone is done again."
    return None


def _lost_of_studies(copied: Copied) -> Iterator[str]:
    for name, table in copied.tables.items():
        # A review can be made again from its game.
        if name in (*GAME_TABLES, "reviews"):
            continue
        rows = _ROWS_CALLED.get(name, name.replace("_", " "))
        part = "Lab" if name == "balance_reports" else "Playtests"
        if table.lost:
            yield f"{part}: {rows} lost: {table.lost:,}."
        if table.keys is None and not table.whole:
            yield f"{part}: any {rows} that were added{_since(copied)} may be lost."
    if testers := copied.tables["testers"].restored:
        yield (
            f"Playtests: testers taken from the backup: {len(testers):,}. They start any season "
            "in hand again, and are left out or not as they were then."
        )


def _since(copied: Copied) -> str:
    return " after the backup" if copied.backup_made else ""

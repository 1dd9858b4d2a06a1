"""Every game in one file: a zip of their exports."""

import re
import zlib
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ploughshare.play.errors import Refused
from ploughshare.play.saves import Saves
from ploughshare.saves.errors import SaveError, TooLarge
from ploughshare.saves.limits import MB, MOST_BYTES
from ploughshare.story.text.grammar import counted

MOST_GAMES = 2000
_MOST_UNPACKED = 4 * MOST_BYTES
_MOST_TOLD = 3
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class Restored(NamedTuple):
    told: str
    is_whole: bool


def write(saves: Saves) -> bytes:
    """Deleted games are left out. So are damaged ones, which a note in the zip then names."""
    file, left_out = BytesIO(), []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for game in reversed(saves.games()):
            stem = re.sub(r"\W+", "-", f"{game.name} {game.id}").strip("-")
            try:
                archive.writestr(f"{stem}.ploughshare.json", saves.open(game.id).export())
            except SaveError as error:
                left_out.append(f"{game.name}: {error}\n")
        if left_out:
            archive.writestr("left-out.txt", "".join(left_out))
    return file.getvalue()


def is_backup(content: bytes) -> bool:
    return content.startswith(b"PK")


def restore(saves: Saves, content: bytes) -> Restored:
    """Import each game as a new one, and say how it went. Raises SaveError if none could be."""
    try:
        archive = ZipFile(BytesIO(content))
    except _UNREADABLE:
        raise SaveError("That backup is cut short or damaged.") from None
    games, faults = _games(archive), []
    for game in games:
        try:
            saves.import_game(_unpacked(archive, game))
        except (Refused, SaveError) as error:
            faults.append(f"{game.filename[:80]}: {error}")
    told = f"{counted(len(games) - len(faults), 'game')} imported."
    if faults:
        told += f" {len(faults)} could not be. {' '.join(faults[:_MOST_TOLD])}"
    if len(faults) == len(games):
        raise SaveError(told)
    return Restored(told, not faults)


def _games(archive: ZipFile) -> list[ZipInfo]:
    # A Mac that zips a folder adds a hidden twin of each file.
    named = ((each, PurePosixPath(each.filename.lower()).name) for each in archive.infolist())
    games = [each for each, name in named if name.endswith(".json") and name[0] != "."]
    if not games:
        raise SaveError("That zip holds no exported game.")
    if len(games) > MOST_GAMES or sum(each.file_size for each in games) > _MOST_UNPACKED:
        raise TooLarge(
            f"A backup holds at most {MOST_GAMES:,} games and {_MOST_UNPACKED // MB:,} MB. "
            "Unzip it, and import its games one by one."
        )
    return games


def _unpacked(archive: ZipFile, game: ZipInfo) -> bytes:
    try:
        with archive.open(game) as file:
            return file.read(MOST_BYTES + 1)
    except _UNREADABLE:
        raise SaveError("It is damaged, or locked with a password.") from None

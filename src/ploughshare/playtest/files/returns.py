"""The small file that a tester sends back from a study's site.

It holds their own play and nothing of the design, so it is read beside the study that it names.
"""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.play import Refused
from ploughshare.playtest.files import exchange, faults
from ploughshare.playtest.files.faults import bad_file
from ploughshare.playtest.orders import orders
from ploughshare.playtest.playing import colony_sitting
from ploughshare.playtest.playing.colony_sitting import ColonySitting
from ploughshare.playtest.store import Seat
from ploughshare.playtest.study import (
    Id,
    Played,
    PlayedGame,
    PlayedSeason,
    Records,
    Study,
    Tester,
)

KIND = "ploughshare-playtest"
FORMAT = 1
MOST_BYTES = 2 * 1024 * 1024
MOST_COMMANDS = 10_000
"""In one game."""

_AGAIN = "Ask the tester to save it again, and to send it as an attachment."
_Kind = TypeVar("_Kind")


class _Label(Struct):
    format: int
    study: Id


class _Play(Struct, Generic[_Kind]):
    tester: Tester
    seasons: tuple[_Kind, ...]


def write(seat: Seat) -> bytes:
    """All that they have finished, and where they stand in a colony that they have not."""
    seasons = list(seat.played)
    if isinstance(seat.sitting, ColonySitting):
        seasons.append(colony_sitting.left(seat.study, seat.sitting, seat.tester.id, len(seasons)))
    head = {"kind": KIND, "format": FORMAT, "study": seat.study.id}
    fields = msgspec.to_builtins(head | {"tester": seat.tester, "seasons": seasons})
    # In ASCII, which no mail program or editor can get wrong.
    return json.dumps(fields | {"checksum": _checksum(fields)}, separators=(",", ":")).encode()


def read(text: str, studies: Iterable[Study]) -> Records:
    """With every season played again. Raises Refused."""
    if len(text) > MOST_BYTES:
        raise bad_file(f"A tester’s file holds at most {MOST_BYTES // 2**20} MB.")
    try:
        study = _study_of(text, studies)
        kind: Any = _Play[PlayedGame] if study.of_colony else _Play[PlayedSeason]
        play: _Play[Played] = msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise bad_file(f"{faults.in_json(error)} {_AGAIN}") from None
    except RecursionError:
        raise bad_file(f"This file is nested too deeply. {_AGAIN}") from None
    records = exchange.checked(Records(study, (play.tester,), tuple(map(_as_kept, play.seasons))))
    (tester,) = records.testers
    dealt = orders(study)[tester.order]
    if any(each.variant != dealt[each.played_before] for each in play.seasons):
        raise bad_file(f"{tester.nickname} did not play in the order that was drawn for them.")
    # By place, so that a game is played again once however often it is listed.
    for game in {each.played_before: each for each in play.seasons}.values():
        if isinstance(game, PlayedGame) and game.end != "left":
            _check_replay(study, game, f"{tester.nickname}’s game {game.played_before + 1}")
    return records


def _checksum(fields: dict[str, Any]) -> str:
    """It shows an edit or an accident. It has no key, since a tester's machine could keep none."""
    return hashlib.sha256(msgspec.json.encode(fields, order="sorted")).hexdigest()


def _study_of(text: str, studies: Iterable[Study]) -> Study:
    label, fields = msgspec.json.decode(text, type=_Label), msgspec.json.decode(text)
    faults.check_format(label.format, FORMAT)
    if fields.pop("checksum", None) != _checksum(fields):
        raise bad_file(f"This file was changed after the tester’s browser made it. {_AGAIN}")
    for study in studies:
        if study.id == label.study:
            return study
    raise bad_file(
        f"This file is from another study, {label.study[:9]}. Pool it under Playtests, on a "
        "machine that has that study."
    )


def _as_kept(season: Played) -> Played:
    if isinstance(season, PlayedGame):
        return replace(season, source="site", moves=None)
    return replace(season, source="site")


def _check_replay(study: Study, game: PlayedGame, where: str) -> None:
    if game.moves and len(game.moves.commands) > MOST_COMMANDS:
        raise bad_file(f"{where} has over {MOST_COMMANDS:,} orders, too many to play again.")
    try:
        is_true = colony_sitting.follows(study, game)
    except Refused as refused:
        raise bad_file(f"{where} cannot have been played. {refused}") from None
    if not is_true:
        raise bad_file(f"The record of {where} does not follow from its orders and dice.")

"""A study's records as a JSON or CSV file. Neither holds a link, a seed or a season in hand."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.encodings import WESTERN, encoding_of
from ploughshare.play import Refused, names
from ploughshare.playtest import design
from ploughshare.playtest.files import csv_file, faults
from ploughshare.playtest.files.faults import bad_file
from ploughshare.playtest.orders import orders
from ploughshare.playtest.playing.replay import follows
from ploughshare.playtest.questions import POINTS, Answer
from ploughshare.playtest.study import (
    Played,
    PlayedGame,
    PlayedSeason,
    Records,
    Study,
    Tester,
    prose,
)
from ploughshare.rules import Rules

KIND = "ploughshare-study"
FORMAT = 2
MOST_BYTES = 64 * 1024 * 1024

_KIND = re.compile(r'"kind"\s*:\s*"(ploughshare-\w+)"')
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AGAIN = "Save it as “CSV UTF-8”, or use JSON."


class _Label(Struct):
    kind: str = ""
    format: int = 0


class _Design(Struct):
    study: Study


_Kind = TypeVar("_Kind")


class _Play(Struct, Generic[_Kind]):
    testers: tuple[Tester, ...] = ()
    seasons: tuple[_Kind, ...] = ()
    struck_out: tuple[_Kind, ...] = ()


def as_json(records: Records) -> bytes:
    """In the oldest format that holds it, so that older releases read what they can."""
    oldest = 1 if records.is_plain else FORMAT
    return msgspec.json.encode({"kind": KIND, "format": oldest, **asdict(records)})


def as_csv(records: Records) -> bytes:
    return csv_file.write(records)


def read(
    content: bytes, remark: Callable[[str], object] = lambda _: None, known: Iterable[Rules] = ()
) -> Records:
    """Either kind of file, with every season checked against its rules. Raises Refused.

    The CSV of a colony's study names its rules, which are looked for among those `known`.
    """
    return from_text(text_of(content, remark), known)


def from_text(text: str, known: Iterable[Rules]) -> Records:
    try:
        records = _from_json(text) if text.lstrip().startswith("{") else csv_file.read(text, known)
    except RecursionError:
        raise bad_file(f"{faults.NOT_A_STUDY}: it is nested too deeply.") from None
    return checked(records)


def kind_of(text: str) -> str:
    """What one of our JSON files says that it is, even if it is cut short."""
    found = _KIND.search(text)
    return found[1] if found else ""


def text_of(content: bytes, remark: Callable[[str], object]) -> str:
    if len(content) > MOST_BYTES:
        raise bad_file(f"A study’s file holds at most {MOST_BYTES // 2**20} MB.")
    if content.startswith(_WORKBOOKS):
        raise bad_file(f"This file is a workbook or an archive. {_SAVE_AGAIN}")
    encoding = encoding_of(content, WESTERN)
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise bad_file(f"This file is not Unicode or Windows-1252 text. {_SAVE_AGAIN}") from None
    # Among so many figures, a few letters cannot show which code page they are in.
    if encoding == "cp1252" and (letter := re.search(r"[^\0-\x7f]", text)):
        sample = text[max(0, letter.start() - 12) : letter.end() + 12]
        remark(
            f"The file was read as Windows-1252, as in “…{' '.join(sample.split())}…”. If that is "
            "garbled, import it afresh as “CSV UTF-8”."
        )
    # JSON that was pasted from a message can have words, or a fence, above and below it.
    return text[text.find("{") : text.rfind("}") + 1 or None] if kind_of(text) else text


def _from_json(text: str) -> Records:
    try:
        label = msgspec.json.decode(text, type=_Label)
        faults.check_format(label.format if label.kind == KIND else 0, FORMAT)
        study = msgspec.json.decode(text, type=_Design).study
        kind: Any = _Play[PlayedGame] if study.of_colony else _Play[PlayedSeason]
        return Records(study, **asdict(msgspec.json.decode(text, type=kind)))
    except msgspec.DecodeError as error:
        raise faults.in_json(error) from None


def checked(records: Records) -> Records:
    """With its text tidied, and each season of The Muster played again. Raises Refused."""
    faults.check_testers(len(records.testers))
    if any(getattr(each, "moves", None) for each in (*records.seasons, *records.struck_out)):
        raise bad_file("An export holds no `moves`; they belong in a tester’s own file.")
    study = design.checked(records.study)
    testers = {
        tester.id: replace(tester, nickname=names.tidy(tester.nickname, f"nickname of tester {n}"))
        for n, tester in enumerate(records.testers, 1)
    }
    seasons: dict[tuple[str, int], Played] = {}
    for season in dict.fromkeys(records.seasons):
        sound = _checked_season(study, testers, season)
        if seasons.setdefault((season.tester, season.played_before), sound) != sound:
            nickname, number = testers[season.tester].nickname, season.played_before + 1
            raise bad_file(f"{nickname} has two versions of season {number}.")
    struck_out = [
        _checked_season(study, testers, each) for each in dict.fromkeys(records.struck_out)
    ]
    records = Records(study, tuple(testers.values()), tuple(seasons.values()), tuple(struck_out))
    for tester_id, played in records.by_tester().items():
        _check_tester(study, testers[tester_id], played)
    return records


def _checked_season(study: Study, testers: dict[str, Tester], season: Played) -> Played:
    if season.tester not in testers:
        raise bad_file(f"A season was played by {season.tester}, who is not among the testers.")
    where = f"{testers[season.tester].nickname}’s {study.unit} {season.played_before + 1}"
    if not 0 <= season.played_before < study.seasons:
        raise bad_file(f"{where} is not among the study’s {study.seasons}.")
    if isinstance(season, PlayedGame):
        _check_game(study, season, where)
    else:
        _check_replay(study, season, where)
    comment = prose(season.comment, f"comment on {where}")
    return replace(season, comment=comment, answers=_checked_answers(study, season.answers, where))


def _check_replay(study: Study, season: PlayedSeason, where: str) -> None:
    try:
        is_true = follows(study.muster(season.variant), season)
    except Refused as refused:
        raise bad_file(f"{where} cannot have been played. {refused}") from None
    if not is_true:
        raise bad_file(f"The record of {where} does not follow from its allocations and dice.")


def _check_game(study: Study, game: PlayedGame, where: str) -> None:
    """Its seed is in no export, so it cannot be replayed here."""
    if game.variant not in study.names:
        raise bad_file(
            f"{where} is of “{game.variant[:60]}”, which is not a variant of this study."
        )
    moons = (game.moon, *(p.moon for p in game.pauses), *(each.moon for each in game.later_horns))
    if not all(1 <= moon <= study.moons for moon in moons):
        raise bad_file(f"{where} has a moon that is not among the study’s {study.moons}.")
    if (game.record is None) != (game.end == "left"):
        raise bad_file(f"{where} must have a record unless its `end` is “left”, and then none.")
    for text in (game.setting, game.step, *(pause.step for pause in game.pauses)):
        prose(text, f"place in {where}")
    for horn in game.later_horns:
        _checked_answers(study, horn.answers, where)


def _checked_answers(study: Study, answers: tuple[Answer, ...], where: str) -> tuple[Answer, ...]:
    if len(answers) != len(study.questions):
        raise bad_file(f"{where} has {len(answers)} answers, to {len(study.questions)} questions.")
    tidy: list[Answer] = []
    for question, answer in zip(study.questions, answers, strict=True):
        if question.kind == "text" and isinstance(answer, str):
            tidy.append(prose(answer, f"answer in {where}") or None)
        elif answer is None or answer in POINTS.get(question.kind, ()):
            tidy.append(answer)
        else:
            raise bad_file(f"In {where}, “{str(answer)[:40]}” is no answer to “{question.text}”.")
    return tuple(tidy)


def _check_tester(study: Study, tester: Tester, played: list[Played]) -> None:
    if not 0 <= tester.order < len(orders(study)):
        raise bad_file(
            f"{tester.nickname} has order {tester.order}, which this study does not use."
        )
    for before, season in enumerate(played):
        if season.played_before != before:
            raise bad_file(f"{tester.nickname}’s season {before + 1} is missing.")

"""A study's records as a JSON or CSV file. Neither holds a link, a seed or a season in hand."""

import re
from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.encodings import WESTERN, encoding_of
from ploughshare.play import Refused, names
from ploughshare.playtest import csv_file, faults
from ploughshare.playtest.faults import bad_file
from ploughshare.playtest.orders import orders
from ploughshare.playtest.replay import ending
from ploughshare.playtest.sitting import four_lines
from ploughshare.playtest.study import (
    PlayedSeason,
    Records,
    Study,
    Tester,
    design,
    prose,
)

KIND = "ploughshare-study"
FORMAT = 1
MOST_BYTES = 64 * 1024 * 1024

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AGAIN = "Save it as “CSV UTF-8”, or use JSON."


class _Label(Struct):
    kind: str = ""
    format: int = 0


def as_json(records: Records) -> bytes:
    return msgspec.json.encode({"kind": KIND, "format": FORMAT, **asdict(records)})


def as_csv(records: Records) -> bytes:
    return csv_file.write(records)


def read(content: bytes, remark: Callable[[str], object] = lambda _: None) -> Records:
    """Either kind of file, with every season checked against its rules. Raises Refused."""
    if len(content) > MOST_BYTES:
        raise bad_file(f"A study’s file holds at most {MOST_BYTES // 2**20} MB.")
    if content.startswith(_WORKBOOKS):
        raise bad_file(f"This file is a workbook or an archive. {_SAVE_AGAIN}")
    encoding = encoding_of(content, WESTERN)
    try:
        text = content.decode(encoding)
        records = _from_json(text) if text.lstrip().startswith("{") else csv_file.read(text)
    except UnicodeError:
        raise bad_file(f"This file is not Unicode or Windows-1252 text. {_SAVE_AGAIN}") from None
    except RecursionError:
        raise bad_file(f"{faults.NOT_A_STUDY}: it is nested too deeply.") from None
    # Among so many figures, a few letters cannot show which code page they are in.
    if encoding == "cp1252" and (letter := re.search(r"[^\0-\x7f]", text)):
        sample = text[max(0, letter.start() - 12) : letter.end() + 12]
        remark(
            f"The file was read as Windows-1252, as in “…{' '.join(sample.split())}…”. If that is "
            "garbled, import it afresh as “CSV UTF-8”."
        )
    return _checked(records)


def _from_json(text: str) -> Records:
    try:
        label = msgspec.json.decode(text, type=_Label)
        faults.check_format(label.format if label.kind == KIND else 0, FORMAT)
        return msgspec.json.decode(text, type=Records)
    except msgspec.DecodeError as error:
        raise faults.in_json(error) from None


def _checked(records: Records) -> Records:
    faults.check_testers(len(records.testers))
    given = records.study
    study = design(given.id, given.hypothesis, given.variants, given.seasons, given.odds_told)
    testers = {
        tester.id: replace(tester, nickname=names.tidy(tester.nickname, f"nickname of tester {n}"))
        for n, tester in enumerate(records.testers, 1)
    }
    seasons: dict[tuple[str, int], PlayedSeason] = {}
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


def _checked_season(study: Study, testers: dict[str, Tester], season: PlayedSeason) -> PlayedSeason:
    if season.tester not in testers:
        raise bad_file(f"A season was played by {season.tester}, who is not among the testers.")
    where = f"{testers[season.tester].nickname}’s season {season.played_before + 1}"
    if not 0 <= season.played_before < study.seasons:
        raise bad_file(f"{where} is not among the study’s {study.seasons}.")
    try:
        rules = study.rules(season.variant)
        ended = ending(rules, season)
    except Refused as refused:
        raise bad_file(f"{where} cannot have been played. {refused}") from None
    if four_lines(rules, ended) != season.record:
        raise bad_file(f"The record of {where} does not follow from its allocations and dice.")
    return replace(season, comment=prose(season.comment, f"comment on {where}"))


def _check_tester(study: Study, tester: Tester, played: list[PlayedSeason]) -> None:
    if not 0 <= tester.order < len(orders(study)):
        raise bad_file(
            f"{tester.nickname} has order {tester.order}, which this study does not use."
        )
    for before, season in enumerate(played):
        if season.played_before != before:
            raise bad_file(f"{tester.nickname}’s season {before + 1} is missing.")

"""A study's records as a JSON or CSV file. Neither holds a link, a seed or a season in hand."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from operator import itemgetter
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.encodings import WESTERN, as_text
from ploughshare.core.printable import printable
from ploughshare.play import Refused, names
from ploughshare.playtest.orders import orders
from ploughshare.playtest.replay import ending
from ploughshare.playtest.sitting import four_lines
from ploughshare.playtest.study import (
    MOST_TESTERS,
    FourLines,
    PlayedSeason,
    Ratings,
    Records,
    Study,
    Tester,
    design,
    prose,
)
from ploughshare.reports import spreadsheet

KIND = "ploughshare-study"
FORMAT = 1
MOST_BYTES = 64 * 1024 * 1024

_SEASON = ("played_before", "variant", "source", "raid_turn", "defenders", "strength", "comment")
_BY_TURN = ("ploughs", "spears", "seconds")
_STUDY = ("study", "hypothesis", "seasons_per_tester", "odds_told", "variants")
_COLUMNS = (
    *("format", "tester", "nickname", "order", "left_out"),
    *FourLines.__struct_fields__,
    *Ratings.__struct_fields__,
    *_SEASON,
    *_BY_TURN,
    "horn_seconds",
    *_STUDY,
)
_DECIMALS = ("harvest", "seconds", "horn_seconds")
_HEADER_WITHIN = 50
_LONGEST_HEADER = 2000
_MOST_ROWS = 2**20
"""A whole spreadsheet, which can be saved with all its empty rows."""


class _Label(Struct):
    kind: str = ""
    format: int = 0


def as_json(records: Records) -> bytes:
    return msgspec.json.encode({"kind": KIND, "format": FORMAT, **asdict(records)})


def as_csv(records: Records) -> bytes:
    """A row for each season. Each repeats the design, so that the file stands alone."""
    study, played = records.study, records.by_tester()
    variants = msgspec.json.encode(study.variants).decode()
    shared = (study.id, study.hypothesis, study.seasons, int(study.odds_told), variants)
    rows = [
        _row(tester, season) | dict(zip(_STUDY, shared, strict=True))
        for tester in records.testers
        for season in played[tester.id]
    ]
    return spreadsheet.as_csv([_COLUMNS, *map(itemgetter(*_COLUMNS), rows)])


def read(content: bytes) -> Records:
    """Either kind of file, with every season checked against its rules. Raises Refused."""
    if len(content) > MOST_BYTES:
        raise _bad(f"A study’s file holds at most {MOST_BYTES // 2**20} MB.")
    try:
        text = as_text(content, WESTERN)
        records = _from_json(text) if text.lstrip().startswith("{") else _from_csv(text)
    except UnicodeError:
        raise _bad("This file is not UTF-8 text. Save it as “CSV UTF-8”, or use JSON.") from None
    except RecursionError:
        raise _bad("This is not a Ploughshare study: it is nested too deeply.") from None
    except (msgspec.DecodeError, csv.Error) as error:
        raise _bad(f"This is not a whole Ploughshare study: {error}.") from None
    return _checked(records)


def _bad(message: str) -> Refused:
    return Refused(printable(message), "bad_file")


def _row(tester: Tester, season: PlayedSeason) -> dict[str, object]:
    by_turn = {key: [getattr(made, key) for made in season.allocations] for key in _BY_TURN}
    return {
        "format": FORMAT,
        "tester": tester.id,
        "nickname": tester.nickname,
        "order": tester.order,
        "left_out": int(tester.left_out),
        "horn_seconds": season.horn_seconds,
        **asdict(season.record),
        **asdict(season.ratings),
        **{key: getattr(season, key) for key in _SEASON},
        **{key: "" if None in row else " ".join(map(str, row)) for key, row in by_turn.items()},
    }


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise _bad("This study is from a newer Ploughshare. Upgrade to open it.")


def _from_json(text: str) -> Records:
    label = msgspec.json.decode(text, type=_Label)
    if label.kind != KIND or label.format < 1:
        raise _bad("This file is not an exported Ploughshare study.")
    _check_format(label.format)
    return msgspec.json.decode(text, type=Records)


def _table(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The filled rows by their numbers, however a spreadsheet has saved them again."""
    lines = io.StringIO(text, newline="")
    first, separator, header = _header(lines)
    for number, row in enumerate(
        csv.reader(lines, delimiter=separator, skipinitialspace=True), first
    ):
        if number > _MOST_ROWS:
            raise _bad(f"A study’s file holds at most {_MOST_ROWS:,} rows.")
        if "".join(row).strip():
            padded = zip(header, chain(row, repeat("")), strict=False)
            cells = {key: spreadsheet.unguarded(cell.strip()) for key, cell in padded}
            # A spreadsheet that does not part its cells with commas may write decimals with them.
            decimals = cells.keys() & _DECIMALS if separator != "," else ()
            yield number, cells | {key: cells[key].replace(",", ".") for key in decimals}


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The number of the row below it, the separator, and the columns."""
    for below, line in enumerate(islice(lines, _HEADER_WITHIN), 2):
        plain = line[:_LONGEST_HEADER].casefold().replace('"', "")
        for separator in ",;\t":
            header = ["_".join(cell.split()) for cell in plain.split(separator)]
            if "format" in header and len(header) > 1:
                return below, separator, header
    raise _bad("This file is not an exported Ploughshare study.")


def _from_csv(text: str) -> Records:
    studies: dict[tuple[str, ...], Study] = {}
    testers: dict[str, Tester] = {}
    seasons = []
    for number, cells in _table(text):
        try:
            _check_format(msgspec.convert(cells["format"], int, strict=False))
            row = _picked(cells, _COLUMNS)
            if (key := tuple(row[column] for column in _STUDY)) not in studies:
                studies[key] = _study_in(key)
            fields = {"id": row["tester"]} | _picked(row, ("nickname", "order", "left_out"))
            testers.setdefault(row["tester"], msgspec.convert(fields, Tester, strict=False))
            variants = {name.strip(): name for name in studies[key].names}
            row["variant"] = variants.get(row["variant"], row["variant"])
            seasons.append(_season_in(row))
        except KeyError as missing:
            raise _bad(f"The column {missing} is missing.") from None
        except (msgspec.DecodeError, ValueError) as error:
            raise _bad(f"Row {number} cannot be read: {error}.") from None
    if not studies:
        raise _bad("This file holds no seasons. To share a study before any play, use JSON.")
    if len(studies) > 1:
        raise _bad("The rows of this file are from more than one study.")
    return Records(studies.popitem()[1], tuple(testers.values()), tuple(seasons))


def _picked(row: dict[str, str], columns: Sequence[str]) -> dict[str, str]:
    return {column: row[column] for column in columns}


def _study_in(cells: tuple[str, ...]) -> Study:
    keys = ("id", "hypothesis", "seasons", "odds_told", "variants")
    fields: dict[str, Any] = dict(zip(keys, cells, strict=True))
    fields["variants"] = msgspec.json.decode(fields["variants"])
    return msgspec.convert(fields, Study, strict=False)


def _season_in(row: dict[str, str]) -> PlayedSeason:
    ploughs, spears, seconds = (row[column].split() for column in _BY_TURN)
    if len(spears) != len(ploughs) or len(seconds) not in (0, len(ploughs)):
        raise ValueError("ploughs, spears and seconds differ in their number of turns")
    turns = zip_longest(ploughs, spears, seconds)
    fields = {
        **_picked(row, ("tester", *_SEASON)),
        "allocations": [dict(zip(_BY_TURN, turn, strict=True)) for turn in turns],
        "horn_seconds": row["horn_seconds"] or None,
        "record": _picked(row, FourLines.__struct_fields__),
        "ratings": {key: row[key] or None for key in Ratings.__struct_fields__},
    }
    return msgspec.convert(fields, PlayedSeason, strict=False)


def _checked(records: Records) -> Records:
    given = records.study
    study = design(given.id, given.hypothesis, given.variants, given.seasons, given.odds_told)
    testers = {
        tester.id: replace(tester, nickname=names.tidy(tester.nickname, "nickname"))
        for tester in records.testers
    }
    if len(testers) > MOST_TESTERS:
        raise _bad(f"A study holds at most {MOST_TESTERS} testers.")
    seasons: dict[tuple[str, int], PlayedSeason] = {}
    for season in records.seasons:
        if season.tester not in testers:
            raise _bad(f"A season was played by {season.tester}, who is not among the testers.")
        tidied = replace(season, comment=prose(season.comment, "comment"))
        if seasons.setdefault((season.tester, season.played_before), tidied) != tidied:
            raise _bad(f"{testers[season.tester].nickname} has two versions of one season.")
    records = Records(study, tuple(testers.values()), tuple(seasons.values()))
    for tester_id, played in records.by_tester().items():
        _check_tester(study, testers[tester_id], played)
    return records


def _check_tester(study: Study, tester: Tester, played: list[PlayedSeason]) -> None:
    if not 0 <= tester.order < len(orders(study)):
        raise _bad(f"{tester.nickname} has order {tester.order}, which this study does not use.")
    if len(played) > study.seasons:
        raise _bad(f"{tester.nickname} has more seasons than the study’s {study.seasons}.")
    for before, season in enumerate(played):
        where = f"{tester.nickname}’s season {before + 1}"
        if season.played_before != before:
            raise _bad(f"{where} is missing.")
        try:
            rules = study.rules(season.variant)
            ended = ending(rules, season)
        except Refused as refused:
            raise _bad(f"{where} cannot have been played. {refused}") from None
        if four_lines(rules, ended) != season.record:
            raise _bad(f"The record of {where} does not follow from its allocations and dice.")

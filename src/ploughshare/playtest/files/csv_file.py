"""A study as CSV: a row for each season that counts."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from operator import itemgetter
from typing import Any, Literal
from unicodedata import normalize

import msgspec
from msgspec.structs import asdict, replace

from ploughshare.core import formulas
from ploughshare.playtest.files import csv_rules
from ploughshare.playtest.files.csv_rows import Row, rows
from ploughshare.playtest.files.faults import bad_file, check_format, check_testers
from ploughshare.playtest.questions import Answer, Question, own_key
from ploughshare.playtest.study import (
    MOST_QUESTIONS,
    Additions,
    Allocation,
    Count,
    End,
    FourLines,
    GameRecord,
    Id,
    LaterHorn,
    Pause,
    Played,
    PlayedGame,
    PlayedSeason,
    RaidMet,
    Rating,
    Ratings,
    Records,
    Seconds,
    Source,
    Study,
    Tester,
)
from ploughshare.reports import spreadsheet
from ploughshare.rules import Rules
from ploughshare.rules.prototypes import widened

FORMAT = 3

_TESTER = ("format", "tester", "nickname", "order", "left_out")
_RATINGS = Ratings.__struct_fields__
_SEASON = ("played_before", "variant", "source", "raid_turn", "defenders", "strength", "comment")
_BY_TURN = ("ploughs", "spears", "seconds")
_GAME = ("played_before", "variant", "setting", "end", "moon", "step", "comment")
_RECORD = GameRecord.__struct_fields__
_STUDY = ("study", "hypothesis", "seasons_per_tester", "odds_told", "variants")
_DESIGN = ("measure", "questions", "briefing", "rules_told", "moons")
"""Format 3's."""
_ADDED_BY_TURN = ("woodcutters", "burners", "iron")
_ADDED = (*_ADDED_BY_TURN, "gear", "raids")
_LATER = "later_horns"
_OWN = tuple(map(own_key, range(MOST_QUESTIONS)))

_FOUR_LINES = FourLines.__struct_fields__
_OF_MUSTER = (*_TESTER, *_FOUR_LINES, *_RATINGS, *_SEASON, *_BY_TURN, "horn_seconds", *_STUDY)
_OF_COLONY = (*_TESTER, *_RECORD, *_RATINGS, *_GAME, "pauses", *_STUDY)


def write(records: Records) -> bytes:
    """Each row repeats the design, so that the file stands alone."""
    study, played = records.study, records.by_tester()
    shared, own = _design(study), _OWN[: len(study.questions)]
    columns = (*(_OF_COLONY if study.of_colony else _OF_MUSTER), *own)
    columns += _ADDED if study.of_prototypes else ()
    columns += ("source", _LATER) if study.of_colony else ()
    columns += () if records.is_plain else _DESIGN
    lines = [
        _cells(tester, season) | dict(zip(own, season.answers, strict=True)) | shared
        for tester in records.testers
        for season in played[tester.id]
    ]
    for line in lines:
        line["format"] = formulas.format_for(*line.values()) if records.is_plain else FORMAT
    return spreadsheet.as_csv([columns, *map(itemgetter(*columns), lines)])


def read(text: str, known: Iterable[Rules] = ()) -> Records:
    """Raises Refused, naming the row and the column."""
    study: Study | None = None
    variants: dict[str, tuple[Rules, ...]] = {}
    testers: dict[str, Tester] = {}
    seasons: list[Played] = []
    # R reads a column of empty comments as missing, and writes NA. From us, NA is what was said.
    blank = "" if re.match(r"format(,\w+)+\r\n", text) else "NA"
    for row in rows(text, (_OF_MUSTER, _OF_COLONY), (*_DESIGN, *_ADDED, _LATER, *_OWN)):
        check_format(row.value("format", int), FORMAT)
        if (named := row.cell("variants")) not in variants:
            variants[named] = csv_rules.variants(row, "pauses" in row.cells, known)
        if (designed := _study_in(row, variants[named], blank)) != (study := study or designed):
            raise row.fault("is from another study than the rows above it, or was altered")
        tester = _tester_in(row)
        if _plainly(testers.setdefault(tester.id, tester)) != _plainly(tester):
            raise row.fault(
                f"and an earlier row of {testers[tester.id].nickname[:60]}’s differ in "
                "`nickname`, `order` or `left_out`"
            )
        check_testers(len(testers))
        seasons.append((_game_in if study.of_colony else _season_in)(row, study, blank))
    if study is None:
        raise bad_file("This file holds no seasons. To share a study before any play, use JSON.")
    return Records(study, tuple(testers.values()), tuple(seasons))


def _design(study: Study) -> dict[str, object]:
    return {
        "study": study.id,
        "hypothesis": study.hypothesis,
        "seasons_per_tester": study.seasons,
        "odds_told": int(study.odds_told),
        "variants": csv_rules.cell(study),
        "measure": study.measure,
        "questions": msgspec.json.encode(study.questions).decode(),
        "briefing": study.briefing,
        "rules_told": int(study.rules_told),
        "moons": study.moons,
    }


def _cells(tester: Tester, played: Played) -> dict[str, object]:
    return {
        "tester": tester.id,
        "nickname": tester.nickname,
        "order": tester.order,
        "left_out": int(tester.left_out),
        **asdict(played.ratings),
        **(_game_cells(played) if isinstance(played, PlayedGame) else _season_cells(played)),
    }


def _season_cells(season: PlayedSeason) -> dict[str, object]:
    by_turn = {key: [getattr(made, key) for made in season.allocations] for key in _BY_TURN}
    more = season.more or Additions()
    by_turn |= {key: list(getattr(more, key)) for key in _ADDED_BY_TURN}
    return {
        "gear": msgspec.json.encode(more.gear).decode(),
        "raids": msgspec.json.encode(more.raids).decode(),
        "horn_seconds": season.horn_seconds,
        **asdict(season.record),
        **{key: getattr(season, key) for key in _SEASON},
        **{key: "" if None in row else " ".join(map(str, row)) for key, row in by_turn.items()},
    }


def _game_cells(game: PlayedGame) -> dict[str, object]:
    figures = {key: getattr(game.record, key, None) for key in _RECORD}
    return {
        **{key: None if each is None else int(each) for key, each in figures.items()},
        **{key: getattr(game, key) for key in _GAME},
        "pauses": msgspec.json.encode(game.pauses).decode(),
        "source": game.source,
        _LATER: msgspec.json.encode(game.later_horns).decode(),
    }


def _words(row: Row, column: str, blank: str) -> str:
    return "" if (text := row.text(column)) == blank else text


def _study_in(row: Row, variants: tuple[Rules, ...], blank: str) -> Study:
    more: dict[str, Any] = {}
    if row.value("format", int) >= 3:
        more = {
            "measure": row.text("measure").casefold(),
            "questions": row.decoded("questions", tuple[Question, ...], "questions"),
            "briefing": "\n".join(_words(row, "briefing", blank).splitlines()),
            "rules_told": row.value("rules_told", bool),
            "moons": row.value("moons", int),
        }
    return Study(
        row.value("study", Id),
        row.text("hypothesis"),
        variants,
        row.value("seasons_per_tester", int),
        row.value("odds_told", bool),
        **more,
    )


def _tester_in(row: Row) -> Tester:
    order, left_out = row.value("order", int), row.value("left_out", bool)
    return Tester(row.value("tester", Id), row.text("nickname"), order, left_out)


def _answer(row: Row, column: str, question: Question, blank: str) -> Answer:
    if question.kind == "text":
        return _words(row, column, blank) or None
    found = row.value(column, Rating | None if question.kind == "scale" else bool | None)
    return None if found is None else int(found)


def _plain(name: str) -> str:
    return normalize("NFKC", name).strip().casefold()


def _plainly(tester: Tester) -> Tester:
    return replace(tester, nickname=_plain(tester.nickname))


def _played_in(row: Row, study: Study, blank: str) -> dict[str, Any]:
    """What a season of The Muster and a colony's game both have."""
    variant, asked = row.text("variant"), zip(_OWN, study.questions, strict=False)
    alike = [name for name in study.names if _plain(name) == _plain(variant)]
    return {
        "tester": row.value("tester", Id),
        "played_before": row.value("played_before", int),
        "variant": alike[0] if len(alike) == 1 else variant,
        "ratings": Ratings(*(row.value(key, Rating | None) for key in _RATINGS)),
        "comment": _words(row, "comment", blank),
        "answers": tuple(_answer(row, column, question, blank) for column, question in asked),
    }


def _season_in(row: Row, study: Study, blank: str) -> PlayedSeason:
    turns = max((widened(study.muster(name)).all_turns for name in study.names), default=0)
    ploughs, spears = row.by_turn("ploughs", int, turns), row.by_turn("spears", int, turns)
    seconds = row.by_turn("seconds", Seconds, turns)
    if len(spears) != len(ploughs) or len(seconds) not in (0, len(ploughs)):
        raise row.fault("has different numbers of turns under `ploughs`, `spears` and `seconds`")
    return PlayedSeason(
        more=_additions_in(row, turns) if study.of_prototypes else None,
        source=row.value("source", Source),
        allocations=tuple(Allocation(*turn) for turn in zip_longest(ploughs, spears, seconds)),
        raid_turn=row.value("raid_turn", int),
        defenders=row.value("defenders", int),
        horn_seconds=row.value("horn_seconds", Seconds | None),
        strength=row.value("strength", int),
        record=FourLines(
            row.value("harvest", float), *(row.value(line, int) for line in _FOUR_LINES[1:])
        ),
        **_played_in(row, study, blank),
    )


def _additions_in(row: Row, turns: int) -> Additions:
    return Additions(
        gear=row.decoded("gear", tuple[tuple[int, ...], ...], "list"),
        raids=row.decoded("raids", tuple[RaidMet, ...], "list"),
        **{key: tuple(row.by_turn(key, int, turns)) for key in _ADDED_BY_TURN},
    )


def _game_in(row: Row, study: Study, blank: str) -> PlayedGame:
    end, record = row.value("end", End), None
    if end != "left":
        figures = {key: row.value(key, Count) for key in _RECORD if key != "held"}
        record = GameRecord(held=row.value("held", bool | None), **figures)
    return PlayedGame(
        setting=_words(row, "setting", blank),
        end=end,
        moon=row.value("moon", int),
        step=row.text("step"),
        record=record,
        pauses=row.decoded("pauses", tuple[Pause, ...], "list"),
        source=row.value("source", Literal["browser", "site"]),
        later_horns=row.decoded(_LATER, tuple[LaterHorn, ...], "list"),
        **_played_in(row, study, blank),
    )

"""A study as CSV: a row for each season, read back however a spreadsheet or R has saved it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat, zip_longest
from operator import itemgetter
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec.structs import asdict

from ploughshare.core import formulas
from ploughshare.play import Refused
from ploughshare.playtest.faults import NOT_A_STUDY, bad_file, check_format, check_testers, wanted
from ploughshare.playtest.study import (
    LONGEST_TEXT,
    Allocation,
    FourLines,
    Id,
    PlayedSeason,
    Rating,
    Ratings,
    Records,
    Seconds,
    Source,
    Study,
    Tester,
)
from ploughshare.reports import spreadsheet
from ploughshare.rules import MusterRules

FORMAT = 2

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
_BLANKS = ("", "na", "n/a", "#n/a", "nan", "null")
_TRUTHS = {"yes": "1", "no": "0"}
_HEADER_WITHIN = 50
_LONGEST_HEADER = 2000
_MOST_ROWS = 2**20
"""A whole spreadsheet, which can be saved with all its empty rows."""


def write(records: Records) -> bytes:
    """Each row repeats the design, so that the file stands alone."""
    study, played = records.study, records.by_tester()
    variants = msgspec.json.encode(study.variants).decode()
    shared = (study.id, study.hypothesis, study.seasons, int(study.odds_told), variants)
    rows = [
        _cells(tester, season) | dict(zip(_STUDY, shared, strict=True))
        for tester in records.testers
        for season in played[tester.id]
    ]
    for row in rows:
        row["format"] = formulas.format_for(*row.values())
    return spreadsheet.as_csv([_COLUMNS, *map(itemgetter(*_COLUMNS), rows)])


def read(text: str) -> Records:
    """Raises Refused, naming the row and the column."""
    study: Study | None = None
    testers: dict[str, Tester] = {}
    seasons = []
    # R reads a column of empty comments as missing, and writes NA. From us, NA is what was said.
    na_is_no_comment = not text.startswith(",".join(_COLUMNS) + "\r\n")
    for row in _rows(text):
        check_format(row.value("format", int), FORMAT)
        if (designed := _study_in(row)) != (study := study or designed):
            raise row.fault("is from another study than the rows above it, or was altered")
        tester = _tester_in(row)
        if testers.setdefault(tester.id, tester) != tester:
            raise row.fault(
                f"and an earlier row of {testers[tester.id].nickname[:60]}’s differ in "
                "`nickname`, `order` or `left_out`"
            )
        check_testers(len(testers))
        seasons.append(_season_in(row, study, na_is_no_comment))
    if study is None:
        raise bad_file("This file holds no seasons. To share a study before any play, use JSON.")
    return Records(study, tuple(testers.values()), tuple(seasons))


def _cells(tester: Tester, season: PlayedSeason) -> dict[str, object]:
    by_turn = {key: [getattr(made, key) for made in season.allocations] for key in _BY_TURN}
    return {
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


@dataclass(frozen=True)
class _Row:
    number: int
    cells: dict[str, str]

    def fault(self, problem: str) -> Refused:
        return bad_file(f"Row {self.number} {problem}.")

    def text(self, column: str) -> str:
        return formulas.unguarded(self.cells[column], self.value("format", int))

    def value(self, column: str, kind: Any) -> Any:
        return self._converted(column, self.cells[column], kind)

    def by_turn(self, column: str, kind: Any, most: int) -> list[Any]:
        cell = self.cells[column]
        parts = [] if cell.casefold() in _BLANKS else cell.split()
        if len(parts) > most:
            raise self.fault(f"has {len(parts)} turns under `{column}`, and the most is {most}")
        return [self._converted(column, part, kind) for part in parts]

    def _converted(self, column: str, cell: str, kind: Any) -> Any:
        plain = normalize("NFKC", cell).casefold().lstrip("'+")
        # A Harvest Score that is misread fails its replay, but nothing would show up a time.
        if column != "harvest" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", plain):
            raise self.fault(
                f"has “{cell}” under `{column}`, where the comma could mark thousands or "
                "decimals. Write it with no comma"
            )
        plain = _with_point(plain)
        if kind is bool:
            plain = _TRUTHS.get(plain, plain).removesuffix(".0")
        try:
            return msgspec.convert(None if plain in _BLANKS else plain, kind, strict=False)
        except msgspec.ValidationError:
            found = f"“{cell[:40]}”" if cell else "nothing"
            problem = f"has {found} under `{column}`, which must be {wanted(column)}"
            raise self.fault(problem) from None


def _with_point(cell: str) -> str:
    """A number with a decimal comma or grouped thousands, as Python would write it."""
    if found := re.fullmatch(r"(\d{1,3}(?:([,. '’])\d{3})+)(?!\2)[.,](\d+)", cell):
        return re.sub(r"\D", "", found[1]) + f".{found[3]}"
    return cell.replace(",", ".")


def _rows(text: str) -> Iterator[_Row]:
    """The filled ones, numbered as a spreadsheet would."""
    lines = io.StringIO(text, newline="")
    above, separator, header = _header(lines)
    number = above
    try:
        for number, row in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), above + 1
        ):
            if number > _MOST_ROWS:
                raise bad_file(f"A study’s file holds at most {_MOST_ROWS:,} rows.")
            if not _is_blank_or_note(row):
                cells = dict(zip(header, chain(map(str.strip, row), repeat("")), strict=False))
                # Files that were joined end to end repeat the header.
                if _column(cells["tester"]) != "tester":
                    yield _Row(number, cells)
    except csv.Error:
        raise bad_file(
            f"Row {number + 1} has a cell too long to read; a comment has at most {LONGEST_TEXT} "
            "characters. A quotation mark may have been left open."
        ) from None


def _is_blank_or_note(row: list[str]) -> bool:
    """A note is one cell. A season whose row was not split is too, but holds a tester's id."""
    filled = [cell for cell in row if cell.strip()]
    return len(filled) < 2 and not re.search(r"[0-9a-f]{32}", "".join(filled))


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """Its row's number, the separator, and the columns."""
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        for separator in ",;\t|":
            header = [_column(cell) for cell in line[:_LONGEST_HEADER].split(separator)]
            if 2 * len(set(header) & set(_COLUMNS)) > len(_COLUMNS):
                for column in _COLUMNS:
                    if (count := header.count(column)) != 1:
                        fault = f"comes {count} times" if count else "is missing"
                        raise bad_file(f"The column `{column}` {fault}.")
                return number, separator, header
    raise bad_file(f"{NOT_A_STUDY}: none of its first {_HEADER_WITHIN} rows names the columns.")


def _column(heading: str) -> str:
    # R takes the byte-order mark for part of the first heading.
    plain = re.sub(r"^\W*(ï\.\.|x\.u\.feff\.)", "", heading.casefold())
    return "_".join(re.findall(r"[^\W_]+", plain))


def _study_in(row: _Row) -> Study:
    try:
        variants = msgspec.json.decode(row.text("variants"), type=tuple[MusterRules, ...])
    except msgspec.DecodeError:
        raise row.fault("has no whole rules under `variants`, which must be as exported") from None
    return Study(
        row.value("study", Id),
        row.text("hypothesis"),
        variants,
        row.value("seasons_per_tester", int),
        row.value("odds_told", bool),
    )


def _tester_in(row: _Row) -> Tester:
    order, left_out = row.value("order", int), row.value("left_out", bool)
    return Tester(row.value("tester", Id), row.text("nickname"), order, left_out)


def _season_in(row: _Row, study: Study, na_is_no_comment: bool) -> PlayedSeason:
    turns = max((rules.turns for rules in study.variants), default=0)
    ploughs, spears = row.by_turn("ploughs", int, turns), row.by_turn("spears", int, turns)
    seconds = row.by_turn("seconds", Seconds, turns)
    if len(spears) != len(ploughs) or len(seconds) not in (0, len(ploughs)):
        raise row.fault("has different numbers of turns under `ploughs`, `spears` and `seconds`")
    variant, comment = row.text("variant"), row.text("comment")
    alike = [name for name in study.names if name.strip().casefold() == variant.strip().casefold()]
    return PlayedSeason(
        tester=row.value("tester", Id),
        played_before=row.value("played_before", int),
        variant=alike[0] if len(alike) == 1 else variant,
        source=row.value("source", Source),
        allocations=tuple(Allocation(*turn) for turn in zip_longest(ploughs, spears, seconds)),
        raid_turn=row.value("raid_turn", int),
        defenders=row.value("defenders", int),
        horn_seconds=row.value("horn_seconds", Seconds | None),
        strength=row.value("strength", int),
        record=FourLines(
            row.value("harvest", float),
            *(row.value(line, int) for line in ("survivors", "lost", "unspent_iron")),
        ),
        ratings=Ratings(*(row.value(key, Rating | None) for key in Ratings.__struct_fields__)),
        comment="" if na_is_no_comment and comment == "NA" else comment,
    )

"""Records out, and in again."""

import csv
import io
import json
import re
from random import Random

import pytest
from msgspec.structs import replace

from ploughshare.play import Refused
from ploughshare.playtest.design import checked
from ploughshare.playtest.files import exchange
from ploughshare.playtest.study import (
    Allocation,
    GameRecord,
    PlayedGame,
    Ratings,
    Records,
    Study,
    new_id,
)
from ploughshare.playtest.study import Tester as Person
from ploughshare.rules import shipped
from ploughshare.rules.files.writing import changed
from tests.support.studies import a_study, made_up

WRITERS = [exchange.as_json, exchange.as_csv]


@pytest.fixture
def records():
    made = made_up(a_study(2, ("early-sowing", "pay-at-horn")), 3)
    names = ["=1+1", "'=Zoë", '李; "明"']
    testers = [replace(t, nickname=name) for t, name in zip(made.testers, names, strict=True)]
    first = made.seasons[0]
    on_paper = replace(
        first,
        source="paper",
        allocations=tuple(Allocation(each.ploughs, each.spears) for each in first.allocations),
        horn_seconds=None,
        ratings=Ratings(ready=3),
        comment="-fewer dice,\n@all;=1+1; '+2",
    )
    return replace(made, testers=tuple(testers), seasons=(on_paper, *made.seasons[1:]))


@pytest.mark.parametrize("write", WRITERS)
def test_a_file_holds_everything(records, write):
    assert exchange.read(write(records)) == records


def rows_of(records):
    return list(csv.reader(io.StringIO(exchange.as_csv(records).decode("utf-8-sig"))))


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_the_row_is_split_on(records, separator):
    text = io.StringIO(exchange.as_csv(records).decode("utf-8-sig"), newline="")
    cells = [cell.strip() for row in csv.reader(text, delimiter=separator) for cell in row]
    assert any("'=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_only_a_row_that_needs_it_is_in_the_newer_format(records):
    assert [row[0] for row in rows_of(records)[1:]] == ["2", "1", "1", "1", "1", "1"]


def test_format_1_keeps_an_apostrophe_within_its_text(records):
    rows = with_cell(rows_of(records), "comment", "'=a;'=b\n'-c", row=2)
    assert exchange.read(saved(rows)).seasons[1].comment == "=a;'=b\n'-c"


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def with_cell(rows, column, text, row=1):
    rows[row][rows[0].index(column)] = text
    return rows


def with_decimal_commas(rows):
    return [[re.sub(r"(?<=\d)\.(?=\d)", ",", cell) for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("alter", "separator", "encoding"),
    [
        (with_decimal_commas, ";", "utf-8"),
        (with_decimal_commas, ",", "utf-8"),
        (list, "\t", "utf-16"),
        (lambda rows: [*rows[:3], *rows], ",", "utf-8"),
        (lambda rows: with_cell(rows, "source", "Paper"), "|", "utf-8"),
        (lambda rows: with_cell(rows, "variant", "Early-Sowing"), ",", "utf-8"),
        (lambda rows: with_cell(rows, "left_out", "FALSE"), ",", "utf-8"),
        (lambda rows: with_cell(rows, "odds_told", "0.0"), ",", "utf-8"),
        (lambda rows: with_cell(rows, "ready", "３"), ",", "utf-8"),
        (lambda rows: [*rows, ["Typed up on 3 May", ""]], ",", "utf-8"),
        (lambda rows: with_cell(rows, "ready", "3,0"), ";", "utf-8"),
        (lambda rows: [["Our playtest"], [], *rows, [""] * len(rows[0]), ["  "]], ",", "utf-8"),
        (lambda rows: [[c.replace("_", " ").title() for c in rows[0]], *rows[1:]], ",", "utf-8"),
        (lambda rows: [[f" {cell} " for cell in row] for row in rows], ",", "utf-8"),
    ],
)
def test_a_file_that_a_spreadsheet_has_saved_again_is_read(records, alter, separator, encoding):
    assert exchange.read(saved(alter(rows_of(records)), encoding, delimiter=separator)) == records


def test_a_file_that_r_has_written_again_is_read(records):
    rows = [[n or "", *(cell or "NA" for cell in row)] for n, row in enumerate(rows_of(records))]
    rows[0][1] = "X.U.FEFF.format"
    assert exchange.read(saved(rows, lineterminator="\n")) == records


def test_in_our_own_file_na_is_what_the_tester_said(records):
    records = replace(records, seasons=tuple(replace(s, comment="NA") for s in records.seasons))
    assert exchange.read(exchange.as_csv(records)) == records


def test_windows_text_is_read_and_shown():
    rows, remarks = with_cell(rows_of(made_up(a_study(), 1)), "comment", "Zoë’s café"), []
    records = exchange.read(saved(rows, "cp1252"), remarks.append)
    assert records.seasons[0].comment == "Zoë’s café"
    assert re.search("Windows-1252, as in .*Zoë’s café", remarks[0])


@pytest.mark.parametrize("time", ["1,234.5", "1.234,5", "1 234,5", "1234,5"])
def test_a_time_is_read_however_its_digits_are_grouped(records, time):
    rows = with_cell(rows_of(records), "horn_seconds", time)
    assert exchange.read(saved(rows)).seasons[0].horn_seconds == 1234.5


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [
        ("ready", "8", "Row 3 has “8” under `ready`, which must be a whole number from 1 to 7."),
        ("strength", "", "Row 3 has nothing under `strength`, which must be a whole number."),
        ("source", "bot", "which must be “browser”, “paper” or “site”."),
        ("horn_seconds", "-1", "which must be a number from 0 to 1,000,000,000."),
        ("horn_seconds", "1,234", "the comma could mark thousands or decimals"),
        ("ploughs", "3 " * 11, "Row 3 has 11 turns under `ploughs`, and the most is 10."),
        ("variants", "[{", "Row 3 has no whole rules under `variants`"),
        ("hypothesis", "Other", "Row 3 is from another study"),
        ("left_out", "1", "Row 3 and an earlier row of =1+1’s differ in"),
        ("format", "4", "newer Ploughshare"),
        pytest.param("comment", "a" * 2001, "season 2 has 2001 characters; give at most 2000"),
        pytest.param("comment", "a" * 140_000, "Row 3 has a cell too long", id="long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_cell_is_named(records, column, cell, said):
    with pytest.raises(Refused, match=re.escape(said)):
        exchange.read(saved(with_cell(rows_of(records), column, cell, row=2)))


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda r: exchange.as_json(r)[:-9], "cut short or damaged"),
        (lambda r: exchange.as_csv(r).replace(b"hurt", b"pain"), "column `hurt` is missing"),
        (lambda r: exchange.as_csv(r).replace(b"hurt", b"ready"), "`ready` comes 2 times"),
        (lambda r: b"\n" * 50 + exchange.as_csv(r), "none of its first 50 rows"),
        (lambda r: exchange.as_csv(r) + b"1;" + r.testers[0].id.encode(), "Row 8 has “1;p"),
        (lambda r: b"PK\x03\x04\xff", "workbook"),
    ],
)
def test_a_bad_file_is_told_in_plain_words(records, spoil, said):
    with pytest.raises(Refused, match=said):
        exchange.read(spoil(records))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("name", ["می\u200cکارد", " 't Hof "])
def test_a_variant_can_have_any_name_that_a_rules_file_can(write, name):
    variants = [changed(shipped("muster"), {"name": name}), shipped("pay-at-horn")]
    records = made_up(checked(Study(new_id(), "Weighty", tuple(variants), 2, False)), 1)
    assert exchange.read(write(records)) == records


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: f.update(format=3), "newer Ploughshare"),
        (lambda f: f.update(kind="ploughshare-game"), "not an exported Ploughshare study"),
        (
            lambda f: f["seasons"][0].update(source="bot"),
            r"`seasons\[0\].source` must be “browser”",
        ),
        (lambda f: f["seasons"][0]["ratings"].update(weighty=8), "weighty` must be .* from 1 to 7"),
        (lambda f: f["testers"][1].pop("order"), r"In `testers\[1\]`, the key `order` is missing"),
        (lambda f: f["study"].update(colour=1), "In `study`, the key `colour` is not known"),
        (lambda f: f["seasons"][0]["record"].update(harvest=99), "does not follow"),
        (lambda f: f["seasons"][0]["allocations"][0].update(spears=9), "Turn 1: That takes"),
        (lambda f: f["seasons"][0].update(variant="other"), "not a variant"),
        (lambda f: f["seasons"].pop(0), "season 1 is missing"),
        (lambda f: f["testers"].pop(), "not among the testers"),
        (lambda f: f["testers"][0].update(order=2), "order 2"),
        (lambda f: f["study"]["variants"][0]["raid_strength"].update(count=0), "dice"),
        (lambda f: f["study"]["variants"][0]["raid_strength"].update(count=10**9), "dice"),
    ],
)
def test_records_that_cannot_be_true_are_refused(records, spoil, cause):
    file = json.loads(exchange.as_json(records))
    spoil(file)
    with pytest.raises(Refused, match=cause):
        exchange.read(json.dumps(file).encode())


@pytest.mark.parametrize("write", WRITERS)
def test_a_mangled_file_is_read_or_refused_and_nothing_else(records, write):
    dice, whole, refused = Random(1), write(records), 0
    for _ in range(400):
        at = dice.randrange(len(whole))
        junk = dice.choice([b"", b"0", b"-", b'"', b",", b"\n", b"\xff", b"\0", b"9" * 30])
        try:
            exchange.read(whole[:at] + junk + whole[at + dice.randrange(3) :])
        except Refused:
            refused += 1
    assert 200 < refused < 400


@pytest.fixture(scope="module")
def colony_csv():
    study = a_study(1, ("charter", "gentle"), moons=13)
    (tester,) = testers = (Person(new_id(), "Ann", 0),)
    record = GameRecord(harvest=1200, settlers=30, dead=1, ploughs=4, spears=5, held=True)
    game = PlayedGame(tester.id, 0, "charter", "", "finished", 13, "", record, (), Ratings(), "")
    return exchange.as_csv(Records(study, testers, (game,)))


@pytest.mark.parametrize("cell", ['"1,200"', "1.200", "1 200"])
def test_a_colonys_harvest_is_read_however_its_digits_are_grouped(colony_csv, cell):
    (game,) = exchange.read(colony_csv.replace(b",1200,", f",{cell},".encode())).seasons
    assert game.record.harvest == 1200


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b",1200,", b",1.000,", "the point could mark thousands or decimals"),
        (b",finished,13,", b",finished,14,", "not among the study’s 13"),
        (b'digest"":""', b'digest"":""0', "Import the study as JSON first"),
    ],
)
def test_a_colonys_file_that_cannot_be_trusted_says_why(colony_csv, old, new, said):
    with pytest.raises(Refused, match=said):
        exchange.read(colony_csv.replace(old, new))

"""Records out, and in again."""

import csv
import io
import json
import re
from random import Random

import pytest
from msgspec.structs import replace

from ploughshare.play import Refused, Saves, Stale
from ploughshare.playtest import exchange, sitting
from ploughshare.playtest.store import Pooled, Studies
from ploughshare.playtest.study import Allocation, Ratings, design, new_id
from ploughshare.rules import shipped
from ploughshare.rules.writing import changed
from tests.support.studies import a_study, made_up

WRITERS = [exchange.as_json, exchange.as_csv]


@pytest.fixture
def studies():
    with Saves() as saves:
        yield Studies(saves.database)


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
        comment="-fewer dice,\n@all",
    )
    return replace(made, testers=tuple(testers), seasons=(on_paper, *made.seasons[1:]))


@pytest.mark.parametrize("write", WRITERS)
def test_a_file_holds_everything(records, write):
    assert exchange.read(write(records)) == records


def rows_of(records):
    return list(csv.reader(io.StringIO(exchange.as_csv(records).decode("utf-8-sig"))))


def test_no_cell_is_a_formula(records):
    cells = [cell for row in rows_of(records) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def with_decimal_commas(rows):
    return [[re.sub(r"(?<=\d)\.(?=\d)", ",", cell) for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("alter", "separator", "encoding"),
    [
        (with_decimal_commas, ";", "utf-8"),
        (list, "\t", "utf-16"),
        (lambda rows: [["Our playtest"], [], *rows, [""] * len(rows[0]), ["  "]], ",", "utf-8"),
        (lambda rows: [[c.replace("_", " ").title() for c in rows[0]], *rows[1:]], ",", "utf-8"),
        (lambda rows: [[f" {cell} " for cell in row] for row in rows], ",", "utf-8"),
    ],
)
def test_a_file_that_a_spreadsheet_has_saved_again_is_read(records, alter, separator, encoding):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(alter(rows_of(records)))
    assert exchange.read(saved.getvalue().encode(encoding)) == records


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("name", ["می\u200cکارد", " 't Hof "])
def test_a_variant_can_have_any_name_that_a_rules_file_can(write, name):
    variants = [changed(shipped("muster"), {"name": name}), shipped("pay-at-horn")]
    records = made_up(design(new_id(), "Weighty", variants, 2, False), 1)
    assert exchange.read(write(records)) == records


def test_importing_again_adds_only_what_is_new(studies, records):
    assert studies.pool(replace(records, seasons=records.seasons[:3])) == Pooled(3, 0, 0)
    assert studies.pool(exchange.read(exchange.as_csv(records))) == Pooled(3, 3, 0)
    assert studies.pool(exchange.read(exchange.as_json(records))) == Pooled(0, 6, 0)
    assert studies.records(records.study.id) == records


def test_an_import_never_overwrites(studies, records):
    studies.pool(records)
    changed = (replace(records.seasons[0], comment="Other"), *records.seasons[1:])
    assert studies.pool(replace(records, seasons=changed)) == Pooled(0, 5, 1)
    assert studies.records(records.study.id) == records


def test_studies_made_apart_pool_only_if_their_design_is_the_same(studies):
    ours = made_up(a_study(), 2)
    studies.pool(ours)
    assert studies.pool(made_up(a_study(), 3), into=ours.study.id).added == 6
    with pytest.raises(Refused, match="differ in their telling of the odds"):
        studies.pool(made_up(a_study(odds_told=True), 3), into=ours.study.id)
    assert [(each.testers, each.seasons) for each in studies.listing()] == [(5, 10)]


def test_of_two_moves_made_from_one_reading_only_the_first_is_stored(studies):
    study, token = a_study(), new_id()
    studies.create(study)
    studies.enrol(study, "Ann", token)
    seat = studies.seat(token)
    studies.save(seat, sitting.begin(seat.rules, now=1))
    with pytest.raises(Stale):
        studies.save(seat, sitting.begin(seat.rules, now=2))
    assert studies.seat(token).sitting.since == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: f.update(format=2), "newer Ploughshare"),
        (lambda f: f.update(kind="ploughshare-game"), "not an exported Ploughshare study"),
        (lambda f: f["seasons"][0].update(source="bot"), "Invalid enum value 'bot'"),
        (lambda f: f["seasons"][0]["ratings"].update(weighty=8), "<= 7"),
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

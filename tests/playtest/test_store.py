"""Keeping records: pooling them, striking them out, and what each tester plays next."""

import pytest
from msgspec.structs import replace

from ploughshare.play import Refused, Saves, Stale
from ploughshare.playtest.files import exchange
from ploughshare.playtest.orders import course, next_order
from ploughshare.playtest.playing import sitting
from ploughshare.playtest.store import Studies
from ploughshare.playtest.study import new_id
from tests.support.saves import FORMATS, fixture
from tests.support.studies import a_season, a_study, made_up

A, B = "muster", "pay-at-horn"


@pytest.fixture
def studies():
    with Saves() as saves:
        yield Studies(saves.database)


@pytest.fixture
def records(studies):
    """Already stored."""
    made = made_up(a_study(), 2)
    made = replace(made, seasons=tuple(replace(each, source="paper") for each in made.seasons))
    studies.pool(made)
    return made


def seat_of(studies, records):
    return studies.seat(studies.token(records.study.id, records.testers[0].id))


def told(studies, records):
    return list(studies.pool(records).in_words())


def test_importing_again_adds_only_what_is_new(studies):
    records = made_up(a_study(), 3)
    part = replace(records, seasons=records.seasons[:3])
    assert told(studies, part) == ["Seasons added: 3. Already here: 0."]
    assert told(studies, records) == ["Seasons added: 3. Already here: 3."]
    assert told(studies, records) == ["Seasons added: 0. Already here: 6."]
    assert studies.records(records.study.id) == records


def test_an_import_never_overwrites_and_names_what_clashes(studies, records):
    changed = (replace(records.seasons[0], comment="Other"), *records.seasons[1:])
    assert told(studies, replace(records, seasons=changed)) == [
        "Seasons added: 0. Already here: 3.",
        "Not taken, because a different one is already here: Tester 0’s season 1.",
    ]
    assert studies.records(records.study.id) == records


@pytest.mark.parametrize("write", [exchange.as_json, exchange.as_csv])
def test_a_tester_who_is_left_out_on_either_machine_is_left_out(studies, records, write):
    first, second = records.testers
    later = replace(records, testers=(replace(first, left_out=True), second))
    assert "Now left out, as in the file: Tester 0." in told(studies, exchange.read(write(later)))
    assert "Still left out here, though the file counts them: Tester 0." in told(studies, records)
    assert studies.records(records.study.id) == later


def test_no_import_brings_back_a_season_that_was_struck_out(studies, records):
    for _ in "12":
        studies.strike_out(seat_of(studies, records))
    assert told(studies, records)[1:] == [
        "Not taken, because it was struck out here: Tester 0’s season 1 and Tester 0’s season 2."
    ]
    seat = seat_of(studies, records)
    assert (seat.played, seat.to_retype, studies.listing()[0].seasons) == (
        (),
        records.seasons[0],
        2,
    )


def test_a_season_typed_again_as_it_was_is_no_longer_struck_out(studies, records):
    studies.strike_out(seat_of(studies, records))
    studies.save(seat_of(studies, records), records.seasons[1])
    assert studies.records(records.study.id).struck_out == ()


def test_a_striking_out_travels_in_json(studies, records):
    studies.strike_out(seat_of(studies, records))
    later = exchange.read(exchange.as_json(studies.records(records.study.id)))
    studies.delete(records.study.id)
    studies.pool(later)
    assert studies.pool(records).added == 0
    studies.delete(records.study.id)
    studies.pool(records)
    said = "Struck out in the file, but still counted here: Tester 0’s season 2."
    assert told(studies, later)[1:] == [said]


def test_a_season_is_not_taken_after_a_gap_or_after_another_variant(studies, records):
    for _ in "12":
        studies.strike_out(seat_of(studies, records))
    newer = replace(records, seasons=(records.seasons[0], replace(records.seasons[1], comment="!")))
    assert told(studies, newer)[2].endswith("or of another variant: Tester 0’s season 2.")
    seat = seat_of(studies, records)
    studies.save(seat, a_season(records.study.rules(B), seat.tester.id, 0))
    assert studies.pool(newer).added == 0


def test_an_import_tells_of_a_namesake_and_of_a_season_in_hand_that_it_ends(studies):
    records = made_up(a_study(), 1)
    studies.pool(replace(records, seasons=()))
    seat = seat_of(studies, records)
    studies.save(seat, sitting.begin(seat.rules, now=1))
    assert told(studies, records)[1].endswith("they had begun here: Tester 0’s season 1.")
    assert told(studies, made_up(records.study, 1))[1].endswith("same nickname: Tester 0.")


@pytest.mark.parametrize(
    ("met", "whole"),
    [("", "ABAB"), ("AB", "ABAB"), ("B", "BABA"), ("AA", "AABB"), ("BB", "BBAA"), ("AAA", "AAAB")],
)
def test_a_tester_given_another_variant_is_still_owed_the_rest(met, whole):
    study, names = a_study(4), {"A": A, "B": B}
    (tester,) = made_up(study, 1).testers
    played = [a_season(study.rules(names[x]), tester.id, n) for n, x in enumerate(met)]
    assert course(study, tester, played) == tuple(names[x] for x in whole)


def test_newcomers_balance_the_orders_that_were_really_played():
    records = made_up(study := a_study(), 1)
    swapped = a_season(study.rules(B), records.testers[0].id, 0)
    assert (next_order(records), next_order(replace(records, seasons=(swapped,)))) == (1, 0)


def test_a_season_begun_in_format_1_keeps_its_variant(studies):
    records = made_up(study := a_study(), 1)
    studies.pool(replace(records, seasons=(a_season(study.rules(B), records.testers[0].id, 0),)))
    seat = seat_of(studies, records)
    studies.save(seat, replace(sitting.begin(study.rules(B), now=1), variant=""))
    assert (seat.rules.name, seat_of(studies, records).rules.name) == (A, B)


def test_studies_made_apart_pool_only_if_their_design_is_the_same(studies):
    ours = made_up(a_study(), 2)
    studies.pool(ours)
    assert studies.pool(made_up(a_study(), 3), into=ours.study.id).added == 6
    with pytest.raises(Refused, match="differ in their telling of the odds"):
        studies.pool(made_up(a_study(odds_told=True), 3), into=ours.study.id)
    with pytest.raises(Refused, match="differ in their main measure"):
        studies.pool(made_up(a_study(measure="hurt"), 3), into=ours.study.id)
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


@pytest.mark.parametrize("name", ["made-up-study.json", "made-up-study.csv"])
def test_an_export_of_format_1_pools_into_a_study_made_today(studies, records, name):
    earlier = exchange.read(fixture(name, FORMATS[0]))
    assert studies.pool(earlier, into=records.study.id).added == 4

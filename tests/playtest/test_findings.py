"""The analysis, on made-up testers whose true feelings are known."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from ploughshare.playtest.orders import orders
from ploughshare.playtest.results import findings
from ploughshare.playtest.results.report import report
from ploughshare.playtest.results.verdict import verdict_in_words
from ploughshare.playtest.study import Ratings, Records
from ploughshare.rules import parse_rules
from tests.support.studies import a_season, a_study, made_up

VARIANTS = ("muster", "pay-at-horn", "wild-raid", "known-date", "no-banking", "early-sowing")


def feelings(dice, effect=0.0, practice=0.0):
    """Each tester has their own idea of the scale, and their own liking for the printed game."""
    people = {}

    def weighty(person, before, variant):
        level, liking = people.setdefault(person, (dice.gauss(3.7, 0.7), dice.gauss(effect, 0.6)))
        felt = level + liking * (0.5 if variant == "muster" else -0.5) + practice * before
        return min(7, max(1, round(dice.gauss(felt, 0.8))))

    return weighty


def verdict_of(records):
    return findings.verdicts(records.study, findings.histories(records))[0]


def words_of(records):
    testers = findings.histories(records)
    found = findings.verdicts(records.study, testers)
    return " ".join(verdict_in_words(records.study, testers, found))


def many_studies(count, study, people, **truth):
    dice, played = Random(7), findings.histories(made_up(study, people))
    for _ in range(count):
        weighty = feelings(dice, **truth)
        testers = [
            [
                replace(s, ratings=Ratings(weighty=weighty(n, s.played_before, s.variant)))
                for s in each
            ]
            for n, each in enumerate(played)
        ]
        yield findings.verdicts(study, testers)[0]


@pytest.mark.parametrize(("seasons", "people"), [(1, 80), (2, 30), (3, 30), (4, 30)])
def test_a_known_effect_is_found_and_its_interval_is_honest(seasons, people):
    verdicts = list(many_studies(150, a_study(seasons), people, effect=1.0))
    intervals = [each.contrast.difference.interval for each in verdicts]
    assert sum(each.finding == "higher" for each in verdicts) >= 0.8 * 150
    assert 0.9 * 150 <= sum(low < 1 < high for low, high in intervals) < 150


@pytest.mark.parametrize(("seasons", "people"), [(1, 80), (4, 30)])
def test_with_no_effect_one_study_in_twenty_finds_one(seasons, people):
    verdicts = many_studies(400, a_study(seasons), people, practice=0.3)
    tally = Counter(each.finding for each in verdicts)
    assert 0.02 * 400 < tally["higher"] + tally["lower"] < 0.08 * 400
    assert tally["no_difference"] > 0.9 * 400


def test_practice_is_not_taken_for_an_effect_though_one_order_lost_most_of_its_testers():
    records = made_up(a_study(), 40, lambda person, before, variant: 3 + 2 * before)
    testers = [replace(t, left_out=t.order == 1 and n > 8) for n, t in enumerate(records.testers)]
    found = verdict_of(replace(records, testers=tuple(testers))).contrast
    assert (found.groups, found.difference.value, found.order_effect.value) == ((20, 4), 0, 2)


def by_lot(count, variants, people, lopsided=1):
    """No variant differs, and a first season is rated far below the rest.

    The first order may be many times as likely as each other, as after an unlucky draw.
    """
    study, dice = a_study(variants, VARIANTS[:variants]), Random(5)
    rows = findings.histories(made_up(study, len(orders(study))))
    for _ in range(count):
        testers = []
        for own in dice.choices(rows, [lopsided] + [1] * (len(rows) - 1), k=people):
            level = dice.gauss(3, 0.7)
            felt = [dice.gauss(level + 1.5 * bool(each.played_before), 0.8) for each in own]
            rated = [Ratings(weighty=min(7, max(1, round(each)))) for each in felt]
            testers.append([replace(s, ratings=r) for s, r in zip(own, rated, strict=True)])
        yield {each.finding for each in findings.verdicts(study, testers)}


@pytest.mark.parametrize(("variants", "people", "lopsided"), [(2, 40, 1), (2, 60, 3), (4, 80, 4)])
def test_orders_drawn_by_lot_give_no_more_false_verdicts(variants, people, lopsided):
    found = list(by_lot(200, variants, people, lopsided))
    assert sum("not_enough" in each for each in found) < 0.2 * 200
    assert 0.015 * 200 <= sum(bool(each & {"higher", "lower"}) for each in found) <= 0.09 * 200


def test_many_seasons_do_not_pass_for_many_testers():
    records = made_up(a_study(12), 4, lambda person, before, variant: 2 + 4 * (variant == "muster"))
    assert verdict_of(records).contrast.groups == (2, 2)
    assert "not enough evidence yet. About 16 more testers" in words_of(records)


def test_an_empty_study_says_how_many_it_needs():
    assert "About 20 more testers" in words_of(Records(a_study(2)))
    assert "About 74 more testers" in words_of(Records(a_study(1)))


def test_a_tester_who_met_one_variant_is_not_compared_with_themselves():
    records = made_up(a_study(), 6)
    assert verdict_of(replace(records, seasons=records.seasons[:-1])).contrast.groups == (3, 2)


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (1.5, "felt weightier under “muster” than under “pay-at-horn” (+1."),
        (-1.5, "felt less weighty under “muster” than under “pay-at-horn” (−1."),
        (0, "Any difference is under a point."),
    ],
)
def test_the_verdict_in_words(effect, said):
    assert said in words_of(made_up(a_study(4), 30, feelings(Random(1), effect)))


def test_several_verdicts_share_the_risk_of_a_false_one():
    assert "97.5% interval" in words_of(made_up(a_study(3, VARIANTS[:3]), 30, feelings(Random(1))))


def test_settling_on_total_safety_is_judged_by_the_last_season():
    study = a_study(4, ("muster", "wild-raid"))
    printed, wild = study.variants
    musters = [(6, 12), (12, 11), (9, 15), (12,)]
    testers = [[a_season(printed, "", n, defenders=d) for n, d in enumerate(m)] for m in musters]
    assert findings.safety(testers, printed) == findings.Safety(True, 4, at_first=2, at_last=3)
    assert not findings.safety(testers, wild).possible


@pytest.mark.parametrize("count", range(2, 7))
def test_orders_balance_places_and_what_follows_what(count):
    rows = orders(a_study(count, VARIANTS[:count]))
    places = Counter(place for row in rows for place in enumerate(row))
    neighbours = Counter(pair for row in rows for pair in pairwise(row))
    assert (len(places), len(neighbours)) == (count**2, count * (count - 1))
    assert len(set(places.values())) == len(set(neighbours.values())) == 1


@pytest.mark.parametrize(("seasons", "people"), [(1, 1), (1, 7), (3, 1), (3, 2), (3, 13)])
def test_the_report_quotes_comments_as_text_however_few_have_played(seasons, people):
    records = made_up(a_study(seasons, VARIANTS[:3]), people)
    said = replace(records.seasons[0], comment="<script>Больше</script>")
    page = report(replace(records, seasons=(said, *records.seasons[1:])))
    assert "&lt;script&gt;Больше" in page
    assert "<script" not in page
    assert "raid_strength</th><td>2d6</td><td>2d6</td><td>3d6</td>" in page
    assert "Only people can answer this question" in page


@pytest.mark.parametrize("key", ["chain", "names"])
def test_the_report_names_an_addition_that_is_merely_switched_on(key):
    added = parse_rules(f"[muster]\n{key} = true", "added")
    assert f"{key}</th><td>true</td>" in report(Records(a_study(2, (added, "muster"))))

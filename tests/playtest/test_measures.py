"""Each kind of main measure, on made-up testers whose true feelings are known."""

from math import exp
from random import Random

import pytest
from msgspec.structs import replace

from ploughshare.playtest.questions import Question
from ploughshare.playtest.results import findings
from ploughshare.playtest.results.verdict import verdict_in_words
from ploughshare.playtest.study import Ratings
from tests.support.studies import a_study, made_up

AGAIN = (Question("q1", "Again?", "yes_no"),)


def rating(season, felt):
    return replace(season, ratings=Ratings(hurt=min(7, max(1, round(4 + 1.2 * felt)))))


def yes_or_no(season, felt):
    return replace(season, answers=(int(felt > 0.5),))


def mostly_none(season, felt):
    return replace(season, record=replace(season.record, lost=max(0, round(2 * felt - 1))))


def long_tailed(season, felt):
    return replace(season, horn_seconds=8 * exp(0.6 * felt))


KINDS = {"hurt": rating, "q1": yes_or_no, "lost": mostly_none, "horn_seconds": long_tailed}


def studies_of(measure, seasons, people, count, effect=0.0):
    """Testers differ from each other, and everyone changes with practice."""
    study, dice = a_study(seasons, measure=measure, questions=AGAIN), Random(3)
    played = findings.histories(made_up(study, people))
    for _ in range(count):
        testers = []
        for own in played:
            level = dice.gauss(0, 0.7)
            felt = [
                dice.gauss(level + effect * (s.variant == "muster") + 0.2 * s.played_before, 0.7)
                for s in own
            ]
            testers.append(list(map(KINDS[measure], own, felt)))
        yield study, testers, findings.verdicts(study, testers)


@pytest.mark.parametrize("measure", KINDS)
@pytest.mark.parametrize(("seasons", "people"), [(1, 150), (2, 70)])
def test_with_no_effect_about_one_study_in_twenty_finds_one(measure, seasons, people):
    found = [verdicts[0].finding for *_, verdicts in studies_of(measure, seasons, people, 200)]
    assert "not_enough" not in found
    assert 0.015 * 200 <= 200 - found.count("no_difference") <= 0.09 * 200


@pytest.mark.parametrize(
    ("measure", "effect", "said"),
    [
        ("hurt", 1, "A plough was a felt sacrifice under “muster”: the hurt was rated 5."),
        ("hurt", 1, "Giving up ploughs hurt more under “muster” than under “pay-at-horn” (+1."),
        ("hurt", -1, "A plough was not much of a sacrifice"),
        ("hurt", 0, "It is unclear whether"),
        ("q1", 1, "More said yes to “Again?” under “muster” than under “pay-at-horn” (+"),
        ("lost", -1.5, "“Settlers lost” was lower under “muster”"),
        (
            "horn_seconds",
            1,
            "“Seconds at the horn” was higher under “muster” than under “pay-at-horn” (×1.",
        ),
    ],
)
def test_a_true_effect_is_put_in_words(measure, effect, said):
    (found,) = studies_of(measure, 2, 70, 1, effect)
    assert said in " ".join(verdict_in_words(*found))


def test_a_few_who_all_say_yes_are_not_enough():
    study = a_study(1, measure="q1", questions=AGAIN)
    testers = [
        [replace(each, answers=(int(each.variant == "muster"),)) for each in own]
        for own in findings.histories(made_up(study, 10))
    ]
    (verdict,) = findings.verdicts(study, testers)
    assert verdict.finding == "not_enough"
    # Newcombe's for 5 of 5 against 0 of 5, from Wilson's limit of z² / (5 + z²).
    assert verdict.contrast.difference.interval == pytest.approx(
        (1 - 2**0.5 * 0.43448, 1), abs=1e-4
    )

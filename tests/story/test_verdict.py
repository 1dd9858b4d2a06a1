"""The verdict's sentences follow the rules that they are given."""

from fractions import Fraction

import pytest

from ploughshare.muster.solver import solve
from ploughshare.muster.verdict import Verdict, beside
from ploughshare.rules import shipped
from ploughshare.story.muster.figures import figure, tabled
from ploughshare.story.muster.verdict import findings, headline, recommendation
from tests.support.rules import pinned_muster
from tests.support.seasons import every_combination


def answers(**changes):
    return {each.key: each.answer for each in findings(Verdict(pinned_muster(**changes)))}


def test_the_verdict_on_the_printed_rules():
    assert answers() == {
        "spears": "Always-spears is beaten: ploughs are no trap.",
        "ploughs": "Always-ploughs is beaten once a life is worth over 0.69 Harvest.",
        "safety": "12 spears buy certainty and leave 18 Harvest.",
        "useless": "Spears 13 to 15 are useless.",
        "order": "The order does not matter, so long as the spears are ready by turn 7.",
        "delay": "A player can bank all iron until turn 7 at no loss.",
        "date": "The secret date is worth almost nothing.",
    }
    printed = Verdict(pinned_muster())
    assert headline(printed) == "Ploughs are no trap, but nothing need be paid weeks ahead."
    assert recommendation(beside(printed)[0])[0] == "The evidence recommends early-sowing."


@pytest.mark.parametrize(
    ("changes", "key", "said"),
    [
        ({"turns": 30, "raid_turn": "1d2+1"}, "spears", "ploughs are a trap"),
        ({"iron": 1}, "spears", "is the best plan once a life is worth over"),
        ({"iron": 0}, "spears", "nothing to forge"),
        ({"turns": 30}, "ploughs", "is beaten, whatever a life is worth"),
        ({"raid_strength": "1d6+40"}, "ploughs", "is never beaten"),
        ({"raid_strength": "3d6"}, "safety", "cannot be bought"),
        ({"raid_strength": "1d1"}, "safety", "1 spear buys certainty and leaves 29"),
        ({"raid_strength": "1d2-2"}, "safety", "is free"),
        ({"payment": "horn"}, "safety", "12 Defenders buy certainty"),
        ({"raid_strength": "3d6"}, "useless", "Every spear up to 15 can count"),
        ({"raid_strength": "2d7"}, "useless", "Spear 15 is useless"),
        ({"iron": 1}, "useless", "Spears 11 to 15 can never be had in time"),
        ({"raid_strength": "1d6+40"}, "useless", "No spear ever saves anyone"),
        ({"plough_scoring": "per_turn"}, "order", "The order matters"),
        ({"raid_turn": "1d4"}, "order", "The order matters: spears first"),
        ({"raid_turn": "1d10", "iron": 20}, "order", "The order matters: spears first"),
        ({"raid_turn": "1d10"}, "delay", "has to be paid from turn 1"),
        ({"raid_turn": "2d4"}, "delay", "has to be paid from turn 2"),
        ({"carry_over": False}, "delay", "has to be paid from turn 5"),
        ({"plough_scoring": "per_turn"}, "delay", "has to be paid from turn 5"),
        ({"carry_over": False, "iron": 20}, "delay", "pays nothing before the raid can come"),
        ({"raid_turn": "1d4+3"}, "delay", "bank all iron until turn 4"),
        ({"raid_turn_known": True}, "delay", "until the raid’s turn"),
        ({"payment": "horn"}, "delay", "Nothing is paid until the horn"),
        ({"plough_scoring": "per_turn"}, "date", "The secret date matters"),
        ({"income": "fixed"}, "date", "worth nothing"),
        ({"raid_turn_known": True}, "date", "is told, and that hardly helps"),
        ({"raid_turn": "1d1+7"}, "date", "no secret"),
    ],
)
def test_other_rules_get_other_answers(changes, key, said):
    assert said in answers(**changes)[key]


def test_with_a_raid_on_any_turn_the_spears_come_first_and_are_paid_ahead():
    verdict = Verdict(pinned_muster(raid_turn="1d10"))
    order = next(each for each in findings(verdict) if each.key == "order")
    assert "with 3 to 9 spears" in order.evidence
    assert "with 0.78 settlers lost" in order.evidence
    assert "starts paying 4.5 turns before the raid, on average" in headline(verdict)


@pytest.mark.parametrize("carry_over", [True, False])
def test_spending_banked_iron_at_once_is_owned_as_our_reading(carry_over):
    said = " ".join(
        each.evidence for each in findings(Verdict(pinned_muster(carry_over=carry_over)))
    )
    assert ("all at once is our reading" in said) == carry_over


@pytest.mark.parametrize("rules", every_combination(iron=2, raid_turn="1d3+1", turns=5))
def test_the_date_is_never_worth_more_than_the_verdict_says(rules):
    verdict = Verdict(rules)
    assert all(each.evidence.endswith(".") for each in findings(verdict))
    for life in (Fraction(1, 4), Fraction(1), Fraction(50)):
        assert solve(rules, life).date_worth <= verdict.date_worth.most
    if not rules.raid_turn_known:
        assert solve(rules, verdict.date_worth.most_at).date_worth == verdict.date_worth.most


def test_variants_are_laid_over_the_rules_given():
    variants, too_large = beside(Verdict(pinned_muster(iron=2, carry_over=False)))
    assert [each.rules.name for each in variants[1:]] == [
        *("known-date", "pay-at-horn", "early-sowing", "wild-raid")
    ]
    assert {(each.rules.iron, each.rules.carry_over) for each in variants} == {(2, False)}
    assert not too_large


def test_the_variants_of_the_printed_game_compare_as_the_manual_says():
    solved = {each.rules.name: each for each in beside(Verdict(shipped("muster")))[0]}
    odds = {name: [rung.prospect for rung in each.rungs] for name, each in solved.items()}
    assert odds["no-banking"] == odds["muster"] != odds["known-date"] == odds["pay-at-horn"]
    assert [each.turns_ahead for each in solved.values()] == [0, 0, 0, 2, 2, 0]
    assert [name for name, each in solved.items() if each.marks.date_matters] == ["early-sowing"]


def test_a_variant_past_the_limits_is_named():
    rules = pinned_muster(turns=30, raid_turn="1d30", raid_strength="1d2")
    assert beside(Verdict(rules))[1] == ["wild-raid"]


@pytest.mark.parametrize(
    ("amount", "in_prose", "in_table"),
    [
        ("0", "0", "0.00"),
        ("100", "100", "100.00"),
        ("5/2", "2.5", "2.50"),
        ("-1/8", "−0.13", "−0.13"),
        ("1/3000", "0.0003", "0.0003"),
        ("1e-30", "almost 0", "almost 0"),
    ],
)
def test_only_nothing_is_shown_as_0(amount, in_prose, in_table):
    assert (figure(Fraction(amount)), tabled(Fraction(amount))) == (in_prose, in_table)

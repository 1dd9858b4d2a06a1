"""Every sentence of a prototype's verdict, against a plain search."""

from fractions import Fraction
from functools import cache
from random import Random

import pytest

from ploughshare.muster.prototypes.verdict import verdict, without_each
from ploughshare.rules import shipped
from ploughshare.rules.prototypes import widened
from ploughshare.story.muster import findings
from ploughshare.story.muster.briefing import label
from ploughshare.story.muster.figures import figure
from tests.muster.prototypes.search import prototype, search, small_rules

LIFE = Fraction(3)


def said(amount):
    return figure(amount) if amount else "nothing"


def searched(rules):
    """Each ware's two losses, the two of waiting, and the worth of the secrets."""
    best = search(rules, LIFE)
    first = {"ploughs": {"banned": ["spears", *rules.gear]}, "spears": {"spears_first": True}}
    wares = {
        key: (
            best - search(rules, LIFE, banned=[key]),
            best - search(rules, LIFE, **first.get(key, {"worn_by_all": key})),
        )
        for key in ("ploughs", "spears", *rules.gear)
    }
    waiting = [best - search(rules, LIFE, when_quiet=way) for way in ("ploughs", "bank")]
    return wares, waiting, search(rules, LIFE, told="when") - best


def standing(without, always):
    return "never needed" if not without else "a choice" if always else "always right"


@cache
def tiny(seed):
    return small_rules(Random(seed), most_size=5)


@pytest.mark.parametrize("seed", range(12))
def test_each_finding_is_what_a_search_finds(seed):
    rules = tiny(seed)
    wares, waiting, secrets = searched(rules)
    told = {each.key: each for each in findings.findings(verdict(rules, LIFE))}
    for key, (without, always) in wares.items():
        finding = told[f"ware-{key}"]
        assert standing(without, always).removeprefix("a ") in finding.answer.lower()
        assert finding.evidence.startswith(f"Forging none loses {said(without)}.")
        assert finding.evidence.endswith(f"loses {said(always if without else 0)}.")
    assert told["ahead"].answer == ("Yes." if all(waiting) else "No.")
    assert told["ahead"].evidence.endswith(
        f"only ploughs loses {said(waiting[0])}, and forging nothing loses {said(waiting[1])}."
    )
    if not rules.raid_turn_known:
        assert told["secrets"].answer.lower() == f"{said(secrets)}."
    if "only whether" in told["secrets"].evidence:
        whether = search(rules, LIFE, told="whether") - search(rules, LIFE)
        assert told["secrets"].evidence.endswith(f"gains {said(whether)}.")


def test_each_additions_sentence_is_what_a_search_finds_without_it():
    rules = prototype(
        turns=3,
        settlers=2,
        iron=2,
        forge_limit=2,
        breakage=1,
        names=True,
        raids=[
            {"name": "archers", "turn": "1d2+1", "strength": "1d2+3"},
            {"name": "thieves", "turn": 3, "strength": 2, "takes": "ploughs", "chance": "1/2"},
        ],
        gear={"shield": {"cost": {"iron": 1}, "defence": 2, "against": ["archers"]}},
    )
    ours, (wares, waiting, secrets) = verdict(rules, LIFE), searched(rules)
    answers = {}
    for key, other in without_each(rules):
        told = findings.addition(key, ours, verdict(other, LIFE))
        their_wares, their_waiting, their_secrets = searched(other)
        answers[key] = told.answer
        if key == "names":
            assert (their_wares, their_waiting, their_secrets) == (wares, waiting, secrets)
            continue
        assert ("It creates" in told.answer) == (all(waiting) and not all(their_waiting))
        assert (
            f"Waiting loses {said(min(waiting))} ({said(min(their_waiting))} without this)."
            in told.evidence
        )
        assert told.evidence.endswith(f"{said(secrets)} ({said(their_secrets)} without this).")
        for ware, losses in wares.items():
            moved = ware not in their_wares or standing(*losses) != standing(*their_wares[ware])
            assert (f"{label(ware)}: {standing(*losses)}" in told.evidence) == moved
    assert list(answers) == ["forge_limit", "raids", "chance", "takes", "gear", "breakage", "names"]
    assert answers["forge_limit"] == "It creates the need to pay ahead."


@pytest.mark.parametrize(
    ("rules", "ahead"),
    [
        (widened(shipped("muster")), False),
        (widened(shipped("early-sowing")), True),
        (widened(shipped("no-banking")), True),
        (prototype(raid_turn="1d10"), True),
        (shipped("slow-forge"), True),
        (shipped("charcoal-chain"), True),
    ],
)
def test_paying_ahead_is_judged_as_it_is_for_the_printed_keys(rules, ahead):
    assert ("must be paid ahead" in findings.headline(verdict(rules, LIFE))) == ahead

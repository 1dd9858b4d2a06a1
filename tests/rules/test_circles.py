import random

import pytest
from msgspec.structs import replace
from scipy.optimize import linprog

from ploughshare.rules import shipped
from ploughshare.rules.checks.circles import gaining_circles
from ploughshare.rules.sections.economy import Deal
from tests.support.authoring import warnings
from tests.support.rules import CHARTER

GOODS = ("food", "lumber", "ore", "tools")


def circles(*deals):
    named = {
        f"deal_{i}": each if isinstance(each, Deal) else Deal("market", *each)
        for i, each in enumerate(deals)
    }
    return list(gaining_circles(replace(CHARTER, trade=replace(CHARTER.trade, deals=named))))


def test_the_printed_rates_gain_and_the_charters_do_not():
    (circle,) = gaining_circles(shipped("tabletop"))
    assert set(circle.lots) == {"lumber_for_ore", "ore_for_food", "food_for_lumber"}
    assert not list(gaining_circles(shipped("charter")))


def test_a_gain_of_one_part_in_a_hundred_million_is_told_from_none():
    there = ({"food": 10_000}, {"ore": 9_999})
    assert circles(there, ({"ore": 9_998}, {"food": 9_999}))
    assert not circles(there, ({"ore": 9_999}, {"food": 10_000}))
    assert not circles(({"food": 9_999}, {"ore": 9_998}), ({"ore": 9_999}, {"food": 10_000}))


def test_a_circle_may_need_several_goods_at_once():
    bundle = ({"thalers": 3}, {"food": 1, "ore": 1})
    food, ore = ({"food": 1}, {"thalers": 2}), ({"ore": 1}, {"thalers": 2})
    assert not circles(bundle, food)
    (circle,) = circles(bundle, food, ore)
    assert len(circle.lots) == 3


def test_no_circle_runs_through_both_barter_and_the_market():
    back = ({"ore": 1}, {"food": 9})
    assert not circles(Deal("neighbours", {"food": 1}, {"ore": 1}), back)
    assert circles(Deal("homeland", {"food": 1}, {"ore": 1}), back)


def test_separate_circles_are_each_named():
    found = circles(({}, {"tools": 1}), ({"food": 1}, {"ore": 2}), ({"ore": 1}, {"food": 1}))
    assert sorted(len(circle.lots) for circle in found) == [1, 2]


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_another_solver(seed):
    rng = random.Random(seed)
    deals = []
    for _ in range(6):
        goods, split = rng.sample(GOODS, rng.choice([2, 2, 3])), rng.choice([1, -1])
        deals.append(
            [{g: rng.randint(1, 4) for g in side} for side in (goods[:split], goods[split:])]
        )
    losses = [[give.get(g, 0) - get.get(g, 0) for give, get in deals] for g in GOODS]
    best = linprog(
        [sum(each) for each in zip(*losses, strict=True)], losses, [0] * 4, bounds=(0, 1)
    )
    found = circles(*deals)
    assert bool(found) == (best.fun < -1e-9)
    assert all(circle.gain and min(circle.gain.values()) > 0 for circle in found)


PELTS = """
stocks.pelts.name = "Pelts"
trade.deals.sell_pelts = { partner = "homeland", give = { pelts = 3 }, get = { thalers = 1 } }
"""
SKINNER = PELTS + '[jobs.skinner]\nname = "Skinner"\n'
TANNERY = PELTS + '[buildings.tannery]\nname = "Tannery"\ncost = {}\n'


@pytest.mark.parametrize(
    ("content", "key", "said"),
    [
        (SKINNER + "takes.food = 1\ngives.pelts = 1", "jobs.skinner", "gains 3 food"),
        (SKINNER + "takes.food = 1\ngives.pelts = { 1-2 = 0, 3 = 2 }", "jobs.skinner", "hands"),
        (SKINNER + 'takes.food = 4\ngives.pelts = "1d4"', "jobs.skinner", "hands"),
        (TANNERY + "takes.food = 1\ngives.pelts = 1", "buildings.tannery", "buildings stand"),
        (PELTS + "recipes.pelts.takes.lumber = 1", "recipes.pelts", "the forge"),
        (
            PELTS.replace("pelts = 3", "spears = 1") + "start.stores.pelts = 1",
            "forge.ore.spears",
            "",
        ),
    ],
)
def test_a_circle_through_work_says_what_bounds_it(content, key, said):
    (warning,) = warnings(content)
    assert warning.key == key
    assert "a circle of work" in warning.problem
    assert said in warning.problem


@pytest.mark.parametrize(
    "content",
    [
        SKINNER + "gives.pelts = 9",
        SKINNER + "takes.food = 2\ngives.pelts = 1",
        SKINNER + "takes.trinkets = 1\ngives.pelts = 9",
        SKINNER + "takes.food = 1\ngives.pelts = { 1 = 0, 2 = 1 }",
    ],
)
def test_plain_labour_and_work_that_brings_nothing_back_are_no_circle(content):
    assert warnings(content) == []


def test_a_circle_can_run_through_barter_and_a_partner_who_is_always_there():
    (warning,) = warnings("""
        partners.pedlar.name = "the pedlar"
        trade.deals.beads = { partner = "pedlar", give = { food = 1 }, get = { trinkets = 1 } }
    """)
    assert "`trinket_for_food`" in warning.problem


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("ploughshare.rules.checks.circles._MOST_STEPS", 10)
    assert "cut short" in warnings('extends = "tabletop"')[0].problem

import random

import pytest
from msgspec.structs import replace
from scipy.optimize import linprog

from ploughshare.rules import shipped
from ploughshare.rules.circles import gaining_circles
from ploughshare.rules.colony import Deal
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

"""P1 to P5."""

from collections import Counter

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.state.colony import Camp
from tests.support.game import PLAINS, Game

FEUD = ("F0", "F1")


def gone(game, cause):
    return sum(each.cause == cause for each in game.colony.departed)


@pytest.mark.parametrize(("settlers", "food"), [(8, 2), (9, 3), (15, 4), (16, 4)])
def test_p1_one_food_feeds_four(settlers, food):
    assert Game(settlers=settlers).moon().change("food") == -food


def test_p1_from_the_second_hungry_turn_one_dies_for_each_food_missing():
    game = Game("pigsty", food=0)
    assert [gone(game.moon(), "hunger") for _ in range(2)] == [0, 3]


def test_p1_a_fed_turn_breaks_the_run():
    game = Game(food=0).jobs(hunter=2).moon().moon(hunt=6).moon()
    assert (game.one(told.Ate).missing, game.colony.deaths) == (4, 0)


def test_p2_inhabited_houses_burn_lumber_in_winter_alone():
    assert Game(turn=11, houses=5).moon().change("lumber") == -2
    assert Game(turn=9, houses=5).moon().change("lumber") == 0


def test_p2_firewood_is_paid_after_a_fire():
    game = Game("shed", turn=11, lumber=2).moon("fire", fire=1)
    assert game.one(told.Wintered).cold_houses == 1


@pytest.mark.parametrize("face", range(1, 7))
def test_p2_a_die_for_each_cold_house_and_one_for_the_homeless(face):
    game = Game(turn=11, settlers=30, houses=3, lumber=1).moon(cold=(face,) * 3)
    assert gone(game, "cold") == (3 if face <= 2 else 0)


def test_p3_hardship_rises_by_one_for_each_woe():
    assert Game(food=0).moon().colony.hardship == 1
    assert Game(turn=11, lumber=0).moon().colony.hardship == 1
    assert Game(houses=1).moon().colony.hardship == 1
    assert Game().threaten(feud=FEUD).moon().colony.hardship == 1
    game = Game(turn=11, houses=1, food=0, lumber=0).threaten(feud=FEUD).moon(leavers=1)
    assert [each.hardship for each in game.all(told.HardshipChanged)] == [4, 2]


@pytest.mark.parametrize(
    ("built", "before", "after"), [((), 2, 1), (("church",), 2, 0), (("church",), 1, 0)]
)
def test_p3_it_falls_in_a_good_turn_and_faster_with_a_church(built, before, after):
    assert Game(*built).set(hardship=before).moon().colony.hardship == after


@pytest.mark.parametrize(("face", "leave"), list(enumerate([1, 1, 2, 2, 3, 3], 1)))
def test_p3_at_three_some_leave_and_are_no_deaths(face, leave):
    colony = Game(food=0).set(hardship=2).moon(leavers=(face,)).colony
    assert (colony.size, colony.deaths, colony.hardship) == (16 - leave, 0, 1)


@pytest.mark.parametrize(("face", "dead"), list(enumerate([[2, 3, 4], [4], [], [], [], []], 1)))
def test_p4_everyone_ages_at_the_years_end_and_then_the_old_may_die(face, dead):
    game = Game(turn=12).edit(1, age=53).edit(2, age=54).edit(3, age=63).edit(4, age=64)
    assert game.moon(old_age=1).settler(5).age == 30
    assert game.moon(old_age=(face,) * 3).settler(5).age == 31
    assert [each.settler.id for each in game.colony.departed] == dead


def prospering(**setting):
    """Just enough: this turn's meal and two more, and a Lumber for each of two houses."""
    return Game(**{"food": 12, "lumber": 2, **setting}).governed().set(taxed_moons=1)


@pytest.mark.parametrize("face", range(1, 7))
def test_p5_newcomers_arrive_idle_in_families_with_or_without_beds(face):
    come = prospering().moon(arrivals=(face,)).colony.people.settlers[16:]
    families = Counter(each.family for each in come)
    assert list(families.values()) == ([face] if face <= 4 else [4, face - 4])
    assert all(each.job == "idle" and 18 <= each.age <= 50 for each in come)


@pytest.mark.parametrize(
    ("game", "unmet"),
    [
        (prospering().set(taxed_moons=0), "taxed"),
        (prospering().set(policy="light"), "taxed"),
        (prospering(land={1: PLAINS}).threaten(camp=Camp(1, 1)), "no_camp"),
        (prospering().threaten(blockade=True), "no_blockade"),
        (prospering().threaten(feud=FEUD), "no_feud"),
        (prospering(food=3), "fed"),
        (prospering(turn=11, lumber=1), "warm"),
        (prospering(houses=1), "housed"),
        (prospering(food=11), "food_in_store"),
        (prospering(lumber=1), "lumber_in_store"),
    ],
)
def test_p5_nobody_comes_unless_every_condition_is_met(game, unmet):
    assert not getattr(game.moon(arrivals=6).one(told.ProsperityJudged).prosperity, unmet)
    assert game.colony.size == 16


def test_p5_the_first_arrivals_come_in_the_second_taxed_turn():
    game = Game("governors_house").gather().do(do.Elect(1)).end()
    assert [game.moon().colony.size for _ in range(2)] == [16, 17]


def test_p5_heavy_tax_drives_nobody_away():
    assert prospering().set(policy="heavy").moon(arrivals=1).colony.size == 16

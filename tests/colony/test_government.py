"""G1 and G2, and the buildings that pay tax."""

import pytest

from ploughshare.colony import commands as do
from tests.support.game import Game


def test_g1_no_tax_until_a_governor_is_elected_to_a_house():
    assert Game("smithy").gather().refusal(do.Elect(1)) == "no_seat"
    game = Game("governors_house", "smithy")
    assert game.refusal(do.Elect(1)) == "wrong_stage"
    assert game.gather().do(do.Elect(1)).end().change("thalers") == 0
    assert game.gather().change("thalers") == 2


def test_g1_the_governor_does_no_other_work():
    game = Game("governors_house").edit(1, job="lumberjack").gather().do(do.Elect(1)).end()
    assert game.refusal(do.MoveSettler(1, "builder")) == "in_office"
    assert game.places("builder") == 15
    assert game.gather().change("lumber") == 0


def test_g1_the_office_is_filled_again_only_when_it_falls_empty():
    game = Game("governors_house").gather().do(do.Elect(1))
    assert game.refusal(do.Elect(2)) == "office_filled"
    assert game.end("strife", strife=5).gather().change("thalers") == 0
    assert game.refusal(do.Elect(1)) == "unknown"
    assert game.do(do.Elect(2)).crew("governor") == [2]


def test_g1_a_clerk_needs_a_revenue_office_a_fancy_house_and_an_election():
    assert Game("revenue_office", "fancy_house").places("clerk") == 0
    assert Game("revenue_office").governed().places("clerk") == 0
    assert Game("fancy_house").governed().places("clerk") == 0


@pytest.mark.parametrize(("settlers", "clerks", "tax"), [(39, 1, 1), (40, 1, 2), (40, 0, 0)])
def test_a_revenue_office_adds_tax_for_each_full_twenty(settlers, clerks, tax):
    game = Game("revenue_office", "fancy_house", settlers=settlers).governed().jobs(clerk=clerks)
    assert game.gather().change("thalers") == 1 + tax


@pytest.mark.parametrize(
    ("policy", "tax", "arrivals"), [("light", 0, 4), ("fair", 1, 3), ("heavy", 1 + 2, 1)]
)
def test_g2_each_policy(policy, tax, arrivals):
    game = Game("smithy", settlers=29).governed().set(taxed_moons=1).do(do.SetTax(policy))
    game.moon(arrivals=3)
    assert (game.change("thalers"), game.colony.size) == (1 + tax, 29 + arrivals)


def test_g2_the_policy_needs_a_governor_and_holds_for_the_turn():
    assert Game().refusal(do.SetTax("heavy")) == "no_governor"
    assert Game().governed().gather().refusal(do.SetTax("light")) == "wrong_stage"


@pytest.mark.parametrize(("skilled", "tax"), [(16, 2), (1, 1)])
def test_g2_good_governance_adds_one_in_the_governor_alone(skilled, tax):
    assert Game().governed().edit(skilled, skills=("governance",)).gather().change("thalers") == tax


@pytest.mark.parametrize("kind", ["winery", "smithy", "inn", "marketplace"])
def test_g2_these_buildings_pay_one_but_only_as_tax(kind):
    assert Game(kind).governed().gather().change("thalers") == 1 + 1
    assert Game(kind).gather().change("thalers") == 0


@pytest.mark.parametrize("kind", ["weaponsmith", "regular_market"])
def test_g2_upgrades_pay_one_more(kind):
    assert Game(kind).governed().gather().change("thalers") == 1 + 2

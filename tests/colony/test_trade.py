"""K1 to K6."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.state.colony import Camp
from tests.support.game import PLAINS, Game


def trading(*built, **setting):
    stores = {"trinkets": 9, "firearms": 2, "ore": 9, "thalers": 9}
    return Game(*built, **stores | setting).gather().set(market_ore=4)


def exchange(game, deal, lots=1):
    return {each.stock: each.amount for each in game.do(do.Trade(deal, lots)).all(told.Changed)}


def deals(game, deal):
    made = 0
    while not game.refusal(do.Trade(deal)):
        game.do(do.Trade(deal))
        made += 1
    assert game.refusal(do.Trade(deal)) == "no_deals_left"
    return made


@pytest.mark.parametrize(
    ("deal", "change"),
    [
        ("trinket_for_food", {"trinkets": -1, "food": 2}),
        ("trinket_for_ore", {"trinkets": -1, "ore": 1}),
        ("firearm_for_food", {"firearms": -1, "food": 6}),
        ("firearm_for_ore", {"firearms": -1, "ore": 3}),
    ],
)
def test_k1_barter_lasts_until_there_is_a_marketplace(deal, change):
    assert exchange(trading().set(market_ore=0), deal) == change
    assert trading("marketplace").refusal(do.Trade(deal)) == "barter_over"


def test_k1_two_deals_every_turn_whatever_the_roads():
    game = trading("road", "inn")
    assert deals(game, "trinket_for_food") == deals(game.end().gather(), "trinket_for_food") == 2


def test_k1_a_firearm_is_not_sold_out_of_the_militias_hands():
    game = Game(firearms=2).jobs(militia=2).gather()
    assert game.refusal(do.Trade("firearm_for_food")) == "weapon_in_use"
    assert game.refusal(do.Trade("trinket_for_food")) == "short"


@pytest.mark.parametrize(
    ("built", "turn", "trinkets"), [((), 13, 4), ((), 12, 0), (("marketplace",), 13, 0)]
)
def test_k1_a_new_year_without_a_marketplace_brings_trinkets(built, turn, trinkets):
    assert Game(*built, turn=turn).moon().change("trinkets") == trinkets


@pytest.mark.parametrize(
    ("deal", "lots", "change"),
    [
        ("food_for_lumber", 4, {"food": -4, "lumber": 4}),
        ("lumber_for_food", 4, {"lumber": -4, "food": 4}),
        ("food_for_ore", 1, {"food": -3, "ore": 1}),
        ("lumber_for_ore", 1, {"lumber": -2, "ore": 1}),
        ("ore_for_lumber", 1, {"ore": -1, "lumber": 2}),
        ("buy_ore", 1, {"thalers": -1, "ore": 2}),
        ("buy_lumber", 1, {"thalers": -1, "lumber": 4}),
        ("buy_food", 1, {"thalers": -1, "food": 6}),
        ("buy_tools", 1, {"thalers": -1, "tools": 2}),
        ("buy_firearm", 1, {"thalers": -1, "firearms": 1}),
        ("buy_upgrade", 1, {"thalers": -1, "upgrades": 1}),
        ("export_food", 1, {"food": -12, "thalers": 1}),
        ("export_lumber", 1, {"lumber": -8, "thalers": 1}),
    ],
)
def test_k2_k3_market_deals_and_their_largest_size(deal, lots, change):
    assert trading().refusal(do.Trade(deal)) == "no_market"
    game = trading("marketplace")
    for bad in (-1, 0, lots + 1):
        assert game.refusal(do.Trade(deal, bad)) == "too_many_lots"
    assert exchange(game, deal, lots) == change


@pytest.mark.parametrize(
    ("built", "allowed"),
    [
        (["marketplace"], 2),
        (["marketplace", "road"], 3),
        (["marketplace", "road", "inn"], 4),
        (["regular_market", "road", "road", "road", "inn"], 8),
    ],
)
@pytest.mark.parametrize("deal", ["food_for_lumber", "buy_food"])
def test_k2_k3_deals_a_turn(built, allowed, deal):
    assert deals(trading(*built), deal) == allowed


def test_k2_ore_does_not_sell_for_food():
    assert trading("marketplace").refusal(do.Trade("ore_for_food")) == "unknown"


@pytest.mark.parametrize(
    ("militia", "upgrades", "bonus"), [(2, 2, 0), (5, 2, 1), (6, 2, 2), (6, 1, 1)]
)
def test_k3_an_upgrade_needs_three_militia(militia, upgrades, bonus):
    game = Game("barracks", firearms=6, upgrades=upgrades).jobs(militia=militia)
    assert game.defence() == militia + bonus


def test_k3_two_upgrades_at_most():
    game = trading("marketplace", upgrades=1).do(do.Trade("buy_upgrade"))
    assert game.refusal(do.Trade("buy_upgrade")) == "most_upgrades"


def test_k4_the_market_gains_one_ore_a_turn_up_to_four():
    game = Game("marketplace")
    assert [game.moon().colony.market_ore for _ in range(5)] == [1, 2, 3, 4, 4]
    assert Game().moon().colony.market_ore == 0


def test_k4_the_market_and_the_homeland_draw_on_the_same_ore():
    game = trading("regular_market").do(do.Trade("buy_ore")).do(do.Trade("food_for_ore"))
    assert game.refusal(do.Trade("buy_ore")) == "market_ore"
    assert game.do(do.Trade("lumber_for_ore")).refusal(do.Trade("food_for_ore")) == "market_ore"


@pytest.mark.parametrize(("built", "bands"), [((), 1), (("inn",), 2)])
def test_k5_mercenaries_guard_for_one_turn_and_need_no_market(built, bands):
    game = trading(*built)
    for _ in range(bands):
        game.do(do.HireBand("guard"))
    assert game.refusal(do.HireBand("guard")) == "no_bands_left"
    assert game.change("thalers") == -bands
    assert (game.defence(), game.defence()) == (3 * bands, 0)


def test_k5_mercenaries_explore_if_there_is_a_settler_left_to_lead_them():
    assert trading().refusal(do.HireBand("explore")) == "no_expedition"
    game = Game("inn", thalers=2).jobs(expedition=2).gather().do(do.HireBand("explore"))
    assert game.refusal(do.HireBand("explore")) == "no_expedition"
    assert game.defence() == 0
    assert len(game.colony.land.areas) == 2


def test_k5_mercenaries_join_a_sortie():
    game = trading(land={1: PLAINS})
    assert game.refusal(do.HireBand("sortie")) == "no_camp"
    game.threaten(camp=Camp(1, 1)).do(do.HireBand("sortie")).end(sortie=(3,))
    assert game.colony.threats.camp is None


def test_k6_a_feast_once_a_turn_lowers_hardship_and_ends_a_feud():
    assert trading().refusal(do.Feast()) == "nothing_to_mend"
    assert trading(thalers=1).set(hardship=1).refusal(do.Feast()) == "short"
    game = trading().set(hardship=2).threaten(feud=("F0", "F1")).do(do.Feast())
    assert (game.change("thalers"), game.colony.hardship, game.colony.threats.feud) == (-2, 1, None)
    assert game.refusal(do.Feast()) == "feasted"

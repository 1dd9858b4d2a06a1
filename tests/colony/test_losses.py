"""Goods cannot be hidden from a difficulty by spending them, or by laying them out on a site."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.story.news.ledger import Line, ledger
from ploughshare.story.news.moon import cards, news
from tests.support.game import Game
from tests.support.rules import CHARTER, pinned

FORMAT_1 = pinned(
    "fire.reaches_sites = false\npirates.reach_sites = false\ndrought.carries_over = false"
)


def laid_out(game, kinds):
    game.gather()
    for kind in kinds:
        game.do(do.Build(kind))
    return game


def cancelled(game):
    game.gather()
    for site in game.colony.sites:
        game.do(do.CancelSite(site.id))
    return game.colony.stores


def card(game):
    return " ".join(each.text for each in cards(game.rules, game.colony, game.events)[-1].lines)


@pytest.mark.parametrize("kinds", [[], ["log_cabin"], ["log_house"] * 7, ["shed", "fancy_house"]])
@pytest.mark.parametrize(("built", "left"), [((), 11), (("fire_house",), 16)])
def test_d10_a_fire_costs_the_same_wherever_the_lumber_lay(kinds, built, left):
    game = laid_out(Game(*built, lumber=21), kinds).end("fire", fire=1)
    assert cancelled(game).lumber == left


def test_d10_a_second_fire_takes_its_share_of_what_the_first_left():
    game = laid_out(Game(lumber=20), ["log_cabin"]).end("fire", fire=1).moon("fire", fire=1)
    assert "would give back 5 Lumber less" in card(game)
    assert cancelled(game).lumber == 5


def test_d10_a_scorched_site_is_built_at_no_further_cost():
    game = laid_out(Game(houses=1, settlers=8, lumber=5), ["church"]).end("fire", fire=1)
    game.jobs(builder=5).moon()
    assert (game.standing("church"), game.colony.stores.lumber) == (1, 0)


def test_d10_a_site_just_finished_loses_nothing():
    game = laid_out(Game(lumber=5).jobs(builder=5), ["church"]).end("fire", fire=1)
    assert not game.all(told.SitesSpoilt)


@pytest.mark.parametrize("kinds", [[], ["weaponsmith"]])
@pytest.mark.parametrize(("roll", "left"), [(1, 4), (2, 2), (4, 0)])
def test_d9_pirates_cost_the_same_wherever_the_thalers_lay(kinds, roll, left):
    game = laid_out(Game("smithy", turn=1, thalers=6, ore=4), kinds).end("pirates", pirates=roll)
    assert cancelled(game).thalers == left


def spent_crop(rules=CHARTER):
    """Eight Food come in, and six are spent before the drought asks for four."""
    game = Game("wheat_field", "wheat_field", rules=rules, food=0).jobs(field=8)
    return laid_out(game, ["road"] * 3).end("drought")


def test_d4_food_spent_at_once_is_owed_to_the_drought():
    game = spent_crop()
    assert game.change("food", "drought") == -2
    assert "2 Food that withered was already spent" in card(game)
    game.gather()
    assert game.colony.stores.food == 6
    assert Line("Owed for a spoilt crop", -2) in ledger(game.rules, game.events, "food")
    told_of = [each.text for each in news(game.rules, game.colony, game.events)]
    assert "The debt for the spoilt crop took 2 Food." in told_of
    assert game.end().gather().change("food", "drought") == 0


def test_d4_the_debt_waits_until_there_is_food():
    game = spent_crop().jobs(field=1).gather()
    assert (game.colony.stores.food, game.colony.threats.food_owed) == (0, 1)


def test_rules_saved_without_these_keys_play_as_they_did():
    assert spent_crop(FORMAT_1).gather().colony.stores.food == 8
    game = laid_out(Game(rules=FORMAT_1, lumber=20), ["log_cabin"]).end("fire", fire=1)
    assert cancelled(game).lumber == 20

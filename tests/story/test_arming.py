"""The odds that are shown for the horn are those that it then meets."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony.fights import defence
from ploughshare.colony.referee.commands import AddSettler
from ploughshare.story.advice.arming import Arms, to_arm
from ploughshare.story.advice.odds import Odds, against_horn, horn_odds
from tests.story.games import TABLETOP, Game


def smithing(turn, **stores):
    game = Game().set(turn=turn).erect("smithy").stock(food=99, lumber=30, **stores)
    return game.give(do.SetJobs({"expedition": 0, "smith": 1}), do.Gather())


def met(game):
    """The odds of a horn that sounds now."""
    rules, colony, _ = game.told
    return Odds(defence.defence(rules, colony).strength, defence.horn_strength(rules, colony))


def test_sites_that_will_be_finished_count_and_others_do_not():
    game = smithing(6, spears=4).erect("fence", "fence").give(do.Build("fence"))
    shown = against_horn(game.rules, game.colony)
    assert shown.strength == met(game).strength + 1
    game.moon()
    assert met(game) == shown
    late = smithing(7, spears=4).erect("fence", "fence").give(do.Build("fence"))
    assert against_horn(late.rules, late.colony) == met(late)


@pytest.mark.parametrize(("spears", "strength"), [(0, 8), (1, 9), (3, 11)])
def test_doing_what_it_says_gives_the_odds_that_were_shown(spears, strength):
    game, split = smithing(6, ore=6, thalers=9), do.Forge(3 - spears, spears)
    shown = horn_odds(game.rules, game.colony, split)
    assert (shown.as_ordered.strength, shown.armed.strength) == (spears, strength)
    assert shown.arming.needed() == Arms(spears=3, militia=2, bands=1)
    assert (
        to_arm(game.rules, shown.arming.needed())
        == "forge 3 spears, post 2 militia and hire 3 guards"
    )
    game.moon(split)
    game.give(do.SetJobs({"builder": 0, "militia": 2}), do.Gather())
    game.give(do.Forge(spears=3), do.HireBand("guard"))
    assert met(game) == shown.armed


def test_ore_that_goes_to_ploughs_is_not_there_for_spears():
    game = smithing(2, ore=4, firearms=0)
    splits = [do.Forge(3 - spears, spears) for spears in range(4)]
    assert [horn_odds(game.rules, game.colony, s).armed.strength for s in splits] == [1, 2, 3, 4]


def test_it_is_too_late_for_militia_once_the_work_is_in():
    game = Game().set(turn=7).stock(spears=4)
    assert horn_odds(game.rules, game.colony).arming.needed() == Arms(militia=2)
    assert horn_odds(game.rules, game.give(do.Gather()).colony).arming.needed() == Arms()


def test_no_more_is_asked_for_than_makes_the_town_safe():
    game = smithing(2, ore=30, spears=9, thalers=9)
    shown = horn_odds(game.rules, game.colony)
    assert (shown.arming.needed(), shown.armed.chance) == (Arms(spears=1, militia=2), 1)


def test_a_colony_that_would_starve_is_not_promised_a_smaller_horn():
    game = Game().set(turn=10).stock(food=0).threaten(horn_year=1)
    game.give(do.SetJobs({"field": 0, "hunter": 0}), *[AddSettler()] * 15)
    assert against_horn(game.rules, game.colony).dice == met(game.set(turn=20)).dice


def test_the_horns_date_is_used_only_once_it_has_been_told():
    game = smithing(6, ore=12)
    assert horn_odds(game.rules, game.colony).arming.turn == 7
    told = horn_odds(game.rules, game.threaten(horn_told=8).colony)
    assert (told.arming.turn, told.arming.needed().spears) == (8, 9)


def test_there_are_no_odds_for_a_horn_that_will_not_come():
    game = Game().set(turn=37).threaten(horn_year=3)
    assert horn_odds(game.rules, game.colony) is None
    assert horn_odds(TABLETOP, Game(TABLETOP).colony) is None

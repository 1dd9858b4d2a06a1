"""F1 to F6."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.fights.defence import horn_strength
from ploughshare.core.dice import Dice
from tests.support.game import Game


def forge(kind, **setting):
    return Game(kind, **{"ore": 9, **setting}).jobs(smith=1).gather()


def test_f1_a_smithy_turns_three_ore_a_turn_one_for_one():
    game = forge("smithy").do(do.Forge(ploughs=1, spears=1))
    assert game.refusal(do.Forge(tools=2)) == "forge_full"
    game.do(do.Forge(tools=1))
    assert [game.change(each) for each in ("ore", "ploughs", "spears", "tools")] == [-3, 1, 1, 1]
    assert game.end().gather().refusal(do.Forge(spears=3)) is None


def test_f1_a_weaponsmith_turns_four_and_makes_firearms():
    assert forge("smithy").refusal(do.Forge(firearms=1)) == "cannot_make"
    game = forge("weaponsmith").do(do.Forge(firearms=1, ploughs=1))
    assert (game.change("ore"), game.change("firearms")) == (-4, 1)
    assert game.refusal(do.Forge(spears=1)) == "forge_full"


def test_f1_forging_needs_a_forge_a_smith_and_ore_and_nothing_is_reforged():
    assert Game(ore=3).gather().refusal(do.Forge(1)) == "no_forge"
    assert Game("smithy", ore=3).gather().refusal(do.Forge(1)) == "no_smith"
    assert forge("smithy", ore=1).refusal(do.Forge(2)) == "short"
    assert forge("smithy").refusal(do.Forge()) == "nothing_to_forge"
    assert forge("smithy", ploughs=1).refusal(do.Forge(ploughs=-1, spears=1)) == "negative"


def test_f1_spears_serve_at_once_and_ploughs_from_the_next_turn():
    game = Game("smithy", "wheat_field", ore=3).jobs(smith=1, field=4).gather()
    assert game.do(do.Forge(ploughs=2, spears=1)).defence() == 1
    assert (game.change("harvest"), game.gather().change("harvest")) == (0, 2)


@pytest.mark.parametrize(("hands", "ploughs", "points"), [(4, 3, 3), (2, 3, 2), (4, 0, 0)])
def test_f2_a_point_for_each_field_hand_with_a_plough(hands, ploughs, points):
    game = Game("wheat_field", ploughs=ploughs).jobs(field=hands)
    assert game.gather().change("harvest") == points


def test_f2_each_five_points_of_that_year_bring_food_before_moon_tens_meal():
    game = Game("wheat_field", turn=8, ploughs=4, spears=9, harvest=100).jobs(field=4)
    bounties = {}
    for turn in range(8, 24):
        if game.moon().colony.stage == "horn":
            game.do(do.Muster(), horn=1)
        if bounty := game.change("food", "harvest_home"):
            bounties[turn] = bounty
            causes = [each.cause for each in game.all(told.Changed)]
            assert causes.index("harvest_home") < causes.index("meal")
    assert bounties == {10: 12 // 5, 23: 40 // 5}


@pytest.mark.parametrize(("d4", "moon"), [(1, 7), (2, 8), (3, 9), (4, 10)])
def test_f3_the_horn_sounds_once_a_year(d4, moon):
    game, sounded = Game(turn=1, spears=9, food=200), []
    for turn in range(1, 27):
        if game.moon(horn_moon=d4).colony.stage == "horn":
            sounded.append(turn)
            game.do(do.Muster(), horn=1)
    assert sounded == [moon, 13 + moon]


def test_f3_it_follows_the_difficulty_and_then_nothing_can_be_bought_or_forged():
    game = forge("smithy", turn=10, thalers=9, trinkets=1).end("fire", fire=1)
    assert game.one(told.Spoilt).cause == "fire"
    assert game.events[-1] == told.HornSounded()
    for late in (do.Forge(spears=1), do.HireBand("guard"), do.Trade("trinket_for_ore")):
        assert game.refusal(late) == "wrong_stage"


def test_f3_the_horn_waits_for_the_answer_to_a_campaign():
    assert Game(turn=10).moon("campaign").do(do.AnswerCampaign(supply=True)).colony.stage == "horn"


@pytest.mark.parametrize(
    ("settlers", "year", "dice"),
    [(5, 1, 2), (18, 1, 2), (19, 1, 3), (26, 1, 3), (27, 1, 4), (50, 3, 9), (5, 2, 3), (15, 9, 6)],
)
def test_f4_the_horn_dice(settlers, year, dice):
    game = Game(settlers=settlers, turn=13 * (year - 1) + 10)
    assert horn_strength(game.rules, game.colony) == Dice(dice, 6)


@pytest.mark.parametrize(
    ("militia", "firearms", "spears", "defence"),
    [(0, 5, 0, 0), (2, 5, 0, 2), (3, 2, 4, 6), (3, 3, 4, 7), (3, 0, 4, 4), (3, 3, 30, 16)],
)
def test_f5_firearms_are_for_militia_and_spears_for_anyone(militia, firearms, spears, defence):
    assert Game(firearms=firearms, spears=spears).jobs(militia=militia).defence() == defence


def test_f5_the_sick_officials_and_expeditions_all_stand():
    game = Game(spears=16).governed().jobs(expedition=6).moon("disease", disease=(6, 5))
    assert game.defence() == 16


def test_f5_it_all_adds_up_at_the_horn_and_costs_nothing():
    built = ["log_cabin", *["fence"] * 6]
    game = Game(*built, turn=10, firearms=3, spears=1, upgrades=1, thalers=1).jobs(militia=3)
    game.gather().do(do.HireBand("guard")).end().events.clear()
    game.do(do.Muster(), horn=(6, 6))
    assert game.one(told.Fought).force.strength == 3 + 1 + 1 + 3 + 2 + 2
    assert game.all(told.Changed) == [told.Changed("food", -4, "meal")]


@pytest.mark.parametrize(
    ("faces", "dead", "harvest"),
    [((1, 1), 0, 25), ((3, 3), 0, 25), ((3, 4), 1, 15), ((6, 4), 4, 0)],
)
def test_f6_each_point_short_kills_one_and_burns_ten(faces, dead, harvest):
    game = Game(turn=10, spears=6, harvest=25).moon()
    colony = game.do(do.Muster(), horn=faces, lots={"horn": [9, 7, 5, 3]}).colony
    assert [each.settler.id for each in colony.departed] == [9, 7, 5, 3][:dead]
    assert (colony.stores.harvest, colony.stores.spears) == (harvest, 6)

"""D3 to D6, and D8 to D11. The hostile camp has a file of its own."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.fights.horn import possible_turns
from tests.support.game import Game

FEUD = ("F0", "F1")


def farm(*built, **setting):
    return Game("wheat_field", "wheat_field", *built, ploughs=3, **setting).edit(
        *range(1, 6), job="field"
    )


@pytest.mark.parametrize(("watch", "food", "points"), [(0, 3, 2), (1, 3, 2), (2, 5, 3)])
def test_d3_next_turn_needs_a_watch_of_two(watch, food, points):
    game = farm().moon("pests")
    assert game.change("food", "pests") == 0
    game.jobs(watch=watch).gather()
    assert (game.change("food"), game.change("harvest")) == (food, points)
    assert game.end().gather().change("food") == 5


def test_d3_the_watch_goes_back_to_its_work():
    game = farm().moon("pests").do(do.MoveSettler(1, "watch")).moon()
    assert game.settler(1).job == "field"


@pytest.mark.parametrize(("turn", "watch"), [(11, 0), (12, 0), (13, 2)])
def test_d3_nothing_happens_if_next_turn_is_in_winter(turn, watch):
    assert farm(turn=turn).moon("pests").places("watch") == watch


def test_d4_drought_halves_this_turns_food_but_not_the_hunt():
    game = farm("orchard", "pigsty", harvest=40).jobs(orchard=3, hunter=2).moon("drought", hunt=6)
    assert game.change("food", "drought") == -((5 + 3 + 1) // 2)
    assert (game.change("harvest", "drought"), game.colony.year_harvest) == (-1, 2)


def test_d4_the_loss_goes_only_as_far_as_the_stores():
    game = farm(food=0).gather().do(do.Build("road")).do(do.Build("road")).end("drought")
    assert game.change("food", "drought") == -1


def campaign(*built, **setting):
    game = Game(*built, **{"firearms": 1, "spears": 4, "thalers": 9, "trinkets": 9, **setting})
    return game.jobs(militia=3).moon("campaign")


@pytest.mark.parametrize(("supply", "lend", "favours"), [(True, 0, 1), (False, 3, 1), (True, 2, 2)])
def test_d5_supplies_and_militia_each_earn_a_favour(supply, lend, favours):
    game = campaign(settlers=17).do(do.AnswerCampaign(supply, lend))
    given = game.change("lumber", "campaign"), game.change("food", "campaign")
    assert given == ((-3, -5) if supply else (0, 0))
    assert game.change("favours") == favours
    assert game.gather().refusal(do.Trade("trinket_for_food")) is None


def test_d5_what_is_given_must_be_there():
    assert campaign().refusal(do.AnswerCampaign(lend=1)) == "lend_at_least"
    assert campaign().refusal(do.AnswerCampaign(lend=4)) == "too_few_militia"
    assert campaign(lumber=2).refusal(do.AnswerCampaign(supply=True)) == "short"


def test_d5_f5_lent_militia_are_away_with_their_weapons_for_two_turns():
    game = campaign().do(do.AnswerCampaign(lend=2))
    lent = game.one(told.CampaignAnswered).lent
    assert game.refusal(do.SetJobs({"militia": 1})) == "militia_lent"
    assert game.refusal(do.MoveSettler(lent[0], "idle")) == "away"
    assert game.gather().refusal(do.Trade("firearm_for_food")) == "weapon_in_use"
    for defence in (3, 3, 5):
        assert game.defence() == defence
        game.do(do.AwaitNavy())


def test_d5_f6_no_lot_falls_on_the_lent():
    game = campaign(turn=9).do(do.AnswerCampaign(lend=2))
    lent = game.one(told.CampaignAnswered).lent
    fallen = game.moon().do(do.Muster(), horn=6).one(told.Fought).fallen
    assert (len(fallen), set(fallen) & set(lent)) == (9, set())


@pytest.mark.parametrize(
    ("built", "deal"),
    [((), "trinket_for_food"), (["marketplace"], "food_for_lumber"), (["marketplace"], "buy_food")],
)
def test_d5_a_warning_stops_all_trade_for_three_turns(built, deal):
    game, refusals = campaign(*built).do(do.AnswerCampaign()), []
    for _ in range(4):
        refusals.append(game.gather().refusal(do.Trade(deal)))
        assert game.refusal(do.HireBand("guard")) is None
        game.end()
    assert refusals == ["embargo", "embargo", "embargo", None]
    assert game.colony.stores.favours == 0


@pytest.mark.parametrize(("turn", "horn"), [(3, 8), (11, 21)])
def test_d5_the_neighbours_tell_the_moon_of_the_next_horn(turn, horn):
    game = campaign(turn=turn).do(do.AnswerCampaign(), horn_moon=2)
    assert list(possible_turns(game.rules, game.colony)) == [horn]


def test_d6_storms_stop_arrivals_and_exploring_for_this_turn():
    game = Game(houses=3).governed().set(taxed_moons=1).jobs(expedition=2)
    assert (game.moon("storms").colony.size, len(game.colony.land.areas)) == (16, 0)
    assert (game.moon().colony.size, len(game.colony.land.areas)) == (17, 1)


def test_d8_the_sick_miss_next_turn_and_then_return():
    game = Game().jobs(lumberjack=16).moon("disease", disease=(2, 3))
    assert game.refusal(do.MoveSettler(1, "builder")) == "sick"
    assert [game.moon().change("lumber") for _ in range(2)] == [2 * 11, 2 * 16]


def test_d8_one_die_only_if_the_last_turn_was_disease_too():
    game = Game().moon("disease", disease=(1, 2)).moon("disease", disease=(4,))
    assert (len(game.one(told.FellSick).settlers), game.colony.deaths) == (4, 0)
    game.moon().moon("disease", disease=(4, 5))
    assert len(game.one(told.FellSick).settlers) == 9


def test_d8_offices_and_militia_posts_stay_filled():
    game = Game(firearms=3).governed().edit(1, 2, job="militia")
    game.moon("disease", disease=(1, 2), lots={"sick": [1, 2, 16]})
    assert game.gather().change("thalers") == 1
    assert game.defence() == 2


@pytest.mark.parametrize("face", range(1, 7))
def test_d8_on_a_double_the_eldest_of_the_sick_dies(face):
    game = Game().edit(2, age=50).edit(16, age=54).moon("disease", disease=(face, face))
    assert game.one(told.Parted) == told.Parted((2,), "disease")


@pytest.mark.parametrize(
    ("faces", "short", "dead"), [((2, 2), 0, 0), ((3, 3), 2, 0), ((3, 4), 3, 1), ((6, 6), 8, 2)]
)
def test_d9_pirates_plunder_and_kill(faces, short, dead):
    game = Game(spears=4, thalers=5).moon("pirates", pirates=faces)
    assert (game.change("food", "pirates"), game.change("thalers")) == (-short, -min(5, short))
    assert (game.colony.deaths, game.colony.threats.blockade) == (dead, True)


@pytest.mark.parametrize(("settlers", "dice"), [(16, 2), (38, 2), (45, 3)])
def test_d9_pirates_roll_half_the_horn_dice_and_at_least_two(settlers, dice):
    assert Game(settlers=settlers).moon("pirates", pirates=1).one(told.Fought).enemy == dice


@pytest.mark.parametrize("face", range(1, 7))
def test_d9_the_homeland_is_cut_off_until_the_navy_comes(face):
    game = Game("marketplace", thalers=9).moon("pirates", pirates=1, navy=6).gather()
    assert game.refusal(do.Trade("buy_food")) == "blockade"
    assert game.refusal(do.Trade("food_for_lumber")) is None
    game.end(navy=face).gather()
    assert game.refusal(do.Trade("buy_food")) == (None if face >= 5 else "blockade")


def test_d9_a_favour_brings_the_navy_at_once_or_later():
    game = Game(favours=1).moon("pirates", pirates=1).do(do.CallNavy())
    assert (game.change("favours"), game.one(told.ProsperityJudged).prosperity.no_blockade) == (
        -1,
        True,
    )
    game = Game(favours=1).moon("pirates", pirates=1).do(do.AwaitNavy())
    assert not game.gather().do(do.CallNavy()).colony.threats.blockade
    assert game.refusal(do.CallNavy()) == "no_blockade"
    assert Game().moon("pirates", pirates=1).refusal(do.CallNavy()) == "short"


@pytest.mark.parametrize(("built", "lumber", "food"), [((), 7, 11), (("fire_house",), 3, 5)])
@pytest.mark.parametrize("face", range(1, 7))
def test_d10_fire_takes_half_or_a_quarter_with_a_fire_house(face, built, lumber, food):
    game = Game(*built, lumber=15, food=23).moon("fire", fire=face)
    lost = game.change("lumber", "fire"), game.change("food", "fire")
    assert lost == ((-lumber, 0) if face <= 3 else (0, -food))


@pytest.mark.parametrize(
    ("houses", "built", "left"),
    [
        (2, ["shed", "shed"], (2, 1)),
        (2, ["shed", "fire_house"], (2, 0)),
        (2, ["fire_house"], (2, 0)),
        (2, [], (1, 0)),
        (1, ["fancy_house"], (1, 0)),
    ],
)
def test_d10_a_shed_burns_or_else_a_house_but_never_the_last(houses, built, left):
    game = Game(*built, houses=houses).moon("fire", fire=1)
    assert (game.standing("log_house"), game.standing("shed")) == left


@pytest.mark.parametrize("face", range(1, 7))
def test_d11_a_feud_or_a_duel(face):
    colony = Game().moon("strife", strife=face, peace=6).colony
    assert (colony.threats.feud, colony.deaths) == ((FEUD, 0) if face <= 4 else (None, 1))


@pytest.mark.parametrize(
    ("built", "skills", "ends_on"),
    [
        ((), (), 5),
        (("church",), (), 4),
        (("inn",), (), 4),
        ((), ("governance",), 4),
        (("church", "inn"), ("governance",), 2),
    ],
)
@pytest.mark.parametrize("face", range(1, 7))
def test_d11_a_feud_ends_on_five_with_help(face, built, skills, ends_on):
    game = Game(*built).governed().edit(16, skills=skills).threaten(feud=FEUD)
    assert game.moon(peace=face).colony.threats.feud == (None if face >= ends_on else FEUD)


def test_d11_one_family_cannot_feud():
    game = Game().edit(*range(1, 17), family="Amsel")
    assert game.moon("strife", strife=1).colony.threats.feud is None


@pytest.mark.parametrize(("food", "lumber", "supply"), [(8, 5, True), (7, 5, False), (8, 4, False)])
def test_d5_the_way_on_gives_supplies_only_if_nobody_goes_hungry_or_cold(food, lumber, supply):
    game = campaign(turn=11, food=food, lumber=lumber)
    assert engine.way_on(game.rules, game.colony) == do.AnswerCampaign(supply)


def test_d5_a_refused_deal_says_how_long_the_embargo_lasts():
    game = campaign().do(do.AnswerCampaign()).gather()
    assert engine.check(game.rules, game.colony, do.Trade("trinket_for_food")).have == 3


def test_d5_the_lent_still_stand_at_that_turns_horn():
    game = campaign(turn=10).do(do.AnswerCampaign(lend=3)).do(do.Muster(), horn=1)
    assert game.one(told.Fought).force.strength == 5

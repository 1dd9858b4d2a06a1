"""D7."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.state.colony import Camp
from tests.support.game import DEPOSIT, PLAINS, Game


def besieged(*built, dice=2, **setting):
    return Game(*built, **{"land": {1: PLAINS}, **setting}).threaten(camp=Camp(1, dice))


@pytest.mark.parametrize(("settlers", "dice"), [(8, 1), (23, 1), (30, 2), (45, 3)])
def test_d7_a_camp_is_set_in_an_explored_area_with_half_the_horn_dice(settlers, dice):
    game = Game(settlers=settlers, land={4: PLAINS})
    assert game.moon("camp").colony.threats.camp == Camp(4, dice)
    assert game.moon("camp").colony.threats.camp == Camp(4, dice + 1)


def test_d7_with_no_explored_area_one_beside_the_town_is_explored_for_it():
    colony = Game().moon("camp", lots={"camp_area": [20, 5]}).colony
    assert (colony.threats.camp.area, list(colony.land.areas)) == (5, [5])


def test_d7_no_camp_is_set_in_or_beside_a_log_cabins_area():
    land = dict.fromkeys(range(1, 7), PLAINS)
    assert Game(("log_cabin", 1), land=land).moon("camp").colony.threats.camp.area == 3
    assert Game(("log_cabin", 1), ("log_cabin", 4), land=land).moon("camp").all(told.CampTurnedAway)


@pytest.mark.parametrize(
    ("built", "ore"),
    [
        ([], 0),
        ([("fence", 3)], 0),
        ([("fence", 3)] * 2, 1),
        ([("log_cabin", 3)], 1),
        ([("log_cabin", 4)], 1),
        ([("log_cabin", 5)], 0),
        ([("log_cabin", 0)], 0),
    ],
)
def test_d7_unguarded_deposits_yield_nothing(built, ore):
    game = besieged(*built, land={1: PLAINS, 3: DEPOSIT, 4: PLAINS, 5: PLAINS})
    assert game.jobs(miner=2).gather().change("ore") == ore


def test_d7_barter_and_the_market_stop_but_not_the_homeland():
    assert besieged(trinkets=1).gather().refusal(do.Trade("trinket_for_ore")) == "camp_stops_trade"
    game = besieged("marketplace", thalers=1).gather()
    assert game.refusal(do.Trade("food_for_lumber")) == "camp_stops_trade"
    assert game.refusal(do.Trade("buy_food")) is None
    assert game.refusal(do.Build("log_cabin", 1)) == "camp_there"


@pytest.mark.parametrize(
    ("faces", "expelled", "dead"),
    [
        ((2, 3), True, 0),
        ((3, 3), False, 1),
        ((3, 4), False, 1),
        ((4, 4), False, 2),
        ((6, 6), False, 2),
    ],
)
def test_d7_a_sortie_of_five(faces, expelled, dead):
    game = (
        besieged(spears=3, firearms=3)
        .edit(11, 12, 13, job="sortie")
        .edit(14, 15, 16, job="militia")
    )
    colony = game.gather().do(do.SendMilitia(2)).end(sortie=faces).colony
    assert (colony.threats.camp is None, colony.deaths) == (expelled, dead)
    assert all(each.settler.id > 10 for each in colony.departed)
    assert bool(game.crew("sortie")) != expelled


def test_d7_a_sortie_needs_spears_that_the_militia_do_not_hold():
    game = besieged(spears=4, firearms=1).jobs(militia=3)
    assert game.places("sortie") == 2
    assert game.gather().refusal(do.SendMilitia(4)) == "too_few_militia"
    assert not game.end().all(told.Fought)


def test_d7_paying_off_costs_three_food_a_die_and_strengthens_the_next_horn_alone():
    assert besieged(food=5).gather().refusal(do.PayOffCamp()) == "short"
    game = besieged(turn=10, spears=16).gather().do(do.PayOffCamp())
    assert (game.change("food"), game.refusal(do.PayOffCamp())) == (-6, "no_camp")
    game.end("pirates", pirates=(1, 1)).do(do.Muster(), horn=(1, 1))
    assert [each.enemy for each in game.all(told.Fought)] == [2, 2 + 3]
    assert game.set(turn=23).moon().do(do.Muster(), horn=(1, 1, 1)).one(told.Fought).enemy == 3


def test_d7_all_the_militia_may_be_sent_and_called_back():
    game = besieged(firearms=3).jobs(militia=3).gather().do(do.SendMilitia(3))
    assert not game.do(do.SendMilitia(0)).end().all(told.Fought)


def test_d7_the_camp_is_blamed_only_when_it_is_what_stops_a_site():
    assert besieged(land={1: DEPOSIT}).gather().refusal(do.Build("ore_mine")) == "camp_there"
    assert besieged().gather().refusal(do.Build("ore_mine")) == "no_deposit"

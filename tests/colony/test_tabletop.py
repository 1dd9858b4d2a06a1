"""Each way in which `tabletop` differs from `charter`."""

from functools import partial

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.founding import found
from ploughshare.colony.state.colony import Camp, Ending
from ploughshare.core.fate import Fate
from tests.support.game import DEPOSIT, MOUNTAIN_DEPOSIT, PLAINS, Game
from tests.support.rules import TABLETOP, pinned_tabletop

table = partial(Game, rules=TABLETOP)


def test_there_is_no_horn_and_no_charter():
    game = table(turn=1, food=500)
    for _ in range(45):
        game.moon()
    assert game.do(do.GiveUp()).colony.ending == Ending("given_up", 46, None)


def test_difficulties_kill_from_the_first_moon_and_a_handful_may_go_on():
    colony = table(turn=1, settlers=4).moon("strife", strife=5).colony
    assert (colony.size, colony.ending) == (3, None)


@pytest.mark.parametrize(
    ("kind", "wares"), [("smithy", ["tools"]), ("weaponsmith", ["tools", "firearms"])]
)
def test_the_forge_makes_no_ploughs_or_spears(kind, wares):
    game = table(kind, ore=9).jobs(smith=1).gather()
    every = ("ploughs", "spears", "tools", "firearms")
    assert [ware for ware in every if not game.refusal(do.Forge(**{ware: 1}))] == wares


@pytest.mark.parametrize(("militia", "firearms", "defence"), [(9, 0, 9), (3, 2, 5), (1, 4, 2)])
def test_militia_need_no_weapon_and_a_firearm_adds_one(militia, firearms, defence):
    assert table(firearms=firearms).jobs(militia=militia).defence() == defence


def test_nobody_else_musters_and_a_barracks_is_a_strongpoint():
    assert table(spears=5).defence() == 0
    assert table("barracks").defence() == 1


def test_a_sortie_needs_no_weapon_and_bears_the_firearms_that_militia_leave():
    game = table(firearms=3, land={1: PLAINS}).threaten(camp=Camp(1, 1)).jobs(sortie=4, militia=2)
    game.gather().do(do.SendMilitia(1)).end(sortie=1)
    assert game.one(told.Fought).force.strength == 5 + 2


@pytest.mark.parametrize("turn", [3, 55])
def test_camps_and_pirates_grow_with_the_settlers_and_not_by_the_year(turn):
    game = table(settlers=45, turn=turn)
    assert game.moon("camp").colony.threats.camp.dice == 3
    assert game.moon("pirates", pirates=1).one(told.Fought).enemy == 3


def test_a_warning_turns_the_next_camp_away():
    game = table().moon("campaign").do(do.AnswerCampaign())
    assert game.one(told.NeighboursWarned).horn_turn is None
    assert [bool(game.moon("camp").colony.threats.camp) for _ in range(2)] == [False, True]


def test_paying_off_a_camp_costs_only_the_food():
    game = table(land={1: PLAINS}).threaten(camp=Camp(1, 2)).gather().do(do.PayOffCamp())
    assert (game.change("food"), game.colony.threats.grudge) == (-6, 0)


@pytest.mark.parametrize("kind", TABLETOP.buildings)
def test_there_is_no_limit_on_buildings_or_plots(kind):
    bases = ["road", *["orchard", "smithy", "marketplace"] * 5]
    game = table(*bases, land={1: DEPOSIT}, lumber=500, ore=50, thalers=50).gather()
    for _ in range(5):
        game.do(do.Build(kind))
    assert [site.kind for site in game.colony.sites] == [kind] * 5


def test_there_is_no_limit_on_militia_or_hunters():
    assert table().places("militia") == table().places("hunter") == 16


@pytest.mark.parametrize("job", ["lumberjack", "miner", "gatherer"])
@pytest.mark.parametrize("houses", [0, 2])
def test_anyone_may_fell_dig_or_gather_without_tools(job, houses):
    assert table(tools=0, houses=houses, land={1: DEPOSIT}).places(job) == 16


def test_a_mine_has_room_for_all():
    assert table(("ore_mine", 1), land={1: MOUNTAIN_DEPOSIT}).places("miner") == 16


def test_a_fire_burns_a_shed_but_never_a_house():
    game = table("shed").moon("fire", fire=1).moon("fire", fire=1)
    assert (game.standing("shed"), game.standing("log_house")) == (0, 2)


@pytest.mark.parametrize(
    ("built", "order"),
    [
        ((), do.Trade("trinket_for_food")),
        (("marketplace",), do.Trade("buy_ore")),
        (("marketplace",), do.Trade("buy_upgrade")),
        ((), do.HireBand("guard")),
    ],
)
def test_deals_and_bands_are_not_rationed(built, order):
    game = table(*built, trinkets=20, thalers=20).moon().gather()
    for _ in range(20):
        game.do(order)
    assert game.refusal(order) == "short"


def test_nothing_is_given_or_exported_that_the_source_does_not_have():
    game = table(turn=13).moon()
    assert game.colony.stores.trinkets == 0
    assert not any("thalers" in deal.get for deal in TABLETOP.trade.deals.values())


def test_a_ration_of_deals_counts_three_roads_and_one_inn():
    rules = pinned_tabletop("trade.market_deals = 2")
    game = table("marketplace", "inn", "inn", *["road"] * 5, rules=rules, thalers=9).moon().gather()
    for _ in range(2 + 3 + 1):
        game.do(do.Trade("buy_ore"))
    assert (game.change("ore"), game.refusal(do.Trade("buy_ore"))) == (12, "no_deals_left")


def test_a_market_that_stands_from_the_start_has_ore_in_the_first_moon():
    rules = pinned_tabletop("start.buildings.marketplace = 1")
    game = table(rules=rules)
    game.colony = found(rules, Fate("a")).state
    assert game.gather().refusal(do.Trade("food_for_ore")) is None


def test_ore_also_sells_for_three_food():
    game = table("marketplace", ore=1).gather().do(do.Trade("ore_for_food"))
    assert (game.change("ore"), game.change("food")) == (-1, 3)


@pytest.mark.parametrize(("settlers", "food"), [(8, 1), (16, 2), (20, 3), (21, 4)])
def test_one_food_feeds_a_house_or_four_homeless(settlers, food):
    assert table(settlers=settlers, houses=2).moon().change("food") == -food

"""Standing orders and planned buildings, in the engine."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.forecast import forecast
from ploughshare.colony.state.standing import Plan, StandingOrders
from ploughshare.story.advice.warnings import warnings
from ploughshare.story.news.moon import news
from tests.support.game import Game
from tests.support.rules import pinned

SMOKED = pinned(
    """
    stocks = { furs.name = "Furs", salt.name = "Salt", nets.name = "Nets" }
    jobs.trapper = { name = "Trapper", takes = { salt = 1 }, gives = { furs = 2 } }
    recipes.nets.takes = { ore = 1, salt = 1 }
    [trade.deals]
    furs = { partner = "homeland", give = { furs = 2 }, get = { thalers = 1 } }
    salt = { partner = "homeland", give = { thalers = 1 }, get = { salt = 2 }, moons = 3 }
    """
)


def order(game, **orders):
    return game.do(do.SetStandingOrders(StandingOrders(**orders)))


def deals(game):
    return [(each.deal, each.lots) for each in game.all(told.Traded)]


def lines(game):
    return [item.text for item in news(game.rules, game.colony, game.events)]


def smithy(**more):
    return Game("smithy", **more).jobs(smith=1)


def test_only_what_is_over_the_reserve_is_sold():
    game = order(Game("marketplace", lumber=20 + 8 + 7), sell={"lumber": 20}).moon()
    assert deals(game) == [("export_lumber", 1)]
    assert game.colony.stores.lumber == 27
    assert "By standing order, we traded 8 Lumber for 1 Thaler." in lines(game)


def test_a_needed_reserve_grows_with_the_colony():
    small, large = [
        order(Game("marketplace", settlers=n, food=100), sell={"food": "needed"}).moon()
        for n in (16, 120)
    ]
    assert deals(small)
    assert not deals(large)


def test_no_deal_of_the_players_is_undone():
    game = Game("marketplace", food=90, thalers=5).gather()
    game.do(do.Trade("buy_food")).do(do.Trade("export_lumber"))
    order(game, sell={"food": 0}, buy={"lumber": 99}).end()
    assert deals(game) == [("buy_food", 1), ("export_lumber", 1)]


def test_the_purse_is_kept_and_the_failure_is_told():
    game = order(Game("marketplace", thalers=3), buy={"tools": 50}, purse=2).moon()
    assert deals(game) == [("buy_tools", 1)]
    assert not deals(game.moon())
    assert "Standing orders could not buy tools: we are short of Thalers." in lines(game)


def test_goods_pay_for_a_purchase_only_if_they_are_for_sale():
    game = order(Game("marketplace", lumber=22).set(market_ore=4), buy={"ore": 3}).moon()
    assert not deals(game)
    assert game.one(told.OrderFailed).subject == "ore"
    order(game, buy={"ore": 3}, sell={"lumber": 20}).moon()
    assert deals(game) == [("lumber_for_ore", 1)]


def test_a_sale_with_no_market_is_told():
    game = order(Game(), sell={"lumber": 0}).moon()
    assert "Standing orders could not sell Lumber: there is no market." in lines(game)


def test_house_rules_stocks_and_jobs_are_ordered_and_a_shipment_counts_as_bought():
    game = Game("marketplace", rules=SMOKED, settlers=4, thalers=9, others={"salt": 4})
    order(game, newcomers=("trapper",), sell={"furs": 6}, buy={"salt": "needed"}).moon()
    assert deals(game) == [("salt", 1), ("salt", 1)]
    assert "standing orders could not sell furs" in " ".join(lines(game)).lower()
    assert deals(game.moon()) == [("furs", 1)]


def test_the_split_is_kept_over_the_moons():
    game = order(smithy(ore=40, food=99), forge={"ploughs": 3, "spears": 1})
    for _ in range(4):
        game.moon()
    stores = game.colony.stores
    assert stores.ploughs == 3 * stores.spears > 0


def test_iron_for_a_ware_that_cannot_be_made_does_not_go_to_another():
    game = order(smithy(rules=SMOKED, ore=40), forge={"ploughs": 1, "nets": 1}).moon().moon()
    assert game.colony.stores.ploughs == 1
    assert "Standing orders could not forge Nets: we are short of Salt." in lines(game)


@pytest.mark.parametrize("split", [{}, {"ploughs": 0}])
def test_nothing_is_forged_without_a_share(split):
    game = order(smithy(ore=9), builders=1, forge=split).moon()
    assert game.colony.stores.ore == 9
    assert not game.all(told.OrderFailed)


def test_a_forging_by_hand_takes_the_place_of_the_split():
    game = order(smithy(ore=9), forge={"ploughs": 1}).gather().do(do.Forge(spears=1)).end()
    assert (game.colony.stores.ploughs, game.colony.stores.spears) == (0, 1)


def test_the_idle_take_the_first_job_with_room_even_one_that_the_player_added_to():
    game = Game("wheat_field", settlers=12)
    room = game.places("field")
    order(game.jobs(field=1), newcomers=("field", "lumberjack")).gather()
    assert (len(game.crew("field")), len(game.crew("lumberjack"))) == (room, 12 - room)


def test_a_settler_whom_the_player_stood_down_stays_idle_that_moon():
    game = order(Game(), newcomers=("lumberjack",)).moon().do(do.MoveSettler(1, "idle")).gather()
    assert game.crew("idle") == [1]
    assert game.end().gather().crew("idle") == []


def test_farm_hands_work_through_the_winter_and_go_back_in_spring():
    game = Game("wheat_field", settlers=8, turn=10, food=200).threaten(horn_year=1).jobs(field=2)
    farmers = game.crew("field")
    order(game.jobs(lumberjack=6), newcomers=("lumberjack",), winter=True).moon().moon()
    assert game.crew("field") == []
    assert game.moon().moon().gather().crew("field") == farmers


def test_builders_are_drafted_only_for_something_to_build_and_not_against_the_player():
    game = order(Game().jobs(lumberjack=16), builders=2).moon()
    assert game.crew("builder") == []
    game.do(do.PlanBuilding("governors_house")).moon()
    assert len(game.crew("builder")) == 2
    assert len(game.jobs(builder=1).gather().crew("builder")) == 1


def test_a_plan_waits_until_it_can_be_paid_for_and_its_goods_are_saved_for_it():
    cost = pinned().buildings["log_house"].cost["lumber"]
    game = Game("marketplace", lumber=cost - 1).do(do.PlanBuilding("log_house"))
    order(game.do(do.PlanBuilding("fence")), sell={"lumber": 0}).moon()
    assert (game.colony.sites, game.colony.stores.lumber) == ((), cost - 1)
    assert "The plan for a Log house waits: we are short of Lumber." in lines(game)
    game.jobs(lumberjack=1).gather()
    assert game.colony.sites[0].kind == "log_house"


def test_plans_count_against_a_limit_and_one_that_is_overtaken_is_dropped():
    game = Game().gather().do(do.PlanBuilding("governors_house"))
    assert game.refusal(do.PlanBuilding("governors_house")) == "at_limit"
    game.do(do.Build("governors_house")).end()
    assert game.colony.plans == ()
    assert "The plan for a Governor's House was dropped: the town may have no more." in lines(game)


def test_a_plan_can_be_dropped():
    game = Game().do(do.PlanBuilding("governors_house")).do(do.PlanBuilding("fence"))
    assert game.refusal(do.DropPlan(3)) == "no_such_position"
    assert game.do(do.DropPlan(1)).colony.plans == (Plan("fence"),)


def test_forecasts_and_warnings_reckon_with_the_orders():
    game = smithy(ore=9)
    assert "idle" in [each.key for each in warnings(game.rules, game.colony)]
    order(game, newcomers=("lumberjack",), forge={"spears": 1})
    assert "idle" not in [each.key for each in warnings(game.rules, game.colony)]
    foreseen = forecast(game.rules, game.colony)[0].after.stores
    assert "unforged" not in [each.key for each in warnings(game.rules, game.gather().colony)]
    assert game.end().colony.stores == foreseen


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ({"sell": {"gold": 1}}, "unknown"),
        ({"sell": {"thalers": 1}}, "unknown"),
        ({"buy": {"ore": -1}}, "out_of_range"),
        ({"newcomers": ("idle",)}, "not_by_order"),
        ({"forge": {"bells": 1}}, "unknown"),
    ],
)
def test_orders_that_do_not_fit_the_rules_are_refused(orders, reason):
    assert Game().refusal(do.SetStandingOrders(StandingOrders(**orders))) == reason

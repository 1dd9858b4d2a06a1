import pytest
from msgspec.structs import replace

from ploughshare.bots import bot_named, play_out
from ploughshare.bots.placement import placement
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.founding import found
from ploughshare.core.fate import Fate
from tests.support.game import Game
from tests.support.random_play import RULE_SETS
from tests.support.rules import pinned


def placed(game):
    return placement(game.rules, game.colony)


def at_work(*built, crews, **stores):
    game = Game("wheat_field", *built, settlers=sum(crews.values()), **stores)
    game.do(do.SetJobs({job: count for job, count in crews.items() if job != "idle"}))
    return game


def test_with_nobody_idle_and_nothing_due_the_crews_are_left_alone():
    assert placed(at_work(crews={"builder": 6, "hunter": 2})) is None


def test_the_idle_feed_a_hungry_colony_and_fell_timber_for_a_fed_one():
    crews = {"idle": 3, "builder": 5}
    assert placed(at_work(crews=crews, food=0)).crews == {"field": 3}
    assert placed(at_work(crews=crews)).crews == {"lumberjack": 3}
    assert placed(at_work(crews=crews, ploughs=2)).crews == {"field": 2, "lumberjack": 1}
    assert placed(at_work(crews=crews, food=0, turn=11)).crews == {"hunter": 2, "lumberjack": 1}


def test_the_idle_stand_in_for_the_sick_first():
    game = at_work(crews={"idle": 1, "hunter": 2, "builder": 5})
    people = game.colony.people
    game.set(people=people.changed([replace(people.crews["hunter"][0], condition="sick")]))
    assert placed(game).crews == {"hunter": 2}


def test_farm_hands_fell_timber_in_winter_and_go_back_in_spring():
    game = at_work(crews={"field": 4, "builder": 4}, turn=10, tools=3).set(turn=13)
    game.do(placed(game))
    assert (len(game.crew("field")), len(game.crew("lumberjack"))) == (0, 3)
    game.moon(hunt=3)
    game.do(placed(game))
    assert (len(game.crew("field")), len(game.crew("builder"))) == (4, 4)


def test_a_due_watch_takes_the_hands_that_are_least_missed():
    game = at_work(crews={"field": 4, "gatherer": 1, "hunter": 2, "lumberjack": 1})
    game.set(statuses={"pests": game.colony.turn})
    assert placed(game).crews == {"watch": 2, "gatherer": 0, "hunter": 1}


def test_an_empty_forge_takes_a_hand_only_if_there_is_ore():
    crews = {"field": 4, "lumberjack": 4}
    assert placed(at_work("smithy", crews=crews, ore=1)).crews == {"smith": 1, "lumberjack": 3}
    assert placed(at_work("smithy", crews=crews)) is None


@pytest.mark.parametrize("name", ["charter", "tabletop", "rich charter", "rich tabletop"])
def test_a_placement_is_always_legal(name):
    rules, offered = RULE_SETS[name], 0
    for seed in range(12):
        for _, done in play_out(rules, bot_named("random"), str(seed), turns=13):
            if order := placement(rules, done.state):
                assert engine.check(rules, done.state, order) is None
                offered += 1
    assert offered > 50


def test_the_idle_go_to_an_added_job_that_pays_as_far_as_it_can_be_supplied():
    rules = pinned("""
        stocks.salt = { name = "Salt" }
        start = { stores = { salt = 2, food = 99 }, settlers = 40 }
        jobs.salter = { name = "Salter", takes = { salt = 1 }, gives = { food = 9 } }
        jobs.fool = { name = "Fool", takes = { food = 1 } }
    """)
    crews = placement(rules, found(rules, Fate("1")).state).crews
    assert (crews["salter"], crews.get("fool")) == (2, None)

"""Casts, choices and tables, and the limits on them."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.content.effects import MOST_POSTPONED
from ploughshare.colony.content.scenes import MOST_IN_A_MOON, MOST_ON_DEMAND
from ploughshare.colony.forecast import forecast
from ploughshare.core.fate import Fate
from tests.support.game import Game
from tests.support.rules import pinned
from tests.support.scenes import bring, dice, staged

CHOICES = """
choices = [
    { key = "buy", label = "Buy", cost = { thalers = 2 }, do = [{ gain = { ore = 3 } }] },
    { key = "ski", label = "Ski", when = "winter" },
    { key = "wait", label = "Wait", do = [{ gain = { spears = 1 } }] },
]
"""
NIGHTLY = "tables.it.rolled = 'after_difficulty'"


def happened(game):
    return [each.event for each in game.all(told.Happened)]


def seeded(game, *commands):
    for command in commands:
        outcome = engine.step(game.rules, game.colony, command, Fate("amsel"))
        game.colony = outcome.state
        game.events += outcome.events
    return game


def test_an_event_whose_condition_fails_does_not_happen():
    game = bring(staged("when = 'winter'"))
    assert (happened(game), game.one(told.TableRolled).event) == ([], "quiet")


def test_an_event_that_comes_once_does_not_come_again():
    assert happened(bring(bring(staged("once = true")).moon())) == ["quiet"]


def test_no_settler_has_two_roles_and_the_scarce_role_is_filled_first():
    game = staged("cast = { any = 'true', elder = 'age > 50' }").edit(1, age=60)
    assert bring(game).one(told.Happened).slots == {"elder": (1,), "any": (2,)}


def test_a_role_can_read_an_earlier_one():
    game = staged("cast = { one = 'true', rival = 'family != one.family' }")
    assert bring(game).one(told.Happened).slots == {"one": (1,), "rival": (5,)}


@pytest.mark.parametrize("cast", ["{ who = 'age > 70' }", "{ a = 'age > 50', b = 'age > 50' }"])
def test_an_event_that_cannot_be_cast_from_those_at_home_does_not_happen(cast):
    game = staged(f"cast = {cast}").edit(1, age=60).edit(2, age=80, condition="away")
    assert happened(bring(game)) == []


def with_a_sequel():
    first = "cast = { who = 'age > 50', other = 'true' }\ndo = [{ later = 'sequel' }]"
    sequel = "events.sequel = { name = 'Sequel', cast = { who = 'age < 20', new = 'true' } }"
    return bring(staged(first, sequel).edit(7, age=60)).moon()


def test_a_role_is_carried_to_a_later_event_that_has_it():
    sequel = with_a_sequel().moon().all(told.Happened)[-1]
    assert sequel == told.Happened("sequel", {"who": (7,), "new": (1,)}, "it")


def test_a_later_event_lapses_if_its_settler_is_gone():
    game = with_a_sequel().bury(7).moon()
    assert (happened(game), game.colony.later) == (["quiet"], ())


def test_a_choice_stops_the_turn_and_offers_what_is_open():
    game = staged(CHOICES, NIGHTLY, thalers=1).moon(**dice())
    assert (game.colony.stage, game.colony.choice.options) == ("choice", ("wait",))
    assert not game.all(told.Ate)
    tried = [do.Choose("buy"), do.Choose("ski"), do.Choose("fly"), do.Gather(), do.GiveUp()]
    assert [*map(game.refusal, tried)] == ["short", "not_now", "unknown", "wrong_stage", None]
    assert engine.way_on(game.rules, game.colony) == do.Choose("wait")


def test_an_answer_is_paid_for_and_the_turn_goes_on():
    colony = staged(CHOICES, NIGHTLY, thalers=2).moon(**dice()).do(do.Choose("buy")).colony
    assert (colony.stores.thalers, colony.stores.ore) == (0, 3)
    assert (colony.turn, colony.stage, colony.choice, colony.agenda) == (4, "work", None, ())


@pytest.mark.parametrize("stage", ["work", "investment"])
def test_a_choice_on_demand_comes_back_to_its_stage(stage):
    game = bring(staged(CHOICES).set(stage=stage)).do(do.Choose("wait"))
    assert (game.colony.turn, game.colony.stage) == (3, stage)


def test_a_choice_knows_the_cast_and_the_rolls_and_comes_before_what_follows():
    event = """
    cast.who = "true"
    do = [{ roll = "1d6", as = "n" }, { event = "drought" }]
    choices = [{ key = "go", label = "Go", do = [{ wound = "who", moons = "n" }] }]
    """
    game = bring(staged(event), {"do[1]": 5})
    assert happened(game) == ["it"]
    assert game.do(do.Choose("go")).settler(1).sick_until == 8
    assert happened(game) == ["it", "drought"]


def test_an_event_can_stand_in_the_difficulty_tables():
    small = "difficulty.small = { 1-2 = 'it' }"
    assert staged(CHOICES, small).moon("pests").colony.choice.event == "it"
    assert (
        staged("when = 'winter'", small).moon("pests").one(told.DifficultyCame).difficulty
        == "quiet"
    )


@pytest.mark.parametrize(
    ("rolled", "rows", "faces", "total", "event"),
    [
        ("2d6", "2-6 = 'quiet', 7 = 'drought', 8-12 = 'quiet'", (3, 4), 7, "drought"),
        ("2d6", "2-6 = 'quiet', 7 = 'drought', 8-12 = 'quiet'", (4, 4), 8, "quiet"),
        ("d66", "11-33 = 'quiet', 34 = 'drought', 35-66 = 'quiet'", (3, 4), 34, "drought"),
        ("d66", "11-33 = 'quiet', 34 = 'drought', 35-66 = 'quiet'", (4, 3), 43, "quiet"),
    ],
)
def test_a_table_adds_its_dice_or_reads_them_as_digits(rolled, rows, faces, total, event):
    game = Game(rules=pinned(f"tables.t = {{ dice = '{rolled}', results = {{ {rows} }} }}"))
    game.do(do.RollTable("t"), **{"tables.t.dice": faces})
    assert game.one(told.TableRolled) == told.TableRolled("t", faces, total, event)
    assert happened(game) == [event] * (event != "quiet")


def test_a_result_can_be_text_alone():
    game = bring(staged("", "tables.it.results.1 = 'Geese pass in year {year}.'"))
    assert game.one(told.Said) == told.Said("it", "Geese pass in year {year}.", {"year": 1})


def test_a_table_is_rolled_only_in_its_own_time():
    assert staged("", NIGHTLY).refusal(do.RollTable("it")) == "unknown"
    assert staged("", "tables.it.when = 'winter'").refusal(do.RollTable("it")) == "not_now"
    assert not staged("", NIGHTLY, "tables.it.when = 'winter'").moon().all(told.TableRolled)
    assert not staged("").moon().all(told.TableRolled)


def test_a_table_on_exploring_is_rolled_for_each_area_and_can_read_it():
    game = staged("text = '{terrain}'\nwhen = 'not river'", "tables.it.rolled = 'on_exploring'")
    game.jobs(expedition=4).moon(terrain=3, **dice(), **{"tables.it.dice#1": 1})
    found = [each.slots for each in game.all(told.Happened) if each.event == "it"]
    assert found == [{"terrain": "woods"}] * 2


def test_an_event_has_new_dice_each_time_in_a_moon():
    game = seeded(staged("do = [{ roll = '9d6', as = 'n' }]"), *[do.RollTable("it")] * 3)
    assert len({each.faces for each in game.all(told.DiceRolled)}) == 3


def test_a_chain_is_cut_short_and_the_moon_goes_on():
    game = staged("when = 'turn == 3'\ndo = [{ event = 'it' }, { event = 'it' }]", NIGHTLY)
    game.moon(**dice())
    assert len(game.all(told.Happened) + game.all(told.TableRolled)) == MOST_IN_A_MOON
    assert game.all(told.CutShort)
    assert (game.colony.turn, game.colony.moon.happened) == (4, ())


def test_rolls_on_demand_leave_room_for_the_moons_own_events():
    game = seeded(staged(""), *[do.RollTable("it")] * (MOST_ON_DEMAND // 2))
    assert game.refusal(do.RollTable("it")) == "too_many_events"
    assert happened(game.moon("drought")) == ["drought"]


def test_only_so_many_events_can_be_put_off():
    many = ", ".join(["{ later = 'drought', moons = 9 }"] * 70)
    game = seeded(staged(f"do = [{many}]"), *[do.RollTable("it")] * 3)
    assert len(game.colony.later) == MOST_POSTPONED
    assert game.all(told.CutShort) == [told.CutShort("drought")] * (210 - MOST_POSTPONED)


def _at_reaping():
    asks = "statuses.ask = { acts = 'at_reaping', moons = 0, do = [{ event = 'it' }] }"
    return lambda game: game.set(statuses={**game.colony.statuses, "ask": 3}).gather(), asks


WAITS = {
    "work": (lambda game: game, ""),
    "investment": (Game.gather, ""),
    "a choice in work": (bring, ""),
    "a choice in investment": (lambda game: bring(game.gather()), ""),
    "a choice at reaping": _at_reaping(),
    "the campaign": (lambda game: game.moon("campaign"), ""),
    "a choice after the difficulty": (lambda game: game.moon(**dice()), NIGHTLY),
    "the horn": (lambda game: game.moon(horn_moon=1), "horn.moon = '1d1+2'"),
    "a choice on exploring": (
        lambda game: game.jobs(expedition=2).moon(**dice()),
        "tables.it.rolled = 'on_exploring'",
    ),
}


@pytest.mark.parametrize("where", WAITS)
def test_a_forecast_plays_what_is_left_of_the_moon_just_once(where):
    reach, more = WAITS[where]
    toll = "statuses.toll.do = [{ gain = { ore = 1 } }]"
    game = staged(CHOICES, toll, more).set(statuses={"toll": 99}).jobs(lumberjack=1)
    colony = reach(game).colony
    assert colony.stage in where
    after = forecast(game.rules, colony)[0].after
    assert (after.turn, after.stage, after.choice, after.agenda) == (4, "work", None, ())
    assert (after.stores.lumber, after.stores.ore, after.stores.food) == (52, 1, 46)

"""Statuses and traits, and what they and buildings bend and shut."""

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.economy import wear
from ploughshare.colony.economy.needs import meal
from ploughshare.colony.fights.defence import defence, horn_strength
from ploughshare.colony.founding import found
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.orders.trade import deals_a_turn
from ploughshare.core.fate import Fate
from ploughshare.rules.content.modifiers import ACTIONS, NUMBERS
from tests.support.game import Game
from tests.support.rules import pinned
from tests.support.scenes import bring, done, staged

FOG = "statuses.fog = { name = 'Fog', moons = 2 }"


def under(keys, *built, **colony):
    rules = pinned(f"[statuses.it]\n{keys}")
    return Game(*built, rules=rules, **colony).set(statuses={"it": 99})


def newcomers(game):
    before = game.governed().set(taxed_moons=5).colony.size
    return game.moon(arrivals=3).colony.size - before


def read(number):
    return lambda game: number(game.rules, game.colony)


def on_fuel(game):
    fuelled = replace(game.rules, forge=replace(game.rules.forge, fuel={"lumber": 1}))
    return capacity(fuelled, game.jobs(smith=1).colony) - read(capacity)(game)


def lasting(game):
    """The ploughs of which one wears out, less the one that there must always be."""
    return (
        wear.one_in(replace(game.rules, forge=replace(game.rules.forge, wears=2)), game.colony) - 1
    )


def faded(game):
    game.rules = replace(game.rules, population=replace(game.rules.population, leave_at=9))
    return 5 - game.set(hardship=5).moon().colony.hardship


MEASURES = {
    "gives.lumberjack.lumber": lambda game: game.jobs(lumberjack=1).gather().change("lumber"),
    "gives.gatherer.lumber": lambda game: game.jobs(gatherer=1).gather().change("lumber"),
    "gives.field.food": lambda game: game.jobs(field=1).gather().change("food"),
    "gives.orchard.food": lambda game: game.jobs(orchard=1).gather().change("food"),
    "gives.hunter.food": lambda game: game.jobs(hunter=1).gather().change("food"),
    "gives.miner.ore": lambda game: game.edit(1, job="miner").gather().change("ore"),
    "gives.field.ore": lambda game: game.jobs(field=1).gather().change("ore"),
    "takes.field.lumber": lambda game: -game.jobs(field=1).gather().change("lumber"),
    "places.hunter": lambda game: game.places("hunter"),
    "defence": lambda game: read(defence)(game).strength,
    "horn": lambda game: read(horn_strength)(game).lowest,
    "meal": read(meal),
    "tax": lambda game: game.governed().gather().change("thalers"),
    "arrivals": newcomers,
    "deals": read(deals_a_turn),
    "forge": lambda game: read(capacity)(game.jobs(smith=1)),
    "stoked": on_fuel,
    "solace": faded,
    "wears": lasting,
}
TOWN = ("wheat_field", "orchard", "smithy")


@pytest.mark.parametrize("number", MEASURES)
def test_a_modifier_adds_to_its_number(number):
    plain, bent = (MEASURES[number](under(f"modifies.'{number}' = {n}", *TOWN)) for n in (0, 2))
    assert bent == plain + 2


@pytest.mark.parametrize(
    "number", [n for n in MEASURES if n not in ("horn", "gives.field.ore", "takes.field.lumber")]
)
def test_no_modifier_takes_a_number_below_nought(number):
    assert MEASURES[number](under(f"modifies.'{number}' = -99", *TOWN)) == 0


def refused(command):
    return lambda game: game.jobs(smith=1).gather().refusal(command) == "shut"


SHUT = {
    "arrivals": lambda game: not newcomers(game),
    "exploring": lambda game: not game.jobs(expedition=2).moon().all(told.Explored),
    "building": refused(do.Build("shed")),
    "forge": refused(do.Forge(spears=1)),
    "hiring": refused(do.HireBand("guard")),
    "trade": refused(do.Trade("trinket_for_food")),
    "trade.neighbours": refused(do.Trade("trinket_for_food")),
    "job.lumberjack": lambda game: game.refusal(do.SetJobs({"lumberjack": 1})) == "shut",
}


@pytest.mark.parametrize("action", SHUT)
def test_an_action_is_shut_by_its_own_name_alone(action):
    stores = {"ore": 5, "thalers": 5, "trinkets": 5}
    assert SHUT[action](under(f"shuts = ['{action}']", *TOWN, **stores))
    assert not SHUT[action](under("shuts = ['trade.market', 'job.miner']", *TOWN, **stores))


def test_every_number_and_action_is_tried_here():
    for tried, known in ((MEASURES, NUMBERS), (SHUT, ACTIONS)):
        forms = [
            {(each.split(".")[0], each.count(".")) for each in names} for names in (tried, known)
        ]
        assert forms[0] == forms[1]


def test_a_job_that_is_shut_loses_its_crew_as_the_next_moon_opens():
    shut = "statuses.snow = { moons = 1, shuts = ['job.lumberjack'] }"
    game = staged("do = [{ status = 'snow' }]", shut).jobs(lumberjack=2).gather()
    assert bring(game).end().crew("lumberjack") == []
    assert len(game.moon().jobs(lumberjack=2).crew("lumberjack")) == 2


def test_buildings_and_bearers_each_count():
    rules = pinned(
        "buildings.shed.modifies.meal = 1", "traits.big = { name = 'Big', modifies.meal = 10 }"
    )
    game = Game("shed", "shed", rules=rules).edit(1, 2, 3, traits=("big",))
    assert meal(rules, game.colony) == 4 + 2 + 30


def test_a_trait_bends_only_its_bearers_own_work():
    rules = pinned("traits.strong = { name = 'Strong', modifies.'gives.lumberjack.lumber' = 5 }")
    game = Game(rules=rules).edit(1, 2, job="lumberjack").edit(2, 9, traits=("strong",))
    assert game.gather().change("lumber") == 2 + 2 + 5


def test_settlers_are_born_with_traits_at_their_rate():
    traits = """
    traits.all = { name = "All", one_in = 1 }
    traits.some = { name = "Some", one_in = 4 }
    traits.none = { name = "None" }
    """
    bearers = found(pinned(traits, "start.settlers = 200"), Fate("x")).state.people.bearers
    assert (bearers["all"], "none" in bearers) == (200, False)
    assert 30 < bearers["some"] < 70


def test_a_status_lasts_the_rest_of_its_moon_and_so_many_more():
    game = done("{ status = 'fog' }", FOG)
    assert ["fog" in game.moon().colony.statuses for _ in range(3)] == [True, True, False]
    assert game.one(told.StatusEnded).status == "fog"


def test_a_status_that_begins_again_lasts_from_then():
    assert bring(done("{ status = 'fog' }", FOG).moon()).colony.statuses == {"fog": 6}


def test_a_status_with_no_name_comes_and_goes_unannounced():
    game = done("{ status = 'hush' }", "statuses.hush.moons = 0")
    assert "hush" in game.colony.statuses
    assert not game.all(told.StatusBegan) + game.moon().all(told.StatusEnded)


def test_a_colony_can_be_founded_under_a_status():
    assert found(pinned(FOG, "start.statuses = ['fog']"), Fate("x")).state.statuses == {"fog": 3}


@pytest.mark.parametrize(
    ("acts", "turn", "gathered", "ended"),
    [("before_difficulty", 3, 0, 1), ("at_reaping", 3, 1, 1), ("at_reaping", 12, 0, 0)],
)
def test_a_status_acts_once_a_moon_in_its_time(acts, turn, gathered, ended):
    game = under(f"acts = '{acts}'\ndo = [{{ gain = {{ ore = 1 }} }}]", turn=turn)
    assert (game.gather().change("ore"), game.end().change("ore")) == (gathered, ended)

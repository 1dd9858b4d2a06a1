"""Choices that come with people: a ship's families (P5), and candidates for Governor (G1)."""

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Arrived, Elected
from ploughshare.colony.founding import found
from ploughshare.colony.phases.population import moons_to_ship
from ploughshare.colony.referee.commands import BringOn
from ploughshare.colony.state.colony import Stores
from ploughshare.colony.state.people import People, Settler
from ploughshare.colony.state.town import Building
from ploughshare.core.fate import Fate
from ploughshare.rules import RulesError, load_rules
from tests.support.game import Game
from tests.support.rules import pinned

SHIPS = """
population.lives = true
arrivals = { dice = "4", ship = "ship", berths = 10 }
traits.meek = { name = "Meek", fights = false }

[events.ship]
name = "A ship"

[[events.ship.choices]]
key = "farmers"
label = "Farmers"
family = { size = 5, trait = "meek", skill = "farming" }

[[events.ship.choices]]
key = "rivals"
label = "Rivals"
family = { size = 2 }
do = [{ native = "feud", of = "rivals" }]
"""
ELECTIONS = """
government.election = "vote"
statuses.walls = { name = "Walls", ends_with_governor = true, modifies = { defence = 2 } }

[events.vote]
name = "A vote"

[[events.vote.choices]]
key = "hawk"
label = "{hawk}"
candidate = "age"
do = [{ elect = "hawk" }, { status = "walls" }]

[[events.vote.choices]]
key = "dove"
label = "{dove}"
candidate = "age"
do = [{ elect = "dove" }]
"""


def prospering(**changes):
    game = Game("governors_house", "smithy", rules=pinned(SHIPS), houses=4, food=200).governed()
    return game.set(taxed_moons=5, **changes)


def voting():
    return Game("governors_house", rules=pinned(ELECTIONS)).edit(7, age=45).edit(3, age=40).gather()


def test_p5_prosperous_moons_fill_a_ship_and_berths_over_are_kept():
    game = prospering()
    for left, taken in ((3, 4), (2, 8)):
        assert moons_to_ship(game.rules, game.colony) == left
        assert (game.moon().colony.berths_taken, game.colony.size) == (taken, 16)
    assert (game.moon().colony.choice.event, game.colony.berths_taken) == ("ship", 2)


def test_p5_a_lean_moon_fills_no_berth_and_a_light_tax_fills_more():
    assert prospering().threaten(feud=("F0", "F1")).moon(peace=1).colony.berths_taken == 0
    assert prospering(policy="light").moon().colony.berths_taken == 5


def test_the_family_that_was_shown_is_the_one_that_lands():
    game = prospering(berths_taken=9).moon()
    shown = game.colony.choice.families
    assert game.colony.size == 16
    assert shown["farmers"][0].family != shown["rivals"][0].family
    landed = game.do(do.Choose("farmers")).colony.people.settlers[16:]
    assert landed == shown["farmers"]
    assert {(each.traits, each.skills) for each in landed} == {(("meek",), ("farming",))}
    assert game.one(Arrived).settlers == (17, 18, 19, 20, 21)


def test_a_family_is_numbered_after_anyone_who_was_added_while_it_waited():
    game = prospering(berths_taken=9).moon()
    more = People((*game.colony.people.settlers, Settler(17, "Late", "Comer", 30)))
    people = game.set(people=more, last_settler=17).do(do.Choose("rivals")).colony.people
    (household,) = people.households.values()
    assert [each.id for each in household] == [18, 19]
    assert household[0].life.household in (18, 19)


def test_a_feud_can_be_of_the_family_that_has_landed():
    game = prospering(berths_taken=9).moon()
    name = game.colony.choice.families["rivals"][0].family
    one, other = game.do(do.Choose("rivals")).colony.threats.feud
    assert (one, other[0]) == (name, "F")


def test_g1_an_empty_seat_is_filled_from_different_candidates_as_investment_opens():
    game = voting()
    assert game.colony.choice.scene.cast == {"hawk": (7,), "dove": (3,)}
    assert game.refusal(do.Elect(1)) == "wrong_stage"
    game.do(do.Choose("dove"))
    assert (game.colony.stage, game.crew("governor")) == ("investment", [3])
    assert game.one(Elected).settler == 3
    assert game.end().gather().colony.stage == "investment"


def test_g1_no_election_is_held_without_a_seat():
    assert Game(rules=pinned(ELECTIONS)).gather().colony.stage == "investment"


@pytest.mark.parametrize("dies_in", ["investment", "work"])
def test_g1_a_promise_ends_with_its_governor_and_a_successor_is_chosen(dies_in):
    game = voting().do(do.Choose("hawk"))
    assert "walls" in game.end().gather().colony.statuses
    if dies_in == "work":
        game.end().bury(7)
    else:
        assert "walls" not in game.bury(7).end().colony.statuses
    game.gather().do(do.Choose("dove"))
    assert "walls" not in game.colony.statuses
    assert len(game.crew("governor")) == 1


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SHIPS.replace('"Farmers"', '"{farmers}"'), "there is no `farmers`"),
        (SHIPS.replace('trait = "meek"', 'trait = "meak"'), "meek"),
        (SHIPS.replace('ship = "ship"', 'ship = "boat"'), "boat"),
        (SHIPS.replace("size = 2 }", 'size = 2 }\ncandidate = "age"'), "keep one"),
        (ELECTIONS.replace('elect = "dove"', 'elect = "hawk"'), "hawk"),
        (ELECTIONS.replace('"A vote"', '"A vote"\ncast.dove = true'), "a role already"),
    ],
)
def test_mistakes_are_named(text, fault):
    with pytest.raises(RulesError, match=fault):
        pinned(text)


@pytest.mark.parametrize(("event", "kinds"), [("ship", 10), ("election", 8)])
def test_frontier_offers_three_of_its_kinds_and_each_can_be_taken(event, kinds):
    rules, taken = load_rules("frontier"), set()
    for seed in map(Fate, map(str, range(25))):
        colony = found(rules, seed).state
        town = replace(colony.town, buildings=(*colony.town.buildings, Building("governors_house")))
        colony = replace(colony, town=town, stores=Stores(50, 50, thalers=20))
        asked = engine.step(rules, colony, BringOn("events", event), seed).state
        assert len(asked.choice.options) == 3
        for option in asked.choice.options:
            after = engine.step(rules, asked, do.Choose(option), seed).state
            if event == "ship":
                assert asked.size < after.size <= colony.size + rules.arrivals.berths
            else:
                assert (after.people.governor.id,) == asked.choice.scene.cast[option]
            taken.add(option)
    assert len(taken) == kinds

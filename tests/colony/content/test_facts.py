import pytest

from ploughshare.colony.content import facts
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.state.colony import Answered, Camp, HornMet, Rumours
from ploughshare.colony.state.land import Area
from ploughshare.rules.content.facts import FACTS, OF_A_LIFE, OF_A_SETTLER
from tests.support.game import DEPOSIT, WOODS, Game
from tests.support.rules import VOCABULARY, WAR, pinned
from tests.support.war import at_war

RULES = pinned(VOCABULARY)
READINGS = {
    "turn": 23,
    "moons_left": 16,
    "year": 2,
    "moon": 10,
    "winter": False,
    "winter_next": True,
    "mercy": False,
    "settlers": 18,
    "homeless": 2,
    "beds": 16,
    "deaths": 1,
    "hardship": 4,
    "meal": 5,
    "crop": 3,
    "defence": 7,
    "governed": True,
    "policy": "fair",
    "market": True,
    "brigade": False,
    "camp": True,
    "blockade": False,
    "feud": True,
    "last_difficulty": "fire",
    "explored": 4,
    "deposits": 2,
    "terrain": "woods",
    "river": True,
    "deposit": True,
    "double": True,
    "stock.ore": 9,
    "crew.field": 3,
    "built.marketplace": 1,
    "land.woods": 3,
    "status.ice": True,
    "bearers.hardy": 1,
    "proficient.mining": 2,
}
AT_WAR = {
    "horn_dice": 4,
    "rumours": 2,
    "horns_held": 1,
    "held": False,
    "fallen": 3,
    "last_chief": "Joris",
    "rumoured.archers": True,
    "rumoured.riders": False,
    "fought.tide": True,
    "fought.mist": False,
    "standing.fame": 2,
    "chose.wreck": "strip",
}
OF_THE_SECOND = {
    "name": "S2",
    "family": "F0",
    "age": 44,
    "job": "field",
    "fit": False,
    "moons_here": 20,
    "trait.hardy": True,
    "skill.mining": True,
    "sex": "unknown",
    "founder": False,
}


@pytest.fixture(scope="module")
def scope():
    land = {1: WOODS, 2: WOODS, 3: DEPOSIT, 4: Area("woods", "river", ore=True)}
    built = ("wheat_field", "regular_market")
    game = Game(*built, rules=RULES, settlers=19, houses=2, turn=23, land=land, ore=9, spears=6)
    game.edit(1, 2, 3, job="field").governed().gather()
    game.edit(2, age=44, arrived=3, sick_until=24, traits=("hardy",)).edit(2, 3, skills=("mining",))
    game.threaten(camp=Camp(1, 1), feud=("F0", "F1"), last_difficulty="fire")
    game.set(hardship=4, statuses={"ice": 30}).bury(5)
    return Scope(RULES, game.colony, {"who": (2, 3)}, area=4, faces=(3, 3))


def test_the_facts_that_a_file_may_name_are_those_that_the_colony_can_give():
    assert set(facts.FACTS) == {name for name, fact in FACTS.items() if not fact.keys}
    assert set(facts.FAMILIES) == {name for name, fact in FACTS.items() if fact.keys}
    assert {each.partition(".")[0] for each in READINGS | AT_WAR} == set(FACTS)
    of_settlers = {each.partition(".")[0] for each in (*OF_THE_SECOND, *OF_A_LIFE, "dead")}
    assert of_settlers == set(OF_A_SETTLER)


@pytest.mark.parametrize(("fact", "value"), READINGS.items())
def test_a_fact_of_the_colony(scope, fact, value):
    sort = {"number": int, "truth": bool, "word": str}[FACTS[fact.partition(".")[0]].kind.sort]
    assert (scope.value(fact), type(scope.value(fact))) == (value, sort)


def test_the_facts_of_warbands_standings_and_answers():
    game = at_war(rules=pinned(WAR, VOCABULARY), turn=29).set(
        rumours=Rumours(3, ("riders", "archers", "tide"), struck=("riders",)),
        horns=(HornMet(1, "tide", held=False, fallen=3), HornMet(2, "mist", fights=0)),
        standings={"fame": 2},
        answers={"wreck": Answered("strip", 4, {})},
    )
    assert {fact: Scope(game.rules, game.colony).value(fact) for fact in AT_WAR} == AT_WAR


@pytest.mark.parametrize(("fact", "value"), OF_THE_SECOND.items())
def test_a_fact_of_a_settler_is_read_bare_or_of_a_roles_first(scope, fact, value):
    assert scope.value(f"who.{fact}") == value
    assert scope.of(scope.colony.people.by_id[2]).value(fact) == value


def test_a_role_alone_counts_its_settlers_and_the_rules_can_be_read(scope):
    assert scope.value("who * rules.calendar.winter_moons") == 6


def test_a_role_or_a_roll_hides_a_fact_only_where_it_is_named(scope):
    named = [{}, {"rolls": {"turn": 40}}, {"cast": {"turn": ()}}, {}]
    turn = scope.colony.turn
    values = [Scope(RULES, scope.colony, **each).value("turn + 1") for each in named]
    assert values == [turn + 1, 41, 1, turn + 1]


def test_there_is_no_area_but_on_exploring(scope):
    plain = Scope(RULES, scope.colony)
    assert [plain.value(each) for each in ("terrain", "river", "deposit")] == ["", False, False]

"""Sound files that do not do what their authors meant."""

import pytest

from ploughshare.rules import shipped_names
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.loading import load_layers
from tests.support.authoring import doing, event, warnings
from tests.support.fens import FENS

FISHER = '[jobs.fisher]\nname = "Fisher"\n'
GOAL = '[goals.g]\nname = "G"\n'
MILL = '[buildings.mill]\nname = "Mill"\ncost = {}\n'


@pytest.mark.parametrize(
    ("content", "key", "problem"),
    [
        ('events.e.name = "E"', "events.e", "nothing can bring it on"),
        ("statuses.storm.moons = 2", "statuses.storm", "nothing can start it"),
        ('traits.bold.name = "Bold"', "traits.bold", "nobody can come by it"),
        ("buildings.chruch = false", "buildings.chruch", "did you mean `church`?"),
        ("trade.deals.by_ore = false", "trade.deals.by_ore", "did you mean `buy_ore`?"),
        ("buildings.inn.cost.ore = false", "buildings.inn.cost.ore", "takes nothing away"),
        ('stocks.furs.name = "Furs"', "stocks.furs", "nothing gives it"),
        ('partners.abbey.name = "the abbey"', "partners.abbey", "has no deal"),
        (FISHER + "gives.food = 1\nplaces = 0", "jobs.fisher", "nothing gives places"),
        (FISHER, "jobs.fisher", "does nothing"),
        (FISHER + 'gives.food = 1\nwhen = "river"', "jobs.fisher.when", "`on_exploring`"),
        (event('text = "Into the {terrain}."'), "events.e.text", "`on_exploring`"),
        (MILL + "effects.places.builder = 2", "buildings.mill.effects.places.builder", "nothing"),
        (MILL + 'terrain = "mountains"\nriver = true', "buildings.mill", "can never be built"),
        (GOAL + 'have = "beds"\nneed = 0', "goals.g", "left out"),
        (GOAL + 'have = "beds > 9"\nneed = 9', "goals.g", "can never be met"),
        (f'charter.enabled = false\n{GOAL}have = "beds"', "goals.g", "never judged"),
        ('words.food = "Grain"\nstocks.food.name = "Meat"', "stocks.food.name", "never shown"),
        (event("cast.winter = true"), "events.e.cast.winter", "hides the fact"),
        (doing('{ roll = "1d6", as = "river" }'), "events.e.do[1]", "hides the fact"),
        (doing('{ test = "1d6", against = 4 }'), "events.e.do[1]", "`passed` or `failed`"),
        ('events.fire.name = "{who} burns"', "events.fire.name", "has no slots"),
        ('difficulty.small = { 1-2 = "duel" }', "difficulty.small", "replaced whole"),
        (
            'exploration.terrain = { 1-3 = "plains", 4-6 = "woods" }',
            "exploration.terrains.mountains",
            "never found",
        ),
    ],
)
def test_it_is_warned_of(content, key, problem):
    (warning,) = warnings(content)
    assert warning.key == key
    assert problem in warning.problem


@pytest.mark.parametrize(
    "content",
    [
        "buildings.church = false",
        "charter.enabled = false",
        FISHER + "gives.food = 1",
        FISHER + event('when = "crew.fisher > 0"').replace("tables.t =", "[tables]\nt ="),
        event('when = "river"').replace("dice =", 'rolled = "on_exploring", dice ='),
        FENS.replace('"tabletop"', '"charter"'),
    ],
)
def test_what_is_meant_is_not(content):
    assert warnings(content) == []


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_set_is_warned_only_of_circles(name):
    loaded = load_layers(name)
    found = warnings_of(loaded.rules, loaded.layers)
    assert not [each for each in found if "circle" not in each.problem]

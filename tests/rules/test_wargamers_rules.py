"""House rules as a solo wargamer writes them: each loads, is warned of nothing, and plays."""

import pytest

from ploughshare.bots import bot_named, play_out
from ploughshare.rules import parse_rules
from ploughshare.rules.files.writing import as_toml
from tests.support.authoring import warnings

HOUSE_RULES = {
    "wolves": """
        [difficulty]
        small = { 1-2 = "pests", 3 = "A hen goes missing.", 4-6 = "wolves" }
        [events.wolves]
        name = "Wolves"
        do = { lose = { food = "1d6" } }
    """,
    "a fisherman": """
        start.jobs = { field = 2, fisherman = 2 }
        [jobs.fisherman]
        name = { one = "Fisherman", many = "Fishermen" }
        gives = { food = { 1-2 = 0, 3-6 = 2 } }
    """,
    "furs": """
        stocks.furs.name = "Furs"
        jobs.hunter.gives.furs = 1
        trade.deals.sell_furs = { partner = "homeland", give.furs = 4, get.thalers = 1 }
    """,
    "a sawmill": """
        [buildings.sawmill]
        name = "Sawmill"
        cost = { lumber = 6, ore = 1 }
        needs = "road"
        river = true
        modifies = { gives.lumberjack.lumber = 1 }
    """,
    "a table of one's own": """
        [tables.weather]
        rolled = "after_difficulty"
        dice = "D66"
        results = { 11-36 = "Rain.", 41-65 = "Fine weather", 66 = "storms" }
    """,
    "Vikings": """
        [words]
        Thalers = "Hacksilver"
        Governor = "Jarl"
        Sevari = "the Shore folk"
        [buildings]
        church.name = "Hof"
    """,
    "a goal": 'goals.beds = { name = "Beds", have = "beds", need = 100 }',
    "a swamp": """
        [exploration]
        terrain = { 1-2 = "plains", 3 = "woods", 4-5 = "swamp", 6 = "mountains" }
        [exploration.terrains.swamp]
        hindrance = { 1-6 = "impassable" }
        ore_on = 4
        plots = {}
        needs_mine = false
    """,
    "cannon": """
        stocks.cannon.name = "Cannon"
        recipes.cannon.takes = { ore = 3, lumber = 2 }
    """,
    "bandits": """
        [tables.trail]
        rolled = "on_exploring"
        dice = "d6"
        results = { 1-3 = "bandits", 4-6 = "quiet" }
        [events.bandits]
        name = "Bandits"
        text = "Bandits come out of the {terrain}."
        do = { fight = "2d6", foe = "the bandits", lost = { lose = { thalers = "short" } } }
    """,
    "a pedlar": """
        partners.pedlar = { name = "the pedlar", when = "moon == 5" }
        trade.deals.pots = { partner = "pedlar", give = { food = 4 }, get = { trinkets = 1 } }
    """,
}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_it_loads_and_plays(name):
    rules = parse_rules(HOUSE_RULES[name])
    assert warnings(HOUSE_RULES[name]) == []
    assert parse_rules(as_toml(rules, whole=False)) == rules
    *_, (_, last) = play_out(rules, bot_named("random"), name, turns=6)
    assert last.state.turn == 7 or last.state.ending

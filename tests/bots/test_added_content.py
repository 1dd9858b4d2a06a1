"""The steward under rules that it has never seen."""

import re
from collections import Counter
from itertools import islice

import pytest

from ploughshare.bots import Steward, View, bot_named, play_out, restrictions
from ploughshare.colony import engine
from ploughshare.colony.events import Changed, Chose, Forged, TableRolled, Traded
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.story.text.names import worded
from tests.support.rules import VOCABULARY, WAR, pinned, pinned_tabletop, renaming

AMBER = 'stocks.amber = { name = "Amber", worth = 4 }'
COMBER = 'jobs.comber = { name = "Comber", gives = { amber = { 1-3 = 0, 4-6 = 2 } }, places = 3 }'
SALE = 'trade.deals.sale = { partner = "homeland", give = { amber = 2 }, get = { thalers = 1 } }'
CONSEQUENCES = """
stocks.dross = { name = "Dross", worth = 0 }
stocks.gems = { name = "Gems", worth = 50 }
stocks.relics = { name = "Relics", worth = 0 }
goals.relics = { name = "Relics", have = "stock.relics", need = 500 }
traits.greedy = { name = "Greedy", modifies = { meal = 2 } }
statuses.blight = { name = "Blight", moons = 6, modifies = { "gives.field.food" = -3 } }
statuses.rats = { name = "Rats", moons = 6, do = [{ lose = { food = 4 } }] }
events.revenge = { name = "Revenge", cast = { who = "true" }, do = [{ kill = "who" }] }
tables.hoard = { dice = "d66", results = { 11-46 = "quiet", 51-66 = "windfall" } }
events.windfall = { name = "Windfall", do = [{ gain = { gems = 3 } }] }

[events.chest]
name = "Chest"
choices = [
    { key = "leave", label = "Leave" },
    { key = "open", label = "Open", do = [{ gain = { gems = 3 } }] },
]
"""


def game(rules, turns=None, seed="1", bot=None):
    played = [done for _, done in play_out(rules, bot or Steward(), seed, turns)]
    return played[-1].state, [event for done in played for event in done.events]


def made_by(events, subject):
    return sum(e.amount for e in events if isinstance(e, Changed) and e.subject == subject)


def offer(better, worse, default):
    return pinned(
        CONSEQUENCES,
        f"""
        tables.fork = {{ rolled = "after_difficulty", dice = "1d2", results = {{ 1-2 = "fork" }} }}
        [events.fork]
        name = "Fork"
        when = "turn == 2"
        cast = {{ who = "true" }}
        default = "{default}"
        choices = [
            {{ key = "worse", label = "One", do = [{worse}] }},
            {{ key = "better", label = "Other", do = [{better}] }},
        ]
        """,
    )


def first_answer(rules, bot=None):
    return next(each.option for each in game(rules, 2, bot=bot)[1] if isinstance(each, Chose))


FOOD = "{ gain = { food = 2 } }"


@pytest.mark.parametrize("default", ["better", "worse"])
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("{ gain = { food = 3 } }", FOOD),
        ('{ gain = { food = "1d6" } }', "{ gain = { food = 3 } }"),
        ("{ gain = { gems = 1 } }", "{ gain = { dross = 90, food = 5 } }"),
        ("{ gain = { relics = 20 } }", FOOD),
        ("{ lose = { lumber = 2 } }", '{ leave = "who" }'),
        ("", '{ wound = "who", moons = 3 }'),
        ("", "{ hardship = 2 }"),
        ("{ arrive = 1 }", FOOD),
        ("", FOOD + ', { status = "blight" }'),
        ("", FOOD + ', { status = "rats" }'),
        ("", FOOD + ', { trait = "greedy", to = "who" }'),
        ("", FOOD + ', { later = "revenge", moons = 12 }'),
        (FOOD + ', { later = "revenge", moons = 60 }', ""),
        ('{ event = "chest" }', FOOD),
        ('{ table = "hoard" }', FOOD),
        ("", FOOD + ', { test = "2d6", against = 3, failed = [{ leave = "who" }] }'),
        ('{ test = "2d6", against = 12, passed = [{ gain = { gems = 9 } }] }', FOOD),
        (FOOD, '{ test = "1d6", against = 6, passed = [{ gain = { food = 9 } }] }'),
        ('{ test = "1d6", plus = 3, against = 6, passed = [{ gain = { food = 9 } }] }', FOOD),
        ("", '{ fight = "9d6", won = [{ gain = { gems = 9 } }], lost = [{ leave = "who" }] }'),
    ],
)
def test_it_takes_the_plainly_better_option(better, worse, default):
    assert first_answer(offer(better, worse, default)) == "better"


def test_it_keeps_to_the_default_between_equals_and_does_without_a_forbidden_option():
    assert [first_answer(offer(FOOD, FOOD, each)) for each in ("better", "worse")] == [
        "better",
        "worse",
    ]
    without = Steward(["option:fork.better"])
    assert first_answer(offer(FOOD, "", "better"), without) == "worse"


@pytest.mark.parametrize("base", [pinned, pinned_tabletop])
def test_it_staffs_a_job_that_pays_and_sells_what_it_makes(base):
    colony, events = game(base(AMBER, COMBER, SALE))
    gathered = made_by(events, "comber")
    assert gathered > 30
    assert colony.stores["amber"] < gathered / 2


@pytest.mark.parametrize(
    "change", ["jobs.comber.takes = { food = 5 }", 'jobs.comber.when = "turn > 99"']
)
def test_it_leaves_a_job_that_does_not_pay(change):
    played = play_out(pinned(AMBER, COMBER, change), Steward(), "1", 20)
    assert not any(done.state.people.counts["comber"] for _, done in played)


def test_a_rich_job_does_not_stop_the_colony_growing():
    rules = pinned('jobs.panner = { name = "Panner", gives = { thalers = 2 } }')
    ends = [game(rules, seed=seed)[0].stores for seed in "1234"]
    assert sum(each.thalers for each in ends) > 4 * 2 * rules.charter.thalers
    assert sum(each.harvest for each in ends) > 4 * rules.charter.harvest


def test_it_feeds_the_colony_by_a_better_job():
    _, events = game(pinned('jobs.fisher = { name = "Fisher", gives = { food = 3 } }'), 4)
    assert made_by(events, "fisher") > 0 == made_by(events, "hunter")


def test_it_builds_what_yields_or_gives_places_and_minds_upkeep_and_land():
    rules = pinned(
        AMBER,
        COMBER,
        """
        jobs.comber = { places = 0, gives = { amber = 2 } }
        exploration.terrains.ice = { hindrance = { 1 = "none" }, ore_on = 9, plots = {}, needs_mine = false }
        [buildings]
        hut = { name = "Hut", cost = { lumber = 3 }, effects = { places = { comber = 2 } } }
        mill = { name = "Mill", cost = { lumber = 3 }, gives = { lumber = 4 }, terrain = ["woods"] }
        igloo = { name = "Igloo", cost = { lumber = 1 }, effects = { beds = 30 }, terrain = ["ice"] }
        drain = { name = "Drain", cost = { lumber = 1 }, gives = { amber = 1 }, takes = { food = 9 } }
        hall = { name = "Hall", cost = { lumber = 1 }, effects = { tax = 1 }, takes = { thalers = 2 } }
        """,  # noqa: E501
    )
    colony, events = game(rules, 26)
    assert {"hut", "mill", "igloo", "drain", "hall"} & colony.town.counts.keys() == {"hut", "mill"}
    assert made_by(events, "comber") > 0
    assert colony.town.counts["log_house"] > rules.start.buildings["log_house"]


def test_it_works_a_chain_for_an_added_goal_and_keeps_what_the_goal_counts():
    rules = pinned(
        AMBER,
        COMBER,
        """
        stocks.amber.worth = 1
        stocks.beads = { name = "Beads" }
        recipes.beads = { takes = { amber = 1 } }
        goals.beads = { name = "Beads", have = "stock.beads", need = 12 }
        goals.shrine = { name = "Shrine", have = "built.shrine" }
        buildings.shrine = { name = "Shrine", cost = { lumber = 4, amber = 2 } }
        trade.deals.sale = { partner = "homeland", give = { beads = 1 }, get = { thalers = 1 } }
        """,
    )
    colony, _ = game(rules)
    assert colony.stores["beads"] >= 12
    assert colony.town.counts["shrine"] == 1


def test_it_deals_with_an_added_partner_before_there_is_a_market():
    rules = pinned(
        AMBER,
        """
        start.stores.amber = 4
        partners.pedlar = { name = "the pedlar" }
        trade.deals.fair = { partner = "pedlar", give = { amber = 1 }, get = { lumber = 6 } }
        trade.deals.cheat = { partner = "pedlar", give = { amber = 1 }, get = { lumber = 1 } }
        """,
    )
    deals = Counter(each.deal for each in game(rules, 6)[1] if isinstance(each, Traded))
    assert (deals["fair"], deals["cheat"]) == (4, 0)


RINGS = 'stocks.rings = { name = "Rings", worth = 30 }\nrecipes.rings = { takes = { amber = 1 } }'


def test_it_leaves_a_shut_forge_alone():
    shut = "statuses.cold = { from_start = true, moons = 2, shuts = ['forge'] }"
    rules = pinned(WAR, shut, "start.buildings.smithy = 1")
    forged = [any(type(e) is Forged for e in game(rules, turns)[1]) for turns in (2, 5)]
    assert forged == [False, True]


def test_jobs_and_wares_can_be_forbidden():
    rules = pinned(AMBER, COMBER, RINGS)
    assert {"job:comber", "ware:rings"} <= set(restrictions(rules))
    held = [
        game(rules, 20, bot=Steward(forbidden))[0].stores
        for forbidden in ([], ["ware:rings"], ["job:comber"])
    ]
    assert [each["rings"] > 0 for each in held] == [True, False, False]
    assert held[1]["amber"] > 0 == held[2]["amber"]


@pytest.mark.parametrize("base", [pinned, pinned_tabletop])
def test_its_advice_is_legal_under_every_kind_of_content(base):
    rules, advised = base(VOCABULARY), 0
    for bot in ("random", "steward"):
        for _, done in islice(play_out(rules, bot_named(bot), "2", 26), 0, None, 3):
            colony = done.state
            for command, _ in Steward().advise(View(rules, colony)):
                outcome = engine.step(rules, colony, command, Fate("2"))
                assert isinstance(outcome, Done), (command, outcome)
                colony, advised = outcome.state, advised + 1
    assert advised > 100


def test_random_meets_jobs_recipes_and_tables():
    rules = pinned(
        VOCABULARY, "start = { buildings = { smithy = 1 }, stores = { salt = 99, lumber = 99 } }"
    )
    events = [e for n in range(12) for e in game(rules, 12, str(n), bot_named("random"))[1]]
    assert made_by(events, "fisher") > 0
    assert any(isinstance(each, Forged) and each.wares for each in events)
    assert any(isinstance(each, TableRolled) and each.table == "omens" for each in events)


def test_its_reasons_are_in_the_rules_own_words():
    rules = pinned(renaming(pinned()))
    views = [View(rules, done.state) for _, done in play_out(rules, Steward(), "1")]
    said = " ".join({worded(rules, why) for v in views[::2] for _, why in Steward().advise(v)})
    old = "food|lumber|ore|thaler|governor|harvest|defence|plough|spear|navy|favour|militia|tools"
    assert "Ox" in said
    assert not re.findall(rf"\b(?:{old})s?\b", said, re.IGNORECASE)

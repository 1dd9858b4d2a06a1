"""Every number that a source prints, as the shipped files hold it. These are never tuned."""

from operator import attrgetter

import pytest

from ploughshare.core.dice import Dice
from ploughshare.rules import shipped


def by_twos(*results):
    return tuple(result for result in results for _ in range(2))


PRINTED = {
    "work.lumberjack.plain": 2,
    "work.lumberjack.proficient": 3,
    "work.gatherer": 1,
    "work.hand": 1,
    "work.proficient_pair": 3,
    "work.miner.plain": 1,
    "work.miner.proficient": 2,
    "work.parts_per_ore": 2,
    "work.hunting.plain": by_twos(0, 1, 2),
    "work.hunting.steady": by_twos(1, 1, 2),
    "work.hunting.bold": by_twos(0, 1, 3),
    "skills.most": 2,
    "trade.band_cost": {"thalers": 1},
    "trade.band_size": 3,
    "difficulty.size": by_twos("small", "medium", "large"),
    "difficulty.small": by_twos("pests", "drought", "campaign"),
    "difficulty.medium": by_twos("storms", "camp", "disease"),
    "difficulty.large": by_twos("pirates", "fire", "strife"),
    "difficulty.rest_after_one": 2,
    "difficulty.rest_after_two": 5,
    "pests.watch": 2,
    "drought.lose_one_in": 2,
    "disease.sick": Dice(2, 6),
    "disease.sick_again": Dice(1, 6),
    "fire.lose_one_in": 2,
    "fire.lose_one_in_with_brigade": 4,
    "population.food": 1,
    "population.firewood": 1,
    "arrivals.dice": Dice(1, 6),
    "exploration.party": 2,
    "exploration.terrain": by_twos("plains", "woods", "mountains"),
    "exploration.ore_sides": 6,
    "exploration.river_ore_bonus": 1,
}
COSTS = {
    "log_house": {"lumber": 3},
    "fancy_house": {"lumber": 5},
    "shed": {"lumber": 1},
    "wheat_field": {"food": 2},
    "vineyard": {"food": 3, "lumber": 1},
    "orchard": {"food": 3, "lumber": 1},
    "winery": {"food": 5, "ore": 1},
    "chicken_coop": {"lumber": 4},
    "pigsty": {"lumber": 4},
    "fence": {"lumber": 2},
    "road": {"food": 2},
    "church": {"lumber": 5},
    "school": {"lumber": 8},
    "revenue_office": {"lumber": 8},
    "barracks": {"lumber": 8},
    "fire_house": {"lumber": 8},
    "governors_house": {"lumber": 10},
    "smithy": {"lumber": 2, "ore": 2},
    "weaponsmith": {"ore": 4, "thalers": 5},
    "inn": {"lumber": 10},
    "marketplace": {"lumber": 6, "ore": 1},
    "regular_market": {"lumber": 10, "ore": 2},
    "log_cabin": {"lumber": 20},
    "ore_mine": {"lumber": 10},
}
BUILDINGS = {
    "effects.tax": {
        "winery": 1,
        "smithy": 1,
        "weaponsmith": 2,
        "inn": 1,
        "marketplace": 1,
        "regular_market": 2,
    },
    "effects.food": {"chicken_coop": 1, "pigsty": 1},
    "effects.field_cap": {"wheat_field": 4},
    "effects.seat": {"governors_house": True},
    "effects.market": {"marketplace": True, "regular_market": True},
    "needs": {"inn": ("road",), "marketplace": ("road",)},
    "ground": {"ore_mine": "deposit"},
    "upgrades": {
        "winery": ("vineyard", "orchard"),
        "weaponsmith": ("smithy",),
        "regular_market": ("marketplace",),
    },
    "cost": COSTS,
}
RATES = {
    "food_for_lumber": ({"food": 1}, {"lumber": 1}),
    "lumber_for_food": ({"lumber": 1}, {"food": 1}),
    "food_for_ore": ({"food": 3}, {"ore": 1}),
    "lumber_for_ore": ({"lumber": 2}, {"ore": 1}),
    "ore_for_lumber": ({"ore": 1}, {"lumber": 2}),
    "buy_ore": ({"thalers": 1}, {"ore": 2}),
    "buy_lumber": ({"thalers": 1}, {"lumber": 4}),
    "buy_food": ({"thalers": 1}, {"food": 6}),
    "buy_upgrade": ({"thalers": 1}, {"upgrades": 1}),
}


@pytest.fixture(params=["charter", "tabletop"])
def rules(request):
    return shipped(request.param)


def test_printed_numbers_and_tables(rules):
    assert {key: attrgetter(key)(rules) for key in PRINTED} == PRINTED


@pytest.mark.parametrize(("key", "printed"), BUILDINGS.items())
def test_printed_buildings(rules, key, printed):
    assert {kind: attrgetter(key)(rules.buildings[kind]) for kind in printed} == printed


def test_s2_a_house_holds_from_four_to_nine(rules):
    beds = [each.effects.beds for each in rules.buildings.values() if each.effects.beds]
    assert min(beds) >= 4
    assert max(beds) + rules.buildings["shed"].effects.extra_beds <= 9


def test_printed_rates(rules):
    deals = rules.trade.deals
    assert {name: (deals[name].give, deals[name].get) for name in RATES} == RATES
    assert deals["buy_tools"].give == deals["buy_firearm"].give == {"thalers": 1}
    assert not any("lumber" in d.give for d in deals.values() if d.partner == "neighbours")


def test_printed_terrain(rules):
    lowland = (by_twos("none", "rocky", "river"), 6, False)
    terrains = rules.exploration.terrains
    assert {name: (t.hindrance, t.ore_on, t.needs_mine) for name, t in terrains.items()} == {
        "plains": lowland,
        "woods": lowland,
        "mountains": (by_twos("none", "steep", "impassable"), 5, True),
    }


def test_the_muster_as_printed():
    rules = shipped("muster")
    assert (rules.turns, rules.settlers, rules.iron) == (10, 15, 3)
    assert (rules.raid_turn, rules.raid_strength) == (Dice(1, 4, 6), Dice(2, 6))
    assert (rules.carry_over, rules.raid_turn_known) == (True, False)
    assert (rules.plough_scoring, rules.payment) == ("at_end", "forge")

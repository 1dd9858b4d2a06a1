from fractions import Fraction

import pytest
from msgspec.structs import fields, replace

from ploughshare.colony.state.land import Area
from ploughshare.rules.buildings import BuildingRules, Effects
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_STOCKS
from ploughshare.story.rulebook import rulebook
from ploughshare.story.text import grammar, words
from tests.story.games import CHARTER, HOUSE, TABLETOP
from tests.support.rules import pinned


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (words.amount(CHARTER, "lumber", 3), "3 Lumber"),
        (words.amount(CHARTER, "thalers", 1), "1 Thaler"),
        (words.amount(CHARTER, "spears", 2), "2 spears"),
        (words.amount(CHARTER, "tools", 2), "2 sets of tools"),
        (words.goods(CHARTER, {"lumber": 3, "food": 0, "ore": 1}), "3 Lumber, 1 Ore"),
        (words.goods(CHARTER, {"food": 0}), "nothing"),
        (words.listed([]), ""),
        (words.listed("abc"), "a, b and c"),
        (words.area_words(CHARTER, Area("woods", "river", ore=True)), "Woods with a river and ore"),
        (words.area_words(CHARTER, Area("plains", "none", ore=False)), "Plains"),
        (words.date(CHARTER, 19), "Year 2, Moon 6"),
        (words.date(HOUSE, 19), "Year 2, Moon 7"),
        (words.deal_words(CHARTER, "food_for_lumber", 4), "4 Food for 4 Lumber"),
        (words.deal_words(HOUSE, "spear_for_food"), "1 spear for 5 Food"),
        (words.building_effect(HOUSE, "apiary"), "2 Food a moon, untended; +1 tax"),
        (words.building_effect(TABLETOP, "barracks"), "+1 Defence in town"),
        (words.a_building(CHARTER, "ore_mine"), "an Ore mine"),
        (words.a_building(CHARTER, "smithy", 2), "two Smithies"),
        (words.a_building(CHARTER, "barracks", 2), "two Barracks"),
        (words.job_help(HOUSE, "lumberjack"), "3 Lumber each; need tools"),
        (words.job_help(TABLETOP, "field"), "1 Food each"),
        (
            words.job_help(pinned("[forge]\nharvest_per_pair = 1"), "field"),
            "1 Food each, 1 Harvest with a plough; +1 Harvest for each Proficient pair",
        ),
        (grammar.number(42), "forty-two"),
        (grammar.ordinal(21), "21st"),
        (grammar.spans([6, 1, 2, 3]), "1–3 and 6"),
    ],
)
def test_wording(got, expected):
    assert got == expected


@pytest.mark.parametrize(
    ("chance", "expected"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 1296), "under 1%"),
        (Fraction(7, 12), "58%"),
        (Fraction(1295, 1296), "over 99%"),
        (1 - Fraction(1, 6**40), "over 99%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_certainty_is_told_as_certain(chance, expected):
    assert words.percent(chance) == expected


def test_every_job_and_stock_has_words_of_its_own():
    assert len({words.job_name(CHARTER, job) for job in NATIVE_JOBS}) == len(NATIVE_JOBS)
    assert len({words.job_help(CHARTER, job) for job in NATIVE_JOBS}) == len(NATIVE_JOBS)
    assert len({words.stock_name(CHARTER, stock) for stock in NATIVE_STOCKS}) == len(NATIVE_STOCKS)


def with_one_effect():
    """Rules with a Folly, once for each effect that a building can have."""
    special = {"places": {"places": {"hunter": 2}}}
    special["extra_beds"] = {"extra_beds": 2, "beside": "log_house"}
    for field in fields(Effects):
        if field.name not in ("beside", "wares"):
            effects = special.get(field.name, {field.name: field.type is bool or 2})
            folly = BuildingRules("Folly", {}, Effects(**effects))
            rules = replace(CHARTER, buildings={**CHARTER.buildings, "folly": folly})
            yield pytest.param(rules, id=field.name)


@pytest.mark.parametrize("rules", list(with_one_effect()))
def test_every_effect_has_words(rules):
    assert words.building_effect(rules, "folly") != "No effect"
    entries = {each.id: each for chapter in rulebook(rules) for each in chapter.entries}
    assert "no effect" not in entries["building-folly"].paragraphs[0][0].text


def test_effects_and_policies_say_what_a_newcomer_would_miss():
    rules = pinned("forge.pickers_per_harvest = 3")
    for kind in ("orchard", "vineyard"):
        assert "1 Food each, 1 Harvest for every 3" in words.building_effect(rules, kind)
    assert "Harvest" not in words.building_effect(TABLETOP, "orchard")
    assert "ends barter" in words.building_effect(rules, "marketplace")
    assert words.policy_words(rules, "fair") == "The buildings' tax, plus 1 Thaler"

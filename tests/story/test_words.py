from fractions import Fraction

import pytest
from msgspec.structs import fields, replace

from ploughshare.colony.state.land import Area
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_STOCKS, POLICIES
from ploughshare.rules.sections.buildings import BuildingRules, Effects
from ploughshare.story.rulebook import rulebook
from ploughshare.story.text import grammar, words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.lines import filled
from tests.story.games import CHARTER, HOUSE, TABLETOP
from tests.story.old_nouns import old_nouns_in
from tests.support.game import Game
from tests.support.rules import VOCABULARY, pinned, renaming

CONTENT = pinned(VOCABULARY)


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
    assert "replaces a Smithy" in words.building_effect(rules, "weaponsmith")
    assert "ends barter" in words.building_effect(rules, "marketplace")
    assert words.policy_words(rules, "fair") == "The buildings' tax, plus 1 Thaler"


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (
            words.job_help(CONTENT, "fisher"),
            "0 to 3 Herring and 1 to 4 Food each; only while the coming moon is not in winter; "
            "teaches Hunting",
        ),
        (
            words.job_help(CONTENT, "salter"),
            "Food (2 plus (1 if they have the trait Hardy)) each; each uses 1 Herring and 1 Salt. "
            "Keeps the catch for the homeland.",
        ),
        (words.job_help(CONTENT, "hunter"), "0 to 2 Food each, in winter too; 0 to 1 trinket each"),
        (
            words.building_effect(CONTENT, "salt_pan"),
            "Room for 2 salters; 2 Salt a moon; uses 2 Lumber a moon, or stands idle",
        ),
        (
            words.building_effect(CONTENT, "weir"),
            "+1 Herring made by each fisher; +1 net used by each fisher; needs plains or woods "
            "with a river; can be laid out only while it is not winter",
        ),
        (words.building_effect(TABLETOP, "ore_mine"), "Room for any number of miners"),
        (words.worded(CONTENT, "{{An}} {words.governor.many}"), "{An} Governors"),
        (words.departure_words(CONTENT, "wreck"), "drowned"),
        (words.departure_words(CONTENT, "ice"), "died"),
        (words.departure_words(CONTENT, "pirates"), "fell to pirates"),
    ],
)
def test_what_a_file_adds_has_words(got, expected):
    assert got == expected


@pytest.mark.parametrize(
    ("job", "name", "expected"),
    [
        ("militia", None, "2 militia members"),
        ("idle", None, "2 idle settlers"),
        ("watch", None, "2 field watchers"),
        ("governor", '"Jarl"', "2 Jarls"),
        ("idle", '"Loafer"', "2 loafers"),
        ("militia", '{ one = "Hirdman", many = "Hirdmen" }', "2 hirdmen"),
        ("field", '{ one = "Bondi", many = "Boendr" }', "2 boendr"),
        ("clerk", '"Crown Agent"', "2 Crown Agents"),
    ],
)
def test_any_job_can_be_counted(job, name, expected):
    assert words.workers(pinned(f"words.{job} = {name}" if name else ""), job, 2) == expected


def test_a_terrain_goes_by_its_name():
    rules = pinned('exploration.terrains.woods.name = "Birch scrub"', 'words.ore = "Bog iron"')
    assert words.area_words(rules, Area("woods", "none", ore=True)) == "Birch scrub with bog iron"


def test_nothing_is_described_by_a_noun_that_the_rules_have_renamed():
    rules = pinned(VOCABULARY, renaming(CONTENT))
    said = [words.job_help(rules, job) for job in rules.jobs]
    said += [words.building_effect(rules, kind) for kind in rules.buildings]
    said += [words.policy_words(rules, policy) for policy in POLICIES]
    said += [words.deal_words(rules, deal) for deal in rules.trade.deals]
    said += [words.departure_words(rules, event) for event in rules.events]
    said += [words.worded(rules, event.text) for event in rules.events.values()]
    said += [words.area_words(rules, Area("woods", "river", ore=True))]
    assert old_nouns_in(CONTENT, rules, " ".join(said)) == set()
    assert old_nouns_in(CONTENT, rules, words.job_help(CONTENT, "clerk")) == {"Thaler"}


SLOTTED = pinned(
    """
    words = { governor = "Earl", army = "the king's host" }
    stocks.fish.name = "Herring"
    jobs.fish = { name = "Fisher" }
    """
)


@pytest.mark.parametrize(
    ("line", "slots", "expected"),
    [
        ("{who} waits.", {"who": (1,)}, "Food F0 waits."),
        ("Ask {who.name}, a {who.job}.", {"who": (1,), "who.job": "fish"}, "Ask food, a fisher."),
        ("The {who.family} house", {"who": (2, 3)}, "The F0 house"),
        ("{who} came: {who:settlers}", {"who": (2, 3)}, "S2 and S3 F0 came: 2 settlers"),
        ("{who} came", {"who": ()}, "Nobody came"),
        ("The {store} store", {"store": "fish"}, "The Herring store"),
        (
            "{n:tools}, {n:militia}, {n:moons}",
            {"n": 2},
            "2 sets of tools, 2 militia members, 2 moons",
        ),
        ("{n:share} or {m:share}", {"n": 4, "m": 0}, "A quarter or none"),
        ("{n} and {n:thalers}", {"n": -1}, "−1 and −1 Thaler"),
        ("After {last_difficulty}", {"last_difficulty": "camp"}, "After Hostile camp"),
        ("A {words.governor}, two {words.governor.many}", {}, "An Earl, two Earls"),
        (
            "The {words.army} left. {words.neighbours} stayed.",
            {},
            "The king's host left. The Sevari stayed.",
        ),
        ("Call the {words.militia.many}", {}, "Call the militia"),
        ("{{who}}", {}, "{who}"),
    ],
)
def test_slots_are_filled(line, slots, expected):
    cast = Cast(Game().edit(1, name="food").colony)
    assert filled(SLOTTED, cast, line, slots) == expected

import re

import pytest
from markdown_it import MarkdownIt
from msgspec import Struct
from msgspec.structs import asdict, replace

from ploughshare.core.dice import Dice
from ploughshare.rules import parse_rules, shipped, shipped_names
from ploughshare.rules.keys import NATIVE_JOBS
from ploughshare.story.rulebook import difficulty_entry, job_entry, markdown, rulebook
from tests.story.games import CHARTER, HOUSE, RULE_SETS, TABLETOP
from tests.support.rules import DIFFICULTIES, pinned

COUNTS = {"T": 6, "W": 10, "S": 2, "G": 2, "K": 6, "F": 6, "D": 11, "P": 5, "X": 5}


def entries(rules):
    return {entry.id: entry for chapter in rulebook(rules) for entry in chapter.entries}


def marks(rules, id):
    return {p.text: p.mark for paragraph in entries(rules)[id].paragraphs for p in paragraph}


def test_every_rule_has_its_entry():
    ids = {f"{letter}{n}" for letter, count in COUNTS.items() for n in range(1, count + 1)}
    assert ids <= entries(CHARTER).keys()
    assert ids - entries(TABLETOP).keys() == {"T6", "F2", "F3", "F6"}
    assert list(entries(shipped("muster"))) == [f"M{n}" for n in range(1, 11)]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_link_and_cross_reference_leads_somewhere(rules):
    links = [*map(job_entry, NATIVE_JOBS), *map(difficulty_entry, DIFFICULTIES)]
    links += [f"building-{kind}" for kind in rules.buildings]
    links += re.findall(r"\(([A-Z]\d+)\)", markdown(rulebook(rules)))
    assert set(links) <= entries(rules).keys()


def test_a_changed_value_is_told_and_loses_its_mark():
    assert marks(CHARTER, "building-inn")["It costs 10 Lumber."] == "printed"
    assert marks(HOUSE, "building-inn")["It costs 7 Lumber."] == "ruling"
    assert marks(HOUSE, "building-inn")["It needs a Road."] == "printed"
    assert marks(HOUSE, "W1")["A lumberjack fells 3 Lumber a moon, or 5 if Proficient."] == "ruling"
    assert set(marks(HOUSE, "building-apiary").values()) == {"ruling"}


def test_a_changed_table_loses_its_mark():
    rules = parse_rules('exploration.terrain = { 1-5 = "plains", 6 = "woods" }')
    assert entries(CHARTER)["X2"].table.mark == "printed"
    assert entries(rules)["X2"].table.mark == "ruling"
    assert entries(rules)["X2"].table.rows == (("1–5", "Plains"), ("6", "Woods"))


def test_tuning_a_ruling_costs_no_printed_mark():
    def printed(rules):
        paragraphs = [each for entry in entries(rules).values() for each in entry.paragraphs]
        return [
            each.text for paragraph in paragraphs for each in paragraph if each.mark == "printed"
        ]

    tuned = pinned("skills.moons = 9\nhorn.dice = 3\nbuildings.log_house.effects.beds = 7")
    assert printed(tuned) == printed(CHARTER) != []


def test_the_musters_variants_are_not_called_printed():
    variant = parse_rules('[muster]\nraid_strength = "3d6"\nplough_scoring = "per_turn"')
    assert marks(variant, "M7")["Then 3d6 is rolled for the Raid Strength."] == "ruling"
    assert set(marks(variant, "M3").values()) == {"ruling"}
    assert set(marks(shipped("muster"), "M3").values()) == {"printed"}


def nudged(section, path=""):
    """The section with each of its numbers changed in turn."""
    for key, value in asdict(section).items():
        if type(value) is int:
            yield path + key, replace(section, **{key: value + 1})
        elif isinstance(value, Dice):
            yield path + key, replace(section, **{key: replace(value, count=value.count + 1)})
        elif isinstance(value, Struct):
            for inner, changed in nudged(value, f"{path}{key}."):
                yield inner, replace(section, **{key: changed})


@pytest.mark.parametrize("rules", [CHARTER, shipped("muster")], ids=["charter", "muster"])
def test_no_number_in_the_rules_goes_untold(rules):
    book = rulebook(rules)
    assert [key for key, changed in nudged(rules) if rulebook(changed) == book] == []


@pytest.mark.parametrize(
    "words",
    [
        "plough|spear|Harvest|horn",
        "more (deal|band)|allowance",
        "needs a set|(of a|the) houses?\\b",
    ],
)
def test_tabletop_hears_of_nothing_that_it_lacks(words):
    assert not re.search(words, markdown(rulebook(TABLETOP)), re.IGNORECASE)


def test_what_the_source_does_not_print_is_a_ruling():
    charter = shipped("charter")
    tax = "It adds 1 Thaler to each moon's tax."
    assert marks(charter, "building-church")[tax] == "ruling"
    assert marks(charter, "building-inn")[tax] == "printed"
    assert set(marks(charter, "building-fire_house").values()) == {"ruling"}
    assert {mark for text, mark in marks(charter, "K3").items() if "homeland" in text} == {"ruling"}
    assert entries(charter)["K2"].table.mark == "printed"


@pytest.mark.parametrize("name", shipped_names())
def test_the_manual_has_every_entry_and_table(name):
    book = entries(shipped(name))
    text = markdown(rulebook(shipped(name)))
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert page.count("<h3>") == len(book)
    assert page.count("<table>") == len([each for each in book.values() if each.table])
    assert "1000000" not in text

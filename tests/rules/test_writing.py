"""Rules written out, and changed one key at a time."""

import re
from pathlib import Path

import pytest
import tomli

from ploughshare.rules import RulesError, parse_rules, shipped, shipped_names
from ploughshare.rules.loading import base_of
from ploughshare.rules.notes import help_for, notes
from ploughshare.rules.settings import differences, nested, settings, with_typed
from ploughshare.rules.writing import as_toml

ODD = parse_rules("""
name = 'Jörg’s "#1" \\ 規則'
names.given = ["Anne Marie, the elder", "李"]
start.stores = { tools = false, spears = 0 }
population.old_age = []
fire.burns = { 1 = "ore", 2-20 = "food" }
trade.deals.buy_ore = false
[buildings]
church = false
inn = { needs = [], effects = { tax = 0 }, limit = "unlimited" }
"mühle" = { name = "Mühle", cost = {}, effects = {} }
""")
CHARTER = shipped("charter")


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("rules", [*map(shipped, shipped_names()), ODD], ids=lambda r: r.name)
def test_what_is_written_loads_back_equal(rules, whole):
    assert parse_rules(as_toml(rules, whole=whole)) == rules


def test_the_short_form_holds_only_the_changes():
    keys = tomli.loads(as_toml(parse_rules("horn.sides = 8", "d8"), whole=False))
    assert keys == {"format": 2, "name": "d8", "extends": "charter", "horn": {"sides": 8}}


@pytest.mark.parametrize(
    ("base", "key"), [("tabletop", "pests.watch"), ("known-date", "muster.iron")]
)
def test_differences_are_counted_from_the_set_that_is_extended(base, key):
    from_file = parse_rules(f'extends = "{base}"\n{key} = 9')
    from_copy = with_typed(parse_rules(as_toml(shipped(base))), {key: "9"})
    for rules in (from_file, from_copy, with_typed(shipped(base), {key: "9"})):
        assert [each.key for each in differences(base_of(rules), rules)] == [key]
        short = tomli.loads(as_toml(rules, whole=False))
        assert short == {"format": 2, "name": rules.name, "extends": base, **nested(key, 9)}
        assert parse_rules(as_toml(rules)) == rules
        assert as_toml(rules).count("# changed") == 1
        assert f"# as in {base}" in as_toml(rules)


def test_a_shipped_set_differs_from_the_one_that_it_extends():
    assert base_of(shipped("tabletop")) == CHARTER


def test_a_changed_value_does_not_keep_the_note_that_calls_it_printed():
    assert "\nwatch = 9  # changed\n" in as_toml(parse_rules("pests.watch = 9"))


def test_help_comes_from_the_shipped_files_comments():
    assert "[P]" in notes(CHARTER)["pests.watch"]
    assert "the newest first" in notes(shipped("muster"))["muster.payment"]
    effects = [key for key in settings(CHARTER) if key.startswith("buildings.road.effects.")]
    assert all(help_for(CHARTER, key) for key in effects)


@pytest.mark.parametrize("name", ["charter", "tabletop", "muster"])
def test_typing_what_a_form_shows_changes_nothing(name):
    rules = shipped(name)
    assert with_typed(rules, {key: each.text for key, each in settings(rules).items()}) == rules


@pytest.mark.parametrize(
    ("key", "text", "toml"),
    [
        ("horn.moon", "1D4 + 5", '"1d4+5"'),
        ("horn.enabled", "false", "false"),
        ("buildings.inn.name", "1732", '"1732"'),
        ("buildings.inn.needs", "road, church", '["road", "church"]'),
        ("buildings.inn.cost", "ore = 2", "{ lumber = false, ore = 2 }"),
        ("buildings.inn.cost.ore", "2", "2"),
        ("fire.burns", "1-5 = food, 6 = ore", '{ 1-5 = "food", 6 = "ore" }'),
        ("buildings.church", "false", "false"),
    ],
)
def test_a_typed_value_means_what_it_would_in_a_file(key, text, toml):
    assert with_typed(CHARTER, {key: text}) == parse_rules(f"{key} = {toml}", "charter")


def test_every_mistyped_value_is_a_fault():
    typed = {"horn.dice": "two", "start.stores": "lots", "horn.dise": "1"}
    with pytest.raises(RulesError) as raised:
        with_typed(CHARTER, typed)
    assert {fault.key for fault in raised.value.faults} == set(typed)


def test_differences_name_each_change_once():
    found = {each.key: each for each in differences(CHARTER, ODD)}
    assert found["fire.burns"].now == "1 = ore, 2-20 = food"
    assert found["buildings.church"].now == found["buildings.mühle"].was == "none"
    assert not [key for key in found if key.startswith(("buildings.church.", "horn", "name."))]


def test_the_manuals_examples_are_sound():
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    winters, towers = map(parse_rules, re.findall(r"```toml\n(.*?)```", manual, re.DOTALL))
    assert winters.start.stores == {**CHARTER.start.stores, "lumber": 10}
    assert [each.key for each in differences(CHARTER, towers)] == ["buildings.watchtower"]
    keys = {key.rpartition(".")[2] for key in settings(towers) if ".watchtower." in key}
    assert not [key for key in keys if f"`{key}`" not in manual]

"""Rules written out, and changed one key at a time."""

import msgspec
import pytest
import tomli
from msgspec.structs import replace

from ploughshare.rules import Rules, RulesError, parse_rules, shipped, shipped_names
from ploughshare.rules.files.help import help_for
from ploughshare.rules.files.layers import shape_at
from ploughshare.rules.files.writing import as_toml, written
from ploughshare.rules.loading import base_of
from ploughshare.rules.settings import differences, nested, settings, with_typed
from ploughshare.web.lab import rules_form
from tests.support.fens import FENS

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
FULL = parse_rules(FENS)


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("rules", [*map(shipped, shipped_names()), ODD, FULL], ids=lambda r: r.name)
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


def test_every_key_has_help_and_a_shipped_value_keeps_its_mark():
    for rules in (CHARTER, FULL, shipped("muster")):
        assert not [key for key in settings(rules) if not help_for(rules, key)]
    assert help_for(CHARTER, "work.gatherer") == "W2 [P] Lumber a moon"
    assert "\ngatherer = 1  # W2 [P] Lumber a moon\n" in as_toml(CHARTER)
    assert "the newest first" in help_for(shipped("muster"), "muster.payment")
    assert "[P]" in help_for(FULL, "exploration.terrains.woods.ore_on")
    assert "[P]" not in help_for(FULL, "exploration.terrains.marsh.ore_on")


def test_content_is_written_as_a_person_would():
    short, whole = as_toml(FULL, whole=False), as_toml(FULL)
    assert '\n[[events.otters.choices]]\nkey = "chase"\nlabel = "Chase them off"\n' in short
    assert '\ndo = [{ status = "muddied" }, { later = "otters_back", moons = 3 }]\n' in short
    assert max(map(len, short.splitlines())) <= 100
    assert '\n[events.otters]  # added\nname = "Otters"\n' in whole


def test_content_is_stored_and_read_back_equal():
    assert msgspec.json.decode(msgspec.json.encode(FULL), type=Rules) == FULL


def test_a_key_with_no_value_is_written_as_false_over_one_that_has():
    base, kind = FULL.jobs["eeler"], shape_at("jobs.eeler")
    assert written(replace(base, skill=None), kind, base, whole=False) == {"skill": False}
    assert with_typed(FULL, {"jobs.eeler.skill": ""}).jobs["eeler"].skill is None


@pytest.mark.parametrize(
    "rules", [*map(shipped, ["charter", "tabletop", "muster"]), ODD, FULL], ids=lambda r: r.name
)
def test_typing_what_a_form_shows_changes_nothing(rules):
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
        ("buildings.inn.name", "one = Inn, many = Innen", '{ one = "Inn", many = "Innen" }'),
        ("buildings.inn.when", "year == 2", '"year == 2"'),
        ("buildings.inn.modifies", "places.hunter = 2", "{ places.hunter = 2 }"),
        ("jobs.hunter.gives", "ore = min(1, year)", '{ ore = "min(1, year)" }'),
        ("goals.harvest.need", "12", "12"),
        ("words.governor", "Jarl", '"Jarl"'),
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


def test_the_form_has_boxes_for_added_records_and_leaves_effects_to_the_editor():
    parts = rules_form.parts(FULL)
    assert {"stocks.eels", "jobs.eeler", "partners.abbey", "recipes", "words"} <= set(parts)
    assert not {"events", "statuses", "tables"} & set(parts)
    (group,) = rules_form.groups(FULL, "jobs.eeler", {}, ())
    fields = {field.label: field for field in group.fields}
    assert (fields["Places"].text, fields["Name"].text) == ("", "one = Eeler, many = Eelers")
    assert {"", "fisher"} <= set(fields["Picture"].choices)
    for table in rules_form.LISTS:
        rules, part = rules_form.with_entry(FULL, table, "New one")
        assert part in rules_form.parts(rules)

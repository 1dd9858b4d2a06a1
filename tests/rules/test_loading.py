import msgspec
import pytest

from ploughshare.rules import Rules, RulesError, load_rules, parse_rules, shipped, shipped_names
from ploughshare.rules.values import UNLIMITED
from tests.support.authoring import problems


@pytest.mark.parametrize("name", ["charter", "muster", "tabletop"])
def test_a_shipped_set_loads_by_name_and_survives_saving(name):
    rules = load_rules(name)
    assert name in shipped_names()
    assert rules.name == name
    assert msgspec.json.decode(msgspec.json.encode(rules), type=Rules) == rules


def test_a_file_changes_only_what_it_gives_and_is_named_after_itself(tmp_path):
    path = tmp_path / "dear.toml"
    path.write_text("[buildings.marketplace]\ncost = { lumber = 9 }")
    rules, charter = load_rules(path), shipped("charter")
    assert rules.buildings["marketplace"].cost == {"lumber": 9, "ore": 1}
    assert msgspec.structs.replace(rules, name="charter", buildings=charter.buildings) == charter
    assert rules.name == "dear"


def test_a_file_extends_the_set_that_it_names_or_implies():
    assert not parse_rules('extends = "tabletop"').horn.enabled
    muster = parse_rules("[muster]\niron = 4")
    assert (muster.iron, muster.turns) == (4, 10)


def test_a_dies_table_is_replaced_whole():
    rules = parse_rules('fire.burns = { 1 = "ore", "2–4" = "food" }')
    assert rules.fire.burns == ("ore", "food", "food", "food")


def test_false_strikes_out_an_entry_and_a_limit_may_be_unlimited():
    rules = parse_rules('[buildings]\nchurch = false\ninn.limit = "Unlimited"')
    assert "church" not in rules.buildings
    assert rules.buildings["inn"].limit == UNLIMITED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_editors_save_it(encoding):
    assert parse_rules('name = "Böhnstadt"\r\n'.encode(encoding)).name == "Böhnstadt"


@pytest.mark.parametrize(
    ("content", "key", "problem"),
    [
        ("[start", "", "not a TOML file"),
        (b"\x81\x00\xff", "", "not a TOML file"),
        pytest.param("a = " + "[" * 5000, "", "not a TOML file", id="deep"),
        pytest.param("#" * 480_000, "", "at most 448 KB", id="huge"),
        ("format = 99", "format", "newer Ploughshare"),
        ('format = "1"', "format", "will not do"),
        ('extends = "chartre"', "extends", "did you mean `charter`"),
        ("extends = [1]", "extends", "no rule set"),
        ("start.setlers = 9", "start.setlers", "did you mean `settlers`"),
        ("start = 9", "start", "a table of keys"),
        ("start.settlers = true", "start.settlers", "a whole number"),
        ("start.settlers = 9.5", "start.settlers", "a whole number"),
        ("start.settlers = 9999", "start.settlers", "out of range"),
        ("start.settlers = 2", "start.settlers", "lost at once"),
        ("start.youngest = 99", "start.youngest", "above `oldest`"),
        ("start.stores.lumbar = 1", "start.stores.lumbar", "did you mean `lumber`"),
        ("start.jobs.governor = 1", "start.jobs.governor", "cannot be set"),
        ('horn.moon = "soon"', "horn.moon", "not dice"),
        ('horn.moon = "1d99"', "horn.moon", "keep to moons"),
        ('fire.burns = { 1 = "food", 3 = "ore" }', "fire.burns", "a result for 2"),
        ('fire.burns = { 1-2 = "food", 2 = "ore" }', "fire.burns", "face 2 has two"),
        ('fire.burns = { 3-1 = "food" }', "fire.burns", "not a range"),
        ("work.hunting.bold = { 1-4 = 1 }", "work.hunting", "different dice"),
        ("names.given = []", "names.given", "is empty"),
        ("forge.ore.spears = false", "forge.ore.spears", "is missing"),
        ('buildings.well.name = "Well"', "buildings.well.cost", "is missing"),
        ('buildings.inn.needs = ["raod"]', "buildings.inn.needs", "did you mean `road`"),
        ('buildings.road.needs = ["road"]', "buildings.road.needs", "loop"),
        ("muster.turns = 8", "muster.raid_turn", "keep to turns 1 to 8"),
        ("iron = 4\n[muster]", "iron", "under [muster]"),
    ],
)
def test_a_fault_names_its_key_and_its_cause(content, key, problem):
    assert problem in problems(content)[key]


def test_every_fault_is_found_at_once():
    found = problems('start.settlers = -1\nhorn.dice = "x"\nfier.house = 1')
    assert set(found) == {"start.settlers", "horn.dice", "fier"}


def test_what_cannot_be_read_is_said_so(tmp_path):
    with pytest.raises(RulesError, match="did you mean `tabletop`"):
        load_rules("table-top")
    with pytest.raises(RulesError, match="cannot be read"):
        load_rules(tmp_path)


def test_changing_a_deal_that_the_extended_set_struck_out_brings_it_back():
    deals = parse_rules('extends = "tabletop"\ntrade.deals.export_food.lots = 5').trade.deals
    assert deals["export_food"].give == shipped("charter").trade.deals["export_food"].give
    assert (deals["export_food"].lots, "export_lumber" in deals) == (5, False)


@pytest.mark.parametrize("deals", [101, 5_000_000])
def test_a_ration_of_deals_is_small_or_unlimited(deals):
    assert not parse_rules('trade.market_deals = "unlimited"').trade.rations_market
    with pytest.raises(RulesError, match="give at most 100"):
        parse_rules(f"trade.market_deals = {deals}")

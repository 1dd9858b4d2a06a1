"""Charters, landings and ranks: how they stack, how they are drawn, and what wins over them."""

import pickle
from itertools import permutations

import pytest
from msgspec.json import encode

from ploughshare.play import Saves
from ploughshare.rules import RulesError, load_rules, parse_rules, shipped
from ploughshare.rules.drawing import check_draws, drawn, in_order, on_offer, widest
from ploughshare.rules.files.writing import as_toml, changed
from ploughshare.rules.pools import pools

FRONTIER = shipped("frontier")
NEW = {"name", "from_start", "results"}
"""Keys that a variant gives only for a record of its own."""
ORCHARDS = """
extends = "frontier"
variants.orchards = { kind = "charter", name = "The Orchards" }
goals.orchards = { name = "Orchards", have = "built.orchard", need = 3 }
adjust.start.settlers = 2
"""


def house(keys, extends="frontier"):
    return parse_rules(f'extends = "{extends}"\n{keys}')


def seed_for(rules, kind, key):
    return next(seed for seed in map(str, range(200)) if in_order(rules, kind, seed)[0] == key)


def fault_of(load, *args):
    with pytest.raises(RulesError) as raised:
        load(*args)
    return str(raised.value)


def test_plain_frontier_is_rank_2_and_draws_every_charter_and_landing():
    firsts = {in_order(FRONTIER, kind, str(n))[0] for kind in FRONTIER.draws for n in range(60)}
    assert firsts == {k for k, v in on_offer(FRONTIER).items() if v.kind != "rank"} | {"rank-2"}


def test_a_drawn_game_is_the_named_one_to_the_byte_in_any_order_of_naming():
    rules = drawn(FRONTIER, "7")
    assert [each.kind for each in rules.variants.values()] == ["charter", "landing", "rank"]
    for keys in permutations(rules.variants):
        assert encode(load_rules("+".join(["frontier", *keys]))) == encode(rules)
    assert drawn(pickle.loads(pickle.dumps(FRONTIER)), "7") == drawn(rules, "other") == rules


def test_naming_one_draws_the_others_as_the_seed_would_have():
    seed = seed_for(FRONTIER, "landing", "island")
    assert drawn(load_rules("Frontier + Port"), seed).name == "frontier+port+island+rank-2"


@pytest.mark.parametrize(
    ("stack", "said"),
    [
        ("frontier+granary+port", "one Charter, and here are `granary` and `port`"),
        ("frontier+marsh+gentle+fort", "one landing, and here are `fort` and `marsh`"),
        ("frontier+rank-3+rank-4", "one rank, and here are `rank-3` and `rank-4`"),
        ("frontier+granery", "did you mean `granary`?"),
        ("frontier+rank-6", "`rank-6`"),
    ],
)
def test_a_bad_stack_is_refused_with_its_cause(stack, said):
    assert said in fault_of(load_rules, stack)


@pytest.mark.parametrize("key", on_offer(FRONTIER))
def test_a_shipped_variant_has_the_events_that_reading_them_all_again_would_give(key):
    assert shipped(f"frontier+{key}").events == house("", f"frontier+{key}").events


@pytest.mark.parametrize("key", on_offer(FRONTIER))
def test_each_variant_loads_and_takes_no_key_that_the_set_has_for_something_else(key):
    assert key in shipped(f"frontier+{key}").variants
    keys = pools(FRONTIER)[on_offer(FRONTIER)[key].kind][key]
    for table in ("events", "statuses", "buildings", "stocks", "jobs", "tables", "goals"):
        added = {k for k, record in keys.get(table, {}).items() if record.keys() & NEW}
        assert not added & set(getattr(FRONTIER, table))


@pytest.mark.parametrize("more", [0, 11], ids=["as it was", "changed"])
def test_a_house_rule_wins_over_what_is_drawn(more):
    harvest, seed = FRONTIER.charter.harvest + more, seed_for(FRONTIER, "charter", "march")
    assert drawn(FRONTIER, seed).charter.harvest > harvest
    written = house(f"charter.harvest = {harvest}")
    saved = [parse_rules(as_toml(written, whole=whole)) for whole in (True, False)]
    assert saved == [written, written]
    for rules in (written, changed(written, {"name": "Renamed"})):
        game = drawn(rules, seed)
        assert (game.name, game.charter.harvest, game.charter.years) == (rules.name, harvest, 5)


def test_a_file_from_rules_show_still_draws_and_its_edits_win():
    text, seed = as_toml(FRONTIER), seed_for(FRONTIER, "charter", "march")
    assert drawn(parse_rules(text), seed) == drawn(FRONTIER, seed)
    edited = text.replace(f"harvest = {FRONTIER.charter.harvest} ", "harvest = 123 ")
    charter = drawn(parse_rules(edited), seed).charter
    assert (charter.harvest, charter.years) == (123, 5)


def test_a_stack_can_be_extended_and_written_out():
    rules = house("start.settlers = 30", "frontier+port+island+rank-3")
    assert (rules.start.settlers, [*rules.variants]) == (30, ["port", "island", "rank-3"])
    assert parse_rules(as_toml(rules, whole=False)) == rules
    assert "sawmill" not in as_toml(rules, whole=False)


def test_a_house_rule_adds_a_charter_to_be_named_or_drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orchards.toml").write_text(ORCHARDS)
    (tmp_path / "more.toml").write_text('extends = "frontier"\noffers.orchards = "orchards.toml"')
    more = load_rules("more.toml")
    assert parse_rules(as_toml(more, whole=False)) == more
    assert "orchards" in widest(more).goals
    for rules in (more, load_rules("frontier+orchards.toml")):
        game = drawn(rules, seed_for(more, "charter", "orchards"))
        assert sorted(each.kind for each in game.variants.values()) == [*FRONTIER.draws]
        assert game.goals["orchards"].need == 3
        assert game.start.settlers == FRONTIER.start.settlers + 2
    assert "orchards" not in drawn(more, seed_for(more, "charter", "port")).goals
    assert "one Charter" in fault_of(load_rules, "frontier+port+orchards.toml")


def test_a_file_that_bears_a_variants_name_is_still_found(tmp_path):
    (tmp_path / "marsh.toml").write_text("start.settlers = 17")
    (tmp_path / "mine.toml").write_text('extends = "marsh"')
    assert load_rules(tmp_path / "mine.toml").start.settlers == 17


def test_a_draw_can_be_narrowed_or_struck_out():
    rules = house('draws = { charter.among = ["port"], landing = false }')
    assert [*drawn(rules, "1").variants] == ["port", "rank-2"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('draws.charter.among = ["prot"]', "did you mean `port`?"),
        ('draws.weather.name = "weather"', "nothing to draw"),
        ('offers.x = "x.toml"', "no file `x.toml`"),
        ("offers.x = { start.settlers = 9 }", "give it [variants.x]"),
        ('variants.x = { kind = "landng", name = "X" }', "landing"),
        ("adjust.start.setlers = 1", "adjust.start.setlers: there is no such key"),
        ('adjust.start.settlers = "10%"', "a signed share"),
        ("adjust.horn.enabled = 1", "only a number"),
        ("adjust = 3", "give a table"),
        ('kept = "{"', "kept: "),
        ("kept = 3", "kept: "),
    ],
)
def test_faults(keys, said):
    assert said in fault_of(house, keys)


def test_a_fault_that_comes_only_with_one_draw_names_it():
    rules = house("offers.x = { variants.x = { kind = 'landing', name = 'X' }, start.oldest = 1 }")
    assert "with `x`, is above `oldest`" in fault_of(check_draws, rules)


def test_adjust_moves_numbers_and_narrows_conditions():
    base = shipped("charter")
    rules = house(
        """[adjust]
        start = { settlers = -2, stores = { ore = -99, spears = 3 } }
        charter.harvest = "+10%"
        horn.rumoured = 1
        goals.thalers.need = "-50%"
        buildings.log_house.limit = 1
        deck.when = "year > 1"
        """,
        "charter",
    )
    assert rules.start.settlers == base.start.settlers - 2
    assert (rules.start.stores["ore"], rules.start.stores["spears"]) == (0, 3)
    assert (rules.charter.harvest, rules.horn.rumoured) == (base.charter.harvest * 11 // 10, 4)
    assert rules.goals["thalers"].need == "(rules.charter.thalers) * 50 // 100"
    assert rules.buildings["log_house"] == base.buildings["log_house"]
    assert changed(rules, {"adjust": {"deck": {"when": "winter"}}}).deck.when == (
        "(year > 1) and (winter)"
    )


def test_a_game_stores_what_it_drew_whole():
    with Saves() as saves:
        game = saves.found_colony(seed=7, rules="frontier+fort")
        copy = saves.import_game(game.export())
        assert copy.rules == game.rules == drawn(shipped("frontier+fort"), "7")
        assert (copy.verify(), copy.rules.undrawn) == (None, ())
        assert "landmark" in copy.view.statuses

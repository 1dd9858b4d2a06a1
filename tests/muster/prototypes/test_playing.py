"""A prototype's rules file, its play, and its saves."""

import json

import pytest

from ploughshare.play import (
    Allocate,
    Crews,
    Refused,
    RulesError,
    SaveError,
    Saves,
    Work,
    load_rules,
)
from ploughshare.rules import MusterRules, PrototypeRules, parse_rules, shipped, shipped_for
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.settings import differences, with_typed
from ploughshare.story.muster import people, telling
from tests.muster.prototypes.search import EXAMPLE, prototype

SETS = shipped_for(PrototypeRules)
RAID = 'turn = 3, strength = "1d6"'


def played(rules, *orders, seed=1):
    """Each order in its turn, with the fights between them."""
    game = Saves().start_muster(rules=rules, seed=seed)
    for order in orders:
        game.play(Allocate(game.view.iron) if order == "ploughs" else order)
        while game.view.stage in ("horn", "mustered"):
            game.go_on()
    return game


@pytest.mark.parametrize("rules", [parse_rules(EXAMPLE), *map(shipped, SETS)], ids=lambda r: r.name)
def test_rules_are_written_back_and_a_game_is_saved_whole(rules):
    assert parse_rules(as_toml(rules)) == parse_rules(as_toml(rules, whole=False)) == rules
    saves = Saves()
    game = saves.start_muster(rules=rules, seed=2)
    while not game.over:
        order = Work(
            spears=1, crews=Crews(1, 1) if rules.chain and game.view.settlers > 1 else Crews()
        )
        game.go_on() if game.why_not(order) else game.play(order)
    again = saves.import_game(game.export())
    assert (again.view, again.record, again.verify()) == (game.view, game.record, None)


def test_rules_that_add_nothing_are_the_printed_games_own():
    rules = parse_rules('[muster]\nseasons = 1\nnames = false\niron = "1d1+2"')
    assert (type(rules), rules.iron) == (MusterRules, 3)
    assert "forge_limit" not in as_toml(shipped("muster"))


def test_sets_stack_and_a_file_can_change_or_strike_out_a_part():
    assert load_rules("slow-forge+named-settlers").additions == ["forge_limit", "names"]
    head = 'extends = "all-additions"\n[muster]\n'
    rules = parse_rules(head + "gear.mail.defence = 5\ngear.shield = false\nchain.store = 9")
    assert (list(rules.gear), rules.gear["mail"].cost.iron, rules.chain.store) == (["mail"], 2, 9)
    usual = with_typed(shipped("charcoal-chain"), {"muster.chain": "store = 4", "muster.raids": ""})
    assert parse_rules(as_toml(usual, whole=False)).chain.store == 4
    bare = parse_rules('extends = "many-raids"\n[muster]\nraids = false')
    assert not differences(bare, shipped("muster"))
    assert not differences(parse_rules(as_toml(bare, whole=False)), bare)


@pytest.mark.parametrize(
    "written", ['"1/2"', '"2 / 4"', "0.5", '"50%"', '"50 %"', '"1 in 2"', '".5"', '"½"', '"0,5"']
)
def test_a_chance_can_be_written_in_any_usual_way(written):
    assert (
        parse_rules(f"[muster]\nraids = [{{ {RAID}, chance = {written} }}]").raids[0].chance
        == "1/2"
    )


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("forge_limt = 3", "forge_limit"),
        ("forge_limit = 0", "from 1 to 100"),
        ("raids = []", "muster.raids: is empty"),
        ("raids = [{ turn = 3 }]", "raids[1].strength"),
        ('raids = [{ turn = "1d12", strength = 2 }]', "raids[1].turn: 1d12 gives 1 to 12"),
        (f"raids = [{{ {RAID}, chance = 50 }}]", "50 is not a chance from 0 to 1"),
        (f'raids = [{{ {RAID}, chance = "1/0" }}]', "is not a chance"),
        (f"raids = [{{ {RAID}, chance = 0.3333333 }}]", "too many digits; write a fraction"),
        ("chain = true\ngear.cap = { cost = { wood = 2 }, defence = 1 }", "cost.iron: is missing"),
        ("plough.cost = 2", "such as { iron = … }"),
        (f'raids = [{{ {RAID}, takes = "plows" }}]', "ploughs"),
        (f"raid_turn = 4\nraids = [{{ {RAID} }}]", "raid_turn: is not used beside `raids`"),
        (
            'gear.cap = { cost = { iron = 1 }, defence = 1, against = ["wolves"] }',
            "no raid `wolves`",
        ),
        ("gear.cap = { cost = { wood = 1 }, defence = 1 }", "add `chain = true`"),
        ("gear.spears = { cost = { iron = 1 }, defence = 1 }", "uses that name already"),
        ("start = { shield = 1 }", "start.shield: no such thing"),
        ("chain = true\nstart = { wood = 9 }", "give at most 4"),
        ('iron = "1d4-2"', "keep to 0 to 100"),
        ('breakage = "1/6"', "is not dice"),
        ("turns = 30\nseasons = 4", "120 turns in all"),
        ('payment = "horn"\nseasons = 2', "does not go with `seasons`"),
    ],
)
def test_a_bad_file_names_its_fault(keys, said):
    with pytest.raises(RulesError) as refused:
        parse_rules(f"[muster]\n{keys}")
    assert said in str(refused.value)


@pytest.mark.parametrize(
    ("order", "said"),
    [
        (Work(gear={"helm": 1}), "no gear called “helm”"),
        (Work(gear={"mail": -1}), "less than 0"),
        (Work(crews=Crews(3, 3)), "takes 6 settlers"),
        (Work(crews=Crews(0, 1)), "burners need 1 wood"),
        (Work(ploughs=1), "takes 1 charcoal"),
        (Work(ploughs=4), "takes 4 iron"),
        (Work(ploughs=3, crews=Crews(2, 3)), "can work 2 iron in a turn, not 3"),
    ],
)
def test_a_bad_order_names_its_fault(order, said):
    mail = {"mail": {"cost": {"iron": 2}, "defence": 1}}
    with pytest.raises(Refused, match=said):
        played(prototype(settlers=5, chain=True, forge_limit=2, gear=mail), order)


def test_raids_on_one_turn_come_in_order_and_the_dead_do_not_stand_in_the_next():
    raids = [
        {"name": "ge\u0301ants", "turn": 1, "strength": 8},
        {"name": "riders", "turn": 1, "strength": 3, "takes": "ploughs"},
    ]
    shield = {"shield": {"cost": {"iron": 1}, "defence": 2, "against": ["Géants"]}}
    rules = prototype(turns=1, settlers=4, iron=6, raids=raids, gear=shield)
    game = played(rules, Work(1, 4, {"shield": 1}))
    fights = [(e.defenders, e.defence, e.lost, e.ploughs_taken) for e in game.view.fought]
    assert fights == [(4, 6, 2, 0), (2, 2, 0, 1)]
    assert (game.record.harvest, game.record.survivors) == (0, 2)


def test_ploughs_score_in_every_season_and_the_unfed_cost_harvest():
    chain = {"food": 2, "fuel": 0, "hunger": 3}
    rules = prototype(turns=1, seasons=2, settlers=3, raid_turn=1, raid_strength=0, chain=chain)
    assert played(rules, Work(3, crews=Crews(2)), Work(1)).record.harvest == 3 * 2 + 1 - 3


@pytest.mark.parametrize(
    "base", ["muster", "early-sowing", "known-date", "no-banking", "pay-at-horn"]
)
def test_names_change_no_die_and_the_dead_are_defenders_first(base):
    orders = ["ploughs"] * 10 if base == "pay-at-horn" else [Allocate(2, 1)] * 3 + ["ploughs"] * 7
    for seed in range(5):
        plain, named = (
            played(load_rules(each), *orders, seed=seed)
            for each in (base, f"{base}+named-settlers")
        )
        raid = named.view.raid
        assert (named.record, raid.turn, raid.faces) == (
            plain.record,
            plain.view.raid.turn,
            plain.view.raid.faces,
        )
        assert len(set(raid.fallen)) == raid.lost == 15 - len(named.view.roll)
        assert all(each < raid.defenders for each in raid.fallen[: raid.defenders])
        assert telling.aftermath(raid) == [
            f"{people.remembered(each)}, is dead." for each in raid.fallen
        ]


def test_the_largest_roll_has_no_name_twice():
    assert len({people.name(place) for place in range(1000)}) == 1000


def test_nothing_shown_tells_whether_a_raid_will_come():
    rules = prototype(raids=[{"turn": "1d2+8", "strength": 3, "chance": "1/2"}])
    assert len({repr(played(rules, *[Allocate(3)] * 8, seed=seed).view) for seed in range(8)}) == 1
    came = {len(played(rules, *["ploughs"] * 10, seed=seed).view.fought) for seed in range(8)}
    assert came == {0, 1}


def test_an_export_whose_horn_names_no_raid_is_refused():
    game = Saves().start_muster(rules=prototype(raids=[{"turn": 1, "strength": 3}]))
    game.go_on()
    altered = json.dumps(json.loads(game.export())).replace('"at_gate": 0', '"at_gate": 4')
    with pytest.raises(SaveError, match="does not fit its stage"):
        Saves().import_game(altered.encode())

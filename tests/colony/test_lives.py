"""Kin, gear that is somebody's, and the words for them."""

import random

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.events import Fought, Said
from ploughshare.colony.fights.defence import bearers, defence
from ploughshare.colony.founding import found
from ploughshare.colony.lives import kin
from ploughshare.colony.referee import commands as ref
from ploughshare.colony.referee.setup import Setup
from ploughshare.colony.state.armoury import Armoury
from ploughshare.colony.state.people import Departed, People
from ploughshare.core.fate import Fate
from ploughshare.rules import RulesError, load_rules
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.lines import filled
from tests.support.game import Game
from tests.support.rules import pinned
from tests.support.scenes import bring, staged, with_event

LIVES = """
population.lives = true
names.women = ["Ilse", "Grete", "Minna"]
names.men = ["Veit", "Jörg"]
stocks.shields.name = { one = "shield", many = "shields" }
gear.shields = { borne = "shield" }
gear.spears = { borne = "weapon", breaks = 2 }
traits.meek = { name = "Meek", fights = false }
"""
RULES = pinned(LIVES)
FALKS = {"Veit": 55, "Ilse": 50, "Jörg": 47, "Grete": 25}


def with_falks(game):
    for number, (name, age) in enumerate(FALKS.items(), 1):
        game.edit(number, name=name, family="Falk", age=age)
    family = kin.tied(game.rules, game.colony.people.settlers[:4])
    return game.set(people=game.colony.people.changed(family))


def widowed(game):
    veit, *rest = game.colony.people.settlers
    armoury = Armoury(forged={1: {"ploughs": 7}})
    return game.set(
        people=People(tuple(rest)), departed=(Departed(veit, 2, "horn"),), armoury=armoury
    )


def said(line, cast, change=lambda game: game):
    game = staged(f"cast = {cast}\ndo = [{{ say = '''{line}''' }}]", LIVES)
    told = bring(change(with_falks(game))).one(Said)
    return filled(game.rules, Cast(game.colony), told.line, told.slots)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ilse", "She has her spear, and carries it herself. “She is late?” she asks. It is hers."),
        ("Veit", "He has his spear, and carries it himself. “He is late?” he asks. It is his."),
        (
            "S9",
            "They have their spear, and carry it themself. “They are late?” they ask. "
            "It is theirs.",
        ),
    ],
)
def test_pronouns_and_their_verbs_suit_whoever_is_cast(name, expected):
    line = (
        "{who.they:has} {who.their} spear, and {who.verb:carries} it {who.themself}. "
        "“{who.they:is} late?” {who.they:asks}. It is {who.theirs}."
    )
    assert said(line, f"{{ who = \"name == '{name}'\" }}") == expected


def test_a_renamed_settler_is_spoken_of_by_the_new_name():
    def rename(game):
        return game.do(do.Rename(2, "Robin", "Falk"))

    cast = """{ who = "age == 55", mate = "spouse_of.who" }"""
    assert said("{mate.they:watches} {mate.their} {who.kin_of.mate}.", cast, rename) == (
        "They watch their husband."
    )


@pytest.mark.parametrize(
    ("who", "tie", "expected"),
    [
        ("Veit", "spouse_of", "Ilse is his wife."),
        ("Veit", "sibling_of", "Jörg is his brother."),
        ("Ilse", "child_of", "Grete is her daughter."),
        ("Grete", "age == 47 and kin_of", "Jörg is her uncle."),
        ("Grete", "age < 55 and parent_of", "Ilse is her mother."),
    ],
)
def test_kin_can_be_cast_and_named(who, tie, expected):
    cast = f"""{{ who = "name == '{who}'", other = "{tie}.who" }}"""
    assert said("{other.name} is {who.their} {other.kin_of.who}.", cast) == expected


def test_the_bereaved_name_their_dead_and_what_was_forged():
    line = (
        "{who.name} lost {who.their} {who.lost.kin_of.who}, {who.lost}, to "
        "{who.forged_then.ploughs:ploughs}. {who.lost.they:was} brave."
    )
    assert said(line, '{ who = "widowed" }', widowed) == (
        "Ilse lost her husband, Veit Falk, to 7 ploughs. He was brave."
    )


@pytest.mark.parametrize(
    ("fact", "values"),
    [
        ("head_of_family", [True, False, False, False]),
        ("relatives", [2, 2, 2, 0]),
        ("children", [1, 0, 0, 0]),
        ("married", [False] * 4),
        ("bereaved", [True, True, True, False]),
        ("widowed", [True, False, False, False]),
        ("sex", ["woman", "man", "woman", "unknown"]),
    ],
)
def test_the_facts_of_a_family_that_has_lost_its_head(fact, values):
    colony = widowed(with_falks(Game(rules=RULES))).colony
    scope = Scope(RULES, colony)
    assert [scope.of(each).value(fact) for each in colony.people.settlers[:4]] == values


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('text = "{who.they} knows."', "write `{who.they:knows}`"),
        ('text = "{who.they} never sleeps."', "`{who.verb:sleeps}`"),
        ('text = "{who.she} knew."', "write one of they, them"),
        ('text = "{who.they:are} here."', "as it would follow “she”"),
        ('text = "{who.their:knows}"', "takes no form"),
        ('text = "{who.kin_of.whom}"', "did you mean `who`"),
        ('cast.other = "kin_of.third"', "takes a role"),
    ],
)
def test_check_finds_what_would_read_wrongly(keys, problem):
    with pytest.raises(RulesError) as raised:
        with_event(f"cast.who = 'true'\n{keys}", LIVES)
    assert problem in str(raised.value.faults[0])


@pytest.mark.parametrize("keys", ['cast.who = "veteran"', "cast.who = true\ntext = '{who.lost}'"])
def test_facts_of_a_life_need_rules_that_keep_lives(keys):
    with pytest.raises(RulesError, match=r"population\.lives"):
        with_event(keys)


@pytest.mark.parametrize("name", ["charter", "norse"])
def test_every_shipped_given_name_has_a_sex(name):
    rules = load_rules(name)
    assert [each for each in rules.names.given if kin.sex_of(rules, each) == "unknown"] == []


def test_founders_have_a_trait_each_and_kin_of_likely_ages():
    rules = load_rules("frontier")
    seen = set()
    for seed in range(30):
        settlers = found(rules, Fate(str(seed))).state.people.settlers
        assert all(len(each.traits) == 1 for each in settlers)
        for one in settlers:
            ties = [(kin.relation(one, other), other) for other in settlers]
            assert all(bool(r) == (o is not one and o.family == one.family) for r, o in ties)
            assert all(one.age - other.age >= 17 for r, other in ties if r == "parent")
            assert [r for r, _ in ties].count("spouse") <= 1
            seen |= {r for r, _ in ties}
    assert seen >= {"spouse", "parent", "child", "sibling"}


def test_a_rosters_kin_follow_its_own_families():
    names = ("Veit Falk", "Minna Rabe", "Ilse Falk", "Jörg Eich", "Grete Eich")
    setup = Setup(settlers=tuple(ref.Recruit(name, age=40) for name in names))
    veit, minna, ilse, *_ = found(RULES, Fate("1"), setup).state.people.settlers
    assert (kin.relation(ilse, veit), kin.relation(minna, veit)) == ("spouse", "")


def armed(**stores):
    game = with_falks(Game("smithy", rules=RULES, ore=9, **stores))
    return game.edit(16, job="smith").gather()


def test_a_piece_is_somebodys_from_the_moon_of_its_forging():
    game = armed(spears=1).do(do.Forge(ploughs=1, spears=1))
    old, new = game.colony.armoury.pieces
    assert (old.forged, new.forged, new.turn) == (False, True, 3)
    assert 0 != old.owner != new.owner != 0
    assert game.colony.armoury.forged == {1: {"ploughs": 1, "spears": 1}}


def test_the_gear_of_the_dead_goes_to_their_kin():
    game = armed(spears=1)
    armoury = Armoury((replace(game.colony.armoury.pieces[0], owner=1),))
    game.set(armoury=armoury).do(ref.RemoveSettler(1, died=True))
    (piece,) = game.colony.armoury.pieces
    assert (game.settler(piece.owner).family, piece.former) == ("Falk", (1,))


def test_owners_stand_at_the_horn_with_their_own_and_are_veterans():
    game = armed(spears=4, others={"shields": 2})
    owners = game.colony.armoury.owners
    game.set(stage="horn", agenda=("close",)).do(do.Muster(), horn=1)
    borne = bearers(RULES, game.one(Fought).force)
    assert {stock: set(who) for stock, who in borne.items()} == {
        stock: set(who) for stock, who in owners.items()
    }
    veterans = {each.id for each in game.colony.people.settlers if each.life.horns == (3,)}
    assert veterans == set(owners["spears"])
    assert game.colony.armoury.owners["spears"] == owners["spears"][2:]


def test_those_who_will_not_fight_have_no_gear_and_do_not_stand():
    game = Game(rules=RULES, settlers=8, spears=8).edit(1, 2, 3, traits=("meek",)).gather()
    assert sorted(game.colony.armoury.owners["spears"]) == [0, 0, 0, 4, 5, 6, 7, 8]
    assert sorted(defence(RULES, game.colony).settlers) == [4, 5, 6, 7, 8]


def test_owning_never_costs_defence():
    luck = random.Random(1)
    for _ in range(40):
        game = armed(spears=luck.randrange(20), others={"shields": luck.randrange(20)})
        game.edit(*luck.sample(range(1, 16), 3), job="militia", condition="away")
        game.edit(*luck.sample(range(1, 16), 2), job="militia", condition="fit")
        force = defence(RULES, game.colony)
        assert force.strength == defence(RULES, replace(game.colony, armoury=Armoury())).strength
        assert {s: len(set(who)) for s, who in bearers(RULES, force).items()} == force.gear

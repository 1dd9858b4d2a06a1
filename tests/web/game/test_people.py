"""Faces, the list of settlers, and the page that tells a life."""

import pytest
from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.colony.founding import found
from ploughshare.colony.lives.kin import renamed
from ploughshare.colony.referee.commands import AddBuilding, BringOn
from ploughshare.colony.state.armoury import Armoury, Piece
from ploughshare.colony.state.colony import HornMet
from ploughshare.colony.state.people import Departed, Life, People, Settler
from ploughshare.core.fate import Fate
from ploughshare.play import commands as do
from ploughshare.rules import shipped
from ploughshare.story.text import portraits
from ploughshare.web.art.faces import face, looks_of
from tests.support.game import Game
from tests.support.pages import page_of, part
from tests.support.seats import BESIDE, Seat

RULES = shipped("frontier")
ILSE = Settler(1, "Ilse", "Falk", 40, life=Life(1, "head", horns=(7,), came_aged=40))
VEIT = Settler(2, "Veit", "Falk", 38, life=Life(1, "spouse", came_aged=38))
JAKOB = Settler(3, "Jakob", "Falk", 19, life=Life(1, "child", came_aged=19))


@pytest.fixture
def game(saves):
    return saves.found_colony(seed=1, rules=RULES)


@pytest.fixture
def bereaved():
    return replace(
        found(RULES, Fate("1")).state,
        people=People((ILSE, JAKOB)),
        departed=(Departed(VEIT, 7, "horn"),),
        horns=(HornMet(1, "riders"),),
        armoury=Armoury(forged={1: {"ploughs": 9, "spears": 2}, 2: {"spears": 30}}),
    )


def test_a_face_is_the_same_for_life_and_no_two_founders_share_one():
    founders = found(RULES, Fate("1")).state.people.settlers
    assert len({face(RULES, each) for each in founders}) == len(founders)
    for each in founders:
        later = replace(renamed(each, "Other", "Name"), id=99, age=each.age + 30, job="smith")
        assert face(RULES, later) == face(RULES, each)


def test_where_no_lives_are_kept_a_face_ages_but_keeps_its_clothes_and_looks():
    charter = shipped("charter")
    for each in found(charter, Fate("1")).state.people.settlers:
        young, old = (looks_of(charter, replace(each, age=age)) for age in (20, 60))
        assert (young.bust, young.skin) == (old.bust, old.skin)
        assert young.head != old.head


def test_the_bereaved_remember_what_was_forged_for_that_horn(bereaved):
    assert list(portraits.losses(RULES, bereaved, ILSE)) == [
        "Her husband Veit fell at the horn of Year 1. The forge had made 2 spears, and 9 ploughs."
    ]
    assert [(r.relation, r.fate) for r in portraits.relatives(RULES, bereaved, JAKOB)] == [
        ("mother", ""),
        ("father", "fell at the horn in Year 1, Moon 7"),
    ]


@pytest.mark.parametrize(
    ("made", "said"),
    [
        ({"ploughs": 9}, "no arms, and 9 ploughs"),
        ({"spears": 2}, "2 spears, and nothing else"),
        ({}, "nothing"),
    ],
)
def test_the_bereaved_remember_what_was_not_forged(bereaved, made, said):
    (loss,) = portraits.losses(RULES, replace(bereaved, armoury=Armoury(forged={1: made})), ILSE)
    assert loss.endswith(f"The forge had made {said}.")


def test_gear_has_its_moon_and_its_last_owner_and_a_horn_its_band(bereaved):
    spear = Piece("spears", 4, forged=True, owner=1, former=(2,))
    told = "A spear, forged in Year 1, Moon 4. It was Veit Falk’s."
    assert portraits.piece_words(RULES, bereaved, spear) == told
    assert portraits.horns_stood(RULES, bereaved, ILSE) == [
        "Year 1, Moon 7, against the Dun Riders, under Oda Stirrup"
    ]


def test_the_gifted_are_picked_first_and_let_go_last_and_the_inept_the_other_way():
    game = Game(rules=RULES, settlers=8).edit(1, traits=("dreamer",)).edit(8, traits=("strong",))
    assert game.jobs(lumberjack=2).crew("lumberjack") == [2, 8]
    assert 1 in game.jobs(lumberjack=8).crew("lumberjack")
    assert 1 not in game.jobs(lumberjack=7).crew("lumberjack")
    assert game.jobs(lumberjack=1).crew("lumberjack") == [8]


def test_the_list_can_show_only_those_who_are_good_at_a_job(client, game):
    people = game.view.people.settlers
    strong = [each.id for each in people if "strong" in each.traits]
    page = page_of(client, game, "/settlers?good_at=lumberjack")
    assert [each.id for each in people if f'/settlers/{each.id}"' in page] == strong != []
    assert page_of(client, game, "/settlers?good_at=<b>").count('class="face"') == len(people)


def test_a_settlers_page_has_their_face_their_trait_and_links_to_their_kin(client, game):
    settler = next(each for each in game.view.people.settlers if "strong" in each.traits)
    page = page_of(client, game, f"/settlers/{settler.id}")
    assert face(RULES, settler) in page
    assert "+1 Lumber made as a lumberjack" in part(page, "traits")
    for each in game.view.people.households[settler.life.household]:
        assert (f'href="/games/{game.id}/settlers/{each.id}"' in page) == (each.id != settler.id)


def test_a_ships_families_are_seen_before_the_choice_and_remember_it(client, saves):
    rules = replace(RULES, arrivals=replace(RULES.arrivals, berths=4, taxed_moons=0))
    game = saves.found_colony(seed=1, rules=rules)
    for command, done in play_out(rules, Steward(), "1"):
        game.play(command)
        if done.state.choice and done.state.choice.event == "ship":
            break
    families, page = saves.open(game.id).view.choice.families, page_of(client, game)
    assert len(families) == 3
    assert all(face(rules, s) in page and s.name in page for f in families.values() for s in f)
    option, (first, *_) = next(iter(families.items()))
    game.play(do.Choose(option))
    told = part(page_of(client, game, f"/settlers/{first.id}"), "life")
    assert f"{first.family} family" in told


@pytest.mark.parametrize("event", ["ship", "election"])
def test_at_the_table_the_question_is_shown_and_survives_an_export(event):
    seat = Seat(RULES)
    seat.game.play(AddBuilding("governors_house"))
    seat.game.play(BringOn("events", event))
    asked = seat.game.view.choice
    shown = [each for family in asked.families.values() for each in family]
    shown += [seat.game.view.people.by_id[each] for (each,) in asked.scene.cast.values()]
    assert len(shown) >= 3
    page = seat.read()
    assert all(each.name in page for each in shown)
    copy = seat.saves.import_game(seat.game.export())
    assert copy.view.choice == asked
    copy.go_on()
    seat.game.go_on()
    assert copy.view.people == seat.game.view.people
    for leaf in BESIDE:
        seat.get(leaf)

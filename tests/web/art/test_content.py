"""Pictures for whatever a rules file adds or renames."""

import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.land import Area
from ploughshare.play import Saves
from ploughshare.rules import ColonyRules, RulesError, parse_rules, shipped, shipped_for
from ploughshare.rules.content.pictures import SUBJECTS, drawing_of, offered
from ploughshare.web import art
from ploughshare.web.art.plan import lay_out
from ploughshare.web.art.sprites import sprites
from tests.support.game import DEPOSIT, Game
from tests.support.rules import pinned, renaming

ADDED = """
stocks.amber = { name = "Amber" }
stocks.ingots = { name = "Ingots", picture = "ore" }
jobs.fowler = { name = "Fowler", picture = "hunter" }
jobs.sweeper = { name = "Sweeper" }
buildings.foundry = { name = "Foundry", cost = {}, picture = "smithy", takes = { ore = 1 } }
buildings.shed.picture = "church"
events.gale = { name = "Gale", picture = "storms" }
events.omen = { name = "Omen" }
events.blossom = { name = "Blossom", picture = "orchard" }
statuses.uneasy = { name = "Uneasy" }

[exploration.terrains.taiga]
name = "Taiga of the <far> north"
picture = "woods"
hindrance = { 1-6 = "none" }
ore_on = 6
plots = {}
needs_mine = false
"""
RULES = pinned(ADDED)
TAIGA = Area("taiga", "none", ore=False)


def stamped(markup):
    return set(re.findall(r'marker-start="url\(#[a-z]+-([\w-]+)\)', markup))


def town(game):
    return art.town(game.rules, game.colony, [])


def land(game):
    return art.land(game.rules, game.colony, str, None)


def read(markup):
    """All that a drawing says, on its face or to a pointer or a screen reader."""
    root = ElementTree.fromstring(str(markup).replace(" data-here", ""))
    return [*root.itertext(), *(each.get("aria-label", "") for each in root.iter())]


@pytest.mark.parametrize(
    ("table", "key", "drawing"),
    [
        ("stocks", "ingots", "stock-ore"),
        ("stocks", "food", "stock-food"),
        ("stocks", "furs", "stock-fur"),
        ("stocks", "amber", "stock-other"),
        ("jobs", "fowler", "job-hunter"),
        ("jobs", "orchard", "job-orchard"),
        ("jobs", "sweeper", "job-other"),
        ("buildings", "shed", "building-church"),
        ("events", "gale", "difficulty-storms"),
        ("events", "blossom", "building-orchard"),
        ("events", "omen", "difficulty-other"),
        ("events", "since_struck_out", "difficulty-other"),
        ("statuses", "storms", "difficulty-storms"),
        ("statuses", "uneasy", "difficulty-other"),
        ("goals", "governor", "job-governor"),
        ("terrains", "taiga", "area-woods"),
    ],
)
def test_a_record_has_the_picture_it_names_or_that_of_its_key_or_a_stand_in(table, key, drawing):
    assert f'data-picture="{drawing}"' in art.picture_of(RULES, table, key)


@pytest.mark.parametrize("name", shipped_for(ColonyRules))
def test_no_shipped_stock_job_event_or_goal_makes_do_with_a_stand_in(name):
    rules = shipped(name)
    for table in ("stocks", "jobs", "events", "goals"):
        assert not [k for k in getattr(rules, table) if "-other" in drawing_of(rules, table, k)]


def test_every_picture_on_offer_is_drawn_and_differs_from_the_rest():
    drawings = {drawing for table in SUBJECTS for drawing in offered(table).values()}
    assert len({sprites()[each].markup for each in drawings}) == len(drawings)


@pytest.mark.parametrize(
    ("key", "name", "meant"),
    [
        ("buildings.inn", "smithey", "smithy"),
        ("events.fire", "Storms", "storms"),
        ("jobs.miner", "smithy", "smith"),
        ("exploration.terrains.plains", "wood", "woods"),
    ],
)
def test_an_unknown_picture_is_a_fault_with_a_suggestion(key, name, meant):
    with pytest.raises(RulesError) as raised:
        parse_rules(f'{key}.picture = "{name}"')
    [fault] = raised.value.faults
    assert fault.key == f"{key}.picture"
    assert fault.problem.endswith(f"did you mean `{meant}`?")


def test_a_stored_game_opens_though_its_picture_has_gone(tmp_path):
    rules = parse_rules(ADDED)
    gale = replace(rules.events["gale"], picture="withdrawn")
    with Saves(tmp_path) as saves:
        game = saves.found_colony(rules=replace(rules, events={**rules.events, "gale": gale}))
    with Saves(tmp_path) as saves:
        again = saves.import_game(saves.open(game.id).export())
        assert "difficulty-other" in art.picture_of(again.rules, "events", "gale")


@pytest.mark.parametrize("settlers", [16, 150])
def test_the_workers_of_added_jobs_are_in_the_town(settlers):
    game = Game(rules=RULES, settlers=settlers).edit(2, job="fowler").edit(4, job="sweeper")
    assert {"hunter", "other"} <= {each.partition("-")[2] for each in stamped(town(game))}


def test_added_buildings_and_terrains_are_in_the_town_and_on_the_map():
    game = Game("foundry", ("foundry", 1), rules=RULES, land={1: TAIGA})
    assert "building-smithy" in stamped(town(game))
    assert {"Foundry", "Foundry, in area 1"} <= set(read(town(game)))
    here = stamped(art.close_up(RULES, game.colony, 1))
    assert here == {"area-woods", "building-smithy"}
    assert "Area 1: Taiga of the <far> north, Foundry" in read(land(game))
    assert {"Taiga of t…", "To explore"} <= set(read(art.large_key(RULES)))


def test_the_key_names_what_is_built_by_its_last_word():
    assert {"Mine", "Cabin", "Fence", "Camp"} <= set(read(art.large_key(shipped("charter"))))


def test_a_large_picture_is_not_squeezed_into_a_yard():
    game = Game("shed", rules=RULES)
    assert lay_out(RULES, game.colony.town, ()).placed[-1].lot.size == 1


def test_the_newest_of_a_kind_is_the_one_that_stands_idle():
    game = Game("foundry", ("foundry", 1), rules=RULES, land={1: TAIGA})
    assert 'class="idle"' not in town(game) + land(game)
    game.set(town=replace(game.colony.town, idle={"foundry": 1}))
    assert {"Foundry", "Foundry (idle), in area 1"} <= set(read(town(game)))
    assert 'class="idle"' in land(game)
    game.set(town=replace(game.colony.town, idle={"foundry": 2}))
    assert town(game).count('class="idle"') == 2


def test_drawings_use_the_rules_words():
    rules = pinned(
        renaming(RULES),
        ADDED,
        'events.camp.name = "Lair"\nbuildings.ore_mine.name = "Pit"\n'
        'buildings.log_cabin.name = "Keep"\nbuildings.fence.name = "Dyke"',
    )
    game = Game(("ore_mine", 2), "fence", rules=rules, land={2: DEPOSIT})
    game.threaten(camp=Camp(2, 1), blockade=True)
    said = " ".join(read(town(game)) + read(land(game)) + read(art.large_key(rules)))
    assert "The lair, in area 2" in said
    assert not re.findall(r"(?i)\b(?:ore|pirates?|hostile|camp|mine|cabin|fence)\b", said)

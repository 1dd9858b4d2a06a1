"""Pictures that an event composes from a place, its cast and props."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from ploughshare.play import commands as do
from ploughshare.rules import RulesError, parse_rules, shipped
from ploughshare.rules.content.picture_names import names_of
from ploughshare.rules.content.pictures import drawing_of, tableau_of
from ploughshare.rules.content.tableaux import FOLK, GUISES, LIGHTS, POSES, Piece, tableau, things
from ploughshare.story.news.moon import cards
from ploughshare.web import art
from ploughshare.web.art.faces import looks_of

BELL = """
[events.bell]
name = "A bell"
text = "{maker} has shaped a bell."
picture = "%s"
cast = { maker = true }
advisers = { doubter = true }
choices = [
  { key = "bury", label = "Bury it", advice = { doubter = "It is three ploughs." } },
  { key = "cast", label = "Cast it", do = [{ gain = { thalers = 2 } }] },
]
[tables.bells]
dice = "1d1"
results = { 1 = "bell" }
"""
PICTURE = "forge at night: maker kneeling, bell, doubter waiting"


def pictured(line):
    return parse_rules(BELL % line)


def drawn(line, turn=1):
    """Without the checks of a file, which would make the sweeps slow."""
    rules = shipped("charter")
    rules = replace(rules, events={"fire": replace(rules.events["fire"], picture=line)})
    assert tableau_of(rules, "fire")
    return art.event_picture(rules, "fire", turn=turn)


@pytest.fixture
def asked(saves):
    game = saves.found_colony(seed=1, rules=pictured(PICTURE))
    game.play(do.RollTable("bells"))
    return game


def test_a_line_is_read_from_left_to_right_however_it_is_spaced():
    read = tableau(" Shore  in Fog :far 2 ship, sevari old man pointing with ore and who,", ["who"])
    assert (read.place, read.light) == ("shore", "in fog")
    assert read.pieces == (
        Piece("ship", "prop-ship", 2, "far"),
        Piece("sevari", "", pose="pointing", held="stock-ore", guise="old man"),
        Piece("who", ""),
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("froge: bell", "did you mean `forge`?"),
        ("forje", "did you mean `forge`?"),
        ("forge by night: bell", "did you mean `at night`?"),
        ("forge: makr", "did you mean `maker`?"),
        ("forge: maker kneling", "did you mean `kneeling`?"),
        ("forge: maker with lanturn", "did you mean `lantern`?"),
        ("forge, maker, bell", "a colon must follow the place"),
        ("forge: bell anvil", "a comma must come before `anvil`"),
        ("forge: 6 hen", "1 to 5 of a kind, not 6"),
        ("forge: " + "hen, " * 7, "room for 6"),
    ],
)
def test_a_line_that_cannot_be_read_is_a_fault_that_says_why(line, told):
    with pytest.raises(RulesError) as raised:
        pictured(line)
    [fault] = raised.value.faults
    assert fault.key == "events.bell.picture"
    assert told in fault.problem


def test_every_word_on_offer_changes_the_picture():
    lines = [
        *(f"{place}: hen" for place in names_of("place")),
        *(f"road {light}: hen" for light in LIGHTS),
        *(f"road: 2 {thing}" for thing in things()),
        *(f"road: man with {thing}" for thing in things()),
        *(f"road: {kind}" for kind in FOLK),
        *(f"road: raider {word}" for word in (*POSES, *GUISES)),
    ]
    assert len({ElementTree.canonicalize(drawn(line)) for line in lines}) == len(lines)


def test_the_season_is_the_games_unless_it_snows():
    def season(line, turn):
        return re.search(r"season-(\w+)", drawn(line, turn))[1]

    assert [season("field:", turn) for turn in (1, 10, 12)] == ["sowing", "reaping", "winter"]
    assert season("field in snow", 1) == "winter"


def test_the_cast_and_advisers_keep_their_own_heads_once_it_is_answered(asked):
    rules, people = asked.rules, asked.view.people.by_id
    heads = [looks_of(rules, people[who]).above for (who,) in asked.view.choice.scene.cast.values()]
    before = art.card_picture(rules, cards(rules, asked.view, asked.events())[-1])
    asked.play(do.Choose("cast"))
    assert art.card_picture(rules, cards(rules, asked.view, asked.events())[-1]) == before
    assert [head in before for head in heads] == [True, True]
    assert not all(head in art.event_picture(rules, "bell") for head in heads)


def test_the_card_shows_faces_and_then_sets_the_outcome_apart(client, asked):
    page = client.get(f"/games/{asked.id}").text
    assert 'data-picture="place-forge"' in page
    for (who,) in asked.view.choice.scene.cast.values():
        assert art.face(asked.rules, asked.view.people.by_id[who]) in page
    asked.play(do.Choose("cast"))
    page = client.get(f"/games/{asked.id}").text
    outcome = re.search(r'<div class="came-of-it">(.*?)</div>', page, re.S)[1]
    assert re.search("You chose “Cast it”.*2 Thalers", outcome, re.S)
    assert "shaped a bell" not in outcome


def test_a_small_space_has_the_first_thing_in_the_picture():
    assert drawing_of(pictured(PICTURE), "events", "bell") == "prop-bell"


def test_a_stored_line_whose_prop_has_gone_gets_the_stand_in():
    rules = pictured(PICTURE)
    rules = replace(rules, events={"bell": replace(rules.events["bell"], picture="forge: gong")})
    assert "difficulty-other" in art.event_picture(rules, "bell")


def test_each_frontier_event_has_a_picture_of_its_own():
    rules, printed = shipped("frontier"), shipped("charter").events
    own = {key: tableau_of(rules, key) for key in rules.events if key not in printed}
    assert [key for key, picture in own.items() if picture is None] == []
    assert [picture for picture, count in Counter(own.values()).items() if count > 1] == []


def test_the_sheet_has_the_events_of_the_set_and_of_its_variants(client):
    page = client.get("/lab/pictures").text
    for key in ("bell", "council"):
        assert art.event_picture(shipped("frontier+peace"), key) in page

"""The scenes of the horn and of other fights, as their pages have them."""

import html
import re
from types import SimpleNamespace

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony.events import MoonOpened
from ploughshare.colony.referee import commands as ref
from ploughshare.colony.state.colony import HornMet
from ploughshare.play import Saves
from ploughshare.rules import shipped
from ploughshare.story.text.names import full_name
from ploughshare.web.app import create_app
from ploughshare.web.art import fights as art
from tests.story.games import Game
from tests.support.marches import MARCHES, TEXT
from tests.support.rules import pinned
from tests.support.staging import staged

FRONTIER = shipped("frontier")
WOLVES = """
[events.wolves]
name = "Wolves"
do = [{ fight = "2d6", foe = "the pack", deaths = "short" }]
[difficulty.small]
1-2 = "wolves"
"""


class Player:
    """Presses the big button, with no script."""

    def __init__(self, client, address):
        self.client = client
        self.go(address)

    def go(self, address):
        self.address, self.page = address, self.client.get(address).text

    @property
    def scene(self):
        found = re.search(r'class="night.*?(class="leave"|<h2 class="ruled")', self.page, re.S)
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", f"<{found[0]}>")).split())

    def next(self):
        if link := re.search(r'<a id="next"[^>]* href="([^"]+)"', self.page):
            return self.go(html.unescape(link[1]))
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page))
        sent = self.client.post(self.address.partition("?")[0], data={**hidden, "next": 1})
        return self.go(sent.location)


@pytest.fixture
def seated(tmp_path):
    def seat(game):
        address = staged(SimpleNamespace(data=tmp_path, url=""), game)
        return Player(create_app(saves).test_client(), address)

    with Saves(tmp_path) as saves:
        yield seat


def until_horn(game):
    while game.colony.stage != "horn":
        game.fate.rolls = {"difficulty_size": (3,), "difficulty_medium": (1,)}
        game.give(do.Gather() if game.colony.stage == "work" else do.EndInvestment())
    return game


def in_turn(turn, rules):
    game = Game(rules).set(turn=turn)
    game.events.append(MoonOpened(turn))
    return game


def facing(band, rules=MARCHES, **stores):
    return Game(rules).give(ref.SetRumours((band,))).stock(**stores)


def test_a_band_with_no_art_is_seen_and_named_and_the_gear_is_on_named_settlers(seated):
    game = until_horn(facing("reivers", spears=3, targes=2, jacks=1))
    player = seated(game)
    assert "The horn sounds The Reivers under Black Annis Hooves at dusk." in player.scene
    assert all(f'#{each}"' in player.page for each in ("band-other-chief", "banner-other"))
    player.next()
    line = re.findall(r'<li class="coat.*?title="([^"]+)">(.*?)</li>', player.page)
    assert [title.partition(" (")[0] for title, _ in line] == [
        full_name(each) for each in game.colony.people.settlers[:3]
    ]
    drawn = [re.findall(r"#borne-(spears|shield|mail)", figure) for _, figure in line]
    assert drawn == [["mail", "spears", "shield"], ["spears", "shield"], ["spears"]]


def test_the_fight_is_shown_once_and_before_the_question_that_follows_it(seated):
    player = seated(until_horn(facing("reivers", spears=15, targes=15)))
    player.next()
    assert "The line holds" in player.scene
    assert 'name="decision"' not in player.page
    player.next()
    assert 'name="decision"' in player.page
    player.next()
    assert "stage-work" in player.page
    assert 'id="outcome"' not in player.page


def test_a_band_that_comes_twice_says_so_and_is_remembered(seated):
    game = until_horn(facing("wreckers", spears=15))
    player = seated(game)
    player.next()
    assert "They will be back in Moon 4." in player.scene
    game.fate.rolls = {"horn": (1, 1)}
    player = seated(until_horn(game.give(do.Muster())))
    assert "The horn sounds again" in player.scene
    assert "Lantern Jack was beaten here one moon ago" in player.scene
    player.next()
    assert "will be back" not in player.scene


def test_a_band_that_never_comes_has_its_scene(seated):
    game = facing("ghosts")
    for _ in range(3):
        game.moon()
    player = seated(game)
    assert "The Ghosts under Nobody Mist. Nobody comes" in player.scene


def test_the_last_horn_remembers_and_its_fight_leads_straight_to_the_ending(seated):
    rules = pinned(
        TEXT,
        'tables.lessons.when = "year == 1"',
        'warbands.wreckers.returning = "He has a longer lantern."',
    )
    game = in_turn(18, rules).set(horns=(HornMet(1, "wreckers", False, 2, 2),))
    game.threaten(horn_year=1).give(ref.SetRumours(("reivers",))).stock(spears=15, targes=15)
    player = seated(until_horn(game))
    assert "The last horn sounds The Reivers under Lantern Jack" in player.scene
    assert "broke the line here in the first year" in player.scene
    assert "He has a longer lantern." in player.scene
    player.next()
    assert "The line holds" in player.scene
    assert 'id="ending"' not in player.page
    player.next()
    assert 'id="ending"' in player.page
    player.go(player.address.partition("?")[0])
    assert 'id="ending"' in player.page


def test_pirates_a_sortie_and_an_events_foe_each_have_a_scene(seated):
    raided = Game().stock(spears=15)
    raided.moon(difficulty="pirates")
    player = seated(raided)
    assert "#band-skull-chief" in player.page
    assert re.search(r"15 Defence .* Pirates The line holds", player.scene)

    camped = Game().stock(spears=9)
    camped.moon(difficulty="camp")
    camped.give(do.SetJobs({"field": 0, "sortie": 4})).moon(
        sortie=(1,) * camped.colony.threats.camp.dice
    )
    assert re.search(r"The sortie .* 4 in the sortie .* camp is taken", seated(camped).scene)

    hunted = in_turn(5, pinned(WOLVES))
    hunted.moon(difficulty="pests")
    assert re.search(r"Wolves .* The pack The line breaks, \d+ short Fallen", seated(hunted).scene)


def test_each_shipped_band_that_comes_and_each_piece_of_gear_has_its_own_drawing():
    comers = [key for key, band in FRONTIER.warbands.items() if band.comes != "never"]
    looks = [art.look_of(FRONTIER, key) for key in comers]
    assert len(set(looks)) == len(comers)
    assert not any("-other" in art.onset(look, look, 4) for look in looks)
    borne = [stock for stock, gear in FRONTIER.gear.items() if gear.borne not in (None, "alone")]
    assert len({art.bearer(FRONTIER, [stock]) for stock in borne}) == len(borne)


def test_what_else_added_to_the_line_is_named(seated):
    vigil = 'statuses.vigil = { name = "The vigil", modifies = { defence = 2 } }'
    rules = pinned(TEXT, vigil, 'start.statuses = ["vigil"]')
    player = seated(until_horn(facing("reivers", rules, spears=3)))
    player.next()
    assert "5 Defence 3 under arms, 2 for “The vigil”" in player.scene

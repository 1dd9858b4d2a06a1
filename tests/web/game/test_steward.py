import html
import re

import pytest

from ploughshare.bots import Steward, View, play_out
from ploughshare.play import commands
from ploughshare.rules import parse_rules, shipped
from ploughshare.story.text.names import worded
from tests.support.pages import notice
from tests.support.rules import CHARTER


@pytest.fixture
def game(saves):
    return saves.found_colony(seed=1, rules=CHARTER)


def heed(client, game, **fields):
    return client.post(f"/games/{game.id}/steward", data={"revision": game.revision, **fields})


def test_asking_shows_each_reason_and_changes_nothing(client, saves, game):
    game.play(commands.Gather())
    assert f"/games/{game.id}/steward" in client.get(f"/games/{game.id}").text
    page = html.unescape(client.get(f"/games/{game.id}/steward").text)
    advice = Steward().advise(View(game.rules, game.view))
    assert advice
    assert all(worded(game.rules, reason) in page for _, reason in advice)
    assert saves.open(game.id).revision == game.revision


def test_only_the_ticked_orders_are_taken(client, saves, game):
    heed(client, game, take="0", gather="1")
    game = saves.open(game.id)
    assert game.view.stage == "investment"
    page = client.get(f"/games/{game.id}/steward").text
    number = re.search(r'for="take-(\d+)"><bdi>Lay out a Governor', page)[1]
    assert heed(client, game, take=number).status_code == 303
    after = saves.open(game.id).view
    assert [site.kind for site in after.sites] == ["governors_house"]
    assert after.moon.deals == 0


def test_playing_on_gives_the_same_game_as_the_lab(client, saves, game):
    heed(client, game, moons="4")
    *_, (_, done) = play_out(CHARTER, Steward(), "1", turns=4)
    assert saves.open(game.id).view == done.state
    assert done.state.turn == 5


def test_playing_on_reports_every_moon_and_everyone_who_came_or_went(client, saves):
    deadly = 'extends = "tabletop"\npopulation.old_age = [{ age = 50, dies_on = 6 }]'
    game = saves.found_colony(seed=2, rules=parse_rules(deadly))
    heed(client, game, moons="1")
    report = client.get(heed(client, saves.open(game.id), moons="13").location)
    page, colony = html.unescape(report.text), saves.open(game.id).view
    moons = [f"Year 1, Moon {moon}" for moon in range(2, 14)] + ["Year 2, Moon 1"]
    assert re.findall("<h3>(.*?)</h3>", page)[:13] == moons
    gone = [each for each in colony.departed if each.turn > 1]
    assert gone
    assert all(each.settler.name in page for each in gone)
    roll = re.search(r'id="roll">.*?began: (.*?)\.', page)[1]
    come = [each for each in colony.everyone().values() if each.arrived > 1]
    assert sum(map(int, re.findall(r"\d+", roll))) == len(come) + len(gone)


@pytest.mark.parametrize("since", ["", "x", "-4", "9" * 30])
def test_a_report_from_no_such_moon_keeps_within_the_game(client, game, since):
    assert (
        "Since Year 1, Moon 1" in client.get(f"/games/{game.id}/steward/report?since={since}").text
    )


def test_playing_on_stops_at_the_horn_and_leaves_the_muster_to_the_player(client, saves, game):
    heed(client, game, moons="13")
    game = saves.open(game.id)
    assert game.view.stage == "horn"
    again = heed(client, game, moons="1")
    assert (again.status_code, "muster is yours" in notice(again)) == (422, True)
    assert saves.open(game.id).revision == game.revision


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"moons": "0"}, 422, "from 1 to 13"),
        ({"moons": "14"}, 422, "from 1 to 13"),
        ({"moons": "many"}, 422, "whole number"),
        ({"take": "99"}, 422, "no such order"),
        ({"moons": "1", "revision": "77"}, 409, ""),
    ],
)
def test_bad_requests_name_the_cause_and_lose_nothing(client, saves, game, fields, status, cause):
    response = heed(client, game, **fields)
    assert (response.status_code, cause in notice(response)) == (status, True)
    assert saves.open(game.id).revision == game.revision


@pytest.mark.parametrize("name", ["charter", "tabletop"])
def test_every_order_of_a_campaign_is_put_into_words(client, saves, name):
    game = saves.found_colony(seed=3, rules=shipped(name))
    waiting = []
    for command, done in play_out(game.rules, Steward(), "3", turns=26):
        waiting.append(command)
        if done.state.stage != game.view.stage:
            game.play(*waiting)
            waiting.clear()
            page = client.get(f"/games/{game.id}/steward")
            assert (page.status_code, "{" in page.text) == (200, False)


def test_the_muster_has_no_steward(client, saves):
    season = saves.start_muster(seed=1)
    assert client.get(f"/games/{season.id}/steward").status_code == 404

import json
import re
from io import BytesIO

import pytest
from msgspec.structs import replace

from ploughshare.colony.events import HornSounded
from ploughshare.core.fate import Fate
from ploughshare.play import Saves, commands
from ploughshare.web.app import create_app
from tests.support.pages import notice
from tests.support.rules import CHARTER


@pytest.fixture
def game(saves):
    founded = saves.found_colony(seed=1, rules=CHARTER)
    founded.play(commands.Gather())
    return founded


def send(client, game, **fields):
    return client.post(f"/games/{game.id}", data={"revision": game.revision, **fields})


def test_a_command_sent_twice_acts_once_and_shows_the_present_state(client, saves, game):
    shed = '{"type": "Build", "kind": "shed"}'
    first, second = send(client, game, command=shed), send(client, game, command=shed)
    assert (first.status_code, second.status_code) == (303, 409)
    assert "already moved on" in notice(second)
    assert f'name="revision" value="{game.revision + 1}"' in second.text
    assert len(saves.open(game.id).view.sites) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"command": '{"type": "Build", "kind": "inn"}'}, "An Inn needs a Road"),
        ({"command": '{"type": "Build", "kind": "castle"}'}, "castle"),
        ({"command": '{"type": "Forge", "spears": "many"}'}, "spears"),
        ({"command": '{"type": "Dance"}'}, "Dance"),
        ({"command": "{"}, "not a command"),
        ({}, "no command"),
        ({"crew-field": "four"}, "whole number, not “four”"),
        ({"confirm": "forge"}, "Nothing was chosen: pick a split"),
        ({"undo": "1"}, "last roll"),
        ({"next": "1", "revision": ""}, "revision"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(client, saves, game, fields, cause):
    response = send(client, game, **fields)
    assert response.status_code == 422
    assert cause in notice(response)
    assert saves.open(game.id).revision == game.revision


def test_next_takes_the_crews_as_they_stand_in_the_form(client, saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    send(client, game, next="1", **{"crew-builder": "1", "crew-gatherer": "2"})
    colony = saves.open(game.id).view
    assert (colony.stage, colony.people.counts["gatherer"]) == ("investment", 2)


def test_next_does_not_go_on_if_the_crews_are_refused(client, saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    assert send(client, game, next="1", **{"crew-field": "9"}).status_code == 422
    assert saves.open(game.id).view.stage == "work"


@pytest.mark.parametrize("kind", ["colony", "muster"])
def test_pressing_only_next_reaches_the_ending(client, kind):
    page = client.post("/games", data={"game": kind, "seed": "5"}, follow_redirects=True)
    while 'id="ending"' not in page.text:
        assert page.status_code == 200
        assert page.text.count('id="next"') == 1
        revision = re.search(r'name="revision" value="(\d+)"', page.text)[1]
        form = {"revision": revision, "next": "1"}
        page = client.post(page.request.path, data=form, follow_redirects=True)
    assert page.text.count('id="next"') == 1


def pages_before_the_horn(client, game, seen_from):
    """Every page, header and error up to the moon in which the horn can first sound."""
    address, seen = f"/games/{game.id}", []
    while game.view.turn < 7 or game.view.stage not in seen_from:
        game.go_on()
        responses = [client.get(address + path) for path in ("", "?view=map&panel=govern")]
        responses += [client.get(f"{address}/{book}") for book in ("chronicle", "rulebook")]
        responses += [send(client, game, command="{"), client.get("/?offer=1")]
        seen += [(each.text + str(each.headers)).replace(game.id, "") for each in responses]
    return [re.sub("<time .*?</time>", "", page) for page in seen]


@pytest.mark.parametrize("kind", ["colony", "muster"])
def test_the_horns_date_is_in_no_page_header_or_error(monkeypatch, kind):
    # A warning to the neighbours would tell the date, as it should, so nobody is asked for one.
    calm = replace(CHARTER, difficulty=replace(CHARTER.difficulty, small=("pests",) * 6))
    seen = []
    for date in (7, 10):
        monkeypatch.setattr(Fate, "secret", lambda *_, date=date: date)
        with Saves() as saves:
            begin = saves.found_colony if kind == "colony" else saves.start_muster
            game = begin(name="A", seed="sesame", rules=calm if kind == "colony" else "muster")
            client = create_app(saves).test_client()
            seen.append(pages_before_the_horn(client, game, ("investment", "forge")))
            game.go_on()
            sounded = HornSounded() in game.events() or game.view.stage == "horn"
            assert sounded == (date == 7)
    assert seen[0] == seen[1]
    assert not any("sesame" in page for page in seen[0])


def test_an_export_comes_back_as_a_new_game(client, saves, game):
    exported = client.get(f"/games/{game.id}/export")
    assert json.loads(exported.data)["kind"] == "ploughshare-game"
    client.post("/import", data={"file": (BytesIO(exported.data), "game.json")})
    assert [saves.open(each.id).view for each in saves.games()] == [game.view] * 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"name": "x" * 61}, "at most 60"), ({"rules": "/etc/hostname"}, "no rule set")],
)
def test_a_bad_start_names_its_cause(client, saves, fields, cause):
    response = client.post("/games", data={"game": "colony", **fields})
    assert response.status_code == 422
    assert cause in notice(response)
    assert saves.games() == []


def test_an_unknown_game_is_a_plain_404(client):
    response = client.get("/games/nothing")
    assert response.status_code == 404
    assert "no saved game" in response.text


@pytest.mark.parametrize(
    ("back", "shown"),
    [
        ("/table?", "/table"),
        ("/lab/rules?rules=gentle", "/lab/rules?rules=gentle"),
        ("/games/1/rename?", "/"),
        ("//elsewhere.invalid/lab", "/"),
    ],
)
def test_a_preference_leads_back_only_to_a_page_of_ours(client, back, shown):
    response = client.post("/preferences", data={"theme": "lamplit", "back": back})
    assert response.location == shown
    assert client.get_cookie("theme").value == "lamplit"

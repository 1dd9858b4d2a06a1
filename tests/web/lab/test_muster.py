"""The verdict in the Lab, and the page that follows a season."""

import html

import pytest
from msgspec.structs import replace

from ploughshare.rules import parse_rules, shipped


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("rules=pay-at-horn", "Defenders to call"),
        ("rules=known-date&life=1/2", "Told that the raid comes on turn 9"),
        ("iron=0&life=0", "With no iron, there is nothing to decide."),
        ("turns=1&settlers=1&raid_turn=1d1&life=999999999", "The date is no secret."),
    ],
)
def test_the_verdict_follows_the_address(client, query, said):
    page = client.get(f"/lab/muster?{query}")
    assert page.status_code == 200
    assert said in page.text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("turns=ten&life=-1", ["give a whole number", 'value="ten"', "not a price for a life"]),
        ("turns=²&carry_over=maybe", ["give a whole number", "give true or false"]),
        ("settlers=5000", ["from 1 to 150"]),
        ("turns=8", ["keep to turns 1 to 8"]),
        ("raid_strength=<i>", ['"<i>" is not dice']),
        ("settlers=999", ["at most 150 settlers", "Play these rules"]),
        ("turns=60&raid_turn=1d60", ["The frontier takes at most"]),
    ],
)
def test_faults_are_named_and_the_form_keeps_what_was_typed(client, query, said):
    page = client.get(f"/lab/muster?{query}")
    assert page.status_code == 422
    assert "<i>" not in page.text
    assert [words for words in said if words not in html.unescape(page.text)] == []


def test_only_a_shipped_variant_can_be_named(client):
    assert client.get("/lab/muster?rules=charter").status_code == 404


def test_edited_rules_can_be_downloaded_and_played(client, saves):
    wanted = replace(shipped("wild-raid"), name="house rules", iron=5)
    assert parse_rules(client.get("/lab/muster/rules.toml?rules=wild-raid&iron=5").data) == wanted
    assert client.post("/lab/muster/play?rules=wild-raid&iron=5").status_code == 303
    assert saves.open(saves.games()[0].id).rules == wanted


def test_a_season_gives_nothing_away_until_it_has_ended(client, saves):
    game = saves.start_muster(seed=4)
    refusals = set()
    while not game.over:
        assert "hindsight" not in client.get(f"/games/{game.id}").text
        page = client.get(f"/games/{game.id}/hindsight")
        refusals.add((page.status_code, page.text))
        game.go_on()
    assert [status for status, _ in refusals] == [409]
    assert f"/games/{game.id}/hindsight" in client.get(f"/games/{game.id}").text
    assert "Strength 4 on turn 7" in client.get(f"/games/{game.id}/hindsight").text


def test_a_season_too_large_to_solve_still_has_the_same_dice(client, saves):
    game = saves.start_muster(rules=replace(shipped("muster"), settlers=500))
    while not game.over:
        game.go_on()
    page = client.get(f"/games/{game.id}/hindsight").text
    assert "Too large to judge." in page
    assert "Against the same dice" in page


def test_a_colony_has_no_such_page(client, saves):
    assert client.get(f"/games/{saves.found_colony().id}/hindsight").status_code == 404


def test_the_page_offers_no_undo_though_a_program_has_one(client, saves):
    game = saves.start_muster(seed=1)
    game.go_on()
    assert "Undo" not in client.get(f"/games/{game.id}").text
    game.undo()
    assert game.view.turn == 1

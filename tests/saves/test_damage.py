"""Damaged games, deleted games and the start page's list."""

import pytest

from ploughshare.play import SaveError, Saves
from tests.support.command_line import run
from tests.support.saves import client_of, sql


@pytest.fixture
def saves(tmp_path):
    with Saves(tmp_path) as opened:
        yield opened


@pytest.fixture
def game(saves):
    game = saves.found_colony(name="Böhnstadt", seed=1, rules="gentle")
    for _ in range(6):
        game.go_on()
    return game


def swap(column, old, new):
    """Still well-formed, so only a checksum can tell."""
    return f"{column} = CAST(replace(CAST({column} AS TEXT), '{old}', '{new}') AS BLOB)"


@pytest.mark.parametrize(
    ("harm", "kept"),
    [
        ("UPDATE journal SET entry = x'00' WHERE number = 6", 6),
        ("UPDATE journal SET entry = 7 WHERE number IN (0, 2, 3)", 6),
        (f"UPDATE journal SET {swap('events', 'food', 'ore')} WHERE number = 1", 6),
        ("UPDATE journal SET turn = 9 WHERE number = 1", 6),
        ("UPDATE journal SET entry = x'00', given = x'ff' WHERE number = 6", 5),
        ("UPDATE journal SET entry = x'00', entry_sum = 1 WHERE number = 3", 6),
        ("UPDATE journal SET entry = x'00', events = x'00' WHERE number = 3", 6),
        (
            f"UPDATE journal SET entry = 0, {swap('given', 'Gather', 'GiveUp')} WHERE number = 3",
            2,
        ),
        ("DELETE FROM journal WHERE number = 4", 3),
        (f"UPDATE games SET {swap('rules', 'Log house', 'Log horse')}", 6),
        ("UPDATE games SET details = CAST(x'ff' AS TEXT)", 6),
        (f"UPDATE games SET {swap('seed', '1', '2')}", 6),
        ("UPDATE games SET head = 2", 6),
    ],
)
def test_a_damaged_game_is_set_aside_and_recovers(saves, game, tmp_path, harm, kept):
    sql(tmp_path, harm)
    other, client = saves.found_colony(), client_of(saves)
    for page in ("", "/chronicle", "/export"):
        shown = client.get(f"/games/{game.id}{page}")
    assert shown.status_code == 409
    assert "Recover its last good turn" in shown.text
    assert "Recover its last good turn" in client.get("/").text
    assert [each.name for each in saves.games() if each.damaged] == ["Böhnstadt"]
    assert client.get(f"/games/{other.id}").status_code == 200

    recovered = saves.open(client.post(f"/games/{game.id}/recover").location.split("/")[-1])
    expected = Saves().found_colony(seed=1, rules="gentle")
    for _ in range(kept):
        expected.go_on()
    assert (recovered.view, recovered.events()) == (expected.view, expected.events())
    assert (recovered.name, recovered.rules, recovered.verify()) == (game.name, game.rules, None)


def test_the_command_line_finds_damage_and_recovers(game, tmp_path):
    sql(tmp_path, "UPDATE journal SET entry = x'00' WHERE number = 2")
    assert "entry 2 of its journal" in run("games verify --data", tmp_path).stdout
    said = run("games recover Böhnstadt --data", tmp_path).stdout
    assert f"Recovered to turn {game.view.turn}" in said


@pytest.mark.parametrize(
    ("harms", "cause"),
    [
        (["UPDATE games SET rules = ''", "UPDATE spares SET rules = ''"], "Both copies"),
        (["DELETE FROM journal"], "no good turn"),
    ],
)
def test_a_game_past_recovery_says_so(saves, game, tmp_path, harms, cause):
    for harm in harms:
        sql(tmp_path, harm)
    with pytest.raises(SaveError, match=cause):
        saves.recover(game.id)
    assert [each.damaged for each in saves.games()] == [True]


def test_a_deleted_game_is_restored_from_the_page(saves, game):
    client = client_of(saves)
    client.post(f"/games/{game.id}/delete")
    assert client.get(f"/games/{game.id}").status_code == 404
    assert "Deleted games (1)" in client.get("/").text
    assert f"/games/{game.id}/restore" in client.get("/?deleted=1").text
    client.post(f"/games/{game.id}/restore")
    assert saves.open(game.id).view == game.view


def test_a_deleted_games_own_page_offers_to_restore_it(saves, game):
    client, address = client_of(saves), f"/games/{game.id}"
    saves.delete(game.id)
    for page in (client.get(address), client.post(address, data={"next": ""})):
        assert (page.status_code, f"{address}/restore" in page.text) == (404, True)
    assert "/restore" not in client.get("/games/0123456789").text
    assert client.post(f"{address}/restore", data={"open": "1"}).location == address
    assert client.get(address).status_code == 200


def test_a_deleted_game_is_restored_from_the_command_line(saves, game, tmp_path):
    run("games delete Böhnstadt --data", tmp_path)
    assert not saves.games()
    assert game.id in run("games list --deleted --data", tmp_path).stdout
    run("games restore Böhnstadt --data", tmp_path)
    assert saves.open(game.id).view == game.view


def test_the_start_page_lists_a_page_at_a_time():
    saves = Saves()
    ids, client = {saves.start_muster().id for _ in range(45)}, client_of(saves)
    pages = [client.get(f"/?page={number}").text for number in ("x", 2, 99)]
    listed = [{each for each in ids if each in page} for page in pages]
    assert [len(each) for each in listed] == [20, 20, 5]
    assert set().union(*listed) == ids
    assert "gentle: for newcomers" in pages[0]

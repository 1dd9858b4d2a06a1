"""Real servers, killed in mid-play or sharing a folder."""

import random
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from threading import Event
from time import sleep
from urllib.parse import urlencode

import pytest

from ploughshare.play import Saves
from tests.support.saves import sql
from tests.support.server import Server
from tests.support.soak import SOAK


def go_on(server, game_id, revision):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        form = urlencode({"revision": revision, "next": ""})
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", f"/games/{game_id}", form, kind)
        return connection.getresponse().status
    finally:
        connection.close()


def play_until_killed(server, answered, playing):
    """`answered` holds each game's revision, as far as the server has vouched for it."""
    try:
        for game_id in answered:
            while (status := go_on(server, game_id, answered[game_id])) == 303:
                answered[game_id] += 1
                playing.set()
            assert status == 422, "only the end of the game may stop it"
    except (OSError, HTTPException):
        return True
    return False


@pytest.mark.soak
@pytest.mark.timeout(3600)
def test_every_answered_command_outlives_sigkill(tmp_path):
    rng, kills, commands = random.Random(7), 0, 0
    while kills < (200 if SOAK else 3):
        with Saves(tmp_path) as saves:
            live = [each.id for each in saves.games() if not each.over]
            live += [saves.found_colony(seed=rng.random()).id for _ in range(6 - len(live))]
            before = {game_id: saves.open(game_id).revision for game_id in live}
        answered, playing = dict(before), Event()
        with ThreadPoolExecutor() as pool, Server(tmp_path) as server:
            player = pool.submit(play_until_killed, server, answered, playing)
            assert playing.wait(60)
            sleep(rng.uniform(0, 0.08))
        kills += player.result()
        with Saves(tmp_path) as saves:
            for game_id, revision in answered.items():
                game = saves.open(game_id)
                # One more may have been stored and not yet answered.
                assert game.revision - revision in (0, 1)
                assert game.revision == before[game_id] or game.verify() is None
                commands += revision - before[game_id]
        assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {commands} answered commands, none lost")


def test_two_servers_on_one_folder_take_each_command_once(tmp_path):
    servers = Server(tmp_path), Server(tmp_path)
    with ThreadPoolExecutor() as pool:
        try:
            list(pool.map(Server.start, servers))
            with Saves(tmp_path) as saves:
                game = saves.found_colony(seed=1, rules="gentle")
            for revision in range(10):
                both = [pool.submit(go_on, server, game.id, revision) for server in servers]
                assert sorted(each.result() for each in both) == [303, 409]
        finally:
            for server in servers:
                server.kill()
    with Saves(tmp_path) as saves:
        assert (saves.open(game.id).revision, saves.open(game.id).verify()) == (10, None)
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]

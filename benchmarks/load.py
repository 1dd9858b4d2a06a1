"""Many players at once on loopback, with a balance study running: errors, lost commands, p95.

Each player has a colony, and gives the steward's commands for it one at a time, as the page's form
would. A command's time runs from sending it to having the whole page that follows.
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).parents[1]))

from ploughshare.bots import Steward, play_out
from ploughshare.play import Saves
from ploughshare.web.game.forms import as_value
from tests.support.server import Server

LATEST_START = 26
"""The players' colonies are spread evenly from the first moon to this one."""


@dataclass
class Player:
    game_id: str
    revision: int
    plan: list
    """Each command to give, with the colony that it should leave."""
    times: list = field(default_factory=list)
    answered: int = 0
    error: str = ""


def seated(saves, number, players):
    game = saves.found_colony(seed=number)
    start = 1 + number * LATEST_START // players
    steps = [
        (command, done.state) for command, done in play_out(game.rules, Steward(), str(number))
    ]
    played = sum(colony.turn < start for _, colony in steps[:-1])
    if played:
        game.play(*(command for command, _ in steps[:played]))
    return Player(game.id, game.revision, steps[played:])


def ask(connection, path, form=None):
    """A POST must redirect, and gives where to. A GET gives its page."""
    if form is None:
        connection.request("GET", path)
    else:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", path, urlencode(form), kind)
    answer = connection.getresponse()
    page = answer.read().decode()
    if answer.status != (200 if form is None else 303):
        raise HTTPException(f"{answer.status} from {path}")
    return page if form is None else answer.headers["Location"]


def play(player, port, until, think):
    rng, connection = random.Random(player.game_id), HTTPConnection("127.0.0.1", port, timeout=30)
    revision = player.revision
    for command, _ in player.plan:
        time.sleep(rng.uniform(0, 2 * think))
        if (began := time.perf_counter()) > until:
            break
        form = {"revision": revision, "command": as_value(command)}
        try:
            onward = ask(connection, f"/games/{player.game_id}", form)
            player.answered += 1
            page = ask(connection, onward)
        except (OSError, HTTPException) as error:
            player.error = repr(error)
            break
        player.times.append(time.perf_counter() - began)
        revision = re.search(r'name="revision" value="(\d+)"', page)[1]
    connection.close()


def is_whole(saves, player):
    """Whether the stored colony is the one that its answered commands should have left."""
    expected = player.plan[player.answered - 1][1] if player.answered else None
    return expected is None or saves.open(player.game_id).view == expected


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=2, help="mean seconds between commands")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        with Saves(data) as saves:
            players = [seated(saves, n, options.players) for n in range(options.players)]
        # Leaving this block kills the server outright, so only what it had stored is found.
        with Server(data) as server, ThreadPoolExecutor(len(players)) as threads:
            owner = HTTPConnection("127.0.0.1", server.port)
            study = ask(owner, "/lab/balance", {"games": 100_000})
            ask(owner, f"/games/{players[0].game_id}")  # The first page compiles its templates.
            until = time.perf_counter() + options.seconds
            list(threads.map(lambda each: play(each, server.port, until, options.think), players))
            owner.close()
            running = f"{study}/cancel" in ask(owner, study)
        with Saves(data) as saves:
            lost = sum(not is_whole(saves, player) for player in players)
    errors = [player.error for player in players if player.error]
    times = [1000 * each for player in players for each in player.times]
    print(
        f"{len(players)} players for {options.seconds:g} s, "
        f"each thinking for 0 to {2 * options.think:g} s between commands"
    )
    print(f"the balance study {'ran throughout' if running else 'STOPPED EARLY'}")
    print(f"{len(times)} commands, {len(errors)} errors, {lost} games with a command lost", *errors)
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"command to page: median {median:.0f} ms, p95 {p95:.0f} ms, worst {max(times):.0f} ms")
    sys.exit(bool(errors or lost or not running))


if __name__ == "__main__":
    main()

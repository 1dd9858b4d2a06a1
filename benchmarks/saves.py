"""How the cost of a saved game grows: 80 against 800 settlers, and 40 against 400 turns.

Times are this process's own CPU time, the median of several, so they leave out waits on the disk.
"""

import statistics
import tempfile
import time

from ploughshare.play import Saves, commands
from ploughshare.rules import parse_rules
from ploughshare.saves.lookup import Recent
from ploughshare.web.app import create_app

# Nobody comes, goes or ages, so that only one thing differs between two games.
STEADY = """
charter.enabled = false
horn.enabled = false
difficulty.small = {{ 1-6 = "quiet" }}
difficulty.medium = {{ 1-6 = "quiet" }}
difficulty.large = {{ 1-6 = "quiet" }}
population = {{ food = 0, firewood = 0, old_age = [], leave_at = 10000 }}
arrivals.dice = "1d1-1"
arrivals.taxed_moons = 10000
start.settlers = {settlers}
start.families = {houses}
start.buildings.log_house = {houses}
"""


def milliseconds(action, times=7):
    action()
    taken = []
    for _ in range(times):
        start = time.process_time()
        action()
        taken.append(time.process_time() - start)
    return 1000 * statistics.median(taken)


def measured(settlers, turns):
    rules = parse_rules(STEADY.format(settlers=settlers, houses=settlers // 8))
    with tempfile.TemporaryDirectory() as folder, Saves(folder) as saves:
        game, client = saves.found_colony(seed=1, rules=rules), create_app(saves).test_client()

        def turn():
            now = game.view.turn
            while game.view.turn == now:
                game.go_on()

        def open_afresh():
            saves._store._recent = Recent()
            saves.open(game.id)

        def page(leaf=""):
            assert client.get(f"/games/{game.id}{leaf}").status_code == 200

        while game.view.turn < turns:
            turn()
        assert game.view.size == settlers, (game.view.size, game.view.departed[:1])
        exported = game.export()
        return {
            "opening": milliseconds(open_afresh),
            "the game's page": milliseconds(page),
            "the chronicle": milliseconds(lambda: page("/chronicle"), 3),
            "an export": milliseconds(game.export, 3),
            "an import": milliseconds(lambda: saves.import_game(exported), 1),
            "saving a command": milliseconds(lambda: game.play(commands.WantSkill("mining"))),
            "a turn, saved": milliseconds(turn),
        }


def start_page(games):
    with tempfile.TemporaryDirectory() as folder, Saves(folder) as saves:
        for seed in range(games):
            saves.found_colony(seed=seed)
        client = create_app(saves).test_client()
        return milliseconds(lambda: client.get("/"))


def main():
    usual, crowded, long = measured(80, 40), measured(800, 40), measured(80, 400)
    print(f"{'CPU ms':18}{'80, turn 40':>12}{'800 settlers':>20}{'turn 400':>20}")
    for job, base in usual.items():
        grown = (f"{each[job]:.1f} (x{each[job] / base:.1f})" for each in (crowded, long))
        print(f"{job:18}{base:12.1f}" + "".join(f"{each:>20}" for each in grown))
    for games in (50, 500):
        print(f"The start page with {games} games: {start_page(games):.1f} ms")


if __name__ == "__main__":
    main()

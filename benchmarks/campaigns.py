"""How fast campaigns are played. Run it with `python benchmarks/campaigns.py`.

Catanatron is another game, so it is a yardstick and no more. It and the steward take turns on one
core and are timed by the processor's clock, so that whatever else the machine does slows both.
So do the first release and today's code, each in a process of its own. The release is taken from
this clone's history, unless `--release` names the Python of a checkout of it.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from importlib.metadata import version
from itertools import product
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

from ploughshare.bots import Steward, play_out
from ploughshare.lab.batch import Batch
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import simulate
from ploughshare.lab.workers import cores
from ploughshare.rules import ColonyRules, load_rules, rules_from

ROUNDS = 40
CAMPAIGNS_A_ROUND = 8
BATCH = 600
FRONTIER_BATCH = 2000
RELEASE = "2f95f44"
ADDED_EVENTS = 200
# It uses only what the release offered. For each seed that it reads, it plays a campaign.
PLAYER = """
import json, sys, time
from ploughshare.bots import Steward, play_out
from ploughshare.rules import rules_from

rules = rules_from(json.loads(input()))
for seed in sys.stdin:
    began = time.process_time()
    for commands, (_, done) in enumerate(play_out(rules, Steward(), seed.strip()), 1):
        pass
    print(json.dumps([done.state.turn, commands, time.process_time() - began]), flush=True)
"""


def charter(**changes: object) -> ColonyRules:
    rules = rules_from({"extends": "charter", **changes})
    assert isinstance(rules, ColonyRules)
    return rules


def of_size(settlers: int) -> ColonyRules:
    """A going concern, with everything in proportion to its settlers."""
    per_80 = settlers // 80
    stores = {"food": 120, "lumber": 60, "ore": 10, "thalers": 40, "tools": 25, "ploughs": 30}
    buildings = {"log_house": 11, "wheat_field": 10}
    single = dict.fromkeys(("governors_house", "smithy", "road", "marketplace"), 1)
    return charter(
        start={
            "settlers": settlers,
            "families": settlers // 4,
            "stores": {stock: n * per_80 for stock, n in (stores | {"spears": 40}).items()},
            "buildings": {kind: n * per_80 for kind, n in buildings.items()} | single,
        },
        exploration={"town_plots": 12 * per_80},
        arrivals={"dice": "1d1-1"},
    )


class Timing(NamedTuple):
    turns: int
    commands: int
    seconds: float


def added_up(timings: Iterable[Timing]) -> Timing:
    return Timing(*map(sum, zip(*timings, strict=True)))


def microseconds_a_turn(timings: Iterable[Timing]) -> float:
    total = added_up(timings)
    return 1e6 * total.seconds / total.turns


def campaigns(rules: ColonyRules, seeds: range, turns: int | None = None) -> Timing:
    """With the steward's thinking."""
    played, commands, began = 0, 0, process_time()
    for seed in seeds:
        for _, done in play_out(rules, Steward(), f"bench-{seed}", turns):
            colony = done.state
            commands += 1
        played += colony.turn - (colony.stage != "ended")
    return Timing(played, commands, process_time() - began)


def catan(seed: int) -> Timing:
    from catanatron import Color, Game, RandomPlayer  # Only this measure needs it installed.

    began = process_time()
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    game.play()
    return Timing(game.state.num_turns, len(game.state.actions), process_time() - began)


def against_catanatron() -> str:
    rules, theirs, ours = charter(), [], []
    for number in range(1, ROUNDS + 1):
        theirs.append(catan(number))
        first = number * CAMPAIGNS_A_ROUND
        ours.append(campaigns(rules, range(first, first + CAMPAIGNS_A_ROUND)))
    (their_turns, actions), (turns, commands) = (
        (each.turns / each.seconds, each.commands / each.seconds)
        for each in map(added_up, (theirs, ours))
    )
    return (
        f"Catanatron {version('catanatron')}, four random players: "
        f"{actions:,.0f} commands and {their_turns:,.0f} turns a second\n"
        f"The steward on charter: {commands:,.0f} commands a second, "
        f"{commands / actions:.2f} of Catanatron's (at least 1); "
        f"{turns:,.0f} turns, {turns / their_turns:.2f} of its"
    )


def many_events() -> dict[str, object]:
    """A d666 table, rolled each moon, that brings one of 200 choices on all but 16 of its rows."""
    rows = ["".join(faces) for faces in product("123456", repeat=3)]
    events = {f"event_{number}": an_event(number) for number in range(ADDED_EVENTS)}
    results = dict.fromkeys(rows, "quiet") | dict(zip(rows, events, strict=False))
    table = {"rolled": "after_difficulty", "dice": "d666", "results": results}
    return {"extends": "charter", "events": events, "tables": {"fortune": table}}


def an_event(number: int) -> dict[str, object]:
    """Each has a condition and two options; a third have a cast and a dice test."""
    stock, amount = ("food", "lumber")[number % 2], 1 + number % 4
    gain, lose = [{"gain": {stock: amount}}], [{"lose": {stock: 1}}]
    event: dict[str, object] = {"name": f"Event {number}", "when": f"settlers > {number % 10}"}
    bold: dict[str, object] = {"do": gain}
    if number % 3 == 0:
        event |= {"cast": {"who": "fit"}, "text": "{who} brings news."}
        hurt = [{"wound": "who"}]
        bold = {"do": [{"test": "2d6", "against": 5 + number % 5, "passed": gain, "failed": hurt}]}
    elif number % 3 == 1:
        bold["cost"] = {"food": 2}
    wary = {"key": "wary", "label": "Hold back", "do": lose}
    return event | {"choices": [wary, {"key": "bold", "label": "Go ahead", **bold}]}


def unpacked_release(folder: Path) -> Path:
    archive = folder / "release.zip"
    command = ["git", "archive", f"--output={archive}", RELEASE, "src"]
    subprocess.run(command, cwd=Path(__file__).parent.parent, check=True)
    unpack_archive(archive, folder)
    return folder / "src"


def against_the_release(python: str | None, games: int) -> str:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        path = {} if python else {"PYTHONPATH": str(unpacked_release(folder))}

        def start(program: str, keys: object, **more: str) -> "subprocess.Popen[str]":
            pipe, command = subprocess.PIPE, [program, "-c", PLAYER]
            player = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, text=True, cwd=folder, env=os.environ | more
            )
            print(json.dumps(keys), file=player.stdin, flush=True)
            return stack.enter_context(player)

        players = [
            start(python or sys.executable, {"extends": "charter"}, **path),
            start(sys.executable, {"extends": "charter"}),
            start(sys.executable, many_events()),
        ]
        # The first game of each warms its caches, and is not counted.
        _, *timings = [[timed(each, f"bench-{n}") for each in players] for n in range(games + 1)]
    # By the turn, lest a colony that is lost early pass for a quick one.
    then, now, added = map(microseconds_a_turn, zip(*timings, strict=True))
    return (
        f"A turn of charter at {RELEASE}: {then:,.0f} µs; today: {now:,.0f} µs, "
        f"{now / then:.2f} times as long (at most 1.15)\n"
        f"With {ADDED_EVENTS} added events: {added:,.0f} µs, "
        f"{added / now:.2f} times today's (at most 2)"
    )


def timed(player: "subprocess.Popen[str]", seed: str) -> Timing:
    assert player.stdout
    print(seed, file=player.stdin, flush=True)
    return Timing(*json.loads(player.stdout.readline()))


def by_size() -> str:
    rules = {size: of_size(size) for size in (80, 800)}
    timings: dict[int, list[Timing]] = {size: [] for size in rules}
    for seed in range(ROUNDS):
        for size, each in rules.items():
            timings[size].append(campaigns(each, range(seed, seed + 1), each.calendar.moons))
    small, large = map(microseconds_a_turn, timings.values())
    return (
        f"A turn with 80 settlers: {small:,.0f} µs; with 800: {large:,.0f} µs, "
        f"{large / small:.1f} times as long (at most 12)"
    )


def by_cores() -> str:
    """By the wall clock, so this one needs two idle cores. Starting the workers is not timed."""
    player, seconds = Player(charter()), []
    for jobs in (1, 2):
        with cores(jobs) as workers:
            simulate(Batch("warm", workers=workers), player, BATCH // 5)
            began = perf_counter()
            simulate(Batch("bench", workers=workers), player, BATCH)
            seconds.append(perf_counter() - began)
    one, two = (60 * BATCH / each for each in seconds)
    return (
        f"The lab on one core: {one:,.0f} campaigns a minute; on two: {two:,.0f}, "
        f"{two / one:.2f} times as many (at least 1.7)"
    )


def on_frontier() -> str:
    """By the wall clock too. Starting the workers and laying each Charter and landing are timed."""
    rules = load_rules("frontier")
    assert isinstance(rules, ColonyRules)
    began = perf_counter()
    with cores(2) as workers:
        simulate(Batch("bench", workers=workers), Player(rules), FRONTIER_BATCH)
    rate = 60 * FRONTIER_BATCH / (perf_counter() - began)
    return f"The lab on frontier, on two cores: {rate:,.0f} campaigns a minute (at least 2,000)"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="How fast campaigns are played.")
    parser.add_argument("--release", metavar="PYTHON", help=f"of a checkout of {RELEASE}")
    parser.add_argument("--games", type=int, help="only set this many against the release")
    given = parser.parse_args()
    release = given.release and str(Path(given.release).absolute())
    sys.stdout.write(against_the_release(release, given.games or ROUNDS * CAMPAIGNS_A_ROUND) + "\n")
    for measure in () if given.games else (against_catanatron, by_size, by_cores, on_frontier):
        sys.stdout.write(measure() + "\n")

"""How fast campaigns are played. Run it with `python benchmarks/campaigns.py`.

Catanatron is another game, so it is a yardstick and no more. It and the steward take turns on one
core and are timed by the processor's clock, so that whatever else the machine does slows both.
"""

import sys
from importlib.metadata import version
from time import perf_counter, process_time

from catanatron import Color, Game, RandomPlayer

from ploughshare.bots import Steward, play_out
from ploughshare.lab.batch import Batch
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import simulate
from ploughshare.lab.workers import cores
from ploughshare.rules import ColonyRules, rules_from

ROUNDS = 40
CAMPAIGNS_A_ROUND = 8
BATCH = 600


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


def campaigns(rules: ColonyRules, seeds: range, turns: int | None = None) -> tuple[int, float]:
    """Turns played and seconds taken, with the steward's thinking."""
    played, began = 0, process_time()
    for seed in seeds:
        for _, done in play_out(rules, Steward(), f"bench-{seed}", turns):
            colony = done.state
        played += colony.turn - (colony.stage != "ended")
    return played, process_time() - began


def catan(seed: int) -> tuple[int, float]:
    began = process_time()
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    game.play()
    return game.state.num_turns, process_time() - began


def rate(timings: list[tuple[int, float]]) -> float:
    return sum(turns for turns, _ in timings) / sum(seconds for _, seconds in timings)


def against_catanatron() -> str:
    rules, theirs, ours = charter(), [], []
    for number in range(1, ROUNDS + 1):
        theirs.append(catan(number))
        first = number * CAMPAIGNS_A_ROUND
        ours.append(campaigns(rules, range(first, first + CAMPAIGNS_A_ROUND)))
    return (
        f"Catanatron {version('catanatron')}, four random players: "
        f"{rate(theirs):,.0f} turns a second\n"
        f"The steward on charter: {rate(ours):,.0f} turns a second, "
        f"{rate(ours) / rate(theirs):.2f} of Catanatron's (the floor is 0.5, and the aim 2)"
    )


def by_size() -> str:
    rules = {size: of_size(size) for size in (80, 800)}
    timings: dict[int, list[tuple[int, float]]] = {size: [] for size in rules}
    for seed in range(ROUNDS):
        for size, each in rules.items():
            timings[size].append(campaigns(each, range(seed, seed + 1), each.calendar.moons))
    small, large = (1e6 / rate(each) for each in timings.values())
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


if __name__ == "__main__":
    for measure in (against_catanatron, by_size, by_cores):
        sys.stdout.write(measure() + "\n")

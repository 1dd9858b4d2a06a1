"""Whether the review finds a planted blunder, what it says of games with none, and its time.

A blunder is planted at a moon drawn by lot. It counts only if whole playouts, which owe nothing
to the fitted value, show that it costs 10 points or more; otherwise another is drawn.

    python benchmarks/review.py [--rules frontier] [--timed 2] [--planted 20] [--clean 20]
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from threading import Event
from typing import NamedTuple

from ploughshare.bots import Steward, View
from ploughshare.bots.counsel.alternatives import Alternative, alternatives, instead
from ploughshare.bots.counsel.leaning import Leaning
from ploughshare.bots.counsel.playouts import play
from ploughshare.bots.counsel.race import Gain
from ploughshare.colony.commands import Command, SetJobs, Trade
from ploughshare.colony.state.colony import Colony
from ploughshare.lab.fitting.lapses import Lapsing, Omitting
from ploughshare.lab.workers import cores
from ploughshare.review.analysis import Result, due, reviewed, work
from ploughshare.review.cores import on_cores
from ploughshare.review.course import Course
from ploughshare.review.habits import Other
from ploughshare.review.options import Option
from ploughshare.review.tasks import Look, Trial
from ploughshare.review.weighing import Weighing
from ploughshare.rules import ColonyRules, load_rules

COSTLY = 0.1
HABIT = 5
PAIRS = 60


class Blunder(NamedTuple):
    kind: str
    colony: Colony
    orders: tuple[Command, ...] | None = None
    habit: Alternative | None = None

    @property
    def turns(self) -> range:
        return range(self.colony.turn, (self.habit.until if self.habit else self.colony.turn) + 1)


class Blundering:
    """The steward, but for one blunder."""

    def __init__(self, blunder: Blunder) -> None:
        self._blunder, self._bot = blunder, Steward()

    def orders(self, view: View) -> Iterable[Command]:
        _, colony, orders, habit = self._blunder
        if view.colony != colony:
            return self._bot.orders(view)
        if habit:
            self._bot = Leaning([habit])
        return self._bot.orders(view) if orders is None else orders


def drawn_blunder(course: Course, luck: Random) -> Blunder | None:
    rules, colony = course.rules, luck.choice(course.decisions).colony
    if colony.stage == "work":
        idle = SetJobs({job: 0 for job in rules.jobs if job not in ("idle", "governor")})
        return None if View(rules, colony).check(idle) else Blunder("jobs", colony, (idle,))
    if colony.stage == "investment":
        way = luck.choice(["ploughs", "arms"])
        habit = Alternative("forge", way, until=colony.turn + HABIT - 1)
        return Blunder("forge", colony, habit=habit)
    if others := alternatives(rules, colony, None):
        other = luck.choice(others)
        return Blunder(other.kind, colony, instead(rules, colony, None, other))
    return None


def is_costly(rules: ColonyRules, blunder: Blunder) -> bool:
    """Two short trials turn most away, and fresh pairs decide."""
    _, colony, orders, habit = blunder
    for dice, least in ((range(-20, -14), 0), (range(-14, 0), COSTLY), (range(PAIRS), COSTLY)):
        cost = Gain()
        for seed in dice:
            sound = play(rules, colony, None, seed=seed).chance
            cost = cost.plus(sound - play(rules, colony, orders, habit, seed=seed).chance)
        if cost.mean <= least:
            return False
    return cost.interval[0] > 0


def planted(rules: ColonyRules, seed: str) -> tuple[bool, float, str]:
    luck = Random(seed)
    for attempt in count():
        course = Course.of_bot(rules, Steward(), f"{seed}-{attempt}")
        blunder = drawn_blunder(course, luck)
        if blunder and is_costly(course.rules, blunder):
            break
    began = time.process_time()
    report = reviewed(Course.of_bot(rules, Blundering(blunder), f"{seed}-{attempt}"))
    found = any(
        each.kind == blunder.kind and not set(each.turns).isdisjoint(blunder.turns)
        for each in report.findings
    )
    what = f"{blunder.kind} on turn {blunder.colony.turn} of {seed}-{attempt}"
    return found, time.process_time() - began, what


def clean(rules: ColonyRules, seed: str) -> tuple[float, float | None]:
    """The greatest cost in chance that is shown and, if large, what fresh whole playouts say."""
    course, results = Course.of_bot(rules, Steward(), seed), dict[str, Result]()
    while tasks := due(course, results):
        results |= {task.key: work(course, task) for task in tasks}
    verdicts = Weighing(course, results).verdicts()
    shown = [v for v in verdicts if v.case.measure == "chance" and v.case.sign > 0 and v.low > 0]
    worst = max(shown, key=lambda each: each.gain, default=None)
    if not worst or worst.gain < COSTLY:
        return worst.gain if worst else 0, None

    def chance(other: Other, option: Option | None) -> float:
        trial = Trial(other.decision, 0, option, Look("truth", None), range(PAIRS))
        return fmean(work(course, trial).chances)

    return worst.gain, sum([chance(o, o.option) - chance(o, None) for o in worst.case.others])


def timed(rules: ColonyRules, seed: str, jobs: int | None) -> str:
    """A game that strays from the steward's in every other moon, as the pages would review it."""
    course = Course.of_bot(rules, Lapsing(Omitting(SetJobs, Trade), range(2, 100, 2)), seed)
    began = time.perf_counter()
    times = [time.perf_counter() - began for _ in on_cores(course, {}, jobs)]
    return f"{len(course.events)} moons: the graph in {times[0]:.1f} s, all in {times[-1]:.0f} s"


def lines(rules: ColonyRules, given: argparse.Namespace) -> Iterator[str]:
    for number in range(given.timed):
        yield timed(rules, f"{given.seed}-t{number}", given.jobs)
    with cores(given.jobs) as workers:
        tasks = [partial(planted, rules, f"{given.seed}-p{n}") for n in range(given.planted)]
        results = []
        for result in workers.results(tasks, Event()):
            results.append(result)
            yield f"  {'found' if result[0] else 'MISSED'}: {result[2]}"
        if results:
            found, seconds, _ = zip(*results, strict=True)
            yield f"Planted blunders among the findings: {sum(found)} of {len(found)}"
            yield f"A review's CPU time: mean {fmean(seconds):.0f} s, most {max(seconds):.0f} s"
        tasks = [partial(clean, rules, f"{given.seed}-c{n}") for n in range(given.clean)]
        if worst := sorted(workers.results(tasks, Event()), key=lambda each: each[0]):
            large = [(cost, truth) for cost, truth in worst if truth is not None]
            yield f"With none planted, 10 points or more are shown in {len(large)} of {len(worst)}"
            yield f"  the worst finding of each: {' '.join([f'{100 * c:.0f}' for c, _ in worst])}"
            yield f"  the large, played out: {' '.join([f'{100 * t:.0f}' for _, t in large])}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="frontier")
    parser.add_argument("--timed", type=int, default=2)
    parser.add_argument("--planted", type=int, default=20)
    parser.add_argument("--clean", type=int, default=20)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for line in lines(load_rules(arguments.rules), arguments):
        print(line, flush=True)

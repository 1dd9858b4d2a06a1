"""The forge's chance to hold, beside how often the horn is held when the forge goes on so.

In Moons 2 and 5 of each year of the steward's campaigns, one of the offered splits is kept as the
standing order and the game is played on to the horn, with every difficulty and event: once with no
other order but the usual standing ones, and once with the steward giving all the others.

    python benchmarks/odds.py [--rules frontier] [--games 100] [--seed 1]
"""

import argparse
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean

from msgspec.structs import replace

from ploughshare.bots import Steward, View, play_out
from ploughshare.colony import engine
from ploughshare.colony.commands import Command, Forge, Gather, SetStandingOrders
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.rules.drawing import drawn
from ploughshare.story.advice.bargain import Course, stand
from ploughshare.story.advice.splits import good_splits
from ploughshare.story.advice.standing import suggested_orders

MOONS = (2, 5)
BANDS = ((0.02, 0.35), (0.35, 0.65), (0.65, 0.9), (0.9, 1.01))


def after(rules: ColonyRules, colony: Colony, command: Command, fate: Fate) -> Colony:
    outcome = engine.step(rules, colony, command, fate)
    return outcome.state if isinstance(outcome, Done) else colony


def is_held(rules: ColonyRules, colony: Colony, fate: Fate, steward: Steward | None) -> bool:
    year = rules.calendar.year(colony.turn)
    while colony.threats.horn_year < year and colony.stage != "ended":
        view, waiting = View(rules, colony), (colony.turn, colony.stage, colony.choice)
        for command in steward.orders(view) if steward else ():
            if not isinstance(command, Forge):
                colony = view.colony = after(rules, colony, command, fate)
        if waiting == (colony.turn, colony.stage, colony.choice):
            colony = after(rules, colony, engine.way_on(rules, colony), fate)
    met = [each.held for each in colony.horns if each.year == year]
    return bool(met) and all(met)


def trials(rules: ColonyRules, seed: str, *, helped: bool) -> Iterator[tuple[float, bool]]:
    rules = drawn(rules, seed)
    fate, picks = Fate(seed), Random(seed)
    usual = StandingOrders() if helped else suggested_orders(rules)
    for command, done in play_out(rules, Steward(), seed):
        colony = done.state
        due = isinstance(command, Gather) and rules.calendar.moon(colony.turn) in MOONS
        if due and (splits := good_splits(rules, colony)):
            order = SetStandingOrders(replace(usual, forge=picks.choice(splits[1:] or splits)))
            colony = after(rules, colony, order, fate)
            if shown := stand(rules, colony, Course("standing")):
                steward = Steward() if helped else None
                yield float(shown.chance), is_held(rules, colony, fate, steward)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="frontier")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    rules = load_rules(given.rules)
    print("| Other orders | Chance shown | Trials | Shown, mean | Held | Standard error |")
    print("|---|---|---|---|---|---|")
    for name, helped in (("None", False), ("The steward's", True)):
        seeds = map(str, range(given.seed, given.seed + given.games))
        played = [each for seed in seeds for each in trials(rules, seed, helped=helped)]
        for low, high in (*BANDS, (0, 1.01)):
            if some := [each for each in played if low <= each[0] < high]:
                shown, held = map(fmean, zip(*some, strict=True))
                error = sqrt(held * (1 - held) / len(some))
                print(
                    f"| {name} | {low:.0%} to {min(high, 1):.0%} | {len(some)} "
                    f"| {shown:.0%} | {held:.0%} | {error:.0%} |"
                )


if __name__ == "__main__":
    main()

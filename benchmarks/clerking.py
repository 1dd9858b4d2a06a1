"""How many trades by hand a campaign needs, with and without the suggested standing orders.

The steward plays each seed three ways: trading as it likes; with the orders set, making by hand
only the deals that no order is there to make; and making no deal by hand at all.

    python benchmarks/clerking.py [--rules frontier] [--games 100] [--seed 1]
"""

import argparse
from collections.abc import Iterator
from statistics import fmean, median

from msgspec.structs import replace

from ploughshare.bots import Steward, View, play_out
from ploughshare.colony.commands import Command, SetStandingOrders, Trade
from ploughshare.colony.events import Traded
from ploughshare.rules import ColonyRules, load_rules
from ploughshare.story.advice.standing import suggested_orders


class Clerked:
    """The steward, with its buying and selling left to the standing orders."""

    def __init__(self, *, by_hand: bool) -> None:
        self._steward, self._by_hand = Steward(), by_hand

    def orders(self, view: View) -> Iterator[Command]:
        # Crews stay the steward's, so that only the trading differs.
        orders = replace(suggested_orders(view.rules), builders=0, newcomers=(), winter=False)
        if view.colony.standing_orders is None:
            yield SetStandingOrders(orders)
        for command in self._steward.orders(view):
            if isinstance(command, Trade):
                deal = view.rules.trade.deals[command.deal]
                if not self._by_hand or set(deal.get) <= {*orders.buy, "thalers"}:
                    continue
            if not view.check(command):
                yield command


def campaign(rules: ColonyRules, bot: Steward | Clerked, seed: int) -> tuple[bool, int, int, int]:
    """Whether it was won, its score, its trades by hand, and all its trades."""
    by_hand = trades = 0
    for command, done in play_out(rules, bot, str(seed)):
        by_hand += isinstance(command, Trade)
        trades += sum(isinstance(event, Traded) for event in done.events)
    ending = done.state.ending
    return bool(ending and ending.verdict == "won"), (ending and ending.score) or 0, by_hand, trades


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="frontier")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    rules = load_rules(given.rules)
    players = {
        "No orders": Steward,
        "Orders, and the rest by hand": lambda: Clerked(by_hand=True),
        "Orders alone": lambda: Clerked(by_hand=False),
    }
    print("| Trading | Won | Score | By hand, median | By hand, most | All trades, median |")
    print("|---|---|---|---|---|---|")
    for name, player in players.items():
        seeds = range(given.seed, given.seed + given.games)
        won, scores, by_hand, trades = zip(
            *[campaign(rules, player(), s) for s in seeds], strict=True
        )
        print(
            f"| {name} | {fmean(won):.0%} | {fmean(scores):.0f} "
            f"| {median(by_hand):.0f} | {max(by_hand)} | {median(trades):.0f} |"
        )


if __name__ == "__main__":
    main()

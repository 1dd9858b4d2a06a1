"""Ways to stray from the steward's game. A value is asked about just such colonies."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.bots import Bot, Steward, View
from ploughshare.bots.chance import RandomBot
from ploughshare.bots.counsel.leaning import Leaning
from ploughshare.bots.counsel.proposals import proposals
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_STOCKS


class Omitting:
    """The steward, but it never gives orders of these kinds."""

    def __init__(self, *kinds: type) -> None:
        self._steward, self._kinds = Steward(), kinds

    def orders(self, view: View) -> Iterator[Command]:
        # It thinks on a copy, since it would ask for ever for an order that is never carried out.
        for order, _ in self._steward.advise(view):
            if not isinstance(order, self._kinds) and view.check(order) is None:
                yield order


class Guessing:
    """The steward, but it answers every question by lot."""

    def __init__(self) -> None:
        self._steward = Steward()

    def orders(self, view: View) -> Iterable[Command]:
        asked = view.colony.stage in ("choice", "campaign", "navy")
        return (RandomBot() if asked else self._steward).orders(view)


class Lapsing:
    """The steward, with another player in its place for some turns."""

    def __init__(self, other: Bot, turns: range) -> None:
        self._steward, self._other, self.turns = Steward(), other, turns

    def orders(self, view: View) -> Iterable[Command]:
        return (self._other if view.colony.turn in self.turns else self._steward).orders(view)


class Lapse(NamedTuple):
    colony: Colony
    bot: Lapsing


_PLAYERS: tuple[tuple[Callable[[], Bot], int], ...] = (
    (partial(Steward, spear_share=0), 10),
    (partial(Steward, spear_share=1), 10),
    (partial(Steward, spear_share=0.5), 14),
    (partial(Omitting, do.Forge), 4),
    (partial(Omitting, do.Build), 8),
    (partial(Omitting, do.SetJobs), 6),
    (partial(Omitting, do.Trade, do.SetTax), 12),
    (partial(Steward, forbidden=["tax:light", "tax:fair"]), 6),
    (partial(Omitting, do.Trade), 6),
    (RandomBot, 2),
)
"""Each with the most moons that it lasts."""
_PLAN_MOONS = (3, 7)
_GUESSING_MOONS = (4, 12)
_WINDFALL = 8
"""The most that is gained or lost of a stock, beyond half of what there is."""


def other_orders(rules: ColonyRules, opening: Colony, luck: Random) -> Lapse:
    """Another player, one of counsel's plans, or a windfall or loss that takes no time."""
    turn, lot = opening.turn, luck.random()
    if lot < 0.15:
        stores = opening.stores
        stock = luck.choice([key for key in (*NATIVE_STOCKS, *stores.others) if stores[key] > 0])
        most = _WINDFALL + stores[stock] // 2
        change = max(-stores[stock], luck.choice((-1, 1)) * luck.randint(most // 2, most))
        changed = replace(opening, stores=stores.plus(stock, change))
        return Lapse(changed, Lapsing(Steward(), range(turn, turn)))
    if lot < 0.55 and (plans := proposals(rules, opening, ())):
        turns = range(turn, turn + luck.randint(*_PLAN_MOONS))
        plan = replace(luck.choice(plans), until=turns[-1])
        return Lapse(opening, Lapsing(Leaning([plan]), turns))
    player, longest = luck.choice(_PLAYERS)
    return Lapse(opening, Lapsing(player(), range(turn, turn + luck.randint(1, longest))))


def other_answers(rules: ColonyRules, opening: Colony, luck: Random) -> Lapse:
    """The steward never lets a Charter's own term slip, so only these show what that costs."""
    turns = range(opening.turn, opening.turn + luck.randint(*_GUESSING_MOONS))
    return Lapse(opening, Lapsing(Guessing(), turns))


Straying = Callable[[ColonyRules, Colony, Random], Lapse]
BRANCHES: tuple[Straying, ...] = (other_orders, other_orders, other_orders, other_answers)

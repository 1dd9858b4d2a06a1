"""A second opinion on the steward's orders for the present stage."""

from collections.abc import Iterator
from statistics import fmean
from typing import Literal

from msgspec import Struct

from ploughshare.bots.counsel.alternatives import Alternative, alternatives, instead
from ploughshare.bots.counsel.playouts import Playout, play
from ploughshare.bots.counsel.race import Effort, Gain, race
from ploughshare.bots.value import value_for
from ploughshare.colony.commands import Command
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules

PLAYOUTS = 160
_DECIDED = 0.05
"""With a chance this near to nought or one, orders are judged by the score."""
_FIRST_LOOK = 12
_HORIZON = 6
_LAST_MOONS = 10


class Weighed(Struct, frozen=True):
    alternative: Alternative
    orders: tuple[Command, ...]
    """All that it comes to at this stage, but for a last Gather or EndInvestment."""
    gain: float
    """Over the steward's orders."""
    low: float
    high: float


class Opinion(Struct, frozen=True):
    progress: float
    """From 0 to 1. The rest is filled in only at 1."""
    orders: tuple[Command, ...] = ()
    """The steward's."""
    chance: float = 0
    """To win, with the steward's orders."""
    measure: Literal["chance", "score"] = "chance"
    """Of every gain."""
    weighed: tuple[Weighed, ...] = ()
    """In order of their promise at a first look."""
    better: Weighed | None = None
    """The first, if it is clear of nought on playouts that were not used to pick it."""


def opinion(rules: ColonyRules, colony: Colony, playouts: int = PLAYOUTS) -> Iterator[Opinion]:
    """One for each playout, of which the last is the answer."""
    options = alternatives(rules, colony, None)
    value = value_for(rules)
    # The value misjudges a change of tax, and the last moons.
    whole = colony.stage == "work" or (rules.last_turn or 0) - colony.turn < _LAST_MOONS
    moons = None if whole else _HORIZON
    played: dict[tuple[Alternative | None, int], Playout] = {}

    def result(option: Alternative | None, dice: int) -> Playout:
        if (option, dice) not in played:
            played[option, dice] = play(
                rules, colony, None, option, seed=f"opinion {dice}", value=value, moons=moons
            )
        return played[option, dice]

    def so_far() -> Opinion:
        return Opinion(min(0.99, len(played) / playouts))

    for dice in range(_FIRST_LOOK):
        result(None, dice)
        yield so_far()
    decided = not _DECIDED < fmean([each.chance for each in played.values()]) < 1 - _DECIDED

    def trial(option: Alternative | None, dice: int) -> float:
        return result(option, dice).score if decided else result(option, dice).chance

    steps = race(trial, options, Effort(max(playouts * 3 // 5, 4 * len(options) + 4), doubt=2))
    try:
        while True:
            next(steps)
            yield so_far()
    except StopIteration as end:
        gains: dict[Alternative, Gain] = dict(end.value)
    options.sort(key=lambda each: -gains[each].mean)
    if confirmed := bool(options and gains[options[0]].mean > 0):
        fresh = Gain()
        for dice in range(-1, -1 - max(4, (playouts - len(played)) // 2), -1):
            as_given = trial(None, dice)
            yield so_far()
            fresh = fresh.plus(trial(options[0], dice) - as_given)
            yield so_far()
        gains[options[0]] = fresh
    weighed = [
        Weighed(each, instead(rules, colony, None, each), gains[each].mean, *gains[each].interval)
        for each in options
    ]
    yield Opinion(
        1,
        instead(rules, colony, None),
        fmean([each.chance for (option, _), each in played.items() if option is None]),
        "score" if decided else "chance",
        tuple(weighed),
        weighed[0] if confirmed and weighed[0].low > 0 else None,
    )

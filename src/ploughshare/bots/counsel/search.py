"""Where a search pays, and what it takes to move counsel from the steward's orders."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.counsel.alternatives import alternatives
from ploughshare.bots.counsel.amending import instead
from ploughshare.bots.counsel.playouts import moons_awaited, play
from ploughshare.bots.counsel.proposals import joined, proposals
from ploughshare.bots.counsel.race import Effort, Steps, race
from ploughshare.bots.value import value_for
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


class _Manner(NamedTuple):
    horizon: int
    """Moons, after which a playout stops at the value."""
    fewest: int
    """Pairs, before an option is judged."""
    share: float
    """Of the playouts that it is allowed."""


_USUAL = _Manner(horizon=4, fewest=3, share=1)
_AT_WAR = _Manner(horizon=3, fewest=2, share=0.5)
"""With warbands a moon costs four times as much to play, and a pair varies half as much."""
_LAST_MOONS = 8
"""In these it goes on to the end, which is near, and tells more truly than the value. An answer
that is longer in showing its worth is left to the steward."""
_IN_DOUBT = (0.02, 0.96)
_OFTEN, _SELDOM = 2, 6
"""Moons between proposals: with a value, and where every playout is whole."""
_LEAST_SPREAD = 0.01
"""Of a pair. Two or three may agree by chance."""
_LEAST_GAIN = 0.003
_SURE = 0.8
"""Standard errors by which a gain must be clear of nought."""


def is_in_doubt(rules: ColonyRules, opening: Colony) -> bool:
    """Nothing is spent on a game that is safe or lost, or that has no win to play for."""
    if not rules.last_turn or opening.charter:
        return False
    value = value_for(rules)
    return value is None or _IN_DOUBT[0] < value.chance(opening) < _IN_DOUBT[1]


def search(
    rules: ColonyRules, colony: Colony, kept: Sequence[Alternative], playouts: int
) -> Steps[Alternative | None]:
    """The alternative that does better than the steward, held to `kept`, if any does."""
    value = value_for(rules)
    manner = _AT_WAR if rules.warbands else _USUAL
    playouts = int(playouts * manner.share)
    moons = manner.horizon if (rules.last_turn or 0) - colony.turn >= _LAST_MOONS else None
    if colony.stage == "work":
        due = not moons or colony.turn % (_OFTEN if value else _SELDOM) == 0
        orders, options = None, proposals(rules, colony, kept) if due else []
    else:
        orders = instead(rules, colony, None, kept=kept)
        options, playouts = alternatives(rules, colony, orders), playouts // 2
        if value and moons:
            moons = max(moons, moons_awaited(rules, colony))
            options = options if moons <= _LAST_MOONS else []

    def trial(option: Alternative | None, dice: int) -> float:
        held, once = (joined(kept, option), None) if option and option.until else (kept, option)
        seed = f"counsel {colony.turn} {dice}"
        return play(
            rules, colony, orders, once, seed=seed, value=value, moons=moons, kept=held
        ).promise

    effort = Effort(playouts, manner.fewest, least=_LEAST_GAIN, drops_ties=True)
    gains = yield from race(trial, options, effort)
    sure = {
        option: gain.mean - _SURE * max(gain.error, _LEAST_SPREAD / sqrt(gain.pairs))
        for option, gain in gains.items()
        if gain.pairs
    }
    best = max(sure, key=sure.__getitem__, default=None)
    return best if best and sure[best] > 0 else None

"""Whether a value's chances come true, and the last shift that helps them to."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.bots.value.model import Weights
from ploughshare.lab.estimates import Estimate
from ploughshare.lab.fitting.games import Game

_Z = 1.96
_CAUTION = 5
"""It holds back the shift of a turn that few games reached."""


class Tenth(NamedTuple):
    lowest: float
    moons: int
    said: float
    won: Estimate


def chances(weights: Weights, game: Game) -> list[float]:
    return [weights.chance_of(weights.read(o.features), o.turn, o.left) for o in game.openings]


def levelled(weights: Weights, games: Sequence[Game]) -> Weights:
    """So that at each turn of these games, the mean chance is the share that were won."""
    by_turn: dict[int, list[tuple[float, float]]] = {}
    for game in games:
        for opening, said in zip(game.openings, chances(weights, game), strict=True):
            by_turn.setdefault(opening.turn, []).append((said, game.chance))
    # One step of Newton's method, which is enough for a few points.
    shifts = {
        turn: sum([won - said for said, won in each])
        / (_CAUTION + sum([said * (1 - said) for said, _ in each]))
        for turn, each in by_turn.items()
    }
    return replace(weights, by_turn={turn: round(each, 3) for turn, each in shifts.items()})


def tenths(said: Sequence[Sequence[float]], games: Sequence[Game]) -> list[Tenth]:
    """`said` has each game's `chances`. A tenth in which none fell is left out."""
    found = []
    for tenth in range(10):
        within = [[c for c in each if min(9, int(c * 10)) == tenth] for each in said]
        if moons := sum(map(len, within)):
            results = [(len(each), game.won) for each, game in zip(within, games, strict=True)]
            found.append(Tenth(tenth / 10, moons, sum(map(sum, within)) / moons, _mean(results)))
    return found


def luck(said: Sequence[Sequence[float]], games: Sequence[Game]) -> Estimate:
    """Of a whole game: its result, less the chance at its founding."""
    return _mean([(1, game.won - each[0]) for each, game in zip(said, games, strict=True)])


def _mean(weighted: Sequence[tuple[int, float]]) -> Estimate:
    """A game's moons share its result, so the interval counts games and not moons."""
    whole = sum([count for count, _ in weighted])
    mean = sum([count * value for count, value in weighted]) / whole
    reach = _Z * sqrt(sum([(count * (value - mean)) ** 2 for count, value in weighted])) / whole
    return Estimate(mean, mean - reach, mean + reach)

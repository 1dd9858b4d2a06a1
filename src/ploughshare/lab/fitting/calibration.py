"""Whether a value's chances come true."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from ploughshare.bots.value.model import Weights
from ploughshare.lab.estimates import Estimate
from ploughshare.lab.fitting.games import Game

_Z = 1.96


class Tenth(NamedTuple):
    lowest: float
    moons: int
    said: float
    won: Estimate


def chances(weights: Weights, game: Game) -> list[float]:
    return [weights.chance_of(weights.read(each.features), each.left) for each in game.openings]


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

"""The fitted value: a network of one hidden layer, small enough to run as plain Python."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from operator import mul

from msgspec import Struct

from ploughshare.bots.value.features import features, moons_left
from ploughshare.colony.score import score
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


class Unit(Struct, frozen=True):
    bias: float
    weights: tuple[float, ...]

    def __call__(self, inputs: Sequence[float]) -> float:
        total: float = self.bias + sum(map(mul, self.weights, inputs))
        return total


class Weights(Struct, frozen=True):
    """What `ploughshare fit` writes."""

    rules: str
    games: int
    names: tuple[str, ...]
    """Of the features, in the order of each hidden unit's weights."""
    hidden: tuple[Unit, ...]
    chance: Unit
    """Log odds, before `sureness`."""
    gain: Unit
    """The score still to come, in parts of `span`."""
    by_turn: Mapping[int, float] = {}
    """Log odds that are added, so that no moon seems luckier than another in the mean."""

    def read(self, named: Mapping[str, float]) -> list[float]:
        """The features and then the hidden units."""
        inputs = [named.get(name, 0.0) for name in self.names]
        return inputs + [max(0.0, unit(inputs)) for unit in self.hidden]

    def chance_of(self, read: Sequence[float], turn: int, left: int) -> float:
        odds = self.chance(read) * sureness(left) + self.by_turn.get(turn, 0)
        return 1 / (1 + exp(min(30, -odds)))


def sureness(left: float) -> float:
    """The same lead counts for more as the moons run out."""
    return 5 / sqrt(left + 4)


def span(left: float) -> float:
    return left + 3


class Value:
    """What the steward would make of a colony at a moon's opening. Exact once it has ended."""

    def __init__(self, rules: ColonyRules, weights: Weights) -> None:
        self._rules, self._weights = rules, weights
        self._last: tuple[Colony, list[float]] | None = None

    def chance(self, colony: Colony) -> float:
        if ending := colony.charter or colony.ending:
            return float(ending.verdict == "won")
        left = moons_left(self._rules, colony)
        return self._weights.chance_of(self._read(colony), colony.turn, left)

    def score(self, colony: Colony) -> float:
        if ending := colony.charter or colony.ending:
            return ending.score or 0
        to_come = self._weights.gain(self._read(colony)) * span(moons_left(self._rules, colony))
        return (score(self._rules, colony) or 0) + to_come

    def _read(self, colony: Colony) -> list[float]:
        """The chance and the score are mostly asked for together."""
        last = self._last
        if last is None or last[0] is not colony:
            last = self._last = colony, self._weights.read(features(self._rules, colony))
        return last[1]

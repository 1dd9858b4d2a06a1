"""Means and shares with their intervals. Sums are whole numbers, so their order never shows."""

from dataclasses import dataclass, field
from math import copysign, inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

from ploughshare.lab.game_record import Campaign

USUAL = 0.95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def is_clear_of_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def share(count: int, among: int) -> Estimate:
    """With Wilson's interval, which stays honest near none and all."""
    if not among:
        return Estimate(0, 0, 1)
    z = _z(USUAL)
    middle = (count + z * z / 2) / (among + z * z)
    reach = z * sqrt(count * (among - count) / among + z * z / 4) / (among + z * z)
    low, high = middle - reach if count else 0.0, middle + reach if count < among else 1.0
    return Estimate(count / among, low, high)


@dataclass
class Sample:
    size: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.size += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.size if self.size else 0.0

    @property
    def deviation(self) -> float:
        if self.size < 2:
            return 0.0
        return sqrt((self.size * self.squares - self.total**2) / (self.size * (self.size - 1)))

    @property
    def t(self) -> float:
        """How many standard errors the mean lies above zero."""
        if self.size < 2 or not self.total:
            return 0.0
        error = self.deviation / sqrt(self.size)
        return self.mean / error if error else copysign(inf, self.total)

    def estimate(self, confidence: float = USUAL) -> Estimate:
        """The mean, with Student's interval."""
        from scipy.special import stdtrit

        if self.size < 2:
            return Estimate(self.mean, -inf, inf)
        errors = float(stdtrit(self.size - 1, (1 + confidence) / 2))
        reach = errors * self.deviation / sqrt(self.size)
        return Estimate(self.mean, self.mean - reach, self.mean + reach)


@dataclass
class Contrast:
    """One way of playing less another, game by game on the same dice."""

    scores: Sample = field(default_factory=Sample)
    wins: Sample = field(default_factory=Sample)

    def add(self, one: Campaign, other: Campaign) -> None:
        self.scores.add(one.score - other.score)
        self.wins.add(one.won - other.won)

    def win_rate(self, confidence: float = USUAL) -> Estimate:
        """With Agresti and Min's interval, which has width even if no game turned out otherwise."""
        pairs, turned, net = self.wins.size + 2, self.wins.squares + 1, self.wins.total
        reach = _z(confidence) * sqrt(turned - net * net / pairs) / pairs
        low, high = max(-1.0, net / pairs - reach), min(1.0, net / pairs + reach)
        return Estimate(self.wins.mean, low, high)


def _z(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)

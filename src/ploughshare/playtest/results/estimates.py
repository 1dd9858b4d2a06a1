"""Intervals and power. Every number given to these functions stands for one tester."""

from bisect import bisect_left
from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist, fmean, variance

from msgspec import Struct
from msgspec.structs import replace

ALPHA = 0.05
POWER = 0.8
ASSUMED_SPREAD = 1.5
"""A standard deviation in points, to plan with until the study can tell its own."""
ROUNDING_SPREAD = sqrt(2 / 12)
"""What rounding two ratings adds to their difference. A few who agree are not certainty."""

_FEWEST_DEGREES = 6
_LARGEST_GROUP = 100_000

Values = Sequence[float]


class Estimate(Struct, frozen=True):
    value: float
    interval: tuple[float, float] | None = None


class Contrast(Struct, frozen=True):
    """A difference between two variants, which rests on two groups of testers."""

    within: bool
    """The groups are the two orders of play. Otherwise they are the two variants."""
    groups: tuple[int, int]
    difference: Estimate | None = None
    order_effect: Estimate | None = None
    """How much higher a variant scores when it is met second."""
    spread: float | None = None


def mean(values: Values, least_spread: float = 0) -> Estimate | None:
    if len(values) < 2:
        return Estimate(values[0]) if values else None
    error = max(sqrt(variance(values)), least_spread) / sqrt(len(values))
    return _estimate(fmean(values), error, len(values) - 1, ALPHA)


def share(count: int, among: int) -> Estimate | None:
    """With the exact (Clopper–Pearson) interval."""
    if not among:
        return None
    from scipy.stats import binomtest

    low, high = binomtest(count, among).proportion_ci(1 - ALPHA)
    return Estimate(count / among, (float(low), float(high)))


def crossover(
    met_first: Values, met_second: Values, alpha: float = ALPHA, least_spread: float = 0
) -> Contrast:
    """From each tester's own A minus B, grouped by when they met A."""
    return across_orders([met_first], [met_second], alpha, least_spread)


def across_orders(
    met_first: Sequence[Values], met_second: Sequence[Values], alpha: float, least_spread: float
) -> Contrast:
    """Each side has its testers by order of play.

    The orders weigh the same whatever their sizes, so an effect of order cancels.
    """
    sides, cells = (met_first, met_second), [*met_first, *met_second]
    groups = sum(map(len, met_first)), sum(map(len, met_second))
    if not all(cells):
        return Contrast(True, groups)
    first, second = (fmean(map(fmean, side)) for side in sides)
    degrees = sum(groups) - len(cells)
    squares = sum((len(each) - 1) * variance(each) for each in cells if each[1:])
    spread = max(sqrt(squares / degrees), least_spread) if degrees else None
    error = (spread or 0) / 2 * sqrt(sum(1 / len(s) ** 2 / len(each) for s in sides for each in s))
    difference = _estimate((first + second) / 2, error, degrees, alpha)
    order_effect = _estimate((second - first) / 2, error, degrees, ALPHA)
    return Contrast(True, groups, difference, order_effect, spread)


def between(one: Values, other: Values, alpha: float = ALPHA, least_spread: float = 0) -> Contrast:
    """Welch's comparison of two sets of testers."""
    groups = len(one), len(other)
    if min(groups) < 2:
        return Contrast(False, groups, Estimate(fmean(one) - fmean(other)) if all(groups) else None)
    variances = [max(variance(each), least_spread**2) for each in (one, other)]
    parts = [each / size for each, size in zip(variances, groups, strict=True)]
    weights = sum(part**2 / (size - 1) for part, size in zip(parts, groups, strict=True))
    degrees = sum(parts) ** 2 / weights if weights else 0
    difference = _estimate(fmean(one) - fmean(other), sqrt(sum(parts)), degrees, alpha)
    return Contrast(False, groups, difference, spread=sqrt(fmean(variances)))


def between_shares(one: Values, other: Values, alpha: float, least_spread: float) -> Contrast:
    """For yeses and noes: Newcombe's score interval, which unlike t holds near none and all."""
    contrast = between(one, other, alpha, least_spread)
    if min(contrast.groups) < 2:
        return contrast
    first, second = fmean(one), fmean(other)
    (our_low, our_high), (their_low, their_high) = _wilson(one, alpha), _wilson(other, alpha)
    below = hypot(first - our_low, their_high - second)
    above = hypot(our_high - first, second - their_low)
    gap = first - second
    return replace(contrast, difference=Estimate(gap, (gap - below, gap + above)))


def planning_spread(contrast: Contrast) -> float | None:
    """The upper 80% limit of the spread seen, since small samples often understate it.

    None while there are too few testers to tell.
    """
    degrees = sum(contrast.groups) - 2
    if contrast.spread is None or degrees < _FEWEST_DEGREES:
        return None
    from scipy.stats import chi2

    return contrast.spread * sqrt(degrees / float(chi2.ppf(0.2, degrees)))


def power(spread: float, groups: tuple[int, int], within: bool, alpha: float = ALPHA) -> float:
    """The chance that a true difference of 1 is found."""
    from scipy.stats import nct, t

    degrees = sum(groups) - 2
    needed = t.ppf(1 - alpha / 2, degrees)
    return float(nct.sf(needed, degrees, 1 / _error(spread, groups, within)))


def group_needed(
    contrast: Contrast, alpha: float = ALPHA, worth: float = 1, assumed: float = ASSUMED_SPREAD
) -> int:
    """The size that both groups must reach, to detect a difference of `worth` with 80% power."""
    spread = (planning_spread(contrast) or assumed) / worth
    one, other = contrast.groups

    def enough(size: int) -> bool:
        return power(spread, (max(one, size), max(other, size)), contrast.within, alpha) >= POWER

    return bisect_left(range(_LARGEST_GROUP), True, lo=2, key=enough)


def _wilson(answers: Values, alpha: float) -> tuple[float, float]:
    seen, pull = fmean(answers), NormalDist().inv_cdf(1 - alpha / 2) ** 2 / len(answers)
    reach = sqrt(pull * (seen * (1 - seen) + pull / 4))
    return (seen + pull / 2 - reach) / (1 + pull), (seen + pull / 2 + reach) / (1 + pull)


def _error(spread: float, groups: tuple[int, int], within: bool) -> float:
    return spread * sqrt(1 / groups[0] + 1 / groups[1]) / (2 if within else 1)


def _estimate(value: float, error: float, degrees: float, alpha: float) -> Estimate:
    # With no spread to go by, an interval of no width would claim certainty.
    if not error:
        return Estimate(value)
    from scipy.stats import t

    reach = error * float(t.ppf(1 - alpha / 2, degrees))
    return Estimate(value, (value - reach, value + reach))

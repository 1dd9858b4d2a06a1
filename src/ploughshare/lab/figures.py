"""Estimates as they are printed, in the terminal and in reports alike."""

from math import isinf

from ploughshare.lab.estimates import Estimate
from ploughshare.lab.tally import Tally


def percent(share: float) -> str:
    return f"{share:.1%}"


def rate(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def mean(estimate: Estimate) -> str:
    return _ranged(estimate, "z.0f")


def change(estimate: Estimate) -> str:
    return _ranged(estimate, "+z.0f" if abs(estimate.value) >= 10 else "+z.1f")


def points(estimate: Estimate) -> str:
    """A change in a rate, in percentage points."""
    return change(Estimate(*(100 * each for each in estimate)))


def success(tally: Tally) -> str:
    """What the tally's win rate is a rate of."""
    return "Charter won" if tally.judged else "Still standing"


def _ranged(estimate: Estimate, form: str) -> str:
    value, low, high = (format(each, form).replace("-", "−") for each in estimate)
    return value if isinf(estimate.low) else f"{value} ({low} to {high})"

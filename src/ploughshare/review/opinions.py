"""Counsel's second opinion, as work for a run and in words."""

import time
from collections.abc import Generator

from ploughshare.bots.counsel.opinion import Opinion, Weighed, opinion
from ploughshare.colony.state.colony import Colony
from ploughshare.review.deeds import Way, deed
from ploughshare.review.options import forged
from ploughshare.review.report import Measure
from ploughshare.rules import ColonyRules


def opinions(rules: ColonyRules, colony: Colony, seconds: float) -> Generator[Opinion]:
    """How far it has come, this often, and last its answer."""
    until = time.monotonic() + seconds
    for so_far in opinion(rules, colony):
        if so_far.progress >= 1 or time.monotonic() >= until:
            yield so_far
            until = time.monotonic() + seconds


def course_of(rules: ColonyRules, colony: Colony, answer: Opinion, weighed: Weighed) -> str:
    """What sets it apart from the steward's orders, as in "forging 3 spears"."""
    other, stewards = (
        Way([(colony, orders)], forged(rules, orders)) for orders in (weighed.orders, answer.orders)
    )
    told = deed(rules, weighed.alternative.kind, other, stewards)
    return f"{told.doing} {told.what}"


def gain(weighed: Weighed, measure: Measure) -> str:
    figures = (weighed.gain, weighed.low, weighed.high)
    mean, low, high = (round(each * (100 if measure == "chance" else 1), 1) for each in figures)
    unit = "in the score" if measure == "score" else "of the chance to win"
    return f"about {mean:g} points {unit}, and probably from {low:g} to {high:g}"

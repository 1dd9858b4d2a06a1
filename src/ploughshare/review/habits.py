"""From each option's gain to the cases that are worth a closer look."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ploughshare.review.options import Option
from ploughshare.review.report import Measure

_LONGEST = 13
"""Decisions in one habit."""
_GAP = 3
"""Moons from one of them to the next, at most."""
_TOLL = 0.003
"""Each must gain this much to earn its place, so that a habit does not trail off into noise."""


class Other(NamedTuple):
    """One option, at one decision."""

    decision: int
    turn: int
    number: int
    option: Option

    @property
    def kind(self) -> str:
        return self.option.alternative.kind if self.option.alternative else ""


class Case(NamedTuple):
    others: tuple[Other, ...]
    measure: Measure
    sign: int = 1
    """1 if the other way seems better, and -1 if the player's does."""
    is_grave: bool = False
    """It may have decided the game, and is worth more playouts."""


def faults(gains: Mapping[Other, float], measure: Measure) -> list[Case]:
    """The most promising first. No two blame the same orders."""
    trends: dict[object, list[Other]] = {}
    for other in [each for each in gains if each.kind]:
        trends.setdefault(other.option.trend or other, []).append(other)
    runs = [run for others in trends.values() for run in _runs(others, gains)]
    cases, blamed = [], set[tuple[int, str]]()
    for run in sorted(runs, key=lambda run: -sum([gains[each] - _TOLL for each in run])):
        if blamed.isdisjoint(orders := [(each.decision, each.kind) for each in run]):
            blamed.update(orders)
            cases.append(Case(tuple(run), measure))
    return cases


def best_decisions(gains: Mapping[Other, float], measure: Measure) -> list[Case]:
    """Those at which even the best other way would have lost most."""
    worse = [each for each in _best_of_each_kind(gains) if gains[each] < 0]
    return [Case((each,), measure, -1) for each in sorted(worse, key=gains.__getitem__)]


def _best_of_each_kind(gains: Mapping[Other, float]) -> list[Other]:
    """In the order of the decisions."""
    best: dict[tuple[int, str], Other] = {}
    for other in [each for each in gains if each.kind]:
        rival = best.setdefault((other.decision, other.kind), other)
        if gains[other] > gains[rival]:
            best[other.decision, other.kind] = other
    return list(best.values())


def _runs(others: Sequence[Other], gains: Mapping[Other, float]) -> Iterator[Sequence[Other]]:
    """The run that gains most, and then the same of what lies before it and after."""
    best, span = 0.0, None
    for first in range(len(others)):
        total = 0.0
        for last in range(first, min(len(others), first + _LONGEST)):
            if last > first and others[last].turn - others[last - 1].turn > _GAP:
                break
            if (total := total + gains[others[last]] - _TOLL) > best:
                best, span = total, (first, last + 1)
    if span:
        yield others[span[0] : span[1]]
        yield from _runs(others[: span[0]], gains)
        yield from _runs(others[span[1] :], gains)

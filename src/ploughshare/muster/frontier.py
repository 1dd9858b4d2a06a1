"""The frontier of Harvest against lives: every plan that is best at some price of a life."""

from bisect import bisect
from fractions import Fraction
from functools import reduce
from itertools import chain, pairwise
from operator import add
from typing import NamedTuple

from msgspec import Struct

from ploughshare.muster.odds import Odds, Prospect
from ploughshare.muster.plan import Line, Plan, windows
from ploughshare.muster.solver import TooLarge, best_line, most_spears
from ploughshare.rules import Fault

MOST_SPEARS = 50
MOST_CHOICES = 400
"""Spears that could matter, times turns on which the raid may come."""


class Rung(Struct, frozen=True):
    """The best plan for every price above `above`, up to and including `up_to`."""

    above: Fraction
    up_to: Fraction | None
    plan: Plan
    prospect: Prospect


Frontier = list[Rung]
"""From the most Harvest to the fewest lost."""


class _Corner(NamedTuple):
    line: Line
    prospect: Prospect


def frontier(odds: Odds) -> Frontier:
    """Raises TooLarge, before any work is done."""
    _check_size(odds)
    # Each line of a plan is chosen on its own, and the plan changes wherever one of them does.
    by_window = [_corners(odds, dates) for dates in windows(odds.rules)]
    bends = [[_tie(a.prospect, b.prospect) for a, b in pairwise(each)] for each in by_window]
    prices = sorted(set(chain(*bends)))
    rungs = []
    for above, up_to in zip([Fraction(0), *prices], [*prices, None], strict=True):
        chosen = [each[bisect(at, above)] for each, at in zip(by_window, bends, strict=True)]
        lines, shares = zip(*chosen, strict=True)
        rungs.append(Rung(above, up_to, lines, reduce(add, shares)))
    return rungs


def _corners(odds: Odds, dates: tuple[int, ...]) -> list[_Corner]:
    """At the price where two best lines tie, either a third beats both or they are neighbours."""

    def best(life: Fraction) -> _Corner:
        line = best_line(odds, life, dates)
        return _Corner(line, odds.prospect((line,)))

    found, pending = [best(Fraction(0))], [best(_beyond_price(odds))]
    while pending:
        bolder, safer = found[-1].prospect, pending[-1].prospect
        if bolder.lost == safer.lost:
            pending.pop()
        elif bolder.harvest == safer.harvest:
            found[-1] = pending.pop()
        elif (between := best(tie := _tie(bolder, safer))).prospect.value(tie) > bolder.value(tie):
            pending.append(between)
        else:
            found.append(pending.pop())
    return found


def value_at(rungs: Frontier, life: Fraction) -> Fraction:
    return rungs[bisect(rungs, life, key=lambda rung: rung.above) - 1].prospect.value(life)


def harvest_at(rungs: Frontier, lost: Fraction) -> Fraction:
    """The most Harvest to be had for no more than this loss, mixing two plans if need be."""
    rung = next(rung for rung in rungs if rung.prospect.lost <= lost)
    return rung.prospect.harvest + rung.above * (lost - rung.prospect.lost)


def _tie(bolder: Prospect, safer: Prospect) -> Fraction:
    return (bolder.harvest - safer.harvest) / (bolder.lost - safer.lost)


def _beyond_price(odds: Odds) -> Fraction:
    """A price at which the slightest chance of one life outweighs all the Harvest there is."""
    chances = odds.throws * sum(odds.date_ways.values())
    return Fraction(chances * odds.rules.iron * odds.rules.turns + 1)


def _check_size(odds: Odds) -> None:
    spears, dates = most_spears(odds.rules), len(odds.date_ways)
    if spears > MOST_SPEARS or spears * dates > MOST_CHOICES:
        problem = (
            f"{spears} spears could matter, on {dates} possible raid turns. The frontier takes at "
            f"most {MOST_SPEARS} spears, and {MOST_CHOICES} for spears times turns; narrow "
            "`raid_turn` or `raid_strength`, or use `ploughshare muster solve` for a single price"
        )
        raise TooLarge([Fault("", problem)])

"""The plan that makes the most of expected Harvest, less a price for each settler lost.

A plan is settled by its `Stock` on each turn that the raid may come, and its value is a sum
with one term for each turn's spears and one for the iron withheld. So the best is found
backwards, a turn at a time.

Because each term reads one number, and each constraint bounds one number by another, taking the
smaller of two best plans' stocks on every turn gives a best plan too. There is therefore one
best plan with the least of everything: the fewest spears, made latest, with the least iron left
over. Taking the least stock that loses nothing, turn by turn, finds it.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import inf
from operator import add

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.muster import arithmetic
from ploughshare.muster.engine import must_forge_all
from ploughshare.muster.odds import Odds, Outcome, Prospect
from ploughshare.muster.plan import Line, Plan, Stock, line_through, pays_knowing_date, windows
from ploughshare.rules import Fault, MusterRules, RulesError
from ploughshare.rules.faults import OutOfRange

MOST_TURNS = 60
MOST_SETTLERS = 150
MOST_STRENGTHS = 500
"""Different totals that the Strength dice can show."""

_LIFE = re.compile(r"[0-9]{1,9}(\.[0-9]{0,9}|/0{0,8}[1-9][0-9]{0,8})?|\.[0-9]{1,9}")

_Table = list[list[float]]
"""Values by iron withheld, then by spears. They are whole numbers, or -inf where barred."""


class TooLarge(RulesError):
    """The rules can be played, but are past what the solver will take on."""


class Solution(Struct, frozen=True):
    life: Fraction
    value: Fraction
    date_worth: Fraction
    """What being told the raid's turn at the start would add to the value."""
    plan: Plan
    prospect: Prospect
    outcomes: list[Outcome]


def parse_life(text: str) -> Fraction:
    """Read the price of a life. Raises ValueError with the cause."""
    tidy = re.sub(r"\s*/\s*", "/", text.strip())
    if not _LIFE.fullmatch(tidy):
        raise ValueError(
            f"“{text[:30]}” is not a price for a life; give 0 or more, in up to nine digits, "
            "written as 3, 0.5 or 1/2"
        )
    return Fraction(tidy)


def solve(rules: MusterRules, life: Fraction) -> Solution:
    """Raises TooLarge, before any work is done."""
    odds = odds_within_limits(rules)
    plan = best_plan(odds, life)
    prospect = odds.prospect(plan)
    value = prospect.value(life)
    worth = Fraction(0)
    if not pays_knowing_date(rules):
        told = Odds(replace(rules, raid_turn_known=True))
        worth = told.prospect(best_plan(told, life)).value(life) - value
    return Solution(life, value, worth, plan, prospect, odds.outcomes(plan))


def odds_within_limits(rules: MusterRules) -> Odds:
    strengths = rules.raid_strength.highest - rules.raid_strength.lowest + 1
    faults = [
        Fault(f"muster.{key}", f"the solver takes at most {most} {things}, not {given}")
        for key, things, given, most in (
            ("turns", "turns", rules.turns, MOST_TURNS),
            ("settlers", "settlers", rules.settlers, MOST_SETTLERS),
            ("raid_strength", "different totals", strengths, MOST_STRENGTHS),
        )
        if given > most
    ]
    if faults:
        raise TooLarge(faults)
    return Odds(rules)


def for_solver(faults: Iterable[Fault]) -> list[Fault]:
    """A rules file's faults, with the solver's limits in place of the game's wider ones."""
    limits = {"muster.turns": MOST_TURNS, "muster.settlers": MOST_SETTLERS}
    return [
        Fault(each.key, f"is out of range; the solver takes from 1 to {limits[each.key]}")
        if isinstance(each, OutOfRange) and each.key in limits
        else each
        for each in faults
    ]


def most_spears(rules: MusterRules) -> int:
    """Past this many, a spear has no iron, no bearer or no raider to meet."""
    wanted = min(rules.raid_strength.highest, rules.iron * rules.raid_turn.highest)
    return arithmetic.defenders(rules.settlers, max(0, wanted))


def best_plan(odds: Odds, life: Fraction) -> Plan:
    if life < 0:
        raise ValueError("the price of a life cannot be below 0")
    return tuple(best_line(odds, life, dates) for dates in windows(odds.rules))


def best_line(odds: Odds, life: Fraction, dates: tuple[int, ...]) -> Line:
    rules = odds.rules
    if len(dates) == 1:
        # With the raid certain to come, iron left over is never better than a plough.
        values = list(map(add, *_turn_values(odds, life, dates, dates[0])))
        spears = values.index(max(values))
        return line_through(rules, dates, [Stock(spears, spears)])

    tables: list[_Table] = []
    for turn in reversed(dates):
        table = _table(rules, *_turn_values(odds, life, dates, turn))
        if tables:
            _add_best_sequel(table, tables[-1], rules.iron)
        tables.append(table)

    stocks = [Stock(0, rules.iron * (dates[0] - 1))]
    for table in reversed(tables):
        stocks.append(_least_best(table, stocks[-1].spears, stocks[-1].withheld + rules.iron))
    return line_through(rules, dates, stocks[1:])


def _turn_values(
    odds: Odds, life: Fraction, dates: tuple[int, ...], turn: int
) -> tuple[list[int], list[int]]:
    """What this turn's spears, and its iron withheld, add to a plan's value (times a constant)."""
    rules = odds.rules
    counts = range(min(most_spears(rules), rules.iron * turn) + 1)
    next_score = odds.score[turn + 1]

    # Spears count if the raid comes now, and can then never be the next turn's ploughs.
    for_spears = [
        odds.date_ways[turn]
        * (
            life.denominator * (odds.later_in_all(turn, n) - odds.throws * n * next_score)
            - life.numerator * odds.parts * odds.lost_in_all(n)
        )
        for n in counts
    ]
    # Unless the raid has come already, iron withheld misses its turn as a plough.
    waiting = life.denominator * odds.throws * sum(odds.date_ways[d] for d in dates if d >= turn)
    missed = [odds.forgone(turn, n) if turn == dates[0] else n * odds.score[turn] for n in counts]
    for_withheld = [waiting * (n * next_score - missed[n]) for n in counts]
    return for_spears, for_withheld


def _table(rules: MusterRules, for_spears: list[int], for_withheld: list[int]) -> _Table:
    counts = range(len(for_spears))
    if must_forge_all(rules):
        return [[*[-inf] * n, for_spears[n] + for_withheld[n]] for n in counts]
    return [[value + for_withheld[n] for value in for_spears[: n + 1]] for n in counts]


def _add_best_sequel(table: _Table, sequels: _Table, iron: int) -> None:
    """Add to each stock the best of the next turn: no fewer spears, and `iron` more withheld."""
    within_reach: _Table = []
    best: list[float] = []
    for row in sequels:
        or_more_spears = list(accumulate(reversed(row), max))[::-1]
        best = [a if a > b else b for a, b in zip_longest(best, or_more_spears, fillvalue=-inf)]
        within_reach.append(best)
    for withheld, row in enumerate(table):
        best = within_reach[min(withheld + iron, len(sequels) - 1)]
        row[:] = [now if now == -inf else now + then for now, then in zip(row, best, strict=False)]


def _least_best(table: _Table, fewest_spears: int, most_withheld: int) -> Stock:
    choices = range(fewest_spears, min(most_withheld + 1, len(table)))
    # Of equals, `max` and `index` both take the first.
    withheld = max(choices, key=lambda n: max(table[n][fewest_spears:]))
    row = table[withheld]
    return Stock(row.index(max(row[fewest_spears:]), fewest_spears), withheld)

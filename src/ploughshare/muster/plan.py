"""A plan: what to do at every point that a season can reach.

Until the horn a player learns nothing except that it has not yet sounded, so a plan is a list
of allocations. After the raid nothing is left to fear, and all iron becomes ploughs at once.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.muster import arithmetic
from ploughshare.muster.engine import must_forge_all
from ploughshare.muster.season import Allocate
from ploughshare.rules import MusterRules


class Line(Struct, frozen=True):
    """The allocations from turn 1, for a raid on any of `dates`."""

    dates: tuple[int, ...]
    allocations: tuple[Allocate, ...]
    called: int | None = None
    """Defenders to call, where they are paid for at the horn."""

    @property
    def spears(self) -> int:
        """All that it forges, if the raid comes as late as it can."""
        return sum(each.spears for each in self.allocations)


Plan = tuple[Line, ...]
"""One line, or one for each date where the player pays knowing it. Earliest first."""


class Stock(NamedTuple):
    """What has been held back from ploughs by the end of a turn."""

    spears: int
    withheld: int
    """The spears, and the iron left over."""


def pays_knowing_date(rules: MusterRules) -> bool:
    return rules.raid_turn_known or rules.payment == "horn"


def windows(rules: MusterRules) -> list[tuple[int, ...]]:
    """The raid's possible turns, in groups that the player cannot tell apart when paying."""
    dates = tuple(range(rules.raid_turn.lowest, rules.raid_turn.highest + 1))
    return [(date,) for date in dates] if pays_knowing_date(rules) else [dates]


def iron_left(rules: MusterRules, line: Line) -> list[int]:
    """The iron left over after each of a line's allocations."""
    return list(accumulate(rules.iron - each.ploughs - each.spears for each in line.allocations))


def line_through(rules: MusterRules, dates: tuple[int, ...], stocks: Sequence[Stock]) -> Line:
    """The line that has these stocks on these dates, and holds nothing back before it must."""
    lead_up = []
    for turn in range(1, dates[0]):
        withheld = max(0, stocks[0].withheld - rules.iron * (dates[0] - turn))
        lead_up.append(Stock(withheld if must_forge_all(rules) else 0, withheld))
    return _line(rules, dates, [*lead_up, *stocks])


def arming(rules: MusterRules, spears_by: Callable[[int], int]) -> Plan:
    """The plan that leaves no iron over, and has `spears_by(turn)` spears as each turn ends."""
    counts = [spears_by(turn) for turn in range(1, rules.raid_turn.highest + 1)]
    stocks = [Stock(count, count) for count in counts]
    return tuple(_line(rules, dates, stocks[: dates[-1]]) for dates in windows(rules))


def just_in_time(rules: MusterRules, spears: int) -> Plan:
    """So many spears, or as many as the iron allows, made no sooner than they may be needed."""

    def line(dates: tuple[int, ...]) -> Line:
        counts = [min(spears, rules.iron * date) for date in dates]
        return line_through(rules, dates, [Stock(count, count) for count in counts])

    return tuple(map(line, windows(rules)))


def spears_first(rules: MusterRules, plan: Plan) -> Plan:
    """The same spears, forged before any plough."""

    def line_hurried(line: Line) -> Line:
        counts = [min(line.spears, rules.iron * turn) for turn in range(1, line.dates[-1] + 1)]
        return _line(rules, line.dates, [Stock(count, count) for count in counts])

    return tuple(map(line_hurried, plan))


def a_turn_late(rules: MusterRules, plan: Plan) -> Plan:
    """The same plan, begun after a turn of ploughs."""
    ploughs = Allocate(ploughs=rules.iron)
    return tuple(replace(line, allocations=(ploughs, *line.allocations[:-1])) for line in plan)


def banked(plan: Plan) -> Plan:
    """The same plan, but with nothing forged until the raid may come."""

    def line_banked(line: Line) -> Line:
        first = line.dates[0]
        early = line.allocations[:first]
        at_once = Allocate(sum(a.ploughs for a in early), sum(a.spears for a in early))
        idle = (Allocate(),) * (first - 1)
        return replace(line, allocations=(*idle, at_once, *line.allocations[first:]))

    return tuple(map(line_banked, plan))


def _line(rules: MusterRules, dates: tuple[int, ...], stocks: Sequence[Stock]) -> Line:
    if rules.payment == "horn":
        called = arithmetic.defenders(rules.settlers, stocks[-1].spears)
        return Line(dates, (Allocate(ploughs=rules.iron),) * len(stocks), called)
    allocations = [
        Allocate(rules.iron - (now.withheld - was.withheld), now.spears - was.spears)
        for was, now in zip([Stock(0, 0), *stocks], stocks, strict=False)
    ]
    return Line(dates, tuple(allocations))

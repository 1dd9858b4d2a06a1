"""Circles of trades, and of work, that end with more than they began with.

A deal may give and get several goods, so this is a linear programme and not a walk round a
graph. It is solved exactly: floats would miss a slight gain, or see one in a fair circle.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import gcd, lcm

from msgspec import Struct

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.amounts import as_dice, constant
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.faults import Fault
from ploughshare.rules.keys import NATIVE_YIELDS, Stock
from ploughshare.rules.values import Amount, Goods

_MOST_NAMED = 10
_MOST_STEPS = 2_000_000
"""Cells of the simplex table worked out, in one whole search."""
_NEVER_TOGETHER = (("market", "homeland"), ("neighbours",))
"""Barter ends when the market opens (K1), so a circle does without one or the other."""
_BOUNDS = {
    "jobs": "hands and places",
    "buildings": "how many buildings stand",
    "recipes": "what the forge can work in a moon",
    "forge": "what the forge can work in a moon",
}

_Change = Mapping[Stock, int | Fraction]
"""What one exchange does to the stores."""


class Circle(Struct, frozen=True):
    lots: Mapping[str, int]
    """How often each exchange is made. A deal goes by its key, and work by its dotted key."""
    gain: Mapping[Stock, int]

    @property
    def last_deal(self) -> str:
        """Without it the circle does not close."""
        return list(self.lots)[-1]

    def warning(self) -> Fault:
        steps = ", ".join(f"{lots} × `{key}`" for key, lots in self.lots.items())
        gain = " and ".join(f"{amount} {stock}" for stock, amount in self.gain.items())
        work = dict.fromkeys(_BOUNDS[key.partition(".")[0]] for key in self.lots if "." in key)
        if not work:
            problem = f"a circle of trades gains {gain} for nothing: {steps}"
            return Fault("trade.deals", f"{problem}; worsen one of its rates")
        problem = f"a circle of work gains {gain} each time round: {steps}"
        return Fault(self.last_deal, f"{problem}; it is bounded by {', and by '.join(work)}")


class _TooIntricate(Exception):
    """The search has taken all the steps that it is allowed."""


def gaining_circles(rules: ColonyRules) -> Iterator[Circle]:
    """Of deals alone."""
    with suppress(_TooIntricate):
        yield from _Search().circles(rules, {})


def circle_warnings(rules: ColonyRules) -> Iterator[Fault]:
    """Of deals alone, and then of those that need a job, a building or the forge.

    Work that takes nothing is plain labour, and closes no circle.
    """
    try:
        yield from (each.warning() for each in _Search().circles(rules, dict(_work(rules))))
    except _TooIntricate:
        problem = "the search for circles was cut short, as so many goods are exchanged together"
        yield Fault("trade.deals", f"{problem}; there may be more")


def _work(rules: ColonyRules) -> Iterator[tuple[str, _Change]]:
    """A worker's or a building's moon, or one ware, as it is before any modifier."""
    for key, job in rules.jobs.items():
        # The engine's own jobs yield more than their records say, and are plain labour.
        if any(job.takes.values()) and key not in NATIVE_YIELDS:
            gives = {stock: _mean(rules, amount) for stock, amount in job.gives.items()}
            yield f"jobs.{key}", _change(job.takes, gives)
    for key, building in rules.buildings.items():
        if any(building.takes.values()):
            yield f"buildings.{key}", _change(building.takes, building.gives)
    for ware, ore in rules.forge.ore.items():
        yield f"forge.ore.{ware}", _change({"ore": ore}, {ware: 1})
    for key, recipe in rules.recipes.items():
        if any(recipe.takes.values()):
            yield f"recipes.{key}", _change(recipe.takes, recipe.gives or {key: 1})


def _mean(rules: ColonyRules, amount: Amount | tuple[int, ...]) -> Fraction:
    """One that reads the colony or the worker cannot be known, and counts as nothing."""
    if isinstance(amount, tuple):
        return Fraction(sum(amount), len(amount))
    if dice := as_dice(amount):
        return max(Fraction(0), Fraction(dice.lowest + dice.highest, 2))
    known = isinstance(amount, int) or all(path[0] == "rules" for path in names_in(amount))
    return Fraction(max(0, constant(rules, amount)) if known else 0)


def _change(taken: Goods, given: _Change) -> _Change:
    return {stock: given.get(stock, 0) - taken.get(stock, 0) for stock in (*taken, *given)}


class _Search:
    def __init__(self) -> None:
        self._steps = 0

    def circles(self, rules: ColonyRules, work: dict[str, _Change]) -> Iterator[Circle]:
        """Each circle's last exchange is set aside before the next is sought."""
        partners = {key: deal.partner for key, deal in rules.trade.deals.items()}
        deals = {key: _change(deal.give, deal.get) for key, deal in rules.trade.deals.items()}
        for others, shut in product([{}, work] if work else [work], _NEVER_TOGETHER):
            for _ in range(_MOST_NAMED):
                offered = {key: each for key, each in deals.items() if partners[key] not in shut}
                if not (circle := self._shortest(offered | others)):
                    break
                yield circle
                del (others if circle.last_deal in others else deals)[circle.last_deal]

    def _shortest(self, exchanges: Mapping[str, _Change]) -> Circle | None:
        """A gaining circle from which no exchange can be spared, in whole lots and whole goods."""
        mix = self._most_gainful(exchanges)
        for spared in list(mix):
            if spared in mix:
                mix = self._most_gainful({k: exchanges[k] for k in mix if k != spared}) or mix
        if not mix:
            return None
        stocks = dict.fromkeys(stock for key in mix for stock in exchanges[key])
        net = {s: sum(x * exchanges[key].get(s, 0) for key, x in mix.items()) for s in stocks}
        parts = [*mix.values(), *net.values()]
        scale = Fraction(lcm(*(x.denominator for x in parts)), gcd(*(x.numerator for x in parts)))
        lots = {key: int(share * scale) for key, share in mix.items()}
        return Circle(lots, {stock: int(amount * scale) for stock, amount in net.items() if amount})

    def _most_gainful(self, exchanges: Mapping[str, _Change]) -> dict[str, int]:
        """The proportions of a mix that gains most and loses no stock; empty if none gains."""
        stocks = dict.fromkeys(stock for change in exchanges.values() for stock in change)
        whole = lcm(*(x.denominator for change in exchanges.values() for x in change.values()))
        losses = [[int(-whole * each.get(s, 0)) for each in exchanges.values()] for s in stocks]
        gains = [int(whole * sum(each.values())) for each in exchanges.values()]
        mix = self._maximise(gains, [*losses, [1] * len(exchanges)], [0] * len(losses) + [1])
        return {key: share for key, share in zip(exchanges, mix, strict=False) if share}

    def _maximise(self, worth: list[int], uses: list[list[int]], limits: list[int]) -> list[int]:
        """The simplex method: the x ≥ 0 with uses·x ≤ limits and most worth·x, if over 0.

        The whole table shares one denominator, the last pivot, so it and x are kept in whole
        numbers. Most limits are 0, so ties abound; Bland's rule (the lowest index) stops cycling.
        """
        size, slacks = len(worth), range(len(limits))
        table = [[*uses[i], *(int(i == j) for j in slacks), limits[i]] for i in slacks]
        table.append([-each for each in worth] + [0] * (len(limits) + 1))
        basis, last = [size + i for i in slacks], 1
        while (enters := next((j for j, x in enumerate(table[-1][:-1]) if x < 0), -1)) >= 0:
            self._steps += len(table) * len(table[0])
            if self._steps > _MOST_STEPS:
                raise _TooIntricate
            *_, leaves = min(
                (Fraction(table[i][-1], table[i][enters]), basis[i], i)
                for i in slacks
                if table[i][enters] > 0
            )
            kept, pivot = table[leaves], table[leaves][enters]
            table = [
                [(x * pivot - row[enters] * k) // last for x, k in zip(row, kept, strict=True)]
                for row in table
            ]
            table[leaves], basis[leaves], last = kept, enters, pivot
        solved = {column: table[i][-1] for i, column in enumerate(basis)}
        return [solved.get(column, 0) for column in range(size)] if table[-1][-1] else []

"""Circles of trades that end with more than they began with.

A deal may give and get several goods, so this is a linear programme and not a walk round a
graph. It is solved in fractions: floats would miss a slight gain, or see one in a fair circle.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct

from ploughshare.rules.colony import ColonyRules, Deal
from ploughshare.rules.faults import Fault
from ploughshare.rules.keys import Stock

_MOST_NAMED = 10


class Circle(Struct, frozen=True):
    lots: Mapping[str, int]
    """How often each exchange is made."""
    gain: Mapping[Stock, int]

    @property
    def last_deal(self) -> str:
        """Without it the circle does not close."""
        return list(self.lots)[-1]

    def warning(self) -> Fault:
        trades = ", ".join(f"{lots} × `{deal}`" for deal, lots in self.lots.items())
        gain = " and ".join(f"{amount} {stock}" for stock, amount in self.gain.items())
        problem = f"a circle of trades gains {gain} for nothing: {trades}; worsen one of its rates"
        return Fault("trade.deals", problem)


def gaining_circles(rules: ColonyRules) -> Iterator[Circle]:
    """Each circle's last deal is set aside before the next is sought."""
    # Barter ends when the market opens (K1), so no circle runs through both.
    for barter in (True, False):
        deals = {
            k: d for k, d in rules.trade.deals.items() if (d.partner == "neighbours") == barter
        }
        for _ in range(_MOST_NAMED):
            if not (lots := _shortest(deals)):
                break
            net = {s: sum(n * _net(deals[key], s) for key, n in lots.items()) for s in rules.stocks}
            circle = Circle(lots, {stock: amount for stock, amount in net.items() if amount})
            yield circle
            del deals[circle.last_deal]


def _net(deal: Deal, stock: Stock) -> int:
    return deal.get.get(stock, 0) - deal.give.get(stock, 0)


def _shortest(deals: Mapping[str, Deal]) -> dict[str, int]:
    """A gaining circle from which no deal can be spared; empty if there is none."""
    lots = _most_gainful(deals)
    for spared in list(lots):
        lots = _most_gainful({key: deals[key] for key in lots if key != spared}) or lots
    return lots


def _most_gainful(deals: Mapping[str, Deal]) -> dict[str, int]:
    """The mix of one lot in all that gains most and loses no stock, in whole lots."""
    stocks = dict.fromkeys(stock for deal in deals.values() for stock in (*deal.give, *deal.get))
    losses = [[-_net(deal, stock) for deal in deals.values()] for stock in stocks]
    gains = [-sum(column) for column in zip(*losses, strict=True)]
    best, mix = _maximise(gains, [*losses, [1] * len(deals)], [0] * len(losses) + [1])
    if not best:
        return {}
    scale = Fraction(lcm(*(x.denominator for x in mix)), gcd(*(x.numerator for x in mix)))
    return {key: int(share * scale) for key, share in zip(deals, mix, strict=True) if share}


def _maximise(
    worth: list[int], uses: list[list[int]], limits: list[int]
) -> tuple[Fraction, list[Fraction]]:
    """The simplex method: the most of worth·x, with uses·x ≤ limits and x ≥ 0.

    Most limits are 0, so ties abound; Bland's rule (the lowest index) keeps it from cycling.
    """
    size, slacks = len(worth), range(len(limits))
    rows = [[*uses[i], *(int(i == j) for j in slacks), limits[i]] for i in slacks]
    rows.append([-each for each in worth] + [0] * (len(limits) + 1))
    table = [[Fraction(each) for each in row] for row in rows]
    basis = [size + i for i in slacks]
    while (enters := next((j for j, x in enumerate(table[-1][:-1]) if x < 0), None)) is not None:
        *_, leaves = min(
            (table[i][-1] / table[i][enters], basis[i], i) for i in slacks if table[i][enters] > 0
        )
        pivot = [each / table[leaves][enters] for each in table[leaves]]
        table = [
            [x - row[enters] * p for x, p in zip(row, pivot, strict=True)] if row[enters] else row
            for row in table
        ]
        table[leaves], basis[leaves] = pivot, enters
    solved = {column: table[i][-1] for i, column in enumerate(basis)}
    return table[-1][-1], [solved.get(column, Fraction(0)) for column in range(size)]

"""Circles of trades, and of work, that end with more than they began with.

A deal may give and get several goods, so this is a linear programme and not a walk round a
graph. It is solved in fractions: floats would miss a slight gain, or see one in a fair circle.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.amounts import as_dice, constant
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.faults import Fault
from ploughshare.rules.keys import NATIVE_YIELDS, Stock
from ploughshare.rules.values import Amount, Goods

_MOST_NAMED = 10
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


def gaining_circles(rules: ColonyRules) -> Iterator[Circle]:
    """Of deals alone."""
    return _circles(rules, {})


def working_circles(rules: ColonyRules) -> Iterator[Circle]:
    """Those that need a job, a building or the forge, and bring back all that it takes.

    Work that takes nothing is plain labour, and closes no circle.
    """
    circles = _circles(rules, dict(_work(rules)))
    return (circle for circle in circles if "." in circle.last_deal)


def _circles(rules: ColonyRules, work: dict[str, _Change]) -> Iterator[Circle]:
    """Each circle's last exchange is set aside before the next is sought, deals alone first."""
    deals = {key: _change(deal.give, deal.get) for key, deal in rules.trade.deals.items()}
    for others in ({}, work) if work else ({},):
        # Barter ends when the market opens (K1), so no circle runs through both.
        for shut in (("market", "homeland"), ("neighbours",)):
            for _ in range(_MOST_NAMED):
                open_ = {k: v for k, v in deals.items() if rules.trade.deals[k].partner not in shut}
                if not (circle := _shortest(open_ | others)):
                    break
                yield circle
                del (others if circle.last_deal in others else deals)[circle.last_deal]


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


def _shortest(exchanges: Mapping[str, _Change]) -> Circle | None:
    """A gaining circle from which no exchange can be spared, in whole lots and whole goods."""
    mix = _most_gainful(exchanges)
    for spared in list(mix):
        if spared in mix:
            mix = _most_gainful({key: exchanges[key] for key in mix if key != spared}) or mix
    if not mix:
        return None
    stocks = dict.fromkeys(stock for key in mix for stock in exchanges[key])
    net = {s: sum(x * exchanges[key].get(s, 0) for key, x in mix.items()) for s in stocks}
    parts = [*mix.values(), *net.values()]
    scale = Fraction(lcm(*(x.denominator for x in parts)), gcd(*(x.numerator for x in parts)))
    lots = {key: int(share * scale) for key, share in mix.items()}
    return Circle(lots, {stock: int(amount * scale) for stock, amount in net.items() if amount})


def _most_gainful(exchanges: Mapping[str, _Change]) -> dict[str, Fraction]:
    """The mix of one lot in all that gains most and loses no stock."""
    stocks = dict.fromkeys(stock for change in exchanges.values() for stock in change)
    losses = [[-change.get(stock, 0) for change in exchanges.values()] for stock in stocks]
    gains = [sum(change.values()) for change in exchanges.values()]
    best, mix = _maximise(gains, [*losses, [1] * len(exchanges)], [0] * len(losses) + [1])
    return {key: share for key, share in zip(exchanges, mix, strict=True) if share and best}


def _maximise(
    worth: list[int | Fraction], uses: list[list[int | Fraction]], limits: list[int]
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

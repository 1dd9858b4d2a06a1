"""What a forge that goes on in one way makes of a forecast moon's hours and stores."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ploughshare.colony.orders.forge import needs, needs_beyond, recipes
from ploughshare.colony.standing.split import behind
from ploughshare.colony.state.colony import Colony
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock, Ware
from ploughshare.rules.values import Goods
from ploughshare.story.advice.coming import Moon

Wares = Mapping[Ware, int]
Counts = tuple[tuple[str, int], ...]
"""Wares or goods, in a form that can be a key."""


class Worked(NamedTuple):
    change: Goods = {}
    """To the stores, by all the moons so far."""
    made: Counts | None = None
    """All that has been made, if the order is of shares, which fill the forge as a standing one."""


def worked(rules: ColonyRules, moon: Moon, wares: Wares, so_far: Worked) -> Worked:
    """After as much of this order as one more moon allows."""
    if not wares:
        return so_far
    order, stores, before = tuple(wares.items()), moon.at_forge.stores, so_far.change
    # What is more than the forge could use makes no difference, so most moons are alike.
    most = _most_taken(rules, order, moon.hours)
    goods = tuple([(s, min(n, stores[s] + before.get(s, 0))) for s, n in most])
    change, made = _moons_work(rules, order, so_far.made, moon.hours, moon.unstoked, goods)
    return Worked({**before, **{s: before.get(s, 0) + n for s, n in change.items()}}, made)


@cached
def _most_taken(rules: ColonyRules, order: Counts, hours: int) -> Counts:
    return tuple(needs_beyond(rules, {ware: hours for ware, _ in order}, 0)[1].items())


@cached
def _moons_work(
    rules: ColonyRules, order: Counts, made: Counts | None, hours: int, unstoked: int, goods: Counts
) -> Worked:
    wares, stores = dict(order), dict(goods)

    def fits(some: Wares) -> bool:
        work, taken = needs_beyond(rules, some, unstoked)
        return work <= hours and all(stores[stock] >= n for stock, n in taken.items() if n)

    tally = Counter(dict(made or ()))
    if made is not None or not fits(wares):
        some: Counter[Ware] = Counter()
        for _ in range(sum(wares.values()) if made is None else hours):
            tried = (w for w in behind(wares, tally) if fits({**some, w: some[w] + 1}))
            if not (ware := next(tried, None)):
                break
            some[ware] += 1
            tally[ware] += 1
        wares = some
    change = _net(rules, wares, needs_beyond(rules, wares, unstoked)[1])
    return Worked(change, None if made is None else tuple(tally.items()))


def net(rules: ColonyRules, colony: Colony, wares: Wares) -> dict[Stock, int]:
    """What forging these does to the stores."""
    return _net(rules, wares, needs(rules, colony, wares)[1])


def _net(rules: ColonyRules, wares: Wares, taken: Goods) -> dict[Stock, int]:
    change = {stock: -amount for stock, amount in taken.items()}
    for ware, count in wares.items():
        for stock, amount in recipes(rules)[ware].gives.items():
            change[stock] = change.get(stock, 0) + amount * count
    return change

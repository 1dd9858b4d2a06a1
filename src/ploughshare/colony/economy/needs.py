"""What the colony needs in order to live (S2, P1, P2) and to prosper (P5)."""

from bisect import bisect_left

from msgspec import Struct
from msgspec.structs import astuple

from ploughshare.colony.content.modifiers import modified
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.colony.state.town import amenities
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.values import Goods


def rounded_up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)


def times(goods: Goods, count: int) -> Goods:
    return goods if count == 1 else {stock: amount * count for stock, amount in goods.items()}


def cannot_pay(stores: Stores, cost: Goods, times: int = 1) -> ColonyRefusal | None:
    for stock, amount in cost.items():
        if stores[stock] < amount * times:
            return Refusal("short", stock, need=amount * times, have=stores[stock])
    return None


def inhabited_houses(rules: ColonyRules, colony: Colony) -> int:
    beds = amenities(rules, colony.town).beds_in_largest
    size = colony.size
    return min(len(beds), bisect_left(beds, size) + 1) if size else 0


def homeless(rules: ColonyRules, colony: Colony) -> int:
    return max(0, colony.size - amenities(rules, colony.town).beds)


def meal(rules: ColonyRules, colony: Colony) -> int:
    """The Food that the colony eats in a turn."""
    people = rules.population
    if people.feeding == "settlers":
        families = rounded_up(colony.size, people.family)
    else:
        outdoors = rounded_up(homeless(rules, colony), people.family)
        families = inhabited_houses(rules, colony) + outdoors
    return modified(rules, colony, "meal", people.food * families)


def firewood(rules: ColonyRules, colony: Colony) -> int:
    """The Lumber that the colony burns in a winter turn."""
    return rules.population.firewood * inhabited_houses(rules, colony)


class Prosperity(Struct, frozen=True):
    """P5's checklist."""

    taxed: bool
    no_camp: bool
    no_blockade: bool
    no_feud: bool
    fed: bool
    warm: bool
    housed: bool
    food_in_store: bool
    lumber_in_store: bool

    @property
    def met(self) -> bool:
        return all(astuple(self))

"""The sums that a prototype's play and its solver share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from ploughshare.rules.prototypes import Chain, PrototypeRules, Raid, folded

Stock = tuple[int, ...]
"""A count of each of `PrototypeRules.goods`."""
IRON, WOOD, CHARCOAL, PLOUGHS, SPEARS = range(5)
"""Places in a stock. The gear follows."""


class Ware(NamedTuple):
    key: str
    place: int
    cost: tuple[int, int, int]
    """Iron, wood and charcoal, with the forge's fuel."""


class Crews(Struct, frozen=True, forbid_unknown_fields=True):
    """Everyone else grows food."""

    wood: int = 0
    charcoal: int = 0


def wares(rules: PrototypeRules) -> list[Ware]:
    fuel = rules.chain.fuel if rules.chain else 0
    costs = (rules.plough.cost, rules.spear.cost, *(each.cost for each in rules.gear.values()))
    return [
        Ware(rules.goods[place], place, (cost.iron, cost.wood, cost.charcoal + fuel * cost.iron))
        for place, cost in enumerate(costs, PLOUGHS)
    ]


def first_stock(rules: PrototypeRules) -> Stock:
    return tuple(rules.start.get(key, 0) for key in rules.goods)


def moved(stock: Stock, place: int, by: int) -> Stock:
    return (*stock[:place], stock[place] + by, *stock[place + 1 :])


def forged(stock: Stock, ware: Ware, count: int) -> Stock:
    left = [have - count * each for have, each in zip(stock, ware.cost, strict=False)]
    return moved((*left, *stock[PLOUGHS:]), ware.place, count)


def affordable(stock: Stock, ware: Ware, limit: int | None) -> int:
    most = min(have // each for have, each in zip(stock, ware.cost, strict=False) if each)
    return most if limit is None else min(most, limit // ware.cost[IRON])


def laboured(chain: Chain, stock: Stock, crews: Crews) -> Stock:
    """The wood is below 0 if the burners had too little."""
    wood = min(chain.store, stock[WOOD] + crews.wood * chain.wood - crews.charcoal)
    charcoal = min(chain.store, stock[CHARCOAL] + crews.charcoal * chain.charcoal)
    return (stock[IRON], wood, charcoal, *stock[PLOUGHS:])


def unfed(chain: Chain, settlers: int, crews: Crews) -> int:
    return max(0, settlers - (settlers - crews.wood - crews.charcoal) * chain.food)


def useful_crews(chain: Chain, settlers: int) -> list[Crews]:
    """All but those that only overflow the store, the smallest first."""
    found = [
        Crews(cutters, burners)
        for burners in range(min(settlers, -(-chain.store // chain.charcoal)) + 1)
        for cutters in range(min(settlers - burners, -(-(chain.store + burners) // chain.wood)) + 1)
    ]
    return sorted(found, key=lambda each: each.wood + each.charcoal)


def income(rules: PrototypeRules, settlers: int, shares: int, rolled: int) -> tuple[int, int]:
    """A turn's iron, and the shares left to carry (M8)."""
    if rules.income == "fixed":
        return rolled, 0
    return divmod(shares + settlers * rolled, rules.settlers)


def keeps_iron(rules: PrototypeRules) -> bool:
    return rules.carry_over and rules.payment == "forge"


def gear_against(rules: PrototypeRules, raid: Raid) -> dict[int, int]:
    """What a piece adds against this raid, by its place in a stock, for those that add any."""
    return {
        place: piece.defence
        for place, piece in enumerate(rules.gear.values(), SPEARS + 1)
        if piece.defence and (not piece.against or folded(raid.name) in map(folded, piece.against))
    }


def defence(rules: PrototypeRules, raid: Raid, defenders: int, stock: Sequence[int]) -> int:
    worn = gear_against(rules, raid).items()
    return defenders * rules.spear.defence + sum(n * min(stock[at], defenders) for at, n in worn)


def breakages(rules: PrototypeRules) -> dict[int, Fraction]:
    return rules.breakage.odds() if rules.breakage else {0: Fraction(1)}


def season_and_turn(rules: PrototypeRules, turn: int) -> tuple[int, int]:
    """Turns are counted on through the seasons. Both of these count from 1."""
    before, within = divmod(turn - 1, rules.turns)
    return before + 1, within + 1


def plough_score(rules: PrototypeRules, turn: int) -> int:
    """What a plough has yet to score on this turn, in parts of which `turns` make 1 Harvest."""
    if rules.plough_scoring == "per_turn":
        return rules.plough.worth * (rules.all_turns + 1 - turn)
    return rules.plough.worth * rules.turns * (rules.seasons + 1 - season_and_turn(rules, turn)[0])


def hunger_score(rules: PrototypeRules, settlers: int, crews: Crews) -> int:
    """What the unfed cost, in the same parts."""
    chain = rules.chain
    return chain.hunger * rules.turns * unfed(chain, settlers, crews) if chain else 0

"""F2. A year's ploughing wears out a share of the ploughs."""

from ploughshare.colony.content.modifiers import bonus
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock


def is_due(rules: ColonyRules, turn: int) -> bool:
    """It comes with the year's last reaping, and so before that moon's forging."""
    return rules.forge.wears > 0 and rules.calendar.moon(turn) == rules.calendar.open_moons


def one_in(rules: ColonyRules, colony: Colony) -> int:
    """0 if none wears out."""
    return max(1, rules.forge.wears + bonus(rules, colony, "wears")) if rules.forge.wears else 0


def gear(rules: ColonyRules) -> list[Stock]:
    """All that wears. Gear that is also borne breaks in fights instead."""
    return ["ploughs", *[s for s, each in rules.gear.items() if each.harvest and not each.borne]]


def worn(rules: ColonyRules, colony: Colony, stores: Stores) -> dict[Stock, int]:
    """What a year would wear out of these stores."""
    if not (share := one_in(rules, colony)):
        return {}
    return {stock: count for stock in gear(rules) if (count := stores[stock] // share)}

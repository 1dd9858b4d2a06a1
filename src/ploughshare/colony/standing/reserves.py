"""How much of a stock is "needed", so that a reserve can grow with the colony."""

from msgspec.structs import replace

from ploughshare.colony.economy import needs
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.state.colony import Colony, ThisMoon
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock

SPARE_TOOLS = 3
"""For newcomers."""


def to_buy(rules: ColonyRules, colony: Colony, orders: StandingOrders, stock: Stock) -> int:
    reserve = orders.buy.get(stock, 0)
    return needed_now(rules, colony, stock) if reserve == "needed" else reserve


def to_keep(rules: ColonyRules, colony: Colony, orders: StandingOrders, stock: Stock) -> int:
    """Never less than is bought, and with what the plans wait for on top."""
    reserve = orders.sell[stock]
    kept = needed_this_year(rules, colony, stock) if reserve == "needed" else reserve
    planned = sum([rules.buildings[each.kind].cost.get(stock, 0) for each in colony.plans])
    return max(kept, to_buy(rules, colony, orders, stock)) + planned


def needed_now(rules: ColonyRules, colony: Colony, stock: Stock) -> int:
    """For one moon's work and living, and to draw newcomers (P5)."""
    counts = colony.people.counts
    used = sum([job.takes.get(stock, 0) * counts[key] for key, job in rules.jobs.items()])
    for kind, count in colony.town.counts.items():
        used += rules.buildings[kind].takes.get(stock, 0) * count
    match stock:
        case "food":
            return used + needs.meal(rules, colony) * (1 + rules.arrivals.meals_in_store)
        case "lumber":
            used += needs.firewood(rules, colony) * rules.calendar.is_winter(colony.turn)
            return used + rules.arrivals.lumber_per_house * needs.inhabited_houses(rules, colony)
        case "ore":
            return used + capacity(rules, replace(colony, moon=ThisMoon()))
        case "tools" if rules.work.needs_tools:
            return used + counts["lumberjack"] + counts["miner"] + SPARE_TOOLS
    return used


def needed_this_year(rules: ColonyRules, colony: Colony, stock: Stock) -> int:
    """Also for what is left of the winter, and for any one building."""
    calendar = rules.calendar
    winter = min(calendar.winter_moons, calendar.moons - calendar.moon(colony.turn))
    living = {"food": needs.meal(rules, colony), "lumber": needs.firewood(rules, colony)}
    dearest = max([each.cost.get(stock, 0) for each in rules.buildings.values()], default=0)
    return needed_now(rules, colony, stock) + winter * living.get(stock, 0) + dearest

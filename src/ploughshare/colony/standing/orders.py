"""Setting the standing orders, and following them once the player's own have been given."""

from ploughshare.colony.commands import SetStandingOrders
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.standing import dealing, hands, plans, split
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

LARGEST = 9999
"""Of any number in the orders."""


def check_set(rules: ColonyRules, colony: Colony, given: SetStandingOrders) -> ColonyRefusal | None:
    return check_orders(rules, given.orders)


def check_orders(rules: ColonyRules, orders: StandingOrders) -> ColonyRefusal | None:
    unknown = [
        *[(stock, "stock to sell") for stock in orders.sell if not dealing.selling(rules, stock)],
        *[(stock, "stock to buy") for stock in orders.buy if not dealing.buying(rules, stock)],
        *[(job, "job") for job in orders.newcomers if job not in rules.jobs],
        *[(ware, "ware") for ware in orders.forge if ware not in recipes(rules)],
    ]
    if unknown:
        return Refusal("unknown", *unknown[0])
    for job in hands.NOT_BY_ORDER:
        if job in orders.newcomers:
            return Refusal("not_by_order", job)
    reserves = [n for n in (*orders.sell.values(), *orders.buy.values()) if n != "needed"]
    crews = orders.builders, len(orders.newcomers)
    for number in (*reserves, *crews, *orders.forge.values(), orders.purse):
        if not 0 <= number <= LARGEST:
            return Refusal("out_of_range", "a number in the orders", str(number), 0, LARGEST)
    return None


def set_orders(step: Step, given: SetStandingOrders) -> None:
    before, orders = step.colony.standing_orders, given.orders
    if before is None or before.forge != orders.forge:
        step.set(split_made={})
    step.set(standing_orders=None if orders == StandingOrders() else orders)


def before_the_moon_ends(step: Step) -> None:
    """What is bought can be built with or forged, and what those need is not sold."""
    orders = step.colony.standing_orders or StandingOrders()
    by_hand = step.colony.moon.traded
    dealing.buy(step, orders, by_hand)
    plans.lay_out(step, last_call=True)
    split.work(step)
    dealing.sell(step, orders, by_hand)

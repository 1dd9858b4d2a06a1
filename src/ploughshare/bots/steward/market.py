"""Buying what is short, and selling what is over."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.colony.commands import Trade
from ploughshare.colony.orders.trade import deals_a_turn
from ploughshare.rules.keys import Stock


def buy(now: Outlook, stock: Stock, amount: int, reason: str) -> Iterator[Order]:
    """Get this much more, the cheapest way first, as far as the moon's deals go."""
    view, knowledge = now.view, now.knowledge
    for order, give, gets in (knowledge.deals if now.town.market else knowledge.barters)[stock]:
        while _can_spare(now, give):
            if refusal := view.check(order):
                if refusal.reason in ("no_deals_left", "embargo"):
                    return
                break
            yield order, reason
            amount -= gets
            if amount <= 0:
                return


def _can_spare(now: Outlook, goods: tuple[tuple[Stock, int], ...]) -> bool:
    stores = now.view.colony.stores
    return all(getattr(stores, stock) - amount >= _kept(now, stock) for stock, amount in goods)


def _kept(now: Outlook, stock: Stock) -> int:
    """How much of a stock is never traded away."""
    if stock == "food":
        return now.food_wanted
    if stock == "lumber":
        return now.lumber_wanted
    if stock in ("thalers", "trinkets", "firearms") or (stock == "ore" and not now.forging):
        return 0
    return now.view.colony.stores[stock]


def provision(now: Outlook) -> Iterator[Order]:
    """Food and firewood for this moon, and the reserve that draws newcomers."""
    colony = now.view.colony
    if colony.taxed_moons < now.rules.arrivals.taxed_moons:
        if (short := now.meal - colony.stores.food) > 0:
            yield from buy(now, "food", short, "The colony eats {meal} Food this moon.")
        return
    drought = colony.moon.crop // now.rules.drought.lose_one_in
    if (short := now.food_needed + drought - colony.stores.food) > 0:
        reason = "Newcomers come only if {food_needed} Food is in store, drought or no."
        yield from buy(now, "food", short, reason)
    if (short := now.lumber_needed - now.view.colony.stores.lumber) > 0:
        yield from buy(now, "lumber", short, "The houses need {lumber_needed} Lumber in store.")


def tools_short(now: Outlook) -> int:
    """Tools turn a poor job into a lumberjack's."""
    if not now.rules.work.needs_tools:
        return 0
    colony = now.view.colony
    counts, stores = colony.people.counts, colony.stores
    wanted = counts["lumberjack"] + counts["miner"] + counts["idle"] + counts["gatherer"]
    if stores.food > now.food_wanted:
        wanted += counts["hunter"]
    wanted = max(wanted, int(now.size * habits.TOOL_SHARE) + habits.SPARE_TOOLS)
    return min(habits.TOOLS_BOUGHT, wanted - stores.tools) if now.left >= habits.TOOL_MOONS else 0


def sell(now: Outlook) -> Iterator[Order]:
    """Whatever deals are left turn what is over into Thalers."""
    view = now.view
    deals = min(deals_a_turn(now.rules, view.colony) - view.colony.moon.deals, habits.MOST_SALES)
    for order, give, _ in now.knowledge.deals["thalers"]:
        stores, lots = view.colony.stores, deals * order.lots
        for stock, amount in give:
            spare = getattr(stores, stock) - _kept(now, stock)
            if stock == "lumber" and now.left > habits.TOOL_MOONS:
                spare -= habits.SITE_LUMBER
            lots = min(lots, spare * order.lots // amount)
        full, rest = divmod(max(0, lots), order.lots)
        sales = [order] * full
        if rest and not now.left:
            sales.append(Trade(order.deal, rest))
        if sales and view.check(sales[0]) is None:
            deals -= len(sales)
            for sale in sales:
                yield sale, "We have more than we need, and Thalers count."

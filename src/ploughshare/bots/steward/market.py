"""Buying what is short, and selling what is over."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.ventures import Ventures
from ploughshare.colony.commands import Trade
from ploughshare.colony.orders.trade import deals_a_turn
from ploughshare.rules.keys import NATIVE_STOCKS, Stock
from ploughshare.rules.sections.economy import Deal

_VITAL = ("food", "lumber")


def buy(now: Outlook, stock: Stock, amount: int, reason: str) -> Iterator[Order]:
    """Get this much more, the cheapest way first, as far as the moon's deals go."""
    view, knowledge = now.view, now.knowledge
    if view.colony.moon.deals >= deals_a_turn(now.rules, view.colony):
        return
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
    for stock, amount in goods:  # noqa: SIM110 (a generator costs more than the test)
        if stores[stock] - amount < _kept(now, stock):
            return False
    return True


def _kept(now: Outlook, stock: Stock) -> int:
    """How much of a stock is never traded away."""
    if stock == "food":
        return now.food_wanted
    if stock == "lumber":
        return now.lumber_wanted
    if now.ventures and (stock not in NATIVE_STOCKS or now.ventures.saved[stock]):
        return now.ventures.wanted[stock]
    if stock in ("thalers", "trinkets", "firearms") or (stock == "ore" and not now.forging):
        return 0
    return now.view.colony.stores[stock]


def usable(now: Outlook, ventures: Ventures, stock: Stock, gain: float) -> int:
    """How much of a stock a job or a recipe that gains so much may use up."""
    own = stock not in NATIVE_STOCKS or (gain >= habits.FIRST_CALL and stock not in _VITAL)
    return now.view.colony.stores[stock] - (ventures.saved[stock] if own else _kept(now, stock))


def provision(now: Outlook) -> Iterator[Order]:
    """Food and firewood for this moon, and the reserve that draws newcomers."""
    colony = now.view.colony
    if colony.taxed_moons < now.rules.arrivals.taxed_moons:
        if (short := now.meal - colony.stores.food) > 0:
            yield from buy(now, "food", short, "The colony eats {meal} {words.food} this moon.")
        return
    drought = colony.moon.crop // now.rules.drought.lose_one_in
    if (short := now.food_needed + drought - colony.stores.food) > 0:
        reason = "Newcomers come only if {food_needed} {words.food} is in store, drought or no."
        yield from buy(now, "food", short, reason)
    if (short := now.lumber_needed - now.view.colony.stores.lumber) > 0:
        yield from buy(
            now, "lumber", short, "The houses need {lumber_needed} {words.lumber} in store."
        )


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
    if not now.knowledge.hoards_thalers and view.colony.stores.thalers >= habits.PURSE:
        return
    deals = min(deals_a_turn(now.rules, view.colony) - view.colony.moon.deals, habits.MOST_SALES)
    for order, give, _ in now.knowledge.deals["thalers"]:
        if deals <= 0:
            return
        stores, lots = view.colony.stores, deals * order.lots
        for stock, amount in give:
            spare = stores[stock] - _kept(now, stock)
            if stock == "lumber" and now.left > habits.TOOL_MOONS:
                spare -= habits.SITE_LUMBER
            lots = min(lots, spare * order.lots // amount)
        if lots <= 0:
            continue
        full, rest = divmod(lots, order.lots)
        sales = [order] * full
        if rest and not now.left:
            sales.append(Trade(order.deal, rest))
        for sale in sales:
            if view.check(sale):
                break
            deals -= 1
            yield sale, "We have more than we need, and {words.thalers.many} count."


def bargain(now: Outlook, ventures: Ventures, least: float) -> Iterator[Order]:
    """The rules' added deals, the best first, for as long as each gains more than `least`."""
    view, deals = now.view, now.knowledge.bargains
    left = habits.MOST_SALES
    for name in sorted(deals, key=lambda name: -_gain(now, ventures, deals[name])):
        deal = deals[name]
        while left and (gain := _gain(now, ventures, deal)) > 0:
            stores = view.colony.stores
            spare = [(stores[s] - _kept(now, s)) // n for s, n in deal.give.items() if n]
            order = Trade(name, min([deal.lots, *spare]))
            if gain * order.lots <= least or view.check(order):
                break
            left -= 1
            yield order, "What we get is worth more to us than what we give."


def _gain(now: Outlook, ventures: Ventures, deal: Deal) -> float:
    """From one lot. An added stock that nothing wants is worth only what it can be sold for."""
    stores, gain = now.view.colony.stores, 0.0
    for stock, amount in deal.get.items():
        wanted = stores[stock] < ventures.wanted[stock]
        gain += amount * (ventures.prices[stock] if wanted else now.knowledge.resale[stock])
    for stock, amount in deal.give.items():
        # Half of the best price will do, as the best buyer may be far off.
        gain -= amount * now.knowledge.resale[stock] / (1 if stock in NATIVE_STOCKS else 2)
    return gain

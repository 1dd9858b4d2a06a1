"""Buying up to a reserve and selling what is over one, with the deals that the player has left."""

from collections.abc import Callable, Sequence

from ploughshare.colony.commands import Trade
from ploughshare.colony.events import OrderFailed, OrderFollowed
from ploughshare.colony.orders import trade
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.standing.reserves import to_buy, to_keep
from ploughshare.colony.state.standing import Errand, StandingOrders
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock

_MONEY = frozenset({"trinkets", "thalers"})
_MOST_DEALS = 50
"""For one order in one moon, where the rules set no ration."""
_ABSENT = ("barter_over", "no_market")


def selling(rules: ColonyRules, stock: Stock) -> list[str]:
    """The deals that sell it, the best first: for Thalers, or else for the one thing it fetches."""
    deals = rules.trade.deals
    found = [k for k, d in deals.items() if d.give.get(stock) and len(d.give) == 1 and d.get]
    found = [key for key in found if set(deals[key].get) == {"thalers"}] or found
    if stock in _MONEY or len({frozenset(deals[key].get) for key in found}) > 1:
        return []
    return sorted(found, key=lambda k: (-sum(deals[k].get.values()) / deals[k].give[stock], k))


def buying(rules: ColonyRules, stock: Stock) -> list[str]:
    """The deals that buy it: those for money first, and the cheapest first among each kind."""
    deals = rules.trade.deals

    def price(key: str) -> tuple[bool, float, str]:
        give = deals[key].give
        return not set(give) <= _MONEY, sum(give.values()) / deals[key].get[stock], key

    found = [key for key, deal in deals.items() if deal.get.get(stock) and stock not in deal.give]
    return [] if stock == "thalers" else sorted(found, key=price)


def buy(step: Step, orders: StandingOrders, by_hand: Sequence[str]) -> None:
    """In the order of the rules' stocks. No deal is made that undoes one of the player's."""
    sold, bought = _sides(step.rules, by_hand)
    for stock in step.rules.stocks:
        if stock in orders.buy and stock not in sold:
            _buy(step, orders, stock, _MONEY | (orders.sell.keys() - bought))


def sell(step: Step, orders: StandingOrders, by_hand: Sequence[str]) -> None:
    sold, bought = _sides(step.rules, by_hand)
    for stock in step.rules.stocks:
        if stock in orders.sell and stock not in bought:
            _sell(step, orders, stock, sold)


def _sides(rules: ColonyRules, keys: Sequence[str]) -> tuple[set[Stock], set[Stock]]:
    """The goods that these deals gave, and those that they got."""
    deals = [rules.trade.deals[key] for key in keys if key in rules.trade.deals]
    sold = {stock for deal in deals for stock in deal.give}
    return sold - _MONEY, {stock for deal in deals for stock in deal.get} - _MONEY


def _buy(step: Step, orders: StandingOrders, stock: Stock, payable: frozenset[Stock]) -> None:
    rules, deals = step.rules, step.rules.trade.deals
    wanted = to_buy(rules, step.colony, orders, stock)

    def short() -> int:
        coming = [deals[each.deal].get.get(stock, 0) * each.lots for each in step.colony.shipments]
        return wanted - step.colony.stores[stock] - sum(coming)

    def spare(paid: Stock) -> int:
        if paid in orders.sell:
            return step.colony.stores[paid] - to_keep(rules, step.colony, orders, paid)
        return step.colony.stores[paid] - (orders.purse if paid == "thalers" else 0)

    def lots(key: str) -> int:
        afforded = [spare(paid) // price for paid, price in deals[key].give.items() if price]
        return min([-(-short() // deals[key].get[stock]), *afforded])

    def hindrance(key: str) -> ColonyRefusal:
        give = deals[key].give
        lacking = next((s for s, n in give.items() if s not in payable or spare(s) < n), "")
        return trade.check_trade(rules, step.colony, Trade(key)) or Refusal("short", lacking)

    if short() > 0:
        keys = buying(rules, stock)
        dealt = _deal(step, "buy", [k for k in keys if set(deals[k].give) <= payable], lots)
        # A need has a margin in it, and the warnings tell of any that really goes unmet.
        if not dealt and orders.buy[stock] != "needed":
            _fail(step, "buy", stock, [hindrance(key) for key in keys])


def _sell(step: Step, orders: StandingOrders, stock: Stock, unwanted: set[Stock]) -> None:
    rules, deals = step.rules, step.rules.trade.deals
    kept = to_keep(rules, step.colony, orders, stock)

    def lots(key: str) -> int:
        return (step.colony.stores[stock] - kept) // deals[key].give[stock]

    keys = [k for k in selling(rules, stock) if lots(k) > 0 and unwanted.isdisjoint(deals[k].get)]
    if keys and not _deal(step, "sell", keys, lots) and orders.sell[stock] != "needed":
        refusals = [trade.check_trade(rules, step.colony, Trade(key)) for key in keys]
        _fail(step, "sell", stock, [each for each in refusals if each])


def _deal(step: Step, errand: Errand, keys: list[str], lots: Callable[[str], int]) -> bool:
    """Makes each deal for as long as it is called for, and says whether any was made."""
    rules, before = step.rules, step.colony.moon.deals
    for key in keys:
        made = 0
        while step.colony.moon.deals - before < _MOST_DEALS:
            sizes = range(min(lots(key), rules.trade.deals[key].lots), 0, -1)
            if not sizes or trade.check_trade(rules, step.colony, Trade(key)):
                break
            size = next(
                n for n in sizes if not trade.check_trade(rules, step.colony, Trade(key, n))
            )
            trade.trade(step, Trade(key, size))
            made += size
        if made:
            step.tell(OrderFollowed(errand, key, made))
    return step.colony.moon.deals > before


def _fail(step: Step, errand: Errand, stock: Stock, refusals: list[ColonyRefusal]) -> None:
    """A partner who is there says more than one who is not."""
    why = min(refusals, key=lambda each: each.reason in _ABSENT)
    step.tell(OrderFailed.of(errand, stock, why))

"""Trade, mercenaries and feasts (K1 to K6)."""

from ploughshare.colony.orders.trade import endless_circles
from ploughshare.rules import ColonyRules
from ploughshare.rules.circles import Circle
from ploughshare.rules.keys import Partner
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.rulebook.naming import any_with, how_many
from ploughshare.story.rulebook.pages import (
    Chapter,
    Entry,
    Mark,
    Table,
    entry,
    printed,
    ruling,
    tabulated,
)
from ploughshare.story.text.grammar import counted, listed
from ploughshare.story.text.words import (
    NEIGHBOURS,
    a_building,
    deal_words,
    goods_listed,
    kinds_with,
    stock_name,
)

_PRINTED_PURCHASES = ("buy_ore", "buy_lumber", "buy_food", "buy_upgrade")
"""The source prices the other goods too, but does not say how many a Thaler buys."""


def chapter(rules: ColonyRules) -> Chapter:
    entries = (
        _barter(rules),
        _market(rules),
        _homeland(rules),
        _ore(rules),
        _hire(rules),
        _feast(rules),
    )
    return Chapter("Trade", entries)


def circle_words(rules: ColonyRules, circle: Circle) -> str:
    trades = listed([deal_words(rules, deal, lots) for deal, lots in circle.lots.items()])
    return (
        f"The rates allow a circle of trades that gains {goods_listed(rules, circle.gain)} "
        f"each time round: {trades}. Nothing forbids it, but the steward leaves it alone."
    )


def _deals(rules: ColonyRules, partner: Partner) -> list[str]:
    return [key for key, deal in rules.trade.deals.items() if deal.partner == partner]


def _rates(rules: ColonyRules, partner: Partner, mark: Mark) -> Table | None:
    deals = [rules.trade.deals[key] for key in _deals(rules, partner)]
    rows = [(goods_listed(rules, deal.give), goods_listed(rules, deal.get)) for deal in deals]
    return tabulated(mark, ("You give", "You get"), rows) if rows else None


def _ration(rules: ColonyRules, most: int, thing: str, effect: str = "") -> str:
    if most == UNLIMITED:
        return f"any number of {thing}s"
    return f"{counted(most, thing)} a moon{_extras(rules, effect) if effect else ''}"


def _lots(rules: ColonyRules, partner: Partner) -> str:
    """What one deal covers, where that is more than one exchange."""
    lots = {key: rules.trade.deals[key].lots for key in _deals(rules, partner)}
    more = listed([f"up to {deal_words(rules, key, n)}" for key, n in lots.items() if n > 1], "or")
    return "a deal is one exchange at these rates" + (f", but may be {more}" if more else "")


def _extras(rules: ColonyRules, effect: str) -> str:
    adds = {
        kind: getattr(rules.buildings[kind].effects, effect) for kind in kinds_with(rules, effect)
    }
    more = listed([f"{n} more for {a_building(rules, kind)}" for kind, n in adds.items()])
    return f", with {more}" if more else ""


def _barter(rules: ColonyRules) -> Entry:
    trade, market = rules.trade, any_with(rules, "market", "a market")
    deals = [trade.deals[key] for key in _deals(rules, "neighbours")]
    given = listed(
        dict.fromkeys([stock_name(rules, stock) for deal in deals for stock in deal.give])
    )
    got = listed(dict.fromkeys([stock_name(rules, stock) for deal in deals for stock in deal.get]))
    gift = goods_listed(rules, trade.yearly_gift)
    return entry(
        "K1",
        "Barter",
        [
            printed(
                f"before it has {market}, the colony gets {got} from its neighbours for {given}",
                deals,
            ),
            printed("they do not want Lumber", not any("lumber" in deal.give for deal in deals)),
            ruling(f"they are {NEIGHBOURS}, who were here first and have forests of their own"),
            ruling(
                f"you may make {_ration(rules, trade.barter_deals, 'deal')}, "
                "in Investment like all trade"
            ),
            ruling(_lots(rules, "neighbours")),
        ],
        [
            ruling(
                f"while barter lasts, each new year brings you {gift}",
                any(trade.yearly_gift.values()),
            ),
            ruling(
                "you cannot sell a weapon that the militia or a sortie needs, or one that is lent"
                if rules.defence.needs_weapon
                else "you cannot sell a weapon that is lent"
            ),
        ],
        table=_rates(rules, "neighbours", "ruling"),
    )


def _market(rules: ColonyRules) -> Entry:
    narrowed = not any(
        "ore" in deal.give and "food" in deal.get for deal in rules.trade.deals.values()
    )
    return entry(
        "K2",
        "The market",
        [
            printed(
                f"with {any_with(rules, 'market', 'a market')}, goods change hands at fixed rates"
            ),
            ruling(f"you may make {_ration(rules, rules.trade.market_deals, 'deal', 'deals')}"),
            ruling(_lots(rules, "market")),
            ruling("Ore is not sold for Food, or trading round in a circle would pay", narrowed),
        ],
        [ruling(circle_words(rules, each)) for each in endless_circles(rules)],
        table=_rates(rules, "market", "printed"),
    )


def _homeland(rules: ColonyRules) -> Entry:
    keys, defence = _deals(rules, "homeland"), rules.defence
    known = [key for key in keys if key in _PRINTED_PURCHASES]
    ours = listed([deal_words(rules, key) for key in keys if key not in known], "or")
    return entry(
        "K3",
        "The homeland",
        [
            printed(
                f"at market you may give {listed([deal_words(rules, key) for key in known], 'or')}",
                known,
            ),
            printed(
                "tools and firearms are for sale too", {"buy_tools", "buy_firearm"} <= set(keys)
            ),
            ruling(f"you may trade {ours}", ours),
            ruling("all these deals are with the homeland, so a blockade stops them (D9)"),
            ruling("they come out of the market's allowance (K2)", rules.trade.rations_market),
            ruling(_lots(rules, "homeland")),
        ],
        [
            ruling(
                "a militia upgrade lasts for good, "
                "and adds 1 to the strength of the town or a sortie "
                f"if it has {defence.militia_per_upgrade} militia of its own to use it"
            ),
            ruling(f"you may have {how_many(defence.most_upgrades)}"),
        ],
    )


def _ore(rules: ColonyRules) -> Entry:
    gain, most = rules.trade.market_ore_gain, rules.trade.market_ore_most
    if min(gain, most) == UNLIMITED:
        return entry("K4", "Ore at market", [ruling("the market never runs out of Ore")])
    comes = "its Ore is made up in full" if gain == UNLIMITED else f"it gains {gain} Ore"
    return entry(
        "K4",
        "Ore at market",
        [
            ruling(f"each moon that the market is open, {comes}"),
            ruling(f"it never holds more than {most}", most < UNLIMITED),
            ruling("Ore from the homeland comes out of the same stock, but bartered Ore does not"),
            ruling("what you sell is not added to it"),
        ],
    )


def _hire(rules: ColonyRules) -> Entry:
    trade = rules.trade
    return entry(
        "K5",
        "Mercenaries",
        [
            printed(
                f"a band of {trade.band_size} costs {goods_listed(rules, trade.band_cost)}, "
                "and will guard the town or explore"
            ),
            ruling("it may join a sortie instead, and keeps to one duty for this moon only"),
            ruling(f"you may hire {_ration(rules, trade.bands, 'band', 'bands')}"),
        ],
        [
            ruling("hiring needs no market, and nothing that stops trade stops it"),
            ruling("mercenaries neither eat nor die"),
            ruling(
                "they are hired to explore only if that makes another party possible, "
                "and a storm wastes their pay"
            ),
        ],
    )


def _feast(rules: ColonyRules) -> Entry:
    government = rules.government
    return entry(
        "K6",
        "Feasts",
        [
            printed("tax can be spent on making life better"),
            ruling(
                f"a feast costs {goods_listed(rules, government.feast_cost)}, "
                f"takes {government.feast_relief} off Hardship and ends any feud"
            ),
            ruling(
                f"you may hold {government.feasts} a moon, if there is Hardship or a feud to mend"
            ),
        ],
    )

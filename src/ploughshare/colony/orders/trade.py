"""Barter, the market, the homeland and mercenaries (K1 to K5)."""

from msgspec.structs import replace

from ploughshare.colony.commands import HireBand, Trade
from ploughshare.colony.content.facts import check_when
from ploughshare.colony.content.modifiers import check_open, modified
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.events import BandHired, Traded
from ploughshare.colony.fights.defence import check_weapons
from ploughshare.colony.phases.exploration import party_count
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony, Shipment
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.circles import Circle, gaining_circles
from ploughshare.rules.keys import NATIVE_PARTNERS, Partner
from ploughshare.rules.values import UNLIMITED

_AT_MARKET = ("market", "homeland")
"""Their Ore comes from the market's own store (K4)."""


def deals_a_turn(rules: ColonyRules, colony: Colony) -> int:
    town = amenities(rules, colony.town)
    usual = rules.trade.market_deals + town.deals if town.market else rules.trade.barter_deals
    return modified(rules, colony, "deals", usual) if usual < UNLIMITED else usual


def bands_a_turn(rules: ColonyRules, colony: Colony) -> int:
    return rules.trade.bands + amenities(rules, colony.town).bands


@cached
def endless_circles(rules: ColonyRules) -> tuple[Circle, ...]:
    """The circles of trades that gain, and that no ration of deals puts an end to."""
    trade = rules.trade
    if max(trade.barter_deals, trade.market_deals) < UNLIMITED:
        return ()

    def ration(circle: Circle) -> int:
        bartered = trade.deals[circle.last_deal].partner == "neighbours"
        return trade.barter_deals if bartered else trade.market_deals

    return tuple([each for each in gaining_circles(rules) if ration(each) == UNLIMITED])


def check_partner(rules: ColonyRules, colony: Colony, partner: Partner) -> ColonyRefusal | None:
    """Why nothing can be had from this partner this turn."""
    market, threats = amenities(rules, colony.town).market, colony.threats
    if partner in NATIVE_PARTNERS and market == (partner == "neighbours"):
        return Refusal("barter_over" if market else "no_market")
    if colony.turn <= threats.embargo_until:
        return Refusal("embargo", have=threats.embargo_until - colony.turn + 1)
    if partner == "homeland" and threats.blockade:
        return Refusal("blockade")
    if partner in ("neighbours", "market") and threats.camp:
        return Refusal("camp_stops_trade")
    shut = check_open(rules, colony, "trade", partner)
    when = rules.partners[partner].when
    return check_when(rules, colony, partner, when) if when and not shut else shut


def check_trade(rules: ColonyRules, colony: Colony, order: Trade) -> ColonyRefusal | None:
    deal = rules.trade.deals.get(order.deal)
    if deal is None:
        return Refusal("unknown", order.deal, "deal")
    if refusal := check_partner(rules, colony, deal.partner):
        return refusal
    # Or else a limit could be passed by ordering again before the first lot has come.
    supplied = _with_shipments(rules, colony) if colony.shipments else colony
    if deal.when and (refusal := check_when(rules, supplied, order.deal, deal.when)):
        return refusal
    if not 1 <= order.lots <= deal.lots:
        return Refusal("too_many_lots", have=deal.lots)
    if colony.moon.deals >= (allowed := deals_a_turn(rules, colony)):
        return Refusal("no_deals_left", have=allowed)
    give, get, lots = deal.give, deal.get, order.lots
    if "ore" in get and deal.partner in _AT_MARKET and get["ore"] * lots > colony.market_ore:
        return Refusal("market_ore", need=get["ore"] * lots, have=colony.market_ore)
    most = rules.defence.most_upgrades
    if "upgrades" in get and supplied.stores.upgrades + get["upgrades"] * lots > most:
        return Refusal("most_upgrades", have=most)
    return cannot_pay(colony.stores, give, lots) or check_weapons(rules, colony, give, lots)


def _with_shipments(rules: ColonyRules, colony: Colony) -> Colony:
    stores = colony.stores
    for each in colony.shipments:
        for stock, amount in rules.trade.deals[each.deal].get.items():
            stores = stores.plus(stock, amount * each.lots)
    return replace(colony, stores=stores)


def trade(step: Step, order: Trade) -> None:
    colony, name, lots = step.colony, order.deal, order.lots
    deal = step.rules.trade.deals[name]
    step.tell(Traded(name, lots))
    stores = step.entered(colony.stores, deal.give, "trade", name, -lots)
    if deal.moons:
        step.set(shipments=(*colony.shipments, Shipment(colony.turn + deal.moons, name, lots)))
    else:
        stores = step.entered(stores, deal.get, "trade", name, lots)
    moon = replace(colony.moon, deals=colony.moon.deals + 1, traded=(*colony.moon.traded, name))
    ore = colony.market_ore
    if "ore" in deal.get and deal.partner in _AT_MARKET and ore < UNLIMITED:
        ore -= deal.get["ore"] * lots
    step.set(stores=stores, moon=moon, market_ore=ore)


def land_shipments(step: Step) -> None:
    """As a turn opens."""
    shipments, turn = step.colony.shipments, step.colony.turn
    step.set(shipments=tuple([each for each in shipments if each.turn > turn]))
    for each in shipments:
        if each.turn <= turn:
            step.gain(step.rules.trade.deals[each.deal].get, "shipment", each.deal, each.lots)


def restock_market(step: Step) -> None:
    """K4, as a turn opens."""
    rules, colony = step.rules, step.colony
    if colony.market_ore != rules.trade.market_ore_most and amenities(rules, colony.town).market:
        ore = colony.market_ore + rules.trade.market_ore_gain
        step.set(market_ore=min(ore, rules.trade.market_ore_most))


def check_hire(rules: ColonyRules, colony: Colony, order: HireBand) -> ColonyRefusal | None:
    if order.duty not in ("guard", "explore", "sortie"):
        return Refusal("unknown", order.duty, "duty")
    if colony.moon.bands >= (allowed := bands_a_turn(rules, colony)):
        return Refusal("no_bands_left", have=allowed)
    if order.duty == "sortie" and colony.threats.camp is None:
        return Refusal("no_camp")
    if order.duty == "explore" and not _band_adds_a_party(rules, colony):
        return Refusal("no_expedition")
    return check_open(rules, colony, "hiring") or cannot_pay(colony.stores, rules.trade.band_cost)


def hire(step: Step, order: HireBand) -> None:
    moon, size = step.colony.moon, step.rules.trade.band_size
    serving = {**moon.mercenaries, order.duty: moon.mercenaries.get(order.duty, 0) + size}
    step.set_moon(bands=moon.bands + 1, mercenaries=serving)
    step.tell(BandHired(order.duty, size))
    step.pay(step.rules.trade.band_cost, "mercenaries")


def _band_adds_a_party(rules: ColonyRules, colony: Colony) -> bool:
    """Mercenaries who would have no settler to lead them, or nowhere to go, are not for hire."""
    hired = colony.moon.mercenaries.get("explore", 0)
    more = hired + rules.trade.band_size
    return party_count(rules, colony, more) > party_count(rules, colony, hired)

"""Deals by partner, and mercenaries."""

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import HireBand, Trade
from ploughshare.colony.orders.trade import (
    bands_a_turn,
    check_partner,
    deals_a_turn,
    endless_circles,
)
from ploughshare.colony.state.colony import Colony, Duty
from ploughshare.core.memo import remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Partner, Stock
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice import odds
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.advice.bargain import Stand, stand
from ploughshare.story.advice.splits import fights
from ploughshare.story.rulebook.trade import circle_words
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted, listed
from ploughshare.web.game.panels.bargain import course
from ploughshare.web.game.sheet import Offer, Sheet


class Deal(Struct, frozen=True):
    key: str
    offers: list[Offer]
    """For one lot, two lots, and so on."""
    about: str
    """Of what comes by ship: what it does, and when it would be here."""
    stand: Stand | None
    """At the horn, if arms are ordered now."""


class Counter(Struct, frozen=True):
    partner: Partner
    why_shut: str
    deals: list[Deal]
    circles: list[str]
    shipped: str
    """What would come from here by ship, and so must be thought of long before."""


class Band(Struct, frozen=True):
    duty: Duty
    offer: Offer
    odds: tuple[str, odds.Odds] | None


class TradePanel(Struct, frozen=True):
    deals_left: int | None
    """None where they are not rationed, and likewise for bands."""
    counters: list[Counter]
    bands_left: int | None
    bands: list[Band]


def trade(sheet: Sheet) -> TradePanel:
    rules, colony = sheet.rules, sheet.colony
    counters = []
    for partner in sheet.rules.partners:
        shut = check_partner(rules, colony, partner)
        has_deals = any(deal.partner == partner for deal in rules.trade.deals.values())
        if not has_deals or (shut and shut.reason == "barter_over"):
            continue
        deals = [
            _deal(sheet, key)
            for key, deal in rules.trade.deals.items()
            if deal.partner == partner and not shut
        ]
        circles = [
            circle_words(rules, circle)
            for circle in endless_circles(rules)
            if rules.trade.deals[circle.last_deal].partner == partner
        ]
        why_shut, shipped = (sheet.explain(shut), _shipped(sheet, partner)) if shut else ("", "")
        counters.append(Counter(partner, why_shut, deals, circles, shipped))
    if rules.warbands:
        # Standing orders see to the rest, so what must be ordered by hand comes first.
        counters.sort(key=lambda each: not any(deal.about for deal in each.deals))
        for each in counters:
            each.deals.sort(key=lambda deal: not deal.about)
    explorers = Band("explore", sheet.offer(HireBand("explore")), None)
    return TradePanel(
        _left(deals_a_turn(rules, colony), colony.moon.deals),
        counters,
        _left(bands_a_turn(rules, colony), colony.moon.bands),
        [_guards(sheet), explorers] if hires_bands(sheet) else [],
    )


def hires_bands(sheet: Sheet) -> bool:
    return bool(sheet.colony.moon.bands or bands_a_turn(sheet.rules, sheet.colony))


def _deal(sheet: Sheet, key: str) -> Deal:
    rules, deal = sheet.rules, sheet.rules.trade.deals[key]
    offers = [sheet.offer(Trade(key, lots)) for lots in range(1, min(deal.lots, 8) + 1)]
    if not deal.moons:
        return Deal(key, offers, "", None)
    about = " ".join(filter(None, [*[_use(rules, s) for s in deal.get], _delay(sheet, key)]))
    rated = rules.warbands and offers[0].open and _is_arms(rules, key)
    if not rated:
        return Deal(key, offers, about, None)
    ordered = _once_ordered(rules, sheet.colony)
    if key not in ordered:
        ordered[key] = sheet.after(Trade(key))
    return Deal(key, offers, about, stand(rules, ordered[key], course(sheet)))


@remembered
def _once_ordered(rules: ColonyRules, colony: Colony) -> dict[str, Colony]:
    """By deal. The same colony keeps its forecast from one look to the next."""
    return {}


def _use(rules: ColonyRules, stock: Stock) -> str:
    text = words.worded(rules, rules.stocks[stock].text)
    if stock in rules.gear and (gear := rules.gear[stock]).borne:
        return f"{gear.defence} {words.noun(rules, 'defence')}. {text}".strip()
    if stock == "firearms" and (drill := rules.defence.drill_moons):
        who = words.crew(rules, "militia")
        return text or f"For {who} who have drilled for {counted(drill, 'moon')}."
    return text


def _is_arms(rules: ColonyRules, key: str) -> bool:
    return any(s == "firearms" or fights(rules, s) for s in rules.trade.deals[key].get)


def _shipped(sheet: Sheet, partner: Partner) -> str:
    rules = sheet.rules
    slow = [each for each in rules.trade.deals.values() if each.partner == partner and each.moons]
    goods = listed(dict.fromkeys([words.stock_name(rules, s) for each in slow for s in each.get]))
    moons = max([each.moons for each in slow], default=0)
    return f"It sells {goods}, which take up to {counted(moons, 'moon')} to come." if goods else ""


def _delay(sheet: Sheet, key: str) -> str:
    """When what is ordered now would come and, for arms, whether that is in time."""
    rules, colony, deal = sheet.rules, sheet.colony, sheet.rules.trade.deals[key]
    due, said = colony.turn + deal.moons, f"Comes in {counted(deal.moons, 'moon')}"
    if not (_is_arms(rules, key) and (turns := next_horn(rules, colony))):
        return f"{said}."
    if due <= turns[0]:
        return f"{said}, in time for the horn."
    return f"{said}, {'too late' if due > turns[-1] else 'perhaps too late'} for the next horn."


def _left(ration: int, used: int) -> int | None:
    return max(0, ration - used) if ration < UNLIMITED else None


def _guards(sheet: Sheet) -> Band:
    """They serve for this moon only, so the odds shown are against whatever can come in it."""
    rules, colony = sheet.rules, sheet.colony
    offer, hired = sheet.offer(HireBand("guard")), sheet.after(HireBand("guard"))
    if not offer.open:
        return Band("guard", offer, None)
    helps_at_horn = odds.against_horn(rules, hired) != odds.against_horn(
        rules, replace(hired, moon=colony.moon)
    )
    against_pirates = (words.noun(rules, "pirates", 2), odds.against_pirates(rules, hired))
    return Band("guard", offer, odds.at_home(rules, hired) if helps_at_horn else against_pirates)

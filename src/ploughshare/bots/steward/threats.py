"""Camps, campaigns, blockades and feuds."""

from collections.abc import Iterator

from ploughshare.bots.steward import arms, habits
from ploughshare.bots.steward.knowledge import worth
from ploughshare.bots.steward.outlook import Order, Outlook, strength_for
from ploughshare.colony import commands as do
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.fights import army, camp
from ploughshare.colony.fights.defence import fit_militia, sortie
from ploughshare.colony.orders.trade import bands_a_turn
from ploughshare.colony.state.colony import Camp


def meet(now: Outlook) -> Iterator[Order]:
    colony = now.view.colony
    if colony.threats.blockade:
        yield from call_navy(now)
    if colony.threats.camp:
        yield from _meet_camp(now, colony.threats.camp)
    if colony.threats.feud or colony.hardship >= now.rules.population.leave_at - 1:
        yield from _hold_feast(now)
    if now.horn_now and not now.stakes:
        yield from arms.hire_guards(now)


def marchers(now: Outlook, band: Camp, armed: int) -> int:
    """Of the settlers who could be sent against the camp: enough to win, or none."""
    if not now.knowledge.may("sortie") or _is_cheaper_to_pay(now, band):
        return 0
    tax = sum(now.town.tax.values()) if now.view.colony.taxed_moons else 0
    hired = _for_hire(now, now.view.colony.stores.thalers + tax)
    if armed + hired < _strength(now, band, habits.SORTIE_LEAST):
        return 0
    return min(armed, _strength(now, band, habits.SORTIE_MARGIN) - hired)


def _meet_camp(now: Outlook, band: Camp) -> Iterator[Order]:
    view, colony = now.view, now.view.colony
    militia, marching = len(fit_militia(colony)), colony.people.counts["sortie"]
    food_left = colony.stores.food - camp.price(now.rules, band).get("food", 0)
    can_pay = (
        now.knowledge.may("pay_off") and food_left >= now.meal and not view.check(do.PayOffCamp())
    )
    hired = colony.moon.mercenaries.get("sortie", 0) + _for_hire(now, colony.stores.thalers)
    strong = marching + militia + hired >= _strength(now, band, habits.SORTIE_LEAST)
    if marching:
        fights = strong or not can_pay
    else:
        fights = strong and now.knowledge.may("sortie") and not _is_cheaper_to_pay(now, band)
    if fights:
        if militia > colony.moon.militia_sent:
            yield (
                do.SendMilitia(militia),
                "The {words.militia.many} can help to drive the camp out.",
            )
        hire, sure = do.HireBand("sortie"), _strength(now, band, habits.SORTIE_MARGIN + 1)
        while sortie(now.rules, view.colony).strength < sure and view.check(hire) is None:
            yield hire, "Mercenaries can help to drive the camp out."
    elif can_pay:
        yield do.PayOffCamp(), "The camp keeps newcomers away, and a fight would cost more."


def _strength(now: Outlook, band: Camp, margin: float) -> int:
    return strength_for(band.dice, now.rules.horn.sides, margin)


def _for_hire(now: Outlook, thalers: int) -> int:
    trade, colony = now.rules.trade, now.view.colony
    bands = bands_a_turn(now.rules, colony) - colony.moon.bands
    return min(bands, thalers // max(1, trade.band_cost.get("thalers", 0))) * trade.band_size


def _is_cheaper_to_pay(now: Outlook, band: Camp) -> bool:
    """Where no horn is left for a grudge to swell, the price is set against a moon's work."""
    if not now.knowledge.may("pay_off") or (now.horn_in is not None and now.rules.camp.grudge):
        return False
    price, stores = camp.price(now.rules, band), now.view.colony.stores
    if cannot_pay(stores, price) or stores.food < price.get("food", 0) + now.food_needed:
        return False
    return worth(now.rules, price) < _strength(now, band, habits.SORTIE_MARGIN) * habits.LABOUR


def call_navy(now: Outlook) -> Iterator[Order]:
    if now.knowledge.may("navy") and now.view.check(do.CallNavy()) is None:
        yield do.CallNavy(), "Nobody comes to settle during a blockade."
    elif now.view.colony.stage == "navy":
        yield do.AwaitNavy(), "The {words.navy} will come by itself in time."


def _hold_feast(now: Outlook) -> Iterator[Order]:
    if now.knowledge.may("feast") and now.view.check(do.Feast()) is None:
        if now.view.colony.threats.feud:
            yield do.Feast(), "Nobody comes to settle during a feud."
        else:
            yield do.Feast(), "A little more {words.hardship}, and settlers will leave."


def answer_campaign(now: Outlook) -> Order:
    view, rules, may = now.view, now.rules, now.knowledge.may
    stores, asked = view.colony.stores, army.supplies(rules, view.colony)
    supply, lend = do.AnswerCampaign(True), do.AnswerCampaign(lend=rules.campaign.fewest_lent)
    can_supply = may("supply") and view.check(supply) is None
    can_lend = may("lend") and view.check(lend) is None
    food, lumber = stores.food - asked["food"], stores.lumber - asked.get("lumber", 0)
    horn_is_near = now.horn_in is not None and now.horn_in <= rules.campaign.lent_moons + 1
    if can_lend and not horn_is_near:
        return (
            lend,
            "The {words.militia.many} are not needed at home yet, "
            "and a {words.favours} brings the {words.navy}.",
        )
    if can_supply and food >= now.food_needed and lumber >= now.lumber_needed:
        return supply, "We can spare the supplies, and a {words.favours} brings the {words.navy}."
    taxed = view.colony.taxed_moons >= rules.arrivals.taxed_moons
    prospering = taxed and stores.food >= now.food_needed and stores.lumber >= now.lumber_needed
    if can_supply and (not may("warn") or (food >= now.meal and not prospering)):
        return supply, "Supplies cost less than moons without trade."
    if can_lend and not may("warn"):
        return lend, "Lending the {words.militia.many} keeps trade open."
    return do.AnswerCampaign(), "We cannot spare what is asked, so we warn {words.neighbours}."

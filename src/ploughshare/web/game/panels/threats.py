"""Threats that stand, and the choices that a difficulty puts to the player."""

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import (
    AnswerCampaign,
    AwaitNavy,
    CallNavy,
    Command,
    HireBand,
    PayOffCamp,
    SendMilitia,
)
from ploughshare.colony.fights import army, camp
from ploughshare.colony.state.colony import Camp
from ploughshare.rules.values import Goods
from ploughshare.story.advice import odds
from ploughshare.story.advice.offers import terms_of_warning
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted
from ploughshare.web.game.sheet import Offer, Sheet


class CampPanel(Struct, frozen=True):
    camp: Camp
    sortie: odds.Odds | None
    fewer: Offer
    more: Offer
    hire: Offer
    price: Goods
    pay_off: Offer
    horn_if_paid: odds.Odds | None


class Choice(Struct, frozen=True):
    title: str
    price: str
    offer: Offer
    default: bool


def camp_panel(sheet: Sheet) -> CampPanel | None:
    rules, colony = sheet.rules, sheet.colony
    standing, sent = colony.threats.camp, colony.moon.militia_sent
    if standing is None:
        return None
    grudge = replace(colony.threats, grudge=colony.threats.grudge + rules.camp.grudge)
    return CampPanel(
        standing,
        odds.against_camp(rules, colony),
        fewer=sheet.offer(SendMilitia(sent - 1)),
        more=sheet.offer(SendMilitia(sent + 1)),
        hire=sheet.offer(HireBand("sortie")),
        price=camp.price(rules, standing),
        pay_off=sheet.offer(PayOffCamp()),
        horn_if_paid=odds.against_horn(rules, replace(colony, threats=grudge)),
    )


def navy(sheet: Sheet) -> Offer | None:
    return sheet.offer(CallNavy()) if sheet.colony.threats.blockade else None


def choices(sheet: Sheet) -> list[Choice]:
    """The decision that is due, if one is."""
    options = {"campaign": _campaign, "navy": _navy}.get(sheet.colony.stage)
    default = sheet.game.way_on()
    return [
        Choice(title, price, sheet.offer(command), command == default)
        for command, title, price in (options(sheet) if options else [])
    ]


def _campaign(sheet: Sheet) -> list[tuple[Command, str, str]]:
    rules, asked = sheet.rules, sheet.rules.campaign
    supplies = words.goods(sheet.rules, army.supplies(rules, sheet.colony))
    one, two = (words.amount(sheet.rules, "favours", asked.favours * n) for n in (1, 2))
    lend = asked.fewest_lent  # More would earn nothing more.
    militia = f"{lend} militia for {counted(asked.lent_moons, 'moon')}"
    return [
        (AnswerCampaign(supply=True), "Give supplies", f"{supplies}. Earns {one}."),
        (AnswerCampaign(lend=lend), "Lend militia", f"{militia}, with their arms. Earns {one}."),
        (AnswerCampaign(supply=True, lend=lend), "Do both", f"Earns {two}."),
        (AnswerCampaign(), "Warn the neighbours", terms_of_warning(rules, sheet.colony)),
    ]


def _navy(sheet: Sheet) -> list[tuple[Command, str, str]]:
    rules = sheet.rules.pirates
    chance = f"{sum(rules.navy)} in {len(rules.navy)}"
    return [
        (
            CallNavy(),
            "Call the Navy",
            f"{words.goods(sheet.rules, rules.navy_cost)}. The sea opens at once.",
        ),
        (
            AwaitNavy(),
            "Wait for it",
            f"No homeland trade or newcomers. It comes {chance} each moon.",
        ),
    ]

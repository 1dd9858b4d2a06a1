"""Threats that stand: a camp, and a blockade."""

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import (
    CallNavy,
    HireBand,
    PayOffCamp,
    SendMilitia,
)
from ploughshare.colony.fights import camp
from ploughshare.colony.state.colony import Camp
from ploughshare.rules.values import Goods
from ploughshare.story.advice import odds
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

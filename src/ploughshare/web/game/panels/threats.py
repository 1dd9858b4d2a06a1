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
from ploughshare.story.advice.bargain import Stand, stand
from ploughshare.story.advice.coming import added
from ploughshare.web.game.panels.bargain import course
from ploughshare.web.game.panels.trade import hires_bands
from ploughshare.web.game.sheet import Offer, Sheet


class CampPanel(Struct, frozen=True):
    camp: Camp
    sortie: odds.Odds | None
    fewer: Offer
    more: Offer
    hire: Offer | None
    """None where no mercenaries are ever for hire by the moon."""
    price: Goods
    pay_off: Offer
    horn_if_paid: odds.Odds | Stand | None


def camp_panel(sheet: Sheet) -> CampPanel | None:
    rules, colony = sheet.rules, sheet.colony
    standing, sent = colony.threats.camp, colony.moon.militia_sent
    if standing is None:
        return None
    grudge = replace(colony.threats, grudge=colony.threats.grudge + rules.camp.grudge)
    paid = replace(colony, threats=grudge)
    if rules.warbands:
        price = {stock: -amount for stock, amount in camp.price(rules, standing).items()}
        paid = replace(paid, stores=added(colony.stores, price), threats=replace(grudge, camp=None))
    return CampPanel(
        standing,
        odds.against_camp(rules, colony),
        fewer=sheet.offer(SendMilitia(sent - 1)),
        more=sheet.offer(SendMilitia(sent + 1)),
        hire=sheet.offer(HireBand("sortie")) if hires_bands(sheet) else None,
        price=camp.price(rules, standing),
        pay_off=sheet.offer(PayOffCamp()),
        horn_if_paid=stand(rules, paid, course(sheet)) or odds.against_horn(rules, paid),
    )


def navy(sheet: Sheet) -> Offer | None:
    return sheet.offer(CallNavy()) if sheet.colony.threats.blockade else None

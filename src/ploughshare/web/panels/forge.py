"""The forge: each way to split this moon's Ore, with what it does to the odds."""

import msgspec
from msgspec import Struct

from ploughshare.colony.commands import Forge
from ploughshare.colony.orders.forge import capacity
from ploughshare.rules.words import Ware
from ploughshare.story import odds
from ploughshare.web.sheet import Offer, Sheet

_MOST_SPLITS = 6


class Split(Struct, frozen=True):
    ploughs: int
    spears: int
    value: str
    horn: odds.Odds | None
    chosen: bool
    outdated: bool
    """It was chosen before the Ore changed, and stands until it is forged or given up."""
    why_not: str


class ForgePanel(Struct, frozen=True):
    splits: list[Split]
    singles: dict[Ware, Offer]
    why_not: str
    chosen: Split | None
    horn: odds.Odds | None
    pirates: odds.Odds
    """Both are as they would be with the chosen split."""


def is_useful(sheet: Sheet) -> bool:
    """The very first moon is spared it, unless a forge is already in hand."""
    planned = any(sheet.rules.buildings[site.kind].effects.forge for site in sheet.colony.sites)
    return sheet.colony.turn > 1 or planned or bool(sheet.town.forges)


def forge(sheet: Sheet) -> ForgePanel:
    rules, colony = sheet.rules, sheet.colony
    singles = {ware: sheet.offer(Forge(**{ware: 1})) for ware in sheet.town.wares}
    offered, picked = [each for each in _splits(sheet) if sheet.offer(each).open], _picked(sheet)
    orders = offered if picked is None or picked in offered else [picked, *offered]
    splits = []
    for order in orders:
        offer = sheet.offer(order)
        horn = odds.against_horn(rules, sheet.after(order)) if offer.open else None
        standing = (order == picked, order not in offered, offer.why_not)
        splits.append(Split(order.ploughs, order.spears, offer.value, horn, *standing))
    chosen = next((split for split in splits if split.chosen), None)
    after = sheet.after(Forge(chosen.ploughs, chosen.spears)) if chosen else colony
    shut = singles and not any(offer.open for offer in singles.values())
    why_not = next(iter(singles.values())).why_not if shut else ""
    horn, pirates = odds.against_horn(rules, after), odds.against_pirates(rules, after)
    return ForgePanel(splits, singles, why_not, chosen, horn, pirates)


def _picked(sheet: Sheet) -> Forge | None:
    try:
        order = msgspec.json.decode(sheet.screen.forge, type=Forge)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return Forge(order.ploughs, order.spears) if sheet.colony.stage == "investment" else None


def _splits(sheet: Sheet) -> list[Forge]:
    """From all ploughs to all spears."""
    cost = sheet.rules.forge.ore
    ore = min(capacity(sheet.rules, sheet.colony), sheet.colony.stores.ore)
    most = ore // cost["spears"]
    steps = min(most, _MOST_SPLITS - 1)
    counts = [most * step // steps for step in range(steps + 1)] if steps else [0]
    return [Forge((ore - spears * cost["spears"]) // cost["ploughs"], spears) for spears in counts]

"""The forge: each way to split this moon's Ore, with what it does to the odds."""

import msgspec
from msgspec import Struct

from ploughshare.colony.commands import Forge
from ploughshare.colony.content.modifiers import in_force
from ploughshare.colony.orders.forge import capacity, makeable, recipes
from ploughshare.rules.content.modifiers import Modifier
from ploughshare.rules.content.records import Recipe
from ploughshare.rules.keys import Ware
from ploughshare.story.advice import odds
from ploughshare.story.advice.arming import to_arm
from ploughshare.story.text import words
from ploughshare.story.text.grammar import signed
from ploughshare.web.game.sheet import Offer, Sheet

_MOST_SPLITS = 6


class Split(Struct, frozen=True):
    ploughs: int
    spears: int
    value: str
    horn: odds.HornOdds | None
    chosen: bool
    outdated: bool
    """It was chosen before the Ore changed, and stands until it is forged or given up."""
    why_not: str


class ForgePanel(Struct, frozen=True):
    splits: list[Split]
    singles: dict[Ware, tuple[Recipe, Offer]]
    why_not: str
    chosen: Split | None
    order: Forge | None
    """The chosen split, if it can be forged. The odds are as they would be with it."""
    horn: odds.HornOdds | None
    to_arm: str
    pirates: odds.Odds
    bent: list[str]
    """What each modifier adds to the Defence."""
    figures: dict[str, tuple[str, str]]
    """What each split does at the horn, by its value."""


def is_useful(sheet: Sheet) -> bool:
    """The very first moon is spared it, unless a forge is already in hand."""
    planned = any(sheet.rules.buildings[site.kind].effects.forge for site in sheet.colony.sites)
    return sheet.colony.turn > 1 or planned or bool(sheet.town.forges)


def forge(sheet: Sheet) -> ForgePanel:
    rules, colony = sheet.rules, sheet.colony
    offers = {ware: sheet.offer(Forge(wares={ware: 1})) for ware in makeable(rules, colony)}
    singles = {ware: (recipes(rules)[ware], offer) for ware, offer in offers.items()}
    offered, picked = [each for each in _splits(sheet) if sheet.offer(each).open], _picked(sheet)
    orders = offered if picked is None or picked in offered else [picked, *offered]
    splits = []
    for order in orders:
        offer = sheet.offer(order)
        horn = odds.horn_odds(rules, colony, order) if offer.open else None
        standing = (order == picked, order not in offered, offer.why_not)
        splits.append(Split(order.ploughs, order.spears, offer.value, horn, *standing))
    chosen = next((split for split in splits if split.chosen), None)
    forged = picked if chosen and not chosen.why_not else None
    shut = offers and not any(offer.open for offer in offers.values())
    why_not = next(iter(offers.values())).why_not if shut else ""
    horn = odds.horn_odds(rules, colony, forged)
    pirates = odds.against_pirates(rules, sheet.after(forged) if forged else colony)
    deeds = to_arm(rules, horn.arming.needed()) if horn else ""
    bent = [_bent(sheet, each, horn) for each in in_force(rules, colony, "defence") if each.amount]
    rated = {split.value: split.horn for split in splits if split.horn}
    figures = dict(zip(rated, odds.told_apart(rules, list(rated.values())), strict=True))
    return ForgePanel(splits, singles, why_not, chosen, forged, horn, deeds, pirates, bent, figures)


def _bent(sheet: Sheet, modifier: Modifier, horn: odds.HornOdds | None) -> str:
    rules, (bearer, key, amount) = sheet.rules, modifier
    name, defence = words.record_name(rules, bearer, key), words.noun(rules, "defence")
    lapses = horn and bearer == "statuses" and sheet.colony.statuses[key] < horn.arming.turn
    return f"{name}: {signed(amount)} {defence}{', but not at the horn' if lapses else ''}."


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

"""The forge: ploughs or spears (F1)."""

from collections.abc import Mapping

from ploughshare.colony.commands import Forge
from ploughshare.colony.events import Forged
from ploughshare.colony.needs import cannot_pay
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony
from ploughshare.colony.step import Step
from ploughshare.colony.town import amenities
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.words import WARES, Ware


def capacity(rules: ColonyRules, colony: Colony) -> int:
    """The Ore that the smiths can still work this turn."""
    manned = amenities(rules, colony.town).forges[: colony.people.counts["smith"]]
    return max(0, sum(manned) - colony.moon.ore_forged)


def _ore_for(rules: ColonyRules, wares: Mapping[Ware, int]) -> int:
    return sum([count * rules.forge.ore[ware] for ware, count in wares.items()])


def check_forge(rules: ColonyRules, colony: Colony, order: Forge) -> ColonyRefusal | None:
    town, wares = amenities(rules, colony.town), _wares(order)
    if not town.forges:
        return Refusal("no_forge")
    if not colony.people.counts["smith"]:
        return Refusal("no_smith")
    if not wares:
        return Refusal("nothing_to_forge")
    for ware, count in wares.items():
        if count < 0:
            return Refusal("negative")
        if ware not in town.wares:
            return Refusal("cannot_make", ware)
    ore, most = _ore_for(rules, wares), capacity(rules, colony)
    if ore > most:
        return Refusal("forge_full", need=ore, have=most)
    return cannot_pay(colony.stores, {"ore": ore})


def forge(step: Step, order: Forge) -> None:
    wares = _wares(order)
    ore = _ore_for(step.rules, wares)
    step.set_moon(ore_forged=step.colony.moon.ore_forged + ore)
    step.tell(Forged(order.ploughs, order.spears, order.tools, order.firearms))
    step.change("ore", -ore, "forge")
    for ware, count in wares.items():
        step.change(ware, count, "forge")


def _wares(order: Forge) -> dict[Ware, int]:
    return {ware: count for ware in WARES if (count := getattr(order, ware))}

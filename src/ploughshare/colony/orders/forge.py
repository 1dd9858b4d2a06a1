"""The forge: ploughs or spears (F1)."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ploughshare.colony.commands import Forge
from ploughshare.colony.content.facts import check_when
from ploughshare.colony.content.modifiers import check_open, modified
from ploughshare.colony.economy.needs import cannot_pay, times
from ploughshare.colony.events import Forged
from ploughshare.colony.fights.defence import check_weapons
from ploughshare.colony.lives import arms
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached, remembered
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.records import Recipe
from ploughshare.rules.keys import NATIVE_WARES, Stock, Ware
from ploughshare.rules.values import Goods


@cached
def recipes(rules: ColonyRules) -> Mapping[Ware, Recipe]:
    """Every ware, the engine's own too, with nothing left out."""
    own: dict[Ware, Recipe] = {
        ware: Recipe({"ore": rules.forge.ore[ware]}) for ware in NATIVE_WARES
    }
    return {
        ware: replace(
            each, gives=each.gives or {ware: 1}, work=each.work or each.takes.get("ore") or 1
        )
        for ware, each in {**own, **rules.recipes}.items()
    }


@cached
def _at_any_forge(rules: ColonyRules) -> list[Ware]:
    listed = {ware for each in rules.buildings.values() for ware in each.effects.wares}
    return [ware for ware in rules.recipes if ware not in listed]


def makeable(rules: ColonyRules, colony: Colony) -> list[Ware]:
    """What the town's forges are fitted to make."""
    town = amenities(rules, colony.town)
    return [*town.wares, *_at_any_forge(rules)] if town.forges else []


@remembered
def unstoked(rules: ColonyRules, colony: Colony) -> int:
    manned = amenities(rules, colony.town).forges[: colony.people.counts["smith"]]
    return modified(rules, colony, "forge", sum(manned)) if manned else 0


def capacity(rules: ColonyRules, colony: Colony) -> int:
    """The Ore that the smiths can still work this turn, with what fuel there is."""
    most, done = unstoked(rules, colony), colony.moon.ore_forged
    if not (most and rules.forge.fuel):
        return max(0, most - done)
    stoked = modified(rules, colony, "stoked", rules.forge.stoked) - max(0, done - most)
    fuelled = [colony.stores[stock] // n for stock, n in rules.forge.fuel.items() if n]
    return max(0, most - done) + max(0, min([stoked, *fuelled]))


def ordered(order: Forge) -> dict[Ware, int]:
    """How many of each ware, whichever way the order names it."""
    wares: dict[Ware, int] = {w: count for w in NATIVE_WARES if (count := getattr(order, w))}
    for ware, count in order.wares.items():
        if count:
            wares[ware] = wares.get(ware, 0) + count
    return wares


def output(rules: ColonyRules, order: Forge) -> Counter[Stock]:
    """All that an order would make."""
    made: Counter[Stock] = Counter()
    for ware, count in ordered(order).items():
        made.update(times(recipes(rules)[ware].gives, count))
    return made


def needs(rules: ColonyRules, colony: Colony, wares: Mapping[Ware, int]) -> tuple[int, Goods]:
    """The forge's work, and the goods, fuel included."""
    plain = unstoked(rules, colony) - colony.moon.ore_forged if rules.forge.fuel else 0
    return needs_beyond(rules, wares, plain)


def needs_beyond(rules: ColonyRules, wares: Mapping[Ware, int], plain: int) -> tuple[int, Goods]:
    """As `needs`, at a forge that can still do so much work without fuel."""
    work, known = 0, recipes(rules)
    taken: dict[Stock, int] = {}
    for ware, count in wares.items():
        work += count * known[ware].work
        for stock, amount in known[ware].takes.items():
            taken[stock] = taken.get(stock, 0) + amount * count
    if rules.forge.fuel:
        stoked = min(work, max(0, work - plain))
        for stock, amount in rules.forge.fuel.items():
            taken[stock] = taken.get(stock, 0) + amount * stoked
    return work, taken


def check_forge(rules: ColonyRules, colony: Colony, order: Forge) -> ColonyRefusal | None:
    wares = ordered(order)
    if not amenities(rules, colony.town).forges:
        return Refusal("no_forge")
    if not colony.people.counts["smith"]:
        return Refusal("no_smith")
    if min(order.ploughs, order.spears, order.tools, order.firearms, *order.wares.values()) < 0:
        return Refusal("negative")
    if not wares:
        return Refusal("nothing_to_forge")
    for ware in wares:
        if refusal := check_ware(rules, colony, ware):
            return refusal
    (work, taken), most = needs(rules, colony, wares), capacity(rules, colony)
    if work > most:
        return Refusal("forge_full", need=work, have=most)
    return cannot_pay(colony.stores, taken) or check_weapons(rules, colony, taken)


def check_ware(rules: ColonyRules, colony: Colony, ware: Ware) -> ColonyRefusal | None:
    """Why none of it can be made now, whatever is in store."""
    if (recipe := recipes(rules).get(ware)) is None:
        return Refusal("unknown", ware, "ware")
    if ware not in makeable(rules, colony):
        return Refusal("cannot_make", ware)
    return check_open(rules, colony, "forge") or check_when(rules, colony, ware, recipe.when)


def forge(step: Step, order: Forge) -> None:
    rules, colony, wares = step.rules, step.colony, ordered(order)
    work, taken = needs(rules, colony, wares)
    others = dict(wares)
    ploughs, spears, tools, firearms = [others.pop(ware, 0) for ware in NATIVE_WARES]
    step.tell(Forged(ploughs, spears, tools, firearms, others))
    stores = paid = step.entered(colony.stores, taken, "forge", "", -1)
    for ware, count in wares.items():
        stores = step.entered(stores, recipes(rules)[ware].gives, "forge", "", count)
    step.set(stores=stores, moon=replace(colony.moon, ore_forged=colony.moon.ore_forged + work))
    if rules.population.lives:
        arms.note_forging(step, paid)

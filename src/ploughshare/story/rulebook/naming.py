"""Naming a rule set's buildings by what they do, since house rules may add or rename them."""

from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Ware
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.text.grammar import listed
from ploughshare.story.text.words import a_building, kinds_with


def any_with(rules: ColonyRules, effect: str, otherwise: str = "a building for it") -> str:
    """As in "a Church or an Inn". Upgrades are left out where what they upgrade will do."""
    kinds = kinds_with(rules, effect)
    bases = [kind for kind in kinds if not set(rules.buildings[kind].upgrades) & set(kinds)]
    return listed([a_building(rules, kind) for kind in bases], "or") or otherwise


def room_for(rules: ColonyRules, job: Job) -> str:
    """As in "4 for a Vineyard and 4 for an Orchard"; empty if no building has places."""
    places = {k: rules.buildings[k].effects.places.get(job) for k in kinds_with(rules, "places")}
    return listed([f"{how_many(n)} for {a_building(rules, k)}" for k, n in places.items() if n])


def how_many(limit: int) -> str:
    return str(limit) if limit < UNLIMITED else "any number"


def enemy_dice(rules: ColonyRules) -> str:
    """The dice of F4, which are named for the horn only where one sounds."""
    return "horn dice" if rules.horn.enabled else "enemy dice"


def exists(rules: ColonyRules, ware: Ware) -> bool:
    """Whether the colony can ever have any."""
    forged = any(ware in each.effects.wares for each in rules.buildings.values())
    traded = any(ware in deal.get for deal in rules.trade.deals.values())
    return (
        forged or traded or bool(rules.start.stores.get(ware) or rules.trade.yearly_gift.get(ware))
    )

"""What stands at the horn besides spears: militia, their gear, and guards."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits, market
from ploughshare.bots.steward.outlook import Order, Outlook, strength_for
from ploughshare.colony.commands import HireBand
from ploughshare.colony.fights.defence import defence, pirate_strength
from ploughshare.colony.state.land import TOWN

_GUARDS = HireBand("guard")


def militia_places(now: Outlook) -> int:
    """As many as the colony could spare."""
    if "militia" in now.knowledge.barred_jobs:
        return 0
    places = now.rules.defence.militia_places + now.town.places.get("militia", 0)
    return min(places, now.size // 3)


def militia_against_pirates(now: Outlook) -> int:
    """Where nobody else musters, the militia must stand all year."""
    dice = pirate_strength(now.rules, now.view.colony)
    strength = strength_for(dice.count, dice.sides, 0)
    return min(militia_places(now), strength // (1 + now.rules.defence.firearm_bonus))


def militia_at_the_horn(now: Outlook) -> int:
    """They do no other work while they wait, so only as many as the spears leave room for."""
    spears = min(now.view.colony.stores.spears, now.size)
    short = now.defence_wanted + habits.SPARE_MILITIA - spears - _walls_and_guards(now)
    return min(militia_places(now), short)


def spears_short(now: Outlook) -> int:
    """The spears that the next horn calls for, once every other defence is counted."""
    rules, stores = now.rules.defence, now.view.colony.stores
    militia = min(militia_places(now), habits.MILITIA_PLANNED)
    if now.horn_now or not (now.town.market and now.knowledge.deals["firearms"]):
        militia = min(militia, stores.firearms)
    other = militia + min(rules.most_upgrades, militia // rules.militia_per_upgrade)
    return min(now.defence_wanted - other - _walls_and_guards(now), now.size) - stores.spears


def _walls_and_guards(now: Outlook) -> int:
    rules, trade, town = now.rules.defence, now.rules.trade, now.town
    ring = min(town.fences.get(TOWN, 0), rules.fence_ring)
    strength = town.defence + ring // rules.fences_per_defence
    if town.seat and now.knowledge.may("guards"):
        bands = trade.bands + town.bands if trade.rations_bands else habits.BANDS_PLANNED
        strength += bands * trade.band_size
    return strength


def arm_militia(now: Outlook) -> Iterator[Order]:
    """Firearms and upgrades are Defence that takes no Ore."""
    rules, colony = now.rules.defence, now.view.colony
    stores = colony.stores
    militia = colony.people.counts["militia"]
    if now.rules.horn.enabled:
        militia = max(militia_at_the_horn(now), min(militia_places(now), rules.militia_places))
    if (short := militia - stores.firearms) > 0:
        yield from market.buy(
            now,
            "firearms",
            short,
            "A {words.firearms} arms the {words.militia.many} without {words.ore}.",
        )
    if (
        short := min(rules.most_upgrades, militia // rules.militia_per_upgrade) - stores.upgrades
    ) > 0:
        yield from market.buy(
            now, "upgrades", short, "An {words.upgrades} adds to {words.defence} for good."
        )


def hire_guards(now: Outlook) -> Iterator[Order]:
    view, band = now.view, now.rules.trade.band_size
    if not band or not now.knowledge.may("guards"):
        return
    wanted = now.defence_wanted + habits.SPARE_GUARDS
    for _ in range(defence(now.rules, view.colony).strength, wanted, band):
        if view.check(_GUARDS):
            return
        yield _GUARDS, "The horn may sound this moon."

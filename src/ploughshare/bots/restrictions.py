"""What the steward can be forbidden, to measure what each part of the game is worth."""

from collections.abc import Collection

from msgspec.structs import replace

from ploughshare.colony.orders.trade import endless_circles
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_WARES, POLICIES
from ploughshare.rules.sections.buildings import BuildingRules

THREAT_WAYS = ("sortie", "pay_off", "supply", "lend", "warn", "navy", "watch", "feast", "guards")


def restrictions(rules: ColonyRules) -> tuple[str, ...]:
    """Every key that `Steward(forbidden=...)` takes under these rules."""
    # The watch and the sortie are jobs, but are listed once, as ways of meeting a threat.
    jobs = [job for job in rules.jobs if job != "idle" and job not in THREAT_WAYS]
    return (
        *[f"building:{kind}" for kind in rules.buildings],
        *[f"job:{job}" for job in jobs],
        *[f"deal:{deal}" for deal in rules.trade.deals],
        *[f"threat:{way}" for way in THREAT_WAYS],
        *[f"tax:{policy}" for policy in POLICIES],
        *[f"ware:{ware}" for ware in rules.recipes if ware not in NATIVE_WARES],
        *[
            option_key(key, option.key)
            for key, event in rules.events.items()
            for option in event.choices
        ],
    )


def option_key(event: str, option: str) -> str:
    return f"option:{event}.{option}"


def forbidden_kinds(rules: ColonyRules, forbidden: Collection[str]) -> set[str]:
    """A building's twins are forbidden with it, or nothing would be measured."""
    named = [kind for kind in rules.buildings if f"building:{kind}" in forbidden]
    return {twin for kind in named for twin in twins(rules, kind)}


@cached
def twins(rules: ColonyRules, kind: str) -> tuple[str, ...]:
    """The kinds that differ from this one only in name, itself among them."""
    keys = [_in_all_but_name(each) for each in rules.buildings.values()]
    own = _in_all_but_name(rules.buildings[kind])
    return tuple([other for other, key in zip(rules.buildings, keys, strict=True) if key == own])


def _in_all_but_name(building: BuildingRules) -> BuildingRules:
    return replace(building, name="", shares_limit_with=())


def fair_deals(rules: ColonyRules) -> list[str]:
    """The deals that shipped bots make: all but one from each circle that gains without end."""
    closing = {circle.last_deal for circle in endless_circles(rules)}
    return [deal for deal in rules.trade.deals if deal not in closing]

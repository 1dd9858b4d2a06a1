"""Good ways to split the forge's hours, and the splits that are one piece from another."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.orders.forge import (
    capacity,
    check_ware,
    makeable,
    needs_beyond,
    recipes,
    unstoked,
)
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.core.memo import cached, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import Stock, Ware
from ploughshare.story.advice.bargain import promise
from ploughshare.story.advice.coming import foes
from ploughshare.story.advice.fields import field_gear, harvest_added
from ploughshare.story.advice.forging import Wares

_STEPS = 3
"""From all for the fields to all for the horn."""


@remembered
def known_wares(rules: ColonyRules, colony: Colony) -> list[Ware]:
    """Those that can be made, given the goods: gear for the fields, for the horn, then more."""
    wares = [each for each in makeable(rules, colony) if not check_ware(rules, colony, each)]
    return sorted(wares, key=lambda w: (not _gives(rules, w, tills), not _gives(rules, w, fights)))


def tills(rules: ColonyRules, stock: Stock) -> bool:
    return stock in field_gear(rules)


def fights(rules: ColonyRules, stock: Stock) -> bool:
    return stock == "spears" or bool(stock in rules.gear and rules.gear[stock].borne)


@cached
def stoking(rules: ColonyRules) -> list[str]:
    """The buildings that let the forge burn fuel for more hours."""
    bent = modifiers(rules).get("stoked", ())
    return [each.key for each in bent if each.bearer == "buildings" and each.amount > 0]


def _gives(rules: ColonyRules, ware: Ware, use: Callable[[ColonyRules, Stock], bool]) -> bool:
    return any(use(rules, stock) for stock in recipes(rules)[ware].gives)


@remembered
def good_splits(rules: ColonyRules, colony: Colony) -> list[Wares]:
    """From all for the fields to all for the horn, with the arms that best meet the rumours."""
    wares = known_wares(rules, colony)
    for_fields = [each for each in wares if _gives(rules, each, tills)]
    for_horn = [each for each in wares if _gives(rules, each, fights) and foes(rules, colony)]
    forge = _forge(rules, colony)
    hours = forge.hours
    busy = max([_work(rules, _filled(forge, {}, each, hours)) for each in wares], default=0)

    @cache
    def rated(split: frozenset[tuple[Ware, int]]) -> tuple[float, float]:
        return promise(rules, colony, dict(split))

    arms: Wares = {}
    found: list[Wares] = []
    for share in dict.fromkeys([-(-busy * step // _STEPS) for step in range(_STEPS + 1)]):
        tried = [_filled(forge, base, w, share) for base in (arms, {}) for w in for_horn]
        # Hours that are left over from a dear ware go to a cheap one.
        tried = [_topped_up(forge, each, for_horn, share) for each in tried]
        if any(tried):
            arms = max(tried, key=lambda each: rated(frozenset(each.items())))
        sown = [_topped_up(forge, arms, [first, *for_fields], hours) for first in for_fields]
        split = max(sown, key=lambda each: harvest_added(rules, colony, each), default=arms)
        if split and split not in found:
            found.append(split)
    return found


def _work(rules: ColonyRules, wares: Wares) -> int:
    return sum([count * recipes(rules)[ware].work for ware, count in wares.items()])


class _Forge(NamedTuple):
    rules: ColonyRules
    stores: Stores
    hours: int
    unstoked: int

    def fits(self, wares: Wares, hours: int) -> bool:
        work, taken = needs_beyond(self.rules, wares, self.unstoked)
        return work <= hours and not cannot_pay(self.stores, taken)


@remembered
def _forge(rules: ColonyRules, colony: Colony) -> _Forge:
    plain = unstoked(rules, colony) - colony.moon.ore_forged
    return _Forge(rules, colony.stores, capacity(rules, colony), plain)


def _filled(forge: _Forge, wares: Wares, ware: Ware, hours: int) -> Wares:
    """With as many more of one ware as the hours and the stores allow."""
    room = (hours - _work(forge.rules, wares)) // recipes(forge.rules)[ware].work
    if room <= 0:
        return wares
    if forge.fits(full := changed(wares, ware, room), hours):
        return full

    def too_many(more: int) -> bool:
        return not forge.fits(changed(wares, ware, more), hours)

    return changed(wares, ware, bisect_left(range(1, room), True, key=too_many))


def _topped_up(forge: _Forge, wares: Wares, others: Iterable[Ware], hours: int) -> Wares:
    for ware in others:
        wares = _filled(forge, wares, ware, hours)
    return wares


def changed(wares: Wares, ware: Ware, by: int) -> Wares:
    return {w: count for w, count in {**wares, ware: wares.get(ware, 0) + by}.items() if count > 0}


def one_more(rules: ColonyRules, colony: Colony, wares: Wares, ware: Ware) -> Wares:
    """If there is no room for it, the ware that has most hours gives way, and then the next."""
    wares, forge = changed(wares, ware, 1), _forge(rules, colony)
    while not forge.fits(wares, forge.hours) and len(wares) > 1:
        others = [each for each in wares if each != ware]
        wares = changed(wares, max(others, key=lambda w: _work(rules, {w: wares[w]})), -1)
    return wares

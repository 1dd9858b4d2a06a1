"""Good ways to split the forge's hours, and the splits that are one piece from another."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache

from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.orders.forge import capacity, check_ware, makeable, needs, recipes
from ploughshare.colony.state.colony import Colony
from ploughshare.core.memo import remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import Stock, Ware
from ploughshare.story.advice.bargain import Wares, promise
from ploughshare.story.advice.coming import foes
from ploughshare.story.advice.fields import harvest_added

_STEPS = 3
"""From all for the fields to all for the horn."""


def known_wares(rules: ColonyRules, colony: Colony) -> list[Ware]:
    """Those that can be made, given the goods: gear for the fields, for the horn, then more."""
    wares = [each for each in makeable(rules, colony) if not check_ware(rules, colony, each)]
    return sorted(wares, key=lambda w: (not _gives(rules, w, tills), not _gives(rules, w, fights)))


def tills(rules: ColonyRules, stock: Stock) -> bool:
    return stock == "ploughs" or bool(stock in rules.gear and rules.gear[stock].harvest)


def fights(rules: ColonyRules, stock: Stock) -> bool:
    return stock == "spears" or bool(stock in rules.gear and rules.gear[stock].borne)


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
    hours = capacity(rules, colony)
    busy = max([_work(rules, _filled(rules, colony, {}, each, hours)) for each in wares], default=0)

    @cache
    def rated(split: frozenset[tuple[Ware, int]]) -> tuple[float, float]:
        return promise(rules, colony, dict(split))

    arms: Wares = {}
    found: list[Wares] = []
    for share in dict.fromkeys([-(-busy * step // _STEPS) for step in range(_STEPS + 1)]):
        tried = [_filled(rules, colony, base, w, share) for base in (arms, {}) for w in for_horn]
        # Hours that are left over from a dear ware go to a cheap one.
        tried = [_topped_up(rules, colony, each, for_horn, share) for each in tried]
        if any(tried):
            arms = max(tried, key=lambda each: rated(frozenset(each.items())))
        sown = [
            _topped_up(rules, colony, arms, [first, *for_fields], hours) for first in for_fields
        ]
        split = max(sown, key=lambda each: harvest_added(rules, colony, each), default=arms)
        if split and split not in found:
            found.append(split)
    return found


def _work(rules: ColonyRules, wares: Wares) -> int:
    return sum([count * recipes(rules)[ware].work for ware, count in wares.items()])


def _fits(rules: ColonyRules, colony: Colony, wares: Wares, hours: int) -> bool:
    work, taken = needs(rules, colony, wares)
    return work <= hours and not cannot_pay(colony.stores, taken)


def _filled(rules: ColonyRules, colony: Colony, wares: Wares, ware: Ware, hours: int) -> Wares:
    """With as many more of one ware as the hours and the stores allow."""

    def too_many(more: int) -> bool:
        return not _fits(rules, colony, changed(wares, ware, more), hours)

    room = (hours - _work(rules, wares)) // recipes(rules)[ware].work
    return changed(wares, ware, bisect_left(range(1, room + 1), True, key=too_many))


def _topped_up(
    rules: ColonyRules, colony: Colony, wares: Wares, others: Iterable[Ware], hours: int
) -> Wares:
    for ware in others:
        wares = _filled(rules, colony, wares, ware, hours)
    return wares


def changed(wares: Wares, ware: Ware, by: int) -> Wares:
    return {w: count for w, count in {**wares, ware: wares.get(ware, 0) + by}.items() if count > 0}


def one_more(rules: ColonyRules, colony: Colony, wares: Wares, ware: Ware) -> Wares:
    """If there is no room for it, the ware that has most hours gives way, and then the next."""
    wares, hours = changed(wares, ware, 1), capacity(rules, colony)
    while not _fits(rules, colony, wares, hours) and len(wares) > 1:
        others = [each for each in wares if each != ware]
        wares = changed(wares, max(others, key=lambda w: _work(rules, {w: wares[w]})), -1)
    return wares

"""What arithmetic can settle about a prototype. Each answer compares two exact values."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ploughshare.muster.prototypes import sums
from ploughshare.muster.prototypes.tables import Tables, WhatIf
from ploughshare.rules.prototypes import UNADDED, Cost, PrototypeRules

Standing = Literal["never needed", "always right", "a choice"]


class WareVerdict(NamedTuple):
    key: str
    without: Fraction
    """What is lost by never forging it."""
    always: Fraction
    """What is lost by putting it first: see `putting_first`."""

    @property
    def standing(self) -> Standing:
        if not self.without:
            return "never needed"
        return "a choice" if self.always else "always right"


class Verdict(NamedTuple):
    rules: PrototypeRules
    life: Fraction
    value: Fraction
    wares: list[WareVerdict]
    by_ploughing: Fraction
    """What is lost by forging only ploughs on the turns when a raid is ahead but none is near."""
    by_banking: Fraction
    """What is lost by forging nothing on those turns."""
    secrets: Fraction
    """What is gained by being told each raid's turn, and whether it comes."""
    whether: Fraction | None
    """What is gained by being told only whether. None if every raid is sure."""

    @property
    def by_waiting(self) -> Fraction:
        """The least that is lost by putting the choice off. If any, the cost is paid ahead."""
        return min(self.by_ploughing, self.by_banking)


def putting_first(rules: PrototypeRules, key: str) -> WhatIf:
    """Ploughs and no arms; spears until they alone hold any raid; gear on every Defender."""
    if key == "ploughs":
        return WhatIf(banned=frozenset(["spears", *rules.gear]))
    return WhatIf(spears_first=True) if key == "spears" else WhatIf(worn_by_all=key)


def verdict(rules: PrototypeRules, life: Fraction) -> Verdict:
    """Raises TooLarge."""
    free = Tables(rules, life)
    value = free.value()

    def loss(what_if: WhatIf) -> Fraction:
        return value - Tables(rules, life, what_if, like=free).value()

    secret = not rules.raid_turn_known
    secrets = -loss(WhatIf(told="when")) if secret else Fraction(0)
    unsure = secret and any(0 < raid.dates.get(0, 0) < 1 for raid in rules.all_raids)
    return Verdict(
        rules,
        life,
        value,
        wares=[
            WareVerdict(key, loss(WhatIf(banned=frozenset([key]))), loss(putting_first(rules, key)))
            for key, _, _ in sums.wares(rules)
        ],
        by_ploughing=loss(WhatIf(when_quiet="ploughs")),
        by_banking=loss(WhatIf(when_quiet="bank")),
        secrets=secrets,
        whether=-loss(WhatIf(told="whether")) if unsure else None,
    )


def without_each(rules: PrototypeRules) -> Iterator[tuple[str, PrototypeRules]]:
    """Each addition's key, and these rules with only that taken out."""
    raids = rules.raids
    for key in rules.additions:
        if key == "iron":
            yield key, replace(rules, iron=ceil(rules.iron_dice.mean))
        elif key == "raids":
            if len(raids) > 1:
                yield key, replace(rules, raids=raids[:1])
            if any(each.chance != "1" for each in raids):
                yield "chance", _with_raids(rules, chance="1")
            if any(each.takes != "settlers" for each in raids):
                yield "takes", _with_raids(rules, takes="settlers")
        elif key == "chain":
            yield key, _without_chain(rules)
        else:
            yield key, replace(rules, **{key: UNADDED[key]})


def _with_raids(rules: PrototypeRules, **changes: str) -> PrototypeRules:
    return replace(rules, raids=tuple(replace(each, **changes) for each in rules.raids))


def _without_chain(rules: PrototypeRules) -> PrototypeRules:
    plough = replace(rules.plough, cost=Cost(rules.plough.cost.iron))
    spear = replace(rules.spear, cost=Cost(rules.spear.cost.iron))
    start = {key: count for key, count in rules.start.items() if key not in ("wood", "charcoal")}
    pieces = {key: replace(each, cost=Cost(each.cost.iron)) for key, each in rules.gear.items()}
    return replace(rules, chain=None, plough=plough, spear=spear, gear=pieces, start=start)

"""Keeping the forge's split."""

from collections import Counter
from collections.abc import Mapping

from ploughshare.colony.commands import Forge
from ploughshare.colony.events import OrderFailed, OrderFollowed
from ploughshare.colony.orders import forge
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Ware

_MOST_PIECES = 999
"""In a moon, where the rules set the forge no limit."""


def standing_forge(rules: ColonyRules, colony: Colony) -> Forge | None:
    """What the split would forge now, in an open Investment, from the stores as they are."""
    if colony.stage != "investment":
        return None
    wares, _ = _due(rules, colony)
    return Forge(wares=wares) if wares else None


def work(step: Step) -> None:
    wares, hindered = _due(step.rules, step.colony)
    for ware, count in wares.items():
        step.tell(OrderFollowed("forge", ware, count))
    if wares:
        step.set(split_made=dict(Counter(step.colony.split_made) + Counter(wares)))
        forge.forge(step, Forge(wares=wares))
    if hindered:
        step.tell(OrderFailed.of("forge", *hindered))


def behind(shares: Mapping[Ware, int], made: Counter[Ware]) -> list[Ware]:
    """The wares of which the next piece may be, the furthest behind its share first."""
    whole, pieces = sum(shares.values()), made.total() + 1
    due = [ware for ware, share in shares.items() if made[ware] * whole < share * pieces]
    return sorted(due, key=lambda ware: ((made[ware] + 1) / shares[ware], ware))


def _due(
    rules: ColonyRules, colony: Colony
) -> tuple[dict[Ware, int], tuple[Ware, ColonyRefusal] | None]:
    """The wares to make, and the one that holds the forge up, with why.

    Shares are counted over the moons, and no ware gets a whole piece ahead of its own. So iron
    meant for one that cannot be made is kept, and does not go to the others.
    """
    if colony.standing_orders is None or colony.moon.ore_forged:
        return {}, None
    shares, made = colony.standing_orders.forge, Counter(colony.split_made)
    wares: Counter[Ware] = Counter()
    while (due := behind(shares, made)) and wares.total() < _MOST_PIECES:
        refusals = {
            ware: forge.check_forge(rules, colony, Forge(wares=wares + Counter([ware])))
            for ware in due
        }
        ware = next((ware for ware in due if not refusals[ware]), None)
        if ware is None:
            why = refusals[due[0]]
            assert why
            used_up = why.reason == "forge_full" or (why.reason, why.subject) == ("short", "ore")
            return dict(wares), None if wares and used_up else (due[0], why)
        wares[ware] += 1
        made[ware] += 1
    return dict(wares), None

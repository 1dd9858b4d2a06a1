"""What else is worth a thought, beside any orders for a stage."""

from collections.abc import Iterator, Sequence

from ploughshare.bots.counsel.alternative import Alternative, Kind, kind_of
from ploughshare.bots.counsel.amending import instead
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.commands import Command
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules

__all__ = ["Alternative", "Kind", "alternatives", "instead"]

_MOST_LEFT_OUT = 2


def alternatives(
    rules: ColonyRules, colony: Colony, orders: Sequence[Command] | None
) -> list[Alternative]:
    """For this stage alone. Each comes to other orders than these, and than any before it.

    Those that are the steward's own come first. None for `orders` stands for the steward's.
    """
    stewards = instead(rules, colony, None)
    given = stewards if orders is None else instead(rules, colony, orders)
    if colony.stage not in ("work", "investment") and not given:
        given = tuple(filter(None, [engine.way_on(rules, colony)]))
    seen, found = [_gist(colony, given)], []
    for each in _thinkable(rules, colony, given, stewards):
        other = instead(rules, colony, given, each)
        if (other or each.way != "answer") and (gist := _gist(colony, other)) not in seen:
            seen.append(gist)
            found.append(each)
    return found


def _gist(colony: Colony, orders: Sequence[Command]) -> list[str]:
    idle = do.SetTax(colony.policy)
    return sorted([repr(each) for each in orders if each != idle])


def _thinkable(
    rules: ColonyRules, colony: Colony, given: Sequence[Command], stewards: Sequence[Command]
) -> Iterator[Alternative]:
    if colony.stage not in ("work", "investment"):
        yield from _answers(rules, colony, stewards)
        return
    for kind in dict.fromkeys([kind_of(rules, colony, each) for each in (*stewards, *given)]):
        if kind and given != stewards:
            yield Alternative(kind, "steward")
    if colony.stage == "work":
        yield from [Alternative("tax", "policy", each) for each in rules.government.policies]
        return
    yield from (Alternative("forge", "ploughs"), Alternative("forge", "arms"))
    if colony.threats.camp:
        yield from (Alternative("camp", "pay"), Alternative("camp", "fight"))
    laid_out = dict.fromkeys([each.kind for each in given if isinstance(each, do.Build)])
    dearest = sorted(laid_out, key=lambda kind: -sum(rules.buildings[kind].cost.values()))
    yield from [Alternative("building", "without", kind) for kind in dearest[:_MOST_LEFT_OUT]]


def _answers(rules: ColonyRules, colony: Colony, stewards: Sequence[Command]) -> list[Alternative]:
    if colony.stage == "choice" and colony.choice:
        kind = kind_of(rules, colony, do.Choose("")) or "event"
        options = sorted(colony.choice.options, key=lambda key: do.Choose(key) not in stewards)
        return [Alternative(kind, "answer", option) for option in options]
    if colony.stage == "campaign":
        return [Alternative("campaign", "answer", k) for k in ("supply", "lend", "both", "warn")]
    if colony.stage == "navy":
        return [Alternative("navy", "answer", key) for key in ("call", "await")]
    return []

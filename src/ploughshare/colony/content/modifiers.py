"""What the colony's buildings, statuses and traits do to its numbers and its actions."""

from collections.abc import Iterator

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.modifiers import Modifier, modifiers


def in_force(rules: ColonyRules, colony: Colony, number: str) -> Iterator[Modifier]:
    """Each that bends this number now, with its amount for all who bear it."""
    for each in modifiers(rules).get(number, ()):
        if each.bearer == "statuses":
            times = int(each.key in colony.statuses)
        elif each.bearer == "buildings":
            times = colony.town.working.get(each.key, 0)
        else:
            times = colony.people.bearers.get(each.key, 0)
        if times:
            yield Modifier(each.bearer, each.key, each.amount * times)


def bonus(rules: ColonyRules, colony: Colony, number: str) -> int:
    if not (colony.statuses or rules.has_standing_modifiers) or number not in modifiers(rules):
        return 0
    return sum([each.amount for each in in_force(rules, colony, number)])


def modified(rules: ColonyRules, colony: Colony, number: str, amount: int) -> int:
    if not (colony.statuses or rules.has_standing_modifiers):
        return amount
    return max(0, amount + bonus(rules, colony, number))


def bonuses(rules: ColonyRules, colony: Colony, number: str, crew: list[Settler]) -> list[int]:
    """For each worker, whose traits count for nobody else."""
    acting = list(in_force(rules, colony, number))
    shared = sum([each.amount for each in acting if each.bearer != "traits"])
    own = {m.key: m.amount for m in modifiers(rules).get(number, ()) if m.bearer == "traits"}
    return [shared + sum([own.get(trait, 0) for trait in each.traits]) for each in crew]


def check_open(rules: ColonyRules, colony: Colony, action: str) -> ColonyRefusal | None:
    """Why the action is shut, or None if it is not."""
    if not (colony.statuses or rules.has_standing_modifiers):
        return None
    if (number := f"shuts.{action}") not in modifiers(rules):
        return None
    shutting = next(in_force(rules, colony, number), None)
    return shutting and Refusal("shut", shutting.key, shutting.bearer)

"""What the colony's buildings, statuses and traits do to its numbers and its actions."""

from collections.abc import Iterator, Mapping

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import cached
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


@cached
def _by_bearer(rules: ColonyRules) -> Mapping[str, tuple[dict[str, int], ...]]:
    """For each number, its amounts from statuses, from buildings and from traits."""
    return {
        number: tuple(
            {each.key: each.amount for each in bending if each.bearer == bearer}
            for bearer in ("statuses", "buildings", "traits")
        )
        for number, bending in modifiers(rules).items()
    }


def bonus(rules: ColonyRules, colony: Colony, number: str) -> int:
    """`in_force`, summed. A turn asks for dozens."""
    if not (colony.statuses or rules.has_standing_modifiers):
        return 0
    if not (bending := _by_bearer(rules).get(number)):
        return 0
    (statuses, buildings, traits), total = bending, 0
    for key in colony.statuses if statuses else ():
        total += statuses.get(key, 0)
    if buildings:
        working = colony.town.working
        for key, amount in buildings.items():
            if key in working:
                total += amount * working[key]
    if traits:
        bearers = colony.people.bearers
        for key, amount in traits.items():
            if key in bearers:
                total += amount * bearers[key]
    return total


def modified(rules: ColonyRules, colony: Colony, number: str, amount: int) -> int:
    if not (colony.statuses or rules.has_standing_modifiers):
        return amount
    return max(0, amount + bonus(rules, colony, number))


def bonuses(rules: ColonyRules, colony: Colony, number: str, crew: list[Settler]) -> list[int]:
    """For each worker, whose traits count for nobody else."""
    own = _by_bearer(rules).get(number, ({},))[-1]
    shared = bonus(rules, colony, number)
    for key in own:
        shared -= own[key] * colony.people.bearers.get(key, 0)
    amounts = [shared] * len(crew)
    for at, each in enumerate(crew if own else ()):
        for trait in each.traits:
            amounts[at] += own.get(trait, 0)
    return amounts


def check_open(rules: ColonyRules, colony: Colony, action: str) -> ColonyRefusal | None:
    """Why the action is shut, or None if it is not."""
    if not (colony.statuses or rules.has_standing_modifiers):
        return None
    if not bonus(rules, colony, number := f"shuts.{action}"):
        return None
    shutting = next(in_force(rules, colony, number), None)
    return shutting and Refusal("shut", shutting.key, shutting.bearer)

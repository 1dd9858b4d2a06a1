"""What the colony's buildings, statuses and traits do to its numbers and its actions."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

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


class _Bending(Struct, frozen=True):
    """What each status, building and trait adds to one number."""

    statuses: dict[str, int]
    buildings: dict[str, int]
    traits: dict[str, int]


@cached
def _bendings(rules: ColonyRules) -> Mapping[str, _Bending]:
    def of(bearer: str, bending: list[Modifier]) -> dict[str, int]:
        return {each.key: each.amount for each in bending if each.bearer == bearer}

    return {
        number: _Bending(of("statuses", each), of("buildings", each), of("traits", each))
        for number, each in modifiers(rules).items()
    }


def bonus(
    rules: ColonyRules, colony: Colony, number: str, bearers: Mapping[str, int] | None = None
) -> int:
    """`in_force`, summed. `bearers` of traits are the whole town's, unless they are given."""
    if (bending := _bendings(rules).get(number)) is None:
        return 0
    total, lasting = 0, colony.statuses
    # Dozens of statuses may bend the horn, and few are in force.
    for key in lasting if len(lasting) < len(bending.statuses) else bending.statuses:
        if key in lasting and key in bending.statuses:
            total += bending.statuses[key]
    for key in bending.buildings:
        total += bending.buildings[key] * colony.town.working.get(key, 0)
    if bending.traits:
        bearers = colony.people.bearers if bearers is None else bearers
        for key in bending.traits:
            total += bending.traits[key] * bearers.get(key, 0)
    return total


def modified(rules: ColonyRules, colony: Colony, number: str, amount: int) -> int:
    if not (colony.statuses or rules.has_standing_modifiers):
        return amount
    return max(0, amount + bonus(rules, colony, number))


def bonuses(rules: ColonyRules, colony: Colony, number: str, crew: list[Settler]) -> list[int]:
    """For each worker, whose traits count for nobody else."""
    if (bending := _bendings(rules).get(number)) is None:
        return [0] * len(crew)
    amounts, own = [bonus(rules, colony, number, {})] * len(crew), bending.traits
    for at, each in enumerate(crew if own else ()):
        for trait in each.traits:
            if trait in own:
                amounts[at] += own[trait]
    return amounts


def check_open(
    rules: ColonyRules, colony: Colony, action: str, part: str = ""
) -> ColonyRefusal | None:
    """Why the action, or this part of it, is shut; None if it is not."""
    if not (colony.statuses or rules.has_standing_modifiers):
        return None
    if not bonus(rules, colony, number := f"shuts.{action}"):
        return check_open(rules, colony, f"{action}.{part}") if part else None
    shutting = next(in_force(rules, colony, number), None)
    return shutting and Refusal("shut", shutting.key, shutting.bearer)

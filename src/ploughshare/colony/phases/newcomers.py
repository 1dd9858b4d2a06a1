"""Settlers come as families, with names and ages drawn by fate."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.state.people import People, Settler
from ploughshare.colony.step import Step


def welcome(step: Step, families: Sequence[int], youngest: int, oldest: int) -> tuple[int, ...]:
    """Add idle families of these sizes to the colony, and give their settlers' ids."""
    colony = step.colony
    given = step.rules.names.given
    come: list[Settler] = []
    invitations = colony.invitations
    for number, size in enumerate(families, colony.families):
        family = _family_name(step, number)
        taken: list[int] = []
        for _ in range(size):
            settler_id = colony.last_settler + len(come) + 1
            luck, name = divmod(step.fate.draw("settler", settler_id), len(given))
            while name in taken and len(taken) < len(given):
                name = (name + 1) % len(given)
            taken.append(name)
            age = youngest + luck % (oldest - youngest + 1)
            settler = Settler(settler_id, given[name], family, age, arrived=colony.turn)
            if step.rules.traits:
                settler = replace(settler, traits=born_with(step, settler_id))
            if invitations:
                invitations -= 1
                settler = replace(settler, skills=(colony.wanted_skill,))
            come.append(settler)
    step.set(
        people=People(colony.people.settlers + tuple(come)),
        last_settler=colony.last_settler + len(come),
        families=colony.families + len(families),
        invitations=invitations,
    )
    return tuple([settler.id for settler in come])


def welcome_by_families(step: Step, count: int) -> tuple[int, ...]:
    rules = step.rules.arrivals
    full, rest = divmod(count, rules.largest_family)
    families = [rules.largest_family] * full + [rest] * (rest > 0)
    return welcome(step, families, rules.youngest, rules.oldest)


def born_with(step: Step, settler: int) -> tuple[str, ...]:
    return tuple(
        key
        for key, trait in step.rules.traits.items()
        if trait.one_in and not step.fate.draw(f"traits.{key}", settler) % trait.one_in
    )


def _family_name(step: Step, number: int) -> str:
    """A name that no earlier family bore, as long as there is one."""
    names = step.rules.names.families
    # Stepping by a prime beyond the longest list allowed visits every name before any repeats.
    return names[(step.fate.draw("families", 0) + number * 7919) % len(names)]

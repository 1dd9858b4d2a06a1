"""Settlers come as families, with names and ages drawn by fate."""

from collections.abc import Sequence

from msgspec.structs import replace

from ploughshare.colony.lives.kin import tied
from ploughshare.colony.state.people import Settler, ids
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules


def welcome(step: Step, families: Sequence[int], youngest: int, oldest: int) -> tuple[int, ...]:
    """Add idle families of these sizes to the colony, and give their settlers' ids."""
    return land(step, invited(step, introduced(step, drawn(step, families, youngest, oldest))))


def welcome_by_families(step: Step, count: int) -> tuple[int, ...]:
    rules = step.rules.arrivals
    return welcome(step, in_families(step, count), rules.youngest, rules.oldest)


def in_families(step: Step, count: int) -> list[int]:
    largest = step.rules.arrivals.largest_family
    full, rest = divmod(count, largest)
    return [largest] * full + [rest] * (rest > 0)


def drawn(
    step: Step, families: Sequence[int], youngest: int, oldest: int, purpose: str = "settler"
) -> list[Settler]:
    """The next to come. Their family names are spent, whether or not they land."""
    colony = step.colony
    given, inborn = step.rules.names.given, _inborn(step.rules)
    come: list[Settler] = []
    for number, size in enumerate(families, colony.families):
        family = _family_name(step, number)
        taken: list[int] = []
        for _ in range(size):
            settler_id = colony.last_settler + len(come) + 1
            luck, name = divmod(step.fate.draw(purpose, settler_id), len(given))
            while name in taken and len(taken) < len(given):
                name = (name + 1) % len(given)
            taken.append(name)
            age = youngest + luck % (oldest - youngest + 1)
            settler = Settler(settler_id, given[name], family, age, arrived=colony.turn)
            if inborn:
                settler = replace(settler, traits=born_with(step, settler_id))
            come.append(settler)
    step.set(families=colony.families + len(families))
    return come


def introduced(step: Step, come: list[Settler], *, dealing: bool = True) -> list[Settler]:
    """With their kin, and with a trait for each founder and each head of a family."""
    rules = step.rules
    if not rules.population.lives:
        return come
    families: dict[str, list[Settler]] = {}
    for each in come:
        families.setdefault(each.family, []).append(each)
    known = {each.id: each for family in families.values() for each in tied(rules, family)}
    bearers = step.colony.people.bearers
    borne = {key: bearers.get(key, 0) for key in _dealt(rules)} if dealing else {}
    for each in known.values():
        if borne and (each.life.tie == "head" or not each.arrived):
            # None gets far ahead of the rest, so that no colony is all gluttons.
            fewest = min(borne.values())
            rarest = [key for key, count in borne.items() if count <= fewest + 1]
            trait = rarest[step.fate.draw(f"traits.{each.family}", each.id) % len(rarest)]
            borne[trait] += 1
            known[each.id] = replace(each, traits=tuple(dict.fromkeys([trait, *each.traits])))
    return [known[each.id] for each in come]


def invited(step: Step, come: list[Settler]) -> list[Settler]:
    """The first are those who were sent for, and know the skill that is wanted."""
    colony = step.colony
    if not colony.invitations:
        return come
    sent_for = [each for each in come if not each.skills][: colony.invitations]
    step.set(invitations=colony.invitations - len(sent_for))
    return [replace(s, skills=(colony.wanted_skill,)) if s in sent_for else s for s in come]


def land(step: Step, come: list[Settler]) -> tuple[int, ...]:
    colony = step.colony
    step.set(
        people=colony.people.joined_by(come),
        last_settler=colony.last_settler + len(come),
    )
    return ids(come)


def born_with(step: Step, settler: int) -> tuple[str, ...]:
    draw, odds = step.fate.draw, _inborn(step.rules)
    return tuple([key for key, one_in in odds if not draw(f"traits.{key}", settler) % one_in])


@cached
def _inborn(rules: ColonyRules) -> list[tuple[str, int]]:
    return [(key, trait.one_in) for key, trait in rules.traits.items() if trait.one_in]


@cached
def _dealt(rules: ColonyRules) -> list[str]:
    return [key for key, trait in rules.traits.items() if trait.dealt]


def _family_name(step: Step, number: int) -> str:
    """A name that no earlier family bore, as long as there is one."""
    names = step.rules.names.families
    # Stepping by a prime beyond the longest list allowed visits every name before any repeats.
    first = step.fate.draw("families", 0) + number * 7919
    if number >= len(names) and step.rules.arrivals.ship:
        # The names of families that stayed aboard are free again.
        borne = {each.family for each in step.colony.everyone().values()}
        if free := [name for name in names if name not in borne]:
            return free[first % len(free)]
    return names[first % len(names)]

"""Who is what to whom, and who has lost whom."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Departed, Life, Settler, Tie
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules

Sex = Literal["woman", "man", "unknown"]
Relation = Literal["", "spouse", "parent", "child", "sibling", "uncle", "nephew", "inlaw", "cousin"]

_GENERATION = 17
_BETWEEN_SPOUSES = 14
_BETWEEN_SIBLINGS = 22
_RELATIONS: Mapping[tuple[Tie, Tie], Relation] = {
    ("head", "spouse"): "spouse",
    ("spouse", "head"): "spouse",
    ("head", "child"): "parent",
    ("spouse", "child"): "parent",
    ("child", "head"): "child",
    ("child", "spouse"): "child",
    ("child", "child"): "sibling",
    ("head", "sibling"): "sibling",
    ("sibling", "head"): "sibling",
    ("sibling", "sibling"): "sibling",
    ("sibling", "child"): "uncle",
    ("child", "sibling"): "nephew",
    ("sibling", "spouse"): "inlaw",
    ("spouse", "sibling"): "inlaw",
}


@cached
def _sexes(rules: ColonyRules) -> Mapping[str, Sex]:
    women, men = ({n.casefold() for n in each} for each in (rules.names.women, rules.names.men))
    return {name: "woman" if name in women else "man" for name in women ^ men}


def sex_of(rules: ColonyRules, name: str) -> Sex:
    return _sexes(rules).get(name.casefold(), "unknown")


def tied(rules: ColonyRules, family: Sequence[Settler]) -> list[Settler]:
    """One family, with the ties that its ages and names allow. The eldest is its head."""
    head, *others = sorted(family, key=_seniority)
    couples = (
        each
        for each in others
        if head.age - each.age <= _BETWEEN_SPOUSES
        and {sex_of(rules, head.name), sex_of(rules, each.name)} == {"woman", "man"}
    )
    spouse = next(couples, head)

    def tie(settler: Settler) -> Tie:
        if settler is head or settler is spouse:
            return "head" if settler is head else "spouse"
        if spouse.age - settler.age >= _GENERATION:
            return "child"
        return "sibling" if head.age - settler.age <= _BETWEEN_SIBLINGS else "cousin"

    return [replace(each, life=Life(head.id, tie(each), came_aged=each.age)) for each in family]


def _seniority(settler: Settler) -> tuple[int, int]:
    return -settler.age, settler.id


def relation(one: Settler, other: Settler) -> Relation:
    """What the one is to the other."""
    if one.life.household != other.life.household or one.id == other.id or not one.life.household:
        return ""
    return _RELATIONS.get((one.life.tie, other.life.tie), "cousin")


def relatives(colony: Colony, settler: Settler) -> list[Settler]:
    """The living."""
    household = colony.people.households.get(settler.life.household, ())
    return [each for each in household if each.id != settler.id]


def is_head(colony: Colony, settler: Settler) -> bool:
    """The eldest who is left."""
    household = colony.people.households.get(settler.life.household)
    return household is not None and min(household, key=_seniority).id == settler.id


def mourned(colony: Colony, settler: Settler) -> list[Departed]:
    """Their kin who have died, the earliest first."""
    household = settler.life.household
    gone = [each for each in colony.departed if each.settler.life.household == household]
    return [each for each in gone if each.died and relation(each.settler, settler)]


def lost(colony: Colony, settler: Settler) -> Departed | None:
    """The last of their kin to fall at a horn; but a spouse who fell comes before all others."""
    if settler.life.household not in colony.bereaved:
        return None
    fallen = [each for each in mourned(colony, settler) if each.cause == "horn"]
    fallen.sort(key=lambda each: relation(each.settler, settler) == "spouse")
    return fallen[-1] if fallen else None


def renamed(settler: Settler, name: str, family: str) -> Settler:
    """The name that they came with is kept, as their face is drawn from it."""
    if (name, family) == (settler.name, settler.family):
        return settler
    came_as = settler.life.came_as or (settler.name, settler.family)
    return replace(settler, name=name, family=family, life=replace(settler.life, came_as=came_as))

"""The rules' dice tables, as a player reads them off."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec import Struct

from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Size, Terrain
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, spans

_Result = TypeVar("_Result")
_HINDRANCES = {
    "none": "None",
    "rocky": "Rocky outcrops",
    "river": "A river or stream",
    "steep": "Steep hills",
    "impassable": "Impassable hills",
}


class DiceTable(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
    """The faces or totals, and what they give."""


def by_faces(
    title: str, results: Iterable[_Result], name: Callable[[_Result], str], first: int = 1
) -> DiceTable:
    faces: dict[str, list[int]] = {}
    for face, result in enumerate(results, first):
        faces.setdefault(name(result), []).append(face)
    return DiceTable(title, tuple([(spans(each, "or"), text) for text, each in faces.items()]))


def _either(title: str, results: Iterable[bool], yes: str, no: str, first: int = 1) -> DiceTable:
    return by_faces(title, results, lambda result: yes if result else no, first)


def hindrance_name(hindrance: str) -> str:
    return _HINDRANCES[hindrance]


def hunt(rules: ColonyRules, way: str) -> DiceTable:
    title = "Hunter" if way == "plain" else f"Proficient hunter, {way}"
    bags: tuple[int, ...] = getattr(rules.work.hunting, way)
    return by_faces(title, bags, lambda bag: capital(words.goods(rules, {"food": bag})))


def size(rules: ColonyRules, *, barred: bool = False) -> DiceTable:
    def name(size: Size) -> str:
        return "Quiet: too soon for a large one" if barred and size == "large" else capital(size)

    return by_faces("Difficulty", rules.difficulty.size, name)


def difficulties(rules: ColonyRules, size: str) -> DiceTable:
    table = getattr(rules.difficulty, size)
    return by_faces(f"{capital(size)} difficulty", table, partial(words.difficulty_name, rules))


def navy(rules: ColonyRules) -> DiceTable:
    return _either("The Navy", rules.pirates.navy, "It lifts the blockade", "It does not come")


def peace(rules: ColonyRules, bonus: int = 0) -> DiceTable:
    dice = rules.strife.peace_dice
    ends = [n + bonus >= rules.strife.peace_on for n in range(dice.lowest, dice.highest + 1)]
    return _either("Peace", ends, "The feud ends", "The feud goes on", dice.lowest)


def fire(rules: ColonyRules) -> DiceTable:
    return by_faces(
        "Fire", rules.fire.burns, lambda stock: f"In the {words.stock_name(rules, stock)}"
    )


def strife(rules: ColonyRules) -> DiceTable:
    return by_faces("Strife", rules.strife.kind, lambda kind: f"A {kind}")


def cold(rules: ColonyRules) -> DiceTable:
    return _either("Cold", rules.population.cold_kills, "A settler dies", "All live")


def old_age(rules: ColonyRules) -> list[DiceTable]:
    faces = range(1, rules.population.old_age_sides + 1)
    return [
        _either(f"Old age, from {old.age}", [n <= old.dies_on for n in faces], "Dies", "Lives")
        for old in sorted(rules.population.old_age, key=lambda old: old.age)
    ]


def terrain(rules: ColonyRules) -> DiceTable:
    return by_faces("Terrain", rules.exploration.terrain, capital)


def hindrance(rules: ColonyRules, terrain: Terrain) -> DiceTable:
    table = rules.exploration.terrains[terrain].hindrance
    return by_faces(f"Hindrance in {terrain}", table, hindrance_name)


def ore(rules: ColonyRules, terrain: Terrain, *, river: bool) -> DiceTable:
    land = rules.exploration
    needed = land.terrains[terrain].ore_on - land.river_ore_bonus * river
    found = [face >= needed for face in range(1, land.ore_sides + 1)]
    return _either(f"Ore in {terrain}" + ", by a river" * river, found, "A deposit", "None")

"""The rules' dice tables, as a player reads them off."""

from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from msgspec import Struct

from ploughshare.colony.content.acting import slots_of
from ploughshare.colony.content.facts import Scope
from ploughshare.core.dice import Dice
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import thrown
from ploughshare.rules.content.effects import Throw
from ploughshare.rules.content.facts import FACTS
from ploughshare.rules.content.persons import person
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.rules.content.tables import is_event, row_totals, table_dice
from ploughshare.rules.keys import Job, Size, Stock, Terrain
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.expressions import Speaker
from ploughshare.story.text.grammar import bare, capital, spans, the
from ploughshare.story.text.lines import filled
from ploughshare.story.text.persons import pronoun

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
    skilled = f"{capital(words.noun(rules, 'proficient'))} {words.worker(rules, 'hunter')}, {way}"
    title = words.job_title(rules, "hunter") if way == "plain" else skilled
    bags: tuple[int, ...] = getattr(rules.work.hunting, way)
    return by_faces(title, bags, lambda bag: capital(words.goods(rules, {"food": bag})))


def job_yield(rules: ColonyRules, job: Job, stock: Stock, gives: tuple[int, ...]) -> DiceTable:
    title = words.job_title(rules, job)
    return by_faces(title, gives, lambda made: capital(words.goods(rules, {stock: made})))


def own(rules: ColonyRules, key: str, scope: Scope | None = None) -> DiceTable:
    """One of a rules file's. A scope fills in its lines, and marks what cannot happen now."""
    table = rules.tables[key]
    dice = table_dice(table.dice)

    def result(text: str) -> str:
        if is_event(text):
            return _event(rules, text, scope)
        if scope is None:
            return outline(rules, text)
        return filled(rules, Cast(scope.colony), text, slots_of(scope, text))

    rows = sorted(table.results.items(), key=lambda row: row_totals(row[0]).start)
    name = "d" + "6" * dice.dice.count if dice.by_digits else dice.dice
    return DiceTable(
        words.record_name(rules, "tables", key) + f": {name}" * dice.dice.varies,
        tuple([(spans(row_totals(row)), result(text)) for row, text in rows]),
    )


def thrown_table(rules: ColonyRules, title: str, throw: Throw) -> DiceTable | None:
    """None if its dice are only added up."""
    found = thrown(rules, throw.roll)
    if isinstance(found, Dice):
        return None
    return by_faces(title, found, lambda result: capital(words.word_name(rules, str(result))))


def outline(rules: ColonyRules, line: str, roles: Container[str] = ()) -> str:
    """An author's line before its event has come, saying in brackets what will fill its slots."""
    speaker = Speaker(rules)

    def part(piece: str | Slot) -> str:
        if isinstance(piece, str):
            return piece
        if piece.path[0] == "words":
            return words.worded(rules, f"{{{piece.name}}}")
        if (who := person(piece, roles)) and who.is_grammar:
            return f"[{pronoun(who.part, piece.form)}]"
        if who and (who.lost or who.other):
            return "[relative]" if who.other else "[fallen kin]"
        if piece.path[0] in roles:
            return f"[{bare(speaker.role(piece.path[0]).name)}]"
        return f"[{speaker.phrase(piece.name)}]" if piece.path[0] in FACTS else "[…]"

    return capital("".join(map(part, pieces(line))))


def _event(rules: ColonyRules, key: str, scope: Scope | None) -> str:
    event, name = rules.events[key], words.record_name(rules, "events", key)
    if scope is None:
        return name
    spent = event.comes_once and key in scope.colony.spent
    return name + " (but not as things stand)" * (spent or not scope.holds(event.when))


def size(rules: ColonyRules, *, barred: bool = False) -> DiceTable:
    def name(size: Size) -> str:
        return "Quiet: too soon for a large one" if barred and size == "large" else capital(size)

    return by_faces("Difficulty", rules.difficulty.size, name)


def difficulties(rules: ColonyRules, size: str, scope: Scope | None = None) -> DiceTable:
    table = getattr(rules.difficulty, size)
    return by_faces(f"{capital(size)} difficulty", table, lambda key: _event(rules, key, scope))


def navy(rules: ColonyRules) -> DiceTable:
    return _either(
        capital(the(words.noun(rules, "navy"))),
        rules.pirates.navy,
        "It lifts the blockade",
        "It does not come",
    )


def peace(rules: ColonyRules, bonus: int = 0) -> DiceTable:
    dice = rules.strife.peace_dice
    ends = [n + bonus >= rules.strife.peace_on for n in range(dice.lowest, dice.highest + 1)]
    return _either("Peace", ends, "The feud ends", "The feud goes on", dice.lowest)


def against(strength: int, enemy: Dice) -> DiceTable:
    holds = [total <= strength for total in range(enemy.lowest, enemy.highest + 1)]
    return _either(f"Against your {strength}", holds, "You win", "You fall short", enemy.lowest)


def cold(rules: ColonyRules) -> DiceTable:
    return _either("Cold", rules.population.cold_kills, "A settler dies", "All live")


def old_age(rules: ColonyRules) -> list[DiceTable]:
    faces = range(1, rules.population.old_age_sides + 1)
    return [
        _either(f"Old age, from {old.age}", [n <= old.dies_on for n in faces], "Dies", "Lives")
        for old in sorted(rules.population.old_age, key=lambda old: old.age)
    ]


def terrain(rules: ColonyRules) -> DiceTable:
    return by_faces(
        "Terrain", rules.exploration.terrain, lambda key: capital(words.terrain_name(rules, key))
    )


def hindrance(rules: ColonyRules, terrain: Terrain) -> DiceTable:
    table = rules.exploration.terrains[terrain].hindrance
    return by_faces(f"Hindrance in {words.terrain_name(rules, terrain)}", table, hindrance_name)


def ore(rules: ColonyRules, terrain: Terrain, *, river: bool) -> DiceTable:
    land = rules.exploration
    needed = land.terrains[terrain].ore_on - land.river_ore_bonus * river
    found = [face >= needed for face in range(1, land.ore_sides + 1)]
    title = f"{capital(words.stock_name(rules, 'ore'))} in {words.terrain_name(rules, terrain)}"
    return _either(title + ", by a river" * river, found, "A deposit", "None")

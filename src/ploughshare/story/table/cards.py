"""The cards of the rolls and lots that a rules file asks for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.content.modifiers import bonuses
from ploughshare.colony.fights.defence import defence
from ploughshare.core.dice import Dice
from ploughshare.core.questions import RollQuestion
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.amounts import as_dice, thrown
from ploughshare.rules.content.tables import table_dice
from ploughshare.story.table import tables
from ploughshare.story.table.origins import Origin
from ploughshare.story.table.tables import DiceTable, by_faces
from ploughshare.story.text import words
from ploughshare.story.text.effects import describe
from ploughshare.story.text.grammar import capital, listed, ordinal, sentence, signed

_DIGITS = ("Hundreds", "Tens", "Units")
_FATES = {do.Sicken: "falls ill", do.Wound: "is hurt", do.Kill: "dies", do.Leave: "leaves"}
_FATES |= {do.Away: "goes away"}


class RollCard(Struct, frozen=True):
    title: str
    """As in "Difficulty: 1d6"."""
    tables: tuple[DiceTable, ...]
    note: str
    owners: tuple[str, ...]
    """Whose each die is. Empty names where they are only added up."""


def told(clauses: Iterable[str]) -> str:
    return " ".join(map(sentence, clauses))


def content_card(scope: Scope, origin: Origin, roll: RollQuestion, asks: do.Effects) -> RollCard:
    """`asks` are the origin's effects, the first with its amounts worked out."""
    if origin.table == "jobs":
        return _of_job(scope, origin, roll)
    if origin.table == "tables":
        return _of_table(scope, origin, roll)
    shown, note = _of_effect(scope, roll, asks)
    title = f"{origin.name(scope.rules)}: {roll.dice}"
    return RollCard(title, shown, note, ("",) * roll.dice.count)


def _of_job(scope: Scope, origin: Origin, roll: RollQuestion) -> RollCard:
    rules, job, stock = scope.rules, origin.key, origin.place.removeprefix("gives.")
    crew = [scope.colony.people.by_id[each] for each in roll.subjects]
    gives = rules.jobs[job].gives[stock]
    shown: tuple[DiceTable, ...] = ()
    note = "A die for each worker."
    if isinstance(gives, tuple):
        shown = (tables.job_yield(rules, job, stock, gives),)
    elif dice := as_dice(gives):
        which = f" This is each one’s {ordinal(origin.repeat + 1)} die." * (dice.count > 1)
        note = f"Each makes {dice} {words.unit(rules, stock, 2)}.{which}"
    bent = bonuses(rules, scope.colony, f"gives.{job}.{stock}", crew)
    owners = [
        words.full_name(each) + f", {signed(by)} {words.unit(rules, stock, by)}" * bool(by)
        for each, by in zip(crew, bent, strict=True)
    ]
    return RollCard(f"{origin.name(rules)}: {roll.dice}", shown, note, tuple(owners))


def _of_table(scope: Scope, origin: Origin, roll: RollQuestion) -> RollCard:
    table, count = tables.own(scope.rules, origin.key, scope), roll.dice.count
    if table_dice(scope.rules.tables[origin.key].dice).by_digits:
        digits = _DIGITS[-count:]
        note = f"Each die is a digit. Give the {digits[0].lower()} first."
        return RollCard(table.title, (DiceTable("", table.rows),), note, digits)
    return RollCard(table.title, (DiceTable("", table.rows),), "", ("",) * count)


def _of_effect(
    scope: Scope, roll: RollQuestion, asks: do.Effects
) -> tuple[tuple[DiceTable, ...], str]:
    rules, dice = scope.rules, roll.dice
    totals = range(dice.lowest, dice.highest + 1)
    # A place that goes on past the effect's own names an amount of it, which is being rolled.
    itself = not roll.purpose.partition("#")[0].endswith((".plus", ".against"))
    match asks[0]:
        case do.Throw() as throw:
            if isinstance(results := thrown(rules, throw.roll), Dice):
                return (), told(describe(rules, asks, scope)[1:])
            rows = {each: _with_result(scope, throw.name, asks[1:], each) for each in set(results)}
            return (by_faces("", results, rows.__getitem__),), ""
        case do.Test(plus=int(plus), against=int(against)) as test if itself:
            ways = {
                True: _then("Pass", describe(rules, test.passed, scope)),
                False: _then("Fail", describe(rules, test.failed, scope)),
            }
            added = f", and you have {signed(plus)}. The table is for the dice alone" * bool(plus)
            table = by_faces("", [ways[n + plus >= against] for n in totals], str, dice.lowest)
            return (table,), f"The test needs {against}{added}."
        case do.Fight(plus=int(plus)) if itself:
            strength = max(0, defence(rules, scope.colony).strength + plus)
            return (tables.against(strength, dice),), told(describe(rules, asks[:1], scope))
        case do.Later():
            # Given a scope, it would keep from the player what these very dice are for.
            return (), told(describe(rules, asks[:1]))
    return (), told(describe(rules, asks[:1], scope))


def _with_result(scope: Scope, name: str, rest: do.Effects, result: int | str) -> str:
    follows = describe(scope.rules, rest, replace(scope, rolls={**scope.rolls, name: result}))
    return _then(capital(words.word_name(scope.rules, str(result))), follows)


def _then(outcome: str, follows: list[str]) -> str:
    return f"{outcome}: {told(follows)}" if follows else outcome


def lot_heading(rules: ColonyRules, origin: Origin) -> str:
    """As in "Disease: who falls ill?"."""
    role = origin.place.removeprefix("cast.")
    question = "who" if role == "who" else f"who is the {role.replace('_', ' ')}"
    match origin.effects(rules):
        case (do.Fight(foe=foe), *_):
            question = f"who falls to {words.worded(rules, foe)}"
        case (do.Pick(role), *rest):
            struck = [e for _, e in do.every(tuple(rest)) if type(e) in _FATES and _on(e) == role]
            fates = listed(dict.fromkeys([_FATES[type(each)] for each in struck]), "or")
            question = f"who {fates or 'is picked'}"
    return f"{capital(origin.name(rules))}: {question}?"


def lot_note(scope: Scope, origin: Origin, asks: do.Effects) -> str:
    """What those who are picked are in for."""
    if asks:
        return "" if isinstance(asks[0], do.Fight) else told(describe(scope.rules, asks, scope))
    event = scope.rules.events[origin.key]
    return tables.outline(scope.rules, event.text, event.cast)


def _on(effect: do.Effect) -> str:
    match effect:
        case do.Sicken(role) | do.Wound(role) | do.Away(role) | do.Kill(role) | do.Leave(role):
            return role
    return ""

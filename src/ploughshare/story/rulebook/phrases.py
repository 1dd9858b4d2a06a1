"""An author's amounts, lines and conditions, as they read away from any game."""

from collections.abc import Collection, Iterator
from functools import partial

from ploughshare.core.dice import Dice
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.expressions import kind_of, names_in
from ploughshare.rules.content.facts import OF_A_SETTLER, Names, setting
from ploughshare.rules.content.modifiers import bearers
from ploughshare.rules.content.persons import person
from ploughshare.rules.content.records import EventRules
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.rules.keys import Stock
from ploughshare.rules.values import Amount
from ploughshare.story.rulebook.naming import by_face, faces, usual
from ploughshare.story.text import lines, words
from ploughshare.story.text.expressions import Speaker
from ploughshare.story.text.facts import Subject, settler_value, value_words
from ploughshare.story.text.grammar import capital, followed, listed
from ploughshare.story.text.modifiers import modifier_words
from ploughshare.story.text.names import slot_word
from ploughshare.story.text.persons import pronoun


def so_much(rules: ColonyRules, stock: Stock, amount: Amount | tuple[int, ...]) -> str:
    """As in "2 Furs", "1d6 Furs" and "Furs by a roll of 1d6 (0 on 1–3, 3 on 4–6)"."""
    speaker, many = Speaker(rules), words.unit(rules, stock, 2)
    if isinstance(amount, tuple):
        rows = ", ".join([f"{n} on {faces(amount, n)}" for n in dict.fromkeys(amount)])
        return f"{many} by a roll of 1d{len(amount)} ({rows})"
    if dice := as_dice(amount):
        return f"{dice} {many}"
    count = speaker.number(amount)
    return (
        f"{many} ({speaker.phrase(amount)})" if count is None else words.amount(rules, stock, count)
    )


def amount_words(rules: ColonyRules, amount: Amount) -> str:
    return Speaker(rules).phrase(amount)


def unfilled(rules: ColonyRules, line: str, event: EventRules | None = None) -> str:
    """Each slot that only a game can fill says what would stand there."""
    said, cast = "", event.cast if event else {}
    for piece in pieces(line):
        if isinstance(piece, str):
            said += piece
        elif (who := person(piece, piece.path[:1])) and who.is_grammar:
            said = lines.with_pronoun(said, who, pronoun(who.part, piece.form))
        elif piece.path[0] in cast or piece.path[0] not in ("rules", "words"):
            said = followed(said, _stand_in(rules, piece, cast))
        else:
            said = followed(said, _fixed(rules, piece))
    return capital(said)


def _stand_in(rules: ColonyRules, slot: Slot, cast: Collection[str]) -> str:
    """As in "the settler", "[the year]" and "[the price] Food"."""
    head, *rest = slot.path
    role = Speaker(rules).role(head)
    if head in cast and not rest:
        return role.name
    fact = head not in cast and value_words(rules, slot.path)
    what = fact or (settler_value(role, tuple(rest)) if rest else role.name)
    unit = words.noun(rules, slot.form, 2) if slot.form in rules.nouns else slot.form
    return f"[{what}]" if unit in ("", "share") else f"[{what}] {unit}"


def _fixed(rules: ColonyRules, slot: Slot) -> str:
    head, *rest = slot.path
    if head == "words":
        return slot_word(rules, rest[0], many=len(rest) > 1)
    match setting(rules, tuple(rest)):
        case Dice() as dice:
            return str(dice)
        case tuple(table):
            name = partial(_result, rules)
            either = listed(map(name, dict.fromkeys(table)), "or")
            return by_face(table, name) if slot.form else either
        case int(count):
            return lines.counted_as(rules, count, slot.form)
        case word:
            return _result(rules, word)


def _result(rules: ColonyRules, result: object) -> str:
    return words.word_name(rules, str(result))


def role_name(rules: ColonyRules, role: str) -> str:
    return Speaker(rules).role(role).name


def role_terms(rules: ColonyRules, event: EventRules, role: str) -> str:
    """What follows "someone at home": " who is a hunter"."""
    condition = event.cast[role]
    if not condition or Speaker(rules).value(condition):
        return ""
    roles = {each: Speaker(rules).role(each) for each in event.cast}
    if all(path[0] in OF_A_SETTLER and path[0] not in roles for path in names_in(condition)):
        return " " + Speaker(rules, roles=roles, settler=Subject("who")).clause(condition)
    return ", if " + Speaker(rules, roles=roles).clause(condition)


def goals_asked(rules: ColonyRules) -> dict[str, int | None]:
    """Each with its need, which is None if that varies."""
    needs = {key: Speaker(rules).number(goal.need) for key, goal in rules.goals.items()}
    return {key: need for key, need in needs.items() if need != 0}


def goal_met(rules: ColonyRules, key: str) -> str:
    goal, speaker = rules.goals[key], Speaker(rules)
    if speaker.number(goal.need) == 1 and kind_of(goal.have, Names(rules).kind).sort == "truth":
        return speaker.clause(goal.have)
    return f"{speaker.phrase(goal.have)} is at least {speaker.phrase(goal.need)}"


def bending(rules: ColonyRules, *targets: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each building, status and trait that bends or shuts any of these, and how."""
    for target in targets:
        yield from _bending(rules).get(target, ())


@cached
def _bending(rules: ColonyRules) -> dict[str, list[tuple[str, str, list[str]]]]:
    found: dict[str, list[tuple[str, str, list[str]]]] = {}
    for table, key, record in bearers(rules):
        # A shipped difficulty's own entry tells its workings.
        if table == "statuses" and record == usual().statuses.get(key):
            continue
        own = table == "traits"
        said = [
            (n, modifier_words(rules, {n: by}, (), own=own)) for n, by in record.modifies.items()
        ]
        said += [(action, modifier_words(rules, {}, (action,))) for action in record.shuts]
        for target, clauses in said:
            if clauses:
                found.setdefault(".".join(target.split(".")[:2]), []).append((table, key, clauses))
    return found

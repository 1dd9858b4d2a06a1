"""An author's line, with its {slots} filled in."""

from ploughshare.colony.events import Slots
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.story.text import names
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, counted, followed, listed, share


def filled(rules: ColonyRules, cast: Cast, line: str, slots: Slots) -> str:
    said = ""
    for piece in pieces(line):
        if isinstance(piece, str):
            said += piece
        elif word := _slot(rules, cast, piece, slots):
            said = followed(said, word) if word[0].isalpha() else said + word
    return capital(said)


def _slot(rules: ColonyRules, cast: Cast, slot: Slot, slots: Slots) -> str:
    head, *rest = slot.path
    match slots.get(slot.name, slots.get(head)):
        case tuple(role):
            return (
                counted_as(rules, len(role), slot.form) if slot.form else _named(cast, role, rest)
            )
        case int(count):
            return counted_as(rules, count, slot.form)
        case str(word):
            return _word(rules, slot, word)
    return names.slot_word(rules, rest[0], many=len(rest) > 1) if head == "words" and rest else ""


def _word(rules: ColonyRules, slot: Slot, word: str) -> str:
    """What sort of key it is depends on where it was read, since sorts can share a key."""
    match slot.path:
        case ("policy",) | ("rules", *_, "name" | "one" | "many" | "text"):
            return word
        case ("terrain",):
            return names.terrain_name(rules, word)
        case ("last_difficulty",):
            return names.record_name(rules, "events", word)
        case (_, "job"):
            return names.worker(rules, word) if word in rules.jobs else word
    return names.word_name(rules, word)


def _named(cast: Cast, role: tuple[int, ...], part: list[str]) -> str:
    if not role:
        return "nobody"
    if part not in (["name"], ["family"]):
        return cast.names(role)
    return listed(dict.fromkeys([getattr(cast.settlers[each], part[0]) for each in role]))


def counted_as(rules: ColonyRules, count: int, form: str) -> str:
    if form in rules.stocks:
        said = names.amount(rules, form, count)
    elif form in rules.jobs:
        said = names.workers(rules, form, count)
    elif form == "share":
        return share(count) if count > 0 else "none"
    else:
        said = counted(count, form.removesuffix("s")) if form else str(count)
    return said.replace("-", "−", 1) if count < 0 else said

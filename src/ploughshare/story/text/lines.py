"""An author's line, with its {slots} filled in."""

import re

from ploughshare.colony.lives.kin import sex_of
from ploughshare.colony.state.colony import Slots
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.persons import Person, person
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.story.text import names
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, counted, followed, listed, share
from ploughshare.story.text.persons import kin_word, pronoun

_SPEECH_OVER = re.compile(r"""[?!]["”’]\s+\Z""")
_SPEECH_OPENS = re.compile(r"""(?:\A|[,:]\s)["“‘]\Z""")


def filled(rules: ColonyRules, cast: Cast, line: str, slots: Slots) -> str:
    said = ""
    for piece in pieces(line):
        if isinstance(piece, str):
            said += piece
        elif (who := person(piece, slots)) and who.is_grammar:
            said = with_pronoun(said, who, _pronoun(rules, cast, who, piece.form, slots))
        elif word := _slot(rules, cast, piece, slots):
            said = followed(said, word) if word[0].isalpha() else said + word
    return capital(said)


def with_pronoun(said: str, who: Person, word: str) -> str:
    """A question in quotes may or may not end its sentence, so there the author says which."""
    if who.capital or _SPEECH_OPENS.search(said):
        return said + capital(word)
    return said + word if _SPEECH_OVER.search(said) else followed(said, word)


def _settlers(slots: Slots, key: str) -> tuple[int, ...]:
    found = slots.get(key)
    return found if isinstance(found, tuple) else ()


def _pronoun(rules: ColonyRules, cast: Cast, who: Person, verb: str, slots: Slots) -> str:
    meant = _settlers(slots, who.key)
    sex = sex_of(rules, cast.settlers[meant[0]].name) if len(meant) == 1 else "unknown"
    return pronoun(who.part, verb, sex, several=len(meant) > 1)


def _slot(rules: ColonyRules, cast: Cast, slot: Slot, slots: Slots) -> str:
    head, *rest = slot.path
    if (who := person(slot, slots)) and (who.lost or who.other):
        meant, others = _settlers(slots, who.key), _settlers(slots, who.other)
        if not who.other:
            return _named(cast, meant, [who.part])
        if not (meant and others):
            return "relative"
        return kin_word(rules, cast.settlers[meant[0]], cast.settlers[others[0]])
    match slots.get(slot.name, slots.get(head)):
        case tuple(role):
            return (
                counted_as(rules, len(role), slot.form) if slot.form else _named(cast, role, rest)
            )
        case int(level) if head == "standing" and rest and rest[0] in rules.standings:
            return names.level_name(rules, rest[0], level)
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

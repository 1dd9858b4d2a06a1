"""An author's line, with its {slots} filled in."""

import re

from ploughshare.colony.events import Slots
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.slots import Slot, pieces
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import capital, counted, listed, share

_WORDS = re.compile(r"\{\s*words\.([\w-]+)(\.many)?\s*\}")


def filled(rules: ColonyRules, cast: Cast, line: str, slots: Slots) -> str:
    parts = [p if isinstance(p, str) else _slot(rules, cast, p, slots) for p in pieces(line)]
    return capital("".join(parts))


def worded(rules: ColonyRules, line: str) -> str:
    """Text that belongs to no scene, such as a building's, with its `{words.…}` filled in."""
    return _WORDS.sub(lambda found: _word(rules, found), line)


def _word(rules: ColonyRules, found: re.Match[str]) -> str:
    return (
        words.noun(rules, found[1], 2 if found[2] else 1) if found[1] in rules.nouns else found[0]
    )


def _slot(rules: ColonyRules, cast: Cast, slot: Slot, slots: Slots) -> str:
    head, *rest = slot.path
    value = slots.get(slot.name, slots.get(head))
    if isinstance(value, tuple):
        return _counted(rules, len(value), slot.form) if slot.form else _named(cast, value, rest)
    if isinstance(value, int):
        return _counted(rules, value, slot.form)
    if value is None:
        return words.noun(rules, rest[0], len(rest)) if head == "words" else ""
    if value in rules.stocks:
        return words.stock_name(rules, value)
    return words.job_title(rules, value).lower() if value in rules.jobs else value


def _named(cast: Cast, role: tuple[int, ...], part: list[str]) -> str:
    if not role:
        return "nobody"
    if not part:
        return cast.names(role)
    return listed(dict.fromkeys([getattr(cast.settlers[each], part[0]) for each in role]))


def _counted(rules: ColonyRules, count: int, form: str) -> str:
    if form in rules.stocks:
        return words.amount(rules, form, count)
    if form in rules.jobs:
        return words.workers(rules, form, count)
    if form == "share":
        return share(count)
    return counted(count, form.removesuffix("s")) if form else str(count)

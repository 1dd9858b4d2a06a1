"""Slots that speak of a settler: `{who.name}`, `{who.they:knows}`, `{who.lost.kin_of.who}`."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from ploughshare.rules.content.slots import Slot, pieces

PRONOUNS = ("they", "them", "their", "theirs", "themself", "woman")
PARTS = ("name", "family", "verb", *PRONOUNS)

_PRESENT = re.compile(
    r"(?:\s+(?:always|never|still|also|only|just|now|often|\w+ly))?\s+([a-z]+s)\b(?<!ss)|['’]\w"
)
_NO_VERBS = ("as", "his", "this", "thus", "perhaps", "sometimes", "afterwards", "always", "besides")


class Person(NamedTuple):
    role: str
    lost: bool
    """It is not the role's settler who is meant, but the kin whom they lost at a horn."""
    part: str
    """One of `PARTS`, or `kin_of`, or empty for the whole name."""
    other: str = ""
    """The role whose kin they are."""
    capital: bool = False

    @property
    def key(self) -> str:
        """Under which an event keeps those who are meant."""
        return f"{self.role}.lost" if self.lost else self.role

    @property
    def is_grammar(self) -> bool:
        return self.part == "verb" or self.part in PRONOUNS


def person(slot: Slot, roles: Container[str]) -> Person | None:
    """None for any other slot, such as a role's `age`."""
    role, *rest = slot.path
    if role not in roles:
        return None
    lost = rest[:1] == ["lost"]
    match rest[lost:]:
        case []:
            return Person(role, lost, "")
        case ["kin_of", other]:
            return Person(role, lost, "kin_of", other)
        case [part] if part in PARTS or (part.istitle() and part.lower() in PRONOUNS):
            return Person(role, lost, part.lower(), capital=part.istitle())
    return None


def disagreements(line: str) -> Iterator[str]:
    """Where a verb follows `they` outside its slot, and so could not agree with everyone."""
    for slot, after in pairwise(pieces(line)):
        if isinstance(slot, Slot) and isinstance(after, str) and slot.path[-1].lower() == "they":
            found = None if slot.form else _PRESENT.match(after)
            if found and found[1] not in _NO_VERBS:
                verb = found[1] or "is"
                whose = ".".join(slot.path[:-1])
                forms = f"`{{{slot.name}:{verb}}}`, or further off `{{{whose}.verb:{verb}}}`"
                yield f"`{{{slot.name}}}{found[0]}` is wrong where it says “they”; write {forms}"

"""A name as it stands in a list, with whatever was written beside it."""

import re
from typing import NamedTuple

from ploughshare.colony.orders.typed_text import LONGEST_LINE
from ploughshare.roster import cells
from ploughshare.rules.keys import Skill

MARKER = re.compile(
    r"(?:[•◦▪■●○‣⁃·►➢✓☐\uf0a7\uf0b7] ?|(?:[-–—*+>]|\[[ xX]\]|\(?\d{1,4}(?:[.):]| [-–]))(?: |$)"
    r"|\d{1,4}[.)](?=[^\W\d])|#\d{1,4} |\(?[a-z]\)(?: |$)|(?:[a-z]\.|o)(?: |$))+"
)
"""A list's bullet, number or tick box."""

_BESIDE = re.compile(r" [-–—] | ?[—:] |—| ?\((?=[^()]*\)(?:$|,| [-–—]))")
_SUFFIX = re.compile(r"(?:[JS]n?r|Esq|[IVX]+)\.?")


class Name(NamedTuple):
    name: str
    family: str = ""
    age: int | None = None
    skills: tuple[Skill, ...] = ()
    aside: str = ""
    """Whatever else stood beside it, such as a rank."""


def bare(cell: str) -> str:
    text = cells.tidy(cell)
    marker = MARKER.match(text)
    return cells.plain(text[marker.end() :] if marker else text)


def parted(text: str) -> Name:
    """Reads “Berg, Anna”, “Anna Berg - Hunter” and “Anna Berg (34)”."""
    whole, *beside = _BESIDE.split(text)
    if not whole or len(text) > LONGEST_LINE:
        return Name(text)
    name, *after = [part.strip() for part in whole.split(",")]
    family = ""
    if after and _is_first_name(after[0]):
        name, family = after.pop(0), name
    if after and _SUFFIX.fullmatch(after[0]):
        name += f", {after.pop(0)}"
    age = None
    asides: list[str] = []
    skills: list[Skill] = []
    for piece in filter(None, (p.strip(" )") for each in after + beside for p in each.split(","))):
        if age is None and cells.is_age(years := re.sub(r"(?i)^aged? ", "", piece)):
            age = cells.age(years)
        else:
            found = cells.skills(piece)
            skills += found.known
            asides += found.others if found.known else [piece]
    return Name(name, family, age, tuple(dict.fromkeys(skills)), ", ".join(asides))


def _is_first_name(text: str) -> bool:
    is_word = text[:1].isalpha() and not text.startswith("the ")
    return is_word and not _SUFFIX.fullmatch(text) and not cells.skills(text).known

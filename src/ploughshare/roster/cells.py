"""What one cell says. Each reader raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from ploughshare.colony.orders.typed_text import LONGEST_NAME, line
from ploughshare.colony.referee.bounds import OLDEST
from ploughshare.core.printable import is_printable, printable
from ploughshare.rules.keys import SKILLS, Skill

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "none", "null", "nan", "unknown", "\\n"}
_OTHER_WORDS: dict[Skill, str] = {
    "farming": "farmer farm agriculture",
    "lumberjacking": "lumberjack lumber woodcutter woodcutting logging",
    "hunting": "hunter hunt",
    "mining": "miner",
    "carpentry": "carpenter",
    "masonry": "mason stonemason",
    "exploration": "explorer exploring explore",
    "governance": "governor governing goodgovernance",
}
_SKILLS = {
    word + plural: skill
    for skill in SKILLS
    for word in (skill, *_OTHER_WORDS[skill].split())
    for plural in ("", "s")
}
_AGE = re.compile(r"\+?(\d+(?:[.,]\d*)?(?:e[+-]?\d{1,2})?) ?(?:y|yo|yrs?|years?(?: old)?|jahre)?")
_FILLERS = {"good", "proficient", "skilled", "expert", "master", "in", "at"}
_MARKDOWN = re.compile(
    r"(?<!\w)(?:(\*{1,3}|_{1,3}|`|~~)([^*_`~]+)\1|\[\[([^][]+)\]\]|\[([^][]+)\]\([^()]*\))(?!\w)"
)


class Skills(NamedTuple):
    known: tuple[Skill, ...]
    others: tuple[str, ...]
    """Those of some other game."""


def one_line(cell: str) -> str:
    with suppress(UnicodeError):
        # Undoes a save that read UTF-8 as Windows-1252, as in “JÃ¶rg”.
        if re.search("[ÂÃÄÅÐÑâ]", cell):
            cell = cell.encode("cp1252").decode("utf-8")
    return line(re.sub(r"[\u200b\u2060\u00ad]|\x1b\[[\d;]*m", "", cell))


@lru_cache(4096)
def tidy(cell: str) -> str:
    """One line, less what spreadsheets put round text to keep it text."""
    return re.sub(r"""^="(.*)"$|^'(?='*[-=+@]|\d)""", r"\1", one_line(cell))


def plain(cell: str) -> str:
    """Tidy, and without Markdown's emphasis and links."""
    return _MARKDOWN.sub(lambda found: found[2] or found[3] or found[4], tidy(cell))


def quoted(cell: str) -> str:
    return f"“{printable(tidy(cell)[:40])}”"


def words(cell: str, tidied: Callable[[str], str] = tidy) -> str:
    text = tidied(cell)
    if len(text) > LONGEST_NAME:
        raise ValueError(f"has {len(text)} characters, and the most is {LONGEST_NAME}")
    if "\ufffd" in text or not is_printable(text):
        raise ValueError("holds a character that is damaged or cannot be printed")
    if re.fullmatch(r"#[A-Z/0]+[!?]", text):
        raise ValueError("is a spreadsheet's error")
    return text


def optional_words(cell: str, tidied: Callable[[str], str] = tidy) -> str:
    """Nan and Null are names, so only marks count as nothing here."""
    text = words(cell, tidied)
    return "" if text.casefold() in _NOTHING and not text.isalpha() else text


def age(cell: str) -> int | None:
    text = unicodedata.normalize("NFKC", plain(cell)).casefold()
    if text in _NOTHING or text == "na":
        return None
    found = _AGE.fullmatch(text)
    years = Decimal(found[1].replace(",", ".")) if found else None
    if years is None or years > OLDEST or years % 1:
        raise ValueError(f"is not a whole number of years from 0 to {OLDEST}")
    return int(years)


def is_age(cell: str) -> bool:
    try:
        age(cell)
    except ValueError:
        return False
    return True


def skills(cell: str) -> Skills:
    known: list[Skill] = []
    others = []
    for phrase in map(tidy, re.split(r"[,;&|+\n]|(?<!\b[nN])/|\band\b", cell)):
        said = [w for w in re.findall(r"[^\W\d_]+", phrase.casefold()) if w not in _FILLERS]
        if said and all(word in _SKILLS for word in said):
            known += [_SKILLS[word] for word in said]
        elif phrase.casefold() not in {*_NOTHING, "na"}:
            others.append(phrase)
    return Skills(tuple(dict.fromkeys(known)), tuple(dict.fromkeys(others)))


def spelt_skills(cell: str) -> Skills:
    """A slip of the pen is a fault, where another game's skill is only left out."""
    found = skills(cell)
    for other in found.others[:10]:
        if near := get_close_matches(other[:30].casefold(), _SKILLS, 1, cutoff=0.85):
            meant = _SKILLS[near[0]]
            raise ValueError(f"names no skill with {quoted(other)}; did you mean {meant}?")
    return found


def fits(text: str) -> bool:
    return len(text) <= LONGEST_NAME and "\ufffd" not in text and is_printable(text)

"""What one cell says. Each reader raises ValueError with the cause."""

import re
import unicodedata
from decimal import Decimal
from difflib import get_close_matches

from ploughshare.colony.table.bounds import OLDEST
from ploughshare.colony.text import LONGEST_NAME, line
from ploughshare.core.printable import is_printable
from ploughshare.roster.decoding import mended
from ploughshare.rules.words import SKILLS, Skill

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "none", "null", "nan", "unknown", "\\n"}
_OTHER_WORDS: dict[Skill, str] = {
    "farming": "farmer farm agriculture",
    "lumberjacking": "lumberjack lumber woodcutter woodcutting logging",
    "hunting": "hunter hunt",
    "mining": "miner",
    "carpentry": "carpenter",
    "masonry": "mason stonemason",
    "exploration": "explorer exploring",
    "governance": "governor governing goodgovernance",
}
_SKILLS = {word: skill for skill in SKILLS for word in (skill, *_OTHER_WORDS[skill].split())}
_AGE = re.compile(r"\+?(\d+(?:[.,]\d*)?(?:e[+-]?\d{1,2})?) ?(?:y|yo|yrs?|years?(?: old)?|jahre)?")


def tidy(cell: str) -> str:
    """One line, less what spreadsheets put round text to keep it text."""
    text = line(re.sub(r"[\u200b\u2060\u00ad]|\x1b\[[\d;]*m", "", mended(cell)))
    return re.sub(r"""^="(.*)"$|^'(?='*[-=+@]|\d)""", r"\1", text)


def words(cell: str) -> str:
    text = tidy(cell)
    if len(text) > LONGEST_NAME:
        raise ValueError(f"has {len(text)} characters, and the most is {LONGEST_NAME}")
    if "\ufffd" in text or not is_printable(text):
        raise ValueError("holds a character that is damaged or cannot be printed")
    if re.fullmatch(r"#[A-Z/0]+[!?]", text):
        raise ValueError("is a spreadsheet's error")
    return text


def optional_words(cell: str) -> str:
    """Nan and Null are names, so only marks count as nothing here."""
    text = words(cell)
    return "" if text.casefold() in _NOTHING and not text.isalpha() else text


def age(cell: str) -> int | None:
    text = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    if text in _NOTHING or text == "na":
        return None
    found = _AGE.fullmatch(text)
    years = Decimal(found[1].replace(",", ".")) if found else None
    if years is None or years > OLDEST or years % 1:
        raise ValueError(f"is not a whole number of years from 0 to {OLDEST}")
    return int(years)


def skills(cell: str) -> tuple[Skill, ...]:
    text = tidy(cell).casefold()
    if text in _NOTHING or text == "na":
        return ()
    said = [w for w in re.findall(r"[^\W_]+", text) if w not in ("and", "good", "proficient", "in")]
    for word in said:
        if word not in _SKILLS:
            near = get_close_matches(word, _SKILLS, 1)
            hint = (
                f"did you mean {_SKILLS[near[0]]}?" if near else f"choose from {', '.join(SKILLS)}"
            )
            raise ValueError(f"names no skill with “{word[:30]}”; {hint}")
    return tuple(dict.fromkeys([_SKILLS[word] for word in said]))

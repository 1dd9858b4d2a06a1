"""A rules file as editors save it and people paste it."""

import re
import tomllib
import unicodedata
from contextlib import suppress
from typing import Any

from ploughshare.core.encodings import WESTERN, as_text

_AS_TYPED = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "−": "-", "\u200b": "", "\ufeff": ""}
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
)

_MOST_DIGITS = 500
_LONG_NUMBER = re.compile(rf"(?<![\w\"'])(?:0[xo]|[0-9])[0-9a-fA-F_]{{{_MOST_DIGITS}}}")
# No sound key has ten parts, and no name has room for this many dotted words.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


def decoded(content: bytes) -> str:
    """Raises ValueError."""
    return as_text(content, WESTERN)


def parsed(text: str) -> dict[str, Any]:
    """Raises ValueError, quoting the line at fault."""
    text = re.sub(r"\r\n?", "\n", text)
    with suppress(tomllib.TOMLDecodeError):
        return _loads(text)
    # Only text that is not TOML is tidied, so a sound file's names are never touched.
    tidied = re.sub(r"(?m)^```\w*$", "", text).translate(_AS_TYPED)
    try:
        return _loads(tidied)
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = tidied.split("\n")[int(where[1]) - 1 if where else -1].strip()
        shown = f", in `{line[:60]}`" if line and line.isprintable() else ""
        bare = re.search(r"=\s*(?!true|false)\d*[^\W\d]", line)
        raise ValueError(f"{error}{shown}{'; put words and dice in quotes' * bool(bare)}") from None


def _loads(text: str) -> dict[str, Any]:
    """Keeps from the parser what would cost it gigabytes, or give Python's own complaint."""
    if _LONG_NUMBER.search(text):
        raise ValueError(f"it holds a number of over {_MOST_DIGITS} digits")
    if not _DEEP_KEY.search(text):
        with suppress(RecursionError):
            return tomllib.loads(text)
    raise ValueError("its keys or lists are nested too deeply")


def as_word(text: str) -> str:
    """One of the rules' own words, however it was cased or spaced."""
    return unicodedata.normalize("NFKC", text).strip().lower()

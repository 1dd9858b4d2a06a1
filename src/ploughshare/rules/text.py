"""A rules file as editors save it and people paste it."""

import codecs
import re
import tomllib
import unicodedata
from contextlib import suppress
from typing import Any

_AS_TYPED = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "−": "-", "\u200b": "", "\ufeff": ""}
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
)


def decoded(content: bytes) -> str:
    """Raises ValueError."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    if b"\0" in content[:2]:
        return content.decode("utf-16-le" if content[0] else "utf-16-be")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252")


def parsed(text: str) -> dict[str, Any]:
    """Raises ValueError, quoting the line at fault."""
    text = re.sub(r"\r\n?", "\n", text)
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text)
    # Only text that is not TOML is tidied, so a sound file's names are never touched.
    tidied = re.sub(r"(?m)^```\w*$", "", text).translate(_AS_TYPED)
    try:
        return tomllib.loads(tidied)
    except tomllib.TOMLDecodeError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = tidied.split("\n")[int(where[1]) - 1 if where else -1].strip()
        shown = f", in `{line[:60]}`" if line and line.isprintable() else ""
        bare = re.search(r"=\s*(?!true|false)\d*[^\W\d]", line)
        raise ValueError(f"{error}{shown}{'; put words and dice in quotes' * bool(bare)}") from None


def as_word(text: str) -> str:
    """One of the rules' own words, however it was cased or spaced."""
    return unicodedata.normalize("NFKC", text).strip().lower()

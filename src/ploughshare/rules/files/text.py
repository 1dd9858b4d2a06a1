"""A rules file as editors save it and people paste it."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

import tomli
import tomli_w

from ploughshare.core.encodings import WESTERN, as_text
from ploughshare.rules.faults import Fault, RulesError

MOST_BYTES = 448 * 1024
"""`rules show frontier` must load back, and one box of a form holds 500 KB."""

_AS_TYPED = str.maketrans(
    {"−": "-", "\u200b": "", "\ufeff": ""} | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
)

_ENDS = r"(?=[ \t]*+(?:[],}#=.]|$))"
_QUOTED = re.compile(
    rf"""\#.*|"(?:[^"\\\n]|\\.){{0,200}}+"{_ENDS}|'[^'\n]*+'{_ENDS}"""
    rf"""|[“”„«»"](?P<double>.{{0,200}}?)[“”«»"]{_ENDS}"""
    rf"""|[‘’‚'](?P<single>.{{0,200}}?)[‘’']{_ENDS}""",
    re.MULTILINE,
)
"""A comment or a sound string, to be passed over, or else text in a word processor's quotes."""

_REMEDIES = {
    r"Cannot|Duplicate|An object|There is no": "this is given twice; keep one",
    r"Invalid (value|date)": "put words and dice in quotes, and give every key a value",
    r"Expected newline": "put words and dice in quotes, and give each key a line of its own",
    r"Expected '='|Invalid (statement|initial)": "write `key = value`, or put `#` before a remark",
    r"Expected '\]": "write a heading as `[horn]` or `[buildings.log_house]`",
    r"Unclosed": "put words and dice in quotes, commas between entries, and close each bracket",
    r"Unescaped|Escaped|Invalid hex": "write a backslash twice",
    r"""Unterminated|Expected ["']|.* character '\\n'""": "close its quotation marks",
}
"""By how the parser's own message begins."""

_MOST_DIGITS = 500
_LONG_NUMBER = re.compile(rf"(?<![\w\"'])(?:0[xo]|[0-9])[0-9a-fA-F_]{{{_MOST_DIGITS}}}")
# No sound key has ten parts, and no name has room for this many dotted words.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


def text_of(content: bytes | str) -> str:
    """Raises RulesError."""
    if len(content) > MOST_BYTES:
        raise RulesError([Fault("", f"a rules file holds at most {MOST_BYTES // 1024} KB")])
    try:
        return content if isinstance(content, str) else as_text(content, WESTERN)
    except ValueError as error:
        raise _not_toml(error) from None


def keys_of(content: bytes | str) -> dict[str, Any]:
    """Raises RulesError."""
    text = text_of(content)
    try:
        return parsed(text)
    except ValueError as error:
        raise _not_toml(error) from None


def _not_toml(error: ValueError) -> RulesError:
    return RulesError([Fault("", f"this is not a TOML file: {error}")])


def parsed(text: str) -> dict[str, Any]:
    """Raises ValueError, quoting the line at fault."""
    text = re.sub(r"\r\n?", "\n", text)
    with suppress(tomli.TOMLDecodeError):
        return _loads(text)
    # Only text that is not TOML is tidied, so a sound file's names are never touched.
    tidied = _QUOTED.sub(_straight, re.sub(r"(?m)^```\w*$", "", text).translate(_AS_TYPED))
    try:
        return _loads(tidied)
    except tomli.TOMLDecodeError as error:
        # At the end of the file, the last line that holds anything is the one to look at.
        lines = tidied.rstrip().split("\n")[: error.lineno]
        line = lines[-1].strip()
        shown = f", in `{line[:60]}`" if line and line.isprintable() else ""
        remedies = (said for start, said in _REMEDIES.items() if re.match(start, error.msg))
        remedy = next(remedies, "take out the character that cannot be printed")
        raise ValueError(f"see line {len(lines)}{shown}; {remedy}") from None


def _straight(found: re.Match[str]) -> str:
    return f'"{found[found.lastgroup]}"' if found.lastgroup else found[0]


def _loads(text: str) -> dict[str, Any]:
    """Keeps from the parser what would cost it gigabytes, or give Python's own complaint."""
    if _LONG_NUMBER.search(text):
        raise ValueError(f"it holds a number of over {_MOST_DIGITS} digits")
    if not _DEEP_KEY.search(text):
        with suppress(RecursionError):
            return tomli.loads(text)
    raise ValueError("its keys or lists are nested too deeply")


def as_word(text: str) -> str:
    """One of the rules' own words, however it was cased or spaced."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def inline(value: object) -> str:
    """TOML on one line, which tomli-w does not write for tables and lists."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{as_key(key)} = {inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").strip()


def as_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)

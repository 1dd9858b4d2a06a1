"""Control characters, which a terminal obeys, and lone surrogates, which cannot be stored."""

import re

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def is_printable(text: str) -> bool:
    """Unlike `str.isprintable`, it allows the joiners that Persian and emoji need."""
    return not _UNPRINTABLE.search(text)


def printable(text: str) -> str:
    """Words from a file, made safe to quote in a message."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)

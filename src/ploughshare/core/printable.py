"""Words from a file, made safe to quote in a message."""

import re


def printable(text: str) -> str:
    """Control characters are spelled out, so that a terminal does not obey them."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda c: f"\\u{ord(c[0]):04x}", text)

"""Text that a player writes into the colony: names, reasons and notes."""

import unicodedata

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.core.printable import is_printable
from ploughshare.core.refusal import Refusal

LONGEST_NAME = 60
LONGEST_LINE = 200
LONGEST_NOTE = 4000


def line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def lines(text: str) -> str:
    return "\n".join(filter(None, map(line, text.splitlines())))


def check_text(
    text: str, what: str, longest: int = LONGEST_NAME, *, needed: bool = True
) -> ColonyRefusal | None:
    tidy = line(text)
    if needed and not tidy:
        return Refusal("empty_text", what)
    if len(tidy) > longest:
        return Refusal("long_text", what, need=len(tidy), have=longest)
    if not is_printable(tidy):
        return Refusal("unprintable_text", what)
    return None

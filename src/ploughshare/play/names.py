"""The text that a player gives a game: its name and its seed."""

import secrets

from ploughshare.colony.orders import typed_text as written
from ploughshare.core.printable import is_printable
from ploughshare.play.errors import Refused

LONGEST = written.LONGEST_NAME

_COLONIES = ("Böhnstadt", "Neu-Eichen", "Lerchenau", "Amselgrund", "Kornhafen", "Falkenwerder")


def tidy(text: str, what: str) -> str:
    """One line of printable text."""
    line = written.line(text)
    if not line:
        raise Refused(f"The {what} cannot be empty.", "bad_text")
    if len(line) > LONGEST:
        raise Refused(f"The {what} has {len(line)} characters; give at most {LONGEST}.", "bad_text")
    if not is_printable(line):
        raise Refused(f"The {what} holds a character that cannot be printed.", "bad_text")
    return line


def seed_or_new(seed: int | str | None) -> str:
    return secrets.token_hex(8) if seed is None else tidy(str(seed), "seed")


def colony_name(given: str | None = None) -> str:
    return secrets.choice(_COLONIES) if given is None else tidy(given, "name")

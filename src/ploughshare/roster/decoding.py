"""From a text file's bytes to its text."""

import re
import unicodedata
from contextlib import suppress

from ploughshare.core.encodings import wide_encoding
from ploughshare.roster.errors import RosterError

_ADVICE = "Save it as “CSV UTF-8” or as xlsx."
# Signs that Windows-1252 shows in the midst of a word when a file is really in something else.
_STRAYS = re.compile(r"[^\W\d][ƒ„†‡ˆ‰‹›˜™¡-¬®-³µ¶¸-¿×÷€”“Ÿ][^\W\d]|[ƒˆ˜]|[^\x00-\x7f\W]{4}")


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    if wide := wide_encoding(content):
        try:
            return content.decode(wide), ""
        except UnicodeError:
            raise RosterError(f"The file is {wide.upper()}, but damaged. {_ADVICE}") from None
    with suppress(UnicodeError):
        return content.decode("utf-8"), ""
    with suppress(UnicodeError):
        # Line by line, since a file that two programs have added to can hold both.
        text = "".join(map(_western, content.splitlines(keepends=True)))
        if not _STRAYS.search(text):
            return text, "Windows-1252"
    return _detected(content)


def mended(text: str) -> str:
    """Undoes a save that read UTF-8 as Windows-1252, as in “JÃ¶rg”."""
    with suppress(UnicodeError):
        if re.search("[ÂÃÄÅÐÑâ]", text):
            text = text.encode("cp1252").decode("utf-8")
    return unicodedata.normalize("NFC", text)


def _western(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeError:
        return line.decode("cp1252")


def _detected(content: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    best = from_bytes(content).best()
    # With no language to go by, one old encoding is as likely as the next.
    if best is None or best.coherence == 0:
        lines = content.splitlines()
        row = next((n for n, line in enumerate(lines, 1) if not line.isascii()), 1)
        raise RosterError(f"Row {row}: its letters are in an encoding that is not clear. {_ADVICE}")
    return str(best), best.encoding

"""From a text file's bytes to its text."""

import re
import unicodedata
from contextlib import suppress

from ploughshare.core.encodings import encoding_of
from ploughshare.roster.errors import RosterError


def decode(content: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding if that had to be guessed."""
    encoding = encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise RosterError("The file is damaged. Save it as “CSV UTF-8” or as xlsx.") from None
    sure = encoding.startswith(("utf", "ascii"))
    return text, "" if sure else encoding.replace("cp125", "Windows-125")


def mended(text: str) -> str:
    """Undoes a save that read UTF-8 as Windows-1252, as in “JÃ¶rg”."""
    with suppress(UnicodeError):
        if re.search("[ÂÃÄÅÐÑâ]", text):
            text = text.encode("cp1252").decode("utf-8")
    return unicodedata.normalize("NFC", text)

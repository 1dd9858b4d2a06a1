"""Writing Markdown in which whatever a player has typed stays text."""

import html
import re

_MARKS = re.compile(r"[\\`*_\[\]{}#|~$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
"""Emphasis and the like, and the makings of a bare link."""
_OPENERS = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")
"""Matches up to the mark that would make a line into a list or a rule."""


def escaped(text: str) -> str:
    """The text on one line, with nothing left in it that Markdown or HTML would act on."""
    line = _MARKS.sub(r"\\\g<0>", " ".join(text.split()))
    return html.escape(_OPENERS.sub(r"\1\\", line), quote=False)

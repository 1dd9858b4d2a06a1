"""The names of the drawings, read from their sheets, so that to add one is only to draw it."""

import re
from functools import cache
from importlib.resources import files

_SHEETS = files("ploughshare") / "web" / "static" / "art"
# Only a drawing with a frame can be shown alone.
_FRAMED = re.compile(r'^  <g id="([a-z]+)-(\w+)" data-box=', re.M)


@cache
def names_of(subject: str) -> tuple[str, ...]:
    return tuple(name for each, name in _drawn() if each == subject)


@cache
def _drawn() -> list[tuple[str, str]]:
    sheets = (each for each in _SHEETS.iterdir() if each.name.endswith(".svg"))
    return sorted(pair for each in sheets for pair in _FRAMED.findall(each.read_text("utf-8")))

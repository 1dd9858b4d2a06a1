"""An event's words for the rulebook: passages, each after `[P]`, `[R]` or `[R if CONDITION]`."""

import re
from typing import NamedTuple

_MARK = re.compile(r"\[([PR])(?: if ([^\]]+))?\]")


class Marked(NamedTuple):
    mark: str
    condition: str
    text: str


def passages(paragraph: str) -> list[Marked]:
    """Whatever comes before the first mark is a ruling."""
    parts = [(each or "").strip() for each in ("R", "", *_MARK.split(paragraph))]
    found = [Marked(*parts[at : at + 3]) for at in range(0, len(parts), 3)]
    return [each for each in found if each.text]

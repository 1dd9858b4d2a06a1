"""The {slots} in an author's lines: `{who}`, `{who.family}`, `{stock.food}`, `{ill:settlers}`."""

import re
from functools import lru_cache
from typing import NamedTuple

from ploughshare.rules.content.expressions import Path

FORMS = ("share", "settlers", "moons")
"""What may follow the colon, beside the key of a stock or a job."""

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_SLOT = re.compile(r"\s*([\w-]+(?:\.[\w-]+)*)\s*(?::\s*([\w-]+)\s*)?")


class Slot(NamedTuple):
    path: Path
    form: str

    @property
    def name(self) -> str:
        return ".".join(self.path)


@lru_cache(maxsize=4096)
def pieces(line: str) -> tuple[str | Slot, ...]:
    """A line's plain text and its slots, in order. Raises ValueError."""
    found: list[str | Slot] = []
    done = 0
    for braces in _BRACES.finditer(line):
        found.append(line[done : braces.start()])
        done = braces.end()
        if braces[0] in ("{{", "}}"):
            found.append(braces[0][0])
        elif slot := _SLOT.fullmatch(braces[1] or ""):
            found.append(Slot(tuple(slot[1].split(".")), slot[2] or ""))
        else:
            problem = f"`{braces[0][:60]}` is not a slot"
            raise ValueError(f"{problem}; write a name in braces, or a brace twice to print it")
    return tuple(filter(None, [*found, line[done:]]))


@lru_cache(maxsize=4096)
def slots_in(line: str) -> tuple[Slot, ...]:
    return tuple([piece for piece in pieces(line) if isinstance(piece, Slot)])

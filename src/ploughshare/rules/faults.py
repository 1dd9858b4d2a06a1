"""What is wrong with a rules file, key by key."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct

from ploughshare.core.printable import printable

MOST_TOLD = 100
_MOST_OFFERED = 50


class Fault(Struct, frozen=True):
    key: str
    problem: str

    def __str__(self) -> str:
        return printable(f"{self.key}: {self.problem}" if self.key else self.problem)


class OutOfRange(Fault, frozen=True):
    """The number is read as the nearest in range, so that a tighter limit can still be found."""


class RulesError(ValueError):
    """A rule set that cannot be used. `faults` lists everything that is wrong with it."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        more = [f"… and {len(faults) - MOST_TOLD} more"] * (len(faults) > MOST_TOLD)
        super().__init__("\n".join([*map(str, faults[:MOST_TOLD]), *more]))
        self.faults = tuple(faults)


def remedy(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or failing that all of them."""
    choices = list(known)
    near = get_close_matches(word.lower()[:80], choices, n=1)
    if near:
        return f"did you mean `{near[0]}`?"
    if not choices:
        return "these rules have none"
    more = " and others" * (len(choices) > _MOST_OFFERED)
    return "choose from " + ", ".join(f"`{each}`" for each in choices[:_MOST_OFFERED]) + more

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


class Misspelt(Fault, frozen=True):
    """A key that is missing only since it is misspelt. That fault is told, and this is not."""


class RulesError(ValueError):
    """A rule set that cannot be used. `faults` lists everything that is wrong with it."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        more = [f"… and {len(faults) - MOST_TOLD} more"] * (len(faults) > MOST_TOLD)
        super().__init__("\n".join([*map(str, faults[:MOST_TOLD]), *more]))
        self.faults = tuple(faults)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this is likely a misspelling."""
    cased = {each.lower(): each for each in known}
    near = get_close_matches(word.lower()[:80], cased, n=1, cutoff=0.7)
    return cased[near[0]] if near else None


def remedy(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or failing that all of them."""
    choices = list(known)
    if near := nearest(word, choices):
        return f"did you mean `{near}`?"
    if not choices:
        return "these rules have none"
    more = " and others" * (len(choices) > _MOST_OFFERED)
    return "choose from " + ", ".join(f"`{each}`" for each in choices[:_MOST_OFFERED]) + more

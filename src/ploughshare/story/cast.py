"""Calling settlers by name, the dead and the departed too."""

from collections.abc import Sequence

from ploughshare.colony.state import Colony
from ploughshare.story.grammar import listed, number
from ploughshare.story.words import full_name


class Cast:
    def __init__(self, colony: Colony) -> None:
        self.settlers = colony.everyone()

    def name(self, settler: int) -> str:
        return full_name(self.settlers[settler])

    def names(self, settlers: Sequence[int], most: int = 4) -> str:
        """As in "Ilse and Veit Falk", or "Ilse Falk, Jörg Rabe and three others"."""
        named = settlers if len(settlers) <= most else settlers[: most - 1]
        families = self.families(named)
        if len(families) == 1 and len(named) == len(settlers):
            given = listed([self.settlers[each].name for each in named])
            return f"{given} {next(iter(families))}".strip()
        others = len(settlers) - len(named)
        return listed(
            [self.name(each) for each in named] + [f"{number(others)} others"] * (others > 0)
        )

    def families(self, settlers: Sequence[int]) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for each in settlers:
            found.setdefault(self.settlers[each].family, []).append(each)
        return found

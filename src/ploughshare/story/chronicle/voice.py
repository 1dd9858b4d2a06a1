"""The chronicler: who chooses the words, and remembers what has been told."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from zlib import crc32

import tomli

from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.words import NEIGHBOURS, area_name

_GROUND = {"plains": "on the plains", "woods": "in the woods", "mountains": "in the mountains"}


@cache
def _phrases() -> dict[str, list[str]]:
    source = files("ploughshare.story.chronicle") / "phrases.toml"
    return tomli.loads(source.read_text(encoding="utf-8"))


class Voice:
    def __init__(self, rules: ColonyRules, colony: Colony, events: Sequence[Event]) -> None:
        self.rules = rules
        self.colony = colony
        self.casts = Casts(colony, events)
        self.cast = self.casts.first
        self.turn = 0
        """With `cast`, that of the event being told."""
        self.horn_year = 0
        """That of the last horn told."""
        self.last_drama = 0
        """The turn of the last event that `drama` told."""
        self.since: dict[str, int] = {}
        """The turn on which each trouble that still lasts began."""
        self.had: Counter[str] = Counter()
        """Running totals of what has been told, for "the first" and "in all"."""
        self._said: Counter[str] = Counter()
        self._accent = self.cast.settlers[min(self.cast.settlers)].family

    def say(self, key: str, **parts: object) -> str:
        """The next of a phrase's wordings. They go round in order, so none comes twice running,
        and each colony starts the round at a place of its own."""
        wordings = _phrases()[key]
        place = crc32(f"{self._accent}|{key}".encode(errors="replace")) + self._said[key]
        self._said[key] += 1
        return wordings[place % len(wordings)].format(neighbours=NEIGHBOURS, **parts)

    def knows(self, key: str) -> bool:
        return key in _phrases()

    def still_here(self, settlers: Iterable[int]) -> list[int]:
        """Those whose parting has not yet been told."""
        gone = {each.settler.id for each in self.colony.departed if each.turn <= self.turn}
        return [each for each in settlers if each not in gone]

    def first(self, what: str) -> bool:
        """Whether this is the first time that it has been asked about this."""
        self.had[what] += 1
        return self.had[what] == 1

    def ground(self, area: int) -> str:
        """As in "in the woods of area 4"."""
        # A referee can take an area off the map again.
        known, name = self.colony.land.areas.get(area), area_name(area)
        return f"{_GROUND[known.terrain]} of {name}" if known else f"in {name}"

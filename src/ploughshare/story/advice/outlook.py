"""What every warning is made from, and what it is."""

from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from ploughshare.colony.forecast import Forecast
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.story.advice.bargain import judged
from ploughshare.story.text import words
from ploughshare.story.text.grammar import sentence

NOTICE = 4
"""Moons of warning before the winter or the horn."""
FAIR_ODDS = Fraction(3, 4)
FAR_SHORT = Fraction(3, 4)
"""Of a goal. A growing colony makes up a smaller gap."""


class Caution(Struct, frozen=True):
    key: str
    text: str
    urgent: bool
    rule: str
    """The id of its entry in the rulebook."""


def caution(key: str, rule: str, text: str, *, urgent: bool = False) -> Caution:
    return Caution(key, sentence(text), urgent, rule)


class Outlook(NamedTuple):
    rules: ColonyRules
    colony: Colony
    ahead: list[Forecast]

    @property
    def is_last_moon(self) -> bool:
        """Nothing that is put off until next moon will be in time for the Charter."""
        return self.colony.turn in judged(self.rules, self.colony)[-1:]

    def when(self, turn: int) -> str:
        near = {0: "this moon", 1: "next moon"}
        return near.get(turn - self.colony.turn) or f"in Moon {self.rules.calendar.moon(turn)}"

    def noun(self, key: str, count: int = 1) -> str:
        return words.noun(self.rules, key, count)

"""What the games so far say of a choice.

A trial is looked at after each quarter of its games, and may end there. The looks share one chance
of error, so an interval holds as often as it claims to, whichever look it comes from.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from ploughshare.lab.balance.situations import Situation
from ploughshare.lab.estimates import USUAL, Contrast, Estimate

CONFIRMED_AT = 0.99

_FEWEST = 5
"""Games in a contrast, for anything to be read from it."""


class _Look(NamedTuple):
    error: float
    """The share of the chance of error that is spent on it."""
    hopeful: float
    """In standard errors. A test that shows less is given up, as it would seldom pass."""


_LOOKS = (_Look(0.05, 0), _Look(0.2, 1.3), _Look(0.05, 1.9))
"""After one, two and three quarters of the games."""
_ERROR_AT_THE_END = 1 - sum(look.error for look in _LOOKS)
QUARTERS = (1, 2, 3, 4)


@dataclass
class Trial:
    """The steward's games with a choice, less its games without, in one situation."""

    situation: Situation
    contrast: Contrast = field(default_factory=Contrast)
    dealt: int = 0
    """Games played, whether or not the situation came about in them."""
    planned: int = 0
    won: int = 0
    """With the choice, among the games that the contrast holds."""
    sought: int = 1
    """The sign of the gain that a test is for."""

    @property
    def t(self) -> float:
        return self.contrast.scores.t

    def games_by(self, quarter: int) -> int:
        return self.planned * quarter // 4

    @property
    def is_at_halfway(self) -> bool:
        return self._early_look is _LOOKS[1]

    @property
    def _early_look(self) -> _Look | None:
        if self.contrast.scores.size < 2 * _FEWEST:
            return None
        return {self.games_by(n): look for n, look in enumerate(_LOOKS, 1)}.get(self.dealt)

    def score_gain(self, confidence: float = USUAL) -> Estimate:
        return self.contrast.scores.estimate(self._at_this_look(confidence))

    def win_rate_gain(self, confidence: float = USUAL) -> Estimate:
        return self.contrast.win_rate(self._at_this_look(confidence))

    def _at_this_look(self, confidence: float) -> float:
        look = self._early_look
        return 1 - (1 - confidence) * (look.error if look else _ERROR_AT_THE_END)

    # As a test on fresh seeds

    @property
    def gain(self) -> Estimate:
        return self.score_gain(CONFIRMED_AT)

    @property
    def is_over(self) -> bool:
        if look := self._early_look:
            return self.t * self.sought < look.hopeful or self.gain.is_clear_of_zero
        return self.dealt == self.planned

    @property
    def is_complete(self) -> bool:
        return self.is_over and self.contrast.scores.size >= _FEWEST


@dataclass
class Choice:
    key: str
    usual: Trial
    searched: list[Trial] = field(default_factory=list)
    for_it: Trial | None = None
    """On fresh seeds: does allowing it raise the score?"""
    against_it: Trial | None = None
    """On fresh seeds: does allowing it lower the score in ordinary games?"""

    @property
    def needs_situation(self) -> bool:
        return self.key.startswith(("building:", "job:", "threat:"))

    @property
    def pays(self) -> bool:
        return bool(self.for_it and self.for_it.is_complete and self.for_it.gain.low > 0)

    @property
    def is_trap(self) -> bool:
        trial = self.against_it
        return bool(trial and trial.is_complete and trial.gain.high < 0)

"""Dice that a test gives."""

from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate

# Rolls that most tests do not care about. With these nothing is caught, found, mended or lost.
UNEVENTFUL = {
    "hunt": 1,
    "terrain": 1,
    "hindrance": 1,
    "ore": 1,
    "navy": 1,
    "peace": 1,
    "arrivals": 1,
    "cold": 6,
    "old_age": 6,
    "horn_moon": 4,
}


class Scripted(Fate):
    """Faces by purpose: a tuple gives each die, and so says how many; a number gives them all.

    A lot falls on the first of those in it, unless `lots` names others for its purpose.
    """

    def __init__(self, lots=None, **faces):
        super().__init__("scripted")
        self._script = UNEVENTFUL | faces
        self._lots = lots or {}

    def roll(self, purpose, about, dice):
        assert purpose in self._script, f"the test gives no dice for {purpose}"
        given = self._script[purpose]
        faces = (given,) * dice.count if isinstance(given, int) else given
        possible = len(faces) == dice.count and all(1 <= face <= dice.sides for face in faces)
        assert possible, f"{purpose} rolls {dice}, which cannot show {faces}"
        return faces

    def roll_each(self, purpose, about, subjects, sides):
        return self.roll(purpose, about, Dice(len(subjects), sides))

    def secret(self, purpose, about, dice):
        return dice.total(self.roll(purpose, about, dice))

    def lot(self, purpose, about, among, count):
        drawn = [each for each in self._lots.get(purpose, among) if each in among]
        return tuple(drawn[: max(0, count)])

"""Dice for trying things out. They owe nothing to the game's seed."""

from ploughshare.colony.fights.horn import possible_turns
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.rules import ColonyRules

_MOST_THROWS = 200


class Invented(Fate):
    """Its secrets agree with all that the player of this colony knows."""

    def __init__(self, rules: ColonyRules, colony: Colony, seed: str | int) -> None:
        # Even a bot that guesses the game's seed learns nothing by it.
        super().__init__(f"invented\0{seed}")
        self._rules, self._colony = rules, colony

    def secret(self, purpose: str, about: int, dice: Dice) -> int:
        calendar = self._rules.calendar
        moons = [calendar.moon(turn) for turn in self._horn_turns() if calendar.year(turn) == about]
        if purpose != "horn_moon" or not moons:
            return super().secret(purpose, about, dice)
        # Thrown until it fits, so that one seed keeps to one date as the moons go by.
        for throw in range(_MOST_THROWS):
            if (moon := super().secret(f"{purpose}#{throw}", about, dice)) in moons:
                return moon
        return moons[0]

    def _horn_turns(self) -> list[int]:
        colony = self._colony
        still_due = colony.open_stage or "horn" in colony.agenda
        return [t for t in possible_turns(self._rules, colony) if still_due or t > colony.turn]

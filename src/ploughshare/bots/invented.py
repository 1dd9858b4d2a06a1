"""Dice for trying things out. They owe nothing to the game's seed."""

from math import log

from ploughshare.colony.fights.horn import possible_turns
from ploughshare.colony.fights.warbands import prospects
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.core.memo import reading
from ploughshare.rules import ColonyRules

_MOST_THROWS = 200
_FINENESS = 2**32


class Invented(Fate):
    """Its secrets agree with all that the player of this colony knows."""

    def __init__(self, rules: ColonyRules, colony: Colony, seed: str | int) -> None:
        # Even a bot that guesses the game's seed learns nothing by it.
        super().__init__(f"invented\0{seed}")
        self._rules, self._colony = rules, colony

    def secret(self, purpose: str, about: int, dice: Dice) -> int:
        rumours = self._colony.rumours
        if rumours and about == rumours.year and (ahead := self._band_and_turn):
            band, turn = ahead
            moon = self._rules.calendar.moon(turn)
            return rumours.names.index(band) + 1 if purpose == "warband" else moon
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

    @reading
    def _band_and_turn(self) -> tuple[str, int] | None:
        """The winner of a race, which each wins as often as the player has cause to expect.

        Ruling out a loser changes nothing, so one seed keeps to one horn as the moons go by.
        """
        times = {
            (band, turn): -log((self.draw(f"prospect.{band}", turn) % _FINENESS + 1) / _FINENESS)
            / chance
            for band, turns in prospects(self._rules, self._colony)
            for turn, chance in turns.items()
        }
        return min(times, key=times.__getitem__, default=None)

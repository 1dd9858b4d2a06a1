"""What lies ahead if nothing is changed and no difficulty comes.

A forecast runs the real phases on the public state, with dice of its own, so it cannot disagree
with the rules and cannot know a secret.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from ploughshare.colony import turn
from ploughshare.colony.events import Event
from ploughshare.colony.phases import investment
from ploughshare.colony.state import Colony
from ploughshare.colony.step import Over, Step
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.core.raid import Battle, BattleResult
from ploughshare.rules import ColonyRules


class _Expected(Fate):
    """Middling or worst hunts; nobody dies by chance, and a sortie settles nothing."""

    def __init__(self, *, worst: bool) -> None:
        super().__init__("forecast")
        self._worst = worst

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        return ((dice.sides + 1) // 2,) * dice.count

    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        if purpose != "hunt":
            return (sides,) * len(subjects)
        return (1 if self._worst else (sides + 1) // 2,) * len(subjects)

    def fight(self, battle: Battle) -> BattleResult:
        return BattleResult(won=False)


class Forecast(Struct, frozen=True):
    turn: int
    events: tuple[Event, ...]
    after: Colony


def forecast(
    rules: ColonyRules, colony: Colony, moons: int = 1, *, worst: bool = False
) -> list[Forecast]:
    """The rest of this turn and the turns after it, `moons` in all or until the game ends."""
    fate = _Expected(worst=worst)
    ahead: list[Forecast] = []
    while len(ahead) < moons and colony.stage != "ended":
        step = Step(rules, colony, fate)
        with suppress(Over):
            if colony.stage == "work":
                turn.gather(step)
            if step.colony.stage == "investment":
                investment.end(step)
            # What explorers will find is not the forecast's to guess, nor who will arrive.
            step.set_moon(storms=True)
            turn.close(step)
        ahead.append(Forecast(colony.turn, tuple(step.events), step.colony))
        colony = step.colony
    return ahead

"""What lies ahead if nothing is changed and no difficulty or other event comes.

A forecast runs the real phases on the public state, with dice of its own, so it cannot disagree
with the rules and cannot know a secret.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from ploughshare.colony import turn
from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Over, Step
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.core.memo import remembered
from ploughshare.core.raid import Battle, BattleResult
from ploughshare.rules import ColonyRules


class Expected(Fate):
    """Middling or worst yields; nobody dies by chance, and a sortie settles nothing."""

    def __init__(self, rules: ColonyRules, *, worst: bool) -> None:
        super().__init__("forecast")
        self._rules = rules
        self._worst = worst

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        return ((dice.sides + 1) // 2,) * dice.count

    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        match purpose.partition("#")[0].split("."):
            case ["hunt"]:
                return (1 if self._worst else (sides + 1) // 2,) * len(subjects)
            case ["jobs", job, "gives", stock]:
                gives = self._rules.jobs[job].gives[stock]
                results = gives if isinstance(gives, tuple) else range(1, sides + 1)
                if self._worst:
                    return (results.index(min(results)) + 1,) * len(subjects)
                return _middling_faces(results, len(subjects))
        return (sides,) * len(subjects)

    def fight(self, battle: Battle) -> BattleResult:
        return BattleResult(won=False)


def _middling_faces(results: Sequence[int], workers: int) -> Faces:
    """Those whose results add up to about the mean, which no single face need give."""
    faces, behind = [], 0
    for _ in range(workers):
        # In parts of a result, so that the mean is a whole number.
        behind += sum(results)
        _, made = min([(abs(behind - each * len(results)), each) for each in results])
        behind -= made * len(results)
        faces.append(results.index(made) + 1)
    return tuple(faces)


class Forecast(Struct, frozen=True):
    turn: int
    events: tuple[Event, ...]
    gathered: Colony
    """With the moon's work in, and its Investment not yet ended."""
    after: Colony


def forecast(
    rules: ColonyRules, colony: Colony, moons: int = 1, *, worst: bool = False
) -> list[Forecast]:
    """The rest of this turn and the turns after it, `moons` in all or until the game ends."""
    ahead: list[Forecast] = []
    while len(ahead) < moons and colony.stage != "ended":
        ahead.append(_moon(rules, colony, worst=True) if worst else _middling_moon(rules, colony))
        colony = ahead[-1].after
    return ahead


def past_the_end(rules: ColonyRules, now: int, then: int) -> bool:
    """Whether the Charter is judged between these turns, so that the later may never come."""
    return rules.last_turn is not None and now <= rules.last_turn < then


@remembered
def _middling_moon(rules: ColonyRules, colony: Colony) -> Forecast:
    """A page's stocks, warnings and checklist all ask for it."""
    return _moon(rules, colony, worst=False)


def _moon(rules: ColonyRules, colony: Colony, *, worst: bool) -> Forecast:
    step = Step(rules, colony, Expected(rules, worst=worst))
    gathered = colony
    with suppress(Over):
        if colony.open_stage == "work":
            turn.bring_in_work(step)
            step.set(stage="investment", agenda=(), choice=None)
        gathered = step.colony
        turn.foresee(step)
    return Forecast(colony.turn, tuple(step.events), gathered, step.colony)

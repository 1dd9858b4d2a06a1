"""Answering an event, by playing each option on invented dice.

An option is played with all that it brings on, and what it leaves for later is played at once, in
its own moon. Wherever dice are thrown, the play is repeated for each way in which they could fall.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ploughshare.bots.invented import Invented
from ploughshare.bots.steward import habits
from ploughshare.bots.steward.knowledge import Knowledge
from ploughshare.bots.steward.outlook import Order
from ploughshare.bots.steward.scales import Scales
from ploughshare.bots.steward.war_scales import WarScales
from ploughshare.colony.commands import Choose
from ploughshare.colony.content import scenes
from ploughshare.colony.content.acting import Acting, Awaited
from ploughshare.colony.content.effects import carry_out
from ploughshare.colony.state.colony import Choice, Colony, Scene, TableDue
from ploughshare.colony.step import Over, Step
from ploughshare.core.dice import Dice, Faces
from ploughshare.core.questions import RollQuestion, Unanswered
from ploughshare.rules.content.effects import Test
from ploughshare.rules.content.tables import table_dice

_Script = tuple[Faces | str, ...]
"""How each roll falls and each choice is answered, in order."""
_Falls = Sequence[tuple[Faces, float]]
"""Ways for dice to fall, each with the chance that it stands for."""


class _Leg(NamedTuple):
    """One moon of a play. A fork in it need not play the earlier ones again."""

    colony: Colony
    first: Choice | Scene
    seen: int
    """How many of the colony's `later` scenes are behind it."""
    scenes_left: int


def answer(knowledge: Knowledge, colony: Colony) -> Order:
    assert colony.choice
    options, armoury = knowledge.options(colony.choice), knowledge.armoury
    if len(options) == 1:
        return Choose(options[0]), "No other answer is open."
    scales = WarScales(knowledge, armoury, colony) if armoury else Scales(knowledge, colony)
    plays = habits.WAR_PLAYS if armoury else habits.PLAYS
    leg = _Leg(colony, colony.choice, len(colony.later), habits.SCENES)
    best = max(options, key=lambda option: round(_expected(scales, leg, (option,), plays), 6))
    return Choose(best), "Tried on invented dice, this answer leaves us best off."


def _expected(scales: Scales, leg: _Leg, script: _Script, plays: int) -> float:
    """The mean gain over all that may follow the script, in about so many plays."""
    try:
        gain, following = _Play(scales, leg, script, forks=plays > 1).to_its_end()
    except _Undecided as choice:
        share = plays // len(choice.options)
        return max([_expected(scales, leg, (*script, each), share) for each in choice.options])
    except Unanswered as asked:
        falls = _falls(scales, asked, plays)
        share = plays // len(falls)
        return sum([p * _expected(scales, leg, (*script, faces), share) for faces, p in falls])
    return gain + _expected(scales, following, (), plays) if following else gain


class _Undecided(Exception):
    def __init__(self, options: list[str]) -> None:
        self.options = options


class _Play(Invented):
    """Past the end of its script it asks, if it `forks`; or else it takes what comes."""

    def __init__(self, scales: Scales, leg: _Leg, script: _Script, *, forks: bool) -> None:
        super().__init__(scales.rules, scales.colony, "steward")
        self._scales, self._script, self._forks = scales, iter(script), forks
        self._leg, self._scenes_left = leg, leg.scenes_left

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        if isinstance(faces := next(self._script, None), tuple):
            return faces
        if self._forks:
            raise Unanswered(RollQuestion(purpose, purpose, about, dice))
        return super().roll(purpose, about, dice)

    def lot(self, purpose: str, about: int, among: Sequence[int], count: int) -> tuple[int, ...]:
        """One settler is much like the next, and straws are slow to cut."""
        if not self._scales.knowledge.armoury:
            return super().lot(purpose, about, among, count)
        middle = len(among) // 2
        return (*among[middle:], *among[:middle])[: max(0, count)]

    def to_its_end(self) -> tuple[float, _Leg | None]:
        """The leg's gain, and the next that was left for later."""
        step, seen = self._step(self._leg.colony), self._leg.seen
        gain = self._gain_from(step, self._leg.first)
        if self._scenes_left and not step.colony.ending:
            for at, due in enumerate(step.colony.later[seen:], seen + 1):
                if due.turn <= self._scales.last_turn:
                    step.set(turn=due.turn)
                    step.set_moon(happened=())
                    return gain, _Leg(step.colony, due.scene, at, self._scenes_left)
        return gain, None

    def _step(self, colony: Colony) -> Step:
        step = Step(self._rules, colony, self)
        step.worded = False
        return step

    def _gain_from(self, step: Step, first: Choice | Scene) -> float:
        scales, before, gain = self._scales, step.colony, 0.0
        step.due.append(first)
        with suppress(Over):
            while step.due and self._scenes_left:
                self._scenes_left -= 1
                task, *waiting = step.due
                step.due.clear()
                match task:
                    case Choice():
                        self._choose(step, task)
                    case Scene():
                        scenes.happen(step, task)
                    case TableDue():
                        scenes.roll(step, task)
                    case "campaign":
                        gain -= habits.CAMPAIGN
                step.due += waiting
        for status, moons in scales.longer(before, step.colony).items():
            gain += moons * self._a_moon_of(status, step.colony)
        return gain + scales.gain(before, step.colony)

    def _choose(self, step: Step, choice: Choice) -> None:
        if choice is not step.colony.choice:
            step.set(choice=(choice := scenes.with_options(step.rules, step.colony, choice)))
        if not isinstance(option := next(self._script, None), str):
            option, *others = self._scales.knowledge.options(choice)
            if self._forks:
                raise _Undecided([option, *others])
        scenes.choose(step, Choose(option))

    def _a_moon_of(self, status: str, colony: Colony) -> float:
        """What its own effects come to."""
        if not (effects := self._rules.statuses[status].do) or colony.ending:
            return 0
        step = self._step(colony)
        with suppress(Over):
            carry_out(Acting(step, "statuses", Scene(status)), effects, "do")
        return self._scales.gain(colony, step.colony)


def _falls(scales: Scales, asked: Unanswered, plays: int) -> _Falls:
    assert isinstance(asked.question, RollQuestion)
    dice, about = asked.question.dice, asked.about
    if isinstance(about, Awaited) and isinstance(about.effect, Test):
        return _either_side(dice, int(about.effect.against) - int(about.effect.plus))
    if isinstance(about, Awaited) and about.place == "dice":
        if table_dice(scales.rules.tables[about.source].dice).by_digits:
            every = list(product(range(1, dice.sides + 1), repeat=dice.count))
            return [(every[int(at * len(every))], 1 / plays) for at in _evenly(plays)]
        return _spread(dice, plays)
    # Two throws that lie either side of the mean will do for a plain amount.
    plain = not isinstance(about, Awaited) or about.effect is None
    return _spread(dice, 2 if plain else min(plays, habits.FALLS))


def _evenly(count: int) -> list[float]:
    return [(each + 0.5) / count for each in range(count)]


@lru_cache(maxsize=1024)
def _either_side(dice: Dice, needed: int) -> _Falls:
    """A failure and a pass, however rare either is."""
    fails = float(dice.chance_of_at_most(needed - 1))
    sides = ((needed - 1, fails), (needed, 1 - fails))
    return [(_showing(dice, total), chance) for total, chance in sides if chance]


@lru_cache(maxsize=1024)
def _spread(dice: Dice, count: int) -> _Falls:
    totals = range(dice.lowest, dice.highest + 1)
    chances = map(Fraction, _evenly(count))
    found = [totals[bisect_left(totals, at, key=dice.chance_of_at_most)] for at in chances]
    return [(_showing(dice, total), n / count) for total, n in Counter(found).items()]


def _showing(dice: Dice, total: int) -> Faces:
    """Faces that come as near to this total as the dice allow."""
    each, rest = divmod(max(dice.lowest, min(total, dice.highest)) - dice.bonus, dice.count)
    return (each + 1,) * rest + (each,) * (dice.count - rest)

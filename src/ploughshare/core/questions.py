"""Questions that stop a step until a person answers them.

The caller stores the answer under the question's key and gives the same command again, so
phase code never has to be resumed halfway.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.core.raid import Battle, BattleResult


class Aids(Struct, frozen=True):
    """What the person at the table settles in the program's place."""

    own_dice: bool = False
    own_battles: bool = False
    own_lots: bool = False


class RollQuestion(Struct, frozen=True, tag="roll"):
    key: str
    purpose: str
    about: int
    dice: Dice
    subjects: tuple[int, ...] = ()
    """Whose die each one is, where every subject rolls its own."""


class LotQuestion(Struct, frozen=True, tag="lot"):
    key: str
    purpose: str
    among: tuple[int, ...]
    count: int


class BattleQuestion(Struct, frozen=True, tag="battle"):
    key: str
    battle: Battle


class Typed(Struct, frozen=True, tag="typed"):
    faces: Faces


class Picked(Struct, frozen=True, tag="picked"):
    chosen: tuple[int, ...]


class LeftToFate(Struct, frozen=True, tag="fate"):
    """The program is to settle this one."""


Question = RollQuestion | LotQuestion | BattleQuestion
Answer = Typed | Picked | BattleResult | LeftToFate
Answers = Mapping[str, Answer]

_Kind = TypeVar("_Kind", Typed, Picked, BattleResult)


def fits(question: Question, answer: Answer) -> bool:
    """Whether the answer is one that the question could have."""
    match question, answer:
        case RollQuestion(dice=dice), Typed(faces):
            return dice.can_show(faces)
        case LotQuestion(among=among, count=count), Picked(chosen):
            return len(chosen) == min(count, len(among)) and _each_once(chosen, among)
        case BattleQuestion(battle=battle), BattleResult(_, dead, wounded, taken):
            return (
                _each_once(dead, battle.at_risk)
                and _each_once(tuple(wounded), battle.at_risk)
                and all(amount >= 0 for amount in (*wounded.values(), *taken.values()))
            )
    return isinstance(answer, LeftToFate)


def _each_once(chosen: Sequence[int], among: Sequence[int]) -> bool:
    return len(set(chosen).intersection(among)) == len(chosen)


class Unanswered(Exception):
    """Unwinds a step at its first open question."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.key)
        self.question = question


class TableFate(Fate):
    """Fate that takes a person's answers first, and asks for those that the aids call for."""

    def __init__(self, seed: str, aids: Aids, answers: Answers) -> None:
        super().__init__(seed)
        self._aids = aids
        self._answers = answers

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        question = RollQuestion(f"roll:{purpose}:{about}", purpose, about, dice)
        typed = self._answer(question, Typed, ask=self._aids.own_dice)
        return typed.faces if typed else super().roll(purpose, about, dice)

    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        dice = Dice(len(subjects), sides)
        question = RollQuestion(f"roll:{purpose}:{about}", purpose, about, dice, tuple(subjects))
        typed = self._answer(question, Typed, ask=self._aids.own_dice and bool(subjects))
        return typed.faces if typed else super().roll_each(purpose, about, subjects, sides)

    def lot(self, purpose: str, about: int, among: Sequence[int], count: int) -> tuple[int, ...]:
        if count <= 0:
            return ()
        question = LotQuestion(f"lot:{purpose}:{about}", purpose, tuple(among), count)
        picked = self._answer(question, Picked, ask=self._aids.own_lots and count < len(among))
        return picked.chosen if picked else super().lot(purpose, about, among, count)

    def fight(self, battle: Battle) -> BattleResult | None:
        question = BattleQuestion(f"battle:{battle.purpose}:{battle.turn}", battle)
        return self._answer(question, BattleResult, ask=self._aids.own_battles)

    def _answer(self, question: Question, kind: type[_Kind], *, ask: bool) -> _Kind | None:
        answer = self._answers.get(question.key)
        # An answer that does not fit is asked for again, so phase code can trust what it gets.
        if ask if answer is None else not fits(question, answer):
            raise Unanswered(question)
        if isinstance(answer, kind):
            self.consulted = True
            return answer
        return None

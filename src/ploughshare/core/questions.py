"""Questions that stop a step until a person answers them.

The caller stores the answer under the question's key and gives the same command again, so
phase code never has to be resumed halfway.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from ploughshare.core.dice import Dice, Faces
from ploughshare.core.fate import Fate
from ploughshare.core.raid import Battle, BattleResult
from ploughshare.core.refusal import Refusal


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

    @property
    def owners(self) -> Sequence[int]:
        """What each die is known by: its subject, or else its place."""
        return self.subjects or range(self.dice.count)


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


class Rolled(Struct, frozen=True, tag="rolled"):
    """What the program threw. It is a record: given as an answer, it is thrown again."""

    faces: Faces


class Thrown(Struct, frozen=True, tag="thrown"):
    """Faces typed so far, by owner, so that each keeps its die whoever else comes to roll."""

    faces: Mapping[int, int] = {}

    def slots(self, roll: RollQuestion) -> tuple[int | None, ...]:
        """A face for each die of the roll, or None where it lacks one."""
        faces = [self.faces.get(owner, 0) for owner in roll.owners]
        return tuple([face if 1 <= face <= roll.dice.sides else None for face in faces])

    def and_then(self, roll: RollQuestion, faces: Sequence[int]) -> "Thrown":
        """With these on the first dice that lack a face."""
        lacking = [n for n, face in zip(roll.owners, self.slots(roll), strict=True) if not face]
        return Thrown({**self.faces, **dict(zip(lacking, faces, strict=False))})

    def but_last(self, roll: RollQuestion) -> "Thrown":
        last = [owner for owner in roll.owners if owner in self.faces][-1]
        return Thrown({owner: face for owner, face in self.faces.items() if owner != last})


Entered = Typed | Thrown | Picked | BattleResult
"""What a person gives, as against what is left to the program."""


class SetAside(Struct, frozen=True, tag="aside"):
    """Entered, but then taken back or not needed. It settles nothing, and can be offered again."""

    answer: Entered


Question = RollQuestion | LotQuestion | BattleQuestion
Answer = Entered | LeftToFate | Rolled | SetAside
Answers = Mapping[str, Answer]

AnswerFault = Literal[
    "other_question",
    "dice_count",  # need, have
    "no_such_face",  # subject: the face; have: the sides
    "pick_count",  # need, have
    "not_among",  # subject: the number given
    "named_twice",  # subject: the number given
    "wound_length",  # subject: the settler; have: the most moons
    "negative_loss",  # subject: what was taken
]
LONGEST_WOUND = 999

_Kind = TypeVar("_Kind", Typed, Picked, BattleResult)


def check_answer_fits(question: Question, answer: Answer) -> Refusal[AnswerFault] | None:
    """Why the question could not have this answer, or None if it could."""
    match question, answer:
        case _, LeftToFate() | Rolled():
            return None
        case RollQuestion(dice=dice), Typed(faces):
            if len(faces) != dice.count:
                return Refusal("dice_count", need=dice.count, have=len(faces))
            return impossible_face(dice, faces)
        case LotQuestion(among=among, count=count), Picked(chosen):
            if len(chosen) != min(count, len(among)):
                return Refusal("pick_count", need=min(count, len(among)), have=len(chosen))
            return _each_once(chosen, among)
        case BattleQuestion(battle=battle), BattleResult(_, dead, wounded, taken):
            return _each_once((*dead, *wounded), battle.at_risk) or _losses(wounded, taken)
    return Refusal("other_question")


def impossible_face(dice: Dice, faces: Faces) -> Refusal[AnswerFault] | None:
    for face in faces:
        if not 1 <= face <= dice.sides:
            return Refusal("no_such_face", str(face), have=dice.sides)
    return None


def _each_once(chosen: Sequence[int], among: Sequence[int]) -> Refusal[AnswerFault] | None:
    for place, each in enumerate(chosen):
        if each not in among:
            return Refusal("not_among", str(each))
        if each in chosen[:place]:
            return Refusal("named_twice", str(each))
    return None


def _losses(wounded: Mapping[int, int], taken: Mapping[str, int]) -> Refusal[AnswerFault] | None:
    for settler, moons in wounded.items():
        if not 1 <= moons <= LONGEST_WOUND:
            return Refusal("wound_length", str(settler), have=LONGEST_WOUND)
    for what, amount in taken.items():
        if amount < 0:
            return Refusal("negative_loss", what)
    return None


def unused(given: Answers, used: Answers) -> dict[str, SetAside]:
    """What a person entered, and no question has taken."""
    return {
        key: answer if isinstance(answer, SetAside) else SetAside(answer)
        for key, answer in given.items()
        if key not in used and isinstance(answer, Entered | SetAside) and answer != Thrown()
    }


def _in_force(question: Question, answer: Answer | None) -> Answer | None:
    if isinstance(answer, Thrown) and isinstance(question, RollQuestion):
        faces = tuple(filter(None, answer.slots(question)))
        return Typed(faces) if len(faces) == question.dice.count else None
    return None if isinstance(answer, SetAside) else answer


class Unanswered(Exception):
    """Unwinds a step at its first open question."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.key)
        self.question = question
        self.about: object = None
        """More on what it is for, from whatever asked it."""


class TableFate(Fate):
    """Fate that takes a person's answers first, and asks for those that the aids call for."""

    def __init__(self, seed: str, aids: Aids, answers: Answers) -> None:
        super().__init__(seed)
        self._aids = aids
        self._answers = answers
        self.thrown: dict[str, Thrown] = {}
        """Each roll that was given as plain faces, now that its owners are known."""
        self.record: dict[str, Answer] = {}
        """In order, each answer that was used and each roll that the program made."""

    def roll(self, purpose: str, about: int, dice: Dice) -> Faces:
        question = RollQuestion(f"roll:{purpose}:{about}", purpose, about, dice)
        return self._faces_for(question, super().roll(purpose, about, dice))

    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        if not subjects:
            return ()
        dice = Dice(len(subjects), sides)
        question = RollQuestion(f"roll:{purpose}:{about}", purpose, about, dice, tuple(subjects))
        return self._faces_for(question, super().roll_each(purpose, about, subjects, sides))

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
        answer = _in_force(question, self._answers.get(question.key))
        # An answer that does not fit is asked for again, so phase code can trust what it gets.
        if ask if answer is None else check_answer_fits(question, answer):
            raise Unanswered(question)
        if answer is not None:
            self.record[question.key] = answer
        if isinstance(answer, kind):
            self.consulted = True
            return answer
        return None

    def _faces_for(self, roll: RollQuestion, programs: Faces) -> Faces:
        typed = self._answer(roll, Typed, ask=self._aids.own_dice and roll.dice.varies)
        if typed is None:
            self.record[roll.key] = Rolled(programs)
            return programs
        if isinstance(self._answers[roll.key], Typed):
            self.thrown[roll.key] = Thrown().and_then(roll, typed.faces)
        return typed.faces

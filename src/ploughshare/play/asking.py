"""A question that is open at the table, and what has been entered towards it."""

from msgspec import Struct

from ploughshare.colony.content.acting import Awaited
from ploughshare.colony.events import Event
from ploughshare.colony.state.colony import Colony
from ploughshare.core.dice import Faces
from ploughshare.core.questions import (
    Answers,
    Entered,
    Question,
    RollQuestion,
    SetAside,
    Thrown,
    unused,
)


class Asking(Struct, frozen=True):
    """An open question, and how far its command has got."""

    question: Question
    colony: Colony
    events: tuple[Event, ...]
    answers: Answers
    """The chain so far, with the program's own rolls."""
    given: Answers
    """All that has been entered for the command, whether or not the chain has taken it."""
    about: Awaited | None = None
    """What it is for, if an event, a table or a status asks it."""

    @property
    def entered(self) -> Entered | None:
        """What this question was given before: too few faces, or what was undone or overruled."""
        answer = self.given.get(self.question.key)
        answer = answer.answer if isinstance(answer, SetAside) else answer
        return answer if isinstance(answer, Entered) else None

    @property
    def thrown(self) -> Thrown:
        return self.entered if isinstance(self.entered, Thrown) else Thrown()

    @property
    def slots(self) -> tuple[int | None, ...]:
        return self.thrown.slots(self.question) if isinstance(self.question, RollQuestion) else ()

    @property
    def faces(self) -> Faces:
        return tuple(filter(None, self.slots))

    @property
    def spare(self) -> Answers:
        """What was entered for other questions, which the command may or may not come to."""
        spare = unused(self.given, self.answers)
        return {key: answer for key, answer in spare.items() if key != self.question.key}

"""What a step gives back when it is not refused."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from ploughshare.core.questions import Question

State = TypeVar("State", covariant=True)
Event = TypeVar("Event", covariant=True)


class Done(Struct, Generic[State, Event], frozen=True):
    state: State
    events: tuple[Event, ...]


class Paused(Struct, Generic[State, Event], frozen=True):
    """A person must answer first. `state` is for showing only: the step runs again whole."""

    question: Question
    state: State
    events: tuple[Event, ...]
    about: Any = None
    """More on what the question is for, from whatever asked it."""

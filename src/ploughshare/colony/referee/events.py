"""What table mode adds to the colony's events."""

from msgspec import Struct

from ploughshare.colony.referee.commands import Ruling
from ploughshare.rules import ColonyRules


class _Event(Struct, frozen=True, tag=True): ...


class Ruled(_Event, frozen=True):
    """Stocks and departures follow as events of their own."""

    ruling: Ruling
    subject: str = ""
    """What the ruling itself does not name: a new settler's id, or a finished site's kind."""
    superseded: ColonyRules | None = None
    """If it changed the rules, those under which the events before it are to be told."""


class Noted(_Event, frozen=True):
    id: int
    text: str
    turn: int
    settler: int | None
    area: int | None


class NoteStruck(_Event, frozen=True):
    id: int


TableEvent = Ruled | Noted | NoteStruck

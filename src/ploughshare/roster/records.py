"""How a roster was read, and what its owner can say otherwise."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from ploughshare.colony.referee.commands import Recruit

Field = Literal["name", "family", "age", "skills", "figure", "format", "none"]
FIELDS: tuple[Field, ...] = ("name", "family", "age", "skills", "figure", "none")
"""What a column can be said to hold."""


class Choices(Struct, frozen=True):
    """Whatever is not chosen is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    columns: Mapping[str, Field] = {}
    """By letter, number or heading."""
    rows: Mapping[int, bool] = {}
    """Whether each is a settler."""


class Column(Struct, frozen=True):
    letter: str
    heading: str
    sample: str
    guess: Field | None
    """None if it is not clear."""
    field: Field | None


class Line(Struct, frozen=True):
    """A row that holds something."""

    number: int
    text: str
    guess: bool
    """Whether it looks like a settler."""
    taken: bool
    empty: bool = False
    """In the columns that are read, so that it cannot be taken."""


class Roster(Struct, frozen=True):
    recruits: tuple[Recruit, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was guessed or passed over, for the player to check."""
    faults: tuple[str, ...] = ()
    """If there are any, there are no recruits."""
    numbers: tuple[int, ...] = ()
    """Each recruit's row."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    columns: tuple[Column, ...] = ()
    lines: tuple[Line, ...] = ()

"""The kinds of value that a rules file holds. `files/reading.py` checks a file against these."""

import re
from collections.abc import Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from ploughshare.rules.keys import Stock

UNLIMITED = 1_000_000
"""What "unlimited" is read as: more than any game reaches, so limits need no special case."""

HEAD = ("name", "extends", "kept")
"""The keys at the top of a file, which are not rules of play."""

KEY = re.compile(r"[\w-]{1,60}")
NO_KEY = "cannot be a key; use up to 60 letters, digits, `_` and `-`"


def like(example: str) -> Meta:
    """How a value is written, for the fault of one that is not."""
    return Meta(extra={"like": example})


def about(description: str, source: str = "") -> Meta:
    """A key's help, for `rules show`, the house rules page, the reference and the schema.

    `source` is the shipped value's rule, and whether it is printed, [P], or our ruling, [R].
    """
    return Meta(description=description, extra={"source": source} if source else None)


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of a rules file."""


Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Small = Annotated[int, Meta(ge=0, le=100)]
SmallPositive = Annotated[int, Meta(ge=1, le=100)]
Modifier = Annotated[int, Meta(ge=-10_000, le=10_000)]
Limit = Annotated[int, Meta(ge=0, le=UNLIMITED, extra={"limit": True})]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Key = Annotated[str, Meta(min_length=1, max_length=60, extra={"key": True})]
Prose = Annotated[str, Meta(max_length=1000, extra={"prose": True})]
"""It may be written over several lines."""
Expression = Annotated[str, Meta(max_length=300, extra={"expression": True})]
Amount = Modifier | Expression
"""A number or an expression, and in effects and a job's `gives`, dice too."""
Goods = Annotated[Mapping[Stock, Count], like("{ food = 2 }")]

_Result = TypeVar("_Result")
Table = Annotated[tuple[_Result, ...], Meta(min_length=1, max_length=100, extra={"table": True})]
"""One result for each face of a die. A file writes it by ranges: `{ 1-2 = 0, 3-6 = 1 }`."""


class Noun(Section, frozen=True):
    one: Annotated[Name, about("For one")]
    many: Annotated[Name, about("For any other number")]


Named = Name | Noun
"""A word, or `{ one = …, many = … }`."""
Picture = Annotated[str, Meta(max_length=60), about("One of the game's pictures, by name")]
Modifies = Annotated[
    Mapping[str, Amount],
    Meta(extra={"dotted": True}),
    like("{ defence = 1 }"),
    about("What it adds to each number"),
]
Shuts = Annotated[tuple[Name, ...], Meta(max_length=50), about("Actions that it stops")]

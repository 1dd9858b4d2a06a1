"""The kinds of value that a rules file holds. `reading` checks a file against these."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from ploughshare.rules.words import Stock

UNLIMITED = 1_000_000
"""What "unlimited" is read as: more than any game reaches, so limits need no special case."""

HEAD = ("name", "extends")
"""The keys at the top of a file, which are not rules of play."""

Count = Annotated[int, Meta(ge=0, le=10_000)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Small = Annotated[int, Meta(ge=0, le=100)]
SmallPositive = Annotated[int, Meta(ge=1, le=100)]
Modifier = Annotated[int, Meta(ge=-10_000, le=10_000)]
Limit = Annotated[int, Meta(ge=0, le=UNLIMITED, extra={"limit": True})]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Goods = Mapping[Stock, Count]

_Result = TypeVar("_Result")
Table = Annotated[tuple[_Result, ...], Meta(min_length=1, max_length=100, extra={"table": True})]
"""One result for each face of a die. A file writes it by ranges: `{ 1-2 = 0, 3-6 = 1 }`."""


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of a rules file."""

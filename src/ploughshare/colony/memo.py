"""Remembers a reading of a frozen part of the state for as long as that part is shared."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

from ploughshare.rules import ColonyRules

_Part = TypeVar("_Part")
_Reading = TypeVar("_Reading")


class reading(Generic[_Reading]):  # noqa: N801
    """`cached_property`, without the lock that it takes before Python 3.12."""

    def __init__(self, read: Callable[[Any], _Reading]) -> None:
        self._read = read
        self._name = read.__name__

    def __get__(self, part: object, kind: type) -> _Reading:
        if part is None:
            raise AttributeError(self._name)
        found = part.__dict__[self._name] = self._read(part)
        return found


def remembered(
    read: Callable[[ColonyRules, _Part], _Reading],
) -> Callable[[ColonyRules, _Part], _Reading]:
    """Like `reading`, for one that depends on the rules too."""
    name = read.__name__

    @wraps(read)
    def recall(rules: ColonyRules, part: _Part) -> _Reading:
        kept: tuple[ColonyRules, _Reading] | None = part.__dict__.get(name)
        if kept is None or kept[0] is not rules:
            kept = part.__dict__[name] = (rules, read(rules, part))
        return kept[1]

    return recall

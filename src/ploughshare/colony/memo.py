"""Remembers a reading of frozen rules or state, which cannot go out of date."""

from collections.abc import Callable
from functools import lru_cache, update_wrapper, wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

from ploughshare.rules import ColonyRules

_Part = TypeVar("_Part")
_Keys = TypeVarTuple("_Keys")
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


class _Same:
    """Rules as a key. They hold tables, and so cannot be hashed by value."""

    def __init__(self, rules: ColonyRules) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.rules is self.rules


def cached(
    read: Callable[[ColonyRules, *_Keys], _Reading],
) -> Callable[[ColonyRules, *_Keys], _Reading]:
    """`lru_cache`, for a function whose first argument is the rules."""

    @lru_cache(maxsize=256)
    def kept(same: _Same, *keys: Any) -> _Reading:
        return read(same.rules, *keys)

    def recall(rules: ColonyRules, /, *keys: *_Keys) -> _Reading:
        return kept(_Same(rules), *keys)

    update_wrapper(recall, read)
    return recall

"""Keeps a reading of something frozen with the thing itself, where it cannot go out of date."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

_Rules = TypeVar("_Rules")
_Part = TypeVar("_Part")
_Keys = TypeVarTuple("_Keys")
_Reading = TypeVar("_Reading")
_MOST_KEPT = 512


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


def remembered(read: Callable[[_Rules, _Part], _Reading]) -> Callable[[_Rules, _Part], _Reading]:
    """Like `reading`, for one that depends on the rules too."""
    name = read.__name__

    @wraps(read)
    def recall(rules: _Rules, part: _Part) -> _Reading:
        kept: tuple[_Rules, _Reading] | None = part.__dict__.get(name)
        if kept is None or kept[0] is not rules:
            kept = part.__dict__[name] = (rules, read(rules, part))
        return kept[1]

    return recall


def cached(read: Callable[[_Rules, *_Keys], _Reading]) -> Callable[[_Rules, *_Keys], _Reading]:
    """Like `reading`, for a function of the rules and a few of their keys."""
    name = f"{read.__module__}.{read.__name__}"

    def recall_only(rules: _Rules, /) -> Any:
        """With no keys, which is most of a turn's asking, and takes half the time."""
        try:
            return rules.__dict__[name]
        except KeyError:
            return rules.__dict__.setdefault(name, cast(Any, read)(rules))

    def recall(rules: _Rules, /, *keys: *_Keys) -> _Reading:
        try:
            found: _Reading = rules.__dict__[name][keys]
        except KeyError:
            if len(rules.__dict__.get(name, ())) >= _MOST_KEPT:
                rules.__dict__[name] = {}
            found = rules.__dict__.setdefault(name, {})[keys] = read(rules, *keys)
        return found

    chosen: Any = recall_only if read.__code__.co_argcount == 1 else recall
    return cast(Callable[[_Rules, *_Keys], _Reading], wraps(read)(chosen))

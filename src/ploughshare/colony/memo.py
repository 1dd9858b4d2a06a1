"""Remembers a reading of a frozen part of the state for as long as that part is shared."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from ploughshare.rules import ColonyRules

_Part = TypeVar("_Part")
_Reading = TypeVar("_Reading")


def remembered(
    read: Callable[[ColonyRules, _Part], _Reading],
) -> Callable[[ColonyRules, _Part], _Reading]:
    """Like `cached_property`, for a reading that depends on the rules too."""
    name = read.__name__

    @wraps(read)
    def recall(rules: ColonyRules, part: _Part) -> _Reading:
        kept: tuple[ColonyRules, _Reading] | None = part.__dict__.get(name)
        if kept is None or kept[0] is not rules:
            kept = part.__dict__[name] = (rules, read(rules, part))
        return kept[1]

    return recall

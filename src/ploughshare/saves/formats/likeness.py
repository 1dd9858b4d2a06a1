"""Comparing what an earlier release stored with what this one makes of the same command."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields


def bears_out(stored: Any, again: Any) -> bool:
    """A stored field that holds its default may have been added since, so it is not compared."""
    if stored == again:
        return True
    if isinstance(stored, Struct) and type(stored) is type(again):
        return all(
            (value := getattr(stored, name)) == default or bears_out(value, getattr(again, name))
            for name, default in _defaults(type(stored)).items()
        )
    if isinstance(stored, tuple) and isinstance(again, tuple) and len(stored) == len(again):
        return all(map(bears_out, stored, again))
    if isinstance(stored, Mapping) and isinstance(again, Mapping) and stored.keys() == again.keys():
        return all(bears_out(value, again[key]) for key, value in stored.items())
    return False


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is NODEFAULT else each.default_factory()
        for each in fields(kind)
    }

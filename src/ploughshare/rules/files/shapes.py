"""The rule types, as msgspec describes them. Reading, writing and forms all follow these."""

from collections.abc import Callable, Mapping
from functools import cache, wraps
from typing import Any, TypeVar

from msgspec import inspect as shape

from ploughshare.core.dice import Dice

_Reading = TypeVar("_Reading")
_ANY = shape.AnyType()

shape_of: Callable[[Any], shape.Type] = cache(shape.type_info)


def _once_each(read: Callable[[shape.Type], _Reading]) -> Callable[[shape.Type], _Reading]:
    """`cache`, by identity, since shapes cannot be hashed."""
    known: dict[int, tuple[shape.Type, _Reading]] = {}

    @wraps(read)
    def recall(kind: shape.Type) -> _Reading:
        if id(kind) not in known:
            known[id(kind)] = (kind, read(kind))
        return known[id(kind)][1]

    return recall


def bare(kind: shape.Type) -> shape.Type:
    """Without its help and its marks."""
    return kind.type if isinstance(kind, shape.Metadata) else kind


def mark(kind: shape.Type, name: str) -> Any:
    """One of the marks of `values` and `keys`, such as `limit` or `table`; None if it has none."""
    return (kind.extra or {}).get(name) if isinstance(kind, shape.Metadata) else None


def description(kind: shape.Type) -> str:
    schema = kind.extra_json_schema if isinstance(kind, shape.Metadata) else None
    return str((schema or {}).get("description", ""))


def is_keyed(kind: shape.Type) -> bool:
    """Whether a file may give part of it. Not so a table, whose ranges would overlap."""
    inner = bare(kind)
    if isinstance(inner, shape.StructType):
        return inner.cls is not Dice
    return isinstance(inner, shape.DictType) and not mark(kind, "whole")


@_once_each
def fields_of(kind: shape.Type) -> Mapping[str, shape.Field]:
    """By their keys in a file."""
    inner = bare(kind)
    return {f.encode_name: f for f in inner.fields} if isinstance(inner, shape.StructType) else {}


def shape_within(kind: shape.Type, key: str) -> shape.Type:
    if isinstance(inner := bare(kind), shape.DictType):
        return inner.value_type
    field = fields_of(kind).get(key)
    return field.type if field else _ANY


def members(kind: shape.Type) -> list[shape.Type]:
    """The kinds that a union can be in a file, which has no way to write None."""
    inner = bare(kind)
    if not isinstance(inner, shape.UnionType):
        return []
    return [each for each in inner.types if not isinstance(each, shape.NoneType)]


def is_optional(kind: shape.Type) -> bool:
    """Whether it can be left with no value, which a file asks for with `false`."""
    inner = bare(kind)
    return isinstance(inner, shape.UnionType) and inner.includes_none


@_once_each
def verbs(kind: shape.Type) -> Mapping[str, shape.StructType]:
    """For a union of effects, each by the key that says which it is."""
    structs = [each for each in map(bare, members(kind)) if isinstance(each, shape.StructType)]
    return {str(each.tag): each for each in structs if each.tag}

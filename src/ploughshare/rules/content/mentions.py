"""Walks over sound rules: every effect, and every name that is read, each with its place."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec import inspect as shape

from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.effects import Effect, every
from ploughshare.rules.content.expressions import Path, names_in
from ploughshare.rules.content.slots import slots_in
from ploughshare.rules.files.shapes import bare, fields_of, mark, members, shape_of, shape_within


def all_effects(rules: ColonyRules) -> Iterator[tuple[str, Effect]]:
    for key, event in rules.events.items():
        yield from ((f"events.{key}.{place}", effect) for place, effect in event.effects())
    for key, status in rules.statuses.items():
        yield from every(status.do, f"statuses.{key}.do")


@cached
def mentions(rules: ColonyRules) -> list[tuple[str, Path]]:
    """In expressions and in slots."""
    return list(_mentions(rules, shape_of(ColonyRules), ""))


def _mentions(value: Any, kind: shape.Type, place: str) -> Iterator[tuple[str, Path]]:
    match value, bare(kind):
        case str(), _ if value:
            # Dice and keys stand where expressions can, and name nothing.
            with suppress(ValueError):
                if any(mark(each, "expression") for each in (kind, *members(kind))):
                    yield from ((place, path) for path in names_in(value))
                elif mark(kind, "prose"):
                    yield from ((place, slot.path) for slot in slots_in(value))
        case Struct(), _:
            for key, field in fields_of(shape_of(type(value))).items():
                here = f"{place}.{key}".lstrip(".")
                yield from _mentions(getattr(value, field.name), field.type, here)
        case Mapping(), _:
            for key, each in value.items():
                yield from _mentions(each, shape_within(kind, key), f"{place}.{key}")
        case tuple(), shape.VarTupleType(item):
            for number, each in enumerate(value, 1):
                yield from _mentions(each, item, f"{place}[{number}]")

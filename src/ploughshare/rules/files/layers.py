"""Laying one file's keys over another's."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import NODEFAULT
from msgspec import inspect as shape

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.files.shapes import fields_of, is_keyed, shape_of, shape_within
from ploughshare.rules.prototypes import Chain, PrototypeRules

Keys = dict[str, Any]


def merged(base: Keys, changes: Keys) -> Keys:
    return stacked([base, changes])


def stacked(layers: Sequence[Keys]) -> Keys:
    """Later ones win."""
    whole = _stacked(layers, shape_of(ColonyRules))
    seasons = [layer["muster"] for layer in layers if "muster" in layer]
    if seasons and all(isinstance(each, dict) for each in seasons):
        whole["muster"] = _stacked(seasons, shape_of(PrototypeRules))
        chains = [each["chain"] for each in seasons if isinstance(each.get("chain"), dict)]
        if chains and isinstance(whole["muster"]["chain"], dict):
            whole["muster"]["chain"] = _stacked(chains, shape_of(Chain))
    return whole


def leaves(keys: Keys, kind: shape.Type | None = None) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value that a file gives whole, with the keys that lead to it."""
    for key, value in keys.items():
        inner = shape_within(kind or shape_of(ColonyRules), key)
        if isinstance(value, dict) and is_keyed(inner):
            yield from (((key, *path), each) for path, each in leaves(value, inner))
        else:
            yield (key,), value


def shape_at(key: str) -> shape.Type:
    """The type of a dotted key, of either game."""
    path = key.split(".")
    muster = path[0] == "muster"
    kind = shape_of(PrototypeRules if muster else ColonyRules)
    for name in path[muster:]:
        kind = shape_within(kind, name)
    return kind


def nested_at(path: Sequence[str], value: object) -> Keys:
    return {path[0]: nested_at(path[1:], value) if path[1:] else value}


def value_at(keys: Keys, path: Sequence[str]) -> object:
    """Where it is left out, its default, or else False, as if it were struck out."""
    value: object = keys
    kind = shape_of(ColonyRules)
    for key in path:
        field = fields_of(kind).get(key)
        usual = False if field is None or field.default is NODEFAULT else field.default
        value = value.get(key, usual) if isinstance(value, dict) else usual
        kind = shape_within(kind, key)
    return value


def _stacked(layers: Sequence[Keys], kind: shape.Type) -> Keys:
    given: dict[str, list[Any]] = {}
    for layer in layers:
        for key, value in layer.items():
            given.setdefault(key, []).append(value)
    whole = {}
    for key, values in given.items():
        inner = shape_within(kind, key) if len(values) > 1 else None
        if inner and is_keyed(inner) and isinstance(values[-1], dict):
            whole[key] = _stacked(_standing(values, inner), inner)
        else:
            whole[key] = values[-1]
    return whole


def _standing(values: list[Any], kind: shape.Type) -> list[Keys]:
    """Those since it was last struck out. To change part of it after that brings it back."""
    struck = max([at for at, each in enumerate(values) if not isinstance(each, dict)], default=-1)
    since = values[struck + 1 :]
    needed = [key for key, field in fields_of(kind).items() if field.required]
    whole = all(any(key in each for each in since) for key in needed)
    return since if whole else [each for each in values if isinstance(each, dict)]

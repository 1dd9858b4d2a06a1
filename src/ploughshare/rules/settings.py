"""Rules one key at a time, as a form shows them and a person types them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomli
from msgspec import inspect as shape

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.layers import merged
from ploughshare.rules.loading import Rules
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.shapes import bare, fields_of, is_keyed, mark, shape_of, shape_within
from ploughshare.rules.values import HEAD
from ploughshare.rules.writing import changed, inline, written


class Setting(NamedTuple):
    key: str
    kind: shape.Type
    value: Any
    """As a file gives it."""

    @property
    def text(self) -> str:
        return _text(self.value)


class Difference(NamedTuple):
    key: str
    was: str
    now: str


def settings(rules: Rules) -> dict[str, Setting]:
    """By dotted key. Amounts of goods, and the like, are one setting."""
    table = "muster." if isinstance(rules, MusterRules) else ""
    found = _settings(rules, shape_of(type(rules)), table)
    return {each.key: each for each in found if each.key.removeprefix(table) not in HEAD}


def differences(old: Rules, new: Rules) -> list[Difference]:
    """A building or a deal that only one side has makes one difference."""
    return list(_differences(old, new, shape_of(type(old)), ""))


def with_typed(rules: Rules, typed: Mapping[str, str]) -> Rules:
    """These rules with each dotted key set to what was typed for it. Raises RulesError."""
    known = settings(rules)
    changes: dict[str, Any] = {}
    for key, text in typed.items():
        value = _value(text.strip(), _shape_at(key.split(".")))
        if key in known and isinstance(known[key].kind, shape.DictType) and isinstance(value, dict):
            value = dict.fromkeys(known[key].value, False) | value
        changes = merged(changes, nested(key, value))
    return changed(rules, changes)


def nested(key: str, value: object) -> dict[str, Any]:
    """A file that gives only this dotted key."""
    first, dot, rest = key.partition(".")
    return {first: nested(rest, value) if dot else value}


def _is_group(kind: shape.Type) -> bool:
    inner = bare(kind)
    return is_keyed(inner.value_type if isinstance(inner, shape.DictType) else kind)


def _parts(value: Any, kind: shape.Type) -> Mapping[str, Any]:
    if fields := fields_of(kind):
        return {key: getattr(value, field.name) for key, field in fields.items()}
    return dict(value)


def _settings(value: Any, kind: shape.Type, table: str) -> Iterator[Setting]:
    for name, each in _parts(value, kind).items():
        inner = shape_within(kind, name)
        if _is_group(inner):
            yield from _settings(each, inner, f"{table}{name}.")
        else:
            yield Setting(table + name, inner, written(each, inner))


def _differences(old: Any, new: Any, kind: shape.Type, table: str) -> Iterator[Difference]:
    before, after = _parts(old, kind), _parts(new, kind)
    for name in {**before, **after}:
        was, now, inner = before.get(name), after.get(name), shape_within(kind, name)
        if was == now or table + name in HEAD:
            continue
        if _is_group(inner) and was is not None and now is not None:
            yield from _differences(was, now, inner, f"{table}{name}.")
        else:
            texts = ("" if each is None else _text(written(each, inner)) for each in (was, now))
            key = f"muster.{name}" if isinstance(old, MusterRules) else table + name
            yield Difference(key, *(text or "none" for text in texts))


def _shape_at(path: list[str]) -> shape.Type:
    muster = path[0] == "muster"
    kind = shape_of(MusterRules if muster else ColonyRules)
    for name in path[muster:]:
        kind = shape_within(kind, name)
    return kind


def _text(value: object) -> str:
    """As in a file, less the outer brackets and the quotes."""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_inner_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_inner_text, value))
    return _inner_text(value)


def _inner_text(value: object) -> str:
    return value if isinstance(value, str) else inline(value)


def _value(text: str, kind: shape.Type) -> object:
    """Undoes `_text`, and takes TOML too. What fits neither stays text, for the reader to fault."""
    if isinstance(kind, shape.StrType) and not text.startswith('"'):
        return text
    if isinstance(kind, shape.VarTupleType) and not text.startswith("["):
        entries = re.findall(r"\{[^}]*\}|[^,\s][^,]*", text)
        return [_value(each.strip(), kind.item_type) for each in entries]
    with suppress(ValueError, RecursionError):
        return tomli.loads(f"_ = {text}")["_"]
    if isinstance(kind, shape.DictType) or mark(kind, "table"):
        pairs = [each.partition("=") for each in text.strip("{}").split(",") if each.strip()]
        if all(sign for _, sign, _ in pairs):
            return {key.strip(): _value(each.strip(), shape.AnyType()) for key, _, each in pairs}
    return text

"""Rules one key at a time, as a form shows them and a person types them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomli
from msgspec import inspect as shape

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.files.layers import merged, nested_at, shape_at
from ploughshare.rules.files.shapes import (
    bare,
    fields_of,
    is_keyed,
    is_optional,
    mark,
    members,
    shape_of,
    shape_within,
)
from ploughshare.rules.files.text import inline
from ploughshare.rules.files.writing import changed, written
from ploughshare.rules.loading import Rules
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.prototypes import alike
from ploughshare.rules.values import HEAD

_WHOLE = re.compile(r"[-+]?[0-9]+")
_PAIR = re.compile(r""""?([\w.–-]+(?: ?[-–] ?\d+)?)"?\s*=(?!=)\s*(.*)""")


class Setting(NamedTuple):
    key: str
    kind: shape.Type
    value: Any
    """As a file gives it; None if it has no value."""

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
    found = list(_settings(rules, shape_of(type(rules)), table))
    if isinstance(rules, ColonyRules):
        unsaid = [f"words.{noun}" for noun in rules.nouns if noun not in rules.words]
        found += [Setting(key, shape_at(key), None) for key in unsaid]
    return {each.key: each for each in found if each.key.removeprefix(table) not in HEAD}


def differences(old: Rules, new: Rules) -> list[Difference]:
    """A record that only one side has makes one difference."""
    if isinstance(old, MusterRules) and isinstance(new, MusterRules):
        old, new = alike(old, new)
    found = list(_differences(old, new, shape_of(type(old)), ""))
    table = "muster." if isinstance(old, MusterRules) else ""
    return [each._replace(key=table + each.key) for each in found]


def with_typed(rules: Rules, typed: Mapping[str, str]) -> Rules:
    """These rules with each dotted key set to what was typed for it. Raises RulesError."""
    known = settings(rules)
    changes: dict[str, Any] = {}
    for key, raw in typed.items():
        text = raw.strip()
        value = _value(text, shape_at(key)) if text or not key.startswith("words.") else False
        if key == "muster.raids" and not text:
            value = False
        if key in known and is_keyed(known[key].kind) and isinstance(value, dict):
            value = dict.fromkeys(known[key].value, False) | value
        changes = merged(changes, nested(key, value))
    return changed(rules, changes)


def nested(key: str, value: object) -> dict[str, Any]:
    """A file that gives only this dotted key."""
    return nested_at(key.split("."), value)


def _is_group(kind: shape.Type) -> bool:
    inner = bare(kind)
    if isinstance(inner, shape.DictType):
        return is_keyed(inner.value_type) or bool(mark(kind, "apart"))
    return is_keyed(kind)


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
            texts = (_text(written(each, inner)) for each in (was, now))
            yield Difference(table + name, *(text or "none" for text in texts))


def _text(value: object) -> str:
    """As in a file, less the outer brackets and the quotes that are not needed."""
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_inner_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_inner_text, value))
    if isinstance(value, str) and not value.startswith(('"', "{")):
        return value
    return "" if value is None else inline(value)


def _inner_text(value: object) -> str:
    plain = isinstance(value, str) and value and not re.search(r"""[][{}(),="]""", value)
    return str(value) if plain else inline(value)


def _value(text: str, kind: shape.Type) -> object:
    """Undoes `_text`, and takes TOML too. What fits neither stays text, for the reader to fault."""
    if not text and is_optional(kind):
        return False
    inner, kinds = bare(kind), [bare(each) for each in members(kind) or [kind]]
    words = any(isinstance(each, shape.StrType) for each in kinds)
    if isinstance(inner, shape.VarTupleType) and not mark(kind, "table") and text[:1] != "[":
        return [_value(each, inner.item_type) for each in _entries(text)]
    number = any(isinstance(each, shape.IntType) for each in kinds) and _WHOLE.fullmatch(text)
    if not words or number or text.startswith(('"', "{")):
        with suppress(ValueError, RecursionError):
            return tomli.loads(f"_ = {text}")["_"]
    if any(isinstance(e, shape.DictType | shape.StructType | shape.VarTupleType) for e in kinds):
        bared = text[1:-1] if text.startswith("{") and text.endswith("}") else text
        pairs = [found for each in _entries(bared) if (found := _PAIR.fullmatch(each))]
        if len(pairs) == len(_entries(bared)) and (pairs or not words):
            return {
                key: _value(each, _within(kind, key)) for key, each in (p.groups() for p in pairs)
            }
    return text


def _within(kind: shape.Type, key: str) -> shape.Type:
    """Of a union, within the member that is written as a table."""
    inner = bare((members(kind) or [kind])[-1])
    return inner.item_type if isinstance(inner, shape.VarTupleType) else shape_within(inner, key)


def _entries(text: str) -> list[str]:
    """Split at the commas that are outside quotes and brackets."""
    entries, depth = [""], 0
    for piece in re.findall(r""""(?:[^"\\]|\\.)*+"|[^][{}(),"]+|.""", text):
        depth += (piece in ("[", "{", "(")) - (piece in ("]", "}", ")"))
        if piece == "," and depth <= 0:
            entries.append("")
        else:
            entries[-1] += piece
    return [each.strip() for each in entries if each.strip()]

"""Rules written out as a file that loads back equal."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from textwrap import wrap
from typing import Any

import tomli_w
from msgspec import NODEFAULT, Struct
from msgspec import inspect as shape

from ploughshare.core.dice import Dice
from ploughshare.rules.layers import merged
from ploughshare.rules.loading import (
    FORMAT,
    Rules,
    base_of,
    default_for,
    is_shipped,
    rules_from,
)
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.notes import notes
from ploughshare.rules.shapes import (
    bare,
    fields_of,
    is_keyed,
    mark,
    members,
    shape_of,
    shape_within,
)
from ploughshare.rules.values import HEAD, UNLIMITED

_WIDTH = 100
_RECORDS = ("buildings", "jobs", "recipes", "events", "statuses", "traits", "tables")
"""Each of their entries has a heading."""


def as_toml(rules: Rules, *, whole: bool = True) -> str:
    """Every key, or only those that differ from the set that they extend."""
    if not whole:
        return "\n".join(_lines(_keys(rules, base_of(rules)), "", {})) + "\n"
    base = _to_extend(rules)
    # A note speaks of the default value, and may be untrue of another.
    said = (
        notes(rules)
        | dict.fromkeys(_dotted(_keys(base, default_for(rules))), f"as in {base.name}")
        | dict.fromkeys(_dotted(_keys(rules, base)), "changed")
    )
    return "\n".join(_lines(_keys(rules, base, whole=True), "", said)) + "\n"


def changed(rules: Rules, changes: dict[str, Any]) -> Rules:
    """These rules with the keys of a file laid over them. Raises RulesError."""
    return rules_from(merged(_keys(rules, _to_extend(rules)), changes))


def written(value: Any, kind: shape.Type, base: Any = None, whole: bool = True) -> Any:
    """A value as a file gives it when the rules that it extends have `base`."""
    if isinstance(value, Dice):
        return str(value)
    if kinds := members(kind):
        if isinstance(value, Struct):
            return written(value, shape_of(type(value)))
        return _by_faces(value) if isinstance(value, tuple) else written(value, kinds[0])
    if is_keyed(kind):
        return _entries(value, kind, base, whole)
    if mark(kind, "table"):
        return _by_faces(value)
    if isinstance(inner := bare(kind), shape.VarTupleType):
        return [written(each, inner.item_type) for each in value]
    return "unlimited" if mark(kind, "limit") and value == UNLIMITED else value


def inline(value: object) -> str:
    """TOML on one line, which tomli-w does not write for tables and lists."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").strip()


def _to_extend(rules: Rules) -> Rules:
    """The set that a changed copy of these rules extends."""
    return rules if is_shipped(rules) else base_of(rules)


def _keys(rules: Rules, base: Rules, whole: bool = False) -> dict[str, Any]:
    keys = written(rules, shape_of(type(rules)), base, whole)
    keys = {key: each for key, each in keys.items() if key not in HEAD}
    head = {"format": FORMAT, "name": rules.name, "extends": base.name}
    return head | ({"muster": keys} if isinstance(rules, MusterRules) else keys)


def _entries(value: Any, kind: shape.Type, base: Any, whole: bool) -> dict[str, Any]:
    usual: dict[str, Any] = {}
    if fields := fields_of(kind):
        usual = {key: {} if f.default_factory is dict else f.default for key, f in fields.items()}
        value = {key: getattr(value, f.name) for key, f in fields.items()}
        base = usual if base is None else {key: getattr(base, f.name) for key, f in fields.items()}
    base = base or {}
    entries = {}
    for key, each in value.items():
        was = base.get(key, NODEFAULT)
        if each is None:
            continue
        if each != was or (whole and each != usual.get(key, NODEFAULT)):
            inner = shape_within(kind, key)
            entries[key] = written(each, inner, None if was is NODEFAULT else was, whole)
    return entries | {key: False for key in base if key not in value}


def _by_faces(results: tuple[object, ...]) -> dict[str, object]:
    table = {}
    for result, faces in groupby(range(1, len(results) + 1), lambda face: results[face - 1]):
        first, *rest = faces
        table[f"{first}-{rest[-1]}" if rest else str(first)] = result
    return table


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else inline(key)


def _dotted(keys: dict[str, Any], table: str = "") -> Iterator[str]:
    """Every key within a table, at any depth, that can have a line of its own."""
    for key, value in keys.items():
        dotted = f"{table}.{_key(key)}".lstrip(".")
        if table and not _has_heading(dotted, value):
            yield dotted
        elif isinstance(value, dict):
            yield from _dotted(value, dotted)


def _lines(keys: dict[str, Any], table: str, said: Mapping[str, str]) -> Iterator[str]:
    """One table's own keys, and then the tables within it."""
    dotted = {key: f"{table}.{_key(key)}".lstrip(".") for key in keys}
    inner = [key for key, value in keys.items() if _has_heading(dotted[key], value)]
    if table and len(inner) < len(keys):
        yield ""
        yield _noted(f"[{table}]", said.get(table))
    for key, value in keys.items():
        if key not in inner:
            yield _noted(f"{_key(key)} = {_folded(value)}", said.get(dotted[key]))
    for key in inner:
        yield from _lines(keys[key], dotted[key], said)


def _has_heading(dotted: str, value: object) -> bool:
    if not isinstance(value, dict) or not value:
        return False
    depth = dotted.count(".")
    if dotted.partition(".")[0] in _RECORDS:
        return depth <= 1
    return not depth or (depth == 1 and any(isinstance(each, dict) for each in value.values()))


def _folded(value: object) -> str:
    text = inline(value)
    if not isinstance(value, list) or len(text) < _WIDTH:
        return text
    if isinstance(value[0], dict):
        return "[\n" + "".join(f"    {inline(each)},\n" for each in value) + "]"
    # Entries are wrapped whole: a break inside a name would end its quotes.
    entries = " ".join(inline(each).replace(" ", "\0") + "," for each in value)
    lines = wrap(entries, _WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return "[\n" + "".join(f"    {line}\n" for line in lines).replace("\0", " ") + "]"


def _noted(line: str, note: str | None) -> str:
    return f"{line}  # {note}" if note else line

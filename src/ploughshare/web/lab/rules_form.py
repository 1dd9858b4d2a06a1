"""The house rules form, made from the rule types: one part of the rules at a time."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import inspect as shape

from ploughshare.rules import Fault, Rules, RulesError
from ploughshare.rules.content import pictures
from ploughshare.rules.files.help import help_for
from ploughshare.rules.files.shapes import bare, is_optional, mark, members
from ploughshare.rules.files.writing import changed
from ploughshare.rules.loading import base_of
from ploughshare.rules.settings import nested, settings

LISTS = {
    "buildings": "building",
    "trade.deals": "deal",
    "stocks": "stock",
    "jobs": "job",
    "partners": "partner",
    "goals": "goal",
}
"""The tables whose entries are added and removed, and are each a part."""
_AS_TEXT = ("events", "statuses", "tables")
"""Their effects and rows are more than a box can hold."""


class Field(NamedTuple):
    key: str
    label: str
    text: str
    note: str
    hint: str
    choices: tuple[str, ...]
    was: str | None
    """The default, if it is another."""
    faults: list[str]
    wide: bool


class Group(NamedTuple):
    title: str
    note: str
    fields: list[Field]


def part_of(key: str) -> str:
    path = key.split(".")
    return ".".join(path[: list_of(key).count(".") + 2]) if list_of(key) else path[0]


def list_of(key: str) -> str:
    return next((table for table in LISTS if f"{key}.".startswith(f"{table}.")), "")


def parts(rules: Rules) -> list[str]:
    return [part for part in dict.fromkeys(map(part_of, settings(rules))) if part not in _AS_TEXT]


def label(key: str) -> str:
    return key.rpartition(".")[2].replace("_", " ").capitalize()


def groups(
    rules: Rules, part: str, typed: Mapping[str, str], faults: tuple[Fault, ...]
) -> list[Group]:
    usual = settings(base_of(rules))
    found: dict[str, Group] = {}
    for key, setting in settings(rules).items():
        if part_of(key) == part:
            table = key.rpartition(".")[0]
            group = found.setdefault(table, Group(label(table), help_for(rules, table), []))
            was = usual[key].text if key in usual and usual[key].value != setting.value else None
            text, choices = typed.get(key, setting.text), _choices(setting.kind) or _pictures(key)
            own = [each.problem for each in faults if re.match(rf"{re.escape(key)}\b", each.key)]
            wide = isinstance(setting.value, dict) or len(setting.text) > 20
            note, hint = help_for(rules, key), "" if choices else _hint(setting.kind)
            if table == "words":
                # Its boxes are all alike, and its heading speaks for them.
                note, hint, wide = "", "", False
            group.fields.append(Field(key, label(key), text, note, hint, choices, was, own, wide))
    return sorted(found.values(), key=lambda group: group.fields[0].key.count("."))


def edits(rules: Rules, form: Mapping[str, str]) -> dict[str, str]:
    """The fields that no longer say what they were shown saying."""
    shown = settings(rules)
    typed = {key: " ".join(text.splitlines()) for key, text in form.items() if key in shown}
    return {key: text for key, text in typed.items() if text.strip() != shown[key].text}


def with_entry(rules: Rules, table: str, name: str) -> tuple[Rules, str]:
    """The rules with a plain new entry in one of `LISTS`, and its part. Raises RulesError."""
    key = "_".join(re.findall(r"\w+", name.lower()))
    if not key or f"{table}.{key}" in parts(rules):
        raise RulesError([Fault(table, f"give the new {LISTS[table]} a name that is not in use")])
    named: dict[str, Any] = {"name": name.strip()}
    plain: dict[str, dict[str, Any]] = {
        "trade.deals": {"partner": "market", "give": {}, "get": {}},
        "buildings": named | {"cost": {"lumber": 5}},
        "goals": named | {"have": "settlers"},
    }
    entry = plain.get(table, named)
    return changed(rules, nested(f"{table}.{key}", entry)), f"{table}.{key}"


def _choices(kind: shape.Type) -> tuple[str, ...]:
    match bare((members(kind) or [kind])[0]):
        case shape.BoolType():
            return ("true", "false")
        case shape.LiteralType(words):
            return ("",) * is_optional(kind) + tuple(map(str, words))
    return ()


def _pictures(key: str) -> tuple[str, ...]:
    path = key.split(".")
    tables = (each for each in pictures.SUBJECTS if path[-3:-2] == [each] and path[-1] == "picture")
    return next((("", *pictures.offered(each)) for each in tables), ())


def _hint(kind: shape.Type) -> str:
    if kinds := members(kind):
        named = isinstance(bare(kinds[-1]), shape.StructType)
        return "a word, or one = …, many = …" if named else _hint(kinds[-1])
    if mark(kind, "expression"):
        return "an expression"
    if mark(kind, "table") or mark(kind, "limit"):
        return "faces = result, …" if mark(kind, "table") else "a number, or unlimited"
    match bare(kind):
        case shape.IntType(ge=least, le=most):
            return f"{least} to {most}"
        case shape.DictType():
            return "name = number, …"
        case shape.VarTupleType():
            return "a list, with commas"
        case shape.StructType():
            return "dice, such as 2d6+1, or a number"
    return ""

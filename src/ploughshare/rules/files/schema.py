"""A JSON Schema of a rules file as it is written, which is not as it is stored.

A file gives only what it changes, so a key is required only where a value is replaced whole.
Whether a name exists, and what an expression says, is left to `rules check`.
"""

import json
from collections.abc import Callable
from typing import Any

from msgspec import inspect as shape

from ploughshare.core.dice import MOST_BONUS, Dice
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.files.shapes import (
    bare,
    description,
    fields_of,
    is_optional,
    mark,
    members,
    shape_of,
    verbs,
)
from ploughshare.rules.loading import FORMAT
from ploughshare.rules.prototypes import PrototypeRules
from ploughshare.rules.values import HEAD

_Schema = dict[str, Any]

_STRUCK = {"const": False, "description": "Takes away what the extended rules have"}
_FACES = r"^ *[0-9]{1,3} *([-–] *[0-9]{1,3} *)?$"
_TOTALS = r"^ *-?[0-9]{1,5} *([-–] *-?[0-9]{1,5} *)?$"
# A schema's \w knows only ASCII, so this names what a key cannot hold.
_KEY = r"^[^\u0000-,./:-@\[-^`{-~]{1,60}$"
_DICE = r"^ *([0-9]* *[dD] *[0-9]+ *([-+−–] *[0-9]+ *)?|[0-9]+ *)$"


def schema_text() -> str:
    return json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"


def schema() -> _Schema:
    writer = _Writer()
    keys, season = (
        writer.keys(shape_of(kind), whole=False) for kind in (ColonyRules, PrototypeRules)
    )
    for key in ("chain", "raids", "gear", "start", "plough", "spear", "seasons"):
        said, switch = season[key].pop("description"), {"type": "boolean"}
        season[key] = {
            "description": said,
            "anyOf": [season[key], switch if key == "chain" else _STRUCK],
        }
    source = {"type": "string", "minLength": 1}
    head = {
        "format": {"type": "integer", "minimum": 1, "maximum": FORMAT},
        "extends": {
            "description": "Shipped sets, or files beside this one; later ones win",
            "anyOf": [source, {"type": "array", "items": source}],
        },
        "adjust": {
            "description": 'Numbers to move and not replace, each by an amount or a share: "+10%"',
            "type": "object",
        },
        "offers": {
            "description": keys["offers"]["description"],
            "type": "object",
            "additionalProperties": {"anyOf": [source, {"type": "object"}, _STRUCK]},
        },
        "muster": {
            "description": "The Muster's keys, in place of all the colony's",
            **_table({key: each for key, each in season.items() if key not in HEAD}),
        },
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Ploughshare rules",
        **_table(keys | head),
        "definitions": dict(sorted(writer.definitions.items())),
    }


def _table(keys: _Schema) -> _Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _given(**keywords: object) -> _Schema:
    return {name: value for name, value in keywords.items() if value is not None}


def _any_of(*schemas: _Schema) -> _Schema:
    flat = [each for one in schemas for each in (one["anyOf"] if [*one] == ["anyOf"] else [one])]
    return {"anyOf": flat} if len(flat) > 1 else flat[0]


class _Writer:
    """`whole` is true within a list or a union, which is never merged with another file's."""

    def __init__(self) -> None:
        self.definitions: _Schema = {}

    def keys(self, kind: shape.Type, *, whole: bool) -> _Schema:
        found = {}
        for key, field in fields_of(kind).items():
            value, said = self._value(field.type, whole=whole), description(field.type)
            # In this draft, whatever stands beside a reference is ignored.
            value = {"allOf": [value]} if "$ref" in value and said else value
            found[key] = _given(description=said or None) | value
        return found

    def _named(self, name: str, make: Callable[[], _Schema]) -> _Schema:
        if name not in self.definitions:
            self.definitions[name] = {}  # Effects hold effects.
            self.definitions[name] = make()
        return {"$ref": f"#/definitions/{name}"}

    def _value(self, kind: shape.Type, *, whole: bool) -> _Schema:
        match inner := bare(kind):
            case shape.StructType(cls) if cls is Dice:
                number = {"type": "integer", "minimum": 0, "maximum": MOST_BONUS}
                dice = {"type": "string", "pattern": _DICE}
                return self._named("Dice", lambda: _any_of(dice, number))
            case shape.StructType(cls):
                return self._named(cls.__name__, lambda: self._section(inner, whole=whole))
            case shape.UnionType() if kinds := verbs(inner):
                each = (self._value(effect, whole=True) for effect in kinds.values())
                return self._named("Effect", lambda: _any_of(*each))
            case shape.UnionType():
                ways = [self._value(member, whole=True) for member in members(inner)]
                return _any_of(*ways, *[_STRUCK] * is_optional(inner))
            case shape.DictType():
                return self._entries(kind, inner, whole=whole)
            case shape.VarTupleType(item) if mark(kind, "table"):
                rows = {"propertyNames": {"pattern": _FACES}, "minProperties": 1}
                results = self._value(item, whole=True)
                return {"type": "object", **rows, "additionalProperties": results}
            case shape.VarTupleType(item, min_length=fewest, max_length=most):
                one = self._value(item, whole=True)
                return _any_of(_given(type="array", items=one, minItems=fewest, maxItems=most), one)
        return _scalar(kind)

    def _section(self, kind: shape.Type, *, whole: bool) -> _Schema:
        needed = [key for key, field in fields_of(kind).items() if field.required and whole]
        return _table(self.keys(kind, whole=whole)) | _given(required=needed or None)

    def _entries(self, kind: shape.Type, inner: shape.DictType, *, whole: bool) -> _Schema:
        value = _any_of(self._value(inner.value_type, whole=whole), _STRUCK)
        if mark(kind, "dotted"):
            within = {"$ref": "#/definitions/Modifiers"}
            either = {"type": "object", "additionalProperties": _any_of(value, within)}
            return self._named("Modifiers", lambda: either)
        names = {"pattern": _TOTALS if mark(kind, "whole") else _KEY}
        if isinstance(bare(inner.key_type), shape.LiteralType):
            names = _scalar(inner.key_type)
        return _given(
            type="object",
            propertyNames=names,
            additionalProperties=value,
            maxProperties=inner.max_length,
        )


def _scalar(kind: shape.Type) -> _Schema:
    match bare(kind):
        case shape.BoolType():
            return {"type": "boolean"}
        case shape.LiteralType(words):
            return {"enum": list(words)}
        case shape.IntType(ge=least, le=most):
            number = _given(type="integer", minimum=least, maximum=most)
            return _any_of(number, {"const": "unlimited"}) if mark(kind, "limit") else number
        case shape.StrType(min_length=shortest, max_length=longest):
            sorts = ["string", "integer", "boolean"] if mark(kind, "expression") else "string"
            sorts = ["string", "number"] if mark(kind, "chance") else sorts
            pattern = _KEY if mark(kind, "key") else None
            return _given(type=sorts, minLength=shortest, maxLength=longest, pattern=pattern)
    raise TypeError(f"a rule cannot have the type {kind}")

"""Checks parsed TOML against the rule types, and finds every fault where msgspec stops at one."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shape

from ploughshare.core.dice import MOST_SIDES, Dice, parse_dice
from ploughshare.core.printable import is_printable
from ploughshare.rules.faults import MOST_TOLD, Fault, OutOfRange, remedy
from ploughshare.rules.text import as_word
from ploughshare.rules.values import UNLIMITED

_Rules = TypeVar("_Rules")
_RANGE = re.compile(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?")
_MOST_COMPARED = 200

shape_of: Callable[[type], shape.Type] = cache(shape.type_info)


def read(data: dict[str, Any], kind: type[_Rules], key: str = "") -> tuple[_Rules, list[Fault]]:
    """Rules from a whole, merged file, and its faults.

    Each faulty value has a stand-in, so that the sound ones can be checked against each other.
    """
    reader = _Reader()
    return msgspec.convert(reader.value(data, shape_of(kind), key), kind), reader.faults


def is_marked(expected: shape.Type, mark: str) -> bool:
    """Whether a type is one of the `limit` and `table` kinds of `values`."""
    return isinstance(expected, shape.Metadata) and mark in (expected.extra or {})


def is_keyed(expected: shape.Type) -> bool:
    """Whether a file may give part of it. Not so a die's table, whose ranges would overlap."""
    if isinstance(expected, shape.StructType):
        return expected.cls is not Dice
    return isinstance(expected, shape.DictType)


def shape_within(expected: shape.Type, key: str) -> shape.Type:
    if isinstance(expected, shape.DictType):
        return expected.value_type
    fields = expected.fields if isinstance(expected, shape.StructType) else ()
    return next((field.type for field in fields if field.name == key), shape.AnyType())


def _within(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


class _Outside(ValueError):
    def __init__(self, number: int, least: int, most: int) -> None:
        super().__init__(f"{number} is out of range; give a number from {least} to {most}")
        self.nearest = min(max(number, least), most)


class _Reader:
    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def value(self, given: object, expected: shape.Type, key: str) -> object:
        try:
            return self._checked(given, expected, key)
        except _Outside as problem:
            self.faults.append(OutOfRange(key, str(problem)))
            return problem.nearest
        except ValueError as problem:
            self.faults.append(Fault(key, str(problem)))
            return _stand_in(expected)

    def _checked(self, given: object, expected: shape.Type, key: str) -> object:
        match expected:
            case shape.Metadata(shape.VarTupleType(results)) if is_marked(expected, "table"):
                return self._table(given, results, key)
            case shape.Metadata(limit) if is_marked(expected, "limit"):
                return _limit(given, limit)
            case shape.StructType(cls) if cls is Dice:
                text = str(given) if type(given) is int else given
                wanted = 'dice, such as "2d6", or a whole number'
                return msgspec.to_builtins(parse_dice(_a(text, str, wanted)))
            case shape.StructType():
                return self._section(_a(given, dict, "a table of keys"), expected, key)
            case shape.DictType():
                return self._entries(_a(given, dict, "a table of keys"), expected, key)
            case shape.VarTupleType():
                return self._list(_a(given, list, "a list, in [ ]"), expected, key)
        return _scalar(given, expected)

    def _section(self, given: dict[str, Any], expected: shape.StructType, key: str) -> object:
        fields = {field.name: field for field in expected.fields}
        for name in given:
            if name not in fields:
                self.faults.append(Fault(_within(key, name), _no_such_key(name, expected)))
        section = {}
        for name, field in fields.items():
            if name in given:
                section[name] = self.value(given[name], field.type, _within(key, name))
            elif field.required:
                self.faults.append(Fault(_within(key, name), "is missing; give it a value"))
                section[name] = _stand_in(field.type)
        return section

    def _entries(self, given: dict[str, Any], expected: shape.DictType, key: str) -> object:
        keys = expected.key_type
        words = list(map(str, keys.values)) if isinstance(keys, shape.LiteralType) else []
        entries: dict[str, object] = {}
        for name, value in given.items():
            known = not words or name in words
            if not known:
                self.faults.append(Fault(_within(key, name), f"no such key; {remedy(name, words)}"))
            # `false` strikes out an entry that the extended rules have.
            if value is False or not known:
                continue
            told = len(self.faults) < MOST_TOLD
            if told and (problem := _misspelt(name, given, expected.value_type)):
                self.faults.append(Fault(_within(key, name), problem))
                entries[name] = _stand_in(expected.value_type)
            else:
                entries[name] = self.value(value, expected.value_type, _within(key, name))
        return entries

    def _list(self, given: list[Any], expected: shape.VarTupleType, key: str) -> object:
        _check_length(len(given), expected.min_length, expected.max_length, "entries")
        return [self.value(v, expected.item_type, f"{key}[{i}]") for i, v in enumerate(given, 1)]

    def _table(self, given: object, results: shape.Type, key: str) -> object:
        by_face: dict[int, object] = {}
        for faces, result in _a(given, dict, "a die's table, such as { 1-2 = …, 3-6 = … }").items():
            checked = self.value(result, results, _within(key, faces))
            for face in _faces(faces):
                if face in by_face:
                    raise ValueError(f"face {face} has two results; give each face one")
                by_face[face] = checked
        every_face = range(1, max(by_face, default=1) + 1)
        if gaps := [str(face) for face in every_face if face not in by_face]:
            raise ValueError(f"the table has a gap; give a result for {', '.join(gaps)}")
        return [by_face[face] for face in every_face]


def _no_such_key(name: str, section: shape.StructType) -> str:
    homes = [
        f"`{field.name}`"
        for field in section.fields
        if isinstance(field.type, shape.StructType)
        and any(name == inner.name for inner in field.type.fields)
    ]
    if homes:
        return f"no such key here; it goes in {' or '.join(homes)}"
    return f"no such key; {remedy(name, [field.name for field in section.fields])}"


def _misspelt(name: str, entries: dict[str, Any], kind: shape.Type) -> str | None:
    """The fault of an entry that is too bare to be a new one, and is named much like another."""
    fields = kind.fields if isinstance(kind, shape.StructType) else ()
    required = [field.name for field in fields if field.required]

    def lacking(entry: object) -> list[str]:
        return [key for key in required if isinstance(entry, dict) and key not in entry]

    if not (missing := lacking(entries[name])):
        return None
    whole = [other for other, entry in entries.items() if not lacking(entry)]
    near = get_close_matches(name.lower()[:80], whole[:_MOST_COMPARED], n=1, cutoff=0.7)
    keys = ", ".join(f"`{key}`" for key in missing)
    return f"did you mean `{near[0]}`? If this is a new one, give it {keys}" if near else None


def _stand_in(expected: shape.Type) -> object:
    match expected:
        case shape.Metadata(inner):
            return _stand_in(inner)
        case shape.StructType(fields=fields):
            return {field.name: _stand_in(field.type) for field in fields if field.required}
        case shape.DictType():
            return {}
        case shape.VarTupleType(item, min_length=fewest):
            return [_stand_in(item)] * (fewest or 0)
        case shape.IntType(ge=least):
            return least or 0
        case shape.LiteralType(words):
            return words[0]
        case shape.StrType(min_length=shortest):
            return "?" * (shortest or 0)
    return False


def _faces(text: str) -> range:
    found = _RANGE.fullmatch(text)
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= first <= last <= MOST_SIDES:
        raise ValueError(
            f"`{text}` is not a range of faces; write `3` or `3-4`, up to {MOST_SIDES}"
        )
    return range(first, last + 1)


def _limit(given: object, expected: shape.Type) -> object:
    if isinstance(given, str) and as_word(given) == "unlimited":
        return UNLIMITED
    try:
        return _scalar(_a(given, int, 'a whole number or "unlimited"'), expected)
    except _Outside as problem:
        # Its stand-in must not pass for "unlimited", which a tighter limit on the number allows.
        problem.nearest = min(problem.nearest, UNLIMITED - 1)
        raise


def _scalar(given: object, expected: shape.Type) -> object:
    match expected:
        case shape.BoolType():
            return _a(given, bool, "true or false")
        case shape.IntType(ge=least, le=most):
            number = _a(given, int, "a whole number")
            if least is not None and most is not None and not least <= number <= most:
                raise _Outside(number, least, most)
            return number
        case shape.LiteralType(words):
            word = as_word(_a(given, str, "a word in quotes"))
            if word not in words:
                raise ValueError(f"`{word[:40]}` is not known; {remedy(word, map(str, words))}")
            return word
        case shape.StrType(min_length=shortest, max_length=longest):
            text = _a(given, str, "text in quotes")
            _check_length(len(text), shortest, longest, "characters")
            if not is_printable(text):
                raise ValueError("holds a character that cannot be printed; take it out")
            return text
    raise TypeError(f"a rule cannot have the type {expected}")


_Given = TypeVar("_Given")


def _a(given: object, kind: type[_Given], wanted: str) -> _Given:
    # An exact match, since to Python `true` is also a whole number.
    if type(given) is not kind:
        shown = str(given).lower() if isinstance(given, bool) else repr(given)
        quoted = kind in (int, bool) and re.fullmatch(r"'(-?\d+|true|false)'", shown)
        raise ValueError(f"{shown[:40]} will not do; give {wanted}{', unquoted' * bool(quoted)}")
    return given


def _check_length(length: int, least: int | None, most: int | None, things: str) -> None:
    if least is not None and length < least:
        raise ValueError("is empty; give it a value")
    if most is not None and length > most:
        raise ValueError(f"has {length} {things}; give at most {most}")

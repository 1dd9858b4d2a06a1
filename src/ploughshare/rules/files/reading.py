"""Checks parsed TOML against the rule types, and finds every fault where msgspec stops at one."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as shape

from ploughshare.core.dice import MOST_SIDES, Dice, parse_dice
from ploughshare.core.printable import is_printable
from ploughshare.rules.faults import MOST_TOLD, Fault, Misspelt, OutOfRange, nearest, remedy
from ploughshare.rules.files import hints
from ploughshare.rules.files.shapes import (
    bare,
    fields_of,
    is_optional,
    mark,
    members,
    shape_of,
    verbs,
)
from ploughshare.rules.files.text import as_word
from ploughshare.rules.keys import NATIVE_WARES, NATIVES, TABLE_OF
from ploughshare.rules.prototypes import parse_chance
from ploughshare.rules.values import KEY, NO_KEY, UNLIMITED

_Rules = TypeVar("_Rules")
_RANGE = re.compile(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?")
_MOST_COMPARED = 200
DEEPEST_EFFECT = 8
_AS_TYPED = str.maketrans(
    {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "−": "-"} | dict.fromkeys("‘’“”", "'")
)
"""What a word processor makes of an expression."""


def read(
    data: dict[str, Any], kind: type[_Rules], key: str = "", ready: Mapping[str, object] = {}
) -> tuple[_Rules, list[Fault]]:
    """Rules from a whole, merged file, and its faults.

    Each faulty value has a stand-in, so that the sound ones can be checked against each other.
    `ready` has records that were read before, by their dotted keys.
    """
    reader = _Reader(data, ready)
    return msgspec.convert(reader.value(data, shape_of(kind), key), kind), reader.faults


def _within(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


class _Outside(ValueError):
    def __init__(self, number: int, least: int, most: int) -> None:
        super().__init__(f"{number} is out of range; give a number from {least} to {most}")
        self.nearest = min(max(number, least), most)


def _keys_at(data: object, *path: str) -> list[str] | None:
    """None if what is there is no table."""
    for key in path:
        data = data.get(key, {}) if isinstance(data, dict) else None
    return [k for k, each in data.items() if each is not False] if isinstance(data, dict) else None


class _Reader:
    def __init__(self, data: dict[str, Any], ready: Mapping[str, object]) -> None:
        self.faults: list[Fault] = []
        self._data, self._ready = data, ready
        self._known: dict[str, Collection[str] | None] = {}
        self._outer: dict[str, shape.Type] = {}

    def _words(self, expected: shape.Type) -> Collection[str] | None:
        """All that it may be, if it is one of a closed list or names a record."""
        if table := mark(expected, "names"):
            if table not in self._known:
                # A table that is faulty, or lacks one of the engine's own, has a fault of its own.
                keys = _keys_at(self._data, *TABLE_OF.get(table, table).split("."))
                needed = NATIVE_WARES if table == "wares" else NATIVES.get(table, ())
                self._known[table] = None if keys is None else dict.fromkeys([*needed, *keys])
            return self._known[table]
        inner = bare(expected)
        return list(map(str, inner.values)) if isinstance(inner, shape.LiteralType) else None

    @property
    def _telling(self) -> bool:
        """Past the faults that are told, no remedy is worth the search."""
        return len(self.faults) < MOST_TOLD

    def _remedy(self, word: str, known: Collection[str], expected: shape.Type) -> str:
        if not self._telling:
            return "correct it"
        table = mark(expected, "names")
        return hints.no_such_record(word, table, known) if table else remedy(word, known)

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
        if (words := self._words(expected)) is not None:
            return self._word(_a(given, str, "a word in quotes"), words, expected)
        match inner := bare(expected):
            case shape.VarTupleType(results) if mark(expected, "table"):
                return self._table(given, results, key)
            case shape.StructType(cls) if cls is Dice:
                text = str(given) if type(given) is int else given
                wanted = 'dice, such as "2d6", or a whole number'
                return msgspec.to_builtins(parse_dice(_a(text, str, wanted)))
            case shape.StructType():
                return self._section(_a(given, dict, _keyed(inner)), inner, key)
            case shape.DictType():
                wanted = f"a table of keys{hints.such_as(expected)}"
                return self._entries(_a(given, dict, wanted), inner, key)
            case shape.VarTupleType():
                return self._list(given, inner, key)
            case shape.UnionType() if kinds := verbs(inner):
                return self._effect(given, kinds, key)
            case shape.UnionType():
                return self._checked(given, _member(given, members(inner)), key)
        return _limit(given, inner) if mark(expected, "limit") else _scalar(given, expected)

    def _word(self, given: str, words: Collection[str], expected: shape.Type) -> str:
        word = given if given in words else as_word(given)
        if word not in words:
            raise ValueError(f"`{word[:40]}` is not known; {self._remedy(word, words, expected)}")
        return word

    def _section(self, given: dict[str, Any], expected: shape.StructType, key: str) -> object:
        fields = fields_of(expected)
        misspelt = set()
        for name in given:
            if name not in fields and self._telling:
                misspelt.add(hints.meant(name, expected))
                problem = hints.no_such_key(name, expected, self._outer)
                self.faults.append(Fault(_within(key, name), problem))
            elif name not in fields:
                self.faults.append(Fault(_within(key, name), "no such key"))
        self._outer[key] = expected
        section: dict[str, object] = (
            {expected.tag_field: expected.tag} if expected.tag_field else {}
        )
        for name, field in fields.items():
            if given.get(name) is False and is_optional(field.type):
                continue
            if name in given:
                section[name] = self.value(given[name], field.type, _within(key, name))
            elif field.required:
                told = Misspelt if name in misspelt else Fault
                self.faults.append(told(_within(key, name), hints.missing(field.type)))
                section[name] = _stand_in(field.type)
        self._outer.pop(key, None)
        return section

    def _effect(self, given: object, kinds: Mapping[str, shape.StructType], key: str) -> object:
        keys = _a(given, dict, "an effect, such as { gain = { food = 2 } }")
        if key.count("[") > DEEPEST_EFFECT:
            raise ValueError("is nested too deeply; move part of it into an event of its own")
        named = [name for name in keys if name in kinds]
        if len(named) > 1:
            raise ValueError(f"has both `{named[0]}` and `{named[1]}`; give each its own {{ }}")
        if not named:
            raise ValueError(hints.no_such_effect(keys) if self._telling else "is not an effect")
        return self._section(keys, kinds[named[0]], key)

    def _entries(self, given: dict[str, Any], expected: shape.DictType, key: str) -> object:
        _check_length(len(given), None, expected.max_length, "entries")
        words = self._words(expected.key_type)
        entries: dict[str, object] = {}
        for name, value in given.items():
            here = _within(key, name)
            if here in self._ready:
                entries[name] = self._ready[here]
            elif words is not None and name not in words:
                advice = self._remedy(name, words, expected.key_type)
                self.faults.append(Fault(here, f"no such key; {advice}"))
            elif mark(expected.key_type, "key") and not KEY.fullmatch(name):
                self.faults.append(Fault(here[:120], NO_KEY))
            elif value is False:
                pass  # It strikes out an entry that the extended rules have.
            elif self._telling and (problem := _misspelt(name, given, expected.value_type)):
                self.faults.append(Fault(here, problem))
                entries[name] = _stand_in(expected.value_type)
            else:
                entries[name] = self.value(value, expected.value_type, here)
        return entries

    def _list(self, given: object, expected: shape.VarTupleType, key: str) -> object:
        item = expected.item_type
        tables = bool(verbs(item) or fields_of(item))
        if fields_of(item) and isinstance(given, dict) and not given.keys() & fields_of(item):
            raise ValueError(f"is a list; put each under a heading of its own, `[[{key}]]`")
        # A list of one needs no brackets.
        lone = isinstance(given, dict if tables else str) and given
        items = [given] if lone else _a(given, list, "a list, in [ ]")
        _check_length(len(items), expected.min_length, expected.max_length, "entries")
        return [self.value(v, item, f"{key}[{i}]") for i, v in enumerate(items, 1)]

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


def _keyed(section: shape.StructType) -> str:
    needed = [f"{key} = …" for key, field in fields_of(section).items() if field.required]
    few = 0 < len(needed) <= 3
    return f"a table of keys, such as {{ {', '.join(needed)} }}" if few else "a table of keys"


def _member(given: object, kinds: list[shape.Type]) -> shape.Type:
    """The one that the value is written as; failing that the first, which will name its fault."""

    def written_as(kind: shape.Type) -> type:
        if getattr(bare(kind), "cls", None) is Dice:
            return str
        if mark(kind, "table") or isinstance(bare(kind), shape.StructType):
            return dict
        return int if isinstance(bare(kind), shape.IntType) else str

    return next((kind for kind in kinds if written_as(kind) is type(given)), kinds[0])


def _misspelt(name: str, entries: dict[str, Any], kind: shape.Type) -> str | None:
    """The fault of an entry that is too bare to be a new one, and is named much like another."""
    required = [key for key, field in fields_of(kind).items() if field.required]

    def lacking(entry: object) -> list[str]:
        return [key for key in required if isinstance(entry, dict) and key not in entry]

    if not (missing := lacking(entries[name])):
        return None
    whole = [other for other, entry in entries.items() if not lacking(entry)]
    near = nearest(name, whole[:_MOST_COMPARED])
    keys = ", ".join(f"`{key}`" for key in missing)
    return f"did you mean `{near}`? If this is a new one, give it {keys}" if near else None


def _stand_in(expected: shape.Type) -> object:
    match expected:
        case shape.Metadata(inner):
            return _stand_in(inner)
        case shape.StructType(fields=fields, tag_field=tag_field, tag=tag):
            tagged = {tag_field: tag} if tag_field else {}
            return tagged | {f.encode_name: _stand_in(f.type) for f in fields if f.required}
        case shape.UnionType():
            return _stand_in(members(expected)[0])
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
    match bare(expected):
        case shape.BoolType():
            return _a(given, bool, "true or false")
        case shape.IntType(ge=least, le=most):
            number = _a(given, int, "a whole number")
            if least is not None and most is not None and not least <= number <= most:
                raise _Outside(number, least, most)
            return number
        case shape.StrType(min_length=shortest, max_length=longest):
            text = _text(given, expected)
            _check_length(len(text), shortest, longest, "characters")
            if not is_printable(text):
                raise ValueError("holds a character that cannot be printed; take it out")
            if mark(expected, "key") and not KEY.fullmatch(text):
                raise ValueError(NO_KEY)
            return text
    raise TypeError(f"a rule cannot have the type {expected}")


def _text(given: object, expected: shape.Type) -> str:
    if mark(expected, "chance"):
        return str(parse_chance(given))
    if mark(expected, "expression") and isinstance(given, int):
        return str(given).lower()
    text = _a(given, str, f"text in quotes{hints.such_as(expected)}")
    if mark(expected, "expression"):
        text = text.translate(_AS_TYPED)
    flows = mark(expected, "prose") or mark(expected, "expression")
    return re.sub(r"[ \t\n]+", " ", text).strip() if flows else text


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

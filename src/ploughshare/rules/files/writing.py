"""Rules written out as a file that loads back equal."""

from collections.abc import Callable, Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec import inspect as shape
from msgspec.structs import asdict

from ploughshare.core.dice import Dice
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.files.help import help_for, source_of
from ploughshare.rules.files.layers import merged
from ploughshare.rules.files.shapes import (
    bare,
    fields_of,
    is_keyed,
    mark,
    members,
    shape_of,
    shape_within,
)
from ploughshare.rules.files.text import as_key, inline
from ploughshare.rules.loading import (
    FORMAT,
    Rules,
    base_of,
    default_for,
    is_shipped,
    rules_from,
)
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.prototypes import PrototypeRules, alike
from ploughshare.rules.values import HEAD, UNLIMITED
from ploughshare.rules.variants import from_inline

_WIDTH = 100
_RECORDS = (
    "buildings",
    "jobs",
    "recipes",
    "events",
    "statuses",
    "traits",
    "tables",
    "warbands",
    "standings",
    "finds",
)
"""Each of their entries has a heading."""

_Path = tuple[str, ...]


def as_toml(rules: Rules, *, whole: bool = True) -> str:
    """Every key, or only those that differ from the set that they extend."""
    if not whole:
        return "\n".join(_lines(_with_kept(rules, base_of(rules)), (), lambda *_: "")) + "\n"
    base = _to_extend(rules)
    own, inherited = _keys(rules, base), _keys(base, default_for(rules))
    had = _keys(base, base, whole=True)

    def note(path: _Path, heading: bool) -> str:
        # A mark speaks of the default value, and may be untrue of another.
        if len(path) > 1 and _has(own, path):
            if not _has(had, path[:-1]):
                return ""
            if not _has(had, path) and (heading or len(path) == 2):
                return "added"
            if not heading:
                return "changed"
        elif len(path) > 1 and not heading and _has(inherited, path):
            return f"as in {base.name}"
        if path[0] in HEAD:
            return ""
        key = ".".join(path)
        return source_of(key) if path[0] in _RECORDS and len(path) > 1 else help_for(rules, key)

    keys = _keys(rules, base, whole=True)
    if isinstance(rules, ColonyRules) and rules.undrawn:
        # Without it, a file that gives every key would leave a variant nothing to change.
        keys["kept"] = rules.kept
    return "\n".join(_lines(keys, (), note)) + "\n"


def changed(rules: Rules, changes: dict[str, Any]) -> Rules:
    """These rules with the keys of a file laid over them. Raises RulesError."""
    return rules_from(merged(own_keys(rules), changes))


def own_keys(rules: Rules) -> dict[str, Any]:
    """The shortest file that gives these rules."""
    return _with_kept(rules, _to_extend(rules))


def every_key(rules: ColonyRules) -> dict[str, Any]:
    """As a file that extends nothing would give them."""
    keys: dict[str, Any] = written(rules, shape_of(ColonyRules))
    return keys


def _with_kept(rules: Rules, base: Rules) -> dict[str, Any]:
    keys = _keys(rules, base)
    kept = rules.kept if isinstance(rules, ColonyRules) else ""
    return merged(merged(keys, from_inline(kept)), keys) if kept else keys


def written(value: Any, kind: shape.Type, base: Any = None, whole: bool = True) -> Any:
    """A value as a file gives it when the rules that it extends have `base`."""
    if value is None:
        return None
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


def _to_extend(rules: Rules) -> Rules:
    """The set that a changed copy of these rules extends."""
    return rules if is_shipped(rules) else base_of(rules)


def _keys(rules: Rules, base: Rules, whole: bool = False) -> dict[str, Any]:
    if isinstance(rules, MusterRules) and isinstance(base, MusterRules):
        rules, base = alike(rules, base)
    keys = written(rules, shape_of(type(rules)), base, whole)
    if isinstance(rules, PrototypeRules) and rules.raids:
        keys = {
            key: each for key, each in keys.items() if key not in ("raid_turn", "raid_strength")
        }
    elif "raids" in keys:
        keys["raids"] = False
    if isinstance(rules, PrototypeRules) and rules.chain and "chain" in keys:
        keys["chain"] = asdict(rules.chain)  # Any that were left out would be the base's.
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
            if was is not None:
                entries[key] = False
        elif each != was or (whole and each != usual.get(key, NODEFAULT)):
            inner = shape_within(kind, key)
            entries[key] = written(each, inner, None if was is NODEFAULT else was, whole)
    return entries | {key: False for key in base if key not in value}


def _by_faces(results: tuple[object, ...]) -> dict[str, object]:
    table = {}
    for result, faces in groupby(range(1, len(results) + 1), lambda face: results[face - 1]):
        first, *rest = faces
        table[f"{first}-{rest[-1]}" if rest else str(first)] = result
    return table


def _has(keys: Any, path: _Path) -> bool:
    """A list is given whole, so whatever is within it is had."""
    if not path or not isinstance(keys, dict):
        return True
    return path[0] in keys and _has(keys[path[0]], path[1:])


def _lines(
    keys: dict[str, Any], table: _Path, note: Callable[[_Path, bool], str], listed: bool = False
) -> Iterator[str]:
    """One table's own keys, and then the tables within it."""
    inner = [key for key, value in keys.items() if _has_heading((*table, key), value)]
    dotted = ".".join(map(as_key, table))
    if listed:
        yield from ("", f"[[{dotted}]]")
    elif table and len(inner) < len(keys):
        yield from ("", _noted(f"[{dotted}]", note(table, True)))
    for key, value in keys.items():
        if key not in inner:
            said = "" if listed else note((*table, key), False)
            yield _noted(f"{as_key(key)} = {_folded(value)}", said)
    for key in inner:
        many = isinstance(keys[key], list)
        for each in keys[key] if many else [keys[key]]:
            yield from _lines(each, (*table, key), note, listed=many)


def _has_heading(path: _Path, value: object) -> bool:
    if isinstance(value, list):
        # A choice, and an effect whose branches would run off the line.
        tables = [each for each in value if isinstance(each, dict)]
        return any(path[-1] == "choices" or (_holds(e, list) and _is_long(e)) for e in tables)
    if not isinstance(value, dict) or not value:
        return False
    if len(path) == 1 or _is_long(value):
        return True
    if path[0] in _RECORDS:
        return len(path) == 2 and list(value) != ["name"]
    return len(path) == 2 and _holds(value, dict) and path[0] not in ("stocks", "goals", "partners")


def _holds(table: dict[str, Any], kind: type) -> bool:
    return any(isinstance(each, kind) for each in table.values())


def _is_long(value: object) -> bool:
    return len(inline(value)) > _WIDTH - 10


def _folded(value: object) -> str:
    text = inline(value)
    if not isinstance(value, list) or not _is_long(value):
        return text
    if isinstance(value[0], dict):
        return "[\n" + "".join(f"    {inline(each)},\n" for each in value) + "]"
    # Entries are wrapped whole: a break inside a name would end its quotes.
    entries = " ".join(inline(each).replace(" ", "\0") + "," for each in value)
    lines = wrap(entries, _WIDTH - 4, break_long_words=False, break_on_hyphens=False)
    return "[\n" + "".join(f"    {line}\n" for line in lines).replace("\0", " ") + "]"


def _noted(line: str, note: str) -> str:
    return f"{line}  # {note}" if note else line

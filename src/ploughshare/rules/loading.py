"""Rule sets by name or from a file. A file extends a shipped set and gives only what it changes."""

import codecs
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from msgspec import inspect as shape

from ploughshare.rules.checking import faults_of
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, RulesError, remedy
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.reading import is_marked, read, shape_of

FORMAT = 1
MOST_BYTES = 256 * 1024

Rules = ColonyRules | MusterRules
_SETS = files("ploughshare.rules") / "sets"


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(each.name.removesuffix(".toml") for each in _SETS.iterdir()))


@cache
def shipped(name: str) -> Rules:
    return rules_from(_shipped_data(name))


def load_rules(source: str | Path) -> Rules:
    """The shipped rule set of this name, or else the TOML file at this path."""
    if isinstance(source, str) and source in shipped_names():
        return shipped(source)
    path = Path(source)
    try:
        with path.open("rb") as file:
            return parse_rules(file.read(MOST_BYTES + 1), path.stem)
    except FileNotFoundError:
        problem = f"there is no rule set or file `{source}`; {remedy(str(source), shipped_names())}"
    except OSError as error:
        problem = f"{source} cannot be read: {error.strerror}"
    raise RulesError([Fault("", problem)])


def parse_rules(content: bytes | str, name: str = "house rules") -> Rules:
    """Rules from the content of a file, called `name` unless the file names itself."""
    if len(content) > MOST_BYTES:
        raise RulesError([Fault("", f"a rules file holds at most {MOST_BYTES // 1024} KB")])
    try:
        data = tomllib.loads(content if isinstance(content, str) else _decoded(content))
    except (ValueError, RecursionError) as error:
        raise RulesError([Fault("", f"this is not a TOML file: {error}")]) from None
    base = "muster" if "muster" in data else "charter"
    return rules_from({"name": name[:60], "extends": base, **data})


def rules_from(data: dict[str, Any]) -> Rules:
    """Rules from the keys of a file, already parsed. Raises RulesError."""
    whole = _whole(data)
    rules: Rules
    if "muster" in whole:
        season, name = whole.pop("muster"), whole.pop("name")
        if whole or not isinstance(season, dict):
            problem = "The Muster's keys all go under [muster]; move or remove this"
            raise RulesError([Fault(key, problem) for key in whole or ["muster"]])
        rules = read({**season, "name": name}, MusterRules, "muster")
    else:
        rules = read(whole, ColonyRules)
    if faults := faults_of(rules):
        raise RulesError(faults)
    return rules


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252")


def _shipped_data(name: object) -> dict[str, Any]:
    if name not in shipped_names():
        problem = f"there is no rule set `{name}`; {remedy(str(name), shipped_names())}"
        raise RulesError([Fault("extends", problem)])
    return tomllib.loads((_SETS / f"{name}.toml").read_text(encoding="utf-8"))


def _whole(data: dict[str, Any]) -> dict[str, Any]:
    """The file laid over whatever it extends."""
    changes = dict(data)
    version = changes.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise RulesError([Fault("format", f"{version!r} will not do; give {FORMAT}")])
    if version > FORMAT:
        problem = f"format {version} is from a newer Ploughshare; upgrade to read this file"
        raise RulesError([Fault("format", problem)])
    if "extends" not in changes:
        return changes
    base = _whole(_shipped_data(changes.pop("extends")))
    return _merged(base, changes, shape_of(ColonyRules))


def _merged(base: dict[str, Any], changes: dict[str, Any], kind: shape.Type) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        inner = _shape_within(kind, key)
        # A die's table is replaced whole: old and new ranges would overlap.
        mergeable = isinstance(value, dict) and not is_marked(inner, "table")
        old = base.get(key)
        merged[key] = _merged(old, value, inner) if mergeable and isinstance(old, dict) else value
    return merged


def _shape_within(kind: shape.Type, key: str) -> shape.Type:
    if isinstance(kind, shape.DictType):
        return kind.value_type
    fields = kind.fields if isinstance(kind, shape.StructType) else ()
    return next((field.type for field in fields if field.name == key), shape.AnyType())

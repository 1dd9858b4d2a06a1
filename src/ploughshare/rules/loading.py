"""Rule sets by name or from a file. A file extends a shipped set and gives only what it changes."""

from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomli
from msgspec import inspect as shape
from msgspec.structs import replace

from ploughshare.core.printable import printable
from ploughshare.rules.checking import faults_of
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, RulesError, remedy
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.reading import is_keyed, read, shape_of, shape_within
from ploughshare.rules.text import as_word, decoded, parsed

FORMAT = 1
MOST_BYTES = 256 * 1024

Rules = ColonyRules | MusterRules
_SETS = files("ploughshare.rules") / "sets"


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(each.name.removesuffix(".toml") for each in _SETS.iterdir()))


@cache
def shipped(name: str) -> Rules:
    if name not in shipped_names():
        raise RulesError([_no_such_set(name)])
    return rules_from(tomli.loads(shipped_text(name)))


def shipped_for(game: type[Rules]) -> list[str]:
    """The names of the shipped sets for a colony, or for The Muster."""
    return [name for name in shipped_names() if isinstance(shipped(name), game)]


def shipped_text(name: str) -> str:
    return (_SETS / f"{name}.toml").read_text(encoding="utf-8")


def default_for(rules: Rules) -> Rules:
    """The shipped set of this game that all the others extend."""
    return shipped("muster" if isinstance(rules, MusterRules) else "charter")


def base_of(rules: Rules) -> Rules:
    """The shipped set that these rules extend, from which their differences are counted."""
    known = rules.extends in shipped_for(type(rules))
    return shipped(rules.extends) if known else default_for(rules)


def is_shipped(rules: Rules) -> bool:
    return rules.name in shipped_names() and rules == shipped(rules.name)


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
        data = parsed(content if isinstance(content, str) else decoded(content))
    except ValueError as error:
        raise RulesError([Fault("", f"this is not a TOML file: {error}")]) from None
    base = "muster" if "muster" in data else "charter"
    return rules_from({"name": printable(name)[:60], "extends": base, **data})


def rules_from(data: dict[str, Any]) -> Rules:
    """Rules from the keys of a file, already parsed. Raises RulesError."""
    faults: list[Fault] = []
    whole = _whole(data, faults)
    rules, unsound = _read_muster(whole) if "muster" in whole else read(whole, ColonyRules)
    if faults := faults + faults_of(rules, unsound):
        raise RulesError(faults)
    base = as_word(data.get("extends", ""))
    # Neither the default nor a shipped set's own copy is recorded, so that they load back equal.
    if base in ("", "charter", "muster") or rules == shipped(base):
        return rules
    return replace(rules, extends=base)


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """The keys of one file laid over those of another."""
    if isinstance(base.get("muster"), dict) and isinstance(changes.get("muster"), dict):
        return base | changes | {"muster": base["muster"] | changes["muster"]}
    return _merged(base, changes, shape_of(ColonyRules))


def _read_muster(whole: dict[str, Any]) -> tuple[Rules, list[Fault]]:
    season, name = whole.pop("muster"), whole.pop("name")
    rules, faults = read(
        season | {"name": name} if isinstance(season, dict) else season, MusterRules, "muster"
    )
    problem = "The Muster's keys all go under [muster]; move or remove this"
    # The name stands at the top of the file, though it is read with the season.
    faults = [Fault("name", f.problem) if f.key == "muster.name" else f for f in faults]
    if rules.extends:
        faults.append(Fault("muster.extends", "goes at the top of the file, above [muster]"))
    return rules, [Fault(key, problem) for key in whole] + faults


def _no_such_set(name: str) -> Fault:
    return Fault("extends", f"there is no rule set `{name[:60]}`; {remedy(name, shipped_names())}")


def _whole(data: dict[str, Any], faults: list[Fault]) -> dict[str, Any]:
    """The file laid over whatever it extends."""
    changes = dict(data)
    version = changes.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        faults.append(Fault("format", f"{version!r} will not do; give {FORMAT}"))
    elif version > FORMAT:
        problem = f"format {version} is from a newer Ploughshare; upgrade to read this file"
        raise RulesError([Fault("format", problem)])
    if "extends" not in changes:
        return changes
    name = as_word(str(changes.pop("extends")))
    if name not in shipped_names():
        faults.append(_no_such_set(name))
        # The rest is checked against the set that was most likely meant.
        usual = "muster" if "muster" in changes else "charter"
        name = next(iter(get_close_matches(name[:80], shipped_names())), usual)
    base = tomli.loads(shipped_text(name))
    if "muster" in changes and "muster" not in base:
        del changes["muster"]
        faults.append(Fault("muster", f'`{name}` is for a colony; give extends = "muster"'))
    # From the top down, so that changing an entry which the base struck out brings it back.
    return _whole(merged(base, changes), faults)


def _merged(base: dict[str, Any], changes: dict[str, Any], kind: shape.Type) -> dict[str, Any]:
    both = dict(base)
    for key, value in changes.items():
        inner, old = shape_within(kind, key), base.get(key)
        in_part = is_keyed(inner) and isinstance(value, dict) and isinstance(old, dict)
        both[key] = _merged(base[key], value, inner) if in_part else value
    return both

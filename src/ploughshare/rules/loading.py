"""Rule sets by name or from a file. A file extends others, and gives only what it changes."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import tomli
from msgspec import inspect as shape
from msgspec.structs import replace

from ploughshare.core.printable import printable
from ploughshare.rules.catalogue import part_names, parts_called, set_of
from ploughshare.rules.catalogue import shipped_names as shipped_names
from ploughshare.rules.catalogue import shipped_text as shipped_text
from ploughshare.rules.checking import faults_of
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.pictures import picture_faults
from ploughshare.rules.faults import MOST_TOLD, Fault, RulesError, remedy
from ploughshare.rules.layers import Keys, stacked
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.reading import read
from ploughshare.rules.shapes import shape_of, shape_within
from ploughshare.rules.shorthand import in_full, with_sentences_as_events
from ploughshare.rules.text import as_word, decoded, parsed

FORMAT = 2
MOST_LAYERS = 20
MOST_BYTES = 256 * 1024

Rules = ColonyRules | MusterRules


@cache
def shipped(name: str) -> Rules:
    if name not in shipped_names():
        raise RulesError([_no_such_set(name)])
    return load_layers(name).rules


def shipped_for(game: type[Rules]) -> list[str]:
    """The names of the shipped sets for a colony, or for The Muster."""
    return [name for name in shipped_names() if isinstance(shipped(name), game)]


def default_for(rules: Rules) -> Rules:
    """The shipped set of this game that all the others extend."""
    return shipped("muster" if isinstance(rules, MusterRules) else "charter")


def base_of(rules: Rules) -> Rules:
    """The shipped set that these rules extend, from which their differences are counted."""
    known = rules.extends in shipped_for(type(rules))
    return shipped(rules.extends) if known else default_for(rules)


def is_shipped(rules: Rules) -> bool:
    return rules.name in shipped_names() and rules == shipped(rules.name)


def shape_at(key: str) -> shape.Type:
    """The type of a dotted key, of either game."""
    path = key.split(".")
    muster = path[0] == "muster"
    kind = shape_of(MusterRules if muster else ColonyRules)
    for name in path[muster:]:
        kind = shape_within(kind, name)
    return kind


class Loaded(NamedTuple):
    rules: Rules
    layers: Sequence[Keys]
    """The keys of each set and file that went into them, the lowest first."""
    files: Sequence[Path]

    def beneath(self) -> Rules:
        """The rules without the last layer that changes any, named for what is left."""
        changing = [each for each in self.layers if each.keys() - {"name"}]
        lower = changing[:-1] or changing
        names = [str(each["name"]) for each in lower if "name" in each]
        return _read(stacked([*lower, {"name": _as_name("+".join(names[1:] or names))}]))[0]


def load_rules(source: str | Path) -> Rules:
    """The shipped rule set of this name, the TOML file at this path, or a stack: `a+b`."""
    if isinstance(source, str) and source in shipped_names():
        return shipped(source)
    return load_layers(source).rules


def load_layers(source: str | Path) -> Loaded:
    """As `load_rules`, with what the rules were made from."""
    if isinstance(source, str) and source in shipped_names():
        return _Stack(within=source).load(_shipped_keys(source), None)
    path = Path(source)
    stack = isinstance(source, str) and ("+" in source or parts_called(source))
    if stack and not os.path.exists(source):  # noqa: PTH110
        parts = [part.strip() for part in str(source).split("+")]
        name = "+".join(part if parts_called(part) else Path(part).stem for part in parts)
        return _Stack(anywhere=True).load({"name": _as_name(name), "extends": parts}, Path())
    try:
        content = _content(path)
    except FileNotFoundError:
        problem = f"there is no rule set or file `{source}`; {remedy(str(source), shipped_names())}"
        raise RulesError([Fault("", problem)]) from None
    return _Stack(within=path.resolve()).load(_keys(content, path.stem), path.parent)


def parse_rules(content: bytes | str, name: str = "house rules") -> Rules:
    """Rules from the content of a file, called `name` unless the file names itself.

    It can extend only shipped sets, so that an upload reads nothing of this machine.
    """
    return parse_layers(content, name).rules


def parse_layers(content: bytes | str, name: str = "house rules") -> Loaded:
    """As `parse_rules`, with what the rules were made from."""
    return _Stack().load(_keys(content, name), None)


def rules_from(data: Keys) -> Rules:
    """Rules from the keys of a file, already parsed. Raises RulesError."""
    return _Stack().load(data, None).rules


def _as_name(text: str) -> str:
    return printable(text)[:60]


def _content(path: Path) -> bytes:
    """Raises FileNotFoundError, and otherwise RulesError."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise RulesError([Fault("", f"{path} cannot be read: {error.strerror}")]) from None


def _keys(content: bytes | str, name: str) -> Keys:
    if len(content) > MOST_BYTES:
        raise RulesError([Fault("", f"a rules file holds at most {MOST_BYTES // 1024} KB")])
    try:
        data = parsed(content if isinstance(content, str) else decoded(content))
    except ValueError as error:
        raise RulesError([Fault("", f"this is not a TOML file: {error}")]) from None
    return {"name": _as_name(name), "extends": "muster" if "muster" in data else "charter", **data}


class _Stack:
    """A file and all that it extends: each once, and after whatever it extends itself."""

    def __init__(self, *, within: str | Path | None = None, anywhere: bool = False) -> None:
        self._anywhere = anywhere
        """Whether the first file's list was typed on a command line, and may name any path."""
        self._layers: dict[str | Path, Keys] = {}
        self._open: list[str | Path] = [within] if within else []
        self._faults: list[Fault] = []

    def load(self, data: Keys, folder: Path | None) -> Loaded:
        own = self._own_keys(data, folder)
        layers = [*self._layers.values(), own]
        if "charter" in self._layers and any("muster" in layer for layer in layers):
            first = next((name for name in reversed(self._layers) if name in shipped_names()), "")
            problem = f'`{first}` is for a colony; give extends = "muster"'
            self._faults.append(Fault("muster", problem))
            layers = [{k: v for k, v in layer.items() if k != "muster"} for layer in layers]
        rules, unsound = _read(stacked(layers))
        faults = self._faults + faults_of(rules, unsound)
        if isinstance(rules, ColonyRules):
            faults += islice(picture_faults(rules), MOST_TOLD)
        if faults:
            raise RulesError(faults)
        base = next((str(n) for n in reversed(self._layers) if n in shipped_names()), "charter")
        # Neither the default nor a shipped set's own copy is recorded, so both load back equal.
        if base not in ("charter", "muster"):
            copy = replace(rules, extends=shipped(base).extends) == shipped(base)
            rules = shipped(base) if copy else replace(rules, extends=base)
        read_from = [each for each in (*self._layers, *self._open) if isinstance(each, Path)]
        return Loaded(rules, layers, read_from)

    def _own_keys(self, data: Keys, folder: Path | None) -> Keys:
        """Without those that say what it stands on, which is stacked first."""
        keys = in_full(data, _shipped_keys("charter"))
        version = keys.pop("format", FORMAT)
        if type(version) is not int or version < 1:
            self._faults.append(Fault("format", f"{version!r} will not do; give {FORMAT}"))
        elif version > FORMAT:
            problem = f"format {version} is from a newer Ploughshare; upgrade to read this file"
            raise RulesError([Fault("format", problem)])
        usual = "muster" if "muster" in keys else "charter"
        if "extends" in keys:
            bases = keys.pop("extends")
            if isinstance(bases, str) and not self._file(bases, folder):
                bases = [each.strip() for each in bases.split("+")]
            for name in (bases or [usual]) if isinstance(bases, list) else [bases]:
                self._add(str(name), folder, usual)
        return keys

    def _add(self, name: str, folder: Path | None, usual: str) -> None:
        if parts := parts_called(as_word(name)):
            self._add_parts(parts, usual)
            return
        source = as_word(name) if as_word(name) in shipped_names() else self._file(name, folder)
        if source is None:
            self._faults.append(_no_such_set(name, folder))
            # The rest is checked against the set that was most likely meant.
            source = next(iter(get_close_matches(as_word(name)[:80], shipped_names())), usual)
        if source in self._open:
            raise RulesError([Fault("extends", f"`{name[:60]}` extends itself; take it off")])
        whole = {*self._layers, *self._open}.difference(part_names())
        if len(whole) > MOST_LAYERS or len(self._faults) > MOST_LAYERS:
            raise RulesError([Fault("extends", f"stack at most {MOST_LAYERS} sets and files")])
        if source not in self._layers:
            self._open.append(source)
            if isinstance(source, str):
                self._layers[source] = self._own_keys(_shipped_keys(source), None)
            else:
                self._layers[source] = self._own_keys(_keys_in(source), source.parent)
            self._open.pop()

    def _add_parts(self, parts: Sequence[str], usual: str) -> None:
        """They stand on their set, unless it is that set which is being made of them."""
        if set_of(parts[0]) not in self._open:
            self._add(set_of(parts[0]), None, usual)
        for part in parts:
            if part not in self._layers and part not in self._open:
                self._open.append(part)
                self._layers[part] = self._own_keys(_shipped_keys(part), None)
                self._open.pop()

    def _file(self, name: str, folder: Path | None) -> Path | None:
        beside = name == Path(name).name or (self._anywhere and not self._open)
        if folder is None or not beside:
            return None
        paths = (folder / name, folder / f"{name}.toml")
        return next((each.resolve() for each in paths if os.path.isfile(each)), None)  # noqa: PTH113


def _keys_in(path: Path) -> Keys:
    try:
        return _keys(_content(path), path.stem)
    except RulesError as error:
        raise RulesError([Fault(path.name, each.problem) for each in error.faults]) from None


@cache
def _shipped_keys(name: str) -> Keys:
    try:
        return tomli.loads(shipped_text(name))
    except tomli.TOMLDecodeError as error:
        raise RulesError([Fault(name, f"this is not a TOML file: {error}")]) from None


def _read(whole: Keys) -> tuple[Rules, list[Fault]]:
    if "muster" in whole:
        return _read_muster(whole)
    return read(with_sentences_as_events(whole), ColonyRules)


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


def _no_such_set(name: str, folder: Path | None = None) -> Fault:
    beside = sorted(each.name for each in folder.glob("*.toml")) if folder else []
    what = "rule set or file beside this one called" if folder else "rule set"
    advice = remedy(name, [*(part_names() if "/" in name else ()), *shipped_names(), *beside])
    if folder is None and name.lower().endswith(".toml"):
        advice = "a file can extend another only when it is read from their folder"
    return Fault("extends", f"there is no {what} `{name[:60]}`; {advice}")

"""Rule sets by name or from a file. A file extends others, and gives only what it changes."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.core.printable import printable
from ploughshare.rules.checks.clashes import faults_of
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.pictures import picture_faults
from ploughshare.rules.faults import MOST_TOLD, Fault, RulesError, nearest, remedy
from ploughshare.rules.files.adjusting import adjusted
from ploughshare.rules.files.catalogue import (
    part_names,
    parts_called,
    set_of,
    shipped_keys,
    shipped_names,
)
from ploughshare.rules.files.games import read_game
from ploughshare.rules.files.layers import Keys, stacked
from ploughshare.rules.files.shorthand import in_full
from ploughshare.rules.files.text import MOST_BYTES, as_word, inline, keys_of
from ploughshare.rules.muster import MusterRules
from ploughshare.rules.pools import kept_keys, rules_only, variant_faults
from ploughshare.rules.prototypes import PrototypeRules
from ploughshare.rules.variants import declared, from_inline, shipped_variants, variants_of

FORMAT = 2
MOST_LAYERS = 20

Rules = ColonyRules | MusterRules | PrototypeRules

ready_made: dict[str, Rules] = {}
"""Shipped sets that were loaded and checked when the site was built, so that it starts sooner."""


def shipped(name: str) -> Rules:
    """A shipped set, alone or with some of its variants. It never reads a file of the user's."""
    if name in shipped_names():
        return _shipped(name)
    if not (stack := shipped_stack(name)):
        first, *rest = [each.strip() for each in name.split("+")]
        known = variants_of(first) if first in shipped_names() else {}
        unknown = next((each for each in rest if known and as_word(each) not in known), name)
        raise RulesError([_no_such_set(unknown)])
    return _shipped(stack)


def shipped_colony(name: str) -> ColonyRules:
    """As `shipped`, for a name that is known to be a colony's."""
    rules = shipped(name)
    assert isinstance(rules, ColonyRules)
    return rules


@cache
def _shipped(name: str) -> Rules:
    if name in ready_made:
        return ready_made[name]
    if name in shipped_names():
        return load_layers(name).rules
    return _Stack(making=name).load({"name": _as_name(name), "extends": name}, None).rules


def shipped_stack(name: str) -> str:
    """A shipped set with its variants, in the order that they are laid; empty if it is not one."""
    first, *rest = [as_word(each) for each in name.split("+")]
    if first not in shipped_names() or (rest and not variants_of(first).keys() >= set(rest)):
        return ""
    return "+".join([first, *sorted(set(rest), key=_place)])


def _place(key: str) -> tuple[int, str]:
    """Variants go on in the order of their kinds, so that any order of naming gives one game."""
    part = shipped_variants()[key]
    kinds = list(shipped_keys(set_of(part))["draws"])
    return kinds.index(declared(shipped_keys(part), key)["kind"]), key


def shipped_for(game: type[Rules]) -> list[str]:
    """The names of the shipped sets for a colony, or for The Muster."""
    return [name for name in shipped_names() if isinstance(shipped(name), game)]


def default_for(rules: Rules) -> Rules:
    """The shipped set of this game that all the others extend."""
    return shipped("muster" if isinstance(rules, MusterRules) else "charter")


def base_of(rules: Rules) -> Rules:
    """The shipped set that these rules extend, from which their differences are counted."""
    base = shipped(rules.extends) if shipped_stack(rules.extends) else None
    same_game = isinstance(base, MusterRules) == isinstance(rules, MusterRules)
    return base if base and same_game else default_for(rules)


def is_shipped(rules: Rules) -> bool:
    named = shipped_stack(rules.name) == rules.name
    return named and not _names_two(rules.name) and rules == shipped(rules.name)


def _names_two(stack: str) -> bool:
    kinds = [_place(key)[0] for key in stack.split("+")[1:]]
    return len(set(kinds)) < len(kinds)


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
        return read_game(stacked([*lower, {"name": _as_name("+".join(names[1:] or names))}]))[0]


def load_rules(source: str | Path) -> Rules:
    """The shipped rule set of this name, the TOML file at this path, or a stack: `a+b`."""
    if isinstance(source, str) and source in shipped_names():
        return shipped(source)
    if isinstance(source, str) and "+" in source and shipped_stack(source):
        return shipped(source)
    return load_layers(source).rules


def load_layers(source: str | Path) -> Loaded:
    """As `load_rules`, with what the rules were made from."""
    if isinstance(source, str) and source in shipped_names():
        return _Stack(within=source).load(shipped_keys(source), None)
    path = Path(source)
    stack = isinstance(source, str) and (
        "+" in source or parts_called(source) or source in shipped_variants()
    )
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


def rules_from(data: Keys, beneath: Sequence[Keys] = ()) -> Rules:
    """Rules from the keys of a file, already parsed. Raises RulesError.

    `beneath` are more files' keys, to go between it and what it extends.
    """
    return _Stack().load(data, None, beneath).rules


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
    data = keys_of(content)
    return {"name": _as_name(name), "extends": "muster" if "muster" in data else "charter", **data}


class _Stack:
    """A file and all that it extends: each once, and after whatever it extends itself."""

    def __init__(
        self, *, within: str | Path | None = None, anywhere: bool = False, making: str = ""
    ) -> None:
        self._making = making
        """The shipped stack that this is, if it is one."""
        self._anywhere = anywhere
        """Whether the first file's list was typed on a command line, and may name any path."""
        self._layers: dict[str | Path, Keys] = {}
        self._open: list[str | Path] = [within] if within else []
        self._offered: list[Path] = []
        self._faults: list[Fault] = []

    def load(self, data: Keys, folder: Path | None, beneath: Sequence[Keys] = ()) -> Loaded:
        own = self._own_keys(data, folder)
        sources, base = self._in_order()
        between = [self._own_keys(each, None) for each in beneath]
        layers, unmoved = adjusted([*[self._layers[each] for each in sources], *between, own])
        if "charter" in self._layers and any("muster" in layer for layer in layers):
            first = next((name for name in reversed(self._layers) if name in shipped_names()), "")
            problem = f'`{first}` is for a colony; give extends = "muster"'
            self._faults.append(Fault("muster", problem))
            layers = [{k: v for k, v in layer.items() if k != "muster"} for layer in layers]
        home = base.partition("+")[0]
        ready = _untouched_events(home, layers[sources.index(home) + 1 :]) if self._making else {}
        rules, unsound = read_game(stacked(layers), ready)
        # Neither the default nor a shipped set's own copy is recorded, so both load back equal.
        if base not in ("charter", "muster"):
            rules = replace(rules, extends=home if self._making else base)
        faults = self._faults + unmoved + faults_of(rules, unsound)
        if isinstance(rules, ColonyRules):
            clashes = [*islice(variant_faults(rules), MOST_TOLD)]
            # What two of a kind do to each other is beside the point.
            two = [each for each in clashes if each.key == "variants"]
            faults = two or [*faults, *clashes, *islice(picture_faults(rules), MOST_TOLD)]
        if faults:
            raise RulesError(faults)
        if isinstance(rules, ColonyRules) and rules.undrawn and rules.extends == base:
            rules = replace(rules, kept=_kept(rules, sources, layers))
        if rules.name == base == rules.extends:
            copy = replace(rules, extends=shipped(base).extends) == shipped(base)
            rules = shipped(base) if copy else rules
        files = [each for each in (*self._layers, *self._open) if isinstance(each, Path)]
        return Loaded(rules, layers, files + self._offered)

    def _in_order(self) -> tuple[list[str | Path], str]:
        """The layers, and the shipped stack that they stand on: by choice, one that draws."""
        sets = [str(name) for name in self._layers if name in shipped_names()]
        drawing = [name for name in sets if "draws" in self._layers[name]]
        home = (drawing or sets or ["charter"])[-1]
        own = variants_of(home) if drawing else {}
        keys = sorted([key for key, part in own.items() if part in self._layers], key=_place)
        parts = iter([own[key] for key in keys])
        sources = [next(parts) if each in own.values() else each for each in self._layers]
        return sources, "+".join([home, *keys])

    def _own_keys(self, data: Keys, folder: Path | None) -> Keys:
        """Without those that say what it stands on, which is stacked first."""
        keys = in_full(data, shipped_keys("charter"))
        version = keys.pop("format", FORMAT)
        if type(version) is not int or version < 1:
            self._faults.append(Fault("format", f"{version!r} will not do; give {FORMAT}"))
        elif version > FORMAT:
            problem = f"format {version} is from a newer Ploughshare; upgrade to read this file"
            raise RulesError([Fault("format", problem)])
        usual = "muster" if "muster" in keys else "charter"
        if "extends" in keys:
            bases = keys.pop("extends")
            for base in map(str, (bases or [usual]) if isinstance(bases, list) else [bases]):
                for name in [base] if self._file(base, folder) else base.split("+"):
                    self._add(name.strip(), folder, usual)
        if isinstance(offers := keys.get("offers"), dict):
            keys["offers"] = {key: self._offer(each, folder) for key, each in offers.items()}
        return keys

    def _offer(self, given: object, folder: Path | None) -> object:
        """Its keys are held whole, since they are laid only when a game is founded."""
        if isinstance(given, str) and given[:1] != "{" and (path := self._file(given, folder)):
            self._offered.append(path)
            given = _keys_in(path)
        return inline(rules_only(given)) if isinstance(given, dict) else given

    def _add(self, name: str, folder: Path | None, usual: str) -> None:
        if parts := parts_called(as_word(name)):
            self._add_parts(parts, usual)
            return
        part = None if as_word(name) in shipped_names() else shipped_variants().get(as_word(name))
        # A file of the same name is meant, unless the variant's set is there to stand on.
        if part and (set_of(part) in self._layers or not self._file(name, folder)):
            self._add_parts([part], usual)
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
                self._layers[source] = self._own_keys(shipped_keys(source), None)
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
                self._layers[part] = self._own_keys(shipped_keys(part), None)
                self._open.pop()

    def _file(self, name: str, folder: Path | None) -> Path | None:
        beside = name == Path(name).name or (self._anywhere and not self._open)
        if folder is None or not beside:
            return None
        paths = (folder / name, folder / f"{name}.toml")
        return next((each.resolve() for each in paths if os.path.isfile(each)), None)  # noqa: PTH113


def _kept(rules: ColonyRules, sources: Sequence[str | Path], layers: Sequence[Keys]) -> str:
    """The house rules are all that lies over the set, but for its variants."""
    home = sources.index(rules.extends.partition("+")[0])
    parts = shipped_variants().values()
    ours = [at for at, each in enumerate(sources) if at <= home or each in parts]
    house = [each for at, each in enumerate(layers) if at not in ours]
    told = [at for at, each in enumerate(house) if "kept" in each]
    house = [rules_only(each) for at, each in enumerate(house) if at not in told]
    house.insert(0, from_inline(rules.kept))
    return kept_keys(rules, [layers[at] for at in ours], house)


def _keys_in(path: Path) -> Keys:
    try:
        return _keys(_content(path), path.stem)
    except RulesError as error:
        raise RulesError([Fault(path.name, each.problem) for each in error.faults]) from None


def _untouched_events(home: str, variants: Sequence[Keys]) -> dict[str, object]:
    """A shipped set's, which would be most of the reading of each of its variants."""
    rules = shipped_colony(home)
    touched = {key for layer in variants for key in layer.get("events", ())}
    return {f"events.{key}": each for key, each in rules.events.items() if key not in touched}


def _no_such_set(name: str, folder: Path | None = None) -> Fault:
    beside = sorted(each.name for each in folder.glob("*.toml")) if folder else []
    what = "rule set or file beside this one called" if folder else "rule set"
    known = [*(part_names() if "/" in name else ()), *shipped_names(), *beside]
    near = nearest(name, [*known, *shipped_variants()])
    advice = remedy(name, shipped_variants() if near in shipped_variants() else known)
    if folder is None and name.lower().endswith(".toml"):
        advice = "a file can extend another only when it is read from their folder"
    return Fault("extends", f"there is no {what} `{name[:60]}`; {advice}")

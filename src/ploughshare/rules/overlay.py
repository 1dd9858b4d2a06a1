"""Laying a few keys, or whole files, over rules that are already in play."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, RulesError, remedy
from ploughshare.rules.files.catalogue import parts_called, shipped_keys
from ploughshare.rules.files.layers import Keys, stacked
from ploughshare.rules.files.text import as_word, keys_of
from ploughshare.rules.files.writing import changed
from ploughshare.rules.loading import base_of, shipped_for, shipped_stack
from ploughshare.rules.pools import rules_only

WHOLE_GAMES = ("charter", "tabletop")
"""The shipped sets that others are written for. Laid over a game, one would undo its own keys."""


class Overlaid(NamedTuple):
    rules: ColonyRules
    remarks: list[str]


def add_ons() -> list[str]:
    return [name for name in shipped_for(ColonyRules) if name not in WHOLE_GAMES]


def overlaid(rules: ColonyRules, texts: Sequence[str] = (), sets: Sequence[str] = ()) -> Overlaid:
    """Shipped `sets` go on first, and then each text after those it extends. Raises RulesError."""
    own = rules.name if rules.name in shipped_for(ColonyRules) else base_of(rules).name
    laid = set(_lineage(own.partition("+")[0]))
    layers: list[Keys] = []
    remarks = []
    for keys in [{"extends": list(sets)}, *map(keys_of, texts)]:
        for name in [each for named in _extended(keys) for each in _lineage(named)]:
            if name in WHOLE_GAMES and name not in laid:
                remarks.append(f"It is written for `{name}`, whose own keys are not laid on.")
            elif name not in laid:
                layers.append(_own_keys(name))
            laid.add(name)
        layers.append({key: value for key, value in keys.items() if key != "extends"})
    if any("muster" in keys for keys in layers):
        raise RulesError([Fault("muster", "these are rules for The Muster, and not for a colony")])
    new = changed(rules, stacked(layers))
    assert isinstance(new, ColonyRules)
    if new.start != rules.start:
        remarks.append("[start] is read only at a founding, so it gives this colony nothing.")
    if replace(new, extends=rules.extends) == rules:
        return Overlaid(rules, remarks)
    if shipped_stack(new.name):
        new = replace(
            new, name="+".join([new.name, *sets])[:60] if sets else f"{new.name}, amended"
        )
    return Overlaid(new, remarks)


def _extended(keys: Keys) -> list[str]:
    named = keys.get("extends", [])
    return [as_word(str(each)) for each in (named if isinstance(named, list) else [named])]


def _lineage(name: str) -> list[str]:
    """A shipped set, after all that it extends."""
    if parts := parts_called(name):
        needed = [base for part in parts for base in _extended(shipped_keys(part)) if "/" in base]
        return [*(each for base in needed for each in _lineage(base)), *parts]
    if name not in shipped_for(ColonyRules):
        problem = f"there is no shipped set `{name[:60]}` for a colony"
        raise RulesError([Fault("extends", f"{problem}; {remedy(name, add_ons())}")])
    return [*(each for base in _extended(shipped_keys(name)) for each in _lineage(base)), name]


def _own_keys(name: str) -> Keys:
    """A colony in play is past drawing anything."""
    return {key: each for key, each in rules_only(shipped_keys(name)).items() if key != "draws"}

"""`[adjust]`: numbers that are moved from what lies beneath them, and conditions added to it."""

import re
from collections.abc import Sequence

from msgspec import inspect as shape

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault
from ploughshare.rules.files.layers import Keys, leaves, nested_at, stacked, value_at
from ploughshare.rules.files.shapes import bare, mark, members, shape_of, shape_within
from ploughshare.rules.values import UNLIMITED

_CHANGE = re.compile(r"\s*([-+]?)\s*([0-9]{1,6})\s*(%?)\s*")


def adjusted(layers: Sequence[Keys]) -> tuple[list[Keys], list[Fault]]:
    """The layers, each with the numbers that its `adjust` comes to in place of it."""
    done: list[Keys] = []
    faults = []
    for layer in layers:
        if "adjust" not in layer:
            done.append(layer)
            continue
        own = [{key: each for key, each in layer.items() if key != "adjust"}]
        below = stacked([*done, *own])
        if not isinstance(changes := layer["adjust"], dict):
            faults.append(Fault("adjust", "give a table of keys, such as { start.settlers = -2 }"))
            changes = {}
        for path, change in leaves(changes):
            try:
                own.append(nested_at(path, _moved(below, path, change)))
            except ValueError as problem:
                faults.append(Fault(".".join(("adjust", *path))[:120], str(problem)))
        done.append(stacked(own))
    return done, faults


def _moved(below: Keys, path: tuple[str, ...], change: object) -> int | str:
    kind = shape_of(ColonyRules)
    for name in path:
        kind = shape_within(kind, name)
    number, old = bare((members(kind) or [kind])[0]), value_at(below, path) or 0
    if isinstance(number, shape.AnyType):
        raise ValueError("there is no such key; write it as it is outside [adjust], unquoted")
    if path[-1] == "when" and isinstance(change, str):
        return f"({old}) and ({change})" if old else change
    found = _CHANGE.fullmatch(str(change).replace("−", "-"))
    if not found or (found[3] and not found[1]):
        raise ValueError('give a number to add, such as -2, or a signed share, such as "+10%"')
    by, share = int(found[1] + found[2]), bool(found[3])
    if not isinstance(number, shape.IntType) or not isinstance(old, int | str):
        raise ValueError("only a number or a `when` can be adjusted; give this outside [adjust]")
    if mark(kind, "limit") and (isinstance(old, str) or old == UNLIMITED):
        return old
    if isinstance(old, str):
        return f"({old}) * {100 + by} // 100" if share else f"({old}) + {by}"
    return max(number.ge or 0, old * (100 + by) // 100 if share else old + by)

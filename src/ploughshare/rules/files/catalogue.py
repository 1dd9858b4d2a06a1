"""The shipped rules files: whole sets, and the parts in a folder that bears a set's name."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import tomli

from ploughshare.rules.faults import Fault, RulesError

SETS = files("ploughshare.rules") / "sets"


@cache
def _files() -> Mapping[str, Traversable]:
    return dict(sorted(_within(SETS, ""), key=lambda each: each[0]))


def _within(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _within(each, f"{prefix}{each.name}/")
        elif each.name.endswith(".toml"):
            yield prefix + each.name.removesuffix(".toml"), each


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple([name for name in _files() if "/" not in name])


def part_names() -> list[str]:
    return [name for name in _files() if "/" in name]


def parts_called(name: str) -> list[str]:
    """The part of this name, and all in a folder of this name, such as `frontier/events`."""
    return [each for each in part_names() if "/" in name and f"{each}/".startswith(f"{name}/")]


def set_of(part: str) -> str:
    return part.partition("/")[0]


def shipped_text(name: str) -> str:
    return _files()[name].read_text(encoding="utf-8")


@cache
def shipped_keys(name: str) -> dict[str, Any]:
    try:
        return tomli.loads(shipped_text(name))
    except tomli.TOMLDecodeError as error:
        raise RulesError([Fault(name, f"this is not a TOML file: {error}")]) from None

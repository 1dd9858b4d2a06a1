"""The line of a rules file on which each key stands, which the TOML parser does not tell."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from ploughshare.rules import Fault
from ploughshare.rules.files.text import as_word

_TOKEN = re.compile(
    r'''\#.*|"""(?:[^\\]|\\[\s\S])*?"{3,5}|\'\'\'[\s\S]*?'{3,5}'''
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\w-]+|[][{},=\n]"""
)
_PART = re.compile(r"\.?[^.[]+|\[\d+\]")
_TOLD_LINE = re.compile(r"see line (\d+)")
_DEEPEST = 32


@dataclass
class _Within:
    """A table or a list that has been opened, and how far its reading has come."""

    place: str
    items: int | None = None
    """How many a list has so far. A table has None."""
    key: str = ""
    valued: bool = False
    """The key has had its `=`, or the list's item has begun."""


def lines_of(text: str) -> dict[str, int]:
    """By keys as faults spell them: `events.wolves.choices[2].do[1]`. The text must be TOML."""
    lines: dict[str, int] = {}
    for place, line in _places(text):
        lines.setdefault(place, line)
    return lines


def line_of(fault: Fault, lines: Mapping[str, int]) -> int | None:
    """The line of its key, or else of the nearest record or table in the text that holds it."""
    if not fault.key:
        told = _TOLD_LINE.search(fault.problem)
        return int(told[1]) if told else None
    places = list(accumulate(_PART.findall(as_word(fault.key))))
    # That the text has other events says nothing of one that it inherits.
    return next((lines[each] for each in reversed(places[1:] or places) if each in lines), None)


def _places(text: str) -> Iterator[tuple[str, int]]:
    tokens, opened, lists = _tokens(text), [_Within("")], Counter[str]()
    for token, line in tokens:
        here = opened[-1]
        if len(opened) > _DEEPEST:
            return
        if token in ("]", "}"):
            opened = opened[:-1] or opened
        elif token == "," or (token == "\n" and len(opened) == 1):
            here.key, here.valued = "", False
        elif token == "\n":
            continue
        elif here.items is None and not here.valued:
            if token == "[":
                opened = [_Within(_heading(tokens, lists))]
                yield from ((each, line) for each in accumulate(_PART.findall(opened[0].place)))
            elif token == "=":
                here.valued = True
            else:
                here.key = _joined(here.key or here.place, token)
                yield here.key, line
        else:
            if here.items is not None and not here.valued:
                here.items += 1
                here.key, here.valued = f"{here.place}[{here.items}]", True
                yield here.key, line
            if token in ("[", "{"):
                opened.append(_Within(here.key, 0 if token == "[" else None))


def _heading(tokens: Iterator[tuple[str, int]], lists: Counter[str]) -> str:
    """Reads on from a heading's first bracket. `lists` counts each `[[heading]]` so far."""
    place, is_item = "", False
    for token, _ in tokens:
        if token == "]":
            break
        if token == "[":
            is_item = True
        else:
            place = _joined(f"{place}[{lists[place]}]" if place in lists else place, token)
    if not is_item:
        return place
    lists[place] += 1
    return f"{place}[{lists[place]}]"


def _joined(place: str, name: str) -> str:
    return ".".join(filter(None, [place, as_word(name.strip("\"'"))]))[:300]


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")

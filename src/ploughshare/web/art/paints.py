"""The paintbox in `art.css`, for writing its colours into drawings."""

import re
from collections.abc import Mapping
from functools import cache

from ploughshare.web.art.sprites import PAINTBOX

_BLOCK = re.compile(r"^(:root|\.(?:season|coat)-\w+) \{(.*?)\}", re.M | re.S)
_PAINT = re.compile(r"(--art-\w+): ([^;]+);")
_IN_USE = re.compile(r'(?<==")var\((--art-\w+)\)')


def in_daylight(tag: str) -> str:
    """With its paints written out as plain colours, which any program can read."""
    return _IN_USE.sub(lambda paint: re.findall(r"[#\w]+(?=,|$)", _paints()[paint[1]])[0], tag)


def in_either_light(markup: str) -> str:
    """With the paints that never change written out, which a browser styles a third faster."""
    kept = _changing()
    return _IN_USE.sub(lambda paint: paint[0] if paint[1] in kept else _paints()[paint[1]], markup)


def _paints() -> Mapping[str, str]:
    return _blocks()[":root"]


@cache
def _changing() -> frozenset[str]:
    return frozenset().union(*(each for name, each in _blocks().items() if name != ":root"))


@cache
def _blocks() -> Mapping[str, Mapping[str, str]]:
    css = PAINTBOX.read_text(encoding="utf-8")
    return {selector: dict(_PAINT.findall(block)) for selector, block in _BLOCK.findall(css)}

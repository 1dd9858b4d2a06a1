"""The drawings in static/art, and how a page points at one."""

import re
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

STATIC = Path(__file__).parent.parent / "static"
SHEETS_URL = "/static/art/"
PEN = 'fill="none" stroke="var(--art-ink)" stroke-linecap="round" stroke-linejoin="round"'

# A drawing is a group with an id, indented one step in its sheet.
_DRAWING = re.compile(r'^  <g id="([^"]+)"(?: data-box="([^"]+)")?(.*?^  </g>)', re.M | re.S)


class Sprite(NamedTuple):
    href: str
    box: str
    """The viewBox that frames it when it is shown alone."""
    markup: str
    """Its group, with no id and with every reference made absolute."""
    borrows: bool
    """It uses drawings from other sheets, which a browser follows only from the page itself."""


@cache
def sprites() -> Mapping[str, Sprite]:
    found = {}
    for sheet in sorted((STATIC / "art").glob("*.svg")):
        for name, box, rest in _DRAWING.findall(sheet.read_text(encoding="utf-8")):
            markup = re.sub(r"\n\s*", "", rest).replace('href="#', f'href="{sheet.name}#')
            found[name] = Sprite(
                f"{SHEETS_URL}{sheet.name}#{name}",
                box,
                "<g" + markup.replace('href="', f'href="{SHEETS_URL}'),
                borrows=".svg#" in rest,
            )
    return found


def building_sprite(kind: str) -> str:
    """A house rule may add a kind that has no drawing of its own."""
    return name if (name := f"building-{kind}") in sprites() else "building-other"


def likeness(name: str, nth: int) -> str:
    """Some drawings have a second and a third likeness, for where many stand together."""
    return other if (other := f"{name}-{nth + 1}") in sprites() else name


def use(name: str, x: float = 0, y: float = 0, size: float = 1, *, flip: bool = False) -> str:
    """A drawing with its origin at x, y."""
    matrix = f"{-size if flip else size:.3g} 0 0 {size:.3g} {x:.0f} {y:.0f}"
    return f'<use href="{sprites()[name].href}" transform="matrix({matrix})"/>'


def titled(title: str, markup: str) -> str:
    return f"<g><title>{escape(title)}</title>{markup}</g>" if markup else ""


def lettering(
    text: str, x: float, y: float, size: float, paint: str = "line", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" stroke="none" '
        f'text-anchor="{anchor}" fill="var(--art-{paint})">{escape(text)}</text>'
    )

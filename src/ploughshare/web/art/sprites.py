"""The drawings in static/art, and how a page points at one."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import blake2s
from html import escape
from pathlib import Path
from typing import NamedTuple

STATIC = Path(__file__).parent.parent / "static"
PAINTBOX = STATIC / "css" / "art.css"
PEN = 'fill="none" stroke="var(--art-ink)" stroke-linecap="round" stroke-linejoin="round"'

# A drawing is a group with an id, indented one step in its sheet.
_DRAWING = re.compile(r'^  <g id="([^"]+)"(?: data-box="([^"]+)")?(.*?^  </g>)', re.M | re.S)


@cache
def sheets() -> Mapping[str, str]:
    paths = sorted((STATIC / "art").glob("*.svg"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


EDITION = blake2s("".join(sheets().values()).encode() + PAINTBOX.read_bytes()).hexdigest()[:6]
"""It changes whenever a drawing or a paint does, so a browser may keep what it has fetched."""
_SHEETS_URL = f"/art/{EDITION}/"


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
    for sheet, text in sheets().items():
        for name, box, rest in _DRAWING.findall(text):
            markup = re.sub(r"\n\s*", "", rest).replace('href="#', f'href="{sheet}.svg#')
            found[name] = Sprite(
                f"{_SHEETS_URL}{sheet}.svg#{name}",
                box,
                "<g" + markup.replace('href="', f'href="{_SHEETS_URL}'),
                borrows=".svg#" in rest,
            )
    return found


def kept_ready(names: Iterable[str]) -> str:
    """Shows nothing, but makes a browser read these sheets now, and keep them while it is there."""
    uses = "".join([f'<use href="{_SHEETS_URL}{name}.svg#none"/>' for name in names])
    return f'<svg id="sheets" hidden>{uses}</svg>'


def likeness(name: str, nth: int) -> str:
    """Some drawings have a second and a third likeness, for where many stand together."""
    return other if (other := f"{name}-{nth + 1}") in sprites() else name


def use(name: str, x: float = 0, y: float = 0, size: float = 1, *, flip: bool = False) -> str:
    """A drawing with its origin at x, y."""
    return f'<use href="{sprites()[name].href}" {placing(x, y, size, flip=flip)}/>'


def drawn(name: str, missing: str | None = None) -> str:
    """A drawing where it lies in its sheet, or else `missing`, if that is given."""
    if missing is not None and name not in sprites():
        return missing
    sprite = sprites()[name]
    return sprite.markup if sprite.borrows else f'<use href="{sprite.href}"/>'


def frame_of(name: str) -> tuple[float, ...]:
    """Its left, top, width and height."""
    return tuple(map(float, sprites()[name].box.split()))


def placing(x: float, y: float, size: float, *, flip: bool) -> str:
    matrix = f"{-size if flip else size:.3g} 0 0 {size:.3g} {x:.0f} {y:.0f}"
    return "" if matrix == "1 0 0 1 0 0" else f'transform="matrix({matrix})"'


def titled(title: str, markup: str) -> str:
    return f"<g><title>{escape(title)}</title>{markup}</g>" if markup else ""


def lettering(
    text: str, x: float, y: float, size: float, paint: str = "line", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" stroke="none" '
        f'text-anchor="{anchor}" fill="var(--art-{paint})">{escape(text)}</text>'
    )

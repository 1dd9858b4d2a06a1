"""A drawing that needs no server and no stylesheet, for printing and for exports."""

import re
from collections.abc import Mapping
from functools import cache
from hashlib import blake2s

from markupsafe import Markup

from ploughshare.web.art.sprites import SHEETS_URL, STATIC, sprites

_REFERENCE = re.compile(rf'href="{SHEETS_URL}[\w.-]+#([\w-]+)"')
_LETTERING = 'font-family="Palatino, Georgia, serif" font-style="italic"'
_RULE = re.compile(r"^(:root|\.season-\w+) \{(.*?)\}", re.M | re.S)
_DAYLIGHT = re.compile(r"(--art-\w+): (?:light-dark\()?([#\w]+)")


def standalone(svg: str) -> Markup:
    """The drawing with its sprites inlined and its daylight colours written out."""
    opening, _, body = str(svg).partition(">")
    season = re.search(r'class="[^"]*(season-\w+)', opening)
    paints = {**_paints()[":root"], **(_paints()[f".{season[1]}"] if season else {})}
    body = f"<defs>{_sprites_in(body)}</defs>" + _REFERENCE.sub(r'href="#\1"', body)
    # Ids are the drawing's own, so that a summer and a winter can share a page.
    own = "art" + blake2s(svg.encode(), digest_size=4).hexdigest()

    def settled(tag: re.Match[str]) -> str:
        painted = re.sub(r'(?<==")var\((--art-\w+)\)', lambda paint: paints[paint[1]], tag[0])
        return re.sub(r'( id="| href="#|="url\(#)', rf"\1{own}-", painted)

    whole = f'{opening} xmlns="http://www.w3.org/2000/svg" {_LETTERING}>{body}'
    return Markup(re.sub(r"<[^>]+>", settled, whole))


def _sprites_in(markup: str) -> str:
    wanted = list(dict.fromkeys(_REFERENCE.findall(markup)))
    for name in wanted:  # grows as drawings turn out to use others
        inner = dict.fromkeys(_REFERENCE.findall(sprites()[name].markup))
        wanted.extend([each for each in inner if each not in wanted])
    groups = (f'<g id="{name}"{sprites()[name].markup.removeprefix("<g")}' for name in wanted)
    return _REFERENCE.sub(r'href="#\1"', "".join(groups))


@cache
def _paints() -> Mapping[str, Mapping[str, str]]:
    css = (STATIC / "css" / "art.css").read_text(encoding="utf-8")
    return {selector: dict(_DAYLIGHT.findall(block)) for selector, block in _RULE.findall(css)}

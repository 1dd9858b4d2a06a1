"""A drawing that needs no server and no stylesheet, for printing and for exports."""

import re

from markupsafe import Markup

from ploughshare.web.art.paints import in_daylight
from ploughshare.web.art.sprites import sprites

_REFERENCE = re.compile(r'href="/art/[^"#]+#([\w-]+)"')
_LETTERING = 'font-family="Palatino, Georgia, serif" font-style="italic"'


def standalone(svg: str) -> Markup:
    """The drawing with its sprites inlined and its daylight colours written out."""
    opening, _, body = str(svg).partition(">")
    whole = f'{opening} xmlns="http://www.w3.org/2000/svg" {_LETTERING}>{_with_its_sprites(body)}'
    # Tags alone, since a name may hold anything.
    return Markup(re.sub(r"<[^>]+>", lambda tag: in_daylight(tag[0]), whole))


def _with_its_sprites(markup: str) -> str:
    """With every drawing that it uses defined ahead of it, so that it points at no sheet."""
    wanted = list(dict.fromkeys(_REFERENCE.findall(markup)))
    for name in wanted:  # grows as drawings turn out to use others
        inner = dict.fromkeys(_REFERENCE.findall(sprites()[name].markup))
        wanted.extend([each for each in inner if each not in wanted])
    groups = (f'<g id="{name}"{sprites()[name].markup.removeprefix("<g")}' for name in wanted)
    return _REFERENCE.sub(r'href="#\1"', f"<defs>{''.join(groups)}</defs>{markup}")

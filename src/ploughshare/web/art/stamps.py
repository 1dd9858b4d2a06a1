"""Drawings that a page repeats by the dozen: trees, houses, settlers.

A browser copies every shape of a drawing for each `<use>` of it, then styles and lays out every
copy. A marker's shapes exist once, however often it is stamped.
"""

import re
from typing import NamedTuple

from ploughshare.web.art.sprites import placing, sprites


class Stamps(NamedTuple):
    owner: str
    """Each drawing on a page has blocks of its own, since another's may be out of sight."""

    def stamp(
        self, name: str, x: float = 0, y: float = 0, size: float = 1, *, flip: bool = False
    ) -> str:
        """As `use`, but a pointer does not find it."""
        marker, where = f"url(#{self.owner}-{name})", placing(x, y, size, flip=flip)
        return f'<path d="M0 0h0" stroke="none" marker-start="{marker}" {where}/>'

    def blocks(self, markup: str) -> str:
        """What the markup's stamps are made from. They take the pen that is set round them."""
        names = set(re.findall(rf'marker-start="url\(#{self.owner}-([\w-]+)\)"', markup))
        markers = (
            f'<marker id="{self.owner}-{name}" markerUnits="userSpaceOnUse" overflow="visible">'
            f'<use href="{sprites()[name].href}"/></marker>'
            for name in sorted(names)
        )
        return f"<defs>{''.join(markers)}</defs>"

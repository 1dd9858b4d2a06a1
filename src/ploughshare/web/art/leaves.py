"""The town is a stack of leaves, each a drawing of its own.

A browser paints only the leaves that have changed, and is sent only those that it lacks.
"""

from collections.abc import Collection
from functools import lru_cache
from hashlib import blake2s

from ploughshare.web.art.sprites import PEN


def leaf(name: str, markup: str, held: Collection[str]) -> str:
    """Left empty if its digest is among those that the page has `held` since the last update."""
    digest = digest_of(name, markup)
    return (
        f'<svg id="town-{name}" data-digest="{digest}" viewBox="0 0 680 575" {PEN}>'
        f"{'' if digest in held else markup}</svg>"
    )


@lru_cache(maxsize=256)
def digest_of(name: str, markup: str) -> str:
    return blake2s(f"{name} {markup}".encode(), digest_size=6).hexdigest()

"""The single pictures that pages ask for by name."""

from functools import lru_cache

from markupsafe import Markup, escape

from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import STAND_IN, Pictured, drawing_of, offered
from ploughshare.rules.variants import Variant
from ploughshare.web.art.sprites import drawn, sprites, use
from ploughshare.web.art.stamps import Stamps


@cached
def picture_of(rules: ColonyRules, table: Pictured, key: str) -> Markup:
    """The picture of one of the rules' records."""
    return picture(drawing_of(rules, table, key))


def emblem(variant: Variant) -> Markup:
    """For one that is only on offer, and so is in no rules yet."""
    return picture(offered("variants").get(variant.picture, "stock-other"))


def repeated_of(rules: ColonyRules, table: Pictured, key: str) -> tuple[Markup, Markup]:
    """As `repeated`, for one of the rules' records."""
    return repeated(drawing_of(rules, table, key))


@lru_cache(maxsize=512)
def picture(name: str) -> Markup:
    """A decorative picture for CSS to size: the drawing of this id, or its subject's stand-in."""
    subject, _, which = name.partition("-")
    if subject == "die" and name not in sprites():
        return _framed(name, sprites()["die-blank"].box, use("die-blank") + _numeral(which))
    shown = name if name in sprites() else f"{subject}-{STAND_IN}"
    return _framed(name, sprites()[shown].box, drawn(shown))


@lru_cache(maxsize=64)
def repeated(name: str) -> tuple[Markup, Markup]:
    """For a picture that stands many times in a row: what must come once, and the picture."""
    stamps, box = Stamps("row"), sprites()[name].box
    stamped = stamps.stamp(name)
    once = Markup(f'<svg class="unseen" aria-hidden="true">{stamps.blocks(stamped)}</svg>')
    return once, Markup(f'<svg class="picture" viewBox="{box}">{stamped}</svg>')


def _numeral(face: str) -> str:
    size = min(30, 64 // max(1, len(face)))
    return (
        f'<text x="24" y="{24 + size // 3}" font-size="{size}" font-weight="bold" '
        f'text-anchor="middle" fill="var(--art-ink)">{escape(face)}</text>'
    )


def _framed(name: str, box: str, body: str) -> Markup:
    return Markup(
        f'<svg class="picture" data-picture="{escape(name)}" aria-hidden="true" '
        f'viewBox="{box}">{body}</svg>'
    )

"""Those who meet in a fight: a band as it comes, and a Defender with what they bear."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import STAND_IN, drawing_of
from ploughshare.rules.keys import Stock
from ploughshare.web.art.pictures import picture
from ploughshare.web.art.sprites import sprites, use

PIRATES = "skull"
_BY_SEA = ("waves", PIRATES)
_WITH_A_COW = "crown"
_WIDE = ("horse", "sickle")
_USUAL = {"weapon": "spears", "shield": "shield", "armour": "mail"}
"""How gear is drawn on its bearer if its picture has no such drawing."""
_ON_THE_HEAD = ("borne-mail", "borne-helm")


def look_of(rules: ColonyRules, band: str) -> str:
    """A band's figures go by its banner."""
    return drawing_of(rules, "warbands", band).removeprefix("banner-")


@lru_cache(maxsize=128)
def onset(look: str, chief: str, dice: int, *, camp: bool = False) -> Markup:
    """A band before the gate, or before its camp. The more dice it throws, the more it shows."""
    parts = [use("field-shore" if look in _BY_SEA else "field-land")]
    if camp:
        parts += [use("tent", 400, 152, 1.1), use("camp", 110, 176, 1.3)]
    elif look == PIRATES:
        parts.append(use("pirate-ship", 425, 150, 0.8))
    # No more than the field holds: any past its edge would be inside the gate once they turn.
    followers = "".join(_followers(look, min(7 if look in _WIDE else 12, dice + 2)))
    colours = use("standard", 212, 186, 1.15) + use(f"banner-{look}", 188, 72)
    leader = use(_figure(chief, "-chief"), 174, 194, 1.55, flip=True)
    parts.append(f'<g class="comers">{followers}{colours}{leader}</g>')
    return _view("".join(parts) + ("" if camp else use("gate-sounding")), look)


def empty_field(look: str) -> Markup:
    """What the watch sees when nobody comes, and the banner that it thought it saw."""
    fancied = use("standard", 400, 170, 1.15) + use(f"banner-{look}", 376, 56)
    cow = use("cow", 280, 186, 1.6, flip=True) * (look == _WITH_A_COW)
    return _view(
        f'{use("field-mist")}<g class="fancied">{fancied}</g>{cow}{use("gate-waiting")}', look
    )


def _followers(look: str, count: int) -> Iterator[str]:
    """In two ranks, the far one first."""
    far, near = count // 2, count - count // 2
    if look == "waves":
        yield from (use("band-waves-2", 290 + 78 * n, 156, 0.95, flip=True) for n in range(3))
        far = 0
    pitch = 66 if look in _WIDE else 40
    for rank, left, y, size in ((far, 280, 170, 1.0), (near, 256, 195, 1.3)):
        for n in reversed(range(rank)):
            second = "-2" if (n + (y < 195)) % 2 and look != "waves" else ""
            yield use(_figure(look, second), left + n * pitch, y - 3 * (n % 2), size, flip=True)


def _figure(look: str, which: str) -> str:
    name = f"band-{look}{which}"
    return name if name in sprites() else f"band-{STAND_IN}{which}"


def _view(body: str, look: str) -> Markup:
    return Markup(
        f'<svg class="onset" data-look="{look}" aria-hidden="true" viewBox="0 0 480 200" '
        f'preserveAspectRatio="xMidYMax slice">{body}</svg>'
    )


def bearer(rules: ColonyRules, gear: Sequence[Stock], *, militia: bool = False) -> Markup:
    """The militia are in uniform, unless it is the forge that has armed them."""
    layers = {}
    for stock in gear:
        way = (rules.gear[stock].borne if stock in rules.gear else None) or "weapon"
        layers[way] = _borne(rules, stock) or f"borne-{_USUAL[way]}"
    if militia and "weapon" not in layers:
        body = [drawing_of(rules, "jobs", "militia")]
    else:
        body = ["bearer"] + ["borne-hat"] * (layers.get("armour") not in _ON_THE_HEAD)
    return _layered(*body, *[layers[w] for w in ("armour", "weapon", "shield") if w in layers])


def unborne(rules: ColonyRules, stock: Stock) -> Markup:
    """What stands in the line with no bearer, as sellswords do."""
    drawn = _borne(rules, stock)
    return _layered(drawn) if drawn else picture(drawing_of(rules, "stocks", stock))


def hireling() -> Markup:
    return _layered("borne-sword")


def _borne(rules: ColonyRules, stock: Stock) -> str | None:
    name = "borne-" + drawing_of(rules, "stocks", stock).partition("-")[2]
    return name if name in sprites() else None


@lru_cache(maxsize=256)
def _layered(*drawings: str) -> Markup:
    layers = "".join(map(use, drawings))
    return Markup(f'<svg class="picture" aria-hidden="true" viewBox="-25 -51 52 53">{layers}</svg>')

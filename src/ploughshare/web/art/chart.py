"""The map of the land, as a surveyor would draw it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from html import escape

from markupsafe import Markup

from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import TOWN, Land, coordinates
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of
from ploughshare.story.text import words
from ploughshare.story.text.grammar import small, the
from ploughshare.web.art import key
from ploughshare.web.art.sprites import PEN, lettering, use
from ploughshare.web.art.stamps import Stamps
from ploughshare.web.art.works import Work, works_of

_STAMPS = Stamps("map")
_CLOSE = Stamps("close")
_RADIUS = 45
_WIDTH = _RADIUS * math.sqrt(3)
_RIM = (
    '<path class="rim" d="M0-41 35.5-20.5v41L0 41-35.5 20.5v-41z" stroke-width="2" stroke="none"/>'
)
_HINT = '<circle cy="4" r="14" fill="var(--art-red)"/>' + lettering("?", 0, 12, 23, "white")
_SIDES = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_STANDS = {
    1: ((0, 20, 0.52),),
    2: ((-16, 10, 0.36), (15, 24, 0.36)),
    3: ((-17, 6, 0.33), (17, 6, 0.33), (0, 30, 0.33)),
    4: ((-16, 2, 0.3), (16, 2, 0.3), (-14, 25, 0.3), (14, 25, 0.3)),
}
"""Where so many buildings stand in one area, and at what size."""

_Works = Sequence[Work]


def land(
    rules: ColonyRules, colony: Colony, link: Callable[[int], str] | None, selected: int | None
) -> Markup:
    """Each area within reach links to `link(area)`. With no `link` it is only a picture."""
    rings = colony.land.rings
    works = _works(colony)
    reached = {TOWN, *colony.land.areas, *colony.land.frontier}
    fog, areas = [], []
    for number, (x, y) in enumerate(_centres(rings)):
        if number not in reached and number not in colony.aims and number not in colony.finds:
            fog.append(_linked(number, _far_fog(number, x, y), link, "unexplored", tab=False))
            continue
        here = works.get(number, [])
        body = f'<g transform="translate({x} {y})">{_area(rules, colony, number, here)}{_RIM}</g>'
        about = _about(rules, colony, number, here)
        areas.append(_linked(number, body, link, about, chosen=number == selected))
    if selected is not None and 0 <= selected < len(_centres(rings)):
        areas.append(
            f'<g pointer-events="none">{use("mark-chosen", *_centres(rings)[selected])}</g>'
        )
    zoom = 11 / (3 * rings + 2)
    summary = (
        f"Map of the land: {len(colony.land.areas)} of {len(_centres(rings)) - 1} areas explored"
    )
    drawn, furniture = "".join(fog + areas), _furniture(key.entries(rules))
    return Markup(
        f'<svg class="land" viewBox="0 0 680 575" role="{"group" if link else "img"}" '
        f'aria-label="{summary}"><g {PEN}>{_STAMPS.blocks(drawn + furniture)}{furniture}'
        f'<g transform="translate(340 266) scale({zoom:.4f})">{drawn}</g></g></svg>'
    )


def close_up(rules: ColonyRules, colony: Colony, number: int) -> Markup:
    """One area as the map shows it. It has blocks of its own, since the map may be parked."""
    drawn = _area(rules, colony, number, _works(colony).get(number, []))
    drawn = drawn.replace(f"url(#{_STAMPS.owner}-", f"url(#{_CLOSE.owner}-")
    return Markup(
        '<svg class="close-up" viewBox="-41 -47 82 94" aria-hidden="true">'
        f"<g {PEN}>{_CLOSE.blocks(drawn)}{drawn}</g></svg>"
    )


def _works(colony: Colony) -> dict[int, list[Work]]:
    works: dict[int, list[Work]] = {}
    for each in works_of(colony.town, colony.sites):
        works.setdefault(each.area, []).append(each)
    return works


@cache
def _centres(rings: int) -> tuple[tuple[int, int], ...]:
    return tuple(
        (round(_WIDTH * (q + r / 2)), round(_RADIUS * 1.5 * r)) for q, r in coordinates(rings)
    )


def _linked(
    number: int,
    body: str,
    link: Callable[[int], str] | None,
    about: str,
    *,
    tab: bool = True,
    chosen: bool = False,
) -> str:
    if link is None:
        return body
    label = escape(f"Area {number}: {about}" if number != TOWN else about)
    state = ("" if tab else ' tabindex="-1"') + (' aria-current="true"' if chosen else "")
    return (
        f'<a id="area-{number}" href="{escape(link(number))}" data-here aria-label="{label}"'
        f"{state}><title>{label}</title>{body}</a>"
    )


def _far_fog(number: int, x: int, y: int) -> str:
    fog = _STAMPS.stamp("area-fog", flip=number % 2 == 0)
    return f'<g transform="translate({x} {y})">{fog}{_RIM}</g>'


def _about(rules: ColonyRules, colony: Colony, number: int, works: _Works) -> str:
    if number == TOWN:
        return "The town"
    if number not in colony.land.areas:
        near = "within reach" if number in colony.land.frontier else "far off"
        state = "to be explored" if number in colony.aims else near
        return ". ".join(
            filter(None, [f"unexplored, {state}", words.hint_words(rules, colony, number)])
        )
    area = colony.land.areas[number]
    parts = [*filter(None, [area.name]), words.area_words(rules, area)]
    for each in works:
        state = " site" if each.site else " (idle)" * each.idle
        parts.append(words.building_name(rules, each.kind) + state)
    if colony.threats.camp and colony.threats.camp.area == number:
        parts.append(the(small(words.record_name(rules, "events", "camp"))))
    return ", ".join(parts)


def _area(rules: ColonyRules, colony: Colony, number: int, works: _Works) -> str:
    label = str(number)
    if number != TOWN and number not in colony.land.areas:
        if number in colony.finds and number not in colony.aims:
            return _STAMPS.stamp("area-frontier") + _HINT + _number(label)
        if number not in colony.aims:
            return _STAMPS.stamp("area-frontier") + lettering(label, 0, 3, 20)
        order = lettering(str(colony.aims.index(number) + 1), 3, -2, 13, "white")
        return use("area-frontier") + use("mark-aim", -8, 15, 1.15) + order + _number(label)
    fences = [each for each in works if rules.buildings[each.kind].effects.fence]
    others = [each for each in works if not rules.buildings[each.kind].effects.fence]
    if number == TOWN:
        return _home(rules, others) + _fences(fences, rules.defence.fence_ring)
    parts = [*_ground(rules, colony.land, number), _fences(fences, rules.defence.fences_to_guard)]
    camped = colony.threats.camp is not None and colony.threats.camp.area == number
    parts += _buildings(rules, others, camped=camped)
    if colony.land.areas[number].ore:
        parts.append(_STAMPS.stamp("mark-ore", 24, -17))
    return "".join(parts) + _number(label) + _name(colony.land.areas[number].name)


def _name(name: str) -> str:
    if not name:
        return ""
    width = min(76, 6 + 5 * len(name))
    return (
        f'<g class="number"><rect x="{-width / 2}" y="-21" width="{width}" height="12" rx="2" '
        f'fill="var(--art-chart)" opacity=".85" stroke="none"/>{lettering(name, 0, -12, 10)}</g>'
    )


def _number(label: str) -> str:
    return (
        '<g class="number"><circle cy="-31" r="9" fill="var(--art-chart)" stroke="var(--art-line)" '
        f'stroke-width=".6"/>{lettering(label, 0, -27, 12)}</g>'
    )


def _ground(rules: ColonyRules, known: Land, number: int) -> Iterator[str]:
    area = known.areas[number]
    hills = area.hindrance in ("steep", "impassable")
    sprite = f"area-{area.hindrance}" if hills else drawing_of(rules, "terrains", area.terrain)
    yield _STAMPS.stamp(sprite, flip=not hills and number % 2 > 0)
    if area.hindrance == "river":
        yield _river(known, number)
    if area.hindrance == "rocky":
        yield use("rocks", -18, 14, 1.05) + use("rocks", 8, 28, 1.15) + use("rocks", 16, 2, 0.8)


def _river(known: Land, number: int) -> str:
    """It winds to join the rivers beside it, and otherwise crosses the area."""
    spots = coordinates(known.rings)
    q, r = spots[number]
    rivers = {
        other
        for other in known.beside(number)
        if other in known.areas and known.areas[other].hindrance == "river"
    }
    # Of three that touch one another, the lowest joins the others, or they would run in a ring.
    sides = [
        _SIDES.index((spots[other][0] - q, spots[other][1] - r))
        for other in sorted(rivers)
        if not any(third < min(number, other) for third in rivers.intersection(known.beside(other)))
    ] or [number % 3]
    if len(sides) == 1:
        sides.append((sides[0] + 3) % 6)
    line = ""
    for side in sides:
        turn = side * math.pi / 3
        bend, mouth = (
            f"{reach * math.cos(turn + swing):.1f} {reach * math.sin(turn + swing):.1f}"
            for reach, swing in ((20, 0.7), (_WIDTH / 2, 0))
        )
        line += f"M0 0C{bend} {22 * math.cos(turn):.1f} {22 * math.sin(turn):.1f} {mouth}"
    return (
        f'<g stroke-linecap="butt"><path d="{line}" stroke-width="9"/>'
        f'<path d="{line}" stroke="var(--art-river)" stroke-width="7.4"/>'
        f'<path d="{line}" stroke="var(--art-white)" stroke-width=".7" stroke-dasharray="5 4"/></g>'
    )


def _home(rules: ColonyRules, works: _Works) -> str:
    kinds = {each.kind for each in works if not each.site}
    grandest = [kind for kind in ("church", "governors_house", "smithy") if kind in kinds]
    house = drawing_of(rules, "buildings", "log_house")
    return (
        use("area-town")
        + use(drawing_of(rules, "buildings", grandest[0]) if grandest else house, 2, -6, 0.42)
        + use(house, -17, 13, 0.36)
        + use(house, 18, 14, 0.34, flip=True)
        + lettering("Town", 0, 28, 13)
    )


def _buildings(rules: ColonyRules, works: _Works, *, camped: bool) -> Iterator[str]:
    if not works and not camped:
        return
    # A clearing, so that they read against trees and hills.
    paint = "dusk" if camped else "lane"
    yield f'<ellipse cy="8" rx="31" ry="23" fill="var(--art-{paint})" opacity=".85" stroke="none"/>'
    stands = iter(_STANDS[min(len(works) + camped, 4)])
    if camped:
        x, y, size = next(stands)
        yield _STAMPS.stamp("camp", x, y, size * 1.4)
    for each, stand in zip(works, stands, strict=False):
        yield each.faded(_STAMPS.stamp(each.sprite(rules), *stand))


def _fences(sections: _Works, ring: int) -> str:
    """Stakes along the border, which is closed once there are `ring` sections."""
    markup = ""
    for nth, each in enumerate(sections[:ring]):
        paint = "red" if each.site else "timber"
        markup += (
            f'<path d="{_stakes(nth, ring)}" stroke-width="3.2"/>'
            f'<path d="{_stakes(nth, ring)}" stroke="var(--art-{paint})" stroke-width="1.8"/>'
        )
    return markup


@cache
def _stakes(nth: int, ring: int) -> str:
    turns = [step * math.tau / 42 for step in range(42 * nth // ring, 42 * (nth + 1) // ring)]
    return "".join(f"M{-35 * math.cos(t):.0f} {3 - 36 * math.sin(t):.0f}v-6" for t in turns)


@lru_cache(maxsize=16)
def _furniture(entries: tuple[key.Entry, ...]) -> str:
    """All that is the same on every map: rhumb lines, cartouche, compass and key."""
    turns = [step * math.pi / 16 for step in range(32)]
    rhumbs = "".join(f"M612 452l{900 * math.cos(t):.0f} {900 * math.sin(t):.0f}" for t in turns)
    parts = [
        use("margin"),
        f'<path d="{rhumbs}" stroke="var(--art-line)" stroke-width=".4" stroke-opacity=".2"/>',
        '<g class="corners">',
        use("compass", 612, 452),
        use("cartouche", 80, 62, 0.95),
        lettering("A Survey", 80, 55, 21),
        lettering("of the lands about", 80, 71, 12),
        lettering("the Colony", 80, 85, 12),
        use("ship", 56, 484, 0.85),
        '<path d="M12 521H668v49H12z" fill="var(--art-chart)" stroke="var(--art-line)" '
        'stroke-width=".7"/>',
        key.drawn(entries, _STAMPS, 30, 534, columns=7),
        "</g>",
    ]
    return f'<g aria-hidden="true">{"".join(parts)}</g>'


def large_key(rules: ColonyRules) -> Markup:
    """For under a map that is too small to read its own. It is stamped from the map's blocks."""
    return Markup(
        '<svg class="large-key" viewBox="0 0 366 102" aria-hidden="true">'
        f"<g {PEN}>{key.drawn(key.entries(rules), _STAMPS, 17, 16, columns=4)}</g></svg>"
    )

"""What runs across the town in lines: its lanes, its roads and its fence."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from ploughshare.web.art.plan import ROW, STREET, Plan, View, rise

_Point = tuple[float, float]
_ROADS = ((0, -1), (0, 1), (-1, 1), (-1, -1), (1, -1), (1, 1))
"""The row that each road leaves by, and whether to the west or the east."""
_SHORE = 540
_STAKE = 5


def _street_y(row: int, x: float) -> float:
    return row * ROW + rise(x) + STREET * 0.66


def _street(row: int, start: int, end: int) -> list[_Point]:
    steps = abs(end - start) // 22 + 2
    xs = [start + (end - start) * step / steps for step in range(steps + 1)]
    return [(x, _street_y(row, x)) for x in xs]


def _through(points: Sequence[_Point]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _worn(along: float) -> float:
    """How far a trodden edge strays."""
    return 1.6 * math.sin(along / 19) + 1.3 * math.sin(along / 47)


@lru_cache(maxsize=256)
def _track(row: int, start: int, end: int) -> str:
    """The outline of a street, which fades to a point at either end."""
    line = _street(row, start, end)
    halves = [
        11 * min(1, (x - start) / 70, (end - x) / 70) ** 0.6 if start < x < end else 0
        for x, _ in line
    ]
    edges = [
        [
            (x, y + side * half * (1 + _worn(x + side * 90) / 11))
            for (x, y), half in zip(line, halves, strict=True)
        ]
        for side in (-1, 1)
    ]
    return _through(edges[0] + edges[1][::-1]) + "z"


@lru_cache(maxsize=64)
def _high_street(top: int, bottom: int) -> str:
    ys = [*range(top, bottom, 14), bottom]
    edges = [
        [(4 * math.sin(y / 38) + side * 9 + _worn(y + side * 60), y) for y in ys]
        for side in (1, -1)
    ]
    return _through(edges[0] + edges[1][::-1]) + "z"


def lanes(plan: Plan) -> str:
    """A trodden way before each row, and one down to the jetty. On the plan's scale."""
    rows: dict[int, list[float]] = {0: [-100]}
    for each in plan.placed:
        rows.setdefault(each.lot.row, []).append(each.lot.x)
    outline = "".join(
        _track(row, int(min(0, *xs)) - 85, int(max(0, *xs)) + 85) for row, xs in rows.items()
    )
    shore = (_SHORE - plan.view.y) / plan.view.zoom
    outline += _high_street(int(_street_y(min(rows), 0)), int(shore))
    return (
        f'<path d="{outline}" stroke-width="1.3" stroke-opacity=".5" stroke-dasharray="19 5 2 5"/>'
        f'<path d="{outline}" fill="var(--art-lane)" stroke="none"/>'
    )


@lru_cache(maxsize=64)
def road(view: View, nth: int, *, made: bool) -> str:
    """A road out of the picture, cobbled or only pegged out. On the plan's scale."""
    if nth >= len(_ROADS):
        return ""
    row, way = _ROADS[nth]
    middle = _street(row, 0, int(way * 760 / view.zoom))
    line = _through(middle)
    if not made:
        return f'<path d="{line}" stroke="var(--art-red)" stroke-width="2" stroke-dasharray="7 7"/>'
    cobbles = "".join(
        f"M{x + aside:.0f} {y + 6 * math.sin(x * aside):.0f}q2.5 2.5 5 0"
        for x, y in middle
        for aside in (-7, 1, 8)
    )
    return (
        f'<path d="{line}" stroke-width="22" stroke-opacity=".7" stroke-linecap="butt"/>'
        f'<path d="{line}" stroke="var(--art-road)" stroke-width="20.4"/>'
        f'<path d="{cobbles}" stroke-width=".6" stroke-opacity=".55"/>'
    )


def gates(view: View, roads: int) -> tuple[_Point, ...]:
    """Where the lane and the roads pass through the fence, on the sheet."""
    found: list[_Point] = [(view.x, 524)]
    for row, way in _ROADS[:roads]:
        x = 340 + way * 326
        found.append((x, round(_street_y(row, (x - view.x) / view.zoom) * view.zoom + view.y)))
    return tuple(found)


@cache
def _ring() -> tuple[_Point, ...]:
    """Evenly spaced stakes, clockwise from the west, on an oval that is nearly square."""
    turns = [math.pi + step * math.tau / 4000 for step in range(4001)]
    line = [(340 + 327 * _squared(math.cos(t)), 357 + 169 * _squared(math.sin(t))) for t in turns]
    line = [(x, y + 3 * math.sin(x / 55)) for x, y in line]
    lengths = accumulate(math.dist(a, b) for a, b in pairwise(line))
    stakes: list[_Point] = []
    for (a, b), length in zip(pairwise(line), lengths, strict=True):
        while (over := length - len(stakes) * _STAKE) > 0:
            back = over / math.dist(a, b)
            stakes.append((b[0] + (a[0] - b[0]) * back, b[1] + (a[1] - b[1]) * back))
    # Seen end on, the sides would be a mere line, so they zigzag.
    return tuple(
        (x + (abs(nth % 6 - 3) - 1.5) * 2.3 * (abs(x - 340) > 308), y)
        for nth, (x, y) in enumerate(stakes)
    )


def _squared(part: float) -> float:
    return math.copysign(abs(part) ** 0.22, part)


@lru_cache(maxsize=128)
def fence(nth: int, sections: int, gaps: tuple[_Point, ...], *, made: bool) -> tuple[str, str]:
    """One section of the ring, on the sheet: the part behind the town, and the part before it."""
    ring = _ring()
    stakes = ring[len(ring) * nth // sections : len(ring) * (nth + 1) // sections]
    stakes = tuple(each for each in stakes if all(math.dist(each, gap) > 14 for gap in gaps))
    ordered = sorted(stakes if made else stakes[::3], key=lambda stake: stake[1])
    behind, before = [s for s in ordered if s[1] < 210], [s for s in ordered if s[1] >= 210]
    return _stakes(behind, made=made), _stakes(before, made=made)


def _stakes(stakes: list[_Point], *, made: bool) -> str:
    if not stakes:
        return ""
    if not made:
        pegs = "".join(f"M{x:.0f} {y:.0f}v-7" for x, y in stakes)
        return f'<path d="{pegs}" stroke="var(--art-red)" stroke-width="1.6"/>'
    # Down the sides a stake hides the foot of the one behind, which takes alternate paths.
    layers = (
        "".join(
            f"M{x - 2.5:.1f} {y:.0f}v-{(tall := 11 + int(x * 7) % 3)}l2.5-4 2.5 4v{tall}z"
            for x, y in stakes[start::2]
        )
        for start in (0, 1)
    )
    return "".join(
        f'<path d="{layer}" fill="var(--art-{paint})" stroke-width=".6"/>'
        for layer, paint in zip(layers, ("wood", "shingle"), strict=True)
    )

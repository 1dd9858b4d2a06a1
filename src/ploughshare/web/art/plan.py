"""The town's plan: which lot each building takes, and how much of the ground is in view.

Every sort of building has lots of its own, taken in order from the green outwards, so that none
moves when another is built. The view draws back as the town spreads.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import Site, Town
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of
from ploughshare.web.art.works import Work, works_of

LOT_WIDTH, LOT_HEIGHT = 96, 80
STREET = 30
"""The depth of the street in front of a row, where settlers stand."""
COLUMN, ROW = 100, 117
_LANE = 12
"""Half the gap that the lane needs between the two middle lots of a row."""

# The middle of the town, north row first. A yard holds a shed and a pen side by side.
_CORE = """
       yard house fire_house school church revenue_office fancy_house barracks house
    yard house yard house house house governors_house house yard log_cabin
       house yard smithy clearing green plot plot plot plot
    yard house house inn marketplace plot plot plot plot plot
       house yard house fancy_house lane plot plot plot plot
"""
_SORTS = {
    "log_house": "house",
    "chicken_coop": "pen",
    "pigsty": "pen",
    "weaponsmith": "smithy",
    "regular_market": "marketplace",
}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Lot(NamedTuple):
    x: float
    y: float
    """With `x`, the middle of its front edge."""
    row: int
    size: float = 1

    @property
    def box(self) -> Box:
        half = LOT_WIDTH * self.size / 2
        return Box(self.x - half, self.y - LOT_HEIGHT * self.size, self.x + half, self.y)


class Placed(NamedTuple):
    kind: str
    lot: Lot
    standing: bool = True
    site: Site | None = None
    """With `standing`, an upgrade of what stands. With neither, the building has burnt."""
    idle: bool = False


class View(NamedTuple):
    """Takes the plan to the sheet: scale by `zoom`, then move by `x` and `y`."""

    zoom: float
    x: float
    y: float

    def of(self, box: Box) -> Box:
        zoom, x, y = self
        return Box(
            box.left * zoom + x, box.top * zoom + y, box.right * zoom + x, box.bottom * zoom + y
        )


class Plan(NamedTuple):
    placed: list[Placed]
    vacant: list[Lot]
    """Those in view."""
    view: View
    left_out: int
    """Buildings for which the sheet has no room."""


GROUND = Box(30, 166, 650, 514)
"""The part of the sheet that the town may fill."""


def rise(x: float) -> float:
    """The rows follow the lie of the land."""
    return 15 * math.sin(x / 150 - 0.6)


def _row(row: int, count: int) -> list[Lot]:
    columns = [column - (count - 1) / 2 for column in range(count)]
    across = [c * COLUMN + (math.copysign(_LANE, c) if row % 2 else 0) for c in columns]
    return [Lot(x, row * ROW + rise(x), row) for x in across]


def _remoteness(lot: Lot) -> tuple[float, float]:
    """How far the view must draw back to show it. A row costs as much as two columns."""
    rows = 2 * lot.row + 1 if lot.row > 0 else -2 * lot.row
    return max(abs(lot.x), rows * COLUMN * 0.9), abs(lot.x)


def _survey() -> tuple[dict[str, list[Lot]], list[Lot]]:
    """The lots of each sort, and the outskirts that any sort may spill into."""
    core: dict[str, list[Lot]] = {}
    for row, line in enumerate(_CORE.strip().splitlines(), -2):
        for sort, lot in zip(line.split(), _row(row, len(line.split())), strict=True):
            core.setdefault(sort, []).append(lot)
    inner = set(chain(*core.values()))
    ground = [lot for row in range(-3, 5) for lot in _row(row, 15 + row % 2)]
    outskirts = [lot for lot in ground if lot not in inner and lot.x]
    for lots in (*core.values(), outskirts):
        lots.sort(key=_remoteness)
    return core, outskirts


_LOTS, _OUTSKIRTS = _survey()
GREEN, CLEARING = _LOTS["green"][0], _LOTS["clearing"][0]
_BUILDABLE = [
    lot
    for sort, lots in (*_LOTS.items(), ("", _OUTSKIRTS))
    if sort not in ("green", "clearing", "lane")
    for lot in lots
]


class _Allotter:
    def __init__(self) -> None:
        self.taken: set[Lot] = set()
        self._outskirts = list(_OUTSKIRTS)
        self._yards = list(_LOTS["yard"])
        self._counts: dict[str, int] = {}

    def take(self, sort: str) -> Lot | None:
        nth = self._counts.get(sort, 0)
        self._counts[sort] = nth + 1
        if sort not in ("shed", "pen"):
            own = _LOTS.get(sort, [])
            return self._claim(own[nth] if nth < len(own) else self._spill(east=sort == "plot"))
        if nth == len(self._yards) and (more := self._spill(east=False)):
            self._yards.append(more)
        yard = self._claim(self._yards[nth] if nth < len(self._yards) else None)
        aside = LOT_WIDTH / 4 if sort == "shed" else -LOT_WIDTH / 4
        return yard and Lot(yard.x + aside, yard.y, yard.row, 0.5)

    def _claim(self, lot: Lot | None) -> Lot | None:
        if lot:
            self.taken.add(lot)
        return lot

    def _spill(self, *, east: bool) -> Lot | None:
        """The next lot of the outskirts; fields keep to the east while it is nearly as close."""
        if not self._outskirts:
            return None
        near = (i for i, lot in enumerate(self._outskirts[:4]) if (lot.x > 0) == east)
        return self._outskirts.pop(next(near, 0))


def takes_a_lot(rules: ColonyRules, each: Work | Site) -> bool:
    """Fences and roads are lines; what else stands outside the town is seen far off."""
    building = rules.buildings[each.kind]
    if building.effects.fence or each.kind == "road":
        return False
    return each.area == TOWN or building.ground == "plot"


def lay_out(
    rules: ColonyRules, town: Town, sites: Sequence[Site], burnt: Sequence[str] = ()
) -> Plan:
    allotter, placed, left_out = _Allotter(), [], 0
    for kind, standing, site, idle in _wanting_lots(rules, town, sites, burnt):
        on_plot = rules.buildings[kind].ground == "plot"
        if lot := allotter.take("plot" if on_plot else _sort(rules, kind)):
            placed.append(Placed(kind, lot, standing, site, idle))
        else:
            left_out += standing
    view = _view_of([GREEN, CLEARING, *allotter.taken])
    vacant = [lot for lot in _BUILDABLE if lot not in allotter.taken and _in_view(view, lot)]
    return Plan(placed, vacant, view, left_out)


def _sort(rules: ColonyRules, kind: str) -> str:
    """A kind with no lots of its own goes by its picture, which may be too large for a yard."""
    own = _SORTS.get(kind, kind)
    if own in _LOTS and own not in ("green", "clearing", "lane", "yard"):
        return own
    drawn = drawing_of(rules, "buildings", kind).removeprefix("building-")
    return _SORTS.get(drawn, drawn)


def _wanting_lots(
    rules: ColonyRules, town: Town, sites: Sequence[Site], burnt: Sequence[str]
) -> Iterator[tuple[str, bool, Site | None, bool]]:
    upgrades = [site for site in sites if site.replaces]
    for each in works_of(town, ()):
        if takes_a_lot(rules, each):
            site = next(
                (s for s in upgrades if (s.replaces, s.area) == (each.kind, each.area)), None
            )
            if site:
                upgrades.remove(site)
            yield each.kind, True, site, each.idle
    for kind in burnt:
        yield kind, False, None, False
    for site in sites:
        if not site.replaces and takes_a_lot(rules, site):
            yield site.kind, False, site, False


def _view_of(lots: Iterable[Lot]) -> View:
    xs, ys, _, _ = zip(*lots, strict=True)
    left, right = min(*xs, -150) - COLUMN / 2, max(*xs, 150) + COLUMN / 2
    top, bottom = min(*ys, -ROW) - LOT_HEIGHT, max(ys) + STREET
    width, height = GROUND.right - GROUND.left, GROUND.bottom - GROUND.top
    zoom = round(min(width / (right - left), height / (bottom - top)), 3)
    x = GROUND.left + (width - zoom * (left + right)) / 2
    y = GROUND.top + (height - zoom * (top + bottom)) / 2
    return View(zoom, round(x), round(y))


def _in_view(view: View, lot: Lot) -> bool:
    x, y = lot.x * view.zoom + view.x, lot.y * view.zoom + view.y
    return -40 < x < 720 and GROUND.top + 35 * view.zoom < y < GROUND.bottom - 5 * view.zoom

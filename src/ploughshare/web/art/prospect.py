"""The view of the town: hills and sea behind, the shore in front, and the colony between."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ploughshare.colony.events import BuildingBurnt, Event
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import Site, Town
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of
from ploughshare.rules.variants import Variant
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, small, the
from ploughshare.web.art import ways
from ploughshare.web.art.crowd import Figure, OutOfDoors, crowd, out_of_doors
from ploughshare.web.art.leaves import leaf
from ploughshare.web.art.plan import CLEARING, GREEN, Lot, Placed, Plan, lay_out, takes_a_lot
from ploughshare.web.art.sprites import PEN, lettering, likeness, sprites, titled, use
from ploughshare.web.art.stamps import Stamps
from ploughshare.web.art.works import Work, works_of

_LOTS, _SETTLERS = Stamps("lots"), Stamps("crowd")
_SEASONS = ("sowing", "growing", "ripening", "ripening", "reaping")
_CHIMNEYS = {
    "log_house": (-15, -64),
    "log_house-2": (-7, -66),
    "log_house-3": (-13, -65),
    "fancy_house": (-21, -72),
    "smithy": (-14, -72),
    "weaponsmith": (-22, -78),
    "inn": (17, -71),
}
_SMALL = 0.45
"""Below this size a settler's face and buttons cannot be seen."""
_FAR_OFF = ((262, 118), (318, 122), (206, 122), (372, 124), (150, 120), (94, 118), (40, 122))
_SKY = (
    '<defs><linearGradient id="sky" x2="0" y2="115" gradientUnits="userSpaceOnUse">'
    '<stop stop-color="var(--art-sky)"/><stop offset="1" stop-color="var(--art-haze)"/>'
    '</linearGradient></defs><path d="M-420-300H1100V200H-420z" fill="url(#sky)" stroke="none"/>'
)


class _Sight(NamedTuple):
    """All of a colony that shows in the scenery, which most clicks leave as it was."""

    town: Town
    sites: tuple[Site, ...]
    burnt: tuple[str, ...]
    blockade: bool
    camp: Camp | None

    @property
    def works(self) -> list[Work]:
        return works_of(self.town, self.sites)


def town(
    rules: ColonyRules, colony: Colony, recent: Sequence[Event], held: Collection[str] = ()
) -> Markup:
    """The colony as it stands. Whatever has burnt in the `recent` events is still smoking."""
    burnt = [event.kind for event in recent if isinstance(event, BuildingBurnt)]
    threats, season = colony.threats, season_of(rules, colony.turn)
    sight = _Sight(colony.town, colony.sites, tuple(burnt), threats.blockade, threats.camp)
    scenery = "".join([leaf(*each, held) for each in _scenery(rules, sight)[1].items()])
    settlers = _settlers(rules, sight, out_of_doors(rules, colony))
    # Settlers look the same all year, so a new season does not paint them again.
    return Markup(
        f'<div class="town" role="img" aria-label="{escape(_summary(rules, colony))}">'
        f'<div class="season-{season}">{scenery}</div>'
        f"{leaf('crowd', settlers, held)}"
        f"{leaf('weather', _snow() if season == 'winter' else '', held)}</div>"
    )


@cached
def _settlers(rules: ColonyRules, sight: _Sight, people: OutOfDoors) -> str:
    figures = sorted(crowd(rules, people, _scenery(rules, sight)[0]), key=lambda each: each.settler)
    looks = {job: drawing_of(rules, "jobs", job) for job in {each.job for each in figures}}
    stamped = "".join([_settler(each, looks[each.job]) for each in figures])
    return _SETTLERS.blocks(stamped) + stamped


@cached
def _scenery(rules: ColonyRules, sight: _Sight) -> tuple[Plan, dict[str, str]]:
    """By leaf, from the back to the front."""
    plan = lay_out(rules, sight.town, sight.sites, sight.burnt)
    zoom, x, y = plan.view
    on_plan = f'transform="matrix({zoom} 0 0 {zoom} {x} {y})"'
    roads = _lines(sight, ["road"])
    behind, before = _fence(rules, sight, ways.gates(plan.view, len(roads)))
    paved = "".join(
        titled(_name(rules, each), ways.road(plan.view, nth, made=not each.site))
        for nth, each in enumerate(roads[:6])
    )
    rows = {f"row{row:+}": f"<g {on_plan}>{lots}</g>" for row, lots in _rows(rules, plan)}
    return plan, {
        "blocks": _LOTS.blocks("".join(rows.values())),
        "landscape": _landscape(rules.variants.values()),
        "distance": "".join(_distance(rules, sight)),
        "ways": f"<g {on_plan}>{ways.lanes(plan)}{paved}</g>{behind}",
        **rows,
        "shore": before + use("foreshore") + use("jetty", x, 538) + _caption(plan),
    }


def season_of(rules: ColonyRules, turn: int) -> str:
    calendar = rules.calendar
    if calendar.is_winter(turn):
        return "winter"
    return _SEASONS[(calendar.moon(turn) - 1) * len(_SEASONS) // calendar.open_moons]


def landfall(landing: Variant) -> Markup:
    """The far view of a landing, before anything is built."""
    view = f'viewBox="20 14 440 160" {PEN}>{_landscape([landing])}'
    return Markup(
        f'<svg class="picture" data-picture="frontispiece" aria-hidden="true" {view}</svg>'
    )


def _landscape(variants: Iterable[Variant]) -> str:
    """A landing has its own horizon, in place of the mountains, and may add to the ground."""
    drawings = [f"landing-{each.picture}" for each in variants]
    own = next((name for name in drawings if name in sprites()), "")
    near = use(f"{own}-near") if f"{own}-near" in sprites() else ""
    return _SKY + use("prospect-sky") + use(own or "prospect-peaks") + use("prospect") + near


def _snow() -> str:
    """Two falls, one above the other, so that the stylesheet can let it fall without end."""
    return f'<g class="snow">{use("snowfall")}{use("snowfall", 0, -630)}</g>'


def _summary(rules: ColonyRules, colony: Colony) -> str:
    built = [words.a_building(rules, kind, count) for kind, count in colony.town.counts.items()]
    sites = [f"{len(colony.sites)} more being built"] if colony.sites else []
    return ", ".join([f"The town, with {counted(colony.size, 'settler')}", *built, *sites])


def _name(rules: ColonyRules, each: Work) -> str:
    name = words.building_name(rules, each.kind)
    if site := each.site:
        return f"{name}: {site.done} of {site.work} work done"
    return name + " (idle)" * each.idle


def _lines(sight: _Sight, kinds: Sequence[str]) -> list[Work]:
    return [each for each in sight.works if each.kind in kinds and each.area == TOWN]


def _fence(
    rules: ColonyRules, sight: _Sight, gates: tuple[tuple[float, float], ...]
) -> tuple[str, str]:
    kinds = [kind for kind, building in rules.buildings.items() if building.effects.fence]
    ring, behind, before = rules.defence.fence_ring, "", ""
    for nth, each in enumerate(_lines(sight, kinds)[:ring]):
        far, near = ways.fence(nth, ring, gates, made=not each.site)
        behind += titled(_name(rules, each), far)
        before += titled(_name(rules, each), near)
    return behind, before


def _distance(rules: ColonyRules, sight: _Sight) -> Iterator[str]:
    outworks = [
        each
        for each in sight.works
        if each.area != TOWN
        and not takes_a_lot(rules, each)
        and not rules.buildings[each.kind].effects.fence
    ]
    for each, (x, y) in zip(outworks, _FAR_OFF, strict=False):
        drawn = each.faded(use(each.sprite(rules), x, y, 0.46))
        yield titled(f"{_name(rules, each)}, in area {each.area}", drawn)
    if sight.blockade:
        blockade = f"{capital(words.noun(rules, 'pirates', 2))} blockade the harbour"
        yield titled(blockade, use("pirate-ship", 604, 136, 0.9, flip=True))
    else:
        yield use("ship", 612, 122, 0.5)
    if camp := sight.camp:
        name = capital(the(small(words.record_name(rules, "events", "camp"))))
        yield titled(f"{name}, in area {camp.area}", use("camp", 436, 140, 0.8))
    yield use("birds", 420, 58)


def _rows(rules: ColonyRules, plan: Plan) -> Iterator[tuple[int, str]]:
    """From the back row to the front, so that smoke drifts over what is behind it."""
    drawn = {lot: _wild(lot) for lot in plan.vacant}
    drawn |= {GREEN: use("green", *GREEN[:2]), CLEARING: use("clearing", *CLEARING[:2])}
    drawn |= {each.lot: _building(rules, each) for each in plan.placed}
    # With an id for each lot, an update in place redraws only those that have changed.
    in_order = sorted(drawn, key=lambda lot: (lot.row, lot.x))
    for row, lots in groupby(in_order, key=lambda lot: lot.row):
        yield row, "".join(f'<g id="lot{row:+}{lot.x:+.0f}">{drawn[lot]}</g>' for lot in lots)


@lru_cache(maxsize=256)
def _wild(lot: Lot) -> str:
    """The woods are thickest behind the town, and give way to meadow towards the shore."""
    pick = int(abs(lot.x * 0.37 + lot.row * 7.3 + 500))
    sprite = "meadow" if lot.row > 0 and pick % 3 == 0 else f"copse-{pick % 4}"
    return _LOTS.stamp(sprite, lot.x, lot.y - 12, 0.95, flip=pick % 5 < 2)


def _building(rules: ColonyRules, placed: Placed) -> str:
    kind, lot, standing, site, idle = placed
    work, drawing = Work(kind, TOWN, site, idle), drawing_of(rules, "buildings", kind)
    name = _name(rules, work._replace(kind=site.kind) if site else work)
    if not standing and not site:
        smoke = use("smoke", lot.x, lot.y - 22 * lot.size, 1.2)
        return titled(f"{name}, burnt down", use("ruin", lot.x, lot.y, lot.size) + smoke)
    body = work.faded(_standing(drawing, lot, smoking=not idle)) if standing else ""
    if site:
        on_plot = rules.buildings[kind].ground == "plot" and not standing
        works = use("pegs" if on_plot else "scaffold", lot.x, lot.y, lot.size)
        body = (body or _rising(drawing, site, lot)) + works + _progress(site, lot)
    return titled(name, body)


@lru_cache(maxsize=1024)
def _standing(drawing: str, lot: Lot, *, smoking: bool) -> str:
    # Sheds and pens are drawn small to begin with.
    sprite = likeness(drawing, round(lot.x / 100 + 0.6 - lot.row) % 3)
    markup = _LOTS.stamp(sprite, lot.x, lot.y, 1 if lot.size == 1 else 0.9)
    left, top, right, bottom = map(round, lot.box)
    markup += f'<path d="M{left} {top}H{right}V{bottom}H{left}z" stroke="none"/>'  # to point at
    if smoking and (chimney := _CHIMNEYS.get(sprite.removeprefix("building-"))):
        markup += use("smoke", lot.x + chimney[0], lot.y + chimney[1], 0.7)
    return markup


def _share(site: Site) -> float:
    return min(1, site.done / site.work) if site.work else 1


def _rising(drawing: str, site: Site, lot: Lot) -> str:
    """A faint draught of the whole, made solid from the ground up as the work is done."""
    whole = use(drawing, lot.x, lot.y)
    height = 6 + round(62 * lot.size * _share(site))
    left, top = round(lot.x - 50), round(lot.y + 3 - height)
    return (
        f'<g opacity=".28">{whole}</g><svg x="{left}" y="{top}" width="100" height="{height}" '
        f'viewBox="{left} {top} 100 {height}">{whole}</svg>'
    )


def _progress(site: Site, lot: Lot) -> str:
    start = f"M{lot.x - 18:.0f} {lot.box.top + 5:.0f}"
    return (
        f'<path d="{start}h36v5h-36z" fill="var(--art-white)" stroke-width=".7"/>'
        f'<path d="{start}h{36 * _share(site):.0f}v5H{lot.x - 18:.0f}z" fill="var(--art-green)" '
        'stroke-width=".7"/>'
    )


@lru_cache(maxsize=1024)
def _settler(figure: Figure, drawing: str) -> str:
    _, number, x, y, size = figure
    far = drawing.replace("job-", "far-")
    sprite = likeness(far if size < _SMALL and far in sprites() else drawing, number % 2)
    return _SETTLERS.stamp(sprite, x, y, size, flip=number % 3 == 0)


def _caption(plan: Plan) -> str:
    more = f"and {counted(plan.left_out, 'building')} more"
    text = more if plan.left_out else "A Prospect of the Colony"
    x = 130 if plan.view.x > 270 else 550
    return use("ribbon", x, 558) + lettering(text, x, 558, 14)

"""An event's picture, put together from a place, a sky, props and the settlers who are in it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of, tableau_of
from ploughshare.rules.content.tableaux import FOLK, Piece, Tableau
from ploughshare.story.news.moon import Card
from ploughshare.web.art.faces import looks_of
from ploughshare.web.art.figures import Figure, figure, nobody, worker
from ploughshare.web.art.pictures import picture
from ploughshare.web.art.prospect import season_of
from ploughshare.web.art.sprites import PEN, drawn, frame_of

_WIDTH, _ROOM = 200, 176
_NEAR, _MIDDLE, _FAR = 139, 116, 98
"""Where things stand: at the front, where buildings do, and towards the horizon."""
_LARGEST = 1.7
_SIZES = {"": 1, "big": 1.4, "small": 0.7, "far": 0.5}
_INDOORS = ("forge", "room", "hall", "store")
_WATERSIDE = ("shore", "sea")
_AFLOAT = "prop-ship"
_DAYS = ("sky-day", "sky-day-2", "sky-day-3")
_DISTANCE = '<path fill="var(--art-haze)" stroke="none" opacity=".16" d="M0 0h200v150H0z"/>'
"""It pales the place, so that what stands before it is seen first."""
_TRIFLE, _MOST_IN_ROLE = 21, 3
"""A prop smaller than the first would be lost on the ground, and is put on a stand."""


class _Standing(NamedTuple):
    markup: str
    """About the middle of its foot."""
    width: float
    height: float
    size: float
    ground: int
    turns: bool
    """To face the middle of the picture."""
    close: bool = False
    """To the one before, being of its kind."""


def is_composed(rules: ColonyRules, key: str) -> bool:
    return tableau_of(rules, key) is not None


def card_picture(rules: ColonyRules, card: Card) -> Markup:
    return event_picture(rules, card.key, card.cast, card.turn)


def event_picture(
    rules: ColonyRules,
    key: str,
    cast: Mapping[str, Sequence[Settler]] | None = None,
    turn: int = 1,
) -> Markup:
    """Decorative, for CSS to size. Where a role has no settler, somebody nameless stands in."""
    tableau = tableau_of(rules, key)
    if tableau is None:
        return picture(drawing_of(rules, "events", key))
    event = rules.events[key]
    grave = event.tone == "bad" or tableau.place == "graves"
    roles = {*event.cast, *event.advisers}
    people = tuple(
        tuple(_people(rules, piece, roles, cast or {}, f"{key}{at}", grave=grave))
        for at, piece in enumerate(tableau.pieces)
    )
    return _composed(tableau, people, season_of(rules, turn), crc32(key.encode()))


def _people(
    rules: ColonyRules,
    piece: Piece,
    roles: set[str],
    cast: Mapping[str, Sequence[Settler]],
    key: str,
    *,
    grave: bool,
) -> Iterator[Figure]:
    grave = piece.pose != "cheering" and (grave or piece.pose in ("weeping", "waiting", "lying"))
    if settlers := cast.get(piece.name, ())[:_MOST_IN_ROLE]:
        for each in settlers:
            trade = drawing_of(rules, "jobs", each.job).removeprefix("job-")
            yield worker(looks_of(rules, each, grave=grave), trade)
    elif not piece.drawing:
        kind = "" if piece.name in roles and piece.name not in FOLK else piece.name
        for nth in range(piece.count):
            # There is one reeve, in whichever event she is met.
            yield nobody(kind, kind if kind == "reeve" else f"{key}{nth}", grave=grave)


@lru_cache(maxsize=256)
def _composed(
    tableau: Tableau, people: tuple[tuple[Figure, ...], ...], season: str, luck: int
) -> Markup:
    place, light = tableau.place, tableau.light.rpartition(" ")[2]
    season = "winter" if light == "snow" else season
    row = [
        standing
        for piece, figures in zip(tableau.pieces, people, strict=True)
        for standing in _stood(piece, figures, place)
    ]
    placed = sorted(_placed(row), key=lambda each: each[0])
    behind = "".join(markup for ground, markup in placed if ground < _MIDDLE)
    before = "".join(markup for ground, markup in placed if ground >= _MIDDLE)
    # Events that share a place differ in its sky, and in which way round it lies.
    mirror = f' transform="matrix(-1 0 0 1 {_WIDTH} 0)"' * (luck % 2)
    sky = drawn(f"sky-{light}" if light else _DAYS[luck % len(_DAYS)])
    veil, setting = drawn(f"veil-{light}", missing=""), drawn(f"place-{place}")
    if place in _INDOORS:
        layers = f"<g{mirror}>{sky}{veil}{setting}</g>{behind}{before}"
    else:
        near = veil + before if light == "fog" else before + veil
        layers = f"<g{mirror}>{sky}{setting}</g>{_DISTANCE}{behind}{near}"
    paints = f"season-{season}" + " after-dark" * (light == "night")
    return Markup(
        f'<svg class="picture tableau" data-picture="place-{place}" aria-hidden="true" '
        f'viewBox="0 0 {_WIDTH} 150"><g class="{paints}" {PEN}>{layers}</g>'
        f"{drawn('veil-frame')}</svg>"
    )


def _stood(piece: Piece, figures: Sequence[Figure], place: str) -> Iterator[_Standing]:
    size = _SIZES[piece.size]
    far = _MIDDLE - 1 if place in _INDOORS else _FAR
    ground = far if piece.size == "far" else _NEAR
    if piece.size == "far" and place in _WATERSIDE and figures:
        ground = _NEAR - 11  # Or they would stand on the water.
    for nth, who in enumerate(figures):
        markup = figure(who, piece.pose, piece.held)
        width = {"lying": 54, "pointing": 33, "offering": 33}.get(piece.pose, 28)
        if piece.pose == "lying" and place in _INDOORS:
            markup = _abed(markup)
        grown = 0.68 if piece.name == "child" else 1
        yield _Standing(markup, width, 54, size * grown, ground, turns=True, close=nth > 0)
    if piece.drawing:
        thing = _thing(piece, size, ground, place)
        yield from (thing._replace(close=nth > 0) for nth in range(piece.count))


def _abed(sleeper: str) -> str:
    return f'<g transform="matrix(.9 0 0 .9 0 -9)">{sleeper}</g>{drawn("prop-bed")}'


def _thing(piece: Piece, size: float, ground: int, place: str) -> _Standing:
    name = piece.drawing
    left, top, width, height = frame_of(name)
    foot = top + height - 3 if name.startswith("stock-") else 0
    markup = f'<g transform="translate({-left - width / 2:g} {-foot:g})">{drawn(name)}</g>'
    if name == _AFLOAT and place in _WATERSIDE and ground == _NEAR:
        return _Standing(markup, width * 0.7, height, size * 0.85, _MIDDLE - 6, turns=True)
    if name.startswith("building-"):
        ground = min(ground, _MIDDLE)
        return _Standing(markup, width * 0.75, height, size * 0.68, ground, turns=False)
    if name.startswith("stock-"):
        size *= 0.5
    elif max(width, height) < _TRIFLE and piece.count == 1 and "beasts.svg" not in markup:
        markup = f'{drawn("prop-stump")}<g transform="translate(0 -13)">{markup}</g>'
        width, height = 26, height + 13
    return _Standing(markup, width, height, size, ground, turns=name.startswith("prop-"))


def _placed(row: Sequence[_Standing]) -> Iterator[tuple[int, str]]:
    """Each with how far forward it is. The fuller the row, the smaller they all are."""
    widths = [each.width * each.size * (0.68 if each.close else 1) for each in row]
    scale = min(_LARGEST, _ROOM / max(1, sum(widths)))
    groups = sum(not each.close for each in row)
    gap = (_ROOM - sum(widths) * scale) / (groups + 1)
    edge = first = (_WIDTH - _ROOM) / 2
    for at, (each, width) in enumerate(zip(row, widths, strict=True)):
        edge += width * scale + (0 if each.close else gap)
        x = edge - each.width * each.size * scale / 2
        first = x if not each.close else first
        ground = each.ground - 3 * (each.close and at % 2)
        size = min(each.size * scale, (ground - 8) / each.height)
        across = -size if each.turns and first > _WIDTH * 0.55 else size
        matrix = f"{across:.2f} 0 0 {size:.2f} {x:.0f} {ground}"
        yield ground, f'<g transform="matrix({matrix})">{each.markup}</g>'

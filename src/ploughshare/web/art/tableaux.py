"""An event's picture, put together from a place, a sky, props and the settlers who are in it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of, tableau_of
from ploughshare.rules.content.tableaux import Piece, Tableau
from ploughshare.story.news.moon import Card
from ploughshare.web.art.faces import looks_of
from ploughshare.web.art.figures import Figure, figure, nobody, worker
from ploughshare.web.art.pictures import picture
from ploughshare.web.art.prospect import season_of
from ploughshare.web.art.sprites import PEN, drawn, frame_of, kept_ready, likeness

_CARD_SHEETS = ("skies", "scenery", "props", "garb", "oddments", "beasts")
_WIDTH, _ROOM = 200, 176
_NEAR, _MIDDLE, _OFFSHORE = 139, 116, 98
"""How far down things stand: at the front, where buildings do, and out at sea."""
_LARGEST, _COMFORTABLE, _MOST_OVERLAP = 1.7, 1.45, 1.18
_SIZES = {"": 1, "big": 1.4, "small": 0.62, "far": 0.55}
_INDOORS = ("forge", "room", "hall", "store")
_WATERSIDE = ("shore", "sea")
_FAR = {**dict.fromkeys((*_INDOORS, "gate", "street"), 120), "river": 90, "shore": 126, "sea": 130}
"""Where a place's walls or water leave room for what is far."""
_AFLOAT = "prop-ship"
_DAYS = ("sky-day", "sky-day-2", "sky-day-3")
_MOST_LIKENESSES = 3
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
    person: bool = False


def is_composed(rules: ColonyRules, key: str) -> bool:
    return tableau_of(rules, key) is not None


def card_sheets() -> Markup:
    """A browser drops a sheet that nothing uses, and would read it again for the next card."""
    return Markup(kept_ready(_CARD_SHEETS))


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
        kind = "" if piece.name in roles else piece.name
        # The reeve, and one who is described, can be known again in a sequel.
        known = f"{kind} {piece.guise}" if piece.guise or kind == "reeve" else key
        for nth in range(piece.count):
            yield nobody(kind, piece.guise, f"{known}{nth}", grave=grave)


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
    placed = sorted(_placed(row), key=lambda each: each[:2])
    behind = "".join(markup for ground, _, markup in placed if ground < _MIDDLE)
    before = "".join(markup for ground, _, markup in placed if ground >= _MIDDLE)
    # Events that share a place differ in its sky, and in which way round it lies.
    mirror = f' transform="matrix(-1 0 0 1 {_WIDTH} 0)"' * (luck % 2)
    sky = drawn(f"sky-{light}" if light else _DAYS[luck % len(_DAYS)])
    veil, setting = drawn(f"veil-{light}", missing=""), drawn(_likeness(place, luck))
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


def _likeness(place: str, luck: int) -> str:
    likenesses = sorted({likeness(f"place-{place}", nth) for nth in range(_MOST_LIKENESSES)})
    return likenesses[luck // 7 % len(likenesses)]


def _stood(piece: Piece, figures: Sequence[Figure], place: str) -> Iterator[_Standing]:
    size = _SIZES[piece.size]
    ground = _NEAR
    if piece.size == "far":
        afloat = piece.drawing and place in _WATERSIDE
        ground = _OFFSHORE if afloat else _FAR.get(place, _MIDDLE - 6)
    for nth, who in enumerate(figures):
        # Tools are left at the door.
        guest = who._replace(tool="") if place in ("room", "hall") else who
        markup = figure(guest, piece.pose, piece.held)
        width = {"lying": 54, "pointing": 33, "offering": 33}.get(piece.pose, 28)
        if piece.pose == "lying" and place in _INDOORS:
            markup = _abed(markup)
        tall = size * who.height
        yield _Standing(markup, width, 54, tall, ground, turns=True, close=nth > 0, person=True)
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
        return _Standing(markup, width * 0.7, height, size * 0.85, _OFFSHORE + 8, turns=True)
    if name.startswith("building-"):
        ground = min(ground, _MIDDLE)
        return _Standing(markup, width * 0.75, height, size * 0.68, ground, turns=False)
    if name.startswith("stock-"):
        size *= 0.5
    elif max(width, height) < _TRIFLE and piece.count == 1 and "beasts.svg" not in markup:
        stand = drawn("prop-stool" if place in _INDOORS else "prop-stump")
        markup = f'{stand}<g transform="translate(0 -13)">{markup}</g>'
        width, height = 26, height + 13
    return _Standing(markup, width, height, size, ground, turns=name.startswith("prop-"))


def _placed(row: Sequence[_Standing]) -> Iterator[tuple[int, bool, str]]:
    """Each with how far forward it is: by its ground, and then people before things."""
    widths = [each.width * each.size * (0.68 if each.close else 1) for each in row]
    # Rather than dwindle, a full row overlaps a little.
    fits = _ROOM / max(1, sum(widths))
    scale = min(_LARGEST, max(fits, min(_COMFORTABLE, fits * _MOST_OVERLAP)))
    groups = sum(not each.close for each in row)
    spare = _ROOM - sum(widths) * scale
    gap = spare / (groups + 1 if spare > 0 else max(1, groups - 1))
    edge = first = (_WIDTH - _ROOM) / 2 - min(0, gap) * (groups > 1)
    for at, (each, width) in enumerate(zip(row, widths, strict=True)):
        edge += width * scale + (0 if each.close else gap)
        x = edge - each.width * each.size * scale / 2
        first = x if not each.close else first
        ground = each.ground - 3 * (each.close and at % 2)
        size = min(each.size * scale, (ground - 8) / each.height)
        across = -size if each.turns and first > _WIDTH * 0.55 else size
        matrix = f"{across:.2f} 0 0 {size:.2f} {x:.0f} {ground}"
        yield ground, each.person, f'<g transform="matrix({matrix})">{each.markup}</g>'

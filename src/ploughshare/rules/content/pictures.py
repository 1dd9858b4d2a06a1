"""The pictures that a record can choose from, and which of them it has."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal, Protocol

from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.picture_names import names_of
from ploughshare.rules.content.records import EventRules
from ploughshare.rules.content.tableaux import Tableau, UnreadableError, tableau
from ploughshare.rules.faults import Fault, remedy

Pictured = Literal[
    "stocks", "jobs", "buildings", "events", "statuses", "goals", "terrains", "warbands", "variants"
]

SUBJECTS: Mapping[Pictured, tuple[str, ...]] = {
    "stocks": ("stock", "building", "job", "difficulty"),
    "jobs": ("job",),
    "buildings": ("building",),
    "events": ("difficulty", "building", "job", "stock"),
    "statuses": ("difficulty", "stock", "building", "job"),
    "goals": ("stock", "building", "job", "difficulty"),
    "terrains": ("area",),
    "warbands": ("banner",),
    "variants": ("landing", "stock", "building", "job", "difficulty"),
}
"""What each table's pictures can be of, its own subject first. The town and the map need theirs."""
STAND_IN = "other"
"""Each subject has a drawing of this name, which stands for nothing in particular."""


class _Record(Protocol):
    @property
    def picture(self) -> str: ...


@cache
def offered(table: Pictured) -> Mapping[str, str]:
    """Each name that the table's records can give, with the id of its drawing."""
    found: dict[str, str] = {}
    for subject in SUBJECTS[table]:
        for name in names_of(subject):
            found.setdefault(name, f"{subject}-{name}")
    return found


def drawing_of(rules: ColonyRules, table: Pictured, key: str) -> str:
    """The id of the picture that a record names, or else that has its key, or else a stand-in.

    For an event whose picture is composed, it is the first thing in that, or else its place.
    """
    if table == "events" and (composed := tableau_of(rules, key)):
        things = (each.drawing or each.held for each in composed.pieces)
        return next(filter(None, things), f"place-{composed.place}")
    record, drawings = _records(rules, table).get(key), offered(table)
    names = (record.picture if record else "", key, key.removesuffix("s"), STAND_IN)
    return next(drawings[name] for name in names if name in drawings)


@cached
def tableau_of(rules: ColonyRules, key: str) -> Tableau | None:
    """An event's picture, if it is composed and all its parts are still drawn."""
    if key not in rules.events or not _composed(rules.events[key].picture):
        return None
    try:
        return _read(rules.events[key])
    except UnreadableError:
        return None


def picture_faults(rules: ColonyRules) -> Iterator[Fault]:
    """For a file alone: a stored game must open though a picture has since gone."""
    for table in SUBJECTS:
        place = "exploration.terrains" if table == "terrains" else table
        for key, record in _records(rules, table).items():
            if table == "events" and _composed(record.picture):
                try:
                    _read(rules.events[key])
                except UnreadableError as error:
                    yield Fault(f"{place}.{key}.picture", str(error))
            elif record.picture and record.picture not in offered(table):
                places = names_of("place") if table == "events" else ()
                advice = remedy(record.picture, [*offered(table), *places])
                problem = f"there is no picture `{record.picture}` for {table}; {advice}"
                yield Fault(f"{place}.{key}.picture", problem)


def _composed(picture: str) -> bool:
    bare_place = picture in names_of("place") and picture not in offered("events")
    return bare_place or ":" in picture or " " in picture


def _read(event: EventRules) -> Tableau:
    return tableau(event.picture, [*event.cast, *event.advisers])


def _records(rules: ColonyRules, table: Pictured) -> Mapping[str, _Record]:
    return rules.exploration.terrains if table == "terrains" else getattr(rules, table)

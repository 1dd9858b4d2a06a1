"""The pictures that a record can choose from, and which of them it has.

The names are read from the sheets of drawings, so that to add a picture is only to draw it.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, Protocol

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.faults import Fault, remedy

Pictured = Literal[
    "stocks", "jobs", "buildings", "events", "statuses", "goals", "terrains", "warbands"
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
}
"""What each table's pictures can be of, its own subject first. The town and the map need theirs."""
STAND_IN = "other"
"""Each subject has a drawing of this name, which stands for nothing in particular."""

_SHEETS = files("ploughshare") / "web" / "static" / "art"
# Only a drawing with a frame can be shown alone.
_FRAMED = re.compile(r'^  <g id="([a-z]+)-(\w+)" data-box=', re.M)


class _Record(Protocol):
    @property
    def picture(self) -> str: ...


@cache
def names_of(subject: str) -> tuple[str, ...]:
    return tuple(name for each, name in _drawn() if each == subject)


@cache
def offered(table: Pictured) -> Mapping[str, str]:
    """Each name that the table's records can give, with the id of its drawing."""
    found: dict[str, str] = {}
    for subject in SUBJECTS[table]:
        for name in names_of(subject):
            found.setdefault(name, f"{subject}-{name}")
    return found


def drawing_of(rules: ColonyRules, table: Pictured, key: str) -> str:
    """The id of the picture that a record names, or else that has its key, or else a stand-in."""
    record, drawings = _records(rules, table).get(key), offered(table)
    names = (record.picture if record else "", key, key.removesuffix("s"), STAND_IN)
    return next(drawings[name] for name in names if name in drawings)


def picture_faults(rules: ColonyRules) -> Iterator[Fault]:
    """For a file alone: a stored game must open though a picture has since gone."""
    for table in SUBJECTS:
        place = "exploration.terrains" if table == "terrains" else table
        for key, record in _records(rules, table).items():
            if record.picture and record.picture not in offered(table):
                advice = remedy(record.picture, offered(table))
                problem = f"there is no picture `{record.picture}` for {table}; {advice}"
                yield Fault(f"{place}.{key}.picture", problem)


def _records(rules: ColonyRules, table: Pictured) -> Mapping[str, _Record]:
    return rules.exploration.terrains if table == "terrains" else getattr(rules, table)


@cache
def _drawn() -> list[tuple[str, str]]:
    sheets = (each for each in _SHEETS.iterdir() if each.name.endswith(".svg"))
    return sorted(pair for each in sheets for pair in _FRAMED.findall(each.read_text("utf-8")))

"""The key to the map, in the rules' own words."""

from collections.abc import Iterator
from typing import NamedTuple

from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.pictures import drawing_of
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital
from ploughshare.web.art.sprites import lettering
from ploughshare.web.art.stamps import Stamps

_ROOM = 14
_LONGEST = 12
"""The letters that a label has room for."""


class Entry(NamedTuple):
    sprite: str
    label: str
    drop: int = 0
    size: float = 0.24


_GROUND = (
    Entry("area-steep", "Steep"),
    Entry("area-impassable", "Impassable"),
    Entry("area-frontier", "In reach"),
    Entry("mark-river", "River", 0, 1),
    Entry("rocks", "Rocks", 6, 0.8),
)
_OUTWORKS = {"ore_mine": 9, "log_cabin": 10}


@cached
def entries(rules: ColonyRules) -> tuple[Entry, ...]:
    """Added terrains take the room of the buildings, which speak for themselves."""
    terrains = [
        Entry(drawing_of(rules, "terrains", key), capital(words.terrain_name(rules, key)))
        for key in rules.exploration.terrains
    ]
    ground = [*terrains, *_GROUND, Entry("mark-ore", words.stock_name(rules, "ore"), 0, 0.9)]
    camp = _last_word(words.record_name(rules, "events", "camp"))
    marks = [Entry("tent", camp, 7, 0.46), Entry("mark-aim", "To explore", 9, 0.65)]
    works = list(_works(rules))[: max(0, _ROOM - len(ground) - len(marks))]
    return (*ground, *works, *marks)[:_ROOM]


def _works(rules: ColonyRules) -> Iterator[Entry]:
    for kind, drop in _OUTWORKS.items():
        if kind in rules.buildings:
            sprite = drawing_of(rules, "buildings", kind)
            yield Entry(sprite, _last_word(words.building_name(rules, kind)), drop, 0.28)
    for kind in words.kinds_with(rules, "fence")[:1]:
        yield Entry("mark-fence", _last_word(words.building_name(rules, kind)), 0, 1)


def _last_word(name: str) -> str:
    """Beside its picture, an Ore mine needs only "Mine"."""
    return capital(name.rpartition(" ")[2])


def drawn(key: tuple[Entry, ...], stamps: Stamps, left: int, top: int, columns: int) -> str:
    parts = []
    for nth, (sprite, label, drop, size) in enumerate(key):
        x, y = left + nth % columns * 91, top + nth // columns * 23
        short = label if len(label) <= _LONGEST else f"{label[: _LONGEST - 2].rstrip()}…"
        parts += [stamps.stamp(sprite, x, y + drop, size)]
        parts += [lettering(short, x + 15, y + 5, 13, anchor="start")]
    return "".join(parts)

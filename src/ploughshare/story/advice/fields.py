"""What gear for the fields will earn by the Charter, with the ground and the hands to come."""

from collections import Counter
from typing import Literal, NamedTuple

from ploughshare.colony.economy.ground import plots_left
from ploughshare.colony.economy.places import places
from ploughshare.colony.fights.gear import ploughing
from ploughshare.colony.standing.plans import as_planned
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.core.memo import cached, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.coming import added, settlers_by
from ploughshare.story.advice.forging import Wares, net

Lack = Literal["crops", "ground", "settlers"]
_SPARED: tuple[Job, ...] = (
    *("field", "idle", "orchard", "hunter"),
    *("gatherer", "lumberjack", "expedition"),
)
"""The crews that a town can put to the plough. The rest keep the forge and the town going."""


class _Room(NamedTuple):
    laid_out: int
    """Places in the fields that stand, are being built or are planned."""
    ground: int
    """With a field on every free plot too."""
    hands: Counter[int]
    """For each number of field hands that there can be, in how many of the crops to come."""


@cached
def field_kind(rules: ColonyRules) -> str:
    """The building that makes most room for field hands on a new plot, if any does."""
    room = {k: b.effects.places.get("field", 0) for k, b in rules.buildings.items()}
    kinds = [kind for kind in room if room[kind] and not rules.buildings[kind].upgrades]
    return max(kinds, key=room.__getitem__, default="")


def _places_in(rules: ColonyRules, kind: str) -> int:
    return rules.buildings[kind].effects.places.get("field", 0) if kind else 0


@remembered
def _room(rules: ColonyRules, colony: Colony) -> _Room:
    planned, kind = as_planned(rules, colony), field_kind(rules)
    sites = [_places_in(rules, s.kind) - _places_in(rules, s.replaces) for s in planned.sites]
    laid_out = ground = places(rules, colony)["field"] + sum(sites)
    if kind:
        record = rules.buildings[kind]
        begun = colony.town.counts.get(kind, 0) + [s.kind for s in planned.sites].count(kind)
        plots = plots_left(rules, planned) if record.ground == "plot" else UNLIMITED
        ground += _places_in(rules, kind) * max(0, min(plots, record.limit - begun))
    winter = rules.calendar.is_winter
    # In winter the farm hands are at other work, and will go back.
    resting = "field" if winter(colony.turn) else None
    kept = len([s for s in colony.people.settlers if s.job not in _SPARED and s.former != resting])
    ends = judged(rules, colony)
    turns = range(colony.turn + 1, (ends[0] if ends else colony.turn + rules.calendar.moons) + 1)
    hands = [min(ground, settlers_by(rules, colony, t) - kept) for t in turns if not winter(t)]
    return _Room(laid_out, ground, Counter(hands))


def _with(rules: ColonyRules, colony: Colony, wares: Wares) -> Stores:
    return added(colony.stores, net(rules, colony, wares))


def harvest_added(rules: ColonyRules, colony: Colony, wares: Wares) -> int:
    """By forging these once: before the Charter is judged, or else in a year."""
    before, after = colony.stores, _with(rules, colony, wares)
    if ploughing(rules, after, UNLIMITED) == ploughing(rules, before, UNLIMITED):
        return 0
    return sum(
        [
            crops * (ploughing(rules, after, hands) - ploughing(rules, before, hands))
            for hands, crops in _room(rules, colony).hands.items()
        ]
    )


def idle_for(rules: ColonyRules, colony: Colony, wares: Wares) -> Lack | None:
    """Why some of these would never be worked."""
    room, after = _room(rules, colony), _with(rules, colony, wares)
    if not room.hands:
        return "crops"
    if ploughing(rules, after, max(room.hands)) == ploughing(rules, after, UNLIMITED):
        return None
    return "ground" if max(room.hands) == room.ground else "settlers"


def fields_wanted(rules: ColonyRules, colony: Colony, wares: Wares) -> int:
    """How many more must be laid out for these to earn what `harvest_added` says."""
    room, after = _room(rules, colony), _with(rules, colony, wares)
    most, wanted = ploughing(rules, after, max(room.hands, default=0)), 0
    each = _places_in(rules, field_kind(rules))
    while ploughing(rules, after, room.laid_out + wanted * each) < most:
        wanted += 1
    return wanted

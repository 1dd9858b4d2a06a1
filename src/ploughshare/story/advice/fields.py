"""What gear for the fields will earn by the Charter, with the ground and the hands to come."""

from collections import Counter
from collections.abc import Mapping
from math import lcm
from typing import Literal, NamedTuple

from ploughshare.colony.economy import wear
from ploughshare.colony.economy.ground import plots_left
from ploughshare.colony.economy.places import places
from ploughshare.colony.fights.gear import ploughing
from ploughshare.colony.orders.forge import makeable, recipes
from ploughshare.colony.standing.plans import as_planned
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.core.memo import cached, remembered
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Stock
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.coming import added, horns_ahead, settlers_by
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
    hands: dict[int, int]
    """That there can be, by the turn of each crop to come."""


class _Span(NamedTuple):
    """Crops that the same gear will reap."""

    crops: Counter[int]
    """Counted by their field hands."""
    then: Mapping[Stock, int]
    """The gear of which one in so many is lost after them."""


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
    hands = {
        turn: max(0, min(ground, settlers_by(rules, colony, turn) - kept))
        for turn in turns
        if not winter(turn)
    }
    return _Room(laid_out, ground, hands)


def _most_hands(rules: ColonyRules, colony: Colony) -> int:
    """Before ploughs next wear out."""
    most = 0
    for turn, hands in _room(rules, colony).hands.items():
        most = max(most, hands)
        if wear.is_due(rules, turn):
            break
    return most


@remembered
def _breaking(rules: ColonyRules, colony: Colony) -> dict[int, Mapping[Stock, int]]:
    """By turn, the field gear that a horn breaks, one in so many. All is taken to be borne."""
    shares = {s: g.breaks for s, g in rules.gear.items() if g.harvest and g.borne and g.breaks}
    made = {s for ware in makeable(rules, colony) for s in recipes(rules)[ware].gives}
    if not any(stock in made or colony.stores[stock] for stock in shares):
        return {}
    return dict.fromkeys(horns_ahead(rules, colony), shares)


@remembered
def _spans(rules: ColonyRules, colony: Colony) -> list[_Span]:
    hands, breaking = _room(rules, colony).hands, _breaking(rules, colony)
    wearing = dict.fromkeys(wear.gear(rules), wear.one_in(rules, colony))
    spans, crops = [], Counter[int]()
    for turn in range(colony.turn, max(hands, default=0) + 1):
        lost = dict(breaking.get(turn, {}))
        if turn in hands:
            crops[hands[turn]] += 1
            lost |= wearing if wear.is_due(rules, turn) else {}
        if lost:
            spans.append(_Span(crops, lost))
            crops = Counter()
    return [*spans, _Span(crops, {})]


def _with(rules: ColonyRules, colony: Colony, wares: Wares) -> Stores:
    return added(colony.stores, net(rules, colony, wares))


def harvest_added(rules: ColonyRules, colony: Colony, wares: Wares) -> int:
    """By forging these once: before the Charter is judged, or else in a year."""
    after = _with(rules, colony, wares)
    if ploughing(rules, after, UNLIMITED) == ploughing(rules, colony.stores, UNLIMITED):
        return 0
    return round(_earned(rules, colony, after) - _earned_already(rules, colony))


@remembered
def _earned_already(rules: ColonyRules, colony: Colony) -> float:
    return _earned(rules, colony, colony.stores)


def _earned(rules: ColonyRules, colony: Colony, stores: Stores) -> float:
    total, parts = 0.0, 1
    for crops, lost in _spans(rules, colony):
        total += sum([n * ploughing(rules, stores, h * parts) for h, n in crops.items()]) / parts
        # Counted in parts of a plough, or whether one lasts would turn on an odd number.
        if (split := lcm(*lost.values())) > 1:
            stores = added(stores, {s: stores[s] * (split - 1) for s in field_gear(rules)})
        stores, parts = _less(stores, lost), parts * split
    return total


def _less(stores: Stores, one_in: Mapping[Stock, int]) -> Stores:
    return added(stores, {stock: -(stores[stock] // n) for stock, n in one_in.items()})


@cached
def field_gear(rules: ColonyRules) -> list[Stock]:
    return ["ploughs", *[s for s, each in rules.gear.items() if each.harvest and s != "ploughs"]]


def harvest_to_come(
    rules: ColonyRules, colony: Colony, hands: int, now: Wares, later: Wares
) -> int:
    """By the Charter, with so many hands, and these forged now and in each moon after."""
    stores, total, breaking = colony.stores, 0, _breaking(rules, colony)
    first, then = (
        {s: n for s, n in net(rules, colony, wares).items() if s in field_gear(rules)}
        for wares in (now, later)
    )
    for turn in range(colony.turn, judged(rules, colony)[0] + 1):
        to_reap = turn > colony.turn or colony.open_stage == "work"
        if to_reap and not rules.calendar.is_winter(turn):
            total += ploughing(rules, stores, hands)
            if wear.is_due(rules, turn):
                stores = _less(stores, dict.fromkeys(wear.gear(rules), wear.one_in(rules, colony)))
        stores = added(stores, then if to_reap else first)
        if turn in breaking:
            stores = _less(stores, breaking[turn])
    return total


def idle_for(rules: ColonyRules, colony: Colony, wares: Wares) -> Lack | None:
    """Why some of these would not be worked, until others wear out."""
    room, after = _room(rules, colony), _with(rules, colony, wares)
    if not room.hands:
        return "crops"
    hands = _most_hands(rules, colony)
    if ploughing(rules, after, hands) == ploughing(rules, after, UNLIMITED):
        return None
    return "ground" if hands == room.ground else "settlers"


def fields_wanted(rules: ColonyRules, colony: Colony, wares: Wares) -> int:
    """How many more must be laid out for these to earn what `harvest_added` says."""
    room, after = _room(rules, colony), _with(rules, colony, wares)
    most, wanted = ploughing(rules, after, _most_hands(rules, colony)), 0
    each = _places_in(rules, field_kind(rules))
    while ploughing(rules, after, room.laid_out + wanted * each) < most:
        wanted += 1
    return wanted

"""The Muster, one command at a time."""

from typing import assert_never

from msgspec.structs import replace

from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.core.refusal import Refusal
from ploughshare.muster import arithmetic
from ploughshare.muster.prototypes import engine as prototypes
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import (
    Allocate,
    Allocated,
    CallDefenders,
    Command,
    Event,
    FaceRaid,
    HornSounded,
    IronCame,
    Mustered,
    MusterRefusal,
    Raided,
    Season,
    SeasonEnded,
)
from ploughshare.rules import MusterRules, PrototypeRules

Played = Done[Season, Event]


def start(rules: MusterRules, fate: Fate) -> Played:
    if isinstance(rules, PrototypeRules):
        return prototypes.start(rules, fate)
    told = _raid_turn(rules, fate) if rules.raid_turn_known else None
    return _next_turn(rules, Season(0, "forge", rules.settlers, known_raid_turn=told))


def check(rules: MusterRules, season: Season, command: Command) -> MusterRefusal | None:
    """Why the command may not be given, or None if it may."""
    match command, season.stage:
        case Allocate() as allocation, "forge":
            if isinstance(rules, PrototypeRules) and isinstance(season, PrototypeSeason):
                return prototypes.check_work(rules, season, prototypes.as_work(allocation))
            return _check_allocation(rules, season, allocation)
        case CallDefenders(called), "horn":
            return None if called is None else _check_call(rules, season, called)
        case FaceRaid(), "mustered":
            return None
    return Refusal("wrong_stage", season.stage)


def step(
    rules: MusterRules, season: Season, command: Command, fate: Fate
) -> Played | MusterRefusal:
    if refusal := check(rules, season, command):
        return refusal
    if isinstance(rules, PrototypeRules) and isinstance(season, PrototypeSeason):
        if isinstance(command, Allocate):
            return prototypes.work(rules, season, prototypes.as_work(command), fate)
        if isinstance(command, FaceRaid):
            return prototypes.face_raid(rules, season, fate)
    match command:
        case Allocate():
            return _allocate(rules, season, command, fate)
        case CallDefenders():
            return _muster(rules, season, command.defenders)
        case FaceRaid():
            return _raid(rules, season, fate)
    assert_never(command)


def way_on(rules: MusterRules, season: Season) -> Command | None:
    """The command that goes on while choosing as little as it can; None once the season is over."""
    match season.stage:
        case "forge":
            return Allocate(ploughs=season.iron if must_forge_all(rules) else 0)
        case "horn":
            return CallDefenders()
        case "mustered":
            return FaceRaid()
    return None


def must_forge_all(rules: MusterRules) -> bool:
    if isinstance(rules, PrototypeRules) and not rules.as_printed():
        return False
    return not rules.carry_over or rules.payment == "horn"


def most_defenders(rules: MusterRules, season: Season) -> int:
    arms = len(season.ploughs) if rules.payment == "horn" else season.spears
    return arithmetic.defenders(season.settlers, arms)


def _check_allocation(rules: MusterRules, season: Season, order: Allocate) -> MusterRefusal | None:
    spent = order.ploughs + order.spears
    if order.ploughs < 0 or order.spears < 0:
        return Refusal("negative")
    if order.spears and rules.payment == "horn":
        return Refusal("no_spears_to_forge")
    if spent > season.iron:
        return Refusal("short_of_iron", need=spent, have=season.iron)
    if spent < season.iron and must_forge_all(rules):
        return Refusal("iron_must_be_forged", need=season.iron, have=spent)
    return None


def _check_call(rules: MusterRules, season: Season, called: int) -> MusterRefusal | None:
    most = most_defenders(rules, season)
    if rules.payment == "forge" and called != most:
        return Refusal("muster_is_free")
    if called < 0:
        return Refusal("negative")
    if called > most:
        return Refusal("too_many_defenders", need=called, have=most)
    return None


def _raid_turn(rules: MusterRules, fate: Fate) -> int:
    return fate.secret("raid_turn", 0, rules.raid_turn)


def _horn_sounds(rules: MusterRules, season: Season, fate: Fate) -> bool:
    if season.known_raid_turn is not None:
        return season.turn == season.known_raid_turn
    # Fate is asked only when the raid could come, so that earlier turns can still be undone.
    could_come = season.raid is None and season.turn >= rules.raid_turn.lowest
    return could_come and season.turn == _raid_turn(rules, fate)


def _allocate(rules: MusterRules, season: Season, order: Allocate, fate: Fate) -> Played:
    season = replace(
        season,
        iron=season.iron - order.ploughs - order.spears,
        ploughs=season.ploughs + (season.turn,) * order.ploughs,
        spears=season.spears + order.spears,
    )
    allocated = Allocated(season.turn, order.ploughs, order.spears)
    if _horn_sounds(rules, season, fate):
        return Done(replace(season, stage="horn"), (allocated, HornSounded(season.turn)))
    return _next_turn(rules, season, allocated)


def _muster(rules: MusterRules, season: Season, called: int | None) -> Played:
    standing = most_defenders(rules, season) if called is None else called
    kept = len(season.ploughs) - (standing if rules.payment == "horn" else 0)
    season = replace(season, stage="mustered", defenders=standing, ploughs=season.ploughs[:kept])
    return Done(season, (Mustered(standing, season.settlers),))


def _raid(rules: MusterRules, season: Season, fate: Fate) -> Played:
    faces = fate.roll("raid_strength", 0, rules.raid_strength)
    strength = rules.raid_strength.total(faces)
    lost = arithmetic.lost(season.settlers, season.defenders, strength)
    raid = Raided(season.turn, season.defenders, faces, strength, lost)
    return _next_turn(rules, replace(season, settlers=season.settlers - lost, raid=raid), raid)


def _next_turn(rules: MusterRules, season: Season, *events: Event) -> Played:
    if season.turn == rules.turns:
        return Done(replace(season, stage="ended"), (*events, SeasonEnded()))
    iron, shares = arithmetic.income(rules, season.settlers, season.iron_shares)
    turn = season.turn + 1
    season = replace(season, turn=turn, stage="forge", iron=season.iron + iron, iron_shares=shares)
    return Done(season, (*events, IronCame(turn, iron)))

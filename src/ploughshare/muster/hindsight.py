"""A finished season looked back on: what else the same dice allowed, and how much was luck."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.core.dice import Dice
from ploughshare.core.raid import chance_to_hold
from ploughshare.muster import arithmetic
from ploughshare.muster import plan as plans
from ploughshare.muster.frontier import Frontier, Rung, frontier, harvest_at
from ploughshare.muster.odds import Odds, Prospect
from ploughshare.muster.plan import Line
from ploughshare.muster.record import Record, record
from ploughshare.muster.season import Allocate, Allocated, Event, Raided, Season
from ploughshare.muster.solver import TooLarge, odds_within_limits
from ploughshare.rules import MusterRules


class Alternative(Struct, frozen=True):
    """So many Defenders against the dice that fell, paid for as late as may be, with no waste."""

    defenders: int
    harvest: Fraction
    lost: int
    holds: Fraction
    """Their chance before Strength was rolled."""


class Swing(NamedTuple):
    harvest: Fraction
    lost: Fraction


class Judgement(Struct, frozen=True):
    """The four swings lead from `attainable` to the season's record, exactly."""

    rungs: Frontier
    prospect: Prospect
    """The player's plan, before any die fell."""
    nearest: Rung
    """The boldest plan on the frontier that is as safe."""
    assumed: tuple[Allocate, ...]
    """How the plan is taken to have gone on, had the raid come later."""
    attainable: Swing
    """The frontier, at the plan's own expected loss."""
    planning: Swing
    date: Swing
    strength: Swing
    afterwards: Swing


class Hindsight(Struct, frozen=True):
    rules: MusterRules
    raid: Raided
    record: Record
    alternatives: list[Alternative]
    judgement: Judgement | None
    """None for rules that are past the solver's limits."""


def look_back(rules: MusterRules, season: Season, events: Sequence[Event]) -> Hindsight:
    if season.stage != "ended" or season.raid is None:
        raise ValueError("only a season that has ended can be looked back on")
    raid, result = season.raid, record(rules, season)
    dated = replace(rules, raid_turn=Dice.always(raid.turn))
    made = [Allocate(e.ploughs, e.spears) for e in events if isinstance(e, Allocated)]
    judgement: Judgement | None
    try:
        # A player who paid knowing the date is judged on that date alone.
        odds = odds_within_limits(dated if plans.pays_knowing_date(rules) else rules)
        judgement = _judge(odds, tuple(made[: raid.turn]), raid, result)
    except TooLarge:
        judgement = None
    return Hindsight(rules, raid, result, _alternatives(Odds(dated), raid), judgement)


def _alternatives(odds: Odds, raid: Raided) -> list[Alternative]:
    rules, found = odds.rules, []
    for count in range(arithmetic.defenders(rules.settlers, rules.iron * raid.turn) + 1):
        (stand,) = odds.stands(plans.just_in_time(rules, count))
        lost = arithmetic.lost(rules.settlers, count, raid.strength)
        holds = chance_to_hold(count, rules.raid_strength)
        found.append(Alternative(count, odds.harvest(stand, lost), lost, holds))
    return found


def _judge(odds: Odds, made: tuple[Allocate, ...], raid: Raided, result: Record) -> Judgement:
    rungs = frontier(odds)
    called = raid.defenders if odds.rules.payment == "horn" else None
    seen = Line(tuple(odds.date_ways), made, called)

    def short_of_frontier(line: Line) -> Fraction:
        prospect = odds.prospect((line,))
        return harvest_at(rungs, prospect.lost) - prospect.harvest

    # The raid cut the plan short, so the player has the benefit of the doubt for the rest.
    line = min((_going_on(odds.rules, seen, rung.plan[0]) for rung in rungs), key=short_of_frontier)
    own = odds.prospect((line,))
    stand = next(stand for stand in odds.stands((line,)) if stand.turn == raid.turn)
    at_horn, left = odds.prospect_at(stand), odds.harvest(stand, raid.lost)
    return Judgement(
        rungs=rungs,
        prospect=own,
        nearest=next(rung for rung in rungs if rung.prospect.lost <= own.lost),
        assumed=line.allocations[raid.turn :],
        attainable=Swing(harvest_at(rungs, own.lost), own.lost),
        planning=Swing(-short_of_frontier(line), Fraction(0)),
        date=Swing(at_horn.harvest - own.harvest, at_horn.lost - own.lost),
        strength=Swing(left - at_horn.harvest, raid.lost - at_horn.lost),
        afterwards=Swing(result.harvest - left, Fraction(0)),
    )


def _going_on(rules: MusterRules, seen: Line, model: Line) -> Line:
    """The line that was seen, and then as near to `model` as its iron allows."""
    allocations = list(seen.allocations)
    iron, spears = plans.iron_left(rules, seen)[-1], sum(each.spears for each in allocations)
    to_keep = plans.iron_left(rules, model)
    for index in range(len(allocations), len(model.allocations)):
        iron += rules.iron
        wanted = sum(each.spears for each in model.allocations[: index + 1])
        forged = min(iron, max(0, wanted - spears))
        kept = min(iron - forged, to_keep[index])
        allocations.append(Allocate(iron - forged - kept, forged))
        iron, spears = kept, spears + forged
    return replace(seen, allocations=tuple(allocations))

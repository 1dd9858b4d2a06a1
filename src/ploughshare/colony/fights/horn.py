"""The horn and the free muster (F3, F6)."""

from msgspec.structs import replace

from ploughshare.colony.fights.defence import defence, horn_strength
from ploughshare.colony.fights.fight import fight
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules


def possible_turns(rules: ColonyRules, colony: Colony) -> range:
    """The turns on which the next horn may sound, as far as the player can know."""
    if not rules.horn.enabled:
        return range(0)
    if (told := colony.threats.horn_told) is not None:
        return range(told, told + 1)
    year, moon = _next_year(rules, colony), rules.horn.moon
    first = max(colony.turn, rules.calendar.turn(year, moon.lowest))
    return range(first, rules.calendar.turn(year, moon.highest) + 1)


def next_turn(step: Step) -> int:
    """The secret itself."""
    year = _next_year(step.rules, step.colony)
    return step.rules.calendar.turn(year, step.fate.secret("horn_moon", year, step.rules.horn.moon))


def sounds(step: Step) -> bool:
    turn = step.colony.turn
    return turn in possible_turns(step.rules, step.colony) and turn == next_turn(step)


def last_is_past(rules: ColonyRules, colony: Colony) -> bool:
    """Whether the Charter will be judged before another horn sounds."""
    unjudged = rules.charter.enabled and colony.charter is None
    return unjudged and colony.threats.horn_year >= rules.charter.years


def muster(step: Step) -> None:
    rules, colony = step.rules, step.colony
    step.set_threats(horn_year=rules.calendar.year(colony.turn), horn_told=None, grudge=0)
    if (camp := colony.threats.camp) and last_is_past(rules, step.colony):
        step.set_threats(camp=replace(camp, last=True))
    fight(
        step,
        "horn",
        defence(rules, colony),
        horn_strength(rules, colony),
        deaths=lambda short: short * rules.horn.deaths_per_point,
        loss_per_point={"harvest": rules.horn.harvest_per_point},
    )


def _next_year(rules: ColonyRules, colony: Colony) -> int:
    return max(rules.calendar.year(colony.turn), colony.threats.horn_year + 1)

"""The ruling that changes the rules themselves."""

from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.commands import ChangeRules
from ploughshare.colony.state.colony import Choice, Colony
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def check(rules: ColonyRules, colony: Colony, order: ChangeRules) -> ColonyRefusal | None:
    """Whether the history can do without what they remove is for its keeper to say."""
    new = order.rules
    if new == rules:
        return Refusal("same_rules")
    for key, frame in _frame(rules).items():
        if _frame(new)[key] != frame:
            return Refusal("fixed_rule", key, have=frame)
    if new.last_turn not in (None, rules.last_turn) and (new.last_turn or 0) < colony.turn:
        return Refusal("charter_past", have=rules.calendar.year(colony.turn))
    if colony.stage == "horn" and not new.horn.enabled:
        return Refusal("wrong_stage", "horn", "work")
    if colony.choice and not _can_be_answered(rules, new, colony.choice):
        return Refusal("choice_waits", colony.choice.event)
    return None


def _frame(rules: ColonyRules) -> dict[str, int]:
    """Every date and every area's number is counted by these."""
    return {
        "calendar.open_moons": rules.calendar.open_moons,
        "calendar.winter_moons": rules.calendar.winter_moons,
        "exploration.rings": rules.exploration.rings,
    }


def _can_be_answered(rules: ColonyRules, new: ColonyRules, choice: Choice) -> bool:
    """Its answers can read the roles and rolls of its opening, which has been played."""
    was, now = rules.events[choice.event], new.events.get(choice.event)
    if now is None or not now.choices:
        return False
    return (was.cast.keys(), was.do) == (now.cast.keys(), now.do)


def _horn_dates(rules: ColonyRules) -> object:
    """All that the horn's date is drawn from."""
    horn, moons = rules.horn, {key: band.moon for key, band in rules.warbands.items()}
    return horn.enabled, horn.moon, moons, horn.last_moon and (horn.last_moon, rules.last_turn)


def amend(step: Step, order: ChangeRules) -> None:
    old, step.rules = step.rules, order.rules
    step.set(amended_rules=order.rules)
    if _horn_dates(old) != _horn_dates(step.rules):
        # The date that was told is no longer the horn's.
        step.set_threats(horn_told=None)

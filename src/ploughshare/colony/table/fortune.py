"""Rulings on what befalls the colony: its difficulty, its threats and its prosperity."""

from ploughshare.colony import turn
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state import Colony
from ploughshare.colony.step import Step
from ploughshare.colony.table.commands import ChooseDifficulty, DeclareProsperity, EndThreat, Threat
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def choose(step: Step, order: ChooseDifficulty) -> None:
    step.set_moon(ruled_difficulty=order.difficulty)


def declare(step: Step, order: DeclareProsperity) -> None:
    step.set_moon(ruled_prosperous=order.prosperous)


def open_threats(rules: ColonyRules, colony: Colony) -> list[Threat]:
    threats, now = colony.threats, colony.turn
    horn_to_come = rules.horn.enabled and threats.horn_year < rules.calendar.year(now)
    standing: dict[Threat, bool] = {
        "camp": threats.camp is not None,
        "blockade": threats.blockade,
        "feud": threats.feud is not None,
        "pests": threats.pests_turn > now - (colony.stage == "work"),
        "embargo": threats.embargo_until >= now,
        "campaign": colony.stage == "campaign",
        "horn": horn_to_come,
        "cooldown": threats.barred_until >= now,
    }
    return [threat for threat, stands in standing.items() if stands]


def check_end(rules: ColonyRules, colony: Colony, order: EndThreat) -> ColonyRefusal | None:
    if order.threat in open_threats(rules, colony):
        return None
    return Refusal("no_such_threat", order.threat)


def end(step: Step, order: EndThreat) -> None:
    """If the turn was waiting on that threat, it goes on."""
    colony = step.colony
    lifted: dict[Threat, dict[str, object]] = {
        "camp": {"camp": None},
        "blockade": {"blockade": False},
        "feud": {"feud": None},
        "pests": {"pests_turn": 0},
        "embargo": {"embargo_until": 0},
        "campaign": {},
        "horn": {
            "horn_year": step.rules.calendar.year(colony.turn),
            "horn_told": None,
            "grudge": 0,
        },
        "cooldown": {"barred_from": 0, "barred_until": 0},
    }
    step.set_threats(**lifted[order.threat])
    if (order.threat, colony.stage) in (("campaign", "campaign"), ("blockade", "navy")):
        turn.after_difficulty(step)
    elif order.threat == colony.stage == "horn":
        turn.close(step)

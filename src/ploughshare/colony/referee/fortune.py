"""Rulings on what befalls the colony: its difficulty, its threats and its prosperity."""

from ploughshare.colony import turn
from ploughshare.colony.content import scenes, statuses
from ploughshare.colony.fights import horn
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee.commands import (
    BringOn,
    ChooseDifficulty,
    DeclareProsperity,
    EndThreat,
    Threat,
)
from ploughshare.colony.state.colony import Colony, Scene, TableDue
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules

_ONE_OF = {"events": "event", "tables": "table", "statuses": "status"}


def choose(step: Step, order: ChooseDifficulty) -> None:
    step.set_moon(ruled_difficulty=order.difficulty)


def declare(step: Step, order: DeclareProsperity) -> None:
    step.set_moon(ruled_prosperous=order.prosperous)


def check_choose(
    rules: ColonyRules, colony: Colony, order: ChooseDifficulty
) -> ColonyRefusal | None:
    known = order.difficulty is None or order.difficulty in rules.events
    return None if known else Refusal("unknown", str(order.difficulty), "difficulty")


def check_bring(rules: ColonyRules, colony: Colony, order: BringOn) -> ColonyRefusal | None:
    if order.key not in getattr(rules, order.what):
        return Refusal("unknown", order.key, _ONE_OF[order.what])
    if refusal := scenes.check_room(colony):
        return refusal
    # Dice of no game tell whether there is a cast to be had.
    trial, scene = Step(rules, colony, Fate("")), Scene(order.key, ruled=True)
    uncast = order.what == "events" and scenes.prepared(trial, scene) is None
    return Refusal("no_cast", order.key) if uncast else None


def bring(step: Step, order: BringOn) -> None:
    scene = Scene(order.key, ruled=True)
    if order.what == "statuses":
        statuses.begin(step, order.key)
    else:
        turn.interrupt(step, scene if order.what == "events" else TableDue(scene))


def open_threats(rules: ColonyRules, colony: Colony) -> list[Threat]:
    threats, now = colony.threats, colony.turn
    horn_to_come = rules.horn.enabled and threats.horn_year < rules.calendar.year(now)
    standing: dict[Threat, bool] = {
        "camp": threats.camp is not None,
        "blockade": threats.blockade,
        "feud": threats.feud is not None,
        "embargo": threats.embargo_until >= now,
        "campaign": colony.stage == "campaign",
        "choice": colony.stage == "choice",
        "horn": horn_to_come,
        "cooldown": threats.barred_until >= now,
    }
    return [*[threat for threat, stands in standing.items() if stands], *sorted(colony.statuses)]


def check_end(rules: ColonyRules, colony: Colony, order: EndThreat) -> ColonyRefusal | None:
    if order.threat in open_threats(rules, colony):
        return None
    return Refusal("no_such_threat", order.threat)


def end(step: Step, order: EndThreat) -> None:
    """If the turn was waiting on that threat, it goes on."""
    colony = step.colony
    if order.threat in colony.statuses:
        statuses.end(step, [order.threat])
        return
    lifted: dict[Threat, dict[str, object]] = {
        "camp": {"camp": None},
        "blockade": {"blockade": False},
        "feud": {"feud": None},
        "embargo": {"embargo_until": 0},
        "cooldown": {"barred_from": 0, "barred_until": 0},
    }
    step.set_threats(**lifted.get(order.threat, {}))
    if order.threat == "horn":
        horn.call_off(step)
    if colony.stage == ("navy" if order.threat == "blockade" else order.threat):
        step.set(choice=None)
        turn.resume(step)

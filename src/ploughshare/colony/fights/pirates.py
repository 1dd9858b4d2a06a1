"""D9. Pirates attack the town, and cut off the homeland until the Navy comes."""

from ploughshare.colony.commands import CallNavy
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.events import NavyAwaited
from ploughshare.colony.fights.defence import defence, pirate_strength
from ploughshare.colony.fights.fight import fight
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules


def strike(step: Step, purpose: str) -> None:
    rules, colony = step.rules, step.colony
    fight(
        step,
        "pirates",
        defence(rules, colony),
        pirate_strength(rules, colony),
        deaths=lambda short: short // rules.pirates.points_per_death,
        loss_per_point=rules.pirates.plunder_per_point,
        purpose=purpose,
        reaches_sites=rules.pirates.reach_sites,
    )
    step.set_threats(blockade=True)
    step.due.append("navy")


def can_call(rules: ColonyRules, colony: Colony) -> bool:
    return check_call(rules, colony, CallNavy()) is None


def await_navy(step: Step) -> None:
    """In each moon of a blockade."""
    table = step.rules.pirates.navy
    face = step.die("navy", len(table))
    step.set_threats(blockade=not table[face - 1])
    step.tell(NavyAwaited((face,), came=table[face - 1]))


def check_call(rules: ColonyRules, colony: Colony, order: CallNavy) -> ColonyRefusal | None:
    if not colony.threats.blockade:
        return Refusal("no_blockade")
    return cannot_pay(colony.stores, rules.pirates.navy_cost)


def call_navy(step: Step) -> None:
    step.pay(step.rules.pirates.navy_cost, "navy")
    step.set_threats(blockade=False)
    step.tell(NavyAwaited((), came=True))

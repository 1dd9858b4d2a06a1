"""The Governor, tax, feasts and the Fancy house's newcomer (G1, G2, K6)."""

from ploughshare.colony.commands import Elect, Feast, SetTax, WantSkill
from ploughshare.colony.content import statuses
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.events import Elected, Feasted, PeaceSought, TaxSet
from ploughshare.colony.orders.work import move
from ploughshare.colony.phases.population import shift_hardship
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import amenities
from ploughshare.colony.step import Step
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import POLICIES, SKILLS, Job


def check_elect(rules: ColonyRules, colony: Colony, order: Elect) -> ColonyRefusal | None:
    settler = colony.people.by_id.get(order.settler)
    if not amenities(rules, colony.town).seat:
        return Refusal("no_seat")
    if colony.people.governor:
        return Refusal("office_filled")
    if settler is None:
        return Refusal("unknown", str(order.settler), "settler")
    return Refusal("away", str(settler.id)) if settler.condition == "away" else None


def seat_is_empty(rules: ColonyRules, colony: Colony) -> bool:
    return colony.people.governor is None and amenities(rules, colony.town).seat


def elect(step: Step, order: Elect) -> None:
    statuses.end_with_governor(step)
    jobs: dict[int, Job] = {each.id: "idle" for each in step.colony.people.crews["governor"]}
    move(step, jobs | {order.settler: "governor"}, ordered=True)
    step.set(has_elected=True)
    step.tell(Elected(order.settler))


def check_tax(rules: ColonyRules, colony: Colony, order: SetTax) -> ColonyRefusal | None:
    if order.policy not in POLICIES:
        return Refusal("unknown", order.policy, "tax policy")
    return None if colony.people.governor else Refusal("no_governor")


def set_tax(step: Step, order: SetTax) -> None:
    step.set(policy=order.policy)
    step.tell(TaxSet(order.policy))


def check_feast(rules: ColonyRules, colony: Colony, order: Feast) -> ColonyRefusal | None:
    if colony.moon.feasts >= rules.government.feasts:
        return Refusal("feasted")
    if not colony.hardship and not colony.threats.feud:
        return Refusal("nothing_to_mend")
    return cannot_pay(colony.stores, rules.government.feast_cost)


def feast(step: Step, order: Feast) -> None:
    step.set_moon(feasts=step.colony.moon.feasts + 1)
    step.tell(Feasted())
    step.pay(step.rules.government.feast_cost, "feast")
    shift_hardship(step, -step.rules.government.feast_relief)
    if feud := step.colony.threats.feud:
        step.set_threats(feud=None)
        step.tell(PeaceSought(feud, (), 0, ended=True))


def check_want(rules: ColonyRules, colony: Colony, order: WantSkill) -> ColonyRefusal | None:
    return None if order.skill in SKILLS else Refusal("unknown", order.skill, "skill")


def want_skill(step: Step, order: WantSkill) -> None:
    step.set(wanted_skill=order.skill)

"""Buildings that are planned ahead, and laid out as soon as they can be."""

from ploughshare.colony.commands import Build, DropPlan, PlanBuilding
from ploughshare.colony.events import OrderFailed, OrderFollowed
from ploughshare.colony.orders import building
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.standing import Plan
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock

MOST_PLANS = 20
HOPELESS = ("at_limit", "no_plot", "no_deposit", "no_such_land", "nothing_to_upgrade")
"""The refusals that no waiting is likely to cure."""


def check_plan(rules: ColonyRules, colony: Colony, order: PlanBuilding) -> ColonyRefusal | None:
    if order.kind not in rules.buildings:
        return Refusal("unknown", order.kind, "building")
    if (count := len(colony.plans) + 1) > MOST_PLANS:
        return Refusal("out_of_range", "the number of plans", str(count), 0, MOST_PLANS)
    return building.check_site(rules, as_planned(rules, colony), Build(order.kind, order.area))


def as_planned(rules: ColonyRules, colony: Colony) -> Colony:
    """With a site for each plan, unpaid, so that plans count against limits and ground."""
    step = Step(rules, colony, Fate(""))
    for each in colony.plans:
        order = Build(each.kind, each.area)
        if not building.check_site(rules, step.colony, order):
            site = building.site_for(rules, step.colony, order)
            step.set(sites=(*step.colony.sites, site), last_site=site.id)
    return step.colony


def plan(step: Step, order: PlanBuilding) -> None:
    step.set(plans=(*step.colony.plans, Plan(order.kind, order.area)))


def check_drop(rules: ColonyRules, colony: Colony, order: DropPlan) -> ColonyRefusal | None:
    if 1 <= order.position <= len(colony.plans):
        return None
    return Refusal("no_such_position", have=len(colony.plans))


def drop(step: Step, order: DropPlan) -> None:
    plans = step.colony.plans
    step.set(plans=plans[: order.position - 1] + plans[order.position :])


def lay_out(step: Step, *, last_call: bool = False) -> None:
    """As Investment opens, and again as it closes, when those that still wait are told of.

    One that waits for goods has first call on them. One that has lost its ground is dropped.
    """
    waiting: list[Plan] = []
    saved: set[Stock] = set()
    for each in step.colony.plans:
        order, cost = Build(each.kind, each.area), step.rules.buildings[each.kind].cost
        refusal = building.check_build(step.rules, step.colony, order)
        if not refusal and saved.isdisjoint(cost):
            step.tell(OrderFollowed("plan", each.kind))
            building.build(step, order)
        elif refusal and refusal.reason in HOPELESS:
            step.tell(OrderFailed.of("plan", each.kind, refusal))
        else:
            if refusal and last_call and not waiting:
                step.tell(OrderFailed.of("plan", each.kind, refusal))
            waiting.append(each)
            if refusal and refusal.reason == "short":
                saved |= {stock for stock, n in cost.items() if step.colony.stores[stock] < n}
    step.set(plans=tuple(waiting))

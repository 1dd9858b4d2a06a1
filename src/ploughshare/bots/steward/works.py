"""Laying out the sites that are planned."""

from collections.abc import Iterator

from ploughshare.bots.steward import habits, market
from ploughshare.bots.steward.knowledge import Design
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.plans import Plans
from ploughshare.colony.commands import MoveSite


def kept_back(now: Outlook) -> tuple[int, int]:
    """The Lumber and the Food that no site may have."""
    colony = now.view.colony
    taxed = colony.taxed_moons + (colony.stage == "work")
    if taxed >= now.rules.arrivals.taxed_moons or now.winter:
        return now.lumber_needed + (
            now.stakes.lumber_for_gear if now.stakes else 0
        ), now.food_needed
    return 0, now.meal


def is_wanted_anyway(now: Outlook, design: Design, food: float) -> bool:
    """A colony with too few fields, whose reserve is short already, may spend from it on one."""
    if design is not now.knowledge.field or not now.meal + design.food <= food < now.food_needed:
        return False
    return now.town.places.get("field", 0) < now.meal * habits.FARMED_MEALS


def lay_out(now: Outlook, plans: Plans) -> Iterator[Order]:
    """Pay for as many sites as the builders can start on."""
    view = now.view
    queue = view.colony.sites
    spare_work = view.colony.people.counts["builder"] * now.rules.work.builder.plain
    for site in queue:
        spare_work -= site.work - site.done
    keep_lumber, keep_food = kept_back(now)
    saving = False
    for design, order, reason in plans.pressing + plans.later:
        if spare_work <= 0:
            return
        if design.food and (short := design.food + keep_food - view.colony.stores.food) > 0:
            if now.town.market:
                yield from market.buy(now, "food", short, "The next site needs more {words.food}.")
            food = view.colony.stores.food
            if food < design.food + keep_food and not is_wanted_anyway(now, design, food):
                continue
        if design.lumber:
            short = design.lumber + keep_lumber - view.colony.stores.lumber
            if 0 < short <= habits.LUMBER_BOUGHT and not saving:
                yield from market.buy(
                    now, "lumber", short, "The next site needs more {words.lumber}."
                )
            # Once one site must wait for Lumber, none after it may have any.
            saving = saving or view.colony.stores.lumber < design.lumber + keep_lumber
            if saving:
                continue
        if view.check(order) is None:
            yield order, reason
            spare_work -= design.work
            if queue and design is now.knowledge.house:
                yield MoveSite(view.colony.last_site, 1), "Beds come before other work."

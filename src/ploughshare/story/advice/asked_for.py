"""The buildings that a Charter's own terms call for, and those that open a market."""

from ploughshare.colony.content.facts import holds
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import amenities, standing
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_STOCKS


@cached
def charter_buildings(rules: ColonyRules) -> list[str]:
    """What a term counts, after what that needs; or where the stock that it counts is made."""
    kinds: list[str] = []
    for goal in rules.goals.values() if rules.charter.enabled else ():
        family, _, key = goal.have.partition(".")
        if family == "built" and key in rules.buildings:
            kinds += [*rules.buildings[key].needs, key]
        elif family == "stock" and key not in NATIVE_STOCKS:
            jobs = {job for job, each in rules.jobs.items() if key in each.gives}
            kinds += [k for k, each in rules.buildings.items() if jobs & set(each.effects.places)]
    return list(dict.fromkeys(kinds))


def to_market(rules: ColonyRules, colony: Colony) -> list[str]:
    """What is still to be laid out or planned before Thalers buy anything, in order."""
    markets = [
        k for k, each in rules.buildings.items() if each.effects.market and not each.upgrades
    ]
    begun = {each.kind for each in colony.sites} | {each.kind for each in colony.plans}
    if amenities(rules, colony.town).market or not begun.isdisjoint(markets):
        return []
    if not any("thalers" in deal.give for deal in rules.trade.deals.values()):
        return []
    for kind in markets:
        if holds(rules, colony, rules.buildings[kind].when):
            first = [each for each in rules.buildings[kind].needs if each not in begun]
            return [*[each for each in first if not standing(rules, colony.town, each)], kind]
    return []

"""The buildings that a Charter's own terms call for."""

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

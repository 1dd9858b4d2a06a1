"""Exploration: the expedition splits into as many parties as it can (X1)."""

from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy.skills import practise
from ploughshare.colony.phases.survey import survey
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler, ids
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules


def play(step: Step) -> list[int]:
    """Gives the areas that were explored."""
    rules, colony = step.rules, step.colony
    if not colony.people.crews["expedition"] or check_open(rules, colony, "exploring"):
        return []
    # Every party sets out at once, so none can build on what another finds this turn.
    bound_for = list(zip(parties(rules, colony), destinations(colony), strict=False))
    explorers: list[Settler] = []
    for party, area in bound_for:
        survey(step, area, ids(party))
        explorers += party
    practise(step, {"exploration": explorers})
    for party, area in bound_for:
        # A party that has a Proficient explorer has one at its head.
        guided, reach = "exploration" in party[0].skills, rules.exploration.areas
        if further := (reach.proficient if guided else reach.plain) - 1:
            _go_on(step, party, area, further)
    return list(step.colony.land.areas)[len(colony.land.areas) :]


def parties(rules: ColonyRules, colony: Colony) -> list[list[Settler]]:
    """The settlers of each party. Proficient explorers are spread, and mercenaries fill up."""
    settlers = sorted(
        colony.people.crews["expedition"], key=lambda s: "exploration" not in s.skills
    )
    count = party_count(rules, colony, colony.moon.mercenaries.get("explore", 0))
    return [settlers[first::count] for first in range(count)]


def party_count(rules: ColonyRules, colony: Colony, mercenaries: int) -> int:
    settlers = colony.people.counts["expedition"]
    by_size = (settlers + mercenaries) // rules.exploration.party
    return min(settlers, by_size, len(colony.land.frontier))


def destinations(colony: Colony) -> list[int]:
    """Where parties go, in order: the player's aims, then the nearest."""
    frontier = colony.land.frontier
    if not colony.aims:
        return list(frontier)
    aims = [area for area in colony.aims if area in frontier]
    if colony.finds and frontier:
        # A hint can point beyond the frontier, and a party that follows it makes its way there.
        aims = list(dict.fromkeys([colony.land.towards(aim) for aim in colony.aims]))
    return aims + [area for area in frontier if area not in aims]


def _go_on(step: Step, party: list[Settler], area: int, further: int) -> None:
    """A further area is one that the player named, or else one beside the last."""
    for _ in range(further):
        colony = step.colony
        ahead = destinations(colony)
        if not ahead:
            return
        beside = [each for each in ahead if each in colony.land.beside(area)]
        area = beside[0] if beside and ahead[0] not in colony.aims else ahead[0]
        survey(step, area, ids(party))

"""The score (T5)."""

from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


def score_by_source(rules: ColonyRules, colony: Colony) -> dict[str, tuple[int, int]]:
    """For each part of the score, how many there are and what each is worth."""
    worth = rules.charter.score
    return {
        "settlers": (colony.size, worth.settler),
        "harvest": (colony.stores.harvest, worth.harvest),
        "thalers": (colony.stores.thalers, worth.thaler),
        "deaths": (colony.deaths, worth.death),
    }


def score(rules: ColonyRules, colony: Colony) -> int | None:
    if not rules.charter.enabled:
        return None
    return sum(count * worth for count, worth in score_by_source(rules, colony).values())

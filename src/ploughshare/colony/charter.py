"""The Charter and the score (T5)."""

from typing import Literal

from msgspec import Struct

from ploughshare.colony.state import Colony
from ploughshare.rules import ColonyRules


class Term(Struct, frozen=True):
    what: Literal["settlers", "harvest", "thalers", "governor"]
    need: int
    have: int

    @property
    def met(self) -> bool:
        return self.have >= self.need


def terms(rules: ColonyRules, colony: Colony) -> tuple[Term, ...]:
    """What the Charter asks, beside what the colony has."""
    charter = rules.charter
    # Once Investment has ended, what counts is who was in office then.
    cut_short = colony.ending is not None and colony.ending != colony.charter
    still_open = colony.stage in ("work", "investment") or cut_short
    governed = colony.people.governor is not None if still_open else colony.moon.governed
    asked = (
        Term("settlers", charter.settlers, colony.size),
        Term("harvest", charter.harvest, colony.stores.harvest),
        Term("thalers", charter.thalers, colony.stores.thalers),
        Term("governor", int(charter.governor), int(governed)),
    )
    return tuple([term for term in asked if term.need])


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

"""The terms of the Charter (T5)."""

from msgspec import Struct

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


class Term(Struct, frozen=True):
    what: str
    """The goal's key."""
    need: int
    have: int

    @property
    def met(self) -> bool:
        return self.have >= self.need


def terms(rules: ColonyRules, colony: Colony) -> tuple[Term, ...]:
    """What the Charter asks, beside what the colony has."""
    scope = Scope(rules, colony)
    return tuple(
        [
            Term(key, need, scope.number(goal.have))
            for key, goal in rules.goals.items()
            if (need := scope.number(goal.need))
        ]
    )

"""A prototype's best plan and its exact value, or past the stated size an estimate."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.prototypes.estimate import Estimate, estimate
from ploughshare.muster.prototypes.plan import Plan, best_plan
from ploughshare.muster.prototypes.tables import Tables, WhatIf
from ploughshare.muster.solver import TooLarge
from ploughshare.rules.prototypes import PrototypeRules

MOST_STEPS_TOLD = 150_000_000
"""Past this `solve` leaves out the secrets, which take about twice as long as the value."""


class Solution(NamedTuple):
    life: Fraction
    value: Fraction
    plan: Plan
    steps: int
    """How much work the value took."""


def solve(rules: PrototypeRules, life: Fraction) -> Solution | Estimate:
    try:
        tables = Tables(rules, life)
        return Solution(life, tables.value(), best_plan(tables), tables.steps)
    except TooLarge as error:
        cause = error.faults[0].problem
    return estimate(rules, life, cause)


def value_if(rules: PrototypeRules, life: Fraction, what_if: WhatIf) -> Fraction | None:
    """None past the exact solver's size."""
    with suppress(TooLarge):
        return Tables(rules, life, what_if).value()
    return None


def secrets_worth(rules: PrototypeRules, solution: Solution) -> Fraction | None:
    """What being told each raid's turn, and whether it comes, would add."""
    if rules.raid_turn_known:
        return Fraction(0)
    if solution.steps > MOST_STEPS_TOLD:
        return None
    told = value_if(rules, solution.life, WhatIf(told="when"))
    return None if told is None else told - solution.value

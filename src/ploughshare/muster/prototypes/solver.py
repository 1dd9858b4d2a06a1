"""A prototype's best plan and its exact value, or past the stated size an estimate."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.prototypes import sums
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
        tables = Tables(rules, life, _at_no_loss(rules))
        return Solution(life, tables.value(), best_plan(tables), tables.steps)
    except TooLarge as error:
        cause = error.faults[0].problem
    return estimate(rules, life, cause)


def _at_no_loss(rules: PrototypeRules) -> WhatIf:
    """Where iron can wait for nothing, it is safer than a plough, and far quicker to solve."""
    can_wait = sums.keeps_iron(rules) and not (rules.forge_limit or rules.chain)
    return WhatIf(ploughs_last=can_wait and rules.plough_scoring == "at_end" and rules.seasons == 1)


def secrets_worth(rules: PrototypeRules, solution: Solution) -> Fraction | None:
    """What being told each raid's turn, and whether it comes, would add."""
    if rules.raid_turn_known:
        return Fraction(0)
    if solution.steps > MOST_STEPS_TOLD:
        return None
    with suppress(TooLarge):
        told = Tables(rules, solution.life, _at_no_loss(rules)._replace(told="when"))
        return told.value() - solution.value
    return None

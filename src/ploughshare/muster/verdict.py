"""What arithmetic can settle about a set of Muster rules. `story.muster` puts it into words."""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from ploughshare.muster import plan as plans
from ploughshare.muster.engine import must_forge_all
from ploughshare.muster.frontier import Frontier, frontier, value_at
from ploughshare.muster.odds import Odds, Prospect
from ploughshare.muster.plan import Plan
from ploughshare.muster.solver import TooLarge, best_plan, most_spears, odds_within_limits
from ploughshare.rules import MusterRules, shipped
from ploughshare.rules.values import HEAD

VARIANTS = ("known-date", "pay-at-horn", "no-banking", "early-sowing", "wild-raid")
USUAL_LIFE = Fraction(3)
"""The price of a life where a figure needs one and none is given. The game itself has none."""
SLIGHT = Fraction(1, 20)
"""A difference below this share of the best Harvest counts as almost nothing."""


class Order(NamedTuple):
    """The same spears, forged at three times."""

    spears: int
    first: Prospect
    in_time: Prospect
    last: Prospect


class DateWorth(NamedTuple):
    """What being told the raid's turn adds: at the chosen price, and at its most."""

    here: Fraction
    most: Fraction
    most_at: Fraction


class Marks(NamedTuple):
    """What the design hopes for, the most important first."""

    real_choice: bool
    paid_ahead: bool
    order_matters: bool
    date_matters: bool
    risk_remains: bool


class Verdict:
    """Raises TooLarge."""

    def __init__(self, rules: MusterRules, life: Fraction = USUAL_LIFE) -> None:
        self.rules, self.life = rules, life
        self.odds = odds_within_limits(rules)
        self.rungs = _frontier_of(replace(rules, name=""))
        self.boldest, self.safest = self.rungs[0], self.rungs[-1]
        self.best = best_plan(self.odds, life)
        self.all_ploughs = plans.arming(rules, lambda turn: 0)
        self.all_spears = plans.arming(rules, lambda turn: rules.iron * turn)
        self.even_split = plans.arming(rules, lambda turn: rules.iron * turn // 2)
        self.mean_raid = min(max(0, ceil(rules.raid_strength.mean)), most_spears(rules))

    def defenders(self, plan: Plan) -> list[int]:
        """How many stand, for each turn on which the raid may come."""
        return [stand.defenders for stand in self.odds.stands(plan)]

    def margin_over(self, plan: Plan) -> tuple[Prospect, Prospect] | None:
        """This plan's prospect and that of a plan which beats it at every price, if one does."""
        own = self.odds.prospect(plan)
        rival = next(rung.prospect for rung in self.rungs if rung.prospect.lost <= own.lost)
        better = rival.harvest >= own.harvest and rival.value(Fraction(1)) > own.value(Fraction(1))
        return (own, rival) if better else None

    @cached_property
    def spears_that_save(self) -> range:
        """Which spears, counting from the first, lessen the expected loss."""
        lost = self.odds.lost_in_all
        saving = [n for n in range(1, most_spears(self.rules) + 1) if lost(n) < lost(n - 1)]
        return range(saving[0], saving[-1] + 1) if saving else range(0)

    @cached_property
    def order(self) -> Order | None:
        """None where there are no spears to forge, or no turn before the raid to forge them in."""
        rules = self.rules
        due = self.best[-1].dates[0]
        if rules.payment == "horn" or due == 1 or not self.spears_that_save:
            return None
        iron, spears = rules.iron, self.defenders(self.best)[due - rules.raid_turn.lowest]
        if not 0 < spears < iron * due:
            spears = min(iron * due // 2, most_spears(rules))
        first = plans.arming(rules, lambda turn: min(spears, iron * turn))
        last = plans.arming(rules, lambda turn: max(0, spears - iron * (rules.turns - turn)))
        return Order(
            spears, *map(self.odds.prospect, (first, plans.just_in_time(rules, spears), last))
        )

    def first_paid(self, plan: Plan) -> int | None:
        """The first turn on which the plan holds iron back from ploughs, for the soonest raid."""
        turns = enumerate(plan[0].allocations, 1)
        return next((turn for turn, each in turns if each.ploughs < self.rules.iron), None)

    def banking_loss(self, plan: Plan) -> Fraction:
        """The Harvest that the plan loses if nothing at all is forged until the raid may come."""
        return self.odds.prospect(plan).harvest - self.odds.prospect(plans.banked(plan)).harvest

    @cached_property
    def banking_is_free(self) -> bool:
        if must_forge_all(self.rules):
            return False
        return not any(self.banking_loss(rung.plan) for rung in self.rungs)

    @cached_property
    def turns_ahead(self) -> int:
        """How long before the soonest raid the best plan has to start paying."""
        first = self.first_paid(self.best)
        if first is None or self.banking_is_free:
            return 0
        return max(0, self.rules.raid_turn.lowest - first)

    @cached_property
    def date_worth(self) -> DateWorth:
        told, secret = self._frontier_if(told=True), self._frontier_if(told=False)

        def worth(life: Fraction) -> Fraction:
            return value_at(told, life) - value_at(secret, life)

        # Both values bend only where a best plan changes, and in the end they run side by side.
        peak = max(sorted(rung.above for rung in (*told, *secret)), key=worth)
        return DateWorth(worth(self.life), worth(peak), peak)

    @cached_property
    def marks(self) -> Marks:
        order = self.order
        return Marks(
            real_choice=bool(self.margin_over(self.all_spears)) and any(self.defenders(self.best)),
            paid_ahead=self.turns_ahead > 0,
            order_matters=order is not None and order.in_time.harvest > order.first.harvest,
            date_matters=not self.rules.raid_turn_known and self.is_notable(self.date_worth.most),
            risk_remains=self.safest.prospect.holds < 1,
        )

    def is_notable(self, harvest: Fraction) -> bool:
        return harvest > 0 and harvest >= SLIGHT * self.boldest.prospect.harvest

    def _frontier_if(self, told: bool) -> Frontier:
        if self.rules.payment == "horn":
            return self.rungs
        return _frontier_of(replace(self.rules, name="", raid_turn_known=told))


def printed() -> MusterRules:
    return _shipped_muster("muster")


def changes(rules: MusterRules, since: MusterRules) -> dict[str, Any]:
    """The rules of play in which two rule sets differ."""
    before = asdict(since)
    return {k: value for k, value in asdict(rules).items() if k not in HEAD and value != before[k]}


def beside(verdict: Verdict) -> tuple[list[Verdict], list[str]]:
    """These rules with each variant's change laid over them, and the names of any too large."""
    solved, too_large = [verdict], []
    for name in VARIANTS:
        varied = replace(verdict.rules, name=name, **changes(_shipped_muster(name), printed()))
        try:
            if changes(varied, verdict.rules):
                solved.append(Verdict(varied, verdict.life))
        except TooLarge:
            too_large.append(name)
    return solved, too_large


def recommended(verdicts: list[Verdict]) -> Verdict:
    """A real choice comes first, then paying ahead, then the most other marks. Ties keep order."""
    return max(verdicts, key=lambda v: (v.marks.real_choice, v.marks.paid_ahead, sum(v.marks)))


@lru_cache(maxsize=16)
def _frontier_of(rules: MusterRules) -> Frontier:
    """Variants share frontiers: one's own is another's with the date told."""
    return frontier(Odds(rules))


def _shipped_muster(name: str) -> MusterRules:
    rules = shipped(name)
    assert isinstance(rules, MusterRules)
    return rules

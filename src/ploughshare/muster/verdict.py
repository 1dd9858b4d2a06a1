"""What arithmetic can settle about a set of Muster rules. `story.muster` puts it into words."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from ploughshare.core.memo import reading
from ploughshare.muster import plan as plans
from ploughshare.muster.engine import must_forge_all
from ploughshare.muster.frontier import Frontier, frontier, value_at
from ploughshare.muster.odds import Odds, Prospect
from ploughshare.muster.plan import Line, Plan
from ploughshare.muster.solver import TooLarge, best_plan, most_spears, odds_within_limits
from ploughshare.rules import MusterRules, shipped
from ploughshare.rules.values import HEAD

VARIANTS = ("known-date", "pay-at-horn", "no-banking", "early-sowing", "wild-raid")
USUAL_LIFE = Fraction(3)
"""The price of a life where a figure needs one and none is given. The game itself has none."""
SLIGHT = Fraction(1, 20)
"""A difference below this share of the best Harvest counts as almost nothing."""
LONG_LEAD = 2
"""A cost paid all at once counts as paid ahead if the raid is this many turns off, on average."""


class Order(NamedTuple):
    """The best plan, against its own spears forged at other times."""

    best: Prospect
    first: Prospect
    late: Prospect
    pressed: bool
    """Whether a raid may come on turn 1, or before there is iron for more than those spears."""

    @property
    def matters(self) -> bool:
        return self.pressed or self.first != self.best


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

    @reading
    def spears_that_save(self) -> range:
        """Which spears, counting from the first, lessen the expected loss."""
        lost = self.odds.lost_in_all
        saving = [n for n in range(1, most_spears(self.rules) + 1) if lost(n) < lost(n - 1)]
        return range(saving[0], saving[-1] + 1) if saving else range(0)

    @reading
    def order(self) -> Order | None:
        """None where the best plan forges no spear."""
        rules, best = self.rules, self.best
        if not any(line.spears for line in best):
            return None
        tried = (best, plans.spears_first(rules, best), plans.a_turn_late(rules, best))
        own, first, late = map(self.odds.prospect, tried)
        pressed = any(
            line.spears >= (1 if line.dates[0] == 1 else rules.iron * line.dates[0])
            for line in best
        )
        return Order(own, first, late, pressed)

    @property
    def banking_is_free(self) -> bool:
        """Whether iron that waits makes as good a plough."""
        return not must_forge_all(self.rules) and self.rules.plough_scoring == "at_end"

    def banking_loss(self, plan: Plan) -> Fraction:
        """The Harvest that the plan loses if nothing at all is forged until the raid may come."""
        return self.odds.prospect(plan).harvest - self.odds.prospect(plans.banked(plan)).harvest

    def paying_turns(self, line: Line) -> list[int]:
        """The turns on which a line gives up Harvest for good."""
        return [
            turn
            for turn, each in enumerate(line.allocations, 1)
            if each.spears or (each.ploughs < self.rules.iron and not self.banking_is_free)
        ]

    @reading
    def _first_payments(self) -> list[tuple[Line, int]]:
        return [(line, turns[0]) for line in self.best if (turns := self.paying_turns(line))]

    @reading
    def turns_ahead(self) -> int:
        """The longest that the best plan has to start paying before the raid can come."""
        return max([0, *(line.dates[0] - first for line, first in self._first_payments)])

    @reading
    def lead(self) -> Fraction:
        """The turns from the best plan's first payment to the raid, on average."""
        chances = self.rules.raid_turn.odds()
        leads = (
            chances[date] * max(0, date - first)
            for line, first in self._first_payments
            for date in line.dates
        )
        return sum(leads, Fraction(0))

    @reading
    def pays_ahead(self) -> bool:
        """Whether the best plan has to pay over several turns, or else long before the raid."""
        return self.lead >= LONG_LEAD or any(len(self.paying_turns(each)) > 1 for each in self.best)

    @reading
    def date_worth(self) -> DateWorth:
        told, secret = self._frontier_if(told=True), self._frontier_if(told=False)

        def worth(life: Fraction) -> Fraction:
            return value_at(told, life) - value_at(secret, life)

        # Both values bend only where a best plan changes, and in the end they run side by side.
        peak = max(sorted(rung.above for rung in (*told, *secret)), key=worth)
        return DateWorth(worth(self.life), worth(peak), peak)

    @reading
    def marks(self) -> Marks:
        return Marks(
            real_choice=bool(self.margin_over(self.all_spears)) and any(self.defenders(self.best)),
            paid_ahead=self.pays_ahead,
            order_matters=self.order is not None and self.order.matters,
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

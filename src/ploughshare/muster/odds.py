"""What a plan comes to, exactly. The raid, income and scoring are those of `arithmetic`.

Sums are kept in whole numbers, which are far quicker than fractions: chances as ways for the
dice to fall, and Harvest in `parts` of a point.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from ploughshare.core.dice import Dice
from ploughshare.muster import arithmetic
from ploughshare.muster.plan import Line, Plan
from ploughshare.rules import MusterRules


class Stand(NamedTuple):
    """How a plan meets a raid on one turn."""

    turn: int
    defenders: int
    secured: int
    """Parts of Harvest that the raid cannot touch: the ploughs, and those of left-over iron."""


class Outcome(Struct, frozen=True):
    harvest: Fraction
    lost: int
    chance: Fraction


class Prospect(Struct, frozen=True):
    """A plan's expected Harvest and settlers lost, and its chance to hold."""

    harvest: Fraction
    lost: Fraction
    holds: Fraction

    def value(self, life: Fraction) -> Fraction:
        return self.harvest - life * self.lost

    def __add__(self, other: "Prospect") -> "Prospect":
        return Prospect(
            self.harvest + other.harvest, self.lost + other.lost, self.holds + other.holds
        )


class Odds:
    """The reckoning for one set of rules. It remembers each sum that it has done."""

    def __init__(self, rules: MusterRules) -> None:
        self.rules = rules
        self.date_ways = _ways(rules.raid_turn)
        self._strength_ways = _ways(rules.raid_strength)
        self.throws = sum(self._strength_ways.values())
        self._chances = self.throws * sum(self.date_ways.values())
        scores = [arithmetic.plough_score(rules, turn) for turn in range(1, rules.turns + 1)]
        self.parts = lcm(*(score.denominator for score in scores))
        self.score = [0, *(int(score * self.parts) for score in scores), 0]
        """A plough's worth by its turn. Iron left after the last turn is worth nothing."""
        self.losses = cache(self._losses)
        self.lost_in_all = cache(self._lost_in_all)
        self.later = cache(self._later)
        self.later_in_all = cache(self._later_in_all)

    def forgone(self, turn: int, iron: int) -> int:
        """What the newest `iron` of this turn and those before it would score as ploughs."""
        if not iron:
            return 0
        whole, rest = divmod(iron, self.rules.iron)
        newest = sum(self.score[turn - whole + 1 : turn + 1])
        return self.rules.iron * newest + rest * self.score[turn - whole]

    def stands(self, plan: Plan) -> list[Stand]:
        return [stand for line in plan for stand in self._stands(line)]

    def prospect(self, plan: Plan) -> Prospect:
        """Of a whole plan, or the share of one that some of its lines give."""
        harvest = lost = holds = 0
        for turn, defenders, secured in self.stands(plan):
            ways = self.date_ways[turn]
            harvest += ways * (secured * self.throws + self.later_in_all(turn, defenders))
            lost += ways * self.lost_in_all(defenders)
            holds += ways * self.losses(defenders)[0]
        return self._prospect(harvest, lost, holds, self._chances)

    def prospect_at(self, stand: Stand) -> Prospect:
        """The prospect once the horn has sounded, with only Strength to roll."""
        turn, defenders, secured = stand
        harvest = secured * self.throws + self.later_in_all(turn, defenders)
        holds = self.losses(defenders)[0]
        return self._prospect(harvest, self.lost_in_all(defenders), holds, self.throws)

    def harvest(self, stand: Stand, lost: int) -> Fraction:
        return Fraction(stand.secured + self.later(stand.turn, lost), self.parts)

    def outcomes(self, plan: Plan) -> list[Outcome]:
        """Every way for the season to end: fewest lost first, then the best Harvest."""
        ways: Counter[tuple[int, Fraction]] = Counter()
        for stand in self.stands(plan):
            for lost, throws in self.losses(stand.defenders).items():
                ways[lost, -self.harvest(stand, lost)] += throws * self.date_ways[stand.turn]
        return [
            Outcome(-harvest, lost, Fraction(count, self._chances))
            for (lost, harvest), count in sorted(ways.items())
        ]

    def _prospect(self, harvest: int, lost: int, holds: int, chances: int) -> Prospect:
        return Prospect(
            Fraction(harvest, chances * self.parts),
            Fraction(lost, chances),
            Fraction(holds, chances),
        )

    def _stands(self, line: Line) -> Iterator[Stand]:
        scored = spears = iron = 0
        for turn, allocation in enumerate(line.allocations, 1):
            scored += allocation.ploughs * self.score[turn]
            spears += allocation.spears
            iron += self.rules.iron - allocation.ploughs - allocation.spears
            if turn < line.dates[0]:
                continue
            if line.called is None:
                defenders = arithmetic.defenders(self.rules.settlers, spears)
                yield Stand(turn, defenders, scored + iron * self.score[turn + 1])
            else:
                yield Stand(turn, line.called, scored - self.forgone(turn, line.called))

    def _losses(self, defenders: int) -> Counter[int]:
        """For each number lost, the throws of Strength that cost so many."""
        throws: Counter[int] = Counter()
        for strength, ways in self._strength_ways.items():
            throws[arithmetic.lost(self.rules.settlers, defenders, strength)] += ways
        return throws

    def _lost_in_all(self, defenders: int) -> int:
        """Settlers lost, summed over every throw."""
        return sum(lost * ways for lost, ways in self.losses(defenders).items())

    def _later(self, turn: int, lost: int) -> int:
        """What the iron that comes after a raid on this turn will score."""
        # While everyone lives, their shares make whole iron: none are carried into the raid.
        scored = shares = 0
        for after in range(turn + 1, self.rules.turns + 1):
            iron, shares = arithmetic.income(self.rules, self.rules.settlers - lost, shares)
            scored += iron * self.score[after]
        return scored

    def _later_in_all(self, turn: int, defenders: int) -> int:
        """`later`, summed over every throw."""
        return sum(self.later(turn, lost) * ways for lost, ways in self.losses(defenders).items())


def _ways(dice: Dice) -> dict[int, int]:
    throws = dice.sides**dice.count
    return {total: int(chance * throws) for total, chance in dice.odds().items()}

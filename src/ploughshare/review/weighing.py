"""Which decisions are played out, how often, and what that shows.

Every option has a first look. Those that seem to matter have a second, and the few that still do
are judged on a third, whose dice had no part in picking them.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil, hypot
from statistics import fmean
from typing import NamedTuple

from ploughshare.bots.counsel.race import Gain
from ploughshare.bots.value import value_for
from ploughshare.bots.value.features import moons_left
from ploughshare.core.memo import reading
from ploughshare.review.course import Course
from ploughshare.review.habits import Case, Other, best_decisions, faults
from ploughshare.review.report import Measure
from ploughshare.review.tasks import Chart, Listing, Look, Results, Task, Trial

DECIDED = 0.05
"""With a chance this near to nought or one, a moon is also judged by the score."""
LEAST_COST = 0.01
"""Below which nothing is reported, however sure."""
_LOOKS = ("first", "second", "third")
_HORIZONS = (3, 6, 8)
_FOR_AN_ANSWER = 4
"""More moons, since what an answer buys is often learnt late."""
_NEAR_THE_END = 5
_PAIRS_A_TASK = 3
_FEWEST_PAIRS = 6
_SURE_WAYS = ("steward", "answer")
_SCORE_TO_CHANCE = 3
"""A share of the score, as a guess at the chance that whole playouts are too few to show."""


class Effort(NamedTuple):
    chart: int
    """Estimates for each moon of the graph."""
    pairs: tuple[int, int, int]
    """In each look: for an option in the first, and for a whole case in the others."""
    cases: tuple[int, int]
    """Of each sort that go on to the second look and the third."""


_FITTED = Effort(1, (3, 12, 60), (12, 4))
_WHOLE = Effort(16, (2, 12, 60), (8, 3))


class Verdict(NamedTuple):
    """What a case's other way would have gained, with its 95% interval."""

    case: Case
    gain: float
    low: float
    high: float


class Weighing:
    """A review as far as its results go. Each stage may be read once those before it are done."""

    def __init__(self, course: Course, results: Results) -> None:
        self.course, self._results = course, results
        self.is_fitted = value_for(course.rules) is not None
        self._effort = _FITTED if self.is_fitted else _WHOLE

    def stages(self) -> Iterator[Sequence[Task]]:
        """Each stage's tasks. A stage is only worked out when it is asked for."""
        openings, rounds = range(len(self.course.openings)), range(self._effort.chart)
        yield [Chart(at, dice) for dice in rounds for at in openings]
        yield [Listing(at) for at in range(len(self.course.decisions))]
        yield _once([t for each in self._others for t in self._trials(each, 0, 1)])
        yield self._cases_trials(chain(*self._suspects), 1)
        yield self._cases_trials([*self._accused, *self._beside_the_steward()], 2)

    @reading
    def chances(self) -> list[float]:
        """At each opening; empty until every one has an estimate."""
        return self._charted("chance")

    @reading
    def usual_score(self) -> float:
        """That was to be expected at the founding, of which any cost in score is a share."""
        return max(1.0, abs(self._charted("score")[0]))

    def judgement(self) -> dict[int, float]:
        """By turn: what the orders gained over the steward's, by the latest look at each."""
        found: dict[int, float] = {}
        # A few whole playouts say too little to be shown.
        looks = (0, 1, 2) if self.is_fitted else (2,)
        for other in [each for each in self._others if each.option.is_stewards]:
            gains = [self._gain(other, look, "chance") for look in looks]
            if done := [each for each in gains if each.pairs]:
                found[other.turn] = found.get(other.turn, 0) - done[-1].mean
        return found

    def verdicts(self) -> list[Verdict]:
        """Of the cases whose third look is done."""
        found = []
        for case in self._accused:
            if all(each.key in self._results for each in self._cases_trials([case], 2)):
                gains = [self._gain(each, 2, case.measure) for each in case.others]
                gain = sum([each.mean for each in gains])
                reach = hypot(*[each.interval[1] - each.mean for each in gains])
                found.append(Verdict(case, gain, gain - reach, gain + reach))
        return found

    def _charted(self, measure: Measure) -> list[float]:
        found = []
        for at in range(len(self.course.openings)):
            keys = [Chart(at, dice).key for dice in range(self._effort.chart)]
            if not (done := [self._results[key] for key in keys if key in self._results]):
                return []
            found.append(fmean([(r.chances if measure == "chance" else r.scores)[0] for r in done]))
        return found

    @reading
    def _others(self) -> list[Other]:
        """Whole playouts are too dear for more than the steward's own way and other answers."""
        return [
            Other(at, decision.colony.turn, number, option)
            for at, decision in enumerate(self.course.decisions)
            if (listed := self._results.get(Listing(at).key))
            for number, option in enumerate(listed.options, 1)
            if self.is_fitted or not option.alternative or option.alternative.way in _SURE_WAYS
        ]

    @reading
    def _suspects(self) -> list[list[Case]]:
        """For each sort of case, those that stand out on a first look."""
        first, most = self.course.openings[0].turn, self._effort.cases[0]
        by_chance = {each: self._promise(each, 0, "chance") for each in self._others}
        by_score = {
            each: self._promise(each, 0, "score")
            for each in self._others
            if not (self.is_fitted and DECIDED < self.chances[each.turn - first] < 1 - DECIDED)
        }
        if len(by_score) > len(by_chance) * 3 / 4:
            best = best_decisions(by_score, "score")
        else:
            best = best_decisions(by_chance, "chance")
        return [
            faults(by_chance, "chance")[:most],
            faults(by_score, "score")[: most // 2],
            best[: most // 3],
        ]

    @reading
    def _accused(self) -> list[Case]:
        most = self._effort.cases[1]

        def promise(case: Case) -> float:
            both = [self._promise(o, look, case.measure) for o in case.others for look in (0, 1)]
            return case.sign * sum(both) / 2

        return [
            case
            for cases, count in zip(self._suspects, (most, most - 1, 1), strict=True)
            for case in sorted(cases, key=promise, reverse=True)[:count]
            if promise(case) > LEAST_COST
        ]

    def _beside_the_steward(self) -> Iterator[Case]:
        """A fault's moons have their judgement from the same playouts as its cost."""
        stewards = {each.decision: each for each in self._others if each.option.is_stewards}
        for case in [each for each in self._accused if each.measure == "chance" and each.sign > 0]:
            if others := [stewards[o.decision] for o in case.others if o.decision in stewards]:
                yield case._replace(others=tuple(others))

    def _promise(self, other: Other, look: int, measure: Measure) -> float:
        """A gain as picking sees it, which no finding reports."""
        gain = self._gain(other, look, measure).mean
        if measure == "score" or self._horizon(other, look):
            return gain
        return (gain + _SCORE_TO_CHANCE * self._gain(other, look, "score").mean) / 2

    def _gain(self, other: Other, look: int, measure: Measure) -> Gain:
        """On all the pairs that this look has played so far."""
        gain, scale = Gain(), 1 if measure == "chance" else self.usual_score
        for given, instead in self._pairs(other, look, self._effort.pairs[look]):
            if given.key not in self._results or instead.key not in self._results:
                break
            both = self._results[given.key], self._results[instead.key]
            was, would = [each.chances if measure == "chance" else each.scores for each in both]
            for before, after in zip(was, would, strict=True):
                gain = gain.plus((after - before) / scale)
        return gain

    def _cases_trials(self, cases: Iterable[Case], look: int) -> list[Trial]:
        return _once(
            [t for c in cases for o in c.others for t in self._trials(o, look, len(c.others))]
        )

    def _trials(self, other: Other, look: int, among: int) -> list[Trial]:
        pairs = self._effort.pairs[look]
        pairs = min(pairs, max(ceil(pairs / among), _FEWEST_PAIRS if look == 2 else 3))
        return [each for pair in self._pairs(other, look, pairs) for each in pair]

    def _pairs(self, other: Other, number: int, pairs: int) -> Iterator[tuple[Trial, Trial]]:
        """The orders as given and the other way, a task's worth at a time."""
        look = Look(_LOOKS[number], self._horizon(other, number))
        step = _PAIRS_A_TASK if look.moons else 1
        for first in range(0, pairs, step):
            dice = range(first, first + step)
            given = Trial(other.decision, 0, None, look, dice)
            yield given, Trial(other.decision, other.number, other.option, look, dice)

    def _horizon(self, other: Other, look: int) -> int | None:
        if not self.is_fitted:
            return None
        colony = self.course.decisions[other.decision].colony
        moons = _HORIZONS[look] + _FOR_AN_ANSWER * (colony.stage not in ("work", "investment"))
        # The value is a poor judge of the last moons, and of what a tax does to growth.
        near_the_end = moons_left(self.course.rules, colony) <= moons + _NEAR_THE_END
        return None if look and (near_the_end or other.kind == "tax") else moons


def _once(trials: list[Trial]) -> list[Trial]:
    return list({each.key: each for each in trials}.values())

"""Which decisions are played out, how often, and what that shows.

Every option has a first look. Those that seem to matter have a second, and the few that still do
are judged on a third, whose dice had no part in picking them. Of hundreds of options, some
will beat the steward's only by the value's error, so a large claim of that sort has a fourth look,
played to the end, which must bear it out.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import ceil, hypot, inf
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
_LOOKS = ("first", "second", "third", "fourth")
_HORIZONS = (3, 6, 8)
_FOR_AN_ANSWER = 4
"""More moons, since what an answer buys is often learnt late."""
_NEAR_THE_END = 5
_PAIRS_A_TASK = 3
_FEWEST_PAIRS = 6
_GRAVE = 0.08
_MOST_GRAVE = 2
_FOR_THE_GRAVE = 3
"""Times the pairs. A habit's are shared among its moons, whose errors add up."""
_BOLD = 0.05
"""A gain over the steward's own orders that calls for the fourth look ..."""
_BORNE_OUT = 0.5
"""... and the share of it that must show there."""
_SURE_WAYS = ("steward", "answer")
_SCORE_TO_CHANCE = 3
"""A share of the score, as a guess at the chance that whole playouts are too few to show."""


class Effort(NamedTuple):
    chart: int
    """Estimates for each moon of the graph."""
    pairs: tuple[int, int, int, int]
    """In each look: for an option in the first, and for a whole case in the others."""
    cases: tuple[int, int]
    """Of each sort that go on to the second look and the third."""


_FITTED = Effort(1, (3, 12, 60, 32), (12, 4))
_WHOLE = Effort(16, (2, 12, 60, 0), (8, 3))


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
        yield self._cases_trials([Case((each,), "chance") for each in self._others], 0)
        yield self._cases_trials(chain(*self._suspects), 1)
        yield self._cases_trials([*self._accused, *self._beside_the_steward()], 2)
        yield self._cases_trials([each.case for each in self._tried() if self._is_bold(each)], 3)

    @reading
    def chances(self) -> list[float]:
        """At each opening; empty until every one has an estimate."""
        return self._charted("chance")

    @reading
    def usual_score(self) -> float:
        """That was to be expected at the founding, of which any cost in score is a share."""
        return max(1.0, abs(self._charted("score")[0]))

    def judgement(self, verdicts: Iterable[Verdict]) -> dict[int, float]:
        """By turn: what the orders gained over the steward's, by the latest look that tells."""
        found: dict[int, float] = {}
        proved = {o.decision for v in verdicts if v.low * v.high > 0 for o in v.case.others}
        for other in [each for each in self._others if each.option.is_stewards]:
            # Whole playouts vary too much to be shown, unless they have proved something.
            looks = [look for look in (0, 1, 2) if self._horizon(other, look)]
            looks += [2] * (other.decision in proved)
            gains = [self._gain(other, look, "chance") for look in looks]
            if done := [each for each in gains if each.pairs]:
                found[other.turn] = found.get(other.turn, 0) - done[-1].mean
        return found

    def verdicts(self) -> list[Verdict]:
        """Of the cases whose looks are all done, and agree."""
        return [each for each in self._tried() if not self._is_bold(each) or self._holds(each)]

    def _tried(self) -> list[Verdict]:
        return list(filter(None, [self._verdict(case, 2) for case in self._accused]))

    def _verdict(self, case: Case, look: int) -> Verdict | None:
        if any(each.key not in self._results for each in self._cases_trials([case], look)):
            return None
        gains = [self._gain(each, look, case.measure) for each in case.others]
        gain = sum([each.mean for each in gains])
        reach = hypot(*[each.interval[1] - each.mean for each in gains])
        # A habit can throw the same game away in moon after moon.
        most = 1 if case.measure == "chance" else inf
        return Verdict(case, *[min(most, each) for each in (gain, gain - reach, gain + reach)])

    def _is_bold(self, verdict: Verdict) -> bool:
        case, other = verdict.case, verdict.case.others[0]
        if case.measure != "chance" or case.sign < 0 or other.option.is_towards_steward:
            return False
        return verdict.low > 0 and verdict.gain > _BOLD and bool(self._horizon(other, 2))

    def _holds(self, verdict: Verdict) -> bool:
        to_the_end = self._verdict(verdict.case, 3)
        return bool(to_the_end and to_the_end.gain > _BORNE_OUT * verdict.gain)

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

        accused = [
            case
            for cases, count in zip(self._suspects, (most, most - 1, 1), strict=True)
            for case in sorted(cases, key=promise, reverse=True)[:count]
            if promise(case) > LEAST_COST
        ]
        grave = [c for c in accused[:_MOST_GRAVE] if c.sign > 0 and promise(c) > _GRAVE]
        return [each._replace(is_grave=self.is_fitted and each in grave) for each in accused]

    def _beside_the_steward(self) -> Iterator[Case]:
        """A fault's moons have their judgement from the same playouts as its cost."""
        stewards = {each.decision: each for each in self._others if each.option.is_stewards}
        for case in [each for each in self._accused if each.measure == "chance" and each.sign > 0]:
            if others := [stewards[o.decision] for o in case.others if o.decision in stewards]:
                yield case._replace(others=tuple(others))

    def _promise(self, other: Other, look: int, measure: Measure) -> float:
        """A gain as picking sees it, which no finding reports."""
        gain = self._gain(other, look, measure).mean
        if measure == "chance" and not self._horizon(other, look):
            gain = (gain + _SCORE_TO_CHANCE * self._gain(other, look, "score").mean) / 2
        # The steward is more often right than a look that seems to beat it.
        return gain if gain < 0 or other.option.is_towards_steward else gain / 2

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
        usual, trials = self._effort.pairs[look], []
        for case in cases:
            share = ceil(usual * (_FOR_THE_GRAVE if case.is_grave else 1) / len(case.others))
            pairs = min(usual, max(share, _FEWEST_PAIRS if look == 2 else 3))
            trials += [each for other in case.others for each in self._trials(other, look, pairs)]
        return _once(trials)

    def _trials(self, other: Other, look: int, pairs: int) -> list[Trial]:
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
        if not self.is_fitted or look == len(_HORIZONS):
            return None
        colony = self.course.decisions[other.decision].colony
        moons = _HORIZONS[look] + _FOR_AN_ANSWER * (colony.stage not in ("work", "investment"))
        # The value is a poor judge of the last moons.
        near_the_end = moons_left(self.course.rules, colony) <= moons + _NEAR_THE_END
        return None if look and near_the_end else moons


def _once(trials: list[Trial]) -> list[Trial]:
    return list({each.key: each for each in trials}.values())

"""What a study's records show. A tester's seasons are averaged first: the tester is the unit."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from statistics import fmean, median
from typing import Literal, NamedTuple

from msgspec import Struct

from ploughshare.core.raid import chance_to_hold
from ploughshare.playtest import estimates, questions
from ploughshare.playtest.estimates import ALPHA, ROUNDING_SPREAD, Contrast, Estimate
from ploughshare.playtest.study import PlayedSeason, Records, Study
from ploughshare.rules import MusterRules

Histories = Sequence[Sequence[PlayedSeason]]
"""For each tester, their seasons in the order of play."""


class Measure(NamedTuple):
    label: str
    of: Callable[[PlayedSeason], float | None]
    is_rating: bool = False

    @property
    def least_spread(self) -> float:
        return ROUNDING_SPREAD if self.is_rating else 0


def _thinking(season: PlayedSeason) -> float | None:
    # The median, so that a break for tea is not taken for thought.
    timed = [made.seconds for made in season.allocations if made.seconds is not None]
    return median(timed) if timed else None


def _rated(question: questions.Question) -> Measure:
    return Measure(question.label, attrgetter(f"ratings.{question.key}"), is_rating=True)


WEIGHT = _rated(questions.WEIGHTY)
"""The one measure that the verdict rests on, fixed before anyone plays."""
RATINGS = (WEIGHT, *map(_rated, questions.BEFORE))
MEASURES = (
    *RATINGS,
    Measure("Harvest Score", attrgetter("record.harvest")),
    Measure("Settlers lost", attrgetter("record.lost")),
    Measure("Unspent iron", attrgetter("record.unspent_iron")),
    Measure("Defenders", attrgetter("defenders")),
    Measure("Seconds over a turn", _thinking),
    Measure("Seconds at the horn", attrgetter("horn_seconds")),
)


class Verdict(Struct, frozen=True):
    """How weighty the muster felt under the first variant, against one other."""

    other: str
    finding: Literal["not_enough", "weightier", "lighter", "no_difference"]
    contrast: Contrast
    first_seasons: Contrast
    """Between testers, before any had met another variant."""
    group_needed: int


class Safety(Struct, frozen=True):
    """Who mustered enough Defenders to hold whatever the dice showed."""

    possible: bool
    testers: int
    at_first: int
    at_last: int


def histories(records: Records) -> Histories:
    played = records.by_tester()
    return [played[each.id] for each in records.testers if played[each.id] and not each.left_out]


def alpha_of(study: Study) -> float:
    """Several verdicts share one 5% chance of a false finding (Bonferroni)."""
    return ALPHA / (len(study.variants) - 1)


def scores(testers: Histories, measure: Measure, variant: str) -> list[float]:
    """One number for each tester who has any."""
    return [fmean(seen) for each in testers if (seen := _seen(each, measure, variant))]


def average(testers: Histories, measure: Measure, variant: str) -> Estimate | None:
    found = estimates.mean(scores(testers, measure, variant), measure.least_spread)
    if found is None or found.interval is None:
        return found
    low, high = found.interval
    possible = (max(low, 1), min(high, 7)) if measure.is_rating else (max(low, 0), high)
    return Estimate(found.value, possible)


def contrast(
    study: Study, testers: Histories, measure: Measure, other: str, alpha: float = ALPHA
) -> Contrast:
    """The first variant minus another: within each tester, where the design allows."""
    tested = study.names[0]
    if study.seasons == 1:
        return _between(testers, measure, tested, other, alpha)
    by_order: dict[str, list[float]] = {tested: [], other: []}
    for seasons in testers:
        ours, theirs = _seen(seasons, measure, tested), _seen(seasons, measure, other)
        if ours and theirs:
            met_first = next(each.variant for each in seasons if each.variant in by_order)
            by_order[met_first].append(fmean(ours) - fmean(theirs))
    return estimates.crossover(by_order[tested], by_order[other], alpha, measure.least_spread)


def verdicts(study: Study, testers: Histories) -> list[Verdict]:
    return [_verdict(study, testers, other) for other in study.names[1:]]


def more_needed(study: Study, found: Sequence[Verdict]) -> int:
    """How many more testers must finish before every verdict can be given."""
    if study.seasons > 1:
        return max(
            sum(max(0, each.group_needed - size) for size in each.contrast.groups) for each in found
        )
    # Here a tester plays one variant, and newcomers are dealt out to all of them.
    needed = max((each.group_needed for each in found if each.finding == "not_enough"), default=0)
    sizes = [found[0].contrast.groups[0], *(each.contrast.groups[1] for each in found)]
    return sum(max(0, needed - size) for size in sizes)


def safety(testers: Histories, rules: MusterRules) -> Safety:
    def safe(defenders: int) -> bool:
        return chance_to_hold(defenders, rules.raid_strength) == 1

    musters = [[safe(s.defenders) for s in each if s.variant == rules.name] for each in testers]
    met = [each for each in musters if each]
    first, last = sum(each[0] for each in met), sum(each[-1] for each in met)
    return Safety(safe(rules.settlers), len(met), first, last)


def _seen(seasons: Sequence[PlayedSeason], measure: Measure, variant: str) -> list[float]:
    values = (measure.of(season) for season in seasons if season.variant == variant)
    return [value for value in values if value is not None]


def _between(testers: Histories, measure: Measure, one: str, other: str, alpha: float) -> Contrast:
    ours, theirs = scores(testers, measure, one), scores(testers, measure, other)
    return estimates.between(ours, theirs, alpha, measure.least_spread)


def _verdict(study: Study, testers: Histories, other: str) -> Verdict:
    alpha = alpha_of(study)
    found = contrast(study, testers, WEIGHT, other, alpha)
    firsts = _between([each[:1] for each in testers], WEIGHT, study.names[0], other, ALPHA)
    needed = estimates.group_needed(found, alpha)
    interval = found.difference.interval if found.difference else None
    if interval is None or min(found.groups) < needed:
        return Verdict(other, "not_enough", found, firsts, needed)
    if interval[0] <= 0 <= interval[1]:
        return Verdict(other, "no_difference", found, firsts, needed)
    return Verdict(other, "weightier" if interval[0] > 0 else "lighter", found, firsts, needed)

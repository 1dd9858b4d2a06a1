"""What a study's records show. A tester's seasons are averaged first: the tester is the unit."""

from collections.abc import Sequence
from itertools import chain
from math import inf
from statistics import fmean
from typing import Literal

from msgspec import Struct

from ploughshare.core.raid import chance_to_hold
from ploughshare.playtest.orders import orders
from ploughshare.playtest.results import estimates, measures
from ploughshare.playtest.results.estimates import ALPHA, Contrast, Estimate
from ploughshare.playtest.results.measures import Measure
from ploughshare.playtest.study import Played, PlayedGame, PlayedSeason, Records, Study
from ploughshare.rules import MusterRules

Histories = Sequence[Sequence[Played]]
"""For each tester, their seasons in the order of play."""
_BOUNDS = {"rating": (1, 7), "share": (0, 1)}


class Verdict(Struct, frozen=True):
    """The main measure under the first variant, against one other."""

    other: str
    finding: Literal["not_enough", "higher", "lower", "no_difference"]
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
    values = scores(testers, measure, variant)
    if measure.kind == "share" and set(values) <= {0, 1}:
        return estimates.share(round(sum(values)), len(values))
    found = estimates.mean(values, measure.least_spread)
    if found is None or found.interval is None:
        return found
    # Hunger can take a Harvest below nothing.
    least, most = _BOUNDS.get(measure.kind, (0 if min(values) >= 0 else -inf, inf))
    return Estimate(found.value, (max(found.interval[0], least), min(found.interval[1], most)))


def contrast(
    study: Study, testers: Histories, measure: Measure, other: str, alpha: float = ALPHA
) -> Contrast:
    """The first variant minus another: within each tester, where the design allows."""
    tested = study.names[0]
    if study.seasons == 1:
        return _between(testers, measure, tested, other, alpha)
    by_places: dict[tuple[int, int], list[float]] = {}
    for seasons in testers:
        ours, theirs = _seen(seasons, measure, tested), _seen(seasons, measure, other)
        if ours and theirs:
            met = [each.variant for each in seasons]
            places = met.index(tested), met.index(other)
            by_places.setdefault(places, []).append(fmean(ours) - fmean(theirs))
    first = [each for (at, then), each in by_places.items() if at < then]
    second = [each for (at, then), each in by_places.items() if at > then]
    dealt = {(row.index(tested), row.index(other)) for row in orders(study)}
    if by_places.keys() == dealt and any(each[1:] for each in by_places.values()):
        return estimates.across_orders(first, second, alpha, measure.least_spread)
    # Until every order has a tester, all that can be told apart is which of the two came first.
    return estimates.crossover([*chain(*first)], [*chain(*second)], alpha, measure.least_spread)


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


def by_horn(testers: Histories) -> list[Histories]:
    """The games as they were answered for at the first horn, the second, and so on."""
    games = [[each for each in own if isinstance(each, PlayedGame)] for own in testers]
    most = max((len(each.later_horns) for own in games for each in own), default=0)
    later = [
        [[g.at_horn(g.later_horns[n]) for g in own if n < len(g.later_horns)] for own in games]
        for n in range(most)
    ]
    return [games, *later]


def safety(testers: Histories, rules: MusterRules) -> Safety:
    def safe(defenders: int) -> bool:
        return chance_to_hold(defenders, rules.raid_strength) == 1

    musters = [
        [safe(s.defenders) for s in each if isinstance(s, PlayedSeason) and s.variant == rules.name]
        for each in testers
    ]
    met = [each for each in musters if each]
    first, last = sum(each[0] for each in met), sum(each[-1] for each in met)
    return Safety(safe(rules.settlers), len(met), first, last)


def _seen(seasons: Sequence[Played], measure: Measure, variant: str) -> list[float]:
    values = (measure.of(season) for season in seasons if season.variant == variant)
    return [value for value in values if value is not None]


def _between(testers: Histories, measure: Measure, one: str, other: str, alpha: float) -> Contrast:
    ours, theirs = scores(testers, measure, one), scores(testers, measure, other)
    yes_or_no = measure.kind == "share" and {*ours, *theirs} <= {0, 1}
    compare = estimates.between_shares if yes_or_no else estimates.between
    return compare(ours, theirs, alpha, measure.least_spread)


def _verdict(study: Study, testers: Histories, other: str) -> Verdict:
    alpha, measure = alpha_of(study), measures.main(study)
    found = contrast(study, testers, measure, other, alpha)
    firsts = _between([each[:1] for each in testers], measure, study.names[0], other, ALPHA)
    needed = estimates.group_needed(
        found, alpha, measure.worth, measure.assumed_spread(found.within)
    )
    interval = found.difference.interval if found.difference else None
    if interval is None or min(found.groups) < needed:
        return Verdict(other, "not_enough", found, firsts, needed)
    if interval[0] <= 0 <= interval[1]:
        return Verdict(other, "no_difference", found, firsts, needed)
    return Verdict(other, "higher" if interval[0] > 0 else "lower", found, firsts, needed)

"""Estimates as they are printed, in the terminal and in reports alike."""

from collections import Counter
from math import isinf

from ploughshare.colony.events import CAUSES
from ploughshare.lab.estimates import Estimate
from ploughshare.lab.tally import Tally
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.effects import Leave
from ploughshare.story.text import words
from ploughshare.story.text.grammar import bare, capital


def percent(share: float) -> str:
    return f"{share:.1%}"


def rate(estimate: Estimate) -> str:
    return f"{percent(estimate.value)} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def mean(estimate: Estimate) -> str:
    return _ranged(estimate, "z.0f")


def change(estimate: Estimate) -> str:
    return _ranged(estimate, "+z.0f" if abs(estimate.value) >= 10 else "+z.1f")


def points(estimate: Estimate) -> str:
    """A change in a rate, in percentage points."""
    return change(Estimate(*(100 * each for each in estimate)))


def success(tally: Tally) -> str:
    """What the tally's win rate is a rate of."""
    charter = capital(bare(words.noun(tally.rules, "charter")))
    return f"{charter} won" if tally.judged else "Still standing"


def partings(tally: Tally) -> dict[str, float]:
    """Settlers a game, by how they were lost, the commonest first."""
    lost: Counter[str] = Counter()
    for cause, count in tally.partings.items():
        lost[_how_lost(tally.rules, cause)] += count
    return {how: count / tally.games for how, count in lost.most_common()}


def _how_lost(rules: ColonyRules, cause: str) -> str:
    """An event goes by its name unless it only kills, and has words of its own for that."""
    event = rules.events.get(cause.removeprefix("events."))
    only_kills = event and not any(isinstance(effect, Leave) for _, effect in event.effects())
    if cause in CAUSES or (event and only_kills and event.death != "died"):
        return words.departure_words(rules, cause)
    return f"lost to “{words.cause_name(rules, cause)}”"


def terms_missed(tally: Tally) -> list[tuple[str, int]]:
    return [(words.record_name(tally.rules, "goals", k), n) for k, n in tally.unmet.most_common()]


def _ranged(estimate: Estimate, form: str) -> str:
    value, low, high = (format(each, form).replace("-", "−") for each in estimate)
    return value if isinf(estimate.low) else f"{value} ({low} to {high})"

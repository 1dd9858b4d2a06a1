"""Balanced orders of play, so that practice and boredom favour no variant."""

import secrets
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from ploughshare.playtest.study import Played, Records, Study, Tester


def orders(study: Study) -> list[tuple[str, ...]]:
    """A Williams design: each variant is equally often in each place, and after each other one.

    Testers with more seasons than variants go round their order again.
    """
    names, count = study.names, len(study.variants)
    zigzag = [(place + 1) // 2 if place % 2 else -place // 2 for place in range(count)]
    rows = [[names[(start + step) % count] for step in zigzag] for start in range(count)]
    if count % 2 and study.seasons > 1:
        rows += [row[::-1] for row in rows]
    return [tuple(islice(cycle(row), study.seasons)) for row in rows]


def course(study: Study, tester: Tester, played: Sequence[Played]) -> tuple[str, ...]:
    """The variants that they have played, and then those that they are still owed.

    On paper a tester may have been given another variant than their order's. They go on in the
    order that fits best, less what they have had out of turn.
    """
    met = [season.variant for season in played]
    owed = list(orders(study)[followed(study, tester, played)])
    for variant in met:
        if variant in owed:
            owed.remove(variant)
    return (*met, *owed)[: study.seasons]


def followed(study: Study, tester: Tester, played: Sequence[Played]) -> int:
    """The order that their seasons kept to for longest: the one they were dealt, if any did."""
    rows = orders(study)

    def fit(order: int) -> tuple[list[bool], bool]:
        kept = [season.variant == name for season, name in zip(played, rows[order], strict=False)]
        return kept, order == tester.order

    return max(range(len(rows)), key=fit)


def uses(records: Records) -> list[int]:
    """How many of the testers who count have each order."""
    study, played = records.study, records.by_tester()
    counted = (tester for tester in records.testers if not tester.left_out)
    used = Counter(followed(study, tester, played[tester.id]) for tester in counted)
    return [used[order] for order in range(len(orders(study)))]


def next_order(records: Records) -> int:
    """The least used, by lot among equals, so that nobody chooses who gets which.

    A study's site knows of no other tester, so there it is by lot among them all.
    """
    used = uses(records)
    return secrets.choice([order for order, count in enumerate(used) if count == min(used)])

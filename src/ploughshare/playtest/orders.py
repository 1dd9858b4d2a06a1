"""Balanced orders of play, so that practice and boredom favour no variant."""

import secrets
from collections import Counter
from collections.abc import Iterable
from itertools import cycle, islice

from ploughshare.playtest.study import Study, Tester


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


def next_order(study: Study, testers: Iterable[Tester]) -> int:
    """The least used, by lot among equals, so that nobody chooses who gets which."""
    used = Counter(tester.order for tester in testers if not tester.left_out)
    uses = [used[order] for order in range(len(orders(study)))]
    return secrets.choice([order for order, count in enumerate(uses) if count == min(uses)])

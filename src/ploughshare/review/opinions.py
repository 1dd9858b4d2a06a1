"""Counsel's second opinion, as work for a run."""

import time
from collections.abc import Generator

from ploughshare.bots.counsel.opinion import Opinion, opinion
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules


def opinions(rules: ColonyRules, colony: Colony, seconds: float) -> Generator[Opinion]:
    """How far it has come, this often, and last its answer."""
    until = time.monotonic() + seconds
    for so_far in opinion(rules, colony):
        if so_far.progress >= 1 or time.monotonic() >= until:
            yield so_far
            until = time.monotonic() + seconds

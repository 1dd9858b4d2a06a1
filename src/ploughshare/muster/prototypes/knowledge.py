"""What the player knows of the raids that are still to come.

The raids' turns are independent, so all that matters of the past is which have not come yet.
"""

from fractions import Fraction
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from ploughshare.muster.verdict import LONG_LEAD
from ploughshare.rules.prototypes import PrototypeRules, Raid

Told = Literal["nothing", "whether", "when"]
"""What is told of each raid as a season starts."""


class Threat(NamedTuple):
    """A raid that may yet come this season."""

    place: int
    turn: int = 0
    """If it has been told."""
    sure: bool = False
    """Told that it will come."""


Threats = tuple[Threat, ...]


def tellings(rules: PrototypeRules, told: Told) -> list[tuple[Threats, Fraction]]:
    """Each way for a season to open, with its chance."""
    each_raid = [_tellings(place, raid, told) for place, raid in enumerate(rules.all_raids)]
    return [
        (tuple(each for each, _ in way if each), prod((p for _, p in way), start=Fraction(1)))
        for way in product(*each_raid)
    ]


def _tellings(place: int, raid: Raid, told: Told) -> list[tuple[Threat | None, Fraction]]:
    dates = raid.dates
    never = dates.get(0, Fraction(0))
    if told == "when" or never == 1:
        return [(Threat(place, turn, True) if turn else None, p) for turn, p in dates.items()]
    if told == "whether" and never:
        return [(None, never), (Threat(place, sure=True), 1 - never)]
    return [(Threat(place), Fraction(1))]


def hazard(raid: Raid, threat: Threat, turn: int) -> Fraction:
    """The chance that it comes on this turn of the season, since it has not come before."""
    if threat.turn:
        return Fraction(threat.turn == turn)
    dates = raid.dates
    left = sum(p for date, p in dates.items() if date >= turn or not (date or threat.sure))
    return dates.get(turn, Fraction(0)) / left


def is_near(raid: Raid, threat: Threat, turn: int) -> bool:
    """Whether it can come on this turn, and is on average less than `LONG_LEAD` turns off."""
    dates = {threat.turn: Fraction(1)} if threat.turn else raid.dates
    leads = (p * (date - turn - LONG_LEAD) for date, p in dates.items() if date >= turn)
    return turn in dates and sum(leads) < 0


def outlasting(rules: PrototypeRules, threats: Threats, turn: int) -> Threats:
    """Those that may still come after this turn of the season."""
    raids = rules.all_raids
    return tuple(each for each in threats if (each.turn or raids[each.place].turn.highest) > turn)


def without(threats: Threats, gone: Threat) -> Threats:
    return tuple(each for each in threats if each != gone)

"""The four-line record that ends a season (M9). There is no combined score (M10)."""

from fractions import Fraction

from msgspec import Struct

from ploughshare.muster.arithmetic import plough_score
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.season import Season
from ploughshare.rules import MusterRules


class Record(Struct, frozen=True):
    harvest: Fraction
    survivors: int
    lost: int
    unspent_iron: int


def record(rules: MusterRules, season: Season) -> Record:
    harvest = sum((plough_score(rules, turn) for turn in season.ploughs), Fraction(0))
    unspent = season.iron
    # Paying at the horn is scored as printed, since it goes with no addition but names.
    if isinstance(season, PrototypeSeason) and rules.payment == "forge":
        harvest, unspent = Fraction(season.score, rules.turns), unspent + season.iron_lost
    return Record(harvest, season.settlers, rules.settlers - season.settlers, unspent)

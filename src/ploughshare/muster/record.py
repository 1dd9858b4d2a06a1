"""The four-line record that ends a season (M9). There is no combined score (M10)."""

from fractions import Fraction

from msgspec import Struct

from ploughshare.muster.arithmetic import plough_score
from ploughshare.muster.season import Season
from ploughshare.rules import MusterRules


class Record(Struct, frozen=True):
    harvest: Fraction
    survivors: int
    lost: int
    unspent_iron: int


def record(rules: MusterRules, season: Season) -> Record:
    harvest = sum((plough_score(rules, turn) for turn in season.ploughs), Fraction(0))
    return Record(harvest, season.settlers, rules.settlers - season.settlers, season.iron)

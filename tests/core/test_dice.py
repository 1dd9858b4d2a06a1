from fractions import Fraction

import icepool
import pytest

from ploughshare.core.dice import Dice, parse_dice
from ploughshare.core.raid import chance_to_hold


@pytest.mark.parametrize(
    "dice", [Dice(1, 4, 6), Dice(2, 6), Dice(11, 6, 3), Dice(3, 1, -5)], ids=str
)
def test_odds_agree_with_icepool(dice):
    theirs = dice.count @ icepool.d(dice.sides) + dice.bonus
    odds = {total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items()}
    assert dice.odds() == odds
    assert (dice.lowest, dice.highest, dice.mean) == (min(odds), max(odds), theirs.mean())
    for defence in range(dice.lowest - 3, dice.highest + 3):
        assert chance_to_hold(defence, dice) == theirs.probability("<=", defence)


@pytest.mark.parametrize(
    ("text", "tidy"), [("2d6", "2d6"), (" 1D4 + 6 ", "1d4+6"), ("d6", "1d6"), ("3d8−1", "3d8-1")]
)
def test_dice_are_read_as_people_write_them(text, tidy):
    assert str(parse_dice(text)) == tidy


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not dice"),
        ("1 2d6", "not dice"),
        ("2d6+", "not dice"),
        ("0d6", "1 to 100 dice"),
        ("101d6", "1 to 100 dice"),
        ("2d0", "1 to 100 sides"),
        ("2d6-1001", "at most 1000"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_dice(text)


def test_the_odds_of_thousands_of_dice_are_exact():
    # 4,001 dice have no middle total, so exactly half the throws are at or below 14,003.
    assert Dice(4001, 6).chance_of_at_most(14_003) * 2 == 1

"""D1 and D2: which difficulty comes."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from tests.support.game import Game

TABLE = [
    ("pests", "drought", "campaign"),
    ("storms", "camp", "disease"),
    ("pirates", "fire", "strife"),
]


def came(game, first, second=1):
    seconds = dict.fromkeys(["difficulty_small", "difficulty_medium", "difficulty_large"], second)
    effects = {"disease": (1, 2), "pirates": 1, "fire": 1, "strife": 1}
    game.gather().do(do.EndInvestment(), difficulty_size=first, **seconds, **effects)
    return game.one(told.DifficultyCame).difficulty


@pytest.mark.parametrize(("first", "second"), list(product(range(1, 7), repeat=2)))
def test_d1_every_pair_of_faces(first, second):
    assert came(Game(), first, second) == TABLE[(first - 1) // 2][(second - 1) // 2]


def weather(faces):
    """What these size dice bring, turn by turn: Large, quiet (-) or something smaller (s)."""
    game = Game(turn=14, spears=16, food=500).threaten(horn_year=9)
    return "".join({"pirates": "L", "quiet": "-"}.get(came(game, int(face)), "s") for face in faces)


@pytest.mark.parametrize(
    ("faces", "turns"),
    [("51565", "Ls--L"), ("65565655", "LL-----L"), ("531335", "LssssL"), ("5155556", "Ls--LL-")],
)
def test_d2_large_difficulties_are_barred_for_a_while(faces, turns):
    assert weather(faces) == turns


def test_d2_in_the_long_run_four_turns_in_21_are_large_and_one_in_7_quiet():
    # Play falls into like spells, each begun with no bar in force or to come. The long-run shares
    # are the expected counts in a spell over its expected length.
    spells = {"1": "s", "5155": "Ls--", "5555555": "LL-----"}
    chances = [Fraction(2, 3), Fraction(1, 3) * Fraction(2, 3), Fraction(1, 3) ** 2]
    expected = Counter()
    for (faces, turns), chance in zip(spells.items(), chances, strict=True):
        played = weather(faces + "55")
        assert played == turns + "LL"
        expected["turns"] += chance * len(faces)
        expected["large"] += chance * played[:-2].count("L")
        expected["quiet"] += chance * played.count("-") * Fraction(1, 3)
    assert expected["large"] / expected["turns"] == Fraction(4, 21)
    assert expected["quiet"] / expected["turns"] == Fraction(1, 7)

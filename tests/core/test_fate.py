from collections import Counter

import pytest

from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.core.questions import Aids, LeftToFate, Picked, TableFate, Typed, Unanswered
from ploughshare.core.raid import Battle, BattleResult

MANY = Dice(20, 6)
EVERYTHING = Aids(own_dice=True, own_battles=True, own_lots=True)
ASK = {
    "roll:horn:7": lambda fate: fate.roll("horn", 7, Dice(2, 6)),
    "roll:hunt:7": lambda fate: fate.roll_each("hunt", 7, (4, 9), 6),
    "lot:horn:7": lambda fate: fate.lot("horn", 7, (1, 2, 3), 2),
    "battle:horn:7": lambda fate: fate.fight(Battle("horn", 7, 5, Dice(2, 6), (1, 2, 3))),
}


def test_a_roll_depends_on_its_key_and_on_nothing_else():
    fate = Fate("a")
    first = fate.roll("horn", 1, MANY)
    assert first not in [
        fate.roll("horn", 2, MANY),
        fate.roll("pirates", 1, MANY),
        Fate("b").roll("horn", 1, MANY),
    ]
    assert fate.roll("horn", 1, MANY) == first


def test_a_subject_keeps_its_luck_whoever_else_rolls():
    everyone = Fate("a").roll_each("hunt", 1, range(30), 6)
    assert Fate("a").roll_each("hunt", 1, range(0, 30, 2), 6) == everyone[::2]


def test_every_die_of_a_large_roll_is_fair():
    rolls = [Fate(str(seed)).roll("horn", 1, Dice(100, 6)) for seed in range(1200)]
    for die in (0, 47, 48, 99):
        seen = Counter(faces[die] for faces in rolls)
        assert all(150 < seen[face] < 250 for face in range(1, 7))


def test_a_larger_lot_only_adds_to_the_end():
    whole = Fate("a").lot("horn", 1, range(10), 99)
    assert sorted(whole) == list(range(10))
    assert [Fate("a").lot("horn", 1, range(10), n) for n in range(4)] == [
        whole[:n] for n in range(4)
    ]


def test_fate_knows_whether_it_was_consulted():
    fate = Fate("a")
    fate.lot("horn", 1, (1, 2), 0)
    assert not fate.consulted
    fate.secret("horn_moon", 1, Dice(1, 4))
    assert fate.consulted


@pytest.mark.parametrize("key", ASK)
def test_the_table_is_asked_only_when_its_aid_is_on_and_may_leave_it_to_fate(key):
    with pytest.raises(Unanswered) as asked:
        ASK[key](TableFate("a", EVERYTHING, {}))
    assert asked.value.question.key == key
    by_seed = ASK[key](Fate("a"))
    assert ASK[key](TableFate("a", Aids(), {})) == by_seed
    assert ASK[key](TableFate("a", EVERYTHING, {key: LeftToFate()})) == by_seed


def test_secrets_and_foregone_lots_are_never_asked_for():
    fate = TableFate("a", EVERYTHING, {})
    assert fate.secret("horn_moon", 1, MANY) == Fate("a").secret("horn_moon", 1, MANY)
    assert sorted(fate.lot("horn", 1, (1, 2), 2)) == [1, 2]
    assert fate.lot("horn", 1, (1, 2), 0) == fate.roll_each("cold", 1, (), 6) == ()


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("roll:horn:7", Typed((7, 1))),
        ("roll:horn:7", Typed((0, 1))),
        ("roll:hunt:7", Typed((3,))),
        ("roll:horn:7", Picked((1, 2))),
        ("lot:horn:7", Picked((1,))),
        ("lot:horn:7", Picked((1, 1))),
        ("lot:horn:7", Picked((1, 9))),
        ("battle:horn:7", BattleResult(won=True, dead=(9,))),
        ("battle:horn:7", BattleResult(won=True, dead=(1, 1))),
        ("battle:horn:7", BattleResult(won=True, wounded={9: 1})),
        ("battle:horn:7", BattleResult(won=True, taken={"food": -5})),
    ],
)
def test_an_answer_that_does_not_fit_is_asked_for_again(key, answer):
    with pytest.raises(Unanswered, match=key):
        ASK[key](TableFate("a", EVERYTHING, {key: answer}))

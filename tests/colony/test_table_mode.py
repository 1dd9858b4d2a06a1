"""Steps that stop for a person's dice, lots and battles."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done, Paused
from ploughshare.core.questions import Aids, LotQuestion, Picked, TableFate, Typed
from ploughshare.core.raid import BattleResult
from tests.support.game import Game
from tests.support.random_play import RULE_SETS, random_play

PIRATES = {"roll:difficulty_size:10": Typed((5,)), "roll:difficulty_large:10": Typed((1,))}


def at_table(game, command, answers, **aids):
    return engine.step(game.rules, game.colony, command, TableFate("a", Aids(**aids), answers))


def test_a_step_pauses_with_its_question_and_the_events_so_far():
    game = Game("wheat_field").jobs(field=4).edit(8, 9, job="hunter")
    paused = at_table(game, do.Gather(), {}, own_dice=True)
    assert (paused.question.purpose, paused.question.subjects) == ("hunt", (8, 9))
    assert paused.events == (told.Changed("food", 4, "work", "field"),)
    done = at_table(game, do.Gather(), {paused.question.key: Typed((3, 6))}, own_dice=True)
    assert done.state.stores.food == 50 + 4 + 1 + 2


def as_fate_would(question, fate):
    if isinstance(question, LotQuestion):
        turn = int(question.key.rpartition(":")[2])
        return Picked(fate.lot(question.purpose, turn, question.among, question.count))
    if question.subjects:
        sides = question.dice.sides
        return Typed(fate.roll_each(question.purpose, question.about, question.subjects, sides))
    return Typed(fate.roll(question.purpose, question.about, question.dice))


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("name", ["charter", "rich charter", "rich tabletop", "rich in war"])
def test_typing_the_dice_that_fate_would_roll_gives_the_same_game(name, seed):
    rules, aids, asked = RULE_SETS[name], Aids(own_dice=True, own_lots=True), 0
    for before, command, rolled in random_play(rules, seed):
        answers = {}
        fate = TableFate(seed, aids, answers)
        while isinstance(typed := engine.step(rules, before, command, fate), Paused):
            assert typed.question.key not in answers
            assert typed.events == rolled.events[: len(typed.events)]
            answers[typed.question.key] = as_fate_would(typed.question, Fate(seed))
        assert typed == rolled
        asked += len(answers)
    assert asked


def test_a_battle_on_the_table_has_the_last_word():
    game = Game(turn=10, spears=3, harvest=30).jobs(lumberjack=16).moon()
    question = at_table(game, do.Muster(), {}, own_battles=True).question
    assert (question.battle.strength, str(question.battle.enemy)) == (3, "2d6")
    result = BattleResult(won=False, dead=(2,), wounded={5: 2}, taken={"harvest": 99})
    game.colony = at_table(game, do.Muster(), {question.key: result}, own_battles=True).state
    assert (game.colony.deaths, game.colony.stores.harvest) == (1, 0)
    assert [game.moon().change("lumber", "work") for _ in range(3)] == [28, 28, 30]


def test_militia_whose_weapons_were_carried_off_do_not_stand_at_the_horn():
    game = Game(turn=10, firearms=3).jobs(militia=3).gather().threaten(horn_told=10)
    robbed = {**PIRATES, "battle:pirates:10": BattleResult(won=False, taken={"firearms": 2})}
    done = at_table(game, do.EndInvestment(), robbed)
    assert isinstance(done, Done)
    game.set(stores=done.state.stores, stage="horn", agenda=("population", "close")).do(
        do.Muster(), horn=1
    )
    assert game.one(told.Fought).force.strength == 1
    assert len(game.crew("militia")) <= 1

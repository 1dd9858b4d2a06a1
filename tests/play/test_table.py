"""A game in table mode: questions, take-backs, undo, and the journal."""

import random

import msgspec
import pytest

from ploughshare.colony.referee import commands as ref
from ploughshare.colony.referee.setup import Setup
from ploughshare.core.questions import (
    BattleQuestion,
    LeftToFate,
    LotQuestion,
    Picked,
    Rolled,
    RollQuestion,
    SetAside,
    Typed,
)
from ploughshare.core.raid import BattleResult
from ploughshare.play import Refused, SaveError, Saves, Stale
from ploughshare.play import commands as do
from ploughshare.saves.records import Table, TableAids
from tests.support.refereeing import rulings
from tests.support.rules import CHARTER, TABLETOP, pinned_tabletop

NO_AIDS = TableAids(own_dice=False, own_battles=False)


@pytest.fixture
def game(saves):
    """At the first hunt, which takes two dice."""
    founded = saves.found_at_table(seed=1, rules=TABLETOP)
    founded.play(do.Gather())
    return founded


def typing(game, faces):
    for face in faces:
        game.type_faces([int(face)])
    return game


def at_difficulty(game):
    typing(game, "35").play(do.EndInvestment())
    return game


def reason(action, *given):
    with pytest.raises(Refused) as refused:
        action(*given)
    return refused.value.reason


@pytest.mark.parametrize("rules", [CHARTER, TABLETOP], ids=["charter", "tabletop"])
@pytest.mark.parametrize("seed", "ab")
def test_typing_the_programs_faces_gives_the_programs_game(saves, rules, seed):
    plain = saves.found_colony(seed=seed, rules=rules)
    rolled = saves.found_at_table(Table(NO_AIDS), seed=seed, rules=rules)
    typed = saves.found_at_table(Table(TableAids(own_battles=False)), seed=seed, rules=rules)
    while plain.view.turn < 15 and not plain.over:
        for each in (plain, rolled, typed):
            each.go_on()
        thrown = rolled.journal(rolled.head)[0].answers
        while asking := typed.asking:
            typed.type_faces([thrown[asking.question.key].faces[len(asking.faces)]])
        assert typed.view == plain.view
    assert typed.events() == plain.events()
    kinds = [{type(a) for e in g.journal() for a in e.answers.values()} for g in (typed, rolled)]
    assert kinds == [{Typed}, {Rolled}]
    assert typed.verify() is rolled.verify() is None


def test_giving_the_way_on_again_and_again_plays_the_programs_game(saves):
    plain = saves.found_colony(seed=3, rules=CHARTER)
    table = saves.found_at_table(Table(TableAids(own_lots=True)), seed=3, rules=CHARTER)
    for each in (plain, table):
        while command := each.way_on():
            each.play(command)
    assert table.view == plain.view
    assert table.verify() is None


def test_a_half_entered_chain_survives_a_restart_and_an_export(tmp_path):
    with Saves(tmp_path) as saves:
        game = saves.found_at_table(seed=1, rules=TABLETOP)
        game.go_on()
        asking = typing(at_difficulty(game), "356").asking
    assert (asking.question.purpose, asking.faces, len(asking.answers)) == ("disease", (6,), 2)
    with Saves(tmp_path) as saves:
        assert saves.open(game.id).asking == asking
        assert saves.import_game(saves.open(game.id).export()).asking == asking
        assert saves.replay(game.id, 1).asking is None


def test_what_does_not_answer_the_question_is_refused_and_loses_nothing(game):
    before = typing(game, "3").asking
    assert reason(game.type_faces, [7]) == reason(game.type_faces, [0]) == "no_such_face"
    assert reason(game.type_faces, [1, 2]) == "dice_count"
    assert reason(game.answer, Picked((1,))) == "other_question"
    assert reason(game.play, do.SetJobs({"hunter": 0})) == "question_open"
    assert "roll or a question is open" in game.why_not(do.SetJobs({}))
    assert game.asking == before
    assert reason(typing(game, "3").type_faces, [1]) == "no_question"


@pytest.mark.parametrize(
    ("result", "why"),
    [
        (BattleResult(True, dead=(99,)), "not_among"),
        (BattleResult(True, dead=(1,), wounded={1: 2}), "named_twice"),
        (BattleResult(True, wounded={1: 0}), "wound_length"),
        (BattleResult(True, taken={"food": -1}), "negative_loss"),
        (BattleResult(True, taken={"gold": 1}), "unknown"),
    ],
)
def test_an_impossible_result_is_refused(game, result, why):
    assert reason(typing(at_difficulty(game), "51").answer, result) == why


def test_a_stale_copy_cannot_type_a_die(saves, game):
    other = saves.open(game.id)
    typing(game, "3")
    with pytest.raises(Stale):
        typing(other, "4")


def test_a_slip_is_taken_back_a_face_at_a_time_even_after_its_command_is_done(game):
    assert typing(game, "36").view.stage == "investment"
    game.take_back()
    assert (game.view.stage, game.asking.faces) == ("work", (3,))
    typing(game, "1").play(do.EndInvestment())
    typing(game, "3").answer(LeftToFate())
    for purpose in ("difficulty_medium", "difficulty_size"):
        game.take_back()
        assert game.asking.question.purpose == purpose
    game.take_back()
    assert (game.asking, game.view.stores.food) == (None, 12 + 4 + 1)


def test_a_ruling_in_mid_roll_keeps_the_dice_and_can_be_undone_alone(game):
    typing(game, "6").play(ref.SetStores({"food": 0}))
    assert game.asking.faces == (6,)
    game.undo()
    assert (game.asking.faces, game.view.stores.food, game.view.refereed) == ((6,), 12, False)
    game.undo()
    assert (game.asking, game.can_undo) == (None, False)


def faces_by_owner(game):
    return dict(zip(game.asking.question.owners, game.asking.slots, strict=True))


def test_a_face_stays_with_its_hunter_when_a_ruling_adds_another(game):
    first, second = game.asking.question.subjects
    typing(game, "6").play(ref.EditSettler(1, job="hunter"))
    assert faces_by_owner(game) == {1: None, first: 6, second: None}
    typing(game, "12")
    assert list(game.journal(game.head)[0].answers.values()) == [Typed((1, 6, 2))]
    assert game.verify() is None


def test_a_face_does_not_pass_to_another_hunter_and_comes_back_with_its_own(game):
    first, second = game.asking.question.subjects
    typing(game, "6").play(ref.RemoveSettler(first))
    assert faces_by_owner(game) == {second: None}
    game.undo()
    assert faces_by_owner(game) == {first: 6, second: None}


def test_undoing_the_ruling_that_added_the_last_die_ends_the_roll_as_typed(game):
    game.play(ref.EditSettler(15, job="hunter"))
    typing(game, "65").undo()
    assert list(game.journal(game.head)[0].answers.values()) == [Typed((6, 5))]


def test_a_finished_roll_keeps_its_faces_by_owner_too(saves):
    elders = [ref.EditSettler(each, age=70 if each in (2, 3) else 20) for each in range(1, 16)]
    rules = pinned_tabletop("calendar.open_moons = 1", "calendar.winter_moons = 0")
    game = saves.found_at_table(seed=1, rules=rules)
    game.play(*elders, ref.ChooseDifficulty("quiet"))
    while not game.asking or game.asking.question.purpose != "old_age":
        game.go_on()
    game.answer(Typed((5, 6)))
    game.play(ref.EditSettler(2, age=30), ref.EditSettler(4, age=70))
    assert faces_by_owner(game) == {3: 6, 4: None}


def test_faces_that_the_first_release_stored_apart_are_read(saves, game):
    file = msgspec.json.decode(game.export())
    file["details"]["table"]["pending"]["faces"] = [6]
    old = saves.import_game(msgspec.json.encode(file))
    typing(old, "5")
    assert list(old.journal(old.head)[0].answers.values()) == [Typed((6, 5))]


RESULT = BattleResult(False, dead=(1,), wounded={2: 3}, taken={"food": 4})


@pytest.fixture
def fought(game):
    """The pirates' result is entered, and the expedition's first die with it."""
    typing(at_difficulty(game), "51").answer(RESULT)
    return typing(game, "4")


def test_a_result_that_a_ruling_makes_impossible_is_offered_again(saves, fought):
    fought.play(ref.RemoveSettler(2))
    assert saves.open(fought.id).asking.entered == RESULT
    fought.answer(BattleResult(False, dead=(1,)))
    assert fought.asking.question.purpose == "hindrance"


def test_an_overruled_result_stands_again_once_the_ruling_is_undone(fought):
    before = fought.asking
    fought.play(ref.RemoveSettler(2))
    fought.undo()
    assert fought.asking == before


def test_switching_battles_off_settles_one_whose_result_was_overruled(fought):
    fought.play(ref.RemoveSettler(2))
    fought.switch(TableAids(own_battles=False))
    assert fought.asking.question.purpose == "pirates"


def test_a_result_that_is_taken_back_is_offered_again_and_settles_nothing(fought):
    fought.take_back()
    fought.take_back()
    assert (fought.asking.entered, fought.asking.colony.deaths) == (RESULT, 0)
    fought.take_back()
    assert typing(fought, "1").asking.entered == RESULT


def test_what_a_ruling_made_needless_stays_on_the_record(saves, fought):
    fought.play(ref.ChooseDifficulty("quiet"))
    assert SetAside(RESULT) in fought.asking.spare.values()
    assert typing(fought, "11").view.deaths == 0
    assert SetAside(RESULT) in fought.journal(fought.head)[0].answers.values()
    assert saves.import_game(fought.export()).verify() is None


@pytest.fixture
def supplying(game):
    """The army is being supplied, and the expedition's first die is typed."""
    game.play(ref.SetStores({"food": 99, "lumber": 99}), ref.ChooseDifficulty("campaign"))
    at_difficulty(game).play(do.AnswerCampaign(supply=True))
    return typing(game, "4")


def test_a_command_that_a_ruling_makes_impossible_says_so_and_hands_on_its_dice(supplying):
    supplying.play(ref.SetStores({"food": 0}))
    assert (supplying.asking, "Food" in supplying.obstacle) == (None, True)
    supplying.undo()
    assert (supplying.asking.question.purpose, supplying.obstacle) == ("hindrance", None)
    supplying.play(ref.SetStores({"food": 0}), do.AnswerCampaign())
    assert supplying.asking.answers == {"roll:terrain:1": Typed((4,))}


def test_a_ruling_that_moves_the_turn_on_takes_over_the_dice(supplying):
    supplying.play(ref.EndThreat("campaign"))
    assert supplying.asking.answers == {"roll:terrain:1": Typed((4,))}
    assert (typing(supplying, "11").view.turn, supplying.obstacle) == (2, None)
    assert supplying.verify() is None


def enter_something(game, rng):
    match game.asking and game.asking.question:
        case RollQuestion(dice=dice):
            game.type_faces([rng.randint(1, dice.sides)])
        case LotQuestion(among=among, count=count):
            game.answer(Picked(tuple(rng.sample(among, min(count, len(among))))))
        case BattleQuestion(battle=battle):
            game.answer(
                BattleResult(rng.random() < 0.5, wounded=dict.fromkeys(battle.at_risk[:2], 1))
            )
        case _:
            game.go_on()


@pytest.mark.parametrize("seed", range(3))
def test_a_ruling_that_is_undone_leaves_the_question_as_it_was(saves, seed):
    game = saves.found_at_table(Table(TableAids(own_lots=True)), seed=seed, rules=TABLETOP)
    rng, undone = random.Random(seed), 0
    while game.view.turn < 8 and not game.over:
        before, head, ruling = (
            game.asking,
            game.head,
            rng.choice(rulings(game.rules, game.view, rng)),
        )
        if before and not isinstance(ruling, ref.EndThreat) and not game.why_not(ruling):
            game.play(ruling)
            if game.head == head + 1 and rng.random() < 0.7:
                game.undo()
                assert game.asking == before
                undone += 1
        if game.can_take_back and rng.random() < 0.1:
            game.take_back()
        if not game.over:
            enter_something(game, rng)
    assert undone
    assert saves.import_game(game.export()).verify() is None


def test_waiving_the_difficulty_that_is_being_rolled_goes_on(game):
    at_difficulty(game).play(ref.ChooseDifficulty("quiet"))
    assert game.asking.question.purpose == "terrain"
    assert typing(game, "111").view.turn == 2
    assert game.verify() is None


def test_switching_an_aid_off_settles_its_open_question(game):
    game.switch(TableAids(own_dice=False, referee=False))
    assert (game.asking, game.view.stage) == (None, "investment")
    assert reason(game.play, ref.AddSettler()) == "no_referee"


def test_picking_who_dies_marks_the_game(game):
    game.switch(TableAids(own_lots=True))
    typing(at_difficulty(game), "555").answer(Picked((7,)))
    colony = typing(game, "111").view
    assert ([gone.settler.id for gone in colony.departed], colony.refereed) == ([7], True)
    assert game.verify() is None


def test_undo_and_redo_have_no_limit_until_a_new_command(saves, game):
    start = game.view
    typing(at_difficulty(game), "31").play(do.GiveUp())
    end, steps = game.view, game.head
    for _ in range(steps):
        game.undo()
    assert (game.view, game.can_undo) == (start, False)
    reopened = saves.open(game.id)
    while reopened.can_redo:
        reopened.redo()
    assert reopened.view == end
    reopened.go_to(0)
    reopened.play(do.SetJobs({"hunter": 1}))
    assert (reopened.can_redo, reason(reopened.go_to, 2)) == (False, "no_such_entry")


def test_a_start_of_ones_own_replays_and_a_damaged_one_is_refused(saves):
    setup = Setup((ref.Recruit("Ada"),), {"food": 40})
    game = saves.found_at_table(Table(NO_AIDS, setup), seed=1)
    game.go_on()
    assert saves.import_game(game.export()).verify() is None
    assert saves.replay(game.id, 1).view.size == 1
    file = msgspec.json.decode(game.export())
    file["details"]["table"]["setup"]["buildings"] = [{"kind": "castle"}]
    with pytest.raises(SaveError, match="does not fit its rules"):
        saves.import_game(msgspec.json.encode(file))


def test_other_games_take_no_rulings_or_notes_but_do_take_names(saves):
    game = saves.found_colony(seed=1)
    assert reason(game.play, ref.AddSettler()) == "not_at_table"
    assert reason(game.play, ref.WriteNote("Hm")) == "not_at_table"
    assert "table mode" in game.why_not(ref.AddSettler())
    game.play(do.Rename(1, "Ada", "Falk"))
    assert game.view.people.by_id[1].name == "Ada"

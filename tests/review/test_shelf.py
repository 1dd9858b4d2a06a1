import pytest

from ploughshare.bots import Steward, play_out
from ploughshare.colony.referee.commands import SetStores
from ploughshare.play import Saves, commands
from ploughshare.play.salvage import salvage
from ploughshare.review import analysis
from ploughshare.review.course import Course
from ploughshare.review.shelf import Shelf
from ploughshare.review.steps import steps
from ploughshare.saves.errors import Deleted
from ploughshare.saves.records import Table, TableAids
from tests.support.reviews import made_up, make_up_analysis, played
from tests.support.rules import CHARTER, pinned

NO_QUESTIONS = Table(TableAids(own_dice=False, own_battles=False))


@pytest.fixture(autouse=True)
def done(monkeypatch):
    return make_up_analysis(monkeypatch)


@pytest.fixture
def game(saves):
    return played(saves.found_colony(seed=1, rules=CHARTER), 3)


def shelf_of(saves, game):
    return Shelf(saves.database, saves.open(game.id))


def review(saves, game):
    shelf = shelf_of(saves, game)
    for progress in steps(Course.of(game), shelf.results, 0):
        shelf.keep(saves.database, progress)


def test_one_that_was_stopped_goes_on_after_a_restart(tmp_path, done):
    with Saves(tmp_path) as saves:
        game = played(saves.found_colony(seed=1, rules=CHARTER), 3)
        shelf_of(saves, game).keep(saves.database, next(steps(Course.of(game), {}, 0)))
    with Saves(tmp_path) as saves:
        shelf = shelf_of(saves, game)
        assert (shelf.report, shelf.finished) == (made_up(3, 1 / 3), None)
        review(saves, saves.open(game.id))
        assert shelf_of(saves, game).finished == made_up(3)
    assert done == ["0", "1", "2"]


def test_it_stands_through_the_open_moon_and_then_only_its_work_does(saves, game, done):
    review(saves, game)
    game.play(commands.PlanBuilding("smithy"))
    game.undo()
    game.go_on()
    assert shelf_of(saves, game).finished == made_up(3)
    played(game, 1)
    assert shelf_of(saves, game).report is None
    review(saves, game)
    assert shelf_of(saves, game).finished == made_up(4)
    assert done == ["0", "1", "2", "3"]


def test_nothing_holds_for_another_history_of_the_same_length(saves):
    game = saves.found_at_table(NO_QUESTIONS, seed=1, rules=CHARTER)
    game.play(SetStores({"food": 50}))
    review(saves, played(game, 2))
    head = game.head
    game.go_to(head - 1)
    assert shelf_of(saves, game).results == {}
    game.redo()
    assert shelf_of(saves, game).finished
    game.go_to(0)
    game.play(SetStores({"food": 51}))
    assert played(game, 2).head == head
    assert (shelf_of(saves, game).report, shelf_of(saves, game).results) == (None, {})


def test_giving_up_is_another_history(saves, game):
    review(saves, game)
    game.play(commands.GiveUp())
    assert shelf_of(saves, game).report is None


def test_playing_on_after_the_charter_leaves_it_standing(saves):
    short = pinned("charter.years = 1")
    game = saves.found_played("Hof", "1", short, (c for c, _ in play_out(short, Steward(), "1")))
    review(saves, game)
    game.play(commands.PlayOn())
    assert shelf_of(saves, played(game, 1)).finished == made_up(short.last_turn)


def test_another_version_of_the_analysis_drops_it(saves, game, monkeypatch):
    review(saves, game)
    monkeypatch.setattr(analysis, "VERSION", analysis.VERSION + 1)
    assert (shelf_of(saves, game).report, shelf_of(saves, game).results) == (None, {})


def test_a_damaged_one_is_made_again(saves, game):
    review(saves, game)
    with saves.database.writing() as db:
        db.execute("UPDATE reviews SET report = substr(report, 2)")
    assert shelf_of(saves, game).report is None
    review(saves, game)
    assert shelf_of(saves, game).finished == made_up(3)


def test_it_goes_and_comes_back_with_its_game_and_with_no_copy(saves, game):
    review(saves, game)
    shelf, progress = shelf_of(saves, game), next(steps(Course.of(game), {}, 0))
    saves.delete(game.id)
    with pytest.raises(Deleted):
        shelf.keep(saves.database, progress)
    saves.restore(game.id)
    assert shelf_of(saves, game).finished
    assert shelf_of(saves, saves.replay(game.id, 4)).report is None


def test_a_salvage_keeps_it(tmp_path):
    with Saves(tmp_path) as saves:
        game = played(saves.found_colony(seed=1, rules=CHARTER), 3)
        review(saves, game)
        report = shelf_of(saves, game).report
    assert salvage(tmp_path, tmp_path / "new").losses == []
    with Saves(tmp_path / "new") as saves:
        assert shelf_of(saves, game).report == report

import pytest

from ploughshare.play import Allocate, Refused, Saves, Stale, commands
from tests.support.rules import CHARTER


@pytest.fixture
def saves(tmp_path):
    with Saves(tmp_path) as opened:
        yield opened


@pytest.fixture
def game(saves):
    """In its first Investment, with the hunters' dice rolled."""
    founded = saves.found_colony(seed=1, rules=CHARTER)
    founded.play(commands.Gather())
    return founded


def test_a_command_is_on_disk_when_play_returns(game, tmp_path):
    game.play(commands.Build("shed"))
    with Saves(tmp_path) as another:
        assert another.open(game.id).view == game.view
        assert another.open(game.id).view.sites[0].kind == "shed"


def test_saving_and_opening_after_every_command_changes_nothing(saves):
    kept, reopened = (saves.found_colony(seed=4) for _ in range(2))
    while not kept.over:
        reopened = saves.open(reopened.id)
        assert reopened.go_on() == kept.go_on()
    assert saves.open(reopened.id).view == kept.view
    assert reopened.events() == kept.events()


def test_an_illegal_command_names_its_cause_and_changes_nothing(game, saves):
    before = game.view, game.revision
    with pytest.raises(Refused, match="An Inn needs a Road") as refused:
        game.play(commands.Build("inn"))
    assert refused.value.reason == "needs_building"
    assert (saves.open(game.id).view, game.revision) == before


def test_several_commands_are_stored_all_or_none(game, saves):
    with pytest.raises(Refused):
        game.play(commands.Build("shed"), commands.Build("inn"))
    assert saves.open(game.id).view.sites == game.view.sites == ()


@pytest.mark.parametrize(
    "command",
    [
        commands.Forge(spears=1.5),
        commands.Build(None),
        commands.SetJobs({"king": 1}),
        Allocate(),
        7,
    ],
)
def test_a_malformed_command_is_refused(game, command):
    with pytest.raises(Refused, match="not a command of this game"):
        game.play(command)


def test_of_two_hands_on_one_game_the_slower_is_refused(game, saves):
    other = saves.open(game.id)
    game.play(commands.Build("shed"))
    with pytest.raises(Stale):
        other.play(commands.Build("log_house"))
    assert [site.kind for site in saves.open(game.id).view.sites] == ["shed"]


def test_undo_goes_back_to_the_last_roll_and_no_further(game, saves):
    rolled = game.view
    game.play(commands.Build("shed"))
    game.play(commands.Trade("trinket_for_ore"))
    game.undo()
    game.undo()
    assert saves.open(game.id).view == game.view == rolled
    with pytest.raises(Refused, match="last roll"):
        game.undo()


def test_a_harvest_without_dice_can_be_undone(saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    game.play(commands.SetJobs({"hunter": 0}), commands.Gather())
    game.undo()
    assert game.view.stage == "work"


def test_undo_raises_the_revision_so_an_old_tab_stays_stale(game):
    revision = game.revision
    game.play(commands.Build("shed"))
    game.undo()
    with pytest.raises(Stale):
        game.play(commands.Build("shed"), revision=revision)


def test_undone_events_are_gone(game):
    before = game.events()
    game.play(commands.Build("shed"))
    game.undo()
    assert game.events() == before


def test_the_muster_can_be_undone_until_silence_itself_is_news(saves):
    game = saves.start_muster(seed=1)
    undoable = []
    while game.view.turn < 8 and game.view.stage == "forge":
        game.play(Allocate(ploughs=3))
        undoable.append(game.can_undo)
    assert undoable == [True] * 6 + [False]


def test_a_replay_meets_the_same_dice_and_leaves_the_original(saves):
    game = saves.found_colony(seed=4)
    while not game.over:
        game.go_on()
    replay = saves.replay(game.id, 3)
    assert (replay.view.turn, replay.view.stage, replay.is_replay) == (3, "work", True)
    while not replay.over:
        replay.go_on()
    assert replay.view == saves.open(game.id).view
    assert not saves.open(game.id).is_replay


def test_rules_for_the_other_game_are_refused(saves):
    with pytest.raises(Refused, match="for The Muster"):
        saves.found_colony(rules="muster")
    with pytest.raises(Refused, match="for a colony"):
        saves.start_muster(rules="charter")
    assert saves.games() == []

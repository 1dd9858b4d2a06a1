"""Files from every released format open and play on. Nothing here replays them."""

import json

import pytest

from ploughshare.play import Saves
from ploughshare.playtest.files import exchange
from ploughshare.playtest.store import Studies
from ploughshare.rules import parse_rules
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.formats import migrations
from tests.support.saves import FORMATS, GAMES, client_of, fixture, pages_of

every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def plays_on(saves, game, key, folder):
    stood = json.loads((folder / "games.json").read_text())[key]
    assert {"name": game.name, "turn": game.view.turn, "stage": game.view.stage} == stood
    if key == "mid-roll":
        assert game.asking.faces == (1,)
        game.type_faces([1] * (game.asking.question.dice.count - 1))
    if key == "finished":
        game = saves.replay(game.id, 2)
    turn = game.view.turn
    while not game.over and game.view.turn < turn + 2:
        game.go_on()
    assert game.revision > 0
    assert saves.import_game(game.export()).view == game.view


def test_the_present_format_has_its_fixtures():
    assert f"format-{migrations.current()}" in [folder.name for folder in FORMATS]


@every_format
@pytest.mark.parametrize("key", GAMES)
def test_an_export_opens_on_every_page_and_plays_on(folder, key):
    saves = Saves()
    game, client = saves.import_game(fixture(f"{key}.json", folder)), client_of(saves)
    for page in pages_of(game):
        assert client.get(page).status_code == 200, page
    plays_on(saves, game, key, folder)


@every_format
def test_a_database_opens_and_plays_on(folder, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(fixture(FILE_NAME, folder))
    with Saves(tmp_path) as saves:
        ids = {game.name: game.id for game in saves.games()}
        for key, stood in json.loads((folder / "games.json").read_text()).items():
            plays_on(saves, saves.open(ids[stood["name"]]), key, folder)
        (study,) = Studies(saves.database).listing()
        assert (study.testers, study.seasons) == (2, 4)
        assert client_of(saves).get(f"/lab/studies/{study.id}").status_code == 200


@every_format
@pytest.mark.parametrize("name", ["made-up-study.json", "made-up-study.csv"])
def test_a_study_imports_and_takes_another_tester(folder, name):
    records, studies = exchange.read(fixture(name, folder)), Studies(Saves().database)
    assert studies.pool(records).added == 4
    studies.enrol(records.study, "Another", "token")
    assert not studies.seat("token").done


@every_format
def test_a_rules_file_founds_a_colony(folder):
    game = Saves().found_colony(rules=parse_rules(fixture("rules.toml", folder)))
    game.go_on()
    assert (game.rules.name, game.view.stage) == ("Hausregeln", "investment")

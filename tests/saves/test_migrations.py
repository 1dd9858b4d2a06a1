"""Older and newer formats, tried with a made-up later one."""

import json

import pytest

from ploughshare.play import SaveError, Saves
from ploughshare.saves import migrations
from ploughshare.saves.database import FILE_NAME
from ploughshare.saves.migrations import Migration
from tests.saves.common import in_child, sql

NOW = migrations.current()
LATER = Migration(
    sql=("ALTER TABLE games ADD COLUMN starred INTEGER",),
    rules=lambda rules: rules.update(name="migrated"),
    details=lambda details: details.update(replay=True),
    entry=lambda entry: entry["state"].update(hardship=1),
)


@pytest.fixture
def old(tmp_path):
    with Saves(tmp_path) as saves:
        game = saves.found_colony(seed=1)
        game.go_on()
        return game.id, game.export()


def release(monkeypatch, migration):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, migration])


def test_a_database_and_an_export_are_migrated_alike(old, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        release(later, LATER)
        with Saves(tmp_path) as saves:
            for game in (saves.open(old[0]), saves.import_game(old[1])):
                assert (game.rules.name, game.is_replay) == ("migrated", True)
                assert game.view.hardship == 1
                assert game.go_on()
                assert json.loads(game.export())["format"] == NOW + 1
        Saves(tmp_path).close()
        assert sql(tmp_path, "SELECT starred FROM games") == [(None,), (None,)]
    (copy,) = tmp_path.glob(f"*.format-{NOW}.*.bak")
    (tmp_path / "back").mkdir()
    copy.rename(tmp_path / "back" / FILE_NAME)
    with Saves(tmp_path / "back") as saves:
        assert saves.open(old[0]).export() == old[1]


def test_a_migration_that_fails_changes_nothing(old, tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        release(later, Migration(sql=("DELETE FROM journal", "DROP TABLE missing")))
        with pytest.raises(SaveError, match="no such table"):
            Saves(tmp_path)
    with Saves(tmp_path) as saves:
        assert saves.open(old[0]).export() == old[1]


@pytest.mark.parametrize("ending", ["db.close()", "os._exit(0)"])
def test_a_newer_database_is_refused_byte_for_byte(old, tmp_path, ending):
    in_child(
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        f"db.execute('PRAGMA user_version = 999'); {ending}",
        tmp_path / FILE_NAME,
    )
    # The -shm file is an index that SQLite makes afresh.
    before = {file: file.read_bytes() for file in tmp_path.iterdir() if "-shm" not in file.name}
    with pytest.raises(SaveError, match="newer Ploughshare"):
        Saves(tmp_path)
    assert {file: file.read_bytes() for file in before} == before


def test_a_running_server_stops_writing_once_a_newer_one_has_migrated(old, tmp_path):
    with Saves(tmp_path) as saves:
        game = saves.open(old[0])
        sql(tmp_path, "PRAGMA user_version = 999")
        with pytest.raises(SaveError, match="newer Ploughshare"):
            game.go_on()


def test_a_newer_export_is_refused():
    with pytest.raises(SaveError, match="newer Ploughshare"):
        Saves().import_game(b'{"kind": "ploughshare-game", "format": 999, "journal": 1}')

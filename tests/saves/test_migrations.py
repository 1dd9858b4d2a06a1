"""Older and newer formats, tried with a made-up later one."""

import json
import zlib
from contextlib import closing

import pytest
from msgspec.json import encode

from ploughshare.colony.commands import Gather, Rename
from ploughshare.play import SaveError, Saves
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.formats import migrations
from ploughshare.saves.formats.migrations import Migration
from ploughshare.saves.store import Store
from tests.support.saves import FORMATS, as_far_as, fixture, in_child, not_retold, sql

NOW = migrations.current()
LATER = Migration(
    sql=("ALTER TABLE games ADD COLUMN starred INTEGER",),
    rules=lambda rules: rules.update(name="migrated"),
    details=lambda details: details.update(replay=True),
    state=lambda state: state.update(hardship=1),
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


def test_commands_and_events_are_migrated_wherever_they_are_kept(tmp_path, monkeypatch):
    with Saves(tmp_path) as saves:
        game = saves.found_at_table(seed=1)
        game.play(Rename(1, "Ada", "Lind"), Gather())
        exported = game.export()
    assert game.asking

    def renamed(part):
        part["type"] = {"Gather": "Feast"}.get(part["type"], part["type"])
        if part["type"] in ("Rename", "Renamed"):
            part["settler"] = 2
        return part

    release(
        monkeypatch, Migration(command=renamed, events=lambda events, _: list(map(renamed, events)))
    )
    with Saves(tmp_path) as saves:
        for migrated in (saves.open(game.id), saves.import_game(exported)):
            file = json.loads(migrated.export())
            assert file["details"]["table"]["pending"]["command"] == {"type": "Feast"}
            assert migrated.journal(1)[0].command.settler == 2
            assert migrated.events()[-1].settler == 2


def take_what_became_statuses(old, new):
    assert ("storms" in new["statuses"]) == old["moon"].pop("storms")
    assert ("pests" in new["statuses"]) == (old["threats"].pop("pests_turn") >= old["turn"])
    if old["stage"] in ("horn", "ended"):
        del old["moon"]["crop"], old["moon"]["harvest"]


def test_every_entry_of_a_format_1_database_is_as_it_was(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(fixture(FILE_NAME, FORMATS[0]))
    before = {}
    for game_id, entry in sql(tmp_path, "SELECT game, entry FROM journal ORDER BY number"):
        before.setdefault(game_id, []).append(json.loads(zlib.decompress(entry)))
    with closing(Store(tmp_path)) as store:
        for game_id, then in before.items():
            now = json.loads(encode(store.journal(store.open(game_id)[0])))
            for old, new in zip(then, now, strict=True):
                old["events"], new["events"] = not_retold(old["events"]), not_retold(new["events"])
                if old["state"]["game"] == "colony":
                    take_what_became_statuses(old["state"], new["state"])
            assert as_far_as(then, now) == then
    assert len(before) == 4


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

"""A disk that is full or read-only, and a database file that is damaged."""

import shutil
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

import pytest

from ploughshare.play import SaveError, Saves
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.database import file_in
from tests.support.command_line import run
from tests.support.saves import client_of, in_child, sql

# Leaves its last moves in the write-ahead log, as a killed server does.
PLAY_AND_DIE = """
import os, sys
from ploughshare.play import Saves
game = Saves(sys.argv[1]).found_colony(seed=1)
game.go_on()
game.go_on()
if sys.argv[2] == "closed":
    game._store.close()
os._exit(0)
"""
UNWRITABLE = """
import urllib.parse  # Loaded late by Python 3.13, whose files may be root's alone.
import os, resource, sys
from ploughshare.play import SaveError, Saves
Saves().import_game(Saves().found_colony().export())
if sys.argv[2] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
elif os.getuid() == 0:
    os.seteuid(65534)  # Permissions do not bind root.
saves = Saves(sys.argv[1])
game = saves.open(saves.games()[0].id)
assert Saves().import_game(game.export()).view.turn == 2
try:
    game.go_on()
except SaveError as error:
    print(error)
assert game.revision == saves.open(game.id).revision == 2
if sys.argv[2] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    game.go_on()
    assert saves.open(game.id).revision == 3
"""


@pytest.fixture
def folder():
    """Not under tmp_path, which only its owner can enter."""
    with TemporaryDirectory() as name:
        yield Path(name)


@pytest.mark.parametrize("ending", ["closed", "killed"])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_where_nothing_can_be_written_games_are_read_and_exported(folder, fault, ending):
    in_child(PLAY_AND_DIE, folder, ending)
    (folder / f"{FILE_NAME}-shm").unlink(missing_ok=True)
    if fault == "read-only":
        for file in folder.iterdir():
            file.chmod(0o444)
        folder.chmod(0o555)
    said = in_child(UNWRITABLE, folder, fault)
    assert said.startswith("Nothing was saved")
    assert fault in said


def test_a_disk_that_fills_in_play_never_says_saved(tmp_path):
    with Saves(tmp_path) as saves:
        game, client = saves.found_colony(seed=1, rules="gentle"), client_of(saves)
        with saves.database.writing() as db:
            db.execute("PRAGMA max_page_count = 1")  # No more than it has.
        for revision in range(20):
            form = {"revision": revision, "next": ""}
            if (page := client.post(f"/games/{game.id}", data=form)).status_code != 303:
                break
        assert page.status_code == 503
        assert "Nothing was saved: the disk is full" in page.text
        assert saves.open(game.id).revision == revision
        assert client.get(f"/games/{game.id}/export").status_code == 200
        with saves.database.writing() as db:
            db.execute("PRAGMA max_page_count = 100000")
        assert client.post(f"/games/{game.id}", data=form).status_code == 303
        assert saves.open(game.id).verify() is None


@pytest.mark.parametrize("content", [b"x", b"Dear diary" * 999, b"SQLite format 3\0" + bytes(9999)])
def test_a_file_that_is_no_database_is_left_alone(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    refused = run("games list --data", tmp_path)
    assert refused.exit_code == 1
    assert "move the file away" in refused.stderr
    assert run("games salvage --data", tmp_path, tmp_path / "new").exit_code == 1
    assert (tmp_path / FILE_NAME).read_bytes() == content


def test_another_programs_database_is_left_alone(tmp_path):
    sql(tmp_path, "CREATE TABLE recipes (name)")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(SaveError, match="not Ploughshare's"):
        Saves(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_network_folder_is_refused_plainly():
    with pytest.raises(SaveError, match="on this computer's own disk"):
        file_in(PureWindowsPath("//server/share/games"))
    assert file_in(PureWindowsPath("C:/games")).name == FILE_NAME


def test_a_commit_waits_for_the_drive_itself(tmp_path):
    with Saves(tmp_path) as saves, saves.database.reading() as db:
        waits = [db.execute(f"PRAGMA {each}").fetchone() for each in ("fullfsync", "synchronous")]
    assert waits == [(1,), (2,)]


TAKINGS = {
    "deleted": lambda file, other: file.unlink(),
    "log deleted": lambda file, other: Path(f"{file}-wal").unlink(),
    "replaced": lambda file, other: other.replace(file),
    "copied over": lambda file, other: shutil.copy(other, file),
}


@pytest.mark.parametrize("how", TAKINGS)
def test_no_move_is_answered_as_saved_once_the_database_is_gone(tmp_path, how):
    folder, elsewhere = tmp_path / "here", tmp_path / "elsewhere"
    with Saves(elsewhere) as saves:
        other = saves.start_muster()
    with Saves(folder) as saves:
        saves.start_muster()
        saves.start_muster()
    with Saves(folder) as saves:
        game, client = saves.found_colony(seed=1), client_of(saves)
        game.go_on()
        TAKINGS[how](folder / FILE_NAME, elsewhere / FILE_NAME)
        with pytest.raises(SaveError, match="Nothing was saved: the database was deleted or"):
            game.go_on()
        assert client.post("/games").status_code == 503
    with Saves(folder) as saves:
        found = [each.id for each in saves.games()]
    if how == "log deleted":
        assert game.id in found
    else:
        assert found == ([] if how == "deleted" else [other.id])
    if how != "copied over":
        (copy,) = folder.glob("*.rescued.*.bak")
        (tmp_path / "back").mkdir()
        copy.rename(tmp_path / "back" / FILE_NAME)
        with Saves(tmp_path / "back") as saves:
            assert saves.open(game.id).view == game.view


def test_games_are_exported_after_their_whole_folder_is_deleted(tmp_path):
    with Saves(tmp_path / "here") as saves:
        game = saves.found_colony(seed=1)
        shutil.rmtree(tmp_path / "here")
        with pytest.raises(SaveError, match="Export your games"):
            game.go_on()
        assert Saves().import_game(game.export()).view == game.view


def test_another_process_that_writes_to_the_file_is_not_taken_for_a_replacement(tmp_path):
    with Saves(tmp_path) as saves, Saves(tmp_path) as second:
        game = saves.found_colony(seed=1)
        for _ in range(3):
            second.start_muster()
            sql(tmp_path, "PRAGMA wal_checkpoint(TRUNCATE)")
            game.go_on()
        assert saves.open(game.id).revision == 3

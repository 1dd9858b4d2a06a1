import json
import resource
import socket
import subprocess
import unicodedata
from zipfile import ZipFile

import pytest

from ploughshare.play import Saves, backup
from ploughshare.saves.connections import FILE_NAME
from tests.support import command_line
from tests.support.server import PLOUGHSHARE


def run(*arguments):
    command = [*PLOUGHSHARE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)


@pytest.fixture
def game(tmp_path):
    with Saves(tmp_path) as saves:
        played = saves.found_colony(name="Jörgs [b]Hof", seed=2)
        for _ in range(8):
            played.go_on()
        yield played


def test_list_shows_names_as_they_were_typed(game, tmp_path):
    listed = run("games", "list", "--data", tmp_path).stdout
    assert "Jörgs [b]Hof" in listed
    assert game.id in listed


def test_the_data_folder_can_come_from_the_environment(game, tmp_path, monkeypatch):
    monkeypatch.setenv("PLOUGHSHARE_DATA", str(tmp_path))
    assert game.id in run("games", "list").stdout


def test_an_export_imports_elsewhere_and_verifies(game, tmp_path):
    file, elsewhere = tmp_path / "game.json", tmp_path / "elsewhere"
    run("games", "export", game.name, "--out", file, "--data", tmp_path)
    new_id = run("games", "import", file, "--data", elsewhere).stdout.strip()
    with Saves(elsewhere) as saves:
        assert saves.open(new_id).view == game.view
    verified = run("games", "verify", new_id, "--data", elsewhere)
    assert (verified.returncode, verified.stdout) == (0, f"{new_id}: replays exactly as stored\n")


def test_a_backup_imports_and_fails_if_any_game_of_it_does(game, tmp_path):
    file, elsewhere = tmp_path / "all.zip", tmp_path / "elsewhere"
    with Saves(tmp_path) as saves:
        file.write_bytes(backup.write(saves))
    whole = command_line.run("games import", file, "--data", elsewhere)
    assert (whole.exit_code, whole.stdout) == (0, "1 game imported.\n")
    with ZipFile(file, "a") as archive:
        archive.writestr("cut.json", "{")
    part = command_line.run("games import", file, "--data", elsewhere)
    assert part.exit_code == 1
    assert part.stderr.startswith("1 game imported. 1 could not be. cut.json: ")
    with Saves(elsewhere) as saves:
        assert [saves.open(each.id).view for each in saves.games()] == [game.view] * 2


def test_an_export_that_does_not_fit_on_the_disk_leaves_the_last_one(game, tmp_path):
    (file := tmp_path / "game.json").write_text("the last one")
    before, size = set(tmp_path.iterdir()), len(game.export()) - 1
    failed = subprocess.run(
        [*PLOUGHSHARE, "games", "export", game.id, "--out", file, "--data", tmp_path],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (failed.returncode, b"File too large" in failed.stderr) == (1, True)
    assert (file.read_text(), set(tmp_path.iterdir())) == ("the last one", before)


def test_an_export_never_takes_the_place_of_the_database(game, tmp_path):
    result = command_line.run(
        "games export", game.id, "--out", tmp_path / FILE_NAME, "--data", tmp_path
    )
    assert "is what this command reads" in result.stderr


def test_a_name_is_found_however_its_accents_were_typed(game, tmp_path):
    name = unicodedata.normalize("NFD", game.name)
    assert command_line.run("games export", name, "--data", tmp_path).stdout_bytes == game.export()


def test_verify_finds_a_journal_that_the_dice_did_not_write(game, tmp_path):
    exported = json.loads(game.export()) | {"seed": "another"}
    with Saves(tmp_path) as saves:
        forged = saves.import_game(json.dumps(exported).encode())
    verified = run("games", "verify", "--data", tmp_path)
    assert verified.returncode == 1
    assert f"{forged.id}: entry 0" in verified.stdout
    assert f"{game.id}: replays exactly" in verified.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "nobody"), "no saved game “nobody”"),
        (("import", "missing.json"), "missing.json: No such file"),
        (("import", __file__), "not a whole Ploughshare game"),
    ],
)
def test_bad_input_gets_its_cause(tmp_path, arguments, cause):
    failed = run("games", *arguments, "--data", tmp_path)
    assert failed.returncode == 1
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr


def test_a_port_in_use_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        failed = run("serve", "--port", port, "--no-browser", "--data", tmp_path)
    assert failed.returncode == 1
    assert f"Port {port} is in use" in failed.stderr

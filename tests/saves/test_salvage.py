"""Backups, and salvage: it keeps all that it can, and says what it could not."""

from datetime import UTC, datetime

import pytest

from ploughshare.play import SaveError, Saves
from ploughshare.play.salvage import salvage
from ploughshare.playtest.store import Studies
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.damage import backups
from tests.support.command_line import run
from tests.support.saves import FORMATS, fixture, sql
from tests.support.soak import SOAK
from tests.support.studies import a_study, made_up

PAGE = 4096


def played(saves, name, commands):
    game = saves.found_colony(name=name, seed=1, rules="gentle")
    for _ in range(commands):
        game.go_on()
    return game


def zero(folder, page):
    if isinstance(page, str):
        ((page,),) = sql(folder, "SELECT rootpage FROM sqlite_master WHERE name = ?", page)
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def contents(folder):
    with Saves(folder) as saves:
        games = [saves.open(each.id) for each in saves.games() if not each.damaged]
        studies = Studies(saves.database)
        records = [studies.records(each.id).by_tester() for each in studies.listing()]
        return {game.name: (game.view, game.events()) for game in games}, records


def salvaged(folder):
    return run("games salvage --data", folder, folder / "new")


@pytest.fixture
def folder(tmp_path):
    with Saves(tmp_path) as saves:
        played(saves, "First", 6)
        Studies(saves.database).pool(made_up(a_study(), 2))
    return tmp_path


@pytest.fixture
def played_on(folder, monkeypatch):
    """With play that the backup lacks, as after a crash."""
    monkeypatch.setattr(backups.Backups, "finish", lambda self: None)
    with Saves(folder) as saves:
        game = saves.open(saves.games()[0].id)
        game.go_on()
        game.go_on()
        played(saves, "Second", 1)
        studies = Studies(saves.database)
        (study,) = studies.listing()
        studies.pool(made_up(study.study, 3))
    return folder


@pytest.mark.parametrize("table", ["journal", "games", "spares", "studies", "played_seasons"])
def test_a_lost_table_comes_back_from_the_backup(folder, table):
    before = contents(folder)
    zero(folder, table)
    damaged, said = (folder / FILE_NAME).read_bytes(), salvaged(folder)
    assert (said.exit_code, "Nothing was lost" in said.stdout) == (0, True)
    assert contents(folder / "new") == before
    assert (folder / FILE_NAME).read_bytes() == damaged
    assert "exists already" in salvaged(folder).stderr


def test_rows_that_fail_their_checksums_come_back_from_the_backup(folder):
    before = contents(folder)
    sql(folder, "UPDATE journal SET entry = '', given = '', events = '' WHERE number = 2")
    for table in ("games", "spares"):
        sql(folder, f"UPDATE {table} SET rules = ''")
    assert salvaged(folder).exit_code == 0
    assert contents(folder / "new") == before


def test_play_since_the_backup_is_said_to_be_lost(played_on):
    zero(played_on, "journal")
    said = salvaged(played_on)
    assert said.exit_code == 1
    assert "opens at turn 4: the last 2 of its 8 commands are lost" in said.stdout
    assert "is lost: not even its founding" in said.stdout
    assert list(contents(played_on / "new")[0]) == ["First"]


def test_seasons_since_the_backup_are_said_to_be_lost(played_on):
    zero(played_on, "played_seasons")
    assert salvage(played_on, played_on / "new").losses == ["Playtests: testers' seasons lost: 6."]


def test_with_no_backup_a_lost_journal_is_no_success(folder):
    backups.newest_first(folder / FILE_NAME)[0].unlink()
    zero(folder, "journal")
    said = salvaged(folder)
    assert (said.exit_code, "“First”" in said.stdout) == (1, True)


@pytest.mark.soak
def test_whichever_page_is_lost_nothing_goes_unsaid(played_on, tmp_path_factory):
    before, sound = contents(played_on), (played_on / FILE_NAME).read_bytes()
    for page in range(1, len(sound) // PAGE + 1, 1 if SOAK else 7):
        (played_on / FILE_NAME).write_bytes(sound)
        zero(played_on, page)
        new = tmp_path_factory.mktemp("new")
        losses, after = salvage(played_on, new).losses, contents(new)
        assert after[0]["First"][0].turn >= 4, page
        assert losses or after == before, page


def test_a_database_that_was_cut_short_is_salvaged(folder):
    before, file = contents(folder), folder / FILE_NAME
    file.write_bytes(file.read_bytes()[:-PAGE])
    with pytest.raises(SaveError, match="games salvage"):
        Saves(folder)
    salvaged(folder)
    assert contents(folder / "new") == before


def test_a_deleted_database_comes_back_from_the_backup(folder):
    before = contents(folder)
    (folder / FILE_NAME).unlink()
    said = salvaged(folder)
    assert (said.exit_code, "begun after the backup" in said.stdout) == (1, True)
    assert contents(folder / "new") == before


def test_a_deleted_study_does_not_come_back(folder, monkeypatch):
    monkeypatch.setattr(backups.Backups, "finish", lambda self: None)
    with Saves(folder) as saves:
        studies = Studies(saves.database)
        studies.delete(studies.listing()[0].id)
    zero(folder, "studies")
    assert salvaged(folder).exit_code == 0
    assert contents(folder / "new")[1] == []


def test_a_database_of_an_earlier_format_is_salvaged(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(fixture(FILE_NAME, FORMATS[0]))
    assert salvaged(tmp_path).exit_code == 0
    assert contents(tmp_path / "new") == contents(tmp_path)


def test_the_last_three_days_of_play_are_kept(tmp_path, monkeypatch):
    for day in (1, 2, 2, 5, 9):
        monkeypatch.setattr(backups, "_now", lambda day=day: datetime(2030, 1, day, tzinfo=UTC))
        with Saves(tmp_path) as saves:
            saves.start_muster()
    kept = sorted(each.name for each in tmp_path.glob("*.bak"))
    assert kept == [f"ploughshare.2030-01-0{day}.bak" for day in (2, 5, 9)]


def test_a_server_backs_up_while_it_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "INTERVAL", 0)
    with Saves(tmp_path) as saves:
        saves.start_muster()
        saves.database._backups._copying.join()
        assert len(backups.newest_first(tmp_path / FILE_NAME)) == 1


@pytest.mark.parametrize("mishap", ["damaged", "begun afresh"])
def test_a_sound_backup_outlives_a_mishap(folder, mishap):
    (backup,) = backups.newest_first(folder / FILE_NAME)
    sound = backup.read_bytes()
    if mishap == "damaged":
        zero(folder, "played_seasons")
    else:
        (folder / FILE_NAME).unlink()
    with Saves(folder) as saves:
        saves.start_muster()
    assert sound in [each.read_bytes() for each in backups.newest_first(folder / FILE_NAME)]

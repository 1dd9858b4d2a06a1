"""Damage that still decodes is found, and is mended from a backup."""

import pytest

from ploughshare.play import SaveError, Saves
from ploughshare.play.salvage import salvage
from ploughshare.playtest.store import Studies
from ploughshare.saves.connections import FILE_NAME
from tests.support.command_line import run
from tests.support.saves import FORMATS, fixture, sql
from tests.support.studies import a_study, made_up

ALTERATIONS = [
    ("studies", "study", '"seasons":2', '"seasons":3'),
    ("testers", "tester", '"left_out":false', '"left_out":true'),
    ("played_seasons", "season", '"weighty":4', '"weighty":5'),
]


def alter(folder, table, column, old, new):
    statement = f"UPDATE {table} SET {column} = CAST(replace({column}, ?, ?) AS BLOB)"
    sql(folder, statement, old, new)


@pytest.fixture
def records(tmp_path):
    with Saves(tmp_path) as saves:
        Studies(saves.database).pool(made := made_up(a_study(), 2))
    return made


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_a_changed_figure_is_found_and_salvaged(tmp_path, records, alteration):
    alter(tmp_path, *alteration)
    with Saves(tmp_path) as saves, pytest.raises(SaveError, match="not as it was written"):
        Studies(saves.database).records(records.study.id)
    assert f"Study {records.study.id}: part of" in run("games verify --data", tmp_path).output
    salvage(tmp_path, tmp_path / "new")
    with Saves(tmp_path / "new") as saves:
        assert Studies(saves.database).records(records.study.id) == records


def test_a_change_does_not_make_damage_pass_for_sound(tmp_path, records):
    with Saves(tmp_path) as saves:
        studies = Studies(saves.database)
        seat = studies.seat(studies.token(records.study.id, records.testers[0].id))
        for alteration in ALTERATIONS:
            alter(tmp_path, *alteration)
        with pytest.raises(SaveError):
            studies.leave_out(seat, False)
        with pytest.raises(SaveError):
            studies.withdraw_invitation(records.study.id)


def test_a_study_of_format_1_is_given_checksums(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(fixture(FILE_NAME, FORMATS[0]))
    with Saves(tmp_path) as saves:
        studies = Studies(saves.database)
        (listed,) = studies.listing()
        assert len(studies.records(listed.id).seasons) == 4
        alter(tmp_path, *ALTERATIONS[2])
        with pytest.raises(SaveError, match="not as it was written"):
            studies.records(listed.id)

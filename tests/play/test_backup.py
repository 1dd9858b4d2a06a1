"""Every game in one zip, and back."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from ploughshare.play import SaveError, Saves, backup
from ploughshare.web.app import create_app


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_the_start_page_backs_up_and_imports_every_game():
    with Saves() as saves, Saves() as other:
        games = [saves.found_colony(name="../A"), saves.start_muster(), saves.found_at_table()]
        saves.delete(saves.start_muster(name="Gone").id)
        content = create_app(saves).test_client().get("/backup").data
        sent = {"file": (BytesIO(content), "all.zip")}
        page = create_app(other).test_client().post("/import", data=sent)
        assert "3 games imported." in page.text
        restored = [other.open(each.id).export() for each in other.games()]
        assert sorted(restored) == sorted(each.export() for each in games)


def test_a_damaged_game_is_named_and_keeps_no_other_out():
    with Saves() as saves:
        saves.start_muster(name="Sound")
        spoiled = saves.start_muster(name="Spoiled")
        with saves.database.writing() as db:
            db.execute("UPDATE journal SET entry = x'00' WHERE game = ?", (spoiled.id,))
        archive = ZipFile(BytesIO(backup.write(saves)))
    assert len(archive.namelist()) == 2
    assert archive.read("left-out.txt").startswith(b"Spoiled: ")


def test_a_folder_zipped_by_hand_gives_what_it_can():
    with Saves() as saves:
        game = saves.start_muster().export()
        files = {"a/ONE.JSON": game, "__MACOSX/a/._ONE.JSON": b"x", "a/two.json": b"{", "a/": b""}
        told = backup.restore(saves, zipped(files)).told
        assert told.startswith("1 game imported. 1 could not be. a/two.json: ")
        assert len(saves.games()) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.json": b"{}"})[:40], "cut short"),
        (zipped({"notes.txt": b""}), "holds no exported game"),
        (zipped({"a.json": b"{1234}"}).replace(b"1234", b"4321"), "It is damaged"),
        (zipped({f"{n}.json": b"" for n in range(backup.MOST_GAMES + 1)}), "at most 2,000 games"),
    ],
    ids=["cut", "empty", "altered", "many"],
)
def test_a_bad_backup_says_why(content, cause):
    with Saves() as saves, pytest.raises(SaveError, match=cause):
        backup.restore(saves, content)

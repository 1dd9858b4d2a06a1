"""Recovery outlives a change of format."""

import json
import shutil

import pytest
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.play import Saves
from ploughshare.saves.connections import FILE_NAME
from ploughshare.saves.formats import migrations
from ploughshare.saves.formats.likeness import bears_out
from ploughshare.saves.formats.migrations import Migration
from tests.support.saves import FORMATS, ROOT, fixture, in_child, sql

DAMAGE = "UPDATE journal SET entry = x'00' WHERE number = 20"
# A new field in the state, a command and an event. The engine fills in the first and the last.
LATER_RELEASE = """
import sys
sys.path.insert(0, sys.argv[1])
from ploughshare.colony import engine
from ploughshare.colony.events import MoonOpened
from ploughshare.play import Saves
from msgspec.structs import replace

def step(*arguments, before=engine.step):
    done = before(*arguments)
    events = [replace(it, added=1) if isinstance(it, MoonOpened) else it for it in done.events]
    return replace(done, state=replace(done.state, added=done.state.turn), events=tuple(events))

engine.step = step
with Saves(sys.argv[2]) as saves:
    game = saves.recover(sys.argv[3])
    print(game.view.turn, game.view.stage, bool(game.go_on()), saves.open(game.id).view.added)
"""


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def stood(request, tmp_path):
    """The id and turn of a game, in a database that an earlier release wrote."""
    (tmp_path / FILE_NAME).write_bytes(fixture(FILE_NAME, request.param))
    game = json.loads((request.param / "games.json").read_text())["mid-decision"]
    names = sql(tmp_path, "SELECT id, details FROM games")
    (game_id,) = (key for key, details in names if json.loads(details)["name"] == game["name"])
    return game_id, game["turn"]


def add_field(file, name):
    """At the end of a class, so before the two empty lines or the first method that follow it."""
    head, tail = file.read_text().split(f"class {name}(")
    end = min(at for at in (tail.find("\n\n\n"), tail.find("\n\n    @"), len(tail)) if at >= 0)
    body = tail[:end].removesuffix(" ...")
    file.write_text(f"{head}class {name}({body}\n    added: int = 0{tail[end:]}")


def test_a_release_with_more_fields_recovers_the_whole_game(stood, tmp_path):
    package = shutil.copytree(
        ROOT / "src" / "ploughshare",
        tmp_path / "later" / "ploughshare",
        ignore=shutil.ignore_patterns("web"),
    )
    for module, name in (
        ("state/colony", "Colony"),
        ("events", "MoonOpened"),
        ("commands", "Gather"),
    ):
        add_field(package / "colony" / f"{module}.py", name)
    sql(tmp_path, DAMAGE)
    said = in_child(LATER_RELEASE, package.parent, tmp_path, stood[0]).split()
    assert said[:3] == [str(stood[1]), "horn", "True"]
    assert int(said[3]) >= stood[1]


def test_an_entry_that_was_damaged_before_a_migration_is_made_again(stood, tmp_path, monkeypatch):
    sql(tmp_path, DAMAGE)
    later = Migration(state=lambda state: state.update(last_note=9))
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, later])
    with Saves(tmp_path) as saves:
        game = saves.recover(stood[0])
        assert (game.view.turn, game.view.last_note) == (stood[1], 9)


def test_an_engine_that_plays_it_otherwise_is_not_believed(tmp_path, monkeypatch):
    with Saves(tmp_path) as saves:
        game = saves.found_colony(seed=1)
        for _ in range(4):
            game.go_on()
        sql(tmp_path, "UPDATE journal SET entry = x'00' WHERE number = 3")
        step = type(game)._step
        monkeypatch.setattr(type(game), "_step", lambda *given: replace(step(*given), events=()))
        recovered = saves.recover(game.id)
        assert (recovered.view.turn, recovered.view.stage) == (2, "work")


def test_only_a_field_at_its_default_may_differ():
    class Told(Struct):
        amount: int
        added: int = 0

    assert bears_out((Told(1),), (Told(1, added=5),))
    for stored, again in (
        ((Told(1),), (Told(2),)),
        ((Told(1, added=5),), (Told(1),)),
        ((Told(1),), (Told(1), Told(1))),
        ({1: Told(1)}, {1: Told(1), 2: Told(1)}),
    ):
        assert not bears_out(stored, again)

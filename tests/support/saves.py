"""Saves as earlier releases stored them, and ways to look into a game or a database."""

import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from ploughshare.core.questions import BattleQuestion
from ploughshare.play import ColonyGame
from ploughshare.play.table import TableGame
from ploughshare.saves.connections import FILE_NAME
from ploughshare.web.app import create_app

ROOT = Path(__file__).parents[2]
FORMATS = sorted((ROOT / "tests" / "fixtures").glob("format-*"))
GAMES = ("mid-decision", "finished", "mid-roll", "season")

_COLONY = ("?view=map", "?panel=trade", "/settlers", "/settlers/1", "/chronicle", "/chronicle.md")
_TABLE = ("referee", "memory", "journal", "paper", "aids")
_PAPER = ("colony", "map", "tables", "chronicle.html", "roster.csv", "ledger.csv")


def fixture(name, folder=FORMATS[-1]):
    return gzip.decompress((folder / f"{name}.gz").read_bytes())


def client_of(saves):
    """A failure in a route is raised, and so shows its traceback."""
    app = create_app(saves)
    app.testing = True
    return app.test_client()


def pages_of(game):
    pages = ["", "/rulebook", "/export"]
    if isinstance(game, ColonyGame):
        pages += [*_COLONY, "/steward"]
    elif game.over:
        pages.append("/hindsight")
    if isinstance(game, TableGame):
        pages += [f"/table/{each}" for each in _TABLE] + [f"/paper/{each}" for each in _PAPER]
        if game.asking and isinstance(game.asking.question, BattleQuestion):
            pages.append("/paper/brief")
    return [f"/games/{game.id}{page}" for page in pages]


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


def in_child(code, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=ROOT,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_far_as(then, now):
    """The JSON `now` without the fields that have been added since `then`."""
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    if isinstance(then, dict) and isinstance(now, dict):
        # A number is a settler's or an area's, and not the name of a field.
        kept = (key for key in now if key in then or key.isdigit())
        return {key: as_far_as(then.get(key), now[key]) for key in kept}
    return now


def not_retold(events):
    """Without format 1's ways of narrating a difficulty, and those that took their place."""
    then = {"PestsCame", "PestsMet", "Burnt", "Quarrelled"}
    now = {"Happened", "Said", "DiceRolled", "Spoilt", "BuildingBurnt"}
    return [each for each in events if each["type"] not in then | now]

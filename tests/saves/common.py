"""What the tests of saves share."""

import gzip
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from ploughshare.play import ColonyGame
from ploughshare.play.table import TableGame
from ploughshare.saves.database import FILE_NAME
from ploughshare.web.app import create_app

SOAK = os.environ.get("SOAK") == "1"
ROOT = Path(__file__).parents[2]
FORMATS = sorted((ROOT / "tests" / "fixtures").glob("format-*"))
GAMES = ("mid-decision", "finished", "mid-roll", "season")

_COLONY = ("?view=map", "?panel=trade", "/settlers", "/settlers/1", "/chronicle", "/chronicle.md")
_TABLE = ("referee", "memory", "journal", "paper", "aids")
_PAPER = ("colony", "map", "tables", "brief", "roster.csv", "ledger.csv")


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
        pages += [*_COLONY, "/steward", *(f"/paper/{each}" for each in _PAPER)]
    elif game.over:
        pages.append("/hindsight")
    if isinstance(game, TableGame):
        pages += [f"/table/{each}" for each in _TABLE]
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

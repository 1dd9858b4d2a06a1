"""One event, written in a test and brought on by a table of its own."""

from ploughshare.colony import commands as do
from tests.support.game import Game
from tests.support.rules import pinned

_TABLE = """
tables.it = { dice = "1d1", results = { 1 = "it" } }
events.it.name = "It"
"""


def with_event(event, *more):
    """Rules with the event `it`, whose keys these are."""
    return pinned(_TABLE, f"[events.it]\n{event}", *more)


def staged(event, *more, built=(), **colony):
    return Game(*built, rules=with_event(event, *more), **colony)


def dice(faces=None, lots=None):
    """Faces by their places in the event `it`."""
    placed = {f"events.it.{place}": each for place, each in (faces or {}).items()}
    return {"tables.it.dice": 1, **placed, "lots": lots}


def bring(game, faces=None, lots=None, **others):
    return game.do(do.RollTable("it"), **dice(faces, lots), **others)


def done(effects, *more, faces=None, **colony):
    """The game once these effects are carried out, with settler 1 cast as `who`."""
    return bring(staged(f"cast.who = 'true'\ndo = [{effects}]", *more, **colony), faces)

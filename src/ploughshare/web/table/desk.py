"""The pages beside the game: memory, the referee, the journal, paper and the switches."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.colony.referee.fortune import open_threats
from ploughshare.colony.state.land import coordinates
from ploughshare.play.table import TableGame
from ploughshare.story.table.journal import command_words
from ploughshare.story.table.rolls import settled
from ploughshare.story.table.rulings import THREATS
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import saves
from ploughshare.web.table.actions import act

blueprint = Blueprint("desk", __name__, url_prefix="/games/<game_id>/table")

_ENTRIES_A_PAGE = 60


def table_game(game_id: str) -> TableGame:
    game = saves().open(game_id)
    if not isinstance(game, TableGame):
        abort(404, "Only a colony that was founded in table mode has this page.")
    return game


@blueprint.get("")
@blueprint.get("/<leaf>")
def show(game_id: str, leaf: str = "", notice: str = "") -> str:
    game = table_game(game_id)
    if leaf and leaf not in _LEAVES:
        abort(404)
    leaves = [name for name in _LEAVES if getattr(game.aids, name, True)]
    leaf = leaf or leaves[0]
    if leaf not in leaves:
        leaf, notice = "aids", notice or "That aid is switched off."
    (last,) = game.journal(game.head)
    return render_template(
        f"table/{leaf}.html",
        game=game,
        rules=game.rules,
        colony=game.view,
        leaf=leaf,
        leaves=leaves,
        last=command_words(game.rules, game.view, last.command, last.events),
        notice=notice,
        **_LEAVES[leaf](game),
    )


@blueprint.post("")
@blueprint.post("/<leaf>")
def send(game_id: str, leaf: str = "") -> ResponseReturnValue:
    game = table_game(game_id)
    if failure := tried(game, lambda: act(game, request.form)):
        return show(game_id, leaf, failure[0]), failure[1]
    return redirect(url_for(".show", game_id=game_id, leaf=leaf or None), 303)


def _referee(game: TableGame) -> dict[str, Any]:
    return {
        "threats": {each: THREATS[each] for each in open_threats(game.rules, game.view)},
        "areas": range(1, len(coordinates(game.view.land.rings))),
    }


def _journal(game: TableGame) -> dict[str, Any]:
    """The latest first. A page ends at `until`, or else a little past the present entry."""
    end = game.last_entry
    wanted = request.args.get("until", game.head + _ENTRIES_A_PAGE // 2, type=int)
    until = max(0, min(end, wanted))
    first = max(0, until - _ENTRIES_A_PAGE + 1)
    # The entry before each tells in which moon it was given.
    entries = game.journal(max(0, first - 1), until)
    befores = entries if first else entries[:1] + entries
    rows = [
        {
            "number": number,
            "turn": before.state.turn,
            "words": command_words(game.rules, entry.state, entry.command, entry.events),
            "chain": settled(game.rules, entry.state, entry.answers),
        }
        for number, (before, entry) in enumerate(pairwise(befores), first)
    ]
    return {
        "rows": rows[::-1],
        "earlier": first - 1 if first else None,
        "later": until + _ENTRIES_A_PAGE if until < end else None,
    }


_LEAVES: dict[str, Callable[[TableGame], dict[str, Any]]] = {
    "referee": _referee,
    "memory": lambda game: {},
    "journal": _journal,
    "paper": lambda game: {},
    "aids": lambda game: {},
}

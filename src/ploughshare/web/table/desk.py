"""The pages beside the game: memory, the referee, the journal, paper and the switches."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.colony.referee.commands import ChangeRules
from ploughshare.colony.referee.fortune import open_threats
from ploughshare.colony.referee.war import can_still_come, rumours_are_open
from ploughshare.colony.state.land import coordinates
from ploughshare.play.table import TableGame
from ploughshare.story.table.journal import command_words
from ploughshare.story.table.rolls import settled
from ploughshare.story.table.rulings import threat_name
from ploughshare.story.table.war import horn_words, shipment_words
from ploughshare.story.text import words
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.table.actions import act
from ploughshare.web.table.amending import Proposal, proposed
from ploughshare.web.table.rolling import tables_page

blueprint = Blueprint("desk", __name__, url_prefix="/games/<game_id>/table")

_ENTRIES_A_PAGE = 60


def table_game(game_id: str) -> TableGame:
    game = saves().open(game_id)
    if not isinstance(game, TableGame):
        abort(404, "Only a colony that was founded in table mode has this page.")
    return game


@blueprint.get("")
@blueprint.get("/<leaf>")
def show(game_id: str, leaf: str = "", notice: str = "", **more: object) -> str:
    game = table_game(game_id)
    if leaf and leaf not in _LEAVES:
        abort(404)
    leaves = [name for name in _LEAVES if _is_offered(game, name)]
    leaf = leaf or leaves[0]
    if leaf not in leaves:
        off = "These rules have no tables." if leaf == "tables" else "That aid is switched off."
        leaf, notice = "aids", notice or off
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
        **_LEAVES[leaf](game) | more,
    )


@blueprint.post("")
@blueprint.post("/<leaf>")
def send(game_id: str, leaf: str = "") -> ResponseReturnValue:
    game = table_game(game_id)
    if failure := tried(game, lambda: act(game, request.form)):
        return show(game_id, leaf, failure[0]), failure[1]
    brought_on = request.form.get("do", "").startswith(("roll:", "bring-on:events"))
    if brought_on and (game.asking or game.view.stage not in ("work", "investment")):
        return to_game(game_id)
    return redirect(url_for(".show", game_id=game_id, leaf=leaf or None), 303)


@blueprint.post("/rules")
def amend(game_id: str) -> ResponseReturnValue:
    """The rules change only once they have been previewed as they stand."""
    request.max_form_memory_size = request.max_content_length  # One field holds a whole file.
    game, form = table_game(game_id), request.form
    if "do" in form:
        return send(game_id, "rules")
    proposal = proposed(game)
    if not (proposal.rules and "confirm" in form and form.get("previewed") == proposal.digest):
        return show(game_id, "rules", proposal=proposal), 422 if proposal.faults else 200
    ruling = ChangeRules(proposal.rules, reason=form.get("reason", ""))
    if failure := tried(game, lambda: game.play(ruling)):
        return show(game_id, "rules", failure[0], proposal=proposal), failure[1]
    return redirect(url_for(".show", game_id=game_id, leaf="rules"), 303)


def _is_offered(game: TableGame, leaf: str) -> bool:
    if leaf == "tables":
        return bool(game.rules.tables)
    return getattr(game.aids, "referee" if leaf == "rules" else leaf, True)


def _referee(game: TableGame) -> dict[str, Any]:
    rules, colony = game.rules, game.view
    bands = rules.warbands if rumours_are_open(rules, colony) else ()
    return {
        "bands": [band for band in bands if can_still_come(rules, colony, band)],
        "horns": [(each, horn_words(rules, each)) for each in colony.horns],
        "shipments": [(each, shipment_words(rules, each)) for each in colony.shipments],
        "threats": {each: threat_name(rules, each) for each in open_threats(rules, colony)},
        "statuses": {key: words.record_name(rules, "statuses", key) for key in rules.statuses},
        "areas": range(1, len(coordinates(colony.land.rings))),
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
            "words": command_words(
                game.rules_at(entry.state), entry.state, entry.command, entry.events
            ),
            "chain": settled(game.rules_at(entry.state), entry.state, entry.answers),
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
    "tables": tables_page,
    "rules": lambda game: {"proposal": Proposal([])},
    "memory": lambda game: {},
    "journal": _journal,
    "paper": lambda game: {},
    "aids": lambda game: {},
}

"""What a route needs from the running app."""

from typing import TYPE_CHECKING, NamedTuple

from flask import abort, current_app, g, redirect, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import ColonyGame, Saves

if TYPE_CHECKING:
    from ploughshare.playtest.files.handout import Handout

HANDOUT = "HANDOUT"

TESTERS_PAGES = {
    "games.show": ("", "games.act"),
    "settlers.settlers": ("/settlers", ""),
    "settlers.settler": ("/settlers/<int:number>", "settlers.order_settler"),
    "reading.rules": ("/rulebook", ""),
    "reading.story": ("/chronicle", ""),
    "standing.show": ("/standing", "standing.keep"),
    "steward.report": ("/steward/report", ""),
}
"""All of a game that a tester reaches: each page's path, and the endpoint that takes its forms."""


class Testing(NamedTuple):
    """The page is being made for a tester in a playtest."""

    token: str
    last_turn: int


def testing() -> Testing | None:
    found: Testing | None = g.get("testing")
    return found


def set_testing(now: Testing) -> None:
    g.testing = now


def handout() -> "Handout | None":
    """Only a study's own site has one."""
    found: Handout | None = current_app.config.get(HANDOUT)
    return found


def saves() -> Saves:
    found: Saves = current_app.extensions["saves"]
    return found


def colony_game(game_id: str) -> ColonyGame:
    game = saves().open(game_id)
    if not isinstance(game, ColonyGame):
        abort(404, "Only a colony has this page.")
    return game


def to_game(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("games.show", game_id=game_id), 303)

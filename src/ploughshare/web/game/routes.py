"""A game's page, and the one route that takes its commands."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import ColonyGame
from ploughshare.play.onward import play_until_needed
from ploughshare.play.saves import AnyGame
from ploughshare.play.table import TableGame
from ploughshare.story.advice.onward import Stop, stop_words
from ploughshare.web.game import forms
from ploughshare.web.game.pages import colony_page, muster_page
from ploughshare.web.game.screen import Screen
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import saves, testing
from ploughshare.web.serving.forms import whole_number
from ploughshare.web.table import actions
from ploughshare.web.table.question import question_page

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> str:
    game = saves().open(game_id)
    stopped = _stopped(game, request.args.get("stop", ""), request.args.get("since", 0, int))
    return _page(game, Screen.of(request.args), **stopped)


def _page(game: AnyGame, screen: Screen, **shown: str) -> str:
    if isinstance(game, TableGame) and (asking := game.asking):
        template, context = question_page(game, asking, screen)
    elif isinstance(game, ColonyGame):
        template, context = colony_page(game, screen)
    else:
        template, context = muster_page(game)
    return render_template(template, game=game, **shown, **context)


@blueprint.post("")
def act(game_id: str) -> ResponseReturnValue:
    game = saves().open(game_id)
    screen = Screen.of(request.form)
    since = game.view.turn
    stops: list[Stop] = []

    def obey() -> None:
        _do(game)
        if "onward" in request.form and isinstance(game, ColonyGame):
            stops.append(
                play_until_needed(game, tester.last_turn if (tester := testing()) else None)
            )

    if failure := tried(game, obey):
        address = _address(game_id, screen.query())
        page = _page(saves().open(game_id), screen, notice=failure[0], here=address)
        return page, failure[1], {"Content-Location": address}
    stop = stops[0] if stops else ""
    # The story's own moments stop Go on under rules with warbands, and a report would spoil them.
    staged = isinstance(game, ColonyGame) and game.rules.warbands
    if stop and not (staged or _page_tells_all(game, since)):
        return redirect(url_for("steward.report", game_id=game_id, since=since, stop=stop), 303)
    # A split that has been forged, or left behind with its moon, is no longer a choice.
    forged = "keep_split" in request.form or request.form.get("confirm") == "forge"
    spent = stop or forged or "next" in request.form
    query = screen.query(forge="") if spent else screen.query()
    # To go on, or to roll again, is to have read the cards that are shown.
    onward = stop or "next" in request.form or request.form.get("confirm") == "table"
    if onward and request.form.get("read"):
        query["seen"] = request.form["read"][:100]
    address = _address(game_id, query | ({"stop": stop, "since": str(since)} if stop else {}))
    # The page's script needs no redirect, which would cost it a second request.
    if request.headers.get("Prefer") == "return=representation":
        page = _page(game, Screen.of(query), here=address, **_stopped(game, stop, since))
        return page, {"Content-Location": address}
    return redirect(address, 303)


def _stopped(game: AnyGame, stop: str, since: int) -> dict[str, str]:
    """Why Go on stopped, and the address of the moons that the page does not tell of."""
    if not (isinstance(game, ColonyGame) and (why := stop_words(game.rules, stop))):
        return {}
    report = url_for("steward.report", game_id=game.id, since=since, stop=stop)
    return {"stopped": why, "passed": "" if _page_tells_all(game, since) else report}


def _page_tells_all(game: AnyGame, since: int) -> bool:
    """The game's page tells of this moon, or of the last while jobs are set."""
    return game.view.turn - (game.view.stage == "work") <= since


def _address(game_id: str, query: dict[str, str]) -> str:
    return url_for("games.show", game_id=game_id) + (f"?{urlencode(query)}" if query else "")


@blueprint.post("/replay")
def replay(game_id: str) -> ResponseReturnValue:
    game = saves().replay(game_id, whole_number(request.form, "turn", "The moon"))
    return redirect(url_for(".show", game_id=game.id), 303)


def attempt(game: AnyGame) -> tuple[str, int] | None:
    """Do what the submitted form asks. If that fails, give the message and the status."""
    return tried(game, lambda: _do(game))


def _do(game: AnyGame) -> None:
    form = request.form
    if "undo" in form:
        game.undo()
    elif isinstance(game, TableGame) and ("do" in form or "question" in form):
        actions.act(game, form)
    elif isinstance(game, ColonyGame):
        game.play(*forms.colony_commands(game, form))
    else:
        game.play(*forms.muster_commands(game, form))

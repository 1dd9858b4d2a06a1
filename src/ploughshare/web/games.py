"""A game's page, and the one route that takes its commands."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import ColonyGame, Refused, SaveError, Stale
from ploughshare.play.saves import AnyGame
from ploughshare.web import forms
from ploughshare.web.context import saves
from ploughshare.web.pages import colony_page, muster_page
from ploughshare.web.screen import Screen

blueprint = Blueprint("games", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str, notice: str = "") -> str:
    game = saves().open(game_id)
    if isinstance(game, ColonyGame):
        template, context = colony_page(game, Screen.of(request.values))
    else:
        template, context = muster_page(game)
    return render_template(template, game=game, notice=notice, **context)


@blueprint.post("")
def act(game_id: str) -> ResponseReturnValue:
    if failure := attempt(saves().open(game_id)):
        return show(game_id, failure[0]), failure[1]
    # A split that has been forged, or left behind with its moon, is no longer a choice.
    spent = "next" in request.form or request.form.get("confirm") == "forge"
    screen = Screen.of(request.form)
    query = urlencode(screen.query(forge="") if spent else screen.query())
    return redirect(url_for(".show", game_id=game_id) + (f"?{query}" if query else ""), 303)


@blueprint.post("/replay")
def replay(game_id: str) -> ResponseReturnValue:
    game = saves().replay(game_id, forms.whole_number(request.form, "turn", "The moon"))
    return redirect(url_for(".show", game_id=game.id), 303)


def attempt(game: AnyGame) -> tuple[str, int] | None:
    """Do what the submitted form asks. If that fails, give the message and the status."""
    form = request.form
    try:
        if not form.get("revision"):
            raise Refused("The form did not say which revision it was made against.", "malformed")
        # Checked first, since a stale form's fields may make no sense in the present state.
        if forms.whole_number(form, "revision", "The revision") != game.revision:
            raise Stale
        if "undo" in form:
            game.undo()
        elif isinstance(game, ColonyGame):
            game.play(*forms.colony_commands(game, form))
        else:
            game.play(*forms.muster_commands(game, form))
    except Refused as error:
        return str(error), 422
    except Stale as error:
        return str(error), 409
    except SaveError as error:
        return str(error), 503
    return None

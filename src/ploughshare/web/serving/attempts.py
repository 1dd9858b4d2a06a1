"""Doing what a form asks of a game, against the revision that the form was made for."""

from collections.abc import Callable

from flask import request

from ploughshare.play import Refused, SaveError, Stale
from ploughshare.play.saves import AnyGame
from ploughshare.web.serving.forms import whole_number


def tried(game: AnyGame, action: Callable[[], object]) -> tuple[str, int] | None:
    """If it fails, the message and the status."""
    form = request.form
    try:
        if not form.get("revision"):
            raise Refused("The form did not say which revision it was made against.", "malformed")
        # Checked first, since a stale form's fields may make no sense in the present state.
        if whole_number(form, "revision", "The revision") != game.revision:
            raise Stale
        action()
    except (Refused, SaveError) as error:
        return str(error), status_of(error)
    return None


def status_of(error: Exception) -> int:
    return 409 if isinstance(error, Stale) else 503 if isinstance(error, SaveError) else 422

"""A study's own site: one tester, in their own browser, with no page but theirs."""

import msgspec
from flask import (
    Blueprint,
    Flask,
    Response,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from ploughshare.playtest.files import returns
from ploughshare.playtest.files.handout import Handout
from ploughshare.playtest.store import NotFound
from ploughshare.web import studies as study_pages
from ploughshare.web.serving.access import is_keyless, needs_no_key
from ploughshare.web.serving.context import HANDOUT
from ploughshare.web.serving.downloads import download
from ploughshare.web.studies.common import studies

blueprint = Blueprint("distance", __name__, url_prefix="/playtest/<token>")

_JOINING = ("studies.testers.welcome", "studies.testers.join")


def attach(app: Flask, handout: str) -> None:
    app.config[HANDOUT] = msgspec.json.decode(handout, type=Handout)
    for routes in (study_pages.blueprint, blueprint):
        app.register_blueprint(routes)
    app.before_request(_keep_to_the_study)


def _keep_to_the_study() -> ResponseReturnValue | None:
    """The solver or a game for practice would spoil the test, so all else leads to their place."""
    endpoint = request.endpoint or ""
    if endpoint == "database" or (is_keyless(endpoint) and endpoint not in _JOINING):
        return None
    study = current_app.config[HANDOUT].study
    studies().create(study)
    if testers := studies().records(study.id).testers:
        token = studies().token(study.id, testers[0].id)
        return redirect(url_for("studies.testers.show", token=token), 303)
    invitation = studies().invitation(study.id)
    # An address that was copied from another tester's browser holds that one's invitation.
    if request.view_args == {"invitation": invitation}:
        return None
    return redirect(url_for(_JOINING[0], invitation=invitation), 303)


blueprint.register_error_handler(NotFound, lambda _: redirect(url_for("lobby.start"), 303))


@blueprint.get("/stop")
@needs_no_key
def stop(token: str) -> str:
    return render_template(
        "studies/play/stop.html", unit=studies().seat(token).study.unit, notice=""
    )


@blueprint.get("/answers.json")
@needs_no_key
def answers(token: str) -> Response:
    seat = studies().seat(token)
    name = f"playtest {seat.tester.nickname} {seat.tester.id[1:5]}"
    return download(returns.write(seat), name, ".json", "application/json")

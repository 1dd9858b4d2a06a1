"""The sheets of drawings, as pages fetch them."""

from functools import cache

from flask import Blueprint, Response, abort

from ploughshare.web.art.paints import in_either_light
from ploughshare.web.art.sprites import EDITION, sheets
from ploughshare.web.serving.access import needs_no_key

blueprint = Blueprint("art", __name__)


@blueprint.get("/art/<edition>/<name>.svg")
@needs_no_key
def sheet(edition: str, name: str) -> Response:
    if name not in sheets():
        abort(404, "There is no such sheet of drawings.")
    response = Response(_painted(name), mimetype="image/svg+xml")
    # A page left open over an upgrade asks for an older edition, and is lent this one.
    if edition == EDITION:
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


@cache
def _painted(name: str) -> str:
    return in_either_light(sheets()[name])

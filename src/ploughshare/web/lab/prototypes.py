"""The Muster's prototypes in the Lab: the verdict on a set or a draft, and sheets to print."""

from fractions import Fraction

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from ploughshare.muster.solver import TooLarge, parse_life
from ploughshare.muster.verdict import USUAL_LIFE
from ploughshare.reports import muster as reports
from ploughshare.reports import sheets
from ploughshare.rules import MusterRules, PrototypeRules, shipped, shipped_for
from ploughshare.web.lab import drafts
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.downloads import download

blueprint = Blueprint("prototypes", __name__, url_prefix="/lab/prototypes")


@blueprint.get("")
def verdict() -> ResponseReturnValue:
    rules, body, fault = _rules(), None, ""
    try:
        body = reports.any_body(rules, parse_life(_typed_life()))
    except (ValueError, TooLarge) as error:
        fault = str(error)
    page = render_template(
        "lab/muster/prototypes.html",
        sets=shipped_for(PrototypeRules),
        rules=rules,
        address=drafts.address_of(rules),
        life=_typed_life(),
        body=body,
        fault=fault,
    )
    return page, 422 if fault else 200


@blueprint.get("/report.html")
def report_file() -> Response:
    rules = _rules()
    return download(
        reports.report(rules, _life()).encode(), f"{rules.name} solved", ".html", "text/html"
    )


@blueprint.get("/sheets")
def paper() -> str:
    rules = _rules()
    return render_template("lab/muster/paper.html", rules=rules, body=sheets.body(rules))


@blueprint.get("/sheets.css")
def stylesheet() -> Response:
    return Response(sheets.stylesheet(), mimetype="text/css")


@blueprint.post("/play")
def play() -> ResponseReturnValue:
    game = saves().start_muster(rules=_rules())
    return to_game(game.id)


def _rules() -> MusterRules:
    named = request.args.keys() & {"rules", "draft"}
    rules = drafts.from_address() if named else shipped("many-raids")
    if not isinstance(rules, MusterRules):
        abort(404, "These rules are for a colony, and this page is for The Muster.")
    return rules


def _typed_life() -> str:
    return request.args.get("life", str(USUAL_LIFE))


def _life() -> Fraction:
    try:
        return parse_life(_typed_life())
    except ValueError as error:
        abort(422, str(error))

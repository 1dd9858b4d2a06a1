"""The Muster in the Lab: the verdict on rules that a form edits, and a season looked back on."""

from collections.abc import Mapping
from fractions import Fraction

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict, replace

from ploughshare.muster.hindsight import look_back
from ploughshare.muster.prototypes.season import PrototypeSeason
from ploughshare.muster.solver import TooLarge, for_solver, parse_life
from ploughshare.muster.verdict import USUAL_LIFE, VARIANTS, printed
from ploughshare.play import MusterGame
from ploughshare.reports import muster as reports
from ploughshare.rules import Fault, MusterRules, PrototypeRules, RulesError, rules_from, shipped
from ploughshare.rules.faults import remedy
from ploughshare.rules.files.writing import as_toml
from ploughshare.rules.values import HEAD
from ploughshare.story.muster import figures, hindsight
from ploughshare.story.text.grammar import percent
from ploughshare.web.lab import drafts
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.downloads import download

blueprint = Blueprint("muster_lab", __name__)

_SETS = ("muster", *VARIANTS)
_FLAGS = {"true": True, "false": False}


@blueprint.get("/lab/muster")
def verdict() -> ResponseReturnValue:
    fields = _fields()
    rules = body = None
    faults: list[Fault] = []
    try:
        rules, life = _read(fields)
        body = reports.body(rules, life)
    except RulesError as error:
        faults = for_solver(error.faults)
    page = render_template(
        "lab/muster/verdict.html",
        fields=fields,
        sets=_SETS,
        rules=rules,
        body=body,
        address=drafts.address_of(rules) if rules else {},
        faults={fault.key.removeprefix("muster."): fault.problem for fault in faults},
    )
    return page, 422 if faults else 200


@blueprint.get("/lab/muster/report.html")
def report_file() -> Response:
    rules, life = _read(_fields())
    return download(
        reports.report(rules, life).encode(), f"{rules.name} solved", ".html", "text/html"
    )


@blueprint.get("/lab/muster/rules.toml")
def rules_file() -> Response:
    rules, _ = _read(_fields())
    return download(as_toml(rules, whole=False).encode(), rules.name, ".toml", "application/toml")


@blueprint.post("/lab/muster/play")
def play() -> ResponseReturnValue:
    game = saves().start_muster(rules=_read(_fields())[0])
    return to_game(game.id)


@blueprint.get("/lab/muster/verdict.css")
def stylesheet() -> Response:
    return Response(reports.stylesheet(), mimetype="text/css")


@blueprint.get("/games/<game_id>/hindsight")
def after_season(game_id: str) -> str:
    game = saves().open(game_id)
    if not isinstance(game, MusterGame):
        abort(404, "Only a season of The Muster has this page.")
    if not game.over:
        abort(409, "This season has not ended. Play it out, and then look back on it.")
    if isinstance(game.rules, PrototypeRules) and isinstance(game.view, PrototypeSeason):
        return _after_prototype(game, game.rules, game.view)
    past = look_back(game.rules, game.view, game.events())
    return render_template(
        "lab/muster/hindsight.html",
        game=game,
        past=past,
        chart=reports.season_chart(past),
        as_fields=_as_fields(game.rules),
        told=hindsight,
        figures=figures,
        percent=percent,
    )


def _after_prototype(game: MusterGame, rules: PrototypeRules, season: PrototypeSeason) -> str:
    # NumPy is slow to load, and only this needs it.
    from ploughshare.story.muster import looking_back

    try:
        past = looking_back.look_back(rules, season, game.events(), USUAL_LIFE)
    except TooLarge as error:
        past = looking_back.LookBack(f"This season cannot be judged, since {error}.", [], [])
    address = drafts.address_of(rules)
    return render_template("lab/muster/looking_back.html", game=game, past=past, address=address)


def _fields() -> dict[str, str]:
    """What the form shows: the values in the address, over those of the set that it names."""
    name = request.args.get("rules", "muster")
    if name not in _SETS:
        abort(404, f"The Muster has no variant called `{name[:60]}`; {remedy(name, _SETS)}")
    usual = _as_fields(shipped(name)) | {"life": str(USUAL_LIFE)}
    return {key: request.args.get(key, value).strip() for key, value in usual.items()}


def _as_fields(rules: object) -> dict[str, str]:
    assert isinstance(rules, MusterRules)
    return {key: str(value).lower() for key, value in asdict(rules).items() if key not in HEAD}


def _read(fields: Mapping[str, str]) -> tuple[MusterRules, Fraction]:
    """Raises RulesError, with every fault of the form."""
    faults: list[Fault] = []
    keys = {key: _typed(key, text) for key, text in fields.items() if key != "life"}
    try:
        rules = rules_from({"name": "house rules", "extends": "muster", "muster": keys})
    except RulesError as error:
        faults += error.faults
    try:
        life = parse_life(fields["life"])
    except ValueError as error:
        faults.append(Fault("life", str(error)))
    if faults:
        raise RulesError(faults)
    if isinstance(rules, PrototypeRules):
        raise RulesError([Fault("iron", "give a whole number here; dice make a prototype")])
    assert isinstance(rules, MusterRules)
    same = (name for name in _SETS if shipped(name) == replace(rules, name=name))
    return replace(rules, name=next(same, rules.name)), life


def _typed(key: str, text: str) -> object:
    """Text that is not of its key's type is left as it is, for the loader to refuse by name."""
    usual = getattr(printed(), key)
    if isinstance(usual, bool):
        return _FLAGS.get(text, text)
    digits = text.removeprefix("-")
    return int(text) if isinstance(usual, int) and digits.isdecimal() and len(text) < 20 else text

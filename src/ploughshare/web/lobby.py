"""The start page: saved games, and new ones."""

from datetime import date

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import Refused, RulesError, SaveError, backup, names
from ploughshare.play.sharing import from_line
from ploughshare.rules import ColonyRules, MusterRules, shipped_for
from ploughshare.saves.errors import Damaged, Deleted
from ploughshare.web import founding
from ploughshare.web.serving.access import needs_no_key
from ploughshare.web.serving.bodies import hold_to_size
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.downloads import download

blueprint = Blueprint("lobby", __name__)
blueprint.before_app_request(hold_to_size)

_PAGE = 20
_RULE_SETS = {
    "frontier": "warbands and the forge",
    "charter": "the classic campaign",
    "gentle": "for newcomers",
    "one-year": "short, for an evening",
    "tabletop": "the source rules",
    "tabletop-events": "the source rules, with events",
    "fortunes": "the campaign, with events",
    "norse": "a settlement on a fjord",
    "muster": "as printed",
    "early-sowing": "early ploughs score more",
    "known-date": "the raid is foretold",
    "no-banking": "no iron is kept",
    "pay-at-horn": "nothing is paid ahead",
    "wild-raid": "no plan is safe",
    "many-raids": "archers, thieves and riders",
    "shields-and-mail": "few hands, and gear",
    "named-settlers": "the same odds, with names",
    "charcoal-chain": "food, wood and charcoal",
    "three-seasons": "ploughs score thrice",
    "slow-forge": "3 iron a turn at most",
    "uncertain-iron": "iron by dice",
    "all-additions": "every prototype at once",
}
_YEAR = 365 * 24 * 60 * 60
_PREFERENCES = {
    "theme": ("paper", "lamplit", "system"),
    "tasks": ("shown", "hidden"),
    "keys": ("on", "off"),
    "sound": ("on", "off"),
}


@blueprint.get("/")
def start(notice: str = "") -> str:
    deleted = "deleted" in request.args
    counts = {kind: saves().page(slice(0), deleted=kind)[1] for kind in (False, True)}
    pages = max(1, -(-counts[deleted] // _PAGE))
    page = min(max(1, request.args.get("page", 1, type=int)), pages)
    if not notice and (cause := saves().database.unwritable):
        notice = f"Games can be read and exported, but not saved: {cause}."
    offered = request.form.get("offered_seed") or request.args.get("offer", "")
    return render_template(
        "start.html",
        games=saves().page(slice((page - 1) * _PAGE, page * _PAGE), deleted=deleted)[0],
        deleted=deleted,
        deleted_count=counts[True],
        page_number=page,
        pages=pages,
        blurbs=_RULE_SETS,
        colony_sets=shipped_for(ColonyRules),
        muster_sets=shipped_for(MusterRules),
        notice=notice,
        offer=founding.founding(saves().honours.attempts(), offered[: names.LONGEST]),
    )


@blueprint.get("/lab")
def lab() -> str:
    return render_template("lab/front.html")


@blueprint.post("/games")
def new_game() -> ResponseReturnValue:
    form = request.form
    muster = form.get("game") == "muster"
    rule_set = form.get("muster_rules", "muster") if muster else form.get("rules", "charter")
    rule_set = form.get("offered", rule_set)
    begin = saves().start_muster if muster else saves().found_colony
    try:
        game = begin(
            name=form.get("name", "").strip() or None,
            seed=form.get("seed", "").strip() or form.get("offered_seed") or None,
            rules=founding.asked_for(rule_set, form),
        )
    except (Refused, RulesError) as error:
        return start(str(error)), 422
    return to_game(game.id)


@blueprint.post("/shared")
def from_shared() -> ResponseReturnValue:
    try:
        rules, seed = from_line(request.form.get("line", ""))
        game = saves().found_colony(seed=seed, rules=rules)
    except Refused as error:
        return start(str(error)), 422
    return to_game(game.id)


@blueprint.post("/import")
def import_game() -> ResponseReturnValue:
    file = request.files.get("file")
    if not file:
        return start("Choose an exported game to import."), 422
    content = file.read()
    try:
        if backup.is_backup(content):
            return start(backup.restore(saves(), content).told)
        game = saves().import_game(content)
    except (Refused, SaveError) as error:
        return start(str(error)), 422
    return to_game(game.id)


@blueprint.get("/games/<game_id>/export")
def export(game_id: str) -> Response:
    game = saves().open(game_id)
    return download(game.export(), game.name, ".ploughshare.json", "application/json")


@blueprint.get("/backup")
def back_up() -> Response:
    return download(backup.write(saves()), f"ploughshare {date.today()}", ".zip", "application/zip")


@blueprint.post("/games/<game_id>/rename")
def rename(game_id: str) -> ResponseReturnValue:
    try:
        saves().rename(game_id, request.form.get("name", ""))
    except Refused as error:
        return start(str(error)), 422
    return redirect(url_for(".start"), 303)


@blueprint.post("/games/<game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    saves().delete(game_id)
    return redirect(url_for(".start"), 303)


@blueprint.post("/games/<game_id>/restore")
def restore(game_id: str) -> ResponseReturnValue:
    saves().restore(game_id)
    if "open" in request.form:
        return to_game(game_id)
    return redirect(url_for(".start", _anchor="saved"), 303)


@blueprint.post("/games/<game_id>/recover")
def recover(game_id: str) -> ResponseReturnValue:
    return to_game(saves().recover(game_id).id)


@blueprint.app_errorhandler(Damaged)
def offer_recovery(error: Damaged) -> ResponseReturnValue:
    return render_template("error.html", message=str(error), damaged=error.game_id), 409


@blueprint.app_errorhandler(Deleted)
def offer_restoring(error: Deleted) -> ResponseReturnValue:
    message = "It is kept just as it was, and can be brought back."
    return render_template("error.html", message=message, deleted=error.game_id), 404


@blueprint.post("/preferences")
@needs_no_key
def prefer() -> ResponseReturnValue:
    """Preferences belong to the browser, not to a game, so they live in cookies."""
    # The script changes the theme itself, since a fresh page would lose what has been typed.
    in_place = "theme" in request.form and request.headers.get("Prefer") == "return=representation"
    response = Response(status=204) if in_place else redirect(_way_back(), 303)
    for name, choices in _PREFERENCES.items():
        if (choice := request.form.get(name)) in choices:
            response.set_cookie(name, str(choice), max_age=_YEAR, samesite="Lax")
    return response


def _way_back() -> str:
    """A page that answered a refused form may have no address that can be visited."""
    back = request.form.get("back", "").removeprefix(request.script_root)
    ours = back.startswith(("/games/", "/lab", "/table", "/playtest/")) and back.isprintable()
    if ours and current_app.url_map.bind("").test(back.partition("?")[0], "GET"):
        return request.script_root + back
    return url_for(".start")

"""The balance lab in the browser: run a study, watch it, read it, and open any of its games."""

import secrets
import threading
from functools import partial

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from ploughshare.bots import BotError, restrictions
from ploughshare.bots.naming import QUICK_BOTS
from ploughshare.lab.balance import findings, study
from ploughshare.lab.balance.background import Order, Reported, Run
from ploughshare.lab.balance.shelf import Kept, Shelf
from ploughshare.lab.batch import MOST_GAMES, MOST_TURNS, playable, tidy_seed, turn_limit
from ploughshare.lab.errors import LabError
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import save_game
from ploughshare.play import Refused
from ploughshare.rules import ColonyRules, shipped_for
from ploughshare.web.lab import drafts
from ploughshare.web.serving.context import saves, to_game
from ploughshare.web.serving.downloads import download
from ploughshare.web.serving.forms import number_or_none
from ploughshare.web.serving.reports import served

blueprint = Blueprint("balance_lab", __name__, url_prefix="/lab/balance")

_REMEMBERED = 10
"""Runs, of which only those that left no report are missed when they go."""
_starting = threading.Lock()


@blueprint.get("")
def front(notice: str = "") -> str:
    try:
        rules = playable(drafts.from_address())
    except LabError as error:
        abort(422, str(error))
    return render_template(
        "lab/balance/front.html",
        rules=rules,
        address=drafts.address_of(rules),
        sets=shipped_for(ColonyRules),
        choices={key: findings.choice_name(rules, key) for key in restrictions(rules)},
        kinds=findings.KINDS,
        games=study.GAMES,
        turns=turn_limit(None, rules),
        bots=QUICK_BOTS,
        runs={key: run for key, run in reversed(_runs().items()) if not _is_kept(run)},
        kept=_shelf().listing(),
        notice=notice,
    )


@blueprint.post("")
def start() -> ResponseReturnValue:
    try:
        rules = playable(drafts.from_address())
        order = Order(
            rules,
            _number("games", "Games", study.FEWEST_GAMES, study.MOST_GAMES) or study.GAMES,
            _seed("seed"),
            turn_limit(_number("turns", "Turns", 1, MOST_TURNS), rules),
            tuple(key for key in request.form.getlist("only") if key),
        )
        run_id = _begin(order)
    except (LabError, Refused) as error:
        return front(str(error)), 422
    return redirect(url_for(".watch", run_id=run_id), 303)


@blueprint.get("/<run_id>")
def watch(run_id: str) -> str:
    run = _run(run_id)
    return render_template(
        "lab/balance/run.html",
        run=run,
        news=run.news,
        unkept=run.unkept if isinstance(run, Run) else "",
        run_id=run_id,
        address=drafts.address_of(run.order.rules),
        stages=study.STAGES,
        caveat=findings.CAVEAT,
        scope=findings.scope(run.order.rules, run.order.only),
        bots=QUICK_BOTS,
    )


@blueprint.post("/<run_id>/cancel")
def cancel(run_id: str) -> ResponseReturnValue:
    if isinstance(run := _run(run_id), Run):
        run.cancel()
    return redirect(url_for(".watch", run_id=run_id), 303)


@blueprint.post("/<run_id>/delete")
def delete(run_id: str) -> ResponseReturnValue:
    _shelf().delete(run_id)
    return redirect(url_for(".front"), 303)


@blueprint.get("/<run_id>/report")
def report(run_id: str) -> Response:
    run = _run(run_id)
    if not isinstance(news := run.news, Reported):
        abort(409, "This study has no report yet.")
    if "download" in request.args:
        return download(news.html.encode(), f"{run.order.rules.name} balance", ".html", "text/html")
    return served(news.html, url_for(".watch", run_id=run_id))


@blueprint.post("/games")
def open_game() -> ResponseReturnValue:
    try:
        rules, bot = playable(drafts.from_address()), request.form.get("bot", "steward")
        # A bot of the user's own is code to import, which no page may ask for.
        if bot not in QUICK_BOTS:
            raise LabError("For a bot of your own, use `ploughshare simulate --bot … --save N`.")
        number = _number("number", "The game’s number", 1, MOST_GAMES) or 1
        turns = turn_limit(_number("until", "The last turn", 1, MOST_TURNS), rules)
        game = save_game(saves(), Player(rules, bot), _seed("game_seed"), number, turns)
    except (BotError, LabError, Refused) as error:
        return front(str(error)), 422
    return to_game(game.id)


def _runs() -> dict[str, Run]:
    runs: dict[str, Run] = current_app.extensions.setdefault("balance_runs", {})
    return runs


def _shelf() -> Shelf:
    return Shelf(saves().database)


def _is_kept(run: Run) -> bool:
    return isinstance(run.news, Reported) and not run.unkept


def _run(run_id: str) -> Run | Kept:
    if (run := _runs().get(run_id)) and not _is_kept(run):
        return run
    gone = "There is no such study. It was deleted, or the server stopped before it could report."
    return _shelf().find(run_id) or abort(404, gone)


def _begin(order: Order) -> str:
    with _starting:
        runs = _runs()
        for run_id, run in runs.items():
            if run.is_running and run.order == order and not run.cancelled:
                return run_id  # A double click.
            if run.is_running:
                raise LabError("A study is running. Wait for it, or cancel it.")
        run_id = secrets.token_hex(6)
        # A new table, since another request may be reading the old one.
        run = Run(order, partial(_shelf().keep, run_id, order))
        current_app.extensions["balance_runs"] = dict([*runs.items(), (run_id, run)][-_REMEMBERED:])
    return run_id


def _seed(field: str) -> str:
    return tidy_seed(request.form.get(field, "").strip() or "1")


def _number(field: str, label: str, least: int, most: int) -> int | None:
    number = number_or_none(request.form, field, label)
    if number is not None and not least <= number <= most:
        raise LabError(f"{label} must be from {least} to {most:,}.")
    return number

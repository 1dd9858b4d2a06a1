"""Counsel's second opinion on the steward's orders, for the player to take or leave."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.bots.counsel.opinion import Opinion
from ploughshare.play import ColonyGame, Refused
from ploughshare.review.opinions import course_of, gain, opinions
from ploughshare.review.runs import Run
from ploughshare.web.game.steward import proposed, require_free_hand, waits_for_player
from ploughshare.web.review.running import STEP_SECONDS, runs, steer
from ploughshare.web.serving.attempts import tried
from ploughshare.web.serving.context import colony_game, to_game

blueprint = Blueprint("opinion", __name__, url_prefix="/games/<game_id>/opinion")


@blueprint.get("")
def show(game_id: str, notice: str = "") -> str:
    game = colony_game(game_id)
    run = _run(game)
    running, answer = bool(run and run.is_running), _answer(run)
    orders = (answer.better or answer).orders if answer else ()
    return render_template(
        "review/opinion.html",
        game=game,
        rules=game.rules,
        colony=game.view,
        waiting=waits_for_player(game),
        run=run,
        running=running and not answer,
        answer=answer,
        proposals=proposed(game, [(command, "") for command in orders]),
        courses=[course_of(game.rules, game.view, answer, each) for each in answer.weighed]
        if answer
        else [],
        gain=gain(answer.better, answer.measure) if answer and answer.better else "",
        notice=notice,
    )


@blueprint.post("")
def act(game_id: str) -> ResponseReturnValue:
    game = colony_game(game_id)
    if "take" not in request.form:
        steer(_run(game), begin=lambda: _begin(game))
        return redirect(url_for(".show", game_id=game_id), 303)
    if failure := tried(game, lambda: _take(game)):
        return show(game_id, failure[0]), failure[1]
    return to_game(game_id)


def _begin(game: ColonyGame) -> None:
    if not (waits_for_player(game) or _answer(_run(game))):
        work = partial(opinions, game.rules, game.view, STEP_SECONDS)
        runs().start("opinion", (game.id, game.revision), work)


def _take(game: ColonyGame) -> None:
    require_free_hand(game)
    if not (answer := _answer(_run(game))):
        raise Refused("Counsel’s answer has not been kept. Ask again.", "malformed")
    game.play(*(answer.better or answer).orders)


def _run(game: ColonyGame) -> Run[Opinion] | None:
    return runs().find("opinion", (game.id, game.revision))


def _answer(run: Run[Opinion] | None) -> Opinion | None:
    return run.news if run and run.news and run.news.progress >= 1 else None

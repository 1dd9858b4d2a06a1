"""A colony's review: beginning it, watching it fill in, and cancelling it."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, current_app, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import ColonyGame
from ploughshare.review import layout
from ploughshare.review.course import Course, Unreviewable
from ploughshare.review.runs import Run
from ploughshare.review.shelf import Shelf
from ploughshare.review.steps import Progress
from ploughshare.web.review.graph import graph
from ploughshare.web.review.running import runs, steer
from ploughshare.web.serving.context import colony_game, saves

blueprint = Blueprint("review", __name__, url_prefix="/games/<game_id>/review")


@blueprint.get("")
def show(game_id: str) -> str:
    game, shelf, run = _found(game_id)
    # Read first: a run that ends meanwhile must not be shown as stopped short.
    running = bool(run and run.is_running)
    report = shelf.finished or (run.news.report if run and run.news else shelf.report)
    finished = bool(report and report.progress >= 1)
    moments = layout.moments(game.rules, report) if report else []
    return render_template(
        "review/page.html",
        game=game,
        rules=game.rules,
        colony=game.view,
        why_not="" if report or run else _why_not(game),
        run=run,
        resumes=not report and bool(shelf.results),
        running=running and not finished,
        finished=finished,
        report=report,
        rows=layout.rows(report) if report else [],
        totals=layout.totals(report) if report and report.moons else None,
        moments=moments,
        headings=layout.headings(report) if report else {},
        happenings=layout.happenings,
        stage=layout.stage(report),
        no_fault=layout.NO_FAULT,
        caveat=layout.CAVEAT,
        graph=graph(game.rules, report, moments) if report and report.moons else None,
    )


@blueprint.post("")
def act(game_id: str) -> ResponseReturnValue:
    game, shelf, run = _found(game_id)
    steer(run, begin=lambda: _begin(game, shelf))
    return redirect(url_for(".show", game_id=game_id), 303)


def _begin(game: ColonyGame, shelf: Shelf) -> None:
    # Looked up at each step, since a browser opens the saves afresh when another tab has played.
    held = current_app.extensions

    def keep(progress: Progress) -> None:
        shelf.keep(held["saves"].database, progress)

    # The page says why, if there can be none.
    with suppress(Unreviewable):
        if not shelf.finished:
            work = partial(runs().review, Course.of(game), shelf.results)
            runs().start("review", (game.id, shelf.history), work, keep)


def _found(game_id: str) -> tuple[ColonyGame, Shelf, Run[Progress] | None]:
    game = colony_game(game_id)
    shelf = Shelf(saves().database, game)
    return game, shelf, runs().find("review", (game.id, shelf.history))


def _why_not(game: ColonyGame) -> str:
    try:
        Course.of(game)
    except Unreviewable as reason:
        return str(reason)
    return ""

"""A tester's colony: the game's own pages, under the tester's link and with no way out of it."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Blueprint, current_app, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.colony.commands import GiveUp
from ploughshare.play import ColonyGame, Refused, SaveError, Stale
from ploughshare.playtest.playing import colony_sitting
from ploughshare.playtest.playing.briefing import colony_briefing
from ploughshare.playtest.playing.colony_sitting import ColonySitting, owes_answers
from ploughshare.playtest.store import Seat
from ploughshare.playtest.study import PlayedGame
from ploughshare.rules import ColonyRules
from ploughshare.web.game.forms import as_value
from ploughshare.web.game.panels import battle
from ploughshare.web.game.screen import Screen
from ploughshare.web.game.sheet import Sheet
from ploughshare.web.serving.access import needs_no_key
from ploughshare.web.serving.attempts import status_of
from ploughshare.web.serving.context import (
    TESTERS_PAGES,
    Testing,
    colony_game,
    handout,
    saves,
    set_testing,
)
from ploughshare.web.studies import common
from ploughshare.web.studies.common import studies

blueprint = Blueprint("colony", __name__, url_prefix="/<token>")


def between_games(seat: Seat, notice: str) -> ResponseReturnValue:
    """The briefing, the questions at the end, or the thanks; else the way back to the game."""
    study, held = seat.study, _in_hand(seat)
    if seat.done:
        return render_template("studies/play/thanks.html", looks=[], notice=notice)
    about: dict[str, Any] = {**common.about(seat), "notice": notice}
    if held is None:
        lines = colony_briefing(study.moons) if study.rules_told else []
        return render_template("studies/play/briefing.html", season=None, briefing=lines, **about)
    game = colony_game(held.game)
    if not colony_sitting.is_over(study, game):
        return redirect(url_for("studies.testers.colony.games_show", token=seat.token), 303)
    return render_template(
        "studies/play/colony_ended.html",
        season=None,
        rules=game.rules,
        end=colony_sitting.end_of(game),
        record=colony_sitting.record(game),
        asked=study.asked_at_end(game.rules, mustered=held.asked_in > 0),
        **about,
    )


def outcome(seat: Seat, now: float) -> ColonySitting | PlayedGame:
    """What the form of `between_games` brings about."""
    study, rules, held = seat.study, seat.rules, _in_hand(seat)
    assert isinstance(rules, ColonyRules)
    if held is None:
        return colony_sitting.begin(saves(), rules, seat.tester, seat.token, now)
    game = colony_game(held.game)
    if not colony_sitting.is_over(study, game):
        raise Refused("The game is not over yet.", "wrong_stage")
    asked = study.asked_at_end(rules, mustered=held.asked_in > 0)
    # One who has had enough should not be kept from leaving.
    answers = common.answers(asked, colony_sitting.end_of(game) != "gave_up")
    comment, before = request.form.get("comment", ""), len(seat.played)
    played = colony_sitting.finish(
        study, held, game, answers, comment, tester=seat.tester.id, played_before=before
    )
    return colony_sitting.with_moves(played, game) if handout() else played


@blueprint.route("/horn", methods=["GET", "POST"])
@needs_no_key
def horn(token: str) -> ResponseReturnValue:
    """A muster is called only in exchange for the answers."""
    seat = studies().seat(token)
    if (held := _in_hand(seat)) is None or not owes_answers(held, game := colony_game(held.game)):
        return _to_seat(token)
    asked, notice, status = seat.study.asked(game.rules, "horn"), "", 200
    if request.method == "POST":
        try:
            common.require_fresh(seat)
            answers = common.answers(asked)
            held = colony_sitting.answered(seat.study, held, game.view.turn, answers, time.time())
            studies().save(seat, held)
            watched = battle.expecting(game.view, Screen()).watched
            game.go_on()
            _note(studies().seat(token), game)
            return redirect(url_for(".games_show", token=token, watched=watched), 303)
        except (Refused, SaveError) as error:
            notice, status = common.for_tester(error), status_of(error)
    about: dict[str, Any] = {**common.about(seat), "notice": notice}
    return render_template(
        "studies/play/colony_horn.html", season=None, asked=asked, **about
    ), status


def _page_of_game(endpoints: dict[str, str]) -> Callable[..., ResponseReturnValue]:
    """A view that hands each method on to the game's own."""

    def view(token: str, **rest: int) -> ResponseReturnValue:
        seat = studies().seat(token)
        if (held := _in_hand(seat)) is None:
            return _to_seat(token)
        game, is_order = colony_game(held.game), request.method == "POST"
        set_testing(Testing(token, seat.study.moons))
        if colony_sitting.is_over(seat.study, game):
            return _to_seat(token) if is_order else _last_fight(seat, game)
        gives_up = request.form.get("command") == as_value(GiveUp())
        if is_order and owes_answers(held, game) and _musters() and not gives_up:
            _note(seat, game)
            return redirect(url_for(".horn", token=token), 303)
        own = current_app.view_functions[endpoints["POST" if is_order else "GET"]]
        answer: Any = own(game_id=game.id, **rest)
        response = make_response(answer)
        if not is_order:
            return response
        _note(seat, game := colony_game(held.game), response.status_code)
        if colony_sitting.is_over(seat.study, game):
            watched = Screen.of(request.form).watched
            return redirect(url_for(".games_show", token=token, watched=watched), 303)
        return response

    return needs_no_key(view)


for _endpoint, (_path, _takes_orders) in TESTERS_PAGES.items():
    _endpoints = {"GET": _endpoint} | ({"POST": _takes_orders} if _takes_orders else {})
    _name = _endpoint.replace(".", "_")
    blueprint.add_url_rule(f"/game{_path}", _name, _page_of_game(_endpoints), methods=_endpoints)


def _in_hand(seat: Seat) -> ColonySitting | None:
    return seat.sitting if isinstance(seat.sitting, ColonySitting) else None


def _to_seat(token: str) -> ResponseReturnValue:
    return redirect(url_for("studies.testers.show", token=token), 303)


def _musters() -> bool:
    return bool(request.form.keys() & {"next", "command", "confirm"})


def _note(seat: Seat, game: ColonyGame, status: int = 200) -> None:
    """The order itself is saved by now, and stands even if its time cannot be noted."""
    if (held := _in_hand(seat)) is None or status not in (200, 303, 422):
        return
    undone, refused = "undo" in request.form and status != 422, status == 422
    with suppress(Stale):
        noted = colony_sitting.moved(held, game, time.time(), undone=undone, refused=refused)
        studies().save(seat, noted)


def _last_fight(seat: Seat, game: ColonyGame) -> ResponseReturnValue:
    """A fight in the last moon is seen before anything is asked about it."""
    sheet = Sheet(game, Screen.of(request.args))
    scenes = battle.scenes(sheet)
    if not scenes or (game.over and not scenes.comes_first):
        return _to_seat(seat.token)
    about = {"sheet": sheet, "rules": game.rules, "colony": game.view, "game": game}
    return render_template("colony/last_fight.html", scenes=scenes, **about)

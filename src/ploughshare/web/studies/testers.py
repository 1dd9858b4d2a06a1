"""A tester's pages. They name neither the hypothesis nor the variant, and link to nothing else."""

import time

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ploughshare.muster.engine import most_defenders, must_forge_all
from ploughshare.muster.season import Allocate, CallDefenders
from ploughshare.play import Refused, SaveError
from ploughshare.playtest import questions, sitting
from ploughshare.playtest.briefing import briefing
from ploughshare.playtest.replay import hindsight
from ploughshare.playtest.sitting import Sitting
from ploughshare.playtest.store import NotFound, Seat
from ploughshare.playtest.study import PlayedSeason, new_id
from ploughshare.web.serving.access import needs_no_key
from ploughshare.web.serving.bodies import TESTERS
from ploughshare.web.studies import common
from ploughshare.web.studies.common import number, status_of, studies

blueprint = Blueprint("testers", __name__, url_prefix="/playtest")


@blueprint.before_request
def _keep_forms_small() -> None:
    request.max_content_length = TESTERS


@blueprint.get("/join/<invitation>")
@needs_no_key
def welcome(invitation: str, notice: str = "") -> str:
    seasons = studies().invited_to(invitation).seasons
    return render_template(
        "studies/play/welcome.html", seasons=seasons, new_id=new_id(), notice=notice
    )


@blueprint.post("/join/<invitation>")
@needs_no_key
def join(invitation: str) -> ResponseReturnValue:
    study = studies().invited_to(invitation)
    try:
        token = common.form_id()
        studies().enrol(study, request.form.get("nickname", ""), token)
    except (Refused, SaveError) as error:
        return welcome(invitation, _for_tester(error)), status_of(error)
    return redirect(url_for(".show", token=token), 303)


@blueprint.get("/<token>")
@needs_no_key
def show(token: str, notice: str = "") -> str:
    seat = studies().seat(token)
    if seat.done:
        # Only now, when it can sway no choice, may a tester look at other plans.
        looks = [hindsight(seat.study.rules(each.variant), each) for each in seat.played]
        return render_template("studies/play/thanks.html", looks=looks, notice=notice)
    rules, season = seat.rules, seat.sitting.season if seat.sitting else None
    # The template is given the public state alone, never the sitting with its seed.
    return render_template(
        f"studies/play/{season.stage if season else 'briefing'}.html",
        nickname=seat.tester.nickname,
        number=len(seat.played) + 1,
        seasons=seat.study.seasons,
        revision=seat.revision,
        rules=rules,
        briefing=briefing(rules, seat.study.odds_told),
        season=season,
        most_defenders=season and most_defenders(rules, season),
        must_forge_all=must_forge_all(rules),
        record=season and sitting.four_lines(rules, season),
        questions=questions,
        typed=common.typed(seat),
        notice=notice,
    )


@blueprint.post("/<token>")
@needs_no_key
def act(token: str) -> ResponseReturnValue:
    seat = studies().seat(token)
    try:
        common.require_fresh(seat)
        studies().save(seat, _outcome(seat, time.time()))
    except (Refused, SaveError) as error:
        return show(token, _for_tester(error)), status_of(error)
    return redirect(url_for(".show", token=token), 303)


@blueprint.errorhandler(NotFound)
def _unknown_link(_: NotFound) -> ResponseReturnValue:
    return _error_page("This link is not known here. Ask the facilitator for yours."), 404


@blueprint.errorhandler(HTTPException)
def _bad_request(error: HTTPException) -> ResponseReturnValue:
    return _error_page(error.description or error.name), error.code or 400


@blueprint.errorhandler(SaveError)
def _cannot_read(error: SaveError) -> ResponseReturnValue:
    return _error_page(_for_tester(error)), 503


def _error_page(message: str) -> str:
    return render_template("studies/play/error.html", message=message, notice="")


def _for_tester(error: Exception) -> str:
    if type(error) is not SaveError:
        return str(error)
    # The cause names the owner's folders, so it goes to the owner's terminal.
    current_app.logger.error("%s", error)
    return "The study’s records cannot be reached, so nothing was saved. Tell the facilitator."


def _outcome(seat: Seat, now: float) -> Sitting | PlayedSeason:
    rules, in_hand = seat.rules, seat.sitting
    if in_hand is None:
        return sitting.begin(rules, now)
    at_forge = rules.payment == "forge"
    match in_hand.season.stage:
        case "forge":
            iron = in_hand.season.iron
            chosen = at_forge and iron
            order = (
                Allocate(number("ploughs", "Ploughs"), number("spears", "Spears"))
                if chosen
                else Allocate(iron)
            )
            return sitting.allocate(rules, in_hand, order, now)
        case "horn":
            call = CallDefenders(None if at_forge else number("defenders", "Defenders"))
            return sitting.muster(rules, in_hand, call, now)
        case "mustered":
            return sitting.face_raid(rules, in_hand, common.ratings(questions.BEFORE), now)
    return sitting.finish(
        rules,
        in_hand,
        common.ratings([questions.WEIGHTY]).weighty,
        request.form.get("comment", ""),
        tester=seat.tester.id,
        played_before=len(seat.played),
    )

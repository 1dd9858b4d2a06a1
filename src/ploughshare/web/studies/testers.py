"""A tester's pages. They name neither the hypothesis nor the variant, and link to nothing else."""

import time

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ploughshare.muster.engine import most_defenders, must_forge_all
from ploughshare.muster.prototypes.sums import wares
from ploughshare.muster.season import Allocate, CallDefenders
from ploughshare.play import Refused, RulesError, SaveError
from ploughshare.playtest.playing import sitting
from ploughshare.playtest.playing.briefing import briefing
from ploughshare.playtest.playing.replay import hindsight
from ploughshare.playtest.playing.sitting import Sitting
from ploughshare.playtest.questions import Question
from ploughshare.playtest.store import NotFound, Seat
from ploughshare.playtest.study import PlayedSeason, new_id
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.story.muster import briefing as told
from ploughshare.story.muster import telling
from ploughshare.web.serving.access import needs_no_key
from ploughshare.web.serving.attempts import status_of
from ploughshare.web.serving.bodies import TESTERS
from ploughshare.web.serving.context import handout
from ploughshare.web.studies import colony, common
from ploughshare.web.studies.common import for_tester, number, studies

blueprint = Blueprint("testers", __name__, url_prefix="/playtest")
blueprint.register_blueprint(colony.blueprint)


@blueprint.before_request
def _keep_forms_small() -> None:
    request.max_content_length = TESTERS


@blueprint.get("/join/<invitation>")
@needs_no_key
def welcome(invitation: str, notice: str = "") -> str:
    study = studies().invited_to(invitation)
    return render_template(
        "studies/play/welcome.html",
        seasons=study.seasons,
        of_colony=study.of_colony,
        unit=study.unit,
        new_id=new_id(),
        notice=notice,
    )


@blueprint.post("/join/<invitation>")
@needs_no_key
def join(invitation: str) -> ResponseReturnValue:
    study = studies().invited_to(invitation)
    try:
        token = common.form_id()
        studies().enrol(study, request.form.get("nickname", ""), token)
    except (Refused, SaveError) as error:
        return welcome(invitation, for_tester(error)), status_of(error)
    return redirect(url_for(".show", token=token), 303)


@blueprint.get("/<token>")
@needs_no_key
def show(token: str, notice: str = "") -> ResponseReturnValue:
    seat = studies().seat(token)
    if seat.study.of_colony:
        return colony.between_games(seat, notice)
    if seat.done:
        # Only now, when it can sway no choice, may a tester look at other plans.
        looks = [
            hindsight(seat.study.muster(each.variant), each)
            for each in seat.played
            if isinstance(each, PlayedSeason) and not each.more
        ]
        return render_template("studies/play/thanks.html", looks=looks, notice=notice)
    rules, in_hand = _in_hand(seat)
    season = in_hand.season if in_hand else None
    page = "briefing" if not season else "prototype" if seat.study.of_prototypes else season.stage
    # The template is given the public state alone, never the sitting with its seed.
    return render_template(
        f"studies/play/{page}.html",
        telling=telling,
        told=told,
        wares=wares,
        **common.about(seat),
        rules=rules,
        briefing=briefing(rules, seat.study.odds_told) if seat.study.rules_told else [],
        season=season,
        most_defenders=season and most_defenders(rules, season),
        must_forge_all=must_forge_all(rules),
        record=season and sitting.four_lines(rules, season),
        asked=_asked(seat, rules, in_hand) if in_hand else [],
        notice=notice,
    )


@blueprint.post("/<token>")
@needs_no_key
def act(token: str) -> ResponseReturnValue:
    seat = studies().seat(token)
    try:
        common.require_fresh(seat)
        outcome = colony.outcome if seat.study.of_colony else _outcome
        studies().save(seat, outcome(seat, time.time()))
    except (Refused, RulesError, SaveError) as error:
        page = show(token, for_tester(error))
        return (page, status_of(error)) if isinstance(page, str) else page
    return redirect(url_for(".show", token=token), 303)


@blueprint.errorhandler(NotFound)
def _unknown_link(_: NotFound) -> ResponseReturnValue:
    if handout():
        # It was copied from another tester's browser, and the site's start makes this one a place.
        return redirect(url_for("lobby.start"), 303)
    return _error_page("This link is not known here. Ask the facilitator for yours."), 404


@blueprint.errorhandler(HTTPException)
def _bad_request(error: HTTPException) -> ResponseReturnValue:
    return _error_page(error.description or error.name), error.code or 400


@blueprint.errorhandler(SaveError)
def _cannot_read(error: SaveError) -> ResponseReturnValue:
    return _error_page(for_tester(error)), 503


def _error_page(message: str) -> str:
    return render_template("studies/play/error.html", message=message, notice="")


def _in_hand(seat: Seat) -> tuple[MusterRules, Sitting | None]:
    rules = seat.study.muster(seat.rules.name)
    return rules, seat.sitting if isinstance(seat.sitting, Sitting) else None


def _asked(seat: Seat, rules: MusterRules, in_hand: Sitting) -> list[Question]:
    if in_hand.season.stage == "ended":
        return seat.study.asked_at_end(rules, mustered=in_hand.season.raid is not None)
    return [] if in_hand.season.raid else seat.study.asked(rules, "horn")


def _outcome(seat: Seat, now: float) -> Sitting | PlayedSeason:
    rules, in_hand = _in_hand(seat)
    if in_hand is None:
        return sitting.begin(rules, now)
    at_forge = rules.payment == "forge"
    match in_hand.season.stage:
        case "forge" if isinstance(rules, PrototypeRules) and at_forge:
            asked = telling.fields(rules).items()
            numbers = {key: number(key, label) for key, label in asked}
            return sitting.work(rules, in_hand, numbers, now)
        case "forge" if isinstance(rules, PrototypeRules):
            return sitting.work(rules, in_hand, {"ploughs": in_hand.season.iron}, now)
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
            # Strength is rolled only in exchange for the answers.
            answers = common.answers(_asked(seat, rules, in_hand))
            return sitting.face_raid(rules, in_hand, answers, now)
    return sitting.finish(
        seat.study,
        rules,
        in_hand,
        common.answers(_asked(seat, rules, in_hand)),
        request.form.get("comment", ""),
        tester=seat.tester.id,
        played_before=len(seat.played),
    )

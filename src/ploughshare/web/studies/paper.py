"""The facilitator's pages: sheets to print, and each tester's seasons, typed in or played."""

from string import ascii_uppercase

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import Refused, SaveError
from ploughshare.playtest import questions
from ploughshare.playtest.briefing import briefing
from ploughshare.playtest.replay import replay
from ploughshare.playtest.sitting import four_lines
from ploughshare.playtest.store import Seat
from ploughshare.playtest.study import Allocation, PlayedSeason, prose
from ploughshare.web import access
from ploughshare.web.forms import whole_number
from ploughshare.web.studies import common, owner
from ploughshare.web.studies.common import number, status_of, studies

blueprint = Blueprint("paper", __name__, url_prefix="/lab/studies/<study_id>")


@blueprint.get("/sheets")
def sheets(study_id: str) -> str:
    study = studies().records(study_id).study
    return render_template(
        "studies/sheets.html",
        study=study,
        lettered=list(zip(ascii_uppercase, study.variants, strict=False)),
        briefing=briefing,
        questions=questions,
    )


@blueprint.post("/testers")
def enrol(study_id: str) -> ResponseReturnValue:
    try:
        token = common.form_id()
        studies().enrol(studies().records(study_id).study, request.form.get("nickname", ""), token)
    except (Refused, SaveError) as error:
        return owner.show(study_id, str(error)), status_of(error)
    return _to_tester(studies().seat(token))


@blueprint.get("/testers/<tester_id>")
def show(study_id: str, tester_id: str, notice: str = "") -> str:
    seat = _seat(study_id, tester_id)
    chosen = common.typed(seat).get("variant") or request.args.get("variant")
    return render_template(
        "studies/tester.html",
        seat=seat,
        study=seat.study,
        rules=None if seat.done else seat.study.rules(chosen) if chosen else seat.rules,
        path=url_for("studies.testers.show", token=seat.token),
        shared_at=access.shared_address(),
        questions=questions,
        typed=common.typed(seat),
        notice=notice,
    )


@blueprint.post("/testers/<tester_id>")
def act(study_id: str, tester_id: str) -> ResponseReturnValue:
    seat = _seat(study_id, tester_id)
    try:
        if "left_out" in request.form:
            studies().leave_out(seat, request.form["left_out"] == "yes")
        elif "strike_out" in request.form:
            common.require_fresh(seat)
            studies().strike_out(seat)
        else:
            common.require_fresh(seat)
            studies().save(seat, _typed_season(seat))
    except (Refused, SaveError) as error:
        return show(study_id, tester_id, str(error)), status_of(error)
    return _to_tester(seat)


def _seat(study_id: str, tester_id: str) -> Seat:
    return studies().seat(studies().token(study_id, tester_id))


def _to_tester(seat: Seat) -> ResponseReturnValue:
    return redirect(url_for(".show", study_id=seat.study.id, tester_id=seat.tester.id), 303)


def _typed_season(seat: Seat) -> PlayedSeason:
    if seat.sitting:
        raise Refused("This tester is in the middle of a season in the browser.", "wrong_stage")
    if seat.done:
        raise Refused("This tester has played every season.", "wrong_stage")
    form = request.form
    rules = seat.study.rules(form.get("variant", ""))
    allocations = tuple(
        Allocation(
            whole_number(form, f"ploughs-{turn}", f"Ploughs on turn {turn}"),
            whole_number(form, f"spears-{turn}", f"Spears on turn {turn}"),
        )
        for turn in range(1, rules.turns + 1)
    )
    raid_turn, strength = number("raid_turn", "The raid’s turn"), number("strength", "Strength")
    called = number("defenders", "Defenders") if rules.payment == "horn" else None
    ended = replay(rules, allocations, raid_turn, called, strength)
    return PlayedSeason(
        tester=seat.tester.id,
        played_before=len(seat.played),
        variant=rules.name,
        source="paper",
        allocations=allocations,
        raid_turn=raid_turn,
        defenders=ended.defenders,
        horn_seconds=None,
        strength=strength,
        record=four_lines(rules, ended),
        ratings=common.ratings(questions.ALL),
        comment=prose(form.get("comment", ""), "comment"),
    )

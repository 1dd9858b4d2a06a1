"""The facilitator's pages: sheets to print, and each tester's seasons, typed in or played."""

from collections.abc import Mapping
from string import ascii_uppercase

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from ploughshare.muster.season import Season
from ploughshare.play import Refused, SaveError
from ploughshare.playtest import questions
from ploughshare.playtest.playing import additions, colony_sitting
from ploughshare.playtest.playing.briefing import briefing
from ploughshare.playtest.playing.colony_sitting import ColonySitting
from ploughshare.playtest.playing.replay import replay
from ploughshare.playtest.playing.sitting import outcome
from ploughshare.playtest.store import Seat
from ploughshare.playtest.study import Allocation, PlayedSeason, RaidMet, Study, prose
from ploughshare.reports.sheets import columns
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.rules.prototypes import parse_chance, widened
from ploughshare.story.muster import people, telling
from ploughshare.web.serving import access
from ploughshare.web.serving.attempts import status_of
from ploughshare.web.serving.forms import whole_number
from ploughshare.web.studies import common, owner
from ploughshare.web.studies.common import number, require_sure, studies

blueprint = Blueprint("paper", __name__, url_prefix="/lab/studies/<study_id>")

_OF_RAID = ("turn", "strength", "broken")
_TYPED = ("variant", "raid_turn", "defenders", "strength", "comment")


@blueprint.get("/sheets")
def sheets(study_id: str) -> str:
    study = studies().records(study_id).study
    return render_template(
        "studies/sheets.html",
        study=study,
        lettered=list(zip(ascii_uppercase, map(study.muster, study.names), strict=False)),
        briefing=briefing,
        columns=columns,
        raid_labels=additions.raid_labels,
        parse_chance=parse_chance,
        people=people,
        telling=telling,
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
    typed = common.typed(seat)
    if "variant" not in typed:
        struck = seat.to_retype
        typed = _as_typed(seat.study, struck) if isinstance(struck, PlayedSeason) else {}
    chosen = typed.get("played_under") or request.args.get("variant") or typed.get("variant")
    rules = None
    if not (seat.done or seat.study.of_colony):
        rules = seat.study.muster(chosen if chosen in seat.study.names else seat.rules.name)
    return render_template(
        "studies/tester.html",
        seat=seat,
        study=seat.study,
        rules=rules,
        wares=_wares(rules) if rules else {},
        turns=_turns(rules) if rules else {},
        raid_labels=additions.raid_labels,
        spare=_spare_fields(seat.study, rules) if rules else (),
        path=url_for("studies.testers.show", token=seat.token),
        shared_at=access.shared_address(),
        questions=questions,
        typed=typed,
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
            require_sure("struck out")
            studies().strike_out(seat)
        elif "close" in request.form:
            common.require_fresh(seat)
            _close(seat)
        elif "played_under" in request.form:
            common.require_fresh(seat)
        else:
            common.require_fresh(seat)
            studies().save(seat, _typed_season(seat))
    except (Refused, SaveError) as error:
        return show(study_id, tester_id, str(error)), status_of(error)
    # These two buttons can be pressed with a season half typed, which a redirect would lose.
    if "variant" in request.form and request.form.keys() & {"left_out", "played_under"}:
        return show(study_id, tester_id)
    return _to_tester(seat)


def _seat(study_id: str, tester_id: str) -> Seat:
    return studies().seat(studies().token(study_id, tester_id))


def _to_tester(seat: Seat) -> ResponseReturnValue:
    return redirect(url_for(".show", study_id=seat.study.id, tester_id=seat.tester.id), 303)


def _close(seat: Seat) -> None:
    if not isinstance(seat.sitting, ColonySitting):
        raise Refused("This tester has no game in hand.", "wrong_stage")
    require_sure("closed")
    left = colony_sitting.left(seat.study, seat.sitting, seat.tester.id, len(seat.played))
    studies().save(seat, left)


def _wares(rules: MusterRules) -> dict[str, str]:
    return additions.turn_fields(widened(rules))


def _turns(rules: MusterRules) -> dict[int, str]:
    wide = widened(rules)
    return {turn: telling.date(wide, turn).lower() for turn in range(1, wide.all_turns + 1)}


def _spare_fields(study: Study, rules: MusterRules) -> set[str]:
    """Those that only other variants ask for. The form carries them, for a change of mind."""

    def fields(each: MusterRules) -> set[str]:
        by_turn = {f"{ware}-{turn}" for ware in _wares(each) for turn in _turns(each)}
        if isinstance(each, PrototypeRules):
            raids = range(len(additions.raid_labels(each)))
            by_turn |= {f"raid-{n}-{part}" for n in raids for part in _OF_RAID}
        return by_turn | ({"defenders"} if each.payment == "horn" else set())

    return {field for name in study.names for field in fields(study.muster(name))} - fields(rules)


def _as_typed(study: Study, season: PlayedSeason) -> Mapping[str, str]:
    """The form that would record it."""
    fields = {key: getattr(season, key) for key in _TYPED} | asdict(season.ratings)
    fields |= {each.key: said for each, said in zip(study.questions, season.answers, strict=True)}
    for turn, numbers in enumerate(
        additions.turns_of(widened(study.muster(season.variant)), season), 1
    ):
        fields |= {f"{key}-{turn}": count for key, count in numbers.items()}
    for n, raid in enumerate(season.more.raids if season.more else ()):
        fields |= {f"raid-{n}-{part}": getattr(raid, part) for part in _OF_RAID if raid.turn}
    return {key: str(value) for key, value in fields.items() if value is not None}


def _typed_raid(place: int, label: str) -> RaidMet:
    met = RaidMet(
        *(
            whole_number(request.form, f"raid-{place}-{part}", f"{label}: {part}")
            for part in _OF_RAID
        )
    )
    if met.strength and not met.turn:
        raise Refused(f"{label}: give their turn too, or no Strength.", "bad_season")
    return met


def _typed_season(seat: Seat) -> PlayedSeason:
    if seat.sitting:
        raise Refused("This tester is in the middle of a season in the browser.", "wrong_stage")
    if seat.done:
        raise Refused("This tester has played every season.", "wrong_stage")
    form = request.form
    rules = seat.study.muster(form.get("variant", ""))
    turns = [
        {
            key: whole_number(form, f"{key}-{turn}", f"{label} on {date}")
            for key, label in _wares(rules).items()
        }
        for turn, date in _turns(rules).items()
    ]
    allocations = tuple(Allocation(each["ploughs"], each.get("spears", 0)) for each in turns)
    called = number("defenders", "Defenders") if rules.payment == "horn" else None
    if isinstance(rules, PrototypeRules):
        raids = [_typed_raid(n, label) for n, label in enumerate(additions.raid_labels(rules))]
        ended: Season = additions.replay(rules, turns, raids, called)
    else:
        raid_turn, strength = number("raid_turn", "The raid’s turn"), number("strength", "Strength")
        ended = replay(rules, allocations, raid_turn, called, strength)
    asked = [*questions.usual(rules), *seat.study.questions]
    ratings, own = seat.study.sorted_answers(common.answers(asked, required=False))
    return PlayedSeason(
        tester=seat.tester.id,
        played_before=len(seat.played),
        variant=rules.name,
        source="paper",
        allocations=allocations,
        horn_seconds=None,
        **outcome(rules, ended, turns),
        ratings=ratings,
        answers=own,
        comment=prose(form.get("comment", ""), "comment"),
    )

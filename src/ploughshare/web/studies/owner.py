"""The designer's pages: making a study, following it, and taking its records in and out."""

import time
from collections.abc import Sequence

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ploughshare.play import Refused, RulesError, SaveError
from ploughshare.playtest.files import exchange
from ploughshare.playtest.files.importing import import_files
from ploughshare.playtest.orders import course
from ploughshare.playtest.results import findings, measures
from ploughshare.playtest.results.report import report as render_report
from ploughshare.playtest.results.verdict import verdict_in_words
from ploughshare.playtest.study import new_id
from ploughshare.web.serving import access
from ploughshare.web.serving.attempts import status_of
from ploughshare.web.serving.downloads import download
from ploughshare.web.serving.reports import served
from ploughshare.web.studies import designing
from ploughshare.web.studies.common import require_sure, studies

blueprint = Blueprint("owner", __name__, url_prefix="/lab/studies")


@blueprint.get("")
def index(notice: str = "", news: Sequence[str] = (), faults: Sequence[str] = ()) -> str:
    return render_template(
        "studies/index.html",
        listing=studies().listing(),
        **designing.blank_or_sent(),
        new_id=new_id(),
        notice=notice,
        news=news,
        faults=faults,
    )


@blueprint.post("")
def create() -> ResponseReturnValue:
    try:
        study = designing.designed()
        studies().create(study)
    except (Refused, RulesError, SaveError) as error:
        # A browser empties the field, and the study would be made without the file.
        again = " Choose your rules file again." if request.files.get("rules") else ""
        return index(f"{error}{again}"), status_of(error)
    return redirect(url_for(".show", study_id=study.id), 303)


@blueprint.get("/<study_id>")
def show(
    study_id: str, notice: str = "", news: Sequence[str] = (), faults: Sequence[str] = ()
) -> str:
    records = studies().records(study_id)
    testers = findings.histories(records)
    verdicts = findings.verdicts(records.study, testers)
    path = url_for("studies.testers.welcome", invitation=studies().invitation(study_id))
    return render_template(
        "studies/study.html",
        study=records.study,
        testers=records.testers,
        played=records.by_tester(),
        course=course,
        sentences=verdict_in_words(records.study, testers, verdicts),
        main=measures.main(records.study),
        in_hand=studies().in_hand(records.study),
        path=path,
        shared_at=access.shared_address(),
        new_id=new_id(),
        notice=notice,
        news=news,
        faults=faults,
    )


@blueprint.post("/<study_id>/withdraw")
def withdraw(study_id: str) -> ResponseReturnValue:
    try:
        studies().withdraw_invitation(study_id)
    except SaveError as error:
        return show(study_id, str(error)), status_of(error)
    return redirect(url_for(".show", study_id=study_id), 303)


@blueprint.post("/<study_id>/delete")
def delete(study_id: str) -> ResponseReturnValue:
    try:
        require_sure("deleted")
        studies().delete(study_id)
    except (Refused, SaveError) as error:
        return index(str(error)), status_of(error)
    return redirect(url_for(".index"), 303)


@blueprint.get("/<study_id>/report")
def report(study_id: str) -> Response:
    return served(_report(study_id), url_for(".show", study_id=study_id))


@blueprint.get("/<study_id>/export.<any(csv, json, html):kind>")
def export(study_id: str, kind: str) -> Response:
    records, name = studies().records(study_id), f"playtest {study_id[1:9]}"
    if kind == "html":
        return download(_report(study_id).encode(), name, ".html", "text/html")
    if kind == "csv":
        return download(exchange.as_csv(records), name, ".csv", "text/csv")
    return download(exchange.as_json(records), name, ".json", "application/json")


@blueprint.post("/import")
@blueprint.post("/<study_id>/import")
def pool(study_id: str | None = None) -> ResponseReturnValue:
    try:
        files = [
            (each.filename or "", each.stream) for each in request.files.getlist("file") if each
        ]
        if not files:
            raise Refused("Choose an exported study, or testers’ files, to import.", "malformed")
        done = import_files(studies(), files, study_id)
    except (Refused, SaveError) as error:
        return show(study_id, str(error)) if study_id else index(str(error)), status_of(error)
    if len(done.study_ids) == 1:
        (study_id,) = done.study_ids
    told = {"news": done.news, "faults": done.faults}
    page = show(study_id, "", **told) if study_id else index("", **told)
    return page, 200 if done.study_ids else 422


def _report(study_id: str) -> str:
    records = studies().records(study_id)
    return render_report(records, studies().in_hand(records.study), time.time())

"""A self-contained report as the server shows it: with a way back, which its file has not."""

from flask import Response, make_response, url_for
from markupsafe import Markup

from ploughshare.web.serving.access import REPORT_POLICY

_LINKS = Markup('<nav aria-label="Pages"><a href="{}">Lab</a> · <a href="{}">This study</a></nav>')


def served(report: str, study_at: str) -> Response:
    links = str(_LINKS.format(url_for("lobby.lab"), study_at))
    response = make_response(report.replace("<main>", f"<main>{links}", 1))
    response.headers["Content-Security-Policy"] = REPORT_POLICY
    return response

"""Playtests: the owner's pages under /lab/studies, and testers' own under /playtest."""

from flask import Blueprint, render_template

from ploughshare.playtest.store import NotFound
from ploughshare.web.studies import owner, paper, testers

blueprint = Blueprint("studies", __name__)
for routes in (owner, paper, testers):
    blueprint.register_blueprint(routes.blueprint)


@blueprint.errorhandler(NotFound)
def _not_found(_: NotFound) -> tuple[str, int]:
    return render_template("error.html", message="There is no such study or tester."), 404

"""Table mode's pages."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from ploughshare.web.table import desk, founding, lookups, paper

blueprint = Blueprint("table", __name__)
for _pages in (founding, desk, paper):
    blueprint.register_blueprint(_pages.blueprint)


@blueprint.record_once
def _lend_lookups(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["tablemode"] = lookups

"""A game as a link. Following one founds nothing until its button is pressed."""

from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from ploughshare.play import names
from ploughshare.rules import ColonyRules, Rules
from ploughshare.rules.loading import is_shipped
from ploughshare.web.lab import drafts
from ploughshare.web.serving.context import saves, to_game

SITE_AT = "SITE_AT"
"""The setting that holds the site's address. It is empty in the installed program."""

blueprint = Blueprint("links", __name__)


def link_to(rules: Rules, seed: str) -> str:
    """Empty if there is no site to link to, or the rules are too long for an address."""
    if not (site := current_app.config[SITE_AT]) or not seed:
        return ""
    address = drafts.address_of(rules)
    if drafts.is_kept(address):
        return ""
    # The seed goes first, since rules that have been cut short can be told and a seed cannot.
    return f"{site}#/landing?{urlencode({'seed': seed} | address)}"


@blueprint.get("/landing")
def offer() -> str:
    rules, seed = _asked_for()
    return render_template(
        "landing.html",
        rules=rules,
        seed=seed,
        colony=isinstance(rules, ColonyRules),
        as_shipped=is_shipped(rules),
        address=drafts.address_of(rules),
    )


@blueprint.post("/landing")
def accept() -> ResponseReturnValue:
    rules, seed = _asked_for()
    begin = saves().found_colony if isinstance(rules, ColonyRules) else saves().start_muster
    return to_game(begin(seed=seed, rules=rules).id)


def _asked_for() -> tuple[Rules, str]:
    query = request.args
    if not (query.get("seed") and query.keys() & {"rules", "draft"}):
        abort(400, "This link has been cut short: it needs a seed and rules. Ask for it again.")
    return drafts.from_address(), names.tidy(query["seed"], "seed")

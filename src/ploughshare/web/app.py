"""The Flask app: its routes, what templates may call, and how errors are shown."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, InternalServerError
from werkzeug.routing import Rule

from ploughshare.play import Refused, RulesError, SaveError, Saves
from ploughshare.saves.errors import NoSuchGame
from ploughshare.story.text import words
from ploughshare.story.text.grammar import article, bare, capital, small, the
from ploughshare.web import art, links, lobby, table
from ploughshare.web.art import routes as art_sheets
from ploughshare.web.game import fragments, reading, settlers, standing, steward
from ploughshare.web.game import routes as games
from ploughshare.web.lab import house_rules, picture_sheet, prototypes
from ploughshare.web.lab import muster as muster_lab
from ploughshare.web.review import opinion
from ploughshare.web.review import routes as review
from ploughshare.web.review.running import Runs
from ploughshare.web.serving import access
from ploughshare.web.serving.context import TESTERS_PAGES, handout, testing

_PLAYING = (lobby, links, games, settlers, reading, steward, standing, table, art_sheets)
_REVIEWING = (review, opinion)
_DESIGNING = (muster_lab, prototypes, house_rules, picture_sheet)
_SHORT_OF_MEMORY = (
    "There is too little memory for this page, or a library that it needs cannot be loaded. "
    "Every move so far is saved."
)
_STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _Route(Rule):
    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        """At first use, since compiling them all is most of the work of making an app."""
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda route, /, **values: compiled()(route, **values)


class _App(Flask):
    url_rule_class = _Route

    def url_for(self, /, endpoint: str, **values: Any) -> str:
        """For a tester, the pages of a game lie under their own link."""
        if endpoint in TESTERS_PAGES and (tester := testing()):
            del values["game_id"]
            endpoint = f"studies.testers.colony.{endpoint.replace('.', '_')}"
            values["token"] = tester.token
        return super().url_for(endpoint, **values)


def create_app(saves: Saves, owner_key: str | None = None) -> Flask:
    # Imported here, since a browser has no use for them and cannot load all that they need.
    from ploughshare.review.background import Background
    from ploughshare.review.cores import on_cores
    from ploughshare.web import studies
    from ploughshare.web.lab import balance

    app = portable_app(saves, owner_key)
    app.extensions["runs"] = Runs(Background, on_cores)
    for routes in (studies, balance):
        app.register_blueprint(routes.blueprint)
    return app


def portable_app(saves: Saves, owner_key: str | None = None) -> Flask:
    """The pages that need no threads, processes or network, and so also run inside a browser."""
    app = _App(__name__)
    app.config[links.SITE_AT] = ""
    app.extensions["saves"] = saves
    app.extensions["runs"] = Runs()
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        words=words,
        art=art,
        testing=testing,
        handout=handout,
        picture=art.picture,
        picture_of=art.picture_of,
        link_to=links.link_to,
        goods=fragments.goods,
        figures=fragments.figures,
        chance_of=fragments.chance,
        ledger_of=fragments.ledger,
    )
    app.jinja_env.filters.update(article=article, bare=bare, capital=capital, small=small, the=the)
    for routes in (*_PLAYING, *_REVIEWING, *_DESIGNING):
        app.register_blueprint(routes.blueprint)
    for kind in (HTTPException, SaveError, Refused, RulesError):
        app.register_error_handler(kind, _error_page)
    access.guard(app, owner_key)
    app.after_request(_forbid_stale_copies)
    app.after_request(_name_static_type)
    return app


def prepare(app: Flask) -> None:
    """Compile a colony's templates ahead of need, or the first look at each panel would lag."""
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith("colony/")):
        app.jinja_env.get_template(name)


def _error_page(error: Exception) -> tuple[str, int]:
    match error:
        case InternalServerError(original_exception=MemoryError() | ImportError()):
            message, status = _SHORT_OF_MEMORY, 500
        case HTTPException():
            message, status = error.description or error.name, error.code or 400
        case NoSuchGame():
            message, status = str(error), 404
        case SaveError():
            message, status = str(error), 503
        case _:
            message, status = str(error), 422
    return render_template("error.html", message=message), status


def _name_static_type(response: Response) -> Response:
    # Flask asks the system, and a Windows registry may call a script plain text.
    if request.endpoint == "static" and response.status_code < 400:
        suffix = PurePosixPath(request.path).suffix
        response.mimetype = _STATIC_TYPES.get(suffix, "application/octet-stream")
    return response


def _forbid_stale_copies(response: Response) -> Response:
    # The Back button must show the game as it is, not as it was.
    if request.endpoint != "static":
        response.headers.setdefault("Cache-Control", "no-store")
    return response

"""Answers the pages' requests with no server. `shell/python.js` calls it, and stores the saves."""

import pickle
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, render_template, request, url_for
from jinja2 import FileSystemBytecodeCache
from werkzeug.http import dump_cookie, parse_cookie
from werkzeug.test import EnvironBuilder, run_wsgi_app

from ploughshare.play import SaveError, Saves
from ploughshare.roster import workbooks
from ploughshare.rules import loading
from ploughshare.web.app import portable_app
from ploughshare.web.links import SITE_AT
from ploughshare.web.serving.downloads import download

PREPARED = Path(__file__).with_name("prepared")
"""What `preparing.py` works out when the site is built."""
BLOCK = 2**15
"""The database is stored in blocks of this size, so that a move writes only a few."""

_HERE = "http://localhost"
_INSTALLED_ONLY = ("balance_lab.", "studies.")
_NO_SOLVER = (
    "This page needs the prototypes’ solver, which is downloaded when it is first wanted, and "
    "that failed. Check the connection and try again; if a new version is offered, restart with it."
)


class NeedsWorkbook(BaseException):
    """Python cannot wait for a worker, so the request is made again once that has answered."""


class Site:
    def __init__(self, address: str, source: str = "", study: str = "") -> None:
        """`address` is that of the site's folder, and `source` that of the project, if known.

        Given a study's handout, it serves that study alone.
        """
        self._folder = urlsplit(address).path
        self._image, self._fault = b"", ""
        self._saves = Saves()
        self._workbook: tuple[bytes, bytes | None] = b"", b""
        self.app = app = portable_app(self._saves)
        app.config[SITE_AT] = address
        _point_to_installed(app, source)
        app.add_url_rule("/database", "database", self._database)
        app.register_error_handler(ModuleNotFoundError, _for_want_of)
        app.before_request(self._require_saves)
        app.after_request(self._place_art)
        if study:
            # Imported here, so that a player's start does not wait for it.
            from ploughshare.web.studies import distance

            distance.attach(app, study)
        if PREPARED.exists():
            app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(PREPARED))
            loading.ready_made.update(pickle.loads((PREPARED / "rules.pickle").read_bytes()))

    def load(self, blocks: Iterable[bytes]) -> None:
        """Take the games as they are stored, in place of those in hand."""
        self._saves.close()
        self._saves = self.app.extensions["saves"] = Saves()
        self._image, self._fault = b"".join(blocks), ""
        try:
            if self._image:
                self._saves.database.load(self._image)
        except SaveError:
            self._fault = (
                "The games in this browser cannot be opened: they are damaged, or from a newer "
                "Ploughshare. They have been left as they are."
            )

    def answer(
        self, method: str, path: str, headers: Mapping[str, str], body: bytes, cookies: str
    ) -> dict[str, Any]:
        """`path` is under the site's `play`. Store the `blocks` before showing the page."""
        kept = [pair for pair in headers.items() if pair[0] not in ("origin", "content-length")]
        kept.append(("Cookie", cookies))
        root = f"{_HERE}{self._folder}play"
        asked = EnvironBuilder(path, root, method=method, headers=kept, data=body).get_environ()
        # The builder would give a form with files a boundary of its own.
        asked["CONTENT_TYPE"] = headers.get("content-type", "")
        written = None if self._fault else self._saves.database.rows_written
        usual, workbooks.run_apart = workbooks.run_apart, self._printed_for
        try:
            parts, status, given = run_wsgi_app(self.app, asked, buffered=True)
        except NeedsWorkbook as need:
            program = workbooks.PROGRAM.read_text(encoding="utf-8")
            terms = {"argv": list(workbooks.ARGUMENTS), "seconds": workbooks.MOST_SECONDS}
            return {"workbook": {"content": need.args[0], "program": program, **terms}}
        finally:
            workbooks.run_apart = usual
        changed = written is not None and written != self._saves.database.rows_written
        return {
            "status": int(status[:3]),
            "headers": _for_a_frame(dict(given)),
            "body": b"".join(parts),
            "cookies": _with_cookies(cookies, given.getlist("Set-Cookie")),
            "blocks": self._changed_blocks() if changed else [],
            "count": -(-len(self._image) // BLOCK),
        }

    def take_workbook(self, content: bytes, printed: bytes, timed_out: bool) -> None:
        self._workbook = content, None if timed_out else printed

    def _printed_for(self, content: bytes) -> bytes:
        known, printed = self._workbook
        if content != known:
            raise NeedsWorkbook(content)
        if printed is None:
            self._workbook = b"", b""
            raise TimeoutError
        return printed

    def _changed_blocks(self) -> list[list[int | bytes]]:
        was, self._image = self._image, self._saves.database.image()
        starts = range(0, len(self._image), BLOCK)
        blocks = ((at, self._image[at : at + BLOCK]) for at in starts)
        return [[at // BLOCK, block] for at, block in blocks if block != was[at : at + BLOCK]]

    def _require_saves(self) -> tuple[str, int] | None:
        if self._fault and request.endpoint != "database":
            return render_template("error.html", message=self._fault, unopened=True), 503
        return None

    def _place_art(self, response: Response) -> Response:
        """Firefox asks the host itself for a sheet of drawings that another sheet mentions."""
        if response.mimetype == "text/html" and not response.direct_passthrough:
            under = f'href="{escape(self._folder)}art/'.encode()
            response.data = response.data.replace(b'href="/art/', under)
        return response

    def _database(self) -> Response:
        if not self._image:
            abort(404, "No game has been saved in this browser.")
        return download(self._image, "ploughshare", ".sqlite3", "application/vnd.sqlite3")


def _point_to_installed(app: Flask, source: str) -> None:
    def page(**_: str) -> str:
        return render_template("installed_only.html", source=source)

    def in_place_of(error: Exception, endpoint: str, _: dict[str, Any]) -> str:
        if not endpoint.startswith(_INSTALLED_ONLY):
            raise error
        return url_for("installed_only", part="balance")

    for rule in ("/lab/<any(balance, studies):part>", "/lab/<any(balance, studies):part>/<path:_>"):
        app.add_url_rule(rule, "installed_only", page)
    app.url_build_error_handlers.append(in_place_of)


def _for_want_of(error: ModuleNotFoundError) -> tuple[str, int]:
    if error.name != "numpy":
        raise error
    return render_template("error.html", message=_NO_SOLVER), 503


def _for_a_frame(headers: dict[str, str]) -> dict[str, str]:
    """The pages are shown inside the shell, where the server forbids any frame."""
    policy = headers["Content-Security-Policy"].replace("; frame-ancestors 'none'", "")
    dropped = ("X-Frame-Options", "Set-Cookie", "Cross-Origin-Opener-Policy")
    kept = {name: value for name, value in headers.items() if name not in dropped}
    if "Location" in kept:
        kept["Location"] = kept["Location"].removeprefix(_HERE)
    return kept | {"Content-Security-Policy": policy}


def _with_cookies(held: str, newly_set: list[str]) -> str:
    """A service worker's answer can set none, so they are stored beside the games."""
    jar = parse_cookie("; ".join([*(each.partition(";")[0] for each in newly_set), held]))
    return "; ".join(dump_cookie(name, value, path=None) for name, value in sorted(jar.items()))


def call(site: Site, method: str, values: list[Any]) -> Any:
    """JavaScript's bytes arrive as views."""
    return getattr(site, method)(*(bytes(v) if isinstance(v, memoryview) else v for v in values))

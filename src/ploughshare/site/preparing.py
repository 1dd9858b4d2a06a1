"""Does at build time, under Pyodide, what a visitor would otherwise wait for at every start."""

import pickle
import sys
from importlib import import_module
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from ploughshare.rules import shipped, shipped_names
from ploughshare.site.answering import PREPARED, Site
from ploughshare.site.packing import write_packs

_FORM = {"content-type": "application/x-www-form-urlencoded"}
_UNUSED_TEMPLATES = ("studies/", "lab/balance/")
_WANTED_SOON = ("web.serving.garbage",)
"""Modules that the rehearsal does not reach, and for which no player should wait."""


def prepare(out: str, squeeze: int) -> None:
    site = Site("http://localhost/")
    PREPARED.mkdir()
    sets = {name: shipped(name) for name in shipped_names()}
    (PREPARED / "rules.pickle").write_bytes(pickle.dumps(sets))
    templates = site.app.jinja_env
    templates.bytecode_cache = FileSystemBytecodeCache(str(PREPARED))
    for name in templates.list_templates(filter_func=lambda n: not n.startswith(_UNUSED_TEMPLATES)):
        templates.get_template(name)
    _rehearse(site)
    for name in _WANTED_SOON:
        import_module(f"ploughshare.{name}")
    write_packs(Path(out), set(sys.modules), squeeze)


def _rehearse(site: Site) -> None:
    """Shows which modules a start needs, and fails the build if the game cannot be played."""
    site.answer("GET", "/", {}, b"", "")
    for form in (b"rules=frontier", b"game=muster", b"game=muster&muster_rules=all-additions"):
        game = site.answer("POST", "/games", _FORM, form, "")["headers"]["Location"]
        if b'id="next"' not in site.answer("GET", game.removeprefix("/play"), {}, b"", "")["body"]:
            raise RuntimeError(f"A game begun with {form.decode()} has no page to play on.")

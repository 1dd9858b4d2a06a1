"""Does at build time, under Pyodide, what a visitor would otherwise wait for at every start."""

import gzip
import json
import pickle
import py_compile
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from jinja2 import FileSystemBytecodeCache

from ploughshare.rules import shipped, shipped_names
from ploughshare.site.answering import PREPARED, Site

_PACKAGE = PREPARED.parents[1]
_FORM = {"content-type": "application/x-www-form-urlencoded"}
_UNUSED_TEMPLATES = ("studies/", "balance_lab/")
_UNUSED_LIBRARY = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "bdb", "ctypes", "doctest", "ftplib"),
    *("imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "plistlib"),
    *("poplib", "profile", "pstats", "pydoc", "smtplib", "trace.", "unittest", "wsgiref", "xmlrpc"),
)


def prepare(out: str) -> None:
    """Writes the packs into this folder, which holds the workbook reader in `workbooks`."""
    site = Site("http://localhost/")
    PREPARED.mkdir()
    sets = {name: shipped(name) for name in shipped_names()}
    (PREPARED / "rules.pickle").write_bytes(pickle.dumps(sets))
    templates = site.app.jinja_env
    templates.bytecode_cache = FileSystemBytecodeCache(str(PREPARED))
    for name in templates.list_templates(filter_func=lambda n: not n.startswith(_UNUSED_TEMPLATES)):
        templates.get_template(name)
    _rehearse(site)
    used = {file for each in list(sys.modules.values()) if (file := getattr(each, "__file__", ""))}
    for source in list(_PACKAGE.parent.rglob("*.py")):
        if str(source) in used:
            _compile(source, source.with_suffix(".pyc"), str(source))
            source.unlink()
    Path(out, "library.pack").write_bytes(gzip.compress(_library(used), 6, mtime=0))
    Path(out, "game.pack").write_bytes(_packed(_PACKAGE.parent))
    Path(out, "workbooks.pack").write_bytes(_packed(Path(out, "workbooks")))


def _packed(folder: Path) -> bytes:
    """As `runtime.js` reads it. Zstandard makes bytecode a quarter smaller than gzip does."""
    paths = sorted(p for p in folder.rglob("*") if p.is_file() and ".dist-info" not in str(p))
    files = {str(path.relative_to(folder)): path.read_bytes() for path in paths}
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    whole = b"".join([index.encode(), b"\n", *files.values()])
    # By name, since the installed program's Python may be too old to have it.
    return bytes(import_module("compression.zstd").compress(whole, 16))


def _rehearse(site: Site) -> None:
    """Shows which modules a start needs, and fails the build if the game cannot be played."""
    site.answer("GET", "/", {}, b"", "")
    for form in (b"rules=frontier", b"game=muster", b"game=muster&muster_rules=all-additions"):
        game = site.answer("POST", "/games", _FORM, form, "")["headers"]["Location"]
        if b'id="next"' not in site.answer("GET", game.removeprefix("/play"), {}, b"", "")["body"]:
            raise RuntimeError(f"A game begun with {form.decode()} has no page to play on.")


def _compile(source: Path, target: Path, name: str) -> None:
    # The game's own assertions and docstrings stay, so that it is the same program.
    py_compile.compile(
        str(source),
        str(target),
        name,
        doraise=True,
        optimize=0 if source.is_relative_to(_PACKAGE) else 2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )


def _library(used: set[str]) -> bytes:
    """The standard library's zip, with what a start needs compiled."""
    library, target = Path(json.__file__).parents[1], BytesIO()
    source, compiled = Path("/tmp/module.py"), Path("/tmp/module.pyc")
    with ZipFile(library) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            if f"{library}/{name}" in used:
                source.write_bytes(old.read(name))
                _compile(source, compiled, name)
                new.writestr(ZipInfo(f"{name}c"), compiled.read_bytes())
            elif not name.startswith(_UNUSED_LIBRARY):
                new.writestr(ZipInfo(name), old.read(name))
    return target.getvalue()

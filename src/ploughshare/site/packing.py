"""Sorts the standard library and the packages into the packs that `packs.py` reads."""

import json
import marshal
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, decode_source
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ploughshare.roster import workbooks
from ploughshare.site import packs
from ploughshare.site.packs import ROOT

_START, _SPARE = "game.pack", "spare.pack"
_APART = {"numpy": "solver.pack", "python_calamine": "workbooks.pack"}
_BEFORE_THE_PACKS = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")
_PYC_HEADER = MAGIC_NUMBER + bytes(12)
_UNUSED = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "bdb", "dbm", "doctest", "ftplib"),
    *("imaplib", "mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "plistlib"),
    *("poplib", "profile", "pstats", "pydoc", "smtplib", "trace.", "unittest", "wsgiref", "xmlrpc"),
    *("logging/config", "logging/handlers", "tarfile", "xml/dom", "xml/sax", "werkzeug/debug"),
    *("numpy/_core/include", "numpy/_core/lib", "numpy/f2py", "numpy/fft", "numpy/polynomial"),
    *("numpy/linalg/lapack_lite", "numpy/random", "numpy/testing"),
)
_UNUSED_PARTS = (".dist-info/", "/tests/", "_tests.", ".pyi", "py.typed")


def write_packs(out: Path, used: set[str], squeeze: int) -> None:
    """`used` names the modules that a start needs. The rest wait in packs of their own."""
    modules: dict[str, dict[str, tuple[str, bytes | str]]] = {}
    files: dict[str, dict[str, bytes]] = {}
    given = dict(_every_file())
    # A package that is a mere folder, as `flask.sansio` is, needs a module to stand for it.
    given = {f"{Path(n).parent}/__init__.py": b"" for n in given if "." in _module_in(n)} | given
    for name, content in given.items():
        path, module, top = f"{ROOT}/{name}", _module_in(name), name.partition("/")[0]
        at_start = module in used if module else top == "ploughshare"
        pack = _APART.get(top) or (_START if at_start else _SPARE)
        if not module or name.endswith(".so"):
            files.setdefault(pack, {})[path] = content
            content = b""
        if module:
            # Source is the smaller, and the spare modules are seldom wanted.
            code = decode_source(content) if pack == _SPARE else _compiled(path, content)
            modules.setdefault(pack, {})[module] = path, code
    elsewhere = {name: pack for pack, held in modules.items() for name in held if pack != _START}
    # By name, since the installed program's Python may be too old to have it.
    compress = import_module("compression.zstd").compress
    for pack, held in modules.items():
        whole = marshal.dumps((held, files[pack], elsewhere if pack == _START else {}))
        (out / pack).write_bytes(compress(whole, squeeze))
    first = {name: given[name] for name in _BEFORE_THE_PACKS}
    _write_library(out, first | {"sitecustomize.py": Path(packs.__file__).read_bytes()})


def _every_file() -> Iterator[tuple[str, bytes]]:
    def is_wanted(name: str) -> bool:
        return not name.startswith(_UNUSED) and not any(each in name for each in _UNUSED_PARTS)

    with ZipFile(Path(json.__file__).parents[1]) as library:
        names = [each.filename for each in library.infolist() if not each.is_dir()]
        yield from ((name, library.read(name)) for name in names if is_wanted(name))
    for path in sorted(Path(ROOT).rglob("*")):
        if is_wanted(name := str(path.relative_to(ROOT))) and path.is_file():
            yield name, path.read_bytes()


def _module_in(file: str) -> str:
    """Empty for any other file, such as the program that is handed to a worker of its own."""
    if not file.endswith((".py", ".so")) or Path(ROOT, file) == workbooks.PROGRAM:
        return ""
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _compiled(path: str, source: bytes) -> bytes:
    # The game's own assertions and docstrings stay, so that it is the same program.
    if path.startswith(f"{ROOT}/ploughshare/") and source:
        return marshal.dumps(SourceFileLoader("", path).get_code(""))
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=2))


def _write_library(out: Path, sources: dict[str, bytes]) -> None:
    """The zip that Pyodide takes for its standard library."""
    with ZipFile(out / "library.pack", "w") as library:
        for name, source in sources.items():
            library.writestr(ZipInfo(f"{name}c"), _PYC_HEADER + _compiled(name, source))

"""Puts the site's files together, and writes them out."""

import hashlib
import json
import shutil
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Template

from ploughshare.site.building.fetching import (
    PYODIDE,
    NotBuilt,
    fetch_pyodide,
    fetch_wheels,
    require_node,
    run,
)
from ploughshare.web.art import picture
from ploughshare.web.art.export import standalone
from ploughshare.web.art.paints import in_either_light
from ploughshare.web.art.sprites import EDITION, STATIC, sheets

PACKAGE = Path(__file__).parents[2]
# Some hosts do not know .mjs for a script.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_NOT_AT_START = ("icon.png", "licences.txt", "spare.pack", "workbooks.pack")
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
NOTICE = f"""
This site also holds Pyodide {PYODIDE}, the npm package `pyodide`, under the Mozilla Public License
2.0, with CPython, under the Python Software Foundation License. The licences of the Python
packages in its packs follow.
"""


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(each for each in folder.rglob("*") if each.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def python_files(work: Path, squeeze: int = 17) -> dict[str, bytes]:
    """Pyodide and the packs: the slow part, and the same for every site of one release.

    `squeeze` is Zstandard's level.
    """
    runtime, packages = work / "runtime", work / "packages"
    require_node()
    fetch_pyodide(runtime)
    fetch_wheels(packages)
    unwanted = shutil.ignore_patterns("__pycache__", "building", "cli", "shell", "*.png")
    shutil.copytree(PACKAGE, packages / "ploughshare", ignore=unwanted)
    run("node", Path(__file__).with_name("prepare.mjs"), runtime, packages, work, squeeze)
    licences = [
        f"\n== {path.relative_to(packages).parts[0]} ==\n\n".encode() + path.read_bytes()
        for path in sorted(packages.glob("*.dist-info/**/LICEN*"))
        if path.is_file()
    ]
    # With no list of packages, Pyodide has nothing to ask of its makers' host.
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    ours = distribution("ploughshare").read_text("licenses/LICENSE") or ""
    return {
        **{name: (runtime / given).read_bytes() for given, name in RUNTIME.items()},
        **{path.name: path.read_bytes() for path in sorted(work.glob("*.pack"))},
        "pyodide-lock.json": json.dumps(lock).encode(),
        "licences.txt": b"".join([ours.encode(), NOTICE.encode(), *licences]),
    }


def assembled(python: dict[str, bytes], source: str = "", study: bytes = b"") -> dict[str, bytes]:
    """Every file of the site. The service worker lists the others, so it changes if any does."""
    static = {f"static/{name}": content for name, content in files_in(STATIC).items()}
    art = {f"art/{EDITION}/{n}.svg": in_either_light(s).encode() for n, s in sheets().items()}
    files = python | files_in(PACKAGE / "site/shell") | art
    files |= {name: each for name, each in static.items() if not name.startswith("static/art/")}
    files |= {name: each for name, each in static.items() if name.endswith(".png")}
    files |= {"study.json": study} if study else {}
    build = hashlib.sha256(b"".join([source.encode(), *files.values()])).hexdigest()[:12]
    service, page = files.pop("service.js"), Template(files["index.html"].decode(), autoescape=True)
    cover = standalone(picture("frontispiece"))
    files["index.html"] = page.render(
        build=build, source=source, picture=cover, study=bool(study)
    ).encode()
    listed = {
        name: {
            "size": len(content),
            "digest": hashlib.sha256(content).hexdigest(),
            "type": TYPES.get(Path(name).suffix, "application/octet-stream"),
            "wanted": wanted(name),
        }
        for name, content in files.items()
    }
    head = f"const BUILD = {json.dumps({'id': build, 'files': listed})};\n"
    return files | {"service.js": head.encode() + service}


def wanted(name: str) -> str:
    """When a first visit fetches it: before Python starts, meanwhile, or when a page needs it."""
    if name == "solver.pack":
        return "later"
    return "soon" if "/" in name or name in _NOT_AT_START else "first"


def require_free(out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not (out / "game.pack").exists():
        raise NotBuilt(f"{out} holds something other than an earlier build, and is left alone.")


def write(files: dict[str, bytes], out: Path) -> None:
    require_free(out)
    if out.exists():
        shutil.rmtree(out)
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)

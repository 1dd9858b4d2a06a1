"""Builds the game as a folder of static files, and a zip of it. It needs Node and npm.

python scripts/build_site.py [--out dist/site] [--source URL]
"""

import argparse
import base64
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

from jinja2 import Template

from ploughshare.web.art import picture
from ploughshare.web.art.export import standalone
from ploughshare.web.art.paints import in_either_light
from ploughshare.web.art.sprites import EDITION, STATIC, sheets

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src/ploughshare"
FETCHED = ROOT / "dist/fetched"

PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
# Their versions and digests are those in uv.lock.
WHEELS = (
    *("blinker", "chardet", "click", "flask", "itsdangerous", "jinja2", "msgspec"),
    *("platformdirs", "tomli", "tomli-w", "werkzeug"),
)
# Some hosts do not know .mjs for a script.
RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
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


def run(*command: object) -> None:
    program, *arguments = map(str, command)
    if not (found := shutil.which(program)):
        sys.exit(f"Building the site needs `{program}`. Install Node 18 or later, with npm.")
    if subprocess.run([found, *arguments], stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"The site was not built: `{Path(program).name} {arguments[0]}` failed.")


def fetch_pyodide(into: Path) -> Path:
    packed = FETCHED / f"pyodide-{PYODIDE}.tgz"
    if not packed.exists():
        run("npm", "pack", f"pyodide@{PYODIDE}", "--loglevel=error", "--pack-destination", FETCHED)
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        packed.unlink()
        sys.exit(f"{packed.name} is not the pinned package. Build again to fetch it afresh.")
    with tarfile.open(packed) as archive:
        for name in (*RUNTIME, "python_stdlib.zip"):
            (into / name).write_bytes(archive.extractfile(f"package/{name}").read())
    return into


def fetch_wheels(names: tuple[str, ...], platform: str, into: Path) -> None:
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    pins = "".join(
        f"{each['name']}=={each['version']} "
        + " ".join(f"--hash={wheel['hash']}" for wheel in each["wheels"])
        + "\n"
        for each in locked
        if each["name"] in names
    )
    folder = FETCHED / hashlib.sha256(f"{platform}{pins}".encode()).hexdigest()[:12]
    if len(list(folder.glob("*.whl"))) < len(names):
        folder.mkdir(exist_ok=True)
        (folder / "pins.txt").write_text(pins)
        target = ("--platform", platform, "--python-version", PYTHON, "--only-binary", ":all:")
        files = ("--requirement", folder / "pins.txt", "--dest", folder)
        run(sys.executable, "-m", "pip", "download", "-qq", "--no-deps", *target, *files)
    for wheel in folder.glob("*.whl"):
        with ZipFile(wheel) as archive:
            usable = [n for n in archive.namelist() if platform == PLATFORM or ".so" not in n]
            archive.extractall(into, usable)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(each for each in folder.rglob("*") if each.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def python_files(work: Path) -> dict[str, bytes]:
    runtime, game, workbooks = (work / name for name in ("runtime", "game", "workbooks"))
    for folder in (runtime, FETCHED):
        folder.mkdir(parents=True, exist_ok=True)
    fetch_pyodide(runtime)
    fetch_wheels(WHEELS, PLATFORM, game)
    # It has no wheel for the browser, but any of its wheels works without the compiled part.
    fetch_wheels(("markupsafe",), "manylinux_2_17_x86_64", game)
    fetch_wheels(("python-calamine",), PLATFORM, workbooks)
    unwanted = shutil.ignore_patterns("__pycache__", "cli", "shell", "*.png")
    shutil.copytree(PACKAGE, game / "ploughshare", ignore=unwanted)
    run("node", ROOT / "scripts/prepare_site.mjs", runtime, game, work)
    licences = [
        f"\n== {path.relative_to(folder).parts[0]} ==\n\n".encode() + path.read_bytes()
        for folder in (game, workbooks)
        for path in sorted(folder.glob("*.dist-info/**/LICEN*"))
        if path.is_file()
    ]
    return {
        **{name: (runtime / given).read_bytes() for given, name in RUNTIME.items()},
        **{path.name: path.read_bytes() for path in sorted(work.glob("*.pack"))},
        "licences.txt": b"".join([(ROOT / "LICENSE").read_bytes(), NOTICE.encode(), *licences]),
    }


def assembled(python: dict[str, bytes], source: str = "") -> dict[str, bytes]:
    """Every file of the site. The service worker lists the others, so it changes if any does."""
    static = {f"static/{name}": content for name, content in files_in(STATIC).items()}
    art = {f"art/{EDITION}/{n}.svg": in_either_light(s).encode() for n, s in sheets().items()}
    files = python | files_in(PACKAGE / "site/shell") | art
    files |= {name: each for name, each in static.items() if not name.startswith("static/art/")}
    files |= {name: each for name, each in static.items() if name.endswith(".png")}
    build = hashlib.sha256(b"".join([source.encode(), *files.values()])).hexdigest()[:12]
    service, page = files.pop("service.js"), Template(files["index.html"].decode(), autoescape=True)
    cover = standalone(picture("frontispiece"))
    files["index.html"] = page.render(build=build, source=source, picture=cover).encode()
    listed = {
        name: {
            "size": len(content),
            "digest": hashlib.sha256(content).hexdigest(),
            "type": TYPES.get(Path(name).suffix, "application/octet-stream"),
        }
        for name, content in files.items()
    }
    head = f"const BUILD = {json.dumps({'id': build, 'files': listed})};\n"
    return files | {"service.js": head.encode() + service}


def write(files: dict[str, bytes], out: Path) -> None:
    if out.exists() and any(out.iterdir()):
        if not (out / "game.pack").exists():
            sys.exit(f"{out} holds something other than an earlier build, so it is left alone.")
        shutil.rmtree(out)
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist/site")
    parser.add_argument("--source", default="", help="where visitors can get the program")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        write(assembled(python_files(Path(work)), asked.source), asked.out)
    print(f"Built {asked.out} and {shutil.make_archive(str(asked.out), 'zip', asked.out)}")


if __name__ == "__main__":
    main()

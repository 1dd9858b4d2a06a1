"""Fetches the pinned Pyodide and wheels with their registries' own clients, and keeps them."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
WHEELS = Path(__file__).with_name("wheels.txt")

_KEPT = user_cache_path("ploughshare", appauthor=False) / "site"
_EXIT_IF_OLD = "process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)"
_TARGET = (
    *("--python-version", "3.14", "--only-binary", ":all:"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--platform", "manylinux_2_17_x86_64"),
)


class NotBuilt(Exception):
    """It says why."""


def require_node() -> None:
    """Some systems' own packages are older, and would fail with a syntax error."""
    node = shutil.which("npm") and shutil.which("node")
    if not node or subprocess.run([node, "-e", _EXIT_IF_OLD]).returncode:
        raise NotBuilt("Building the site needs Node 18 or later, with npm.")


def run(*command: object) -> None:
    program, *arguments = map(str, command)
    found = shutil.which(program) or program
    if subprocess.run([found, *arguments], stdout=subprocess.DEVNULL).returncode:
        named = " ".join([Path(program).name, *arguments[:2]])
        raise NotBuilt(f"The site was not built: `{named}` failed.")


def fetch_pyodide(into: Path) -> None:
    packed = _KEPT / f"pyodide-{PYODIDE}.tgz"
    if not packed.exists():
        _KEPT.mkdir(parents=True, exist_ok=True)
        run("npm", "pack", f"pyodide@{PYODIDE}", "--loglevel=error", "--pack-destination", _KEPT)
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        packed.unlink()
        raise NotBuilt(f"{packed.name} is not the pinned package. Build again to fetch it afresh.")
    into.mkdir(parents=True)
    with tarfile.open(packed) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                (into / Path(member.name).name).write_bytes(content.read())


def fetch_wheels(into: Path) -> None:
    pins = WHEELS.read_bytes()
    folder = _KEPT / hashlib.sha256(pins).hexdigest()[:12]
    if not (whole := folder / "whole").exists():
        files = ("--requirement", WHEELS, "--dest", folder)
        run(sys.executable, "-m", "pip", "download", "-qq", "--no-deps", *_TARGET, *files)
        whole.touch()
    for wheel in folder.glob("*.whl"):
        with ZipFile(wheel) as archive:
            archive.extractall(into, [n for n in archive.namelist() if "-linux-gnu.so" not in n])

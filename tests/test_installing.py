"""The program must run where there is no checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.server import Server

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv") or str(ROOT / ".tools/bin/uv")


def uv(*arguments):
    subprocess.run([UV, "--quiet", *map(str, arguments)], check=True, timeout=400)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_plays_outside_the_checkout(source, tmp_path):
    venv = tmp_path / "venv"
    uv("venv", "--no-project", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, source(tmp_path))
    program = venv / ("Scripts" if os.name == "nt" else "bin") / "ploughshare"
    with Server(tmp_path / "data", command=[str(program)], cwd=tmp_path) as server:
        for game in (b"game=colony", b"game=muster"):
            with urlopen(f"{server.url}/games", game) as page:
                assert b'id="next"' in page.read()
        with urlopen(f"{server.url}/static/css/base.css") as stylesheet:
            assert b"--paper" in stylesheet.read()

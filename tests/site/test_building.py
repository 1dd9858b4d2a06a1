import re
import tomllib
from pathlib import Path

import pytest

from ploughshare.site.building import assembling, fetching

LOCK = Path(__file__).parents[2] / "uv.lock"


def test_the_sites_wheels_are_the_locked_ones():
    locked = {
        (each["name"], each["version"], wheel["hash"])
        for each in tomllib.loads(LOCK.read_text(encoding="utf-8"))["package"]
        for wheel in each.get("wheels", ())
    }
    pinned = re.findall(r"^(\S+)==(\S+) --hash=(\S+)", fetching.WHEELS.read_text(), re.M)
    assert [name for name, *_ in set(pinned) - locked] == ["numpy"]


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(fetching.NotBuilt, match="left alone"):
        assembling.write({"game.pack": b""}, tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["notes.txt"]


def test_an_old_node_is_named_before_anything_is_fetched(tmp_path, monkeypatch):
    (old := tmp_path / "old.js").write_text(
        'Object.defineProperty(process, "versions", {value: {node: "12.22.9"}})'
    )
    monkeypatch.setenv("NODE_OPTIONS", f"--require {old.as_posix()}")
    with pytest.raises(fetching.NotBuilt, match="Node 18 or later"):
        assembling.python_files(tmp_path)

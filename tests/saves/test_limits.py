"""Past a limit comes a plain refusal, in play and on import, in little memory and time."""

import io

import pytest

from ploughshare.play import SaveError, Saves
from ploughshare.saves import limits
from tests.support.command_line import run
from tests.support.saves import client_of, fixture, in_child, sql

CAPPED = """
import json, resource
from ploughshare.play import SaveError, Saves
from ploughshare.saves.limits import *
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
sound = Saves().found_colony(seed=1).export()
front = sound[: sound.index(b'"journal":') + 10]

def altered(**state):
    file = json.loads(sound)
    file["journal"][0]["state"].update(state)
    return json.dumps(file).encode()

crowd = [{"id": n, "name": "A", "family": "B", "age": 1} for n in range(MOST_SETTLERS + 1)]
for make in (
    lambda: bytes(MOST_BYTES + 1),
    lambda: front + b"[" * 10**6,
    lambda: front + b"[" + b"0," * (20 * MB) + b"0]}",
    lambda: front + b"[" + b'{"sealed":true},' * (2 * MB) + b'{"sealed":true}]}',
    lambda: altered(aims=[1] * (2 * MB)),
    lambda: altered(people={"settlers": crowd}),
    lambda: altered(turn=MOST_TURNS + 1),
    lambda: altered(stores={"food": 10**100}),
    lambda: altered(threats={"camp": {"area": 1, "dice": 10**9}}),
    lambda: altered(land={"rings": 10**9}),
):
    try:
        Saves().import_game(make())
    except SaveError as error:
        print(error)
"""
CAUSES = [
    "at most 256 MB",
    "nested too deeply",
    "Expected `object`, got `int`",
    "at most 100,000 commands",
    "at most 4 MB in one entry",
    "at most 5,000 living settlers",
    "at most 5,000 turns",
    "of one stock",
    "the camp's dice",
    "the map is not the size",
]


def test_oversized_imports_are_refused_under_a_cap_on_memory_and_time():
    for said, cause in zip(in_child(CAPPED).splitlines(), CAUSES, strict=True):
        assert cause in said


@pytest.mark.parametrize(
    ("limit", "most"), [("MOST_TURNS", 2), ("MOST_ENTRIES", 4), ("MOST_JOURNAL_BYTES", 15_000)]
)
def test_play_stops_at_a_limit_and_the_game_still_imports(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    saves = Saves()
    game = saves.found_colony(seed=1, rules="gentle")
    with pytest.raises(SaveError, match="A game holds at most"):
        [game.go_on() for _ in range(20)]
    assert saves.open(game.id).view == game.view == saves.import_game(game.export()).view


def test_a_simulated_game_that_is_refused_leaves_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "MOST_ENTRIES", 4)
    assert "at most 4 commands" in run("simulate --save 1 --turns 3 --data", tmp_path).stderr
    assert sql(tmp_path, "SELECT id FROM games") == []


def test_only_an_upload_may_be_large():
    saves = Saves()
    client, padding = client_of(saves), b" " * 2 * limits.MB
    for form in ({"name": padding.decode()}, {"file": (io.BytesIO(padding), "a.json")}):
        refused = client.post("/games", data=form)
        assert refused.status_code == 413
        assert "at most 1 MB" in refused.text
    file = io.BytesIO(fixture("season.json") + padding)
    assert client.post("/import", data={"file": (file, "a.json")}).status_code == 303
    assert len(saves.games()) == 1

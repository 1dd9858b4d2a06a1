"""Whole games from a release replay event for event under the rules that they were stored with.

Every field that the release wrote must come out the same. Added fields are let pass, and the state
is not looked at. What only narrated a difficulty is compared as a saved game is migrated, to the
lines of its record. `scripts/record_games.py` made the recordings, which are never made again.
"""

import json
import lzma

import msgspec
import pytest

from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.saves.formats import migrations
from ploughshare.saves.records import decode_rules, types_of
from tests.support.random_play import begin, engine_of
from tests.support.saves import ROOT, as_far_as, not_retold

FOLDER = ROOT / "tests" / "fixtures" / "games-2f95f44"
FORMAT = 1
GAMES = {file.name.removesuffix(".json.xz"): file for file in sorted(FOLDER.iterdir())}


def recording(name):
    return json.loads(lzma.decompress(GAMES[name].read_bytes()))


@pytest.mark.parametrize("name", GAMES)
def test_a_released_game_replays_event_for_event(name):
    game = recording(name)
    stored = migrations.upgraded("rules", json.dumps(game["rules"]).encode(), FORMAT)
    rules = decode_rules(stored)
    done = begin(rules, game["seed"])
    for number, entry in enumerate(game["journal"]):
        where = f"entry {number}, turn {done.state.turn}: {entry['command']}"
        if number:
            command = msgspec.json.decode(json.dumps(entry["command"]), type=types_of(rules)[1])
            done = engine_of(rules).step(rules, done.state, command, Fate(game["seed"]))
            assert isinstance(done, Done), where
        events = json.loads(msgspec.json.encode(done.events))
        then = json.dumps(entry["events"]).encode()
        migrated = json.loads(migrations.upgraded("events", then, FORMAT, stored))
        assert as_far_as(migrated, events) == migrated, where
        # The migration cannot hide a change: all else is held to what the release itself wrote.
        kept = not_retold(entry["events"])
        assert as_far_as(kept, not_retold(events)) == kept, where
    assert done.state.stage == "ended"


def test_only_added_fields_are_let_pass():
    then = [{"type": "JobsChanged", "jobs": {"1": "idle"}, "force": {"militia": 2}}]
    (event,) = then
    assert as_far_as(then, [event | {"new": 1, "force": {"militia": 2, "new": 1}}]) == then
    for now in (
        [],
        [event, event],
        [event | {"force": {}}],
        [event | {"force": {"militia": 3}}],
        [event | {"jobs": {"1": "idle", "2": "idle"}}],
    ):
        assert as_far_as(then, now) != then

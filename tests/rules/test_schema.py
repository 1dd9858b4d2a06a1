"""The JSON Schema, under a validator that is not ours."""

import json

import pytest
import tomli
from jsonschema import Draft7Validator
from typer.testing import CliRunner

from ploughshare.cli.rules import app
from ploughshare.rules import parse_rules, shipped, shipped_names
from ploughshare.rules.files.catalogue import shipped_text
from ploughshare.rules.files.schema import schema
from ploughshare.rules.files.writing import as_toml
from tests.support.authoring import doing, event, faults
from tests.support.fens import FENS

VALIDATOR = Draft7Validator(schema())


def errors(content):
    return [each.json_path for each in VALIDATOR.iter_errors(tomli.loads(content))]


def test_the_command_writes_a_valid_schema(tmp_path):
    CliRunner().invoke(app, ["schema", "--out", str(tmp_path / "s.json")])
    written = json.loads((tmp_path / "s.json").read_text(encoding="utf-8"))
    Draft7Validator.check_schema(written)
    assert written == schema() == json.loads(CliRunner().invoke(app, ["schema"]).stdout_bytes)


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_set_passes_as_written_and_as_shown(name):
    assert errors(shipped_text(name)) == errors(as_toml(shipped(name))) == []


@pytest.mark.parametrize(
    "content",
    [
        FENS,
        'extends = ["tabletop", "gentle"]\nbuildings.church = false\nhorn.moon = 8',
        '[buildings]\n"mühle" = { name = "M", cost = {}, needs = "road", limit = "unlimited" }',
        "events.fire.once = true\njobs.idle.skill = false\nstart.stores.tools = false",
        event("cast.who = true\ndo = { hardship = 1 }"),
    ],
)
def test_a_sound_file_passes(content):
    parse_rules(content)
    assert errors(content) == []


@pytest.mark.parametrize(
    "content",
    [
        "format = 3",
        "calendar.open_mons = 3",
        'start.settlers = "many"',
        "start.settlers = 5000",
        'start.policy = "harsh"',
        'horn.moon = "soon"',
        'fire.burns = ["food"]',
        'fire.burns = { one = "food" }',
        "muster.irons = 4",
        'words.food = { one = "Loaf" }',
        '[events."two words"]\nname = "E"',
        doing("{ gian = { food = 1 } }"),
        doing("{ gain = { food = 1 }, lose = { ore = 1 } }"),
        doing('{ test = "1d6" }'),
        doing('{ if = "winter", then = [{ hardship = [] }] }'),
        event('[[events.e.choices]]\nlabel = "A"'),
    ],
)
def test_a_faulty_file_fails(content):
    assert faults(content)
    assert errors(content)

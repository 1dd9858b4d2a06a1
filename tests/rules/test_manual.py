"""The manual's rules files load, and its pages say what the code does."""

import re

import pytest
from typer.testing import CliRunner

from ploughshare.bots import bot_named, play_out
from ploughshare.cli.rules import app
from ploughshare.rules import load_rules, parse_rules, shipped
from ploughshare.rules.content.slots import FORMS
from ploughshare.rules.settings import differences, settings
from scripts import write_reference
from tests.support.fens import FENS


def blocks(page):
    text = (write_reference.DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"```(toml|console)\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("path", write_reference.WRITTEN, ids=lambda path: path.name)
def test_what_is_written_from_the_code_is_current(path):
    current = path.read_text(encoding="utf-8") == write_reference.WRITTEN[path]()
    assert current, "run scripts/write_reference.py"


def test_the_reference_has_every_key_and_every_form_of_slot():
    page = write_reference.page()
    keys = [*settings(parse_rules(FENS)), *settings(shipped("muster"))]
    names = {key.rpartition(".")[2] for key in keys if not key.startswith("words.")}
    assert not [name for name in names if f"`{name}`" not in page]
    assert not [form for form in FORMS if f":{form}}}`" not in page]


def test_each_step_of_the_tutorial_does_as_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file, so_far = tmp_path / "goats.toml", ""
    for language, text in blocks("tutorial.md"):
        if language == "toml":
            file.write_text(so_far := so_far + text, encoding="utf-8")
            load_rules(file)
        else:
            command, _, said = text.partition("\n")
            assert CliRunner().invoke(app, command.split()[3:]).output == said
    *_, (_, last) = play_out(load_rules("gentle+goats.toml"), bot_named("random"), "1", turns=5)
    assert last.state.turn == 6


def test_the_examples_of_house_rules_are_sound():
    files = [text for language, text in blocks("house-rules.md") if language == "toml"]
    winters, pedlar, frost, orchards, towers = map(parse_rules, files)
    charter = shipped("charter")
    assert len(frost.events["frost"].rule) == 2
    assert orchards.undrawn == ("landing", "rank")
    assert pedlar.events["pedlar"].weight
    assert winters.start.stores == {**charter.start.stores, "lumber": 10}
    assert [each.key for each in differences(charter, towers)] == ["buildings.watchtower"]

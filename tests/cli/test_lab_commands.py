import json
import os
import signal
import subprocess
import time

import pytest

from ploughshare.play import Saves
from ploughshare.rules import load_rules, shipped
from tests.support.command_line import run
from tests.support.server import PLOUGHSHARE

COLUMNS = "game,turn,settlers,food,lumber,ore,thalers,ploughs,spears,harvest,difficulty"
BOTS = """
import os
from pathlib import Path

class Counter:
    def orders(self, view):
        with Path("asked").open("a") as file:
            file.write(".")

class Broken:
    def orders(self, view):
        return [1 / 0]

class Fatal:
    def orders(self, view):
        os._exit(1)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "lab_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_simulate_gives_json_and_a_row_for_each_turn(folder):
    (folder / "turns.csv").write_text("old\n" * 999)
    told = json.loads(run("simulate --games 2 --jobs 1 --json --turns-csv turns.csv").stdout)
    header, *rows = (folder / "turns.csv").read_text().splitlines()
    assert header.startswith(COLUMNS)
    assert (told["games"], told["turns"], told["partial"]) == (2, len(rows), False)


def test_a_large_deck_does_not_bury_the_result_but_an_added_event_is_shown(folder):
    (folder / "mine.toml").write_text(
        'extends = "frontier"\nevents.tinker = { name = "My tinker", weight = 100 }'
    )
    told = run("simulate --rules mine.toml --games 1 --jobs 1").stdout
    assert "My tinker" in told
    assert "of the shipped events came" in told
    assert len(told.splitlines()) < 120


def test_two_games_that_share_few_rules_are_compared_on_one_screen():
    told = run("compare charter frontier --games 1 --turns 1 --jobs 1").stdout
    assert told.startswith("The rules differ in ")
    assert len(told.splitlines()) < 40


def test_the_length_of_an_endless_game_is_stated():
    told = run("simulate --bot random --rules tabletop --games 1 --jobs 1").stdout
    assert "each to turn 39" in told
    assert "Still standing" in told


def test_a_simulated_game_is_saved_for_the_browser(folder):
    told = json.loads(run("simulate --save 17 --turns 4 --json --data games").stdout)
    with Saves(folder / "games") as saves:
        assert saves.open(told["id"]).view.turn == 5


def test_ctrl_c_leaves_a_partial_result(folder):
    words = "simulate --bot lab_bots:Counter --games 9999999 --turns 1 --jobs 2 --json"
    process = subprocess.Popen(
        [*PLOUGHSHARE, *words.split(), "--turns-csv", "turns.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    asked = folder / "asked"
    while process.poll() is None and not (asked.exists() and asked.stat().st_size > 1000):
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
    out, errors = process.communicate()
    told = json.loads(out)
    assert (process.returncode, told["partial"]) == (130, True)
    assert errors.decode() == f"Partial result: stopped after {told['games']} of 9999999 games.\n"
    assert len((folder / "turns.csv").read_text().splitlines()) - 1 == told["games"] > 0


def test_balance_finds_that_a_smithy_is_needed(folder):
    (folder / "short.toml").write_text("charter.years = 1\nforge.harvest_per_plough = 50")
    words = "balance --rules short.toml --only building:smithy --games 10 --jobs 1 --json"
    told = json.loads(run(words, "--out", "report.html").stdout)
    assert told["choices"]["building:smithy"]["pays"]
    assert list(told["findings"]) == ["traps", "must_haves", "gluts", "not_shown_to_pay"]
    assert "forge.harvest_per_plough" in (folder / "report.html").read_text(encoding="utf-8")


def test_compare_and_sweep_show_what_a_change_does(folder):
    (folder / "dear.toml").write_text("charter.score.settler = 100")
    few = "--games 4 --turns 2 --jobs 1"
    compared = run(f"compare charter dear.toml {few}").stdout
    assert "charter.score.settler" in compared
    assert "and scores more" in compared
    assert "+150 " in run(f"sweep charter.score.settler=0,10 {few} --out sweep.html").stdout
    page = (folder / "sweep.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "<h1>A sweep of charter.score.settler in charter</h1>" in page


def test_a_rival_plays_the_second_side(folder):
    few = "--games 4 --turns 13 --jobs 1"
    compared = run(f"compare charter charter --bot random --rival steward {few}").stdout
    assert "Beside random on charter, steward on charter" in compared
    assert "and scores more" in compared


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("simulate --bot stewart", "did you mean `steward`"),
        ("simulate --bot lab_bots:Broken --jobs 1", "In game 1 of seed 1: bot Broken"),
        ("simulate --bot lab_bots:Fatal --jobs 2", "A worker process died"),
        ("simulate --rules muster", "solved exactly"),
        ("simulate --rules nowhere.toml", "no rule set or file"),
        (f"simulate --seed {'x' * 41}", "at most 40"),
        ("simulate --jobs 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("simulate --scheduler somewhere", "tcp://HOST:PORT"),
        ("simulate --turns-csv no/such.csv", "No such file"),
        ("simulate --save 1 --turns-csv turns.csv", "not both"),
        ("balance --only building:in --jobs 1 --out new.html", "did you mean `building:inn`"),
        ("sweep horn.dice", "as in horn.dice=1,2,3"),
        ("sweep horn.dise=1,2", "did you mean `dice`"),
        ("sweep horn.dice=1,many", "a whole number"),
        ("compare charter tabletop --bot lab_bots:Broken --jobs 1 --out kept.html", "Broken"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(words, said, folder):
    (folder / "kept.html").write_text("kept")
    result = run(words)
    assert result.exit_code == 1
    assert said in result.stderr
    assert [file.read_text() for file in folder.glob("*.html")] == ["kept"]


def test_rules_show_prints_a_file_that_loads(folder):
    (folder / "shown.toml").write_bytes(run("rules show tabletop").stdout_bytes)
    assert load_rules(folder / "shown.toml") == shipped("tabletop")


def test_rules_check_fails_on_faults_and_only_warns_of_circles(folder):
    (folder / "bad.toml").write_text('horn.dise = 1\nbuildings.road.needs = ["inn"]')
    bad, tabletop = run("rules check bad.toml"), run("rules check tabletop")
    assert (bad.exit_code, bad.stderr.splitlines()[-1]) == (1, "bad.toml: 2 faults.")
    assert tabletop.exit_code == 0
    assert "warning: trade.deals: a circle" in tabletop.stdout
    assert "warning" not in run("rules check charter").stdout


@pytest.mark.parametrize(
    "words",
    [
        "simulate --rules mine.toml --turns-csv",
        "compare charter mine.toml --out",
        "sweep horn.dice=1,2 --rules mine.toml --out",
        "balance --rules mine.toml --out",
    ],
)
def test_a_rules_file_is_not_written_over(words, folder):
    (folder / "mine.toml").write_text("horn.dice = 1")
    result = run(f"{words} ./mine.toml --games 10 --turns 1 --jobs 1")
    assert "is what this command reads" in result.stderr
    assert (folder / "mine.toml").read_text() == "horn.dice = 1"


PEDLAR = """
tables.road = { rolled = "after_difficulty", dice = "1d2", results = { 1-2 = "pedlar" } }
[events.pedlar]
name = "A [bold]pedlar"
choices = [{ key = "no", label = "Shut the door" }, { key = "yes", label = "Haggle", cost = { food = 1 } }]
"""  # noqa: E501


def test_simulate_tells_of_a_stacks_events_and_options(folder):
    (folder / "pedlar.toml").write_text(PEDLAR)
    said = run("simulate --games 5 --turns 3 --jobs 1 --rules gentle+pedlar").stdout
    said = " ".join(said.split())
    assert "A [bold]pedlar 100.0% 3.00 Shut the door 100.0% the default Haggle 0.0%" in said
    assert "in 2 pairs" in said
    assert "Options never taken “Haggle” (A [bold]pedlar)" in said


@pytest.mark.parametrize(
    "command",
    [
        "simulate --rules gentle+pedlar --turns-csv",
        "balance --rules top.toml --out",
        "compare charter gentle+top.toml --out",
        "sweep horn.dice=1,2 --rules gentle+pedlar.toml --out",
        "rules show top.toml --out",
    ],
)
def test_an_output_never_replaces_a_stacked_or_extended_file(folder, command):
    (folder / "pedlar.toml").write_text(PEDLAR)
    (folder / "top.toml").write_text('extends = ["pedlar.toml"]')
    assert "is what this command reads" in run(f"{command} pedlar.toml").stderr
    assert (folder / "pedlar.toml").read_text() == PEDLAR

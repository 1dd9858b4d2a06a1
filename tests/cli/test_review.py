import json

import pytest

from ploughshare.play import Saves
from ploughshare.review import analysis, cores
from tests.support.command_line import run
from tests.support.reviews import BRIEF, SAID, make_up_analysis, played
from tests.support.rules import CHARTER


def folder_with(path, moons, rules=CHARTER):
    with Saves(path) as saves:
        played(saves.found_colony(name="[b]Hof", seed=1, rules=rules), moons)
    return path


def review(data, options="--jobs 1"):
    return run(f"games review [b]Hof {options} --data", data)


@pytest.fixture(autouse=True)
def report_after_every_task(monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS", 0)


def test_it_prints_text_or_json_and_works_only_once(tmp_path, monkeypatch):
    done = make_up_analysis(monkeypatch)
    first = review(folder_with(tmp_path, 3))
    assert first.stderr.splitlines() == [f"Weighing each decision: {n}%" for n in (30, 60)]
    text = " ".join(first.stdout.split())
    assert text.startswith("[b]Hof moon luck judgement to win Year 1, Moon 1 +0.4 −1.7 48.7%")
    assert f"What cost most Year 1, Moons 2–3 (−12 points): {SAID}" in text
    assert "a bot’s estimates" in text
    found = json.loads(review(tmp_path, "--json").stdout)
    assert [moon["turn"] for moon in found["moons"]] == [1, 2, 3]
    assert found["moons"][0].keys() >= {"chance", "luck", "judgement"}
    assert found["findings"][0].keys() >= {"turns", "kind", "cost", "low", "high", "words"}
    assert done == ["0", "1", "2"]


def test_ctrl_c_keeps_what_was_done(tmp_path, monkeypatch):
    done, work = make_up_analysis(monkeypatch), analysis.work

    def interrupted(course, task):
        if done:
            raise KeyboardInterrupt
        return work(course, task)

    monkeypatch.setattr(analysis, "work", interrupted)
    stopped = review(folder_with(tmp_path, 3))
    assert (stopped.exit_code, stopped.stdout) == (130, "")
    monkeypatch.setattr(analysis, "work", work)
    assert review(tmp_path).exit_code == 0
    assert done == ["0", "1", "2"]


def test_workers_find_what_one_process_does(tmp_path):
    alone = review(folder_with(tmp_path / "one", 1, BRIEF), "--json --jobs 1")
    shared = review(folder_with(tmp_path / "two", 1, BRIEF), "--json --jobs 2")
    assert json.loads(alone.stdout)["moons"]
    assert alone.stdout == shared.stdout


def test_a_game_with_no_review_fails_with_the_reason(tmp_path):
    result = review(folder_with(tmp_path, 0))
    assert result.exit_code == 1
    assert "until a moon has closed" in result.stderr
    with Saves(tmp_path) as saves:
        season = saves.start_muster().id
    assert "Only a colony" in run(f"games review {season} --data", tmp_path).stderr

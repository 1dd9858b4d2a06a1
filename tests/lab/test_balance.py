"""The study's method, on made-up campaigns in which the truth is known."""

import random
import re

import pytest

from ploughshare.bots import restrictions
from ploughshare.lab import batch
from ploughshare.lab.balance import findings, report
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch
from ploughshare.lab.campaign import Campaign, Turn
from tests.support.rules import CHARTER, pinned

TAKEN = frozenset(restrictions(CHARTER)) - {"building:log_cabin"}
TURNS = (Turn(1, 15, 9, 400, 0, 0, 0, 0, 0, "quiet", hands=10, idle=3),)


def made_up(worth):
    """Campaigns whose score is noise, less what the forbidden choice is worth."""

    def play(player, seed, turns):
        fires = random.Random(seed).choice([0, 0, 0, 4])
        noise = random.Random(f"{seed}{player.without}").gauss(1000, 50 * bool(player.without))
        score = round(noise - worth(player.without, player.rules, fires, int(seed.split("-")[1])))
        verdict, lumber = "won" if score > 800 else "missed", {"lumber": 400}
        return Campaign(verdict, score, 1, (), {}, {"fire": fires}, TAKEN, lumber, lumber, TURNS)

    return play


def planted(key, rules, fires, number):
    return {
        "building:smithy": 500,
        "building:inn": -90,
        "building:fire_house": 100 * fires - 100,
        "job:gatherer": 250 * (rules.start.stores["tools"] == 0),
        # Luck: it pays in the very games that are searched, and in no others.
        "building:school": 300 * (number <= 40),
        "building:church": -300 * (number <= 40),
    }.get(key, 0)


@pytest.fixture(scope="module")
def study():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "play", made_up(planted))
        return Study(Batch(), CHARTER, 40).run()


def choice(study, key):
    return next(each for each in study.choices if each.key == key)


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("building:smithy", "In ordinary games: +"),
        ("building:fire_house", "In games in which “Fire” came at least four times: +"),
        ("job:gatherer", "Starting with no tools: +"),
        ("building:school", "None found. It looked best in ordinary games, but on fresh seeds"),
        ("building:log_cabin", "None found. Forbidding it changed no score"),
    ],
)
def test_a_situation_is_named_only_if_it_holds_on_fresh_seeds(study, key, said):
    assert findings.situation(study, choice(study, key)).startswith(said)


def test_noise_is_seldom_taken_for_a_finding(study):
    assert sum(each.for_it is not None for each in study.choices) > 12
    assert sum(each.pays for each in study.choices) <= 3 + 1


def test_traps_must_haves_and_gluts_are_named(study):
    found = findings.findings(study)
    assert [each.split(":")[0] for each in found["Traps"]] == ["Inn"]
    assert found["Must-haves"][0].startswith("Smithy: without, the steward wins 40 games fewer")
    assert "400 Lumber unspent" in found["Gluts"][0]
    assert "30.0% of hands are idle" in found["Gluts"][1]
    assert found["Not shown to pay"][0].endswith(": Log cabin.")


def test_the_report_stands_alone_and_speaks_of_every_choice(study):
    page = report.as_html(study)
    assert findings.CAVEAT in page
    assert page.count('class="pays') == sum(each.needs_situation for each in study.choices)
    assert not re.search(r"<script|<link|src=|href=", page)


@pytest.mark.parametrize("stage", ["Playing", "Confirming"])
def test_a_stopped_study_says_so_and_claims_no_more_than_it_tested(stage, monkeypatch):
    monkeypatch.setattr(batch, "play", made_up(planted))
    stopping = Batch(progress=lambda now, *_: now.startswith(stage) and stopping.stop.set())
    stopped = Study(stopping, pinned('name = "<b>"'), 10, ["building:smithy"]).run()
    page = report.as_html(stopped)
    assert "<b>Partial.</b>" in page
    assert "<bdi>&lt;b&gt;</bdi>" in page
    assert not report.as_json(stopped)["choices"]["building:smithy"]["pays"]

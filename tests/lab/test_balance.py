"""The study's method, on made-up campaigns in which the truth is known."""

import random
import re

import pytest

from ploughshare.bots import restrictions
from ploughshare.lab import batch
from ploughshare.lab.balance import findings, report
from ploughshare.lab.balance.situations import ordinary
from ploughshare.lab.balance.study import Study
from ploughshare.lab.balance.trials import Trial
from ploughshare.lab.batch import Batch, Match
from ploughshare.lab.game_record import Campaign, Player, Turn, play
from tests.support.rules import CHARTER, pinned

TAKEN = frozenset(restrictions(CHARTER)) - {"building:log_cabin"}
TURNS = (Turn(1, 15, 9, 400, 0, 0, 0, 0, 0, "quiet", hands=10, idle=3),)


def made_up(worth):
    """Campaigns whose score is noise, less what the forbidden choice is worth."""

    def play(player, seed, turns, trail, brief=False):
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


def test_a_test_ends_at_halfway_if_it_is_plain_or_hopeless(study):
    plain, hopeless = (choice(study, f"building:{kind}").for_it for kind in ("smithy", "school"))
    assert (plain.is_complete, plain.dealt, plain.planned) == (True, 10, 20)
    assert (hopeless.is_complete, hopeless.dealt, hopeless.planned) == (True, 10, 20)


@pytest.mark.parametrize(
    ("dealt", "mean", "over"),
    [(20, -1, True), (20, 1, False), (30, -9, False), (40, 1, True), (40, 3, False), (60, 2, True)],
)
def test_a_test_must_show_more_at_each_quarter_to_go_on(dealt, mean, over):
    trial = Trial(ordinary(CHARTER), dealt=dealt, planned=80)
    for game in range(dealt):
        trial.contrast.scores.add(mean + (10 if game % 2 else -10))
    assert trial.is_over == over


def test_only_a_plain_gain_is_spared_the_rest_of_its_games(study):
    dealt = [choice(study, f"building:{kind}").usual.dealt for kind in ("smithy", "inn", "shed")]
    assert dealt == [20, 40, 40]
    assert (
        max(each.dealt for each in choice(study, "job:gatherer").searched[-len(study.starts) :])
        < 20
    )


def test_games_that_are_shared_or_brief_come_out_as_if_each_were_played_alone():
    forbidden = ("", "building:orchard", "building:vineyard", "deal:buy_lumber", "job:hunter")
    players = tuple(Player(CHARTER, without=each) for each in forbidden)
    (played,) = Batch(turns=20).rounds("", [Match(players, range(1, 2), brief=True)])
    for player, campaign in zip(players, played.campaigns, strict=True):
        alone = play(player, "1-1", 20)
        assert (campaign.score, campaign.length, campaign.won) == (alone.score, 20, alone.won)
        assert {**campaign.luck, "quiet": 0} == {**alone.luck, "quiet": 0}
    assert len({each.score for each in played.campaigns}) > 1


@pytest.mark.parametrize(("gain", "least", "most"), [(0, 0, 0.008), (65, 0.85, 1)])
def test_four_looks_pass_a_worthless_choice_as_seldom_as_one_and_still_find_a_gain(
    gain, least, most
):
    luck, passed, tests = random.Random(1), 0, 3000
    for _ in range(tests):
        trial = Trial(ordinary(CHARTER), planned=40)
        while not trial.is_over:
            trial.dealt += 1
            trial.contrast.scores.add(round(luck.gauss(gain, 100)))
        passed += trial.gain.low > 0
    assert least <= passed / tests <= most


def test_traps_must_haves_and_gluts_are_named(study):
    found = findings.findings(study)
    assert [each.split(":")[0] for each in found["Traps"]] == ["Inn"]
    assert found["Must-haves"][0].startswith("Smithy: without, the steward wins 20 games fewer")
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
    assert "None found" not in page.partition("<h2>Method")[0]
    assert "<bdi>&lt;b&gt;</bdi>" in page
    assert not report.as_json(stopped)["choices"]["building:smithy"]["pays"]


def study_of(only, monkeypatch, worth=planted):
    monkeypatch.setattr(batch, "play", made_up(worth))
    return Study(Batch(), CHARTER, 10, only).run()


@pytest.mark.parametrize(
    ("only", "title", "said"),
    [
        ("building:inn", "Must-haves", "Not shown to be one: Inn. No other choice was tested."),
        ("building:smithy", "Traps", "Not shown to be one: Smithy. No other choice was tested."),
        ("building:smithy", "Not shown to pay", "that was studied pays somewhere."),
        (
            "tax:heavy",
            "Not shown to pay",
            "sought only for a building, a job or a threat.",
        ),
        ("building:log_cabin", "Traps", "the steward never took what was to be forbidden it."),
    ],
)
def test_a_study_of_one_choice_speaks_of_no_other(only, title, said, monkeypatch):
    studied = study_of([only], monkeypatch)
    assert findings.findings(studied)[title] == []
    assert findings.instead_of(studied, title).endswith(said)


def test_a_report_names_its_scope_and_only_the_situations_that_were_tried(study, monkeypatch):
    studied = study_of(["tax:heavy"], monkeypatch)
    page = report.as_html(studied)
    assert f"a study of 1 of the rules’ {len(study.choices)} choices: Heavy tax." in page
    assert "None found" not in page
    assert "starting with no tools" not in page
    assert "starting with no tools" in study.situations_tried
    assert [report.as_json(each)["every_choice"] for each in (studied, study)] == [False, True]


def test_a_steward_that_never_wins_can_show_no_must_have(monkeypatch):
    studied = study_of(["building:smithy"], monkeypatch, lambda key, *_: 500 + 300 * bool(key))
    assert "the steward won none" in findings.instead_of(studied, "Must-haves")


def test_a_must_have_is_measured_against_the_wins_of_the_same_games(monkeypatch):
    """It costs 13 of 30 wins, though the steward wins only a third of all its games."""

    def worth(key, rules, fires, number):
        return 900 * (number > 30 or (bool(key) and number in range(1, 27, 2)))

    monkeypatch.setattr(batch, "play", made_up(worth))
    studied = Study(Batch(), CHARTER, 30, ["building:smithy"]).run()
    assert studied.choices[0].usual.contrast.wins.total == 13
    assert findings.findings(studied)["Must-haves"] == []

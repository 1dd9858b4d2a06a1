from math import exp
from random import Random

import pytest
from msgspec.json import decode

from ploughshare.bots.value.model import Unit, Weights, span
from ploughshare.lab.fitting import calibration, games, network
from ploughshare.lab.fitting.games import Game, Opening
from ploughshare.rules import load_rules
from tests.support.command_line import run


def chance(lead):
    return 1 / (1 + exp(-lead))


def one_moon(features, won, score=0):
    return Game([Opening(1, features, 5, 100)], won, float(won), score, {})


def made_up(count):
    """Each is won as often as its `lead` says."""
    luck, found = Random(2), []
    for _ in range(count):
        lead = luck.uniform(-3, 3)
        features = {"lead": lead, "twice": 2 * lead} | {f"noise {n}": luck.random() for n in "abc"}
        found.append(one_moon(features, luck.random() < chance(lead), round(200 + 20 * lead)))
    return found


def test_a_fit_recovers_the_chance_and_the_score_that_made_its_games():
    weights = network.fit("made-up", [[game] for game in made_up(2000)])
    noise = {f"noise {n}": 0.5 for n in "abc"}
    for lead in (-2, 0, 1):
        read = weights.read({"lead": lead, "twice": 2 * lead} | noise)
        assert weights.chance_of(read, 1, 5) == pytest.approx(chance(lead), abs=0.06)
        assert 100 + weights.gain(read) * span(5) == pytest.approx(200 + 20 * lead, abs=4)


def test_branches_show_that_what_lucky_towns_lack_can_still_help():
    """Only unlucky towns build a kiln, yet on the same dice it never loses and sometimes wins."""
    luck, trees = Random(3), []
    for number in range(1000):
        roll, lucky = luck.random(), number % 2
        without, built = (
            one_moon({"kiln": kiln}, roll < 0.3 + 0.3 * lucky + 0.1 * kiln) for kiln in (0, 1)
        )
        usual, other = (without, built) if lucky else (built, without)
        trees.append([usual, other] if number % 5 < 2 else [usual])

    def worth(trees):
        weights = network.fit("made-up", trees)
        without, built = (weights.chance_of(weights.read({"kiln": n}), 1, 5) for n in (0, 1))
        return built - without

    assert worth([[game] for tree in trees for game in tree]) < 0 < worth(trees)


@pytest.mark.parametrize("name", ["charter", "frontier"])
def test_a_branch_holds_only_moons_that_the_steward_played(name):
    trunk, *branches = games.grow(load_rules(name), "4", games.BRANCHES)
    assert trunk.openings[0].turn == 1
    assert all(each.openings[0].turn > 1 for each in branches if each.openings)
    assert any(each.score != trunk.score for each in branches)


def test_levelling_takes_away_a_turns_mean_luck():
    played = made_up(2000)
    boastful = Weights("made-up", 0, ("lead",), (), Unit(0.25, (0.6,)), Unit(0, (0,)))

    def luck(weights):
        return calibration.luck([calibration.chances(weights, each) for each in played], played)

    assert luck(boastful).high < -0.03
    assert luck(calibration.levelled(boastful, played)).value == pytest.approx(0, abs=0.005)


def test_calibration_tells_true_chances_from_boastful_ones():
    played = made_up(4000)
    leads = [game.openings[0].features["lead"] for game in played]
    true, boastful = ([[chance(lead + more)] for lead in leads] for more in (0, 1))

    def misses(said):
        return [t for t in calibration.tenths(said, played) if not t.won.low < t.said < t.won.high]

    assert len(misses(true)) <= 1
    assert len(misses(boastful)) >= 7
    assert not calibration.luck(true, played).is_clear_of_zero
    assert calibration.luck(boastful, played).high < 0


def test_the_command_writes_weights_and_checks_them(tmp_path):
    out = tmp_path / "value.json"
    result = run("fit --rules one-year --games 20 --check 20 --jobs 1 --out", out)
    assert result.exit_code == 0, result.output
    assert decode(out.read_bytes(), type=Weights).games == 20
    assert "In 20 games, luck averages" in result.output


@pytest.mark.parametrize(
    ("rules", "cause"), [("tabletop", "with a Charter"), ("gentle", "Give --out")]
)
def test_the_command_says_why_there_is_nothing_to_fit_or_check(rules, cause):
    result = run("fit --rules", rules)
    assert result.exit_code != 0
    assert cause in " ".join(result.output.split())

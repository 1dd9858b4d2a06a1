from math import exp
from random import Random

import pytest
from msgspec.json import decode

from ploughshare.bots.value.model import Weights, span
from ploughshare.lab.fitting import calibration, network
from ploughshare.lab.fitting.games import Game, Opening
from tests.support.command_line import run


def chance(lead):
    return 1 / (1 + exp(-lead))


def made_up(count, *, lapsing=False):
    """One moon each, won as often as its `lead` says; a lapse before it leaves nothing of it."""
    luck, games = Random(2), []
    for _ in range(count):
        lead = luck.uniform(-3, 3)
        openings = [Opening({"lead": lead, "noise": luck.random()}, 5, 100, lapsed=False)]
        if lapsing:
            openings.insert(0, Opening({"lead": -lead, "noise": 0.5}, 5, 100, lapsed=True))
        games.append(Game(openings, luck.random() < chance(lead), round(200 + 20 * lead), {}))
    return games


@pytest.mark.parametrize("lapsing", [False, True])
def test_a_fit_recovers_the_chance_and_the_score_that_made_its_games(lapsing):
    weights = network.fit("made-up", made_up(2000, lapsing=lapsing))
    for lead in (-2, 0, 1):
        read = weights.read({"lead": lead, "noise": 0.5})
        assert weights.chance_of(read, 5) == pytest.approx(chance(lead), abs=0.06)
        assert 100 + weights.gain(read) * span(5) == pytest.approx(200 + 20 * lead, abs=4)


def test_calibration_tells_true_chances_from_boastful_ones():
    games = made_up(4000)
    leads = [game.openings[0].features["lead"] for game in games]
    true, boastful = ([[chance(lead + more)] for lead in leads] for more in (0, 1))

    def misses(said):
        return [t for t in calibration.tenths(said, games) if not t.won.low < t.said < t.won.high]

    assert len(misses(true)) <= 1
    assert len(misses(boastful)) >= 7
    assert not calibration.luck(true, games).is_clear_of_zero
    assert calibration.luck(boastful, games).high < 0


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

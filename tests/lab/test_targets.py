import json

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from ploughshare.bots.steward.blind import Calendar
from ploughshare.cli import app
from ploughshare.colony.state.colony import HornMet
from ploughshare.lab.batch import Batch
from ploughshare.lab.targets import games, measures, search
from ploughshare.rules import load_rules

RULES = load_rules("frontier+peace+valley+rank-2")


@pytest.fixture(scope="module")
def game():
    return games.play(RULES, "steward", "1")


def rows(found):
    return {row.measure.strip(): (row.estimate.value, row.met) for row in found}


def test_a_forge_of_one_ware_has_all_of_its_iron_or_none_in_arms():
    ploughs, spears = [games.play(RULES, f"blind:{ware}", "1") for ware in ("ploughs", "spears")]
    assert (ploughs.arms_shares[0], spears.arms_shares[0]) == pytest.approx((0, 1), abs=0.2)
    assert ploughs.defence[0] < spears.defence[0] <= spears.defence[1]
    assert not ploughs.won
    assert "harvest" in spears.unmet


def test_the_last_horn_is_each_games_own_and_a_band_that_never_came_is_no_horn(game):
    short = replace(game, won=False, horns=(HornMet(1, "", fights=0), HornMet(3, "", held=False)))
    long = replace(game, won=True, years=5, horns=(HornMet(1, ""), HornMet(3, ""), HornMet(5, "")))
    found = rows(measures.of_the_forge([short, long, long], {"rival": [short, short, long]}))
    assert found["The last horn is held"] == (2 / 3, True)
    assert found["Horn 1 is held"] == (1, True)
    assert found["and is behind by"] == (1 / 3, True)


def test_games_that_are_alike_miss_the_targets_of_variety(game):
    found = rows(measures.of_variety(RULES, [game] * 10))
    assert found["Events with a choice that two campaigns share"] == (1, False)
    assert found["Games that open with the commonest five buildings"] == (1, False)


def test_a_predictor_is_judged_by_how_it_ranks_won_games_against_lost_ones(game):
    played = [
        replace(game, won=n > 1, signs={"tells": -n, "same": 7, "part": (0, 2, 1, 3)[n]})
        for n in range(4)
    ]
    found = {name: each.value for name, each in measures.predictors(played).items()}
    assert found == {"tells": 1, "part": 0.75, "same": 0.5}


def test_the_search_climbs_to_the_split_that_does_best(game, monkeypatch):
    def play(rules, bot, seed):
        parts = Calendar.read(bot.removeprefix("blind:")).periods[0].parts
        return replace(game, nearness=-abs(parts.get("shields", 0) / sum(parts.values()) - 0.4))

    monkeypatch.setattr(games, "play", play)
    best = search.best_split(Batch(), RULES, [game], 1200)
    assert play(RULES, best, "").nearness > -0.06


def test_the_command_gives_every_target_with_its_interval():
    given = ["targets", "--games", "2", "--jobs", "1", "--against", "split", "--json"]
    found = json.loads(CliRunner().invoke(app, given).stdout)
    estimates = {each["measure"]: each["estimate"] for each in found["targets"]}
    assert {"The steward wins", "`split` wins", "The last horn is held"} <= estimates.keys()
    assert all(each["low"] <= each["high"] for each in estimates.values())
    assert found["never"]["events"]


def test_rules_with_no_charter_are_refused():
    result = CliRunner().invoke(app, ["targets", "--rules", "tabletop"])
    assert result.exit_code
    assert "needs a Charter and a horn" in result.output

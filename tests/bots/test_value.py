from statistics import fmean

import pytest
from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.bots.value import shipped_weights, value_for
from ploughshare.bots.value.features import features
from ploughshare.lab.fitting import calibration, games
from ploughshare.rules import load_rules
from ploughshare.rules.drawing import drawn, on_offer


def openings(rules, seed):
    states = [done.state for _, done in play_out(rules, Steward(), seed)]
    return list({each.turn: each for each in reversed(states)}.values())[::-1], states[-1]


def test_every_shipped_variant_of_frontier_has_a_value():
    for key in on_offer(load_rules("frontier")):
        assert f"variant.{key}" in shipped_weights(load_rules("frontier")).names


@pytest.mark.parametrize("name", ["gentle", "norse", "charter+gentle"])
def test_rules_that_it_was_not_fitted_on_have_no_value(name):
    assert value_for(load_rules(name)) is None


def test_one_changed_number_leaves_no_value_whatever_the_rules_are_called():
    rules = load_rules("charter")
    assert value_for(rules)
    assert value_for(replace(rules, charter=replace(rules.charter, harvest=701))) is None


def test_the_value_of_an_ended_game_is_its_result():
    rules = load_rules("charter")
    _, end = openings(rules, "1")
    value = value_for(rules)
    assert value.chance(end) == (end.ending.verdict == "won")
    assert value.score(end) == end.ending.score


def test_a_colony_that_has_lost_its_ploughs_is_valued_lower():
    rules = drawn(load_rules("frontier"), "1")
    colony, value = openings(rules, "1")[0][14], value_for(rules)
    robbed = replace(colony, stores=replace(colony.stores, ploughs=0))
    assert value.chance(robbed) < value.chance(colony) / 2
    assert value.score(robbed) < value.score(colony)


def test_a_peace_that_has_let_its_regard_slip_is_valued_lower():
    rules = load_rules("frontier+peace+valley+rank-2")
    colony, value = openings(rules, "2")[0][16], value_for(rules)
    slipped = replace(colony, standings={"regard": 0})
    assert value.chance(slipped) < value.chance(colony) - 0.1


def test_what_lies_unexplored_is_no_feature():
    rules = drawn(load_rules("frontier"), "1")
    colony = openings(rules, "1")[0][1]
    assert colony.finds
    assert features(rules, replace(colony, finds={})) == features(rules, colony)


@pytest.mark.parametrize(("name", "count"), [("charter", 30), ("frontier", 12)])
def test_the_shipped_value_still_tells_won_games_from_lost(name, count):
    """It fails if the rules or the steward have moved far from the fit: run `ploughshare fit`."""
    rules = load_rules(name)
    played = [games.grow(rules, f"value-{number}", ())[0] for number in range(count)]
    said = [calibration.chances(shipped_weights(rules), each) for each in played]
    errors = [(c - g.won) ** 2 for g, each in zip(played, said, strict=True) for c in each[-8:]]
    a_coins = 0.25
    assert fmean(errors) < 0.75 * a_coins

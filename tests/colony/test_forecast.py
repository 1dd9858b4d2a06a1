"""A forecast knows no secret, and agrees with play."""

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.forecast import forecast
from ploughshare.colony.founding import found
from ploughshare.colony.state.colony import Camp
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from tests.support.game import DEPOSIT, PLAINS, Game
from tests.support.random_play import RULE_SETS, random_play
from tests.support.rules import CHARTER


def test_changing_the_seed_changes_no_forecast():
    # Names and ages are drawn from the seed, but they are public, so both colonies get the same.
    one, other = (found(CHARTER, Fate(seed)).state for seed in "ab")
    other = replace(other, people=one.people)
    assert forecast(CHARTER, one, 14) == forecast(CHARTER, other, 14)


def test_f3_nothing_public_shows_the_horns_moon_before_it_sounds():
    early, late = Game(), Game()
    for _ in range(4):
        assert early.moon(horn_moon=1).events == late.moon(horn_moon=4).events
        assert early.colony == late.colony


@pytest.mark.parametrize(("worst", "face"), [(False, 3), (True, 1)])
@pytest.mark.parametrize("turn", [3, 11])
def test_a_forecast_agrees_with_quiet_turns_of_real_play(turn, worst, face):
    game = Game("wheat_field", "smithy", turn=turn, land={1: DEPOSIT}, ploughs=2, food=30)
    # The blockade keeps away newcomers, whom a forecast does not guess at.
    game.governed().threaten(blockade=True)
    game.edit(1, 2, 3, job="field").jobs(hunter=2, lumberjack=2, miner=1, builder=3)
    game.gather(hunt=face).do(do.Build("pigsty")).end()
    for moon in forecast(game.rules, game.colony, 2, worst=worst):
        real = game.moon(hunt=face).colony
        difficulty = (told.NavyAwaited, told.DifficultyCame, told.Happened)
        assert list(moon.events) == [e for e in game.events if type(e) not in difficulty]
        assert (moon.after.stores, moon.after.town) == (real.stores, real.town)


def test_a_forecast_foretells_starvation():
    game = Game(food=4)
    assert [moon.after.size for moon in forecast(game.rules, game.colony, 3)] == [16, 16, 12]


def test_a_forecast_guesses_at_no_sortie_no_land_and_no_newcomer():
    game = Game(spears=9, land={1: PLAINS}).governed().set(taxed_moons=1).jobs(expedition=2)
    (moon,) = forecast(game.rules, game.colony)
    assert (moon.after.size, moon.after.land) == (16, game.colony.land)
    (moon,) = forecast(game.rules, game.threaten(camp=Camp(1, 1)).jobs(sortie=9).colony)
    assert moon.after.threats.camp


@pytest.mark.parametrize("name", ["charter", "rich charter", "rich tabletop"])
def test_any_state_can_be_forecast_until_the_game_ends(name):
    rules = RULE_SETS[name]
    for _, _, after in random_play(rules, "a"):
        if isinstance(after, Done):
            ahead = forecast(rules, after.state, 2, worst=True)
            going_on = engine.way_on(rules, after.state) is not None
            assert [moon.turn for moon in ahead[:1]] == [after.state.turn] * going_on

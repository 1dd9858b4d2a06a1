"""T1 to T6."""

from collections import Counter

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.charter import terms
from ploughshare.colony.founding import found
from ploughshare.colony.state.colony import Ending, Stores
from ploughshare.core.fate import Fate
from tests.support.game import Game
from tests.support.rules import CHARTER


def test_t1_the_five_phases_come_in_order():
    game = Game().jobs(hunter=1, builder=1, expedition=2)
    assert game.refusal(do.Build("shed")) == "wrong_stage"
    game.gather().do(do.Build("shed"))
    assert game.refusal(do.SetJobs({"hunter": 2})) == game.refusal(do.Gather()) == "wrong_stage"
    phases = [told.Hunted, told.SiteWorked, told.DifficultyCame, told.Ate, told.Explored]
    assert [type(each) for each in game.end().events if type(each) in phases] == phases


def test_t2_a_finished_building_works_from_the_next_turn():
    game = Game("fence", "fence").jobs(builder=6).gather()
    game.do(do.Build("fence")).do(do.Build("pigsty"))
    assert (game.defence(), game.change("food", "building")) == (0, 0)
    assert (game.defence(), game.change("food", "building")) == (1, 1)


def test_t2_stores_carry_over_without_limit():
    assert Game(lumber=10**6).jobs(lumberjack=1).moon().colony.stores.lumber == 10**6 + 2


def test_t3_a_year_is_ten_open_moons_and_three_of_winter():
    winters = [turn for turn in range(1, 28) if Game(turn=turn).moon().all(told.Wintered)]
    assert winters == [11, 12, 13, 24, 25, 26]


def test_t4_the_start():
    colony = found(CHARTER, Fate("a")).state
    assert colony.stores == Stores(food=12, lumber=6, ore=4, trinkets=6, firearms=2, tools=5)
    assert colony.town.counts == {"log_house": 2, "wheat_field": 1}
    assert sorted(Counter(each.family for each in colony.people.settlers).values()) == [3, 4, 4, 4]
    assert len({(each.name, each.family) for each in colony.people.settlers}) == 15
    starts = [found(CHARTER, Fate(str(seed))).state for seed in range(40)]
    assert {each.age for start in starts for each in start.people.settlers} == set(range(18, 61))


def last_moon(settlers=50, harvest=350, thalers=200, governed=True):
    """The 39th turn, after its tax and with these in hand."""
    game = Game(turn=39, settlers=settlers).gather()
    game.set(stores=Stores(food=20, lumber=50, harvest=harvest, thalers=thalers))
    return game.governed() if governed else game


def test_t5_the_charter_is_won_after_the_third_winter():
    assert Game(turn=38).moon().colony.ending is None
    assert last_moon().end().colony.ending == Ending("won", 39, 8 * 50 + 350 + 200)


@pytest.mark.parametrize(
    "short", [{"settlers": 49}, {"harvest": 349}, {"thalers": 199}, {"governed": False}]
)
def test_t5_the_charter_needs_every_term(short):
    assert last_moon(**short).end().colony.ending.verdict == "missed"


def test_t5_a_governor_who_dies_after_the_last_investment_still_counts():
    game = last_moon(settlers=51).end("strife", strife=5, lots={"duel": [51]})
    assert game.colony.ending == Ending("won", 39, 8 * 50 + 350 + 200 - 4)


@pytest.mark.parametrize(("settlers", "lost"), [(6, False), (5, True)])
def test_t5_the_colony_is_lost_at_once_below_five(settlers, lost):
    game = Game(settlers=settlers).moon("strife", strife=5)
    assert game.colony.ending == (Ending("lost", 3, 8 * 4 - 4) if lost else None)
    assert bool(game.all(told.Ate)) != lost


def test_t5_it_may_be_given_up_at_any_time_and_that_is_final():
    for game in (Game(), Game().gather(), Game().moon("campaign"), Game(turn=10).moon()):
        assert game.do(do.GiveUp()).colony.ending.verdict == "given_up"
        assert game.refusal(do.PlayOn()) == "cannot_play_on"


def test_t5_a_colony_given_up_is_still_credited_with_its_governor():
    game = Game().governed().do(do.GiveUp())
    assert [term.what for term in terms(game.rules, game.colony) if term.met] == ["governor"]


def test_t5_play_goes_on_and_the_judgement_stands():
    colony = last_moon().end().do(do.PlayOn()).moon().colony
    assert (colony.turn, colony.ending, colony.charter.verdict) == (41, None, "won")


@pytest.mark.parametrize(("turn", "dead"), [(1, 0), (2, 0), (3, 1)])
@pytest.mark.parametrize(
    ("difficulty", "faces"), [("strife", 6), ("disease", (2, 2)), ("pirates", (2, 2))]
)
def test_t6_no_difficulty_kills_in_the_first_two_moons(turn, dead, difficulty, faces):
    assert Game(turn=turn).moon(difficulty, **{difficulty: faces}).colony.deaths == dead

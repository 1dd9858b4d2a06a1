"""X1 to X5."""

from fractions import Fraction
from itertools import product

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.state.land import Area
from ploughshare.core.fate import Fate
from tests.support.game import IMPASSABLE, PLAINS, Game

FACES = range(1, 7)


def found(terrain=1, hindrance=1, ore=1):
    game = Game().jobs(expedition=2).moon(terrain=terrain, hindrance=hindrance, ore=ore)
    return game.one(told.Explored).area


@pytest.mark.parametrize(("settlers", "areas"), [(1, 0), (2, 1), (3, 1), (4, 2), (16, 6)])
def test_x1_a_party_is_at_least_two_and_explores_one_area(settlers, areas):
    assert len(Game().jobs(expedition=settlers).moon().colony.land.areas) == areas


def test_x1_one_settler_can_lead_mercenaries():
    game = Game(thalers=1).jobs(expedition=1).gather().do(do.HireBand("explore")).end()
    assert len(game.colony.land.areas) == 1


def test_x1_a_proficient_explorer_goes_on_to_a_second_area():
    game = Game().edit(1, skills=("exploration",)).jobs(expedition=4).moon()
    assert len(game.colony.land.areas) == 3


def test_x1_a_party_goes_where_it_is_told_if_that_touches_known_passable_land():
    game = Game(land={1: PLAINS, 4: IMPASSABLE}).jobs(expedition=2)
    refusals = [game.refusal(do.Explore((area,))) for area in (0, 1, 13, 36, 37)]
    assert refusals == ["already_explored"] * 2 + ["out_of_reach"] * 2 + ["unknown"]
    assert game.do(do.Explore((7,))).moon().one(told.Explored).number == 7


def test_x1_the_land_is_36_areas_and_then_explorers_go_home():
    game = Game().jobs(expedition=16)
    for _ in range(6):
        game.moon()
    assert sorted(game.colony.land.areas) == list(range(1, 37))
    assert game.crew("expedition") == []


def test_x1_an_area_is_the_same_whenever_it_is_found():
    def surveyed(turn):
        game = Game(turn=turn).jobs(expedition=12).gather()
        outcome = engine.step(game.rules, game.colony, do.EndInvestment(), Fate("a"))
        return outcome.state.land.areas

    surveys = [areas for turn in range(1, 7) if len(areas := surveyed(turn)) == 6]
    assert len(surveys) > 1
    assert all(areas == surveys[0] for areas in surveys)


def test_x2_terrain():
    terrains = [found(terrain=face).terrain for face in FACES]
    assert terrains == ["plains", "plains", "woods", "woods", "mountains", "mountains"]


@pytest.mark.parametrize(
    ("terrain", "middle", "high"),
    [(1, "rocky", "river"), (3, "rocky", "river"), (5, "steep", "impassable")],
)
def test_x3_hindrance(terrain, middle, high):
    hindrances = [found(terrain, face).hindrance for face in FACES]
    assert hindrances == ["none", "none", middle, middle, high, high]


def test_x4_ore_on_every_face_and_in_seven_areas_of_27():
    ore = {faces: found(*faces).ore for faces in product(FACES, repeat=3)}
    for (terrain, hindrance, face), struck in ore.items():
        assert struck == (face >= (5 if terrain >= 5 or hindrance >= 5 else 6))
    assert Fraction(sum(ore.values()), len(ore)) == Fraction(7, 27)


@pytest.mark.parametrize(
    ("terrain", "hindrance", "plots"),
    [
        ("plains", "none", 2),
        ("plains", "rocky", 1),
        ("plains", "river", 3),
        ("woods", "river", 0),
        ("mountains", "none", 0),
    ],
)
def test_x5_the_town_has_three_plots_and_plains_add_more(terrain, hindrance, plots):
    game = Game("winery", "orchard", land={1: Area(terrain, hindrance, ore=False)}).gather()
    for _ in range(1 + plots):
        game.do(do.Build("wheat_field"))
    assert game.refusal(do.Build("vineyard")) == "no_plot"


def test_x5_sites_on_steep_hills_need_double_work():
    game = Game(land={1: Area("mountains", "steep", ore=True)}).gather().do(do.Build("ore_mine"))
    assert (game.colony.sites[0].work, game.change("lumber")) == (20, -10)


def test_x5_impassable_hills_cannot_be_built_on():
    game = Game(land={1: Area("mountains", "impassable", ore=True)}).gather()
    assert game.refusal(do.Build("log_cabin", 1)) == "impassable"
    assert game.refusal(do.Build("ore_mine")) == "no_deposit"


@pytest.mark.parametrize(("aims", "explored"), [((4,), [4, 3]), ((4, 1), [4, 1])])
def test_x1_the_second_area_is_one_that_was_named_or_else_beside_the_first(aims, explored):
    game = Game().edit(1, skills=("exploration",)).jobs(expedition=2).do(do.Explore(aims)).moon()
    assert [each.number for each in game.all(told.Explored)] == explored

"""Every command of the engine can be given from the page, and does there what it does below."""

from typing import get_args

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.state.colony import Camp, Ending
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.core.fate import Fate
from tests.support.clicks import give
from tests.support.game import DEPOSIT, WOODS, Game
from tests.support.staging import riverside, saved, staged


def town():
    built = ("smithy", "road", "marketplace", "governors_house", "fence", "wheat_field")
    stores = {"ore": 9, "thalers": 20, "spears": 8, "favours": 1}
    game = Game(*built, turn=4, land={1: DEPOSIT, 2: WOODS}, **stores)
    game.jobs(smith=1, militia=3, expedition=1).edit(9, skills=("hunting",))
    return game.set(hardship=1, invitations=1, market_ore=2)


def investing():
    return town().gather().do(do.Build("shed")).do(do.Build("log_house"))


def besieged():
    return investing().threaten(camp=Camp(2, 1), blockade=True)


def judged():
    ending = Ending("missed", 4, 10)
    return town().set(stage="ended", ending=ending, charter=ending)


BOAT = {"tables.omens.dice": (3, 4)}


def by_the_river():
    return Game(rules=riverside())


CASES = [
    (town, do.SetJobs({"field": 3})),
    (town, do.MoveSettler(9, "hunter")),
    (town, do.SetHunting(9, "bold")),
    (town, do.Rename(9, "Jörg", "O’Neill")),
    (lambda: town().governed(), do.SetTax("heavy")),
    (town, do.PlanBuilding("church")),
    (lambda: town().do(do.PlanBuilding("church")), do.DropPlan(1)),
    (town, do.SetStandingOrders(StandingOrders(builders=2, sell={"lumber": 9}))),
    (town, do.Gather()),
    (investing, do.Build("church")),
    (investing, do.Build("ore_mine", 1)),
    (investing, do.CancelSite(1)),
    (investing, do.MoveSite(2, 1)),
    (investing, do.MoveFence(0, 1)),
    (investing, do.Trade("food_for_lumber", 3)),
    (investing, do.Trade("buy_ore")),
    (investing, do.HireBand("guard")),
    (investing, do.HireBand("explore")),
    (investing, do.Forge(ploughs=1, spears=2)),
    (investing, do.Forge(tools=1)),
    (investing, do.Elect(12)),
    (investing, do.Feast()),
    (investing, do.WantSkill("mining")),
    (investing, do.Explore((4,))),
    (investing, do.EndInvestment()),
    (besieged, do.SendMilitia(2)),
    (besieged, do.HireBand("sortie")),
    (besieged, do.PayOffCamp()),
    (besieged, do.CallNavy()),
    (lambda: investing().end("campaign"), do.AnswerCampaign(supply=True, lend=2)),
    (lambda: investing().end("campaign"), do.AnswerCampaign(lend=2)),
    (lambda: investing().end("campaign"), do.AnswerCampaign()),
    (lambda: investing().end("pirates", pirates=1), do.AwaitNavy()),
    (lambda: investing().set(stage="horn", agenda=("population", "close")), do.Muster()),
    (by_the_river, do.RollTable("omens")),
    (lambda: by_the_river().do(do.RollTable("omens"), **BOAT), do.Choose("wake")),
    (town, do.GiveUp()),
    (judged, do.PlayOn()),
]


@pytest.mark.parametrize(("setting", "command"), CASES, ids=[type(c).__name__ for _, c in CASES])
def test_it_can_be_given_from_the_page(page, server, setting, command):
    game = setting()
    page.goto(staged(server, game, seed="s"))
    give(page, game.colony, command)
    assert saved(server, page) == engine.step(game.rules, game.colony, command, Fate("s")).state


def test_no_command_of_the_game_itself_is_left_out():
    """Table mode's own commands have their own pages and tests."""
    ordinary = {kind for kind in get_args(do.Command) if kind.__module__ == do.__name__}
    assert ordinary <= {type(command) for _, command in CASES}

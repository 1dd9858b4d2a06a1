"""A campaign through the page, with the steward deciding. `make soak` clicks every order."""

from itertools import count

import pytest

from ploughshare.bots import Steward, View, play_out
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.play import Saves
from ploughshare.rules import shipped
from tests.support.browsing import begin, number, press
from tests.support.clicks import give
from tests.support.soak import SOAK
from tests.support.staging import saved

RULES = shipped("charter")


def is_unclicked(colony):
    """From the moon after the first horn until the last two."""
    between = colony.threats.horn_year > 0 and colony.turn < RULES.last_turn - 1
    return between and not SOAK


def an_easy_seed():
    """Crews typed one by one fall out a little differently, so the game needs a wide margin."""
    for seed in map(str, count()):
        *_, (_, last) = play_out(RULES, Steward(), seed)
        if last.state.ending.verdict == "won" and last.state.deaths < 5:
            return seed
    raise AssertionError


def play_through_the_page(page, server, after_each=lambda colony: None):
    given, steward = set(), Steward()
    view = View(RULES, saved(server, page))
    while view.colony.stage != "ended":
        if view.colony.stage == "work" and is_unclicked(view.colony):
            view.colony = play_unclicked(page, server)
        waiting_at = view.colony.turn, view.colony.stage
        for command in _orders(steward, view):
            give(page, view.colony, command)
            given.add(type(command))
            view.colony = saved(server, page)
            after_each(view.colony)
            if (view.colony.turn, view.colony.stage) != waiting_at:
                break
    return view.colony, given


def play_unclicked(page, server):
    with Saves(server.data) as saves:
        game = saves.open(page.url.split("/games/")[1].split("?")[0])
        while is_unclicked(game.view):
            orders = [order for order, _ in Steward().advise(View(RULES, game.view))]
            answered = orders and not game.view.open_stage
            game.play(*orders, *[] if answered else [game.way_on()])
    page.reload()
    return game.view


def _orders(steward, view):
    yield from steward.orders(view)
    yield engine.way_on(RULES, view.colony)


@pytest.mark.soak
def test_a_campaign_from_founding_to_the_charter(page, server):
    def fits_the_screen(colony):
        if colony.stage != "ended":
            assert page.evaluate("document.documentElement.scrollHeight") <= 800

    begin(page, server, "#found", an_easy_seed())
    colony, given = play_through_the_page(page, server, fits_the_screen)

    assert {do.Build, do.Trade, do.Forge, do.Elect, do.Muster} <= given
    assert colony.land.areas
    assert colony.turn == RULES.last_turn
    assert colony.charter == colony.ending
    assert number(page, "#ending #score") == colony.ending.score
    assert page.locator(".fortunes svg").count() == 4
    assert page.locator("#dead a").count() == colony.deaths

    page.select_option("#replay-turn", "14")
    press(page, "#replay")
    assert page.inner_text("#date") == "Year 2, Moon 1"
    assert "a replay" in page.inner_text("h1")

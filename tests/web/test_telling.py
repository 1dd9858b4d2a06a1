"""Nothing that happens is left off the game's page."""

import html

from ploughshare.play import commands
from ploughshare.story.history import by_turn
from ploughshare.story.news import difficulty_card, news
from tests.support.rules import CHARTER


def page_of(client, game):
    return html.unescape(client.get(f"/games/{game.id}").text)


def test_the_ending_tells_the_last_moons_card_and_news(client, saves):
    game = saves.found_colony(seed=1, rules="one-year")
    while not game.over:
        game.go_on()
    moon = by_turn(game.events())[game.view.turn]
    card, page = difficulty_card(game.rules, game.view, moon), page_of(client, game)
    assert f"<b>{card.title}</b>" in page
    assert all(item.text in page for item in (*card.lines, *news(game.rules, game.view, moon)))


def test_a_stock_that_ran_out_last_moon_keeps_its_ledger(client, saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    game.play(commands.Gather(), *[commands.Trade("firearm_for_food")] * 2)
    while game.view.turn == 1:
        game.go_on()
    assert game.view.stores.firearms == 0
    assert 'id="stock-firearms"' in page_of(client, game)


def test_last_moons_news_keeps_the_names_of_its_time(client, saves):
    game = saves.found_colony(seed=1, rules="one-year")
    game.play(commands.Gather(), commands.Elect(1))
    was = game.view.people.governor
    while game.view.turn == 1:
        game.go_on()
    game.play(commands.Rename(1, "Ada", "Neu"))
    assert f"{was.name} {was.family} was elected Governor." in page_of(client, game)

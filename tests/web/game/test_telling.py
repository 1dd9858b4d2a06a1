"""Nothing that happens is left off the game's page."""

import html
import re

from ploughshare.play import commands
from ploughshare.story.news.history import by_turn
from ploughshare.story.news.moon import cards, news
from tests.support.rules import CHARTER


def page_of(client, game):
    return html.unescape(client.get(f"/games/{game.id}").text)


def test_the_ending_tells_the_last_moons_card_and_news(client, saves):
    game = saves.found_colony(seed=1, rules="one-year")
    while not game.over:
        game.go_on()
    moon = by_turn(game.events())[game.view.turn]
    card, page = cards(game.rules, game.view, moon)[0], page_of(client, game)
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


def test_the_horns_warning_agrees_with_the_forge_whichever_split_is_picked(client, saves):
    game = saves.found_colony(seed=1, rules="one-year")
    while (game.view.turn, game.view.stage) != (6, "investment"):
        game.go_on()
    shown = set()
    splits = re.findall('name="forge" value="(.*?)"', client.get(f"/games/{game.id}").text)
    for split in map(html.unescape, splits):
        page = client.get(f"/games/{game.id}", query_string={"forge": split}).text
        ordered, armed = re.search(r"Moon 7: (.*?) as ordered, (.*?) if you arm", page).groups()
        assert re.search(r"checked.*?<small>(.*?)<span>if you arm", page, re.S)[1] == armed
        at_forge = re.search(r'id="odds".*?class="chance[^>]*>(.*?)<', page, re.S)[1]
        assert ordered == ("cannot hold" if at_forge == "0%" else f"{at_forge} to hold")
        shown.add(armed)
    assert len(shown) > 1

"""Saved games that open just where a test wants them."""

from ploughshare.bots import Steward, play_out
from ploughshare.colony.events import MoonOpened
from ploughshare.play import Saves
from ploughshare.rules import shipped
from ploughshare.saves.records import Details, Entry
from ploughshare.saves.store import Store


def staged(server, game, seed="1"):
    """Save a `tests.support.game.Game` as it stands, and give the address of its page."""
    began = game.colony.turn - len(game.all(MoonOpened))
    events = (MoonOpened(began), *game.events)
    entry = Entry(None, {}, events, game.colony, sealed=True, engine="test")
    store = Store(server.data)
    game_id = store.create(game.rules, seed, Details("Staged"), [entry])
    store.close()
    return f"{server.url}/games/{game_id}"


def stewarded(server, until, seed="1", rules="charter", name="Böhnstadt"):
    """Save the steward's campaign up to the first state that `until` accepts."""
    orders = []
    for command, done in play_out(shipped(rules), Steward(), seed):
        orders.append(command)
        if until(done.state):
            break
    with Saves(server.data) as saves:
        game = saves.found_colony(name=name, seed=seed, rules=rules)
        game.play(*orders)
    return f"{server.url}/games/{game.id}"


def saved(server, page):
    """The game that a page shows, as it is stored."""
    with Saves(server.data) as saves:
        return saves.open(page.url.split("/games/")[1].split("/")[0].split("?")[0]).view

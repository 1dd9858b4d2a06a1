"""Saved games that open just where a test wants them."""

from pathlib import Path

from ploughshare.bots import Steward, play_out
from ploughshare.colony.events import MoonOpened
from ploughshare.play import Saves
from ploughshare.rules import load_rules
from ploughshare.saves.records import Details, Entry
from ploughshare.saves.store import Store
from tests.support.rules import pinned


def staged(server, game, seed="1"):
    """Save a `tests.support.game.Game` as it stands, and give the address of its page."""
    began = game.colony.turn - sum(isinstance(each, MoonOpened) for each in game.events)
    events = (MoonOpened(began), *game.events)
    entry = Entry(None, {}, events, game.colony, sealed=True, engine="test")
    store = Store(server.data)
    game_id = store.create(game.rules, seed, Details("Staged"), [entry])
    store.close()
    return f"{server.url}/games/{game_id}"


def stewarded(server, until, seed="1", rules="charter", name="Böhnstadt"):
    """Save the steward's campaign up to the first state that `until` accepts."""
    orders = []
    for command, done in play_out(load_rules(rules), Steward(), seed):
        orders.append(command)
        if until(done.state):
            break
    return founded(server, rules, *orders, seed=seed, name=name)


def saved(server, page):
    """The game that a page shows, as it is stored."""
    with Saves(server.data) as saves:
        return saves.open(page.url.split("/games/")[1].split("/")[0].split("?")[0]).view


def riverside(*changes):
    """Rules that add one of everything, with a choice at the end of every moon."""
    return pinned(Path(__file__).with_name("riverside.toml").read_text(encoding="utf-8"), *changes)


def founded(server, rules, *orders, seed="1", name="Böhnstadt"):
    """Save a colony under these rules, and give the address of its page."""
    with Saves(server.data) as saves:
        game = saves.found_colony(name=name, seed=seed, rules=rules)
        game.play(*orders)
    return f"{server.url}/games/{game.id}"

"""Rumours, horns and shipments in a saved game."""

import json
from functools import reduce
from operator import getitem

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony.referee.commands import ChangeRules
from ploughshare.core.fate import Fate
from ploughshare.play import Refused, SaveError, Saves
from ploughshare.saves.records import Table, TableAids
from tests.support.rules import WAR, pinned
from tests.support.saves import client_of, pages_of, sql

# Spears count for nothing against the one band, so that gear takes away from the Defence.
TIDE = """
start.stores = { food = 900, lumber = 99, spears = 6, hounds = 1 }
horn = { rumoured = 1, deaths_per_point = 0 }
warbands.tide.counts = { weapon = 0 }
warbands.riders.when = "false"
warbands.archers.when = "false"
warbands.mist.when = "false"
"""
RULES = pinned(WAR, TIDE)
STATE = ("journal", 0, "state")
EVENTS = ("journal", 0, "events", -1)


def between_the_tides(saves):
    game = saves.found_colony(seed=1, rules=RULES)
    while game.view.turn < 7:
        game.go_on()
    return game


def test_a_game_is_stored_moved_and_played_on_between_a_bands_two_visits(tmp_path):
    with Saves(tmp_path) as saves:
        game = between_the_tides(saves)
        assert not game.can_undo
        exported = game.export()
    with Saves(tmp_path) as saves:
        games = [saves.open(game.id), Saves().import_game(exported), saves.replay(game.id, 7)]
        for each in games:
            assert (each.view, each.view.rumours.again) == (game.view, 8)
            while each.view.turn < 9:
                each.go_on()
            assert (each.view.horns[0].fights, each.verify()) == (2, None)


def test_a_damaged_game_is_recovered_with_its_rumours(tmp_path):
    with Saves(tmp_path) as saves:
        game = between_the_tides(saves)
        game.go_on()
    sql(
        tmp_path,
        "UPDATE journal SET events = x'00' WHERE number = (SELECT max(number) FROM journal)",
    )
    with Saves(tmp_path) as saves:
        assert saves.recover(game.id).view.rumours == game.view.rumours


def test_an_order_for_a_shipment_can_be_undone():
    game = Saves().found_colony(seed=1, rules=RULES)
    game.play(do.Gather(), do.Trade("buy_hound"))
    assert Saves().import_game(game.export()).view.shipments == game.view.shipments != ()
    game.undo()
    assert game.view.shipments == ()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ((*STATE, "rumours", "names"), ["wolves"], "no warband “wolves”"),
        ((*STATE, "rumours", "names"), [], "no rumoured warband is left"),
        ((*STATE, "rumours", "names"), ["tide", "tide"], "named twice"),
        ((*STATE, "rumours", "struck"), ["tide"], "no rumoured warband is left"),
        ((*STATE, "rumours", "struck"), ["mist"], "no rumour of “mist”"),
        ((*STATE, "rumours", "came"), "mist", "not one that could"),
        ((*STATE, "rumours", "again"), 5, "second visit"),
        ((*STATE, "rumours", "year"), 2, "no spring of year “2”"),
        ((*STATE, "horns"), [{"year": 1, "band": "wolves"}], "no warband “wolves”"),
        ((*STATE, "horns"), [{"year": 1, "band": "tide"}] * 2, "out of order"),
        ((*STATE, "horns"), [{"year": 2, "band": "tide"}], "no horn in year “2”"),
        ((*STATE, "shipments"), [{"turn": 3, "deal": "gold", "lots": 1}], "no deal “gold”"),
        (EVENTS, {"type": "NamesSpoken", "bands": ["wolves"]}, "no warband “wolves”"),
        (EVENTS, {"type": "NameStruck", "band": ""}, "no warband “”"),
        (EVENTS, {"type": "HornSounded", "band": "tide", "chief": "x"}, "no warband “x”"),
    ],
)
def test_what_cannot_be_a_war_is_refused_with_its_cause(path, value, cause):
    file = json.loads(Saves().found_colony(seed=1, rules=RULES).export())
    reduce(getitem, path[:-1], file)[path[-1]] = value
    with pytest.raises(SaveError, match=cause):
        Saves().import_game(json.dumps(file).encode())


def test_the_referee_cannot_take_away_a_band_that_is_rumoured():
    game = Saves().found_at_table(Table(TableAids(own_dice=False)), seed=1, rules=RULES)
    with pytest.raises(Refused, match="tide"):
        game.play(ChangeRules(pinned(WAR, TIDE, "warbands.tide = false")))


def test_no_page_is_moved_by_the_secret(monkeypatch):
    """The same game, but for who is coming and when, up to the first sign."""
    shown = []
    for end in ("lowest", "highest"):
        monkeypatch.setattr(Fate, "secret", lambda *asked, end=end: getattr(asked[-1], end))
        saves = Saves()
        game = saves.found_colony(name="N", seed=1, rules=pinned(WAR))
        while (game.view.turn, game.view.stage) != (4, "investment"):
            game.go_on()
        pages = [each for each in pages_of(game) if not each.endswith("/export")]
        answers = [client_of(saves).get(each) for each in pages]
        assert {each.status_code for each in answers} == {200}
        shown.append([each.text.replace(game.id, "ID") for each in answers])
    assert shown[0] == shown[1]

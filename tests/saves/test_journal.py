"""The journal holds changes, and gives back every state just as it was."""

import json
import random
from contextlib import closing
from copy import deepcopy

import pytest
from msgspec import Raw
from msgspec.json import encode

from ploughshare.bots import Steward, play_out
from ploughshare.play import SaveError, Saves, commands
from ploughshare.rules import shipped
from ploughshare.saves import changes
from ploughshare.saves.journal import WHOLE_EVERY
from ploughshare.saves.store import Store
from tests.support.saves import sql


def any_json(rng, depth=3):
    kind = rng.random() if depth else 1
    if kind < 0.4:
        return {key: any_json(rng, depth - 1) for key in rng.sample('ab01"é', rng.randint(0, 5))}
    if kind < 0.8:
        return [any_json(rng, depth - 1) for _ in range(rng.randint(0, 6))]
    return rng.choice([None, True, False, 0, 1, 1.5, -7, "", "[", "ü\n"])


def altered(value, rng):
    if rng.random() < 0.1:
        return any_json(rng)
    if not isinstance(value, dict | list):
        return value
    parts = list(value.items() if isinstance(value, dict) else enumerate(value))
    parts = [(key, altered(each, rng)) for key, each in parts if rng.random() < 0.85]
    if rng.random() < 0.3:
        parts.insert(rng.randint(0, len(parts)), (rng.choice("abxy"), any_json(rng, 1)))
    return dict(parts) if isinstance(value, dict) else [each for _, each in parts]


def change_of(old, new):
    return json.loads(encode(changes.between(Raw(encode(old)), Raw(encode(new)))))


def test_any_json_is_given_back_byte_for_byte_from_sorted_changes():
    for seed in range(200):
        rng = random.Random(seed)
        old = {"it": any_json(rng)}
        held = Raw(encode(old))
        for _ in range(4):
            new = {"it": altered(deepcopy(old["it"]), rng)}
            change = json.loads(json.dumps(change_of(old, new), sort_keys=True))
            held, old = changes.applied(held, change), new
            assert encode(held) == encode(new), seed


def test_one_who_leaves_a_long_list_moves_nobody_else():
    settlers = [{"id": number} for number in range(100)]
    assert change_of(settlers, settlers[:3] + settlers[4:]) == [[3], 0, {}]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    with Saves(folder) as saves:
        game = saves.found_colony(seed=1)
        states = [game.view]
        for command, done in play_out(shipped("charter"), Steward(), "1"):
            game.play(command)
            states.append(done.state)
        return folder, game.id, states


def test_every_state_opens_without_the_engine(campaign, monkeypatch):
    folder, game_id, states = campaign
    monkeypatch.delattr("ploughshare.colony.engine.step")
    with closing(Store(folder)) as store:
        header, present = store.open(game_id)
        assert present.state == states[-1]
        assert [encode(each.state) for each in store.entries(header)] == list(map(encode, states))
        assert [each.state for each in store.journal(header, 61, 66)] == states[61:67]
    with Saves(folder) as saves:
        assert Saves().import_game(saves.open(game_id).export()).view == states[-1]
        assert saves.replay(game_id, 20).view == next(each for each in states if each.turn == 20)


def test_three_years_export_in_under_a_megabyte(campaign):
    folder, game_id, states = campaign
    with Saves(folder) as saves:
        assert states[-1].turn == 39
        assert len(saves.open(game_id).export()) < 10**6


def test_undo_and_another_way_cross_a_whole_state(tmp_path):
    with Saves(tmp_path) as saves:
        game = saves.found_colony(seed=1)
        game.play(*(commands.Explore((1 + number % 6,)) for number in range(WHOLE_EVERY + 1)))
        for _ in range(3):
            game.undo()
        game.play(*map(commands.WantSkill, ("mining", "hunting", "masonry", "farming")))
    with Saves(tmp_path) as saves:
        assert (saves.open(game.id).view, saves.open(game.id).verify()) == (game.view, None)


def test_an_entry_from_a_way_that_was_undone_is_not_built_on(tmp_path):
    """Salvage can bring one back from a backup."""
    with Saves(tmp_path) as saves:
        game = saves.found_colony(seed=1)
        game.play(commands.Explore((1,)))
        (undone,) = sql(tmp_path, "SELECT entry, entry_sum FROM journal WHERE number = 1")
        game.undo()
        game.play(commands.Explore((2,)), commands.WantSkill("mining"))
        sql(tmp_path, "UPDATE journal SET entry = ?, entry_sum = ? WHERE number = 1", *undone)
        with pytest.raises(SaveError, match="entry 2 of its journal"):
            saves.open(game.id)
        assert len(json.loads(saves.recover(game.id).export())["journal"]) == 2

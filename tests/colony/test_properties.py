"""What holds in every game, whatever is played."""

import os
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.economy.places import crowding
from ploughshare.colony.forecast import forecast
from ploughshare.colony.referee.commands import Memo, Ruling
from ploughshare.colony.referee.events import TableEvent
from ploughshare.colony.state.colony import Colony, Stores
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from tests.support.random_play import RULE_SETS, begin, fingerprint, random_play

COLONIES = [name for name in RULE_SETS if "muster" not in name]
SAVED = msgspec.json.Decoder(Done[Colony, told.Event])


def in_any_game(test):
    test = given(seed=st.text(max_size=8))(test)
    test = settings(max_examples=6, deadline=None, derandomize="CI" in os.environ)(test)
    return pytest.mark.parametrize("name", COLONIES)(test)


def steps(name, seed):
    played = random_play(RULE_SETS[name], seed)
    return ((before, cmd, after) for before, cmd, after in played if isinstance(after, Done))


@in_any_game
def test_stocks_are_never_negative_and_change_by_the_sum_of_their_events(name, seed):
    changes = [(before.stores, after) for before, _, after in steps(name, seed)]
    for stores, after in [(Stores(), begin(RULE_SETS[name], seed)), *changes]:
        sums = Counter()
        for event in after.events:
            if isinstance(event, told.Changed):
                sums[event.stock] += event.amount
                assert stores[event.stock] + sums[event.stock] >= 0
        colony = after.state
        for stock in RULE_SETS[name].stocks:
            assert colony.stores[stock] == stores[stock] + sums[stock]
        assert min(colony.market_ore, colony.hardship, colony.year_harvest, colony.ore_parts) >= 0


def at_work(event):
    match event:
        case told.Hunted():
            return event.hunters
        case told.Produced() | told.TraitChanged() | told.FellSick():
            return event.settlers
        case told.Explored():
            return event.party
        case told.Fought():
            return event.force.militia + event.force.settlers
        case told.JobsChanged():
            return tuple(event.jobs)
        case told.Learnt() | told.Elected():
            return (event.settler,)
    return ()


@in_any_game
def test_nobody_has_two_jobs_or_works_after_dying(name, seed):
    gone = set()
    for _, _, after in steps(name, seed):
        for event in after.events:
            workers = at_work(event)
            assert len(workers) == len(set(workers) - gone)
            if isinstance(event, told.Parted):
                gone.update(event.settlers)
        colony = after.state
        placed = [each.id for crew in colony.people.crews.values() for each in crew]
        assert len(placed) == len(set(placed) - gone)
        assert colony.size + len(gone) == colony.last_settler
        if colony.stage == "work":
            assert not list(crowding(RULE_SETS[name], colony, colony.people.counts))


@in_any_game
def test_a_legal_command_always_exists(name, seed):
    rules = RULE_SETS[name]
    for _, _, after in steps(name, seed):
        way_on = engine.way_on(rules, after.state)
        assert (way_on is None) == (after.state.ending is not None)
        assert way_on is None or engine.check(rules, after.state, way_on) is None


@in_any_game
def test_saving_and_loading_changes_nothing(name, seed):
    rules = RULE_SETS[name]
    loaded = begin(rules, seed).state
    for _, command, after in steps(name, seed):
        command = msgspec.json.decode(msgspec.json.encode(command), type=do.Command)
        assert engine.step(rules, loaded, command, Fate(seed)) == after
        saved = SAVED.decode(msgspec.json.encode(after))
        assert saved == after
        loaded = saved.state


@in_any_game
def test_no_command_alters_the_state_it_is_given_and_check_foretells_each_refusal(name, seed):
    rules = RULE_SETS[name]
    snapshot = msgspec.json.encode(begin(rules, seed).state)
    for before, command, after in random_play(rules, seed):
        assert msgspec.json.encode(before) == snapshot
        if isinstance(after, Done):
            snapshot = msgspec.json.encode(after.state)
        else:
            assert engine.check(rules, before, command) == after


@in_any_game
def test_a_forecast_can_be_made_at_every_stage(name, seed):
    rules, met = RULE_SETS[name], set()
    for _, _, after in steps(name, seed):
        colony = after.state
        if colony.stage != "ended" and (where := repr((colony.stage, colony.agenda))) not in met:
            met.add(where)
            ahead = forecast(rules, colony, 2)
            assert ahead[0].turn == colony.turn
            assert ahead[0].after.stage in ("work", "ended")
            assert not [e for moon in ahead for e in moon.events if isinstance(e, told.Happened)]


def test_one_seed_gives_one_game_in_any_process():
    script = (
        "from tests.support.random_play import RULE_SETS, fingerprint\n"
        "for name in RULE_SETS: print(fingerprint(name, 'amsel'))"
    )
    for hash_seed in ("1", "2"):
        printed = subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        assert printed.split() == [fingerprint(name, "amsel") for name in RULE_SETS]
    assert fingerprint("charter", "amsel") != fingerprint("charter", "fink")


def test_random_play_reaches_every_event_and_command():
    seen, lent, fights = set(), 0, set()
    for name, seed in product(COLONIES, range(20)):
        for _, command, after in steps(name, str(seed)):
            seen |= {type(command), *map(type, after.events)}
            lent += any(each.condition == "away" for each in after.state.people.settlers)
            fights |= {(e.fight, e.won) for e in after.events if isinstance(e, told.Fought)}
    # These are founding itself, giving up, and what needs long practice or rare luck.
    rare = {told.Founded, told.CampTurnedAway, told.CutShort, do.GiveUp, do.SetHunting}
    # Random play with these is in `test_referee`.
    rare |= {do.Rename, told.Renamed, *get_args(Ruling | Memo | TableEvent)}
    assert {*get_args(told.Event), *get_args(do.Command)} - rare - seen == set()
    assert lent
    assert fights == set(product(("sortie", "pirates", "horn", "rovers"), (True, False)))

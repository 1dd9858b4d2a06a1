"""The Muster (M1 to M10), and its house rules."""

import os
from fractions import Fraction
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.muster import engine
from ploughshare.muster.record import Record, record
from ploughshare.muster.season import (
    Allocate,
    Allocated,
    CallDefenders,
    Event,
    FaceRaid,
    HornSounded,
    IronCame,
    Mustered,
    Raided,
    Season,
)
from tests.support.dice import Scripted
from tests.support.random_play import RULE_SETS, random_play
from tests.support.rules import pinned_muster


class Play:
    def __init__(self, d4=1, strength=(1, 1), **changes):
        self.rules = pinned_muster(**changes)
        self.fate = Scripted(raid_turn=d4, raid_strength=strength)
        started = engine.start(self.rules, self.fate)
        self.season, self.events = started.state, list(started.events)

    def do(self, *commands):
        for command in commands:
            done = engine.step(self.rules, self.season, command, self.fate)
            self.season = done.state
            self.events += done.events
        return self

    def refusal(self, command):
        return engine.step(self.rules, self.season, command, self.fate).reason

    def until(self, stage):
        while self.season.stage != stage:
            self.do(engine.way_on(self.rules, self.season))
        return self

    def record(self):
        return record(self.rules, self.until("ended").season)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def test_m1_ten_turns_of_three_iron_for_fifteen_settlers():
    play = Play(income="fixed")
    assert play.season == Season(turn=1, stage="forge", settlers=15, iron=3)
    assert play.until("ended").all(IronCame) == [IronCame(turn, 3) for turn in range(1, 11)]


def test_m2_iron_is_split_freely_and_what_is_left_is_spent_later():
    play = Play().do(Allocate(1, 1))
    assert play.refusal(Allocate(3, 2)) == "short_of_iron"
    season = play.do(Allocate(1, 3)).season
    assert (len(season.ploughs), season.spears, season.iron) == (2, 4, 3)


def test_m2_nothing_is_reforged():
    assert Play().do(Allocate(3, 0)).refusal(Allocate(-1, 4)) == "negative"


def test_m2_without_carry_over_all_iron_is_forged():
    play = Play(carry_over=False)
    assert play.refusal(Allocate(1, 1)) == "iron_must_be_forged"
    assert play.record().unspent_iron == 0


def test_m3_a_plough_scores_one_and_does_nothing_else():
    assert Play(d4=4).do(*[Allocate(3, 0)] * 10).record() == Record(30, 13, 2, 0)


def test_m3_scored_per_turn_an_early_plough_is_worth_more():
    play = Play(plough_scoring="per_turn").do(Allocate(1), Allocate(), Allocate(2))
    assert play.record().harvest == 1 + 2 * Fraction(8, 10)


@pytest.mark.parametrize(("turns", "standing"), [(0, 0), (2, 6), (5, 15), (7, 15)])
def test_m4_a_spear_makes_a_defender_up_to_fifteen(turns, standing):
    play = Play().do(*[Allocate(0, 3)] * turns).until("mustered")
    assert play.all(Mustered) == [Mustered(standing, 15)]


@pytest.mark.parametrize(("d4", "turn"), [(1, 7), (2, 8), (3, 9), (4, 10)])
def test_m5_the_raid_comes_after_that_turns_allocation(d4, turn):
    assert Play(d4).until("horn").events[-2:] == [Allocated(turn, 0, 0), HornSounded(turn)]


def test_m5_the_turn_is_secret_unless_the_rules_tell_it():
    assert Play(1).do(*[Allocate()] * 6).season == Play(4).do(*[Allocate()] * 6).season
    told = Play(3, raid_turn_known=True)
    assert told.season.known_raid_turn == told.until("horn").season.turn == 9


def test_m6_the_muster_is_free_and_the_only_act_at_the_horn():
    play = Play().do(Allocate(1, 2)).until("horn")
    assert play.refusal(Allocate(0, 1)) == play.refusal(FaceRaid()) == "wrong_stage"
    assert play.refusal(CallDefenders(1)) == "muster_is_free"
    fate = Fate("any")
    done = engine.step(play.rules, play.season, CallDefenders(), fate)
    assert done.state == msgspec.structs.replace(play.season, stage="mustered", defenders=2)
    assert not fate.consulted


def test_m6_paid_at_the_horn_each_defender_costs_the_newest_plough():
    play = Play(payment="horn")
    assert play.refusal(Allocate(2, 1)) == "no_spears_to_forge"
    assert play.until("horn").refusal(CallDefenders(16)) == "too_many_defenders"
    assert play.refusal(CallDefenders(-1)) == "negative"
    assert play.do(CallDefenders(4)).season.ploughs[-4:] == (5, 5, 6, 6)
    assert play.record().harvest == 26


@pytest.mark.parametrize("faces", list(product(range(1, 7), repeat=2)))
def test_m7_the_shortfall_is_lost_and_a_tie_holds(faces):
    play = Play(strength=faces).do(Allocate(0, 3), Allocate(0, 3), Allocate(0, 1))
    assert play.record().survivors == 15 - max(0, sum(faces) - 7)


def test_m7_at_most_all_are_lost():
    assert Play(strength=(6, 6), settlers=5).record() == Record(0, 0, 5, 21)


@pytest.mark.parametrize(("income", "iron"), [("survivors", [1, 2, 1]), ("fixed", [3, 3, 3])])
def test_m8_eight_survivors_bring_their_fifteenths(income, iron):
    # 8/15 of 3 is 1.6 a turn: 1.6, 3.2 and 4.8 in all.
    play = Play(strength=(3, 4), income=income).until("ended")
    assert [each.iron for each in play.all(IronCame)[7:]] == iron


def test_m9_play_ends_after_turn_ten_with_the_record():
    play = Play(d4=4, strength=(2, 2)).do(Allocate(2, 1))
    assert play.record() == Record(harvest=2, survivors=12, lost=3, unspent_iron=27)
    assert engine.way_on(play.rules, play.season) is None
    assert play.refusal(Allocate()) == "wrong_stage"


def test_m10_there_is_one_raid_and_no_combined_score():
    assert len(Play().until("ended").all(Raided)) == 1
    assert Record.__struct_fields__ == ("harvest", "survivors", "lost", "unspent_iron")


@pytest.mark.parametrize("name", [name for name in RULE_SETS if "muster" in name])
@settings(max_examples=40, deadline=None, derandomize="CI" in os.environ)
@given(seed=st.text(max_size=8))
def test_any_season_adds_up_survives_saving_and_ends(name, seed):
    rules = RULE_SETS[name]
    for before, command, after in random_play(rules, seed):
        if not isinstance(after, Done):
            assert engine.check(rules, before, command) == after
            assert command != engine.way_on(rules, before)
            continue
        season, events = after.state, after.events
        came = sum(each.iron for each in events if isinstance(each, IronCame))
        forged = sum(each.ploughs + each.spears for each in events if isinstance(each, Allocated))
        lost = sum(each.lost for each in events if isinstance(each, Raided))
        assert season.iron == before.iron + came - forged >= 0
        assert season.settlers == before.settlers - lost >= 0
        assert msgspec.json.decode(msgspec.json.encode(after), type=Done[Season, Event]) == after
    assert (season.stage, season.turn) == ("ended", 10)

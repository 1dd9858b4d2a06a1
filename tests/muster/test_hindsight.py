"""A finished season, with luck and judgement told apart."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest

from ploughshare.muster import engine
from ploughshare.muster.hindsight import look_back
from ploughshare.muster.plan import just_in_time
from ploughshare.muster.record import record
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.muster.solver import solve
from ploughshare.story.muster import hindsight as told
from tests.support.rules import pinned_muster
from tests.support.seasons import Fixed, command, every_combination, play_out

PRINTED = pinned_muster()


def looking_back(rules, choose, date, faces):
    return look_back(rules, *play_out(rules, choose, date, faces))


def spears_first(count, rules=PRINTED):
    def choose(season):
        if season.stage != "forge":
            return engine.way_on(rules, season)
        spears = min(season.iron, count - season.spears)
        return Allocate(season.iron - spears, spears)

    return choose


def at_random(rules, random):
    def choose(season):
        orders = [FaceRaid(), *map(CallDefenders, range(season.settlers + 1))]
        orders += [Allocate(p, s) for p in range(season.iron + 1) for s in range(season.iron + 1)]
        return random.choice([each for each in orders if not engine.check(rules, season, each)])

    return choose


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(every_combination())))
def test_the_swings_lead_from_the_frontier_to_the_record(seed, rules):
    past = looking_back(rules, at_random(rules, Random(seed)), 7 + seed % 4, (4, 5))
    judged = past.judgement
    steps = judged.attainable, judged.planning, judged.date, judged.strength, judged.afterwards
    assert tuple(map(sum, zip(*steps, strict=True))) == (past.record.harvest, past.record.lost)
    assert judged.planning.harvest <= 0
    assert judged.afterwards.harvest <= 0
    assert past.alternatives[past.raid.defenders].harvest >= past.record.harvest


@pytest.mark.parametrize("rules", every_combination())
def test_the_solvers_own_play_is_faultless_however_soon_the_raid_comes(rules):
    plan = solve(rules, Fraction(3)).plan
    past = looking_back(rules, partial(command, plan), 7, (6, 6))
    assert past.judgement.planning == past.judgement.afterwards == (0, 0)
    assert told.judgement(past)[0] == "Your plan was on the frontier."
    assert told.luck(past)[0] == "The dice were unkind."


@pytest.mark.parametrize("rules", every_combination(raid_turn="1d1+7"))
def test_each_other_number_of_spears_is_what_the_engine_gives(rules):
    past = looking_back(rules, spears_first(0, rules), 8, (4, 5))
    assert [each.defenders for each in past.alternatives] == list(range(16))
    for each in past.alternatives:
        plan = just_in_time(rules, each.defenders)
        result = record(rules, play_out(rules, partial(command, plan), 8, (4, 5))[0])
        assert (each.harvest, each.lost) == (result.harvest, result.lost)


def test_the_same_plan_is_judged_the_same_whatever_the_dice():
    lucky, unlucky = (looking_back(PRINTED, spears_first(8), 8, f) for f in ((1, 1), (6, 6)))
    assert told.judgement(lucky) == told.judgement(unlucky)
    assert "if a life is worth 2 to 3.15 Harvest" in told.judgement(lucky)[1]
    assert told.luck(lucky)[0] == "The dice were kind."
    assert told.luck(unlucky)[0] == "The dice were unkind."


def test_useless_spears_are_bad_judgement_and_no_luck():
    past = looking_back(PRINTED, spears_first(15), 9, (3, 3))
    assert past.judgement.planning.harvest == -3
    assert told.judgement(past)[0] == "Your plan fell short of the frontier."
    assert told.luck(past)[0] == "You left no life to luck."


def test_spears_forged_after_the_raid_are_waste():
    past = looking_back(PRINTED, spears_first(30), 7, (3, 3))
    assert past.judgement.afterwards.harvest == -9
    assert "After the raid you gave up 9 Harvest" in told.judgement(past)[1]


def test_past_the_solvers_limits_the_same_dice_are_still_shown():
    rules = pinned_muster(settlers=200)
    past = looking_back(rules, spears_first(2, rules), 7, (3, 3))
    assert past.judgement is None
    assert told.judgement(past)[0] == "Too large to judge."
    assert "6 spears would have been enough to hold, and left 24" in told.same_dice(past)


def test_a_season_in_play_cannot_be_looked_back_on():
    begun = engine.start(PRINTED, Fixed(7))
    with pytest.raises(ValueError, match="has ended"):
        look_back(PRINTED, begun.state, begun.events)

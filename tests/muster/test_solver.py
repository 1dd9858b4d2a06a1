"""The solver, against known values, brute force, icepool and the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from ploughshare.muster import engine
from ploughshare.muster.frontier import frontier, value_at
from ploughshare.muster.odds import Odds
from ploughshare.muster.plan import Line, iron_left
from ploughshare.muster.record import record
from ploughshare.muster.season import Allocate, CallDefenders, FaceRaid
from ploughshare.muster.solver import TooLarge, parse_life, solve
from ploughshare.muster.verdict import VARIANTS, changes
from ploughshare.rules import shipped
from tests.support.rules import pinned_muster
from tests.support.seasons import SWITCHES, Fixed, command, every_combination, play_out, throws

SMALL = every_combination(turns=4, settlers=3, iron=2, raid_turn="2d2", raid_strength="1d4")
LIVES = st.fractions(0, 6, max_denominator=6)


@st.composite
def small_rules(draw, **fixed):
    turns = draw(st.integers(1, 4))
    first = draw(st.integers(1, turns))
    return pinned_muster(
        turns=turns,
        settlers=draw(st.integers(1, 4)),
        iron=draw(st.integers(0, 2)),
        raid_turn=f"1d{draw(st.integers(1, turns - first + 1))}+{first - 1}",
        raid_strength=draw(st.sampled_from(["1d2", "1d4", "2d2", "1d3-2", "1d2+3", "1d1-4"])),
        **{key: draw(st.sampled_from(values)) for key, values in SWITCHES.items()} | fixed,
    )


def brute_force(rules, life):
    """Tries every legal command in every season that the engine can reach."""
    dates = rules.raid_turn.odds()

    def after(season, order, date, faces=()):
        return value(engine.step(rules, season, order, Fixed(date, faces)).state)

    def allocating(season, order):
        if season.raid or season.known_raid_turn:
            return after(season, order, 0)
        now = dates.get(season.turn, 0) / sum(p for d, p in dates.items() if d >= season.turn)
        branches = ((now, season.turn), (1 - now, 0))
        return sum(chance * after(season, order, date) for chance, date in branches if chance)

    @cache
    def value(season):
        if season.stage == "ended":
            result = record(rules, season)
            return result.harvest - life * result.lost
        if season.stage == "mustered":
            rolls = throws(rules.raid_strength)
            return sum(after(season, FaceRaid(), 0, faces) for faces in rolls) / len(rolls)
        if season.stage == "horn":
            calls = map(CallDefenders, range(season.settlers + 1))
            return max(after(season, c, 0) for c in calls if not engine.check(rules, season, c))
        orders = (Allocate(*split) for split in product(range(season.iron + 1), repeat=2))
        return max(allocating(season, o) for o in orders if not engine.check(rules, season, o))

    return sum(p * value(engine.start(rules, Fixed(date)).state) for date, p in dates.items())


def every_way_to_forge(rules, turns, iron=0):
    if not turns:
        yield ()
        return
    iron += rules.iron
    for ploughs, spears in product(range(iron + 1), repeat=2):
        left = iron - ploughs - spears
        if left == 0 or (left > 0 and rules.carry_over):
            for rest in every_way_to_forge(rules, turns - 1, left):
                yield (Allocate(ploughs, spears), *rest)


def through_the_engine(rules, plan):
    chances = Counter()
    rolls = throws(rules.raid_strength)
    for (date, chance), faces in product(rules.raid_turn.odds().items(), rolls):
        result = record(rules, play_out(rules, partial(command, plan), date, faces)[0])
        chances[result.harvest, result.lost] += chance / len(rolls)
    return chances


@pytest.mark.parametrize(
    ("changed", "life", "value", "date_worth"),
    [
        ({}, 1, "523/24", "5/36"),
        ({}, 3, "361/18", "1/72"),
        ({}, 40, "18", "0"),
        ({"income": "fixed"}, 3, "61/3", "0"),
        ({"plough_scoring": "per_turn"}, 3, "16607/1440", "283/288"),
    ],
)
def test_values_worked_out_independently(changed, life, value, date_worth):
    solution = solve(pinned_muster(**changed), Fraction(life))
    assert (str(solution.value), str(solution.date_worth)) == (value, date_worth)


@pytest.mark.parametrize("rules", SMALL)
def test_no_play_beats_the_solver_with_any_combination_of_keys(rules):
    life = Fraction(3, 2)
    assert solve(rules, life).value == brute_force(rules, life)


@settings(max_examples=60, deadline=None)
@given(small_rules(), LIVES)
def test_value_and_date_worth_match_brute_force_on_small_games(rules, life):
    solution = solve(rules, life)
    assert solution.value == brute_force(rules, life)
    told = brute_force(replace(rules, raid_turn_known=True), life)
    assert solution.date_worth == told - solution.value


@settings(max_examples=60, deadline=None)
@given(small_rules(payment="forge", raid_turn_known=False), st.sampled_from([0, 1, 2, 4]))
def test_ties_go_to_the_fewest_spears_made_latest_with_the_least_iron_left(rules, life):
    odds = Odds(rules)

    def rank(line):
        spears = list(accumulate(each.spears for each in line.allocations))
        return -odds.prospect((line,)).value(life), spears[-1], spears, iron_left(rules, line)

    ways = every_way_to_forge(rules, rules.raid_turn.highest)
    best = min((Line(tuple(odds.date_ways), way) for way in ways), key=rank)
    assert solve(rules, Fraction(life)).plan == (best,)


@pytest.mark.parametrize(
    ("changed", "spears", "left"),
    [
        ({}, [0, 0, 0, 0, 0, 0, 7, 0, 0, 0], [0, 0, 0, 0, 1, 4, 0, 0, 0, 0]),
        ({"carry_over": False}, [0, 0, 0, 0, 1, 3, 3, 0, 0, 0], [0] * 10),
    ],
)
def test_at_a_price_where_seven_spears_tie_with_eight_it_takes_seven(changed, spears, left):
    rules = pinned_muster(**changed)
    (line,) = solve(rules, Fraction(2)).plan
    assert [each.spears for each in line.allocations] == spears
    assert iron_left(rules, line) == left
    (dearer,) = solve(rules, Fraction(2001, 1000)).plan
    assert sum(each.spears for each in dearer.allocations) == 8


@pytest.mark.parametrize("rules", [*every_combination(), shipped("wild-raid")])
def test_the_plan_played_through_the_engine_ends_as_the_solver_says(rules):
    life = Fraction(3)
    solution = solve(rules, life)
    played = through_the_engine(rules, solution.plan)
    assert played == {(each.harvest, each.lost): each.chance for each in solution.outcomes}
    assert solution.value == sum(p * (h - life * lost) for (h, lost), p in played.items())
    assert solution.prospect.holds == sum(p for (_, lost), p in played.items() if not lost)


def test_the_large_game_has_the_losses_that_icepool_gives():
    rules = pinned_muster(
        turns=30, settlers=45, raid_turn="2d6+18", raid_strength="6d6", plough_scoring="per_turn"
    )
    solution = solve(rules, Fraction(3))
    spears = list(accumulate(each.spears for each in solution.plan[0].allocations))
    standing = (2 @ icepool.d6 + 18).map(lambda turn: spears[turn - 1])
    lost = (6 @ icepool.d6 - standing).clip(0, 45)
    assert len(standing) > 1
    chances = Counter()
    for outcome in solution.outcomes:
        chances[outcome.lost] += outcome.chance
    assert chances == {count: lost.probability(count) for count in lost}
    assert (solution.prospect.lost, solution.prospect.holds) == (lost.mean(), lost.probability(0))


@settings(max_examples=60, deadline=None)
@given(small_rules() | st.sampled_from(every_combination()), LIVES)
def test_the_frontier_holds_the_best_plan_at_every_price(rules, life):
    rungs = frontier(Odds(rules))
    assert value_at(rungs, life) == solve(rules, life).value
    assert value_at(rungs, Fraction(10**6)) == solve(rules, Fraction(10**6)).value
    for rung in rungs[:-1]:
        assert rung.above < rung.up_to
        assert solve(rules, rung.up_to).plan == rung.plan


@pytest.mark.parametrize(
    ("changed", "key"),
    [
        ({"turns": 61}, "turns"),
        ({"settlers": 151}, "settlers"),
        ({"raid_strength": "100d6"}, "raid_strength"),
    ],
)
def test_rules_past_the_limits_are_refused_by_key(changed, key):
    with pytest.raises(TooLarge, match=f"muster.{key}: the solver takes at most"):
        solve(pinned_muster(**changed), Fraction(3))


def test_the_frontier_has_tighter_limits_than_one_price():
    rules = pinned_muster(settlers=60, iron=10, raid_strength="10d6")
    assert solve(rules, Fraction(10**9)).prospect.holds == 1
    with pytest.raises(TooLarge, match="60 spears could matter"):
        frontier(Odds(rules))


@pytest.mark.parametrize("text", ["0.5", "1/2", " 1 / 2 ", ".5", "2/4"])
def test_a_life_may_be_a_decimal_or_a_fraction(text):
    assert parse_life(text) == Fraction(1, 2)


@pytest.mark.parametrize("text", ["", "-1", "1/0", "nan", "inf", "1e999999", "0,5", "9" * 40])
def test_other_prices_are_refused(text):
    with pytest.raises(ValueError, match="not a price for a life"):
        parse_life(text)


def test_each_variant_changes_one_key():
    changed = [changes(shipped(name), shipped("muster")) for name in VARIANTS]
    assert [{key: str(value) for key, value in each.items()} for each in changed] == [
        {"raid_turn_known": "True"},
        {"payment": "horn"},
        {"carry_over": "False"},
        {"plough_scoring": "per_turn"},
        {"raid_strength": "3d6"},
    ]

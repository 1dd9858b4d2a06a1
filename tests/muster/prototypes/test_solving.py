"""The prototypes' solver, against known values, a search, the printed solver and the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from ploughshare.core.fate import Fate
from ploughshare.muster import engine
from ploughshare.muster import solver as printed
from ploughshare.muster.prototypes import estimate, plan, tables
from ploughshare.muster.prototypes.engine import may_come
from ploughshare.muster.prototypes.hindsight import look_back
from ploughshare.muster.prototypes.solver import Solution, secrets_worth, solve
from ploughshare.muster.record import record
from ploughshare.muster.season import Allocate
from ploughshare.rules import parse_rules, shipped
from ploughshare.rules.prototypes import widened
from tests.muster.prototypes.search import EXAMPLE, prototype, search, small_rules

LIVES = [Fraction(3), Fraction(1, 2), Fraction(10), Fraction(0), Fraction(999_999_999, 100_000_007)]
THIEVES = prototype(
    income="fixed",
    turns=6,
    settlers=8,
    iron=2,
    forge_limit=2,
    raids=[
        {"turn": "1d3+1", "strength": "1d6"},
        {"turn": "1d3+3", "strength": "2d4", "takes": "ploughs", "chance": "1/2"},
    ],
)


def test_the_values_that_were_worked_out_elsewhere():
    assert solve(parse_rules(EXAMPLE), Fraction(3)).value == Fraction(81, 8)
    assert solve(THIEVES, Fraction(3)).value == Fraction(73, 12)


@pytest.mark.parametrize("seed", range(40))
def test_value_and_plan_match_a_plain_search(seed):
    rules, life = small_rules(Random(seed)), LIVES[seed % len(LIVES)]
    found = solve(rules, life)
    assert found.value == search(rules, life) == found.plan.prospect.value(life)


@pytest.mark.parametrize("second", ["settlers", "ploughs"])
def test_many_deaths_thin_the_income_and_the_defenders_of_the_next_raid(second):
    raids = [
        {"turn": "1d2", "strength": "1d6+4"},
        {"turn": "1d3+1", "strength": "1d4", "takes": second, "chance": "2/3"},
    ]
    rules = prototype(turns=5, settlers=11, iron=2, raids=raids, start={"spears": 2})
    found = solve(rules, Fraction(1, 2))
    assert found.value == search(rules, found.life) == found.plan.prospect.value(found.life)


@pytest.mark.parametrize("last", ["1d2+1", "1d3+1"])
def test_iron_that_can_wait_is_kept_from_raiders_who_take_ploughs(last):
    raids = [{"turn": "1d2", "strength": "1d3"}, {"turn": last, "strength": 4, "takes": "ploughs"}]
    rules = prototype(turns=4, settlers=3, iron=2, raids=raids, start={"ploughs": 2})
    found = solve(rules, Fraction(3))
    assert found.value == search(rules, found.life) == found.plan.prospect.value(found.life)
    assert found.value + secrets_worth(rules, found) == search(rules, found.life, told="when")
    assert not any(each.order.ploughs for each in found.plan.situations if each.moment.turn < 4)


def test_numbers_past_64_bits_stay_exact():
    raids = [{"turn": "1d2", "strength": "4d5", "chance": f"1/{n}"} for n in (999_983, 999_979)]
    rules = prototype(
        turns=2, settlers=9, iron=2, raids=[raids[0], raids[1] | {"takes": "ploughs"}]
    )
    found = solve(rules, LIVES[-1])
    assert found.value.denominator > 2**64
    assert found.value == search(rules, LIVES[-1]) == found.plan.prospect.value(LIVES[-1])


@pytest.mark.parametrize(
    "name", ["muster", "early-sowing", "known-date", "no-banking", "wild-raid"]
)
def test_the_printed_games_come_out_as_the_printed_solver_has_them(name):
    rules, theirs = widened(shipped(name)), printed.solve(shipped(name), Fraction(3))
    ours = solve(rules, Fraction(3))
    assert (ours.value, secrets_worth(rules, ours)) == (theirs.value, theirs.date_worth)


class NeedsThrowError(Exception): ...


class Scripted(Fate):
    """Gives the throws that it has, and stops at the first that it lacks."""

    def __init__(self, throws):
        super().__init__("")
        self.throws = throws

    def _faces(self, purpose, about, dice):
        if (key := (purpose, about)) not in self.throws:
            raise NeedsThrowError(key, dice)
        return self.throws[key]


def followed(rules, found, fate):
    """A season played by looking up, in the listed plan, what the player can see."""
    same = tables.Tables(rules, found.life)
    orders = {(each.moment, each.stock): each.order for each in found.plan.situations}
    played = engine.start(rules, fate)
    season, events = played.state, list(played.events)
    while command := engine.way_on(rules, season):
        if season.stage == "forge":
            threats = tuple(
                tables.Threat(at, season.told[at], True) if season.told else tables.Threat(at)
                for at in may_come(rules, season)
            )
            moment = tables.Moment(season.turn, threats, season.settlers, season.iron_shares)
            if rules.chain or same.ahead(moment):
                command = orders[same.plainest(moment), season.stock(rules)]
            else:
                iron = min(season.iron, rules.forge_limit or season.iron)
                command = Allocate(iron // rules.plough.cost.iron)
        played = engine.step(rules, season, command, fate)
        season, events = played.state, events + list(played.events)
    return season, events


def every_game(rules, found, throws, chance=Fraction(1)):
    try:
        yield chance, *followed(rules, found, Scripted(throws))
    except NeedsThrowError as need:
        key, dice = need.args
        for faces in product(range(1, dice.sides + 1), repeat=dice.count):
            share = chance / dice.sides**dice.count
            yield from every_game(rules, found, throws | {key: faces}, share)


def few_throws(rules):
    dice = [rules.iron_dice] * rules.turns
    dice += [each for raid in rules.raids for each in (raid.turn, raid.strength, rules.breakage)]
    ways = 1
    for each in filter(None, dice):
        ways *= each.sides**each.count
    return (ways * 2 ** len(rules.raids)) ** rules.seasons <= 600


@pytest.mark.parametrize(
    "rules", [each for seed in range(100, 150) if few_throws(each := small_rules(Random(seed)))]
)
def test_the_plan_played_through_the_engine_against_every_throw_ends_as_it_says(rules):
    found, endings, holds = solve(rules, Fraction(3)), Counter(), 0
    for chance, season, _ in every_game(rules, found, {}):
        result = record(rules, season)
        endings[result.harvest, result.lost] += chance
        holds += chance * all(each.defence >= each.strength for each in season.fought)
    assert endings == {(each.harvest, each.lost): each.chance for each in found.plan.outcomes}
    assert holds == found.plan.prospect.holds


def test_the_plan_stops_arming_once_a_raid_has_failed_to_come():
    raid = {"turn": "1d2", "strength": 9, "chance": "1/2"}
    found = solve(prototype(turns=4, iron=2, income="fixed", raids=[raid]), Fraction(10))
    assert [(each.moment.turn, each.order.spears) for each in found.plan.situations] == [
        (1, 2),
        (2, 2),
    ]
    assert found.plan.situations[1].chance == Fraction(3, 4)


@pytest.mark.parametrize("seed", range(200, 215))
def test_looking_back_finds_no_fault_with_the_best_plan(seed):
    rules = small_rules(Random(seed))
    found = solve(rules, Fraction(3))
    past = look_back(rules, *followed(rules, found, Fate(str(seed))), Fraction(3))
    assert (past.slips, past.value) == ([], found.value)


def test_looking_back_prices_each_slip():
    rules = prototype(turns=2, iron=2, income="fixed", raids=[{"turn": 2, "strength": 3}])
    season, events = engine.start(rules, Fate("")).state, list(engine.start(rules, Fate("")).events)
    while command := engine.way_on(rules, season):
        played = engine.step(
            rules, season, Allocate(2) if season.stage == "forge" else command, Fate("")
        )
        season, events = played.state, events + list(played.events)
    past = look_back(rules, season, events, Fraction(3))
    assert [(each.turn, each.cost) for each in past.slips] == [(1, 2), (2, 4)]
    assert (past.value, past.luck, past.result) == (1, 0, -5)


@pytest.mark.parametrize("seed", range(300, 320))
def test_an_estimates_interval_holds_the_exact_value(seed, monkeypatch):
    rules, life = small_rules(Random(seed)), LIVES[seed % 3]
    exact = solve(rules, life).value
    monkeypatch.setattr(estimate, "TURNS_TRIED", 300)
    monkeypatch.setattr(tables, "MOST_STEPS", 1)
    found = solve(rules, life)
    assert not isinstance(found, Solution)
    assert found.low <= exact <= found.high + 1e-9
    assert found.low <= found.value <= found.high


def test_a_plan_that_branches_too_widely_is_cut_short_and_the_value_stays(monkeypatch):
    monkeypatch.setattr(plan, "MOST_BRANCHES", 200)
    found = solve(THIEVES, Fraction(3))
    assert (found.value, found.plan.prospect) == (Fraction(73, 12), None)
    assert 1 <= found.plan.situations[-1].moment.turn < 6

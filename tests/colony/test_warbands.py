"""Rumours, signs, the secret and the horn, under rules with warbands."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from ploughshare.bots import View
from ploughshare.bots.invented import Invented
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.fights import horn, warbands
from ploughshare.colony.forecast import forecast
from ploughshare.colony.founding import found
from ploughshare.colony.referee import commands as ref
from ploughshare.colony.state.colony import HornMet, Rumours
from ploughshare.colony.step import Step
from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from tests.support.rules import WAR, pinned
from tests.support.war import NAMES, RULES, at_the_gate, at_war, chance_against, muster

ENDURING = pinned(
    WAR,
    "start.stores = { food = 9000, lumber = 900, hounds = 90, spears = 90 }",
    "start.buildings.log_house = 9\narrivals.dice = 0\nhorn.deaths_per_point = 0",
)


class Loaded(Fate):
    """A seed's dice, but for the secrets. `sign` says which other name each sign strikes."""

    def __init__(self, band, moon_faces, sign=0):
        super().__init__("loaded")
        self._band, self._faces_given, self._sign = band, moon_faces, sign

    def secret(self, purpose, about, dice):
        faces = [min(face, dice.sides) for face in self._faces_given[: dice.count]]
        return self._band if purpose == "warband" else dice.total(faces)

    def draw(self, purpose, about):
        return self._sign if purpose.startswith("sign#") else super().draw(purpose, about)


def drifting(rules, colony, fate):
    """Each step of going on with things as they stand."""
    while command := engine.way_on(rules, colony):
        done = engine.step(rules, colony, command, fate)
        colony = done.state
        yield done


def to_the_horn(rules, colony, fate):
    steps = []
    for done in drifting(rules, colony, fate):
        steps.append(done)
        if done.state.rumours.came:
            return steps
    raise AssertionError("no horn came")


def chances(colony, rules=RULES):
    ahead = warbands.prospects(rules, colony)
    return {(band, turn): chance for band, turns in ahead for turn, chance in turns.items()}


def fact(game, name):
    return Scope(game.rules, game.colony).number(name)


def test_three_names_are_spoken_at_the_founding_in_the_rules_order():
    spoken = set()
    for seed in range(40):
        done = found(RULES, Fate(str(seed)))
        assert done.events[-1] == told.NamesSpoken(done.state.rumours.names)
        spoken.add(done.state.rumours.names)
    assert spoken == {tuple(b for b in RULES.warbands if b != out) for out in RULES.warbands}


@pytest.mark.parametrize(("when", "names"), [("true", ("tide",)), ("false", (*NAMES, "mist"))])
def test_only_bands_whose_when_holds_are_named_unless_none_does(when, names):
    shut = [f'warbands.{band}.when = "false"' for band in RULES.warbands]
    rules = pinned(WAR, *shut, f'horn.rumoured = 9\nwarbands.tide.when = "{when}"')
    assert found(rules, Fate("1")).state.rumours.names == names


def test_every_year_has_its_names_and_one_horn_and_no_sign_strikes_the_band_that_comes():
    for seed in "abcdef":
        fate = Fate(seed)
        began = found(ENDURING, fate)
        steps = [began, *drifting(ENDURING, began.state, fate)]
        springs, left = [], []
        for done in steps:
            for event in done.events:
                if isinstance(event, told.NamesSpoken):
                    springs.append(done.state.turn)
                    left = list(event.bands)
                elif isinstance(event, told.NameStruck):
                    left.remove(event.band)
                elif isinstance(event, told.HornSounded | told.HornPassed):
                    assert event.band in left
        assert springs == [1, 14, 27]
        assert [each.year for each in steps[-1].state.horns] == [1, 2, 3]


def test_the_last_name_is_never_struck():
    step = Step(RULES, at_war().colony, Loaded(2, ()))
    for _ in range(3):
        warbands.give_sign(step)
    assert step.events == [told.NameStruck("riders"), told.NameStruck("tide")]


def test_warning_the_neighbours_brings_a_sign_and_no_date():
    game = at_war(turn=3).moon("campaign").do(do.AnswerCampaign(), warband=3, horn_moon=1)
    assert game.one(told.NameStruck).band != "tide"
    assert game.colony.threats.horn_told is None


@pytest.mark.parametrize("warning", ["gives_sign", "tells_horn"])
def test_prospects_are_the_shares_of_all_the_secrets_that_look_alike_so_far(warning):
    """So a state that showed any more of the secret than they do would fail this too."""
    rules = pinned(WAR, f'campaign.warning = "{warning}"', 'tables.signs.when = "false"')
    # With no Lumber for supplies, the neighbours are warned.
    start = at_war(rules=rules, turn=4, lumber=0).do(ref.ChooseDifficulty("campaign")).colony
    worlds = {}
    for band, *faces, sign in product((1, 2, 3), (1, 2), (1, 2), (0, 1)):
        *before, last = to_the_horn(rules, start, Loaded(band, faces, sign))
        seen = ""
        for done in before:
            seen += repr(done)
            _, horns = worlds.setdefault(seen, (done.state, Counter()))
            horns[last.state.rumours.came, last.state.turn] += 1
    assert any(done.threats.embargo_until for done, _ in worlds.values())
    for colony, horns in worlds.values():
        assert chances(colony, rules) == {k: Fraction(n, horns.total()) for k, n in horns.items()}


def test_a_moon_that_passes_in_silence_shifts_the_odds():
    assert chances(at_war(turn=6).colony) == {
        ("riders", 6): Fraction(2, 9),
        ("archers", 6): Fraction(2, 9),
        ("archers", 7): Fraction(1, 9),
        ("tide", 6): Fraction(4, 9),
    }
    assert horn.possible_turns(RULES, at_war(turn=6).colony) == range(6, 8)


def test_a_forecast_sounds_no_horn_and_speaks_no_name():
    ahead = forecast(RULES, at_war(turn=3, food=900).colony, 13)
    assert ahead[-1].after.turn == 16
    assert ahead[-1].after.rumours == Rumours(1, NAMES)


def test_invented_dice_bring_each_horn_as_often_as_its_odds_over_several_moons():
    start, met = at_war(turn=5).colony, Counter()
    for seed in range(600):
        for turn in (5, 6, 7):
            colony = replace(start, turn=turn)
            step = Step(RULES, colony, Invented(RULES, colony, seed))
            if horn.sound(step):
                met[step.colony.rumours.came, turn] += 1
                break
    assert met.total() == 600
    assert met == pytest.approx({k: 600 * float(p) for k, p in chances(start).items()}, abs=30)


def test_a_bot_that_looks_ahead_never_meets_a_band_that_was_struck_out():
    colony = at_war(turn=6).gather().set(rumours=Rumours(1, NAMES, ("tide",))).colony
    came = {View(RULES, colony).after(do.EndInvestment(), n).colony.rumours.came for n in range(40)}
    assert came == {"", "riders", "archers"}


def test_a_band_has_its_own_dice_and_its_own_toll():
    game = at_the_gate("archers", ploughs=2, spears=3, harvest=500)
    assert warbands.strength(RULES, game.colony) == Dice(3, 6, 2)
    assert chance_against(RULES, game.colony, "archers") == 0
    fought = muster(game, 2).one(told.Fought)
    assert (fought.enemy, fought.short, len(fought.fallen)) == (8, 5, 2)
    assert game.colony.horns == (HornMet(1, "archers", held=False, fallen=2),)
    game = muster(at_the_gate("riders", harvest=500), 1, 2)
    assert (game.change("food", "horn"), game.change("harvest", "horn")) == (-6, -30)


def test_what_follows_the_fight_is_not_reckoned_against_the_band():
    game = muster(at_the_gate("archers", hounds=2), 1)
    assert game.one(told.Fought).force.strength == 0
    assert game.change("trinkets", "spoils") == 4


def test_a_band_that_never_comes_passes_with_no_muster():
    game = at_the_gate("mist", spears=6)
    assert (game.one(told.HornPassed).band, game.all(told.HornSounded)) == ("mist", [])
    assert (game.colony.stage, game.colony.stores.spears) == ("work", 6)
    assert (fact(game, "horns_held"), chances(game.colony)) == (1, {})


@pytest.mark.parametrize(("first", "second"), list(product((1, 6), repeat=2)))
def test_a_band_that_comes_twice_is_held_only_if_both_fights_are(first, second):
    game = muster(at_the_gate("tide", hounds=5, settlers=18), first)
    assert (chances(game.colony), fact(game, "horns_held")) == ({("tide", 8): 1}, 0)
    assert game.moon().colony.stage == "work"
    assert game.moon(warband=1).colony.at_the_gate == "tide"
    muster(game, second)
    fallen = 2 * [first, second].count(6)
    assert game.colony.horns == (HornMet(1, "tide", not fallen, fallen, fights=2),)
    assert (chances(game.colony), game.colony.threats.horn_year) == ({}, 1)


def test_a_second_visit_never_falls_in_the_next_year():
    rules = pinned(WAR, "warbands.tide.again = 8")
    assert muster(at_the_gate("tide", rules=rules), 1).colony.threats.horn_year == 1


def test_the_bands_that_were_met_are_named_in_the_last_year():
    rules = pinned(WAR, "horn.rumoured = 2")
    met = (HornMet(1, "tide"), HornMet(2, "riders"))
    for seed in "abcdef":
        step = Step(rules, replace(at_war(turn=27).colony, rumours=None, horns=met), Fate(seed))
        warbands.speak_names(step)
        assert step.colony.rumours.names == ("riders", "tide")


@pytest.mark.parametrize(("band", "chief"), [("riders", "tide"), ("tide", "tide")])
def test_a_chief_who_was_met_leads_the_last_horn_with_more(band, chief):
    met = (HornMet(1, "tide"), HornMet(2, "mist", fights=0))
    game = at_war(names=(band,), turn=35).set(horns=met).moon(warband=1, horn_moon=1)
    assert game.one(told.HornSounded) == told.HornSounded(band, chief)
    assert warbands.strength(RULES, game.colony) == Dice(4, 6, 6)


@pytest.mark.parametrize(("face", "verdict"), [(1, "won"), (2, "missed")])
def test_the_last_horn_is_the_ending_even_for_a_band_that_comes_twice(face, verdict):
    terms = "charter = { settlers = 0, harvest = 0, thalers = 0, governor = false }"
    rules = pinned(WAR, terms, 'goals.last = { name = "The last horn", have = "held" }')
    game = muster(at_the_gate("tide", rules=rules, year=3, hounds=3), face)
    assert (game.colony.ending.verdict, game.colony.turn, rules.last_turn) == (verdict, 35, 36)
    game.do(do.PlayOn())
    while game.colony.turn < 40:
        game.moon()
    assert (game.colony.rumours.year, game.colony.charter.turn) == (4, 35)


def test_a_colony_that_falls_at_the_horn_counts_its_dead():
    game = muster(at_the_gate("riders", settlers=8), 3)
    assert game.colony.ending.verdict == "lost"
    assert game.colony.horns == (HornMet(1, "riders", held=False, fallen=6),)


def test_a_horn_that_the_referee_calls_off_is_not_lost():
    early = at_war(turn=3).do(ref.EndThreat("horn"))
    assert (fact(early, "rumours"), fact(early, "held"), chances(early.colony)) == (0, 1, {})
    late = muster(at_the_gate("tide"), 1).do(ref.EndThreat("horn"))
    assert late.colony.horns == (HornMet(1, "tide", held=False, fallen=2, fights=1),)


def test_a_date_that_was_told_is_forgotten_if_the_bands_moons_are_changed():
    game = at_war().threaten(horn_told=6).do(ref.ChangeRules(pinned(WAR, "warbands.tide.moon = 9")))
    assert game.colony.threats.horn_told is None

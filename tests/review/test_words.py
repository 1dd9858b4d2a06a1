"""What a review says beside its figures."""

from functools import cache

import pytest

from ploughshare.bots import Steward
from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.colony.commands import Choose, Forge
from ploughshare.colony.events import Arrived
from ploughshare.play import Saves
from ploughshare.review import fortune, layout, sentences
from ploughshare.review.course import Course
from ploughshare.review.habits import Case, Other
from ploughshare.review.options import Option
from ploughshare.review.report import Moon, Report
from ploughshare.review.setting import setting
from ploughshare.rules import load_rules
from tests.support.rumours import play_on, quiet

WOLVES = """
[events.quiet]
name = "Wolves"
choices = [
    { key = "pay", label = "Feed them", cost = { food = 3 } },
    { key = "wait", label = "Wait" },
    { key = "dare", label = "Dare", do = [
        { test = "1d6", against = 7, failed = [{ lose = { ore = 2 } }] },
    ] },
]
"""


@cache
def stewards():
    return Course.of_bot(load_rules("frontier"), Steward(), "1")


def case_at(course, at, alternative, sign=1):
    turn = course.decisions[at].colony.turn
    return Case((Other(at, turn, 1, Option(alternative, False)),), "chance", sign)


def answered(option):
    with Saves() as saves:
        game = play_on(saves.found_colony(seed=1, rules=quiet(WOLVES)), {}, lambda c: c.choice)
        game.play(Choose(option))
        return Course.of(game)


def test_an_answer_is_shown_with_its_terms_and_the_others():
    course = answered("pay")
    case = case_at(course, -1, Alternative("event", "answer", "wait"))
    assert setting(course, case) == ("“Feed them”: Pay 3 Food.", "“Wait”: Nothing happens at once.")


def test_a_fault_that_is_the_stewards_too_says_so_and_its_best_decision_does_not():
    course = stewards()
    at = next(n for n, d in enumerate(course.decisions) if Forge in map(type, d.orders))
    fault, best = (case_at(course, at, Alternative("forge", "arms"), sign) for sign in (1, -1))
    assert setting(course, fault)[:-1] == setting(course, best)
    assert "would have done the same" in setting(course, fault)[-1]


def test_a_forge_is_shown_with_the_odds_and_the_harvest_that_it_led_to():
    rules = quiet("warbands.reivers.plus = 90\nwarbands.wreckers.plus = 90")
    with Saves() as saves:
        game = play_on(
            saves.found_colony(seed=1, rules=rules), {"ploughs": 1}, lambda c: c.turn > 1
        )
        course = Course.of(game)
    # One plough more in every moon, and twelve hands, over nine crops and then five.
    reaped = sum(range(10)) + 5 * 12
    assert setting(course, case_at(course, 1, Alternative("forge", "arms"))) == (
        "In Year 1, Moon 1, at that rate, your chance to hold the next horn was 33%, "
        f"and Harvest was heading for {reaped} of 100.",
    )


@pytest.mark.parametrize(("option", "told"), [("pay", False), ("dare", True)])
def test_what_an_answer_costs_is_no_stroke_of_luck_unless_it_was_rolled(option, told):
    (stroke,) = fortune.strokes(answered(option), [Moon(1, 0.3, -0.2, 0)])
    assert ("“Wolves”" in stroke.words, "2 Ore" in stroke.words) == (told, told)


def test_a_lucky_moon_names_those_who_came_in_it():
    course = stewards()
    at, come = next(
        (at, e) for at, events in enumerate(course.events) for e in events if type(e) is Arrived
    )
    moons = [Moon(n + 1, 0.5, 0.2 * (n == at), 0) for n in range(len(course.events))]
    (stroke,) = fortune.strokes(course, moons)
    assert course.openings[at + 1].people.by_id[come.settlers[0]].name in stroke.words


def test_the_summary_gives_the_totals_that_stand_under_it():
    moons = (Moon(1, 0.604, 0.052, 0.056),)
    totals = layout.totals(Report(1, 0.496, moons))
    said = sentences.summary(stewards(), 0.496, moons, fitted=True)
    assert totals == ("50%", "+4", "+6", "60%")
    assert "gained you 6 points against the steward’s, and luck gained you 4 points" in said


def test_a_missed_charter_is_told_by_the_terms_that_were_not_met():
    rules = quiet("horn.deaths_per_point = 0", "warbands.wreckers.deaths = '0'")
    with Saves() as saves:
        course = Course.of(play_on(saves.found_colony(seed=1, rules=rules), {}, lambda _: False))
    said = sentences.summary(course, 0.5, [Moon(1, 0, -0.1, -0.4)], fitted=True)
    assert said.startswith("It was mostly you.")
    assert "You fell short on “Harvest” (0 of 100)" in said

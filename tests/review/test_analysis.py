import pickle
import re
from itertools import pairwise
from random import Random

import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

from ploughshare.bots import Steward
from ploughshare.bots.chance import RandomBot
from ploughshare.colony.commands import SetJobs
from ploughshare.lab.fitting.lapses import Lapsing
from ploughshare.review import sentences
from ploughshare.review.analysis import Result, due, report, reviewed, work
from ploughshare.review.course import Course
from ploughshare.review.habits import Case, Other
from ploughshare.review.options import options
from ploughshare.review.tasks import Trial
from ploughshare.review.weighing import Verdict
from ploughshare.rules import load_rules


class Idler:
    def orders(self, view):
        if view.colony.stage == "work":
            yield SetJobs({job: 0 for job in view.rules.jobs if job not in ("idle", "governor")})


def part(course, first, last):
    """Only these turns of a course, which is much quicker to review."""
    return Course(
        course.rules,
        course.openings[first - 1 : last + 1],
        course.events[first - 1 : last],
        tuple(each for each in course.decisions if first <= each.colony.turn <= last),
    )


def with_gains(course, gain):
    """Its review, were each playout of another way to gain so much."""

    def made_up(task):
        if not isinstance(task, Trial):
            return work(course, task)
        chance = 0.5 + (gain(task) if task.option else 0)
        return Result((chance,) * len(task.dice), (1000.0,) * len(task.dice))

    found = {}
    while tasks := due(course, found):
        found |= {task.key: made_up(task) for task in tasks}
    return report(course, found)


@pytest.fixture(scope="module")
def blundered():
    bot = Lapsing(Idler(), range(3, 4))
    return part(Course.of_bot(load_rules("charter"), bot, "2"), 2, 3)


@pytest.fixture(scope="module")
def results(blundered):
    found = {}
    while tasks := due(blundered, found):
        found |= {task.key: work(blundered, task) for task in tasks}
    return found


def test_a_moon_of_idleness_is_the_worst_finding_and_is_put_down_to_judgement(blundered, results):
    done = report(blundered, results)
    worst = done.findings[0]
    assert (worst.kind, worst.turns) == ("jobs", (3,))
    assert 0 < worst.low < worst.cost < worst.high
    assert worst.words.startswith("You had ")
    assert [each.judgement < -0.03 for each in done.moons] == [False, True]


def test_luck_and_judgement_add_up_to_each_moons_change(blundered, results):
    done = report(blundered, results)
    for (before, after), moon in zip(
        pairwise([done.start, *[each.chance for each in done.moons]]), done.moons, strict=True
    ):
        assert moon.luck + moon.judgement == pytest.approx(after - before)


def test_no_fault_is_claimed_that_the_last_playouts_do_not_show(blundered, results):
    level = Result((0.5,) * 3, (1000.0,) * 3)
    unproved = {key: level if key.startswith("third") else each for key, each in results.items()}
    done = report(blundered, unproved)
    assert (done.progress, done.findings, done.best) == (1, (), None)


@pytest.mark.parametrize(("to_the_end", "is_claimed"), [(0.15, True), (0.05, False), (-0.2, False)])
def test_a_large_gain_over_the_steward_is_claimed_only_if_whole_playouts_bear_it_out(
    to_the_end, is_claimed
):
    course = part(Course.of_bot(load_rules("charter"), Steward(), "2"), 7, 7)

    def gain(task):
        return (0.2 if task.look.moons else to_the_end) * (not task.option.is_towards_steward)

    assert bool(with_gains(course, gain).findings) == is_claimed


def test_the_steward_is_never_judged_to_have_strayed_from_itself():
    course = Course.of_bot(load_rules("frontier"), Steward(), "proof3-p4-0")
    listed = [option for each in course.decisions for option in options(course, each)]
    assert listed
    assert not any(each.is_towards_steward for each in listed)


def test_no_habit_costs_more_than_the_whole_game():
    course = part(Course.of_bot(load_rules("charter"), Lapsing(Idler(), range(3, 7)), "2"), 3, 6)
    worst = with_gains(course, lambda task: 0.4 * task.option.is_towards_steward).findings[0]
    assert (len(worst.turns), worst.cost, worst.high) == (4, 1, 1)


def test_it_fills_in_and_ends_the_same_in_any_order_and_through_storage(blundered, results):
    course, kept, progress = pickle.loads(pickle.dumps(blundered)), {}, []
    while tasks := due(course, kept):
        for task in Random(1).sample(tasks, (len(tasks) + 1) // 2):
            kept[task.key] = decode(encode(results[task.key]), type=Result)
        progress.append(report(course, kept).progress)
    assert progress == sorted(progress)
    assert progress[-2] < progress[-1] == 1
    assert report(course, kept) == report(blundered, results)


def test_rules_with_no_value_are_played_to_the_end_and_the_review_says_so():
    rules = load_rules("one-year")
    done = reviewed(part(Course.of_bot(rules, Steward(), "1"), 12, 13))
    assert done.moons[-1].chance in (0, 1)
    assert "to tell the dice from you." in done.summary
    assert any("played to the end" in each for each in done.notes)


def test_a_game_that_was_past_saving_is_judged_by_the_score_and_the_review_says_so():
    bot = Lapsing(Idler(), range(36, 40))
    course = part(Course.of_bot(load_rules("charter"), bot, "1"), 36, 37)
    poor = [replace(e, stores=replace(e.stores, harvest=0)) for e in course.openings]
    decisions = [
        replace(d, colony=replace(d.colony, stores=replace(d.colony.stores, harvest=0)))
        for d in course.decisions
    ]
    done = reviewed(replace(course, openings=tuple(poor), decisions=tuple(decisions)))
    assert done.measure == "score"
    assert "of a usual score" in done.findings[0].words
    assert any("judged by the score" in each for each in done.notes)


@pytest.mark.parametrize("name", ["charter", "frontier", "norse"])
def test_every_option_of_a_careless_game_can_be_put_into_words(name):
    course = Course.of_bot(load_rules(name), Lapsing(RandomBot(), range(8, 40, 3)), "3")
    kinds = set()
    for at, decision in enumerate(course.decisions):
        for option in [each for each in options(course, decision) if each.alternative]:
            case = Case((Other(at, decision.colony.turn, 1, option),), "chance")
            said = sentences.finding(course, Verdict(case, 0.12, 0.08, 0.16))
            assert re.match(r"(You|Faced with .*, you|With .* to come, you) ", said)
            assert "about 12 points of your chance to win" in said
            kinds.add(option.alternative.kind)
    assert kinds >= {"jobs", "tax", "forge", "building", "trade"}

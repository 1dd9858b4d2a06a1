"""A made-up analysis, for testing all that is around the real one."""

import re
from html import unescape
from typing import NamedTuple

from ploughshare.review import analysis
from ploughshare.review.report import Finding, Mark, Moon, Report, Stroke
from tests.support.rules import pinned

BRIEF = pinned(
    "calendar = { open_moons = 2, winter_moons = 0, mercy_moons = 0 }",
    "charter.years = 1\nhorn.enabled = false",
)
"""A Charter of two moons, so that the real analysis is quick."""
SAID = "You forged <b>ploughs</b> for Ann & Bo."


class Task(NamedTuple):
    key: str


def played(game, moons):
    until = game.view.turn + moons
    while game.view.turn < until and not game.over:
        game.go_on()
    return game


def text_of(page, name):
    inside = re.search(rf'<(\w+) id="{name}"[^>]*>(.*?)</\1>', page, re.S)[2]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", inside)).split())


def made_up(moons, progress=1):
    """The chance falls from a half by 1.3 points a moon."""
    marks = {2: (Mark("horn_held", "<i>The Gleaners</i>"), Mark("event", "Wolves"))}
    turns = range(1, moons + 1)
    graph = tuple(Moon(t, 0.5 - 0.013 * t, 0.0044, -0.0174, marks.get(t, ())) for t in turns)
    if progress < 1:
        return Report(progress, 0.5, graph)
    return Report(
        1,
        0.5,
        graph,
        weighed=True,
        findings=(Finding(tuple(turns)[-2:], "forge", 0.12, 0.05, 0.19, SAID),),
        afterwards=(Finding((1,), "tax", 0.04, 0.01, 0.07, "The tax was low.", "score"),),
        best=Finding((1,), "build", -0.06, -0.1, -0.02, "The smithy came early."),
        strokes=(Stroke(1, -0.2, "The hunt failed."),),
        summary="It was you.",
        notes=("Take it lightly.",),
    )


def make_up_analysis(monkeypatch):
    """It has one task a moon. Gives the list in which the keys of those done are noted."""
    done = []

    def due(course, results):
        return [Task(key) for key in map(str, range(len(course.events))) if key not in results]

    def work(_, task):
        done.append(task.key)
        return analysis.Result((0.5,))

    def report(course, results):
        return made_up(len(course.events), len(results) / len(course.events))

    for function in (due, work, report):
        monkeypatch.setattr(analysis, function.__name__, function)
    return done

"""A review as its callers see it: ask what is `due`, `work` at it, and `report` at any time."""

from collections.abc import Sequence
from itertools import pairwise

from ploughshare.review import fortune, sentences
from ploughshare.review.course import Course
from ploughshare.review.report import Finding, Measure, Moon, Report
from ploughshare.review.setting import setting
from ploughshare.review.tasks import Result, Results, Task, work
from ploughshare.review.weighing import LEAST_COST, Verdict, Weighing

__all__ = ["VERSION", "Result", "Results", "Task", "due", "report", "reviewed", "work"]

VERSION = 2
"""Raise it with any change that gives a task another result, so that kept reviews are dropped."""

_SHARES = {True: (0.02, 0.03, 0.25, 0.15, 0.4, 0.15), False: (0.3, 0.02, 0.2, 0.18, 0.3, 0)}
"""Of the whole work, roughly, for each stage: with a fitted value, and without."""
_STAGES = len(_SHARES[True])
_WEIGHED = 3
"""Stages, after which every decision has had its first look."""
_MOST_FINDINGS = 3


def due(course: Course, results: Results) -> list[Task]:
    """Those that can be worked at now, in any order. With none, the review is done."""
    return _first_undone(Weighing(course, results), results)[2]


def reviewed(course: Course) -> Report:
    """All the work at once, in this process."""
    results: dict[str, Result] = {}
    while tasks := due(course, results):
        results |= {task.key: work(course, task) for task in tasks}
    return report(course, results)


def report(course: Course, results: Results) -> Report:
    weighing = Weighing(course, results)
    stage, size, left = _first_undone(weighing, results)
    shares = _SHARES[weighing.is_fitted]
    progress = sum(shares[: stage + 1]) - shares[stage] * len(left) / size if left else 1
    if not weighing.chances:
        return Report(progress)
    verdicts = weighing.verdicts() if stage > _WEIGHED else []
    moons = _moons(weighing, verdicts)
    if stage < _WEIGHED:
        return Report(progress, weighing.chances[0], moons)
    findings, by_score = (_faults(course, verdicts, measure) for measure in ("chance", "score"))
    measure: Measure = "chance"
    if by_score and not findings and (weighing.chances[-1] < 0.5 or not weighing.is_fitted):
        measure, findings, by_score = "score", by_score, ()
    praised = [v for v in verdicts if v.case.sign < 0 and v.high < 0 and v.gain <= -LEAST_COST]
    return Report(
        progress,
        weighing.chances[0],
        moons,
        weighed=True,
        measure=measure,
        findings=findings,
        afterwards=by_score,
        best=_finding(course, praised[0]) if praised else None,
        strokes=fortune.strokes(course, moons),
        summary=sentences.summary(course, weighing.chances[0], moons, fitted=weighing.is_fitted),
        notes=sentences.notes(course, moons, fitted=weighing.is_fitted),
    )


def _first_undone(weighing: Weighing, results: Results) -> tuple[int, int, list[Task]]:
    """The stage's number, how many tasks it has, and those that are left."""
    for stage, tasks in enumerate(weighing.stages()):
        if left := [task for task in tasks if task.key not in results]:
            return stage, len(tasks), left
    return _STAGES, 0, []


def _moons(weighing: Weighing, verdicts: Sequence[Verdict]) -> tuple[Moon, ...]:
    course, judged, found = weighing.course, weighing.judgement(verdicts), []
    for at, (before, after) in enumerate(pairwise(weighing.chances)):
        turn = course.openings[at].turn
        judgement, marks = judged.get(turn, 0.0), fortune.marks(course, at)
        found.append(Moon(turn, after, after - before - judgement, judgement, marks))
    return tuple(found)


def _faults(course: Course, verdicts: Sequence[Verdict], measure: str) -> tuple[Finding, ...]:
    proved = [
        each
        for each in verdicts
        if each.case.sign > 0 and each.case.measure == measure
        if each.low > 0 and each.gain >= LEAST_COST
    ]
    proved.sort(key=lambda each: -each.gain)
    return tuple([_finding(course, each) for each in proved[:_MOST_FINDINGS]])


def _finding(course: Course, verdict: Verdict) -> Finding:
    others, words = verdict.case.others, sentences.finding(course, verdict)
    turns = tuple([each.turn for each in others])
    cost, low, high = verdict.gain, verdict.low, verdict.high
    shown = setting(course, verdict.case)
    return Finding(turns, others[0].kind, cost, low, high, words, verdict.case.measure, shown)

"""A review as a run of short steps, after any of which it can be stored and taken up again."""

import time
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import NamedTuple

from msgspec import msgpack

from ploughshare.review import analysis
from ploughshare.review.analysis import Result, Results, Task
from ploughshare.review.course import Course
from ploughshare.review.report import Report

Perform = Callable[[list[Task]], Iterable[Result]]


class Progress(NamedTuple):
    report: Report
    results: bytes
    """Encoded, so that a server that only stores them need not read them."""


def decoded(results: bytes) -> Results:
    return msgpack.decode(results, type=dict[str, Result])


def steps(
    course: Course, kept: Results, seconds: float, perform: Perform | None = None
) -> Generator[Progress]:
    """Goes on from `kept`. The clock decides only how often it reports, never what it finds."""
    results = dict(kept)
    perform = perform or partial(map, partial(analysis.work, course))
    until = time.monotonic() + seconds
    while tasks := analysis.due(course, results):
        for task, result in zip(tasks, perform(tasks), strict=True):
            results[task.key] = result
            if time.monotonic() >= until:
                yield _progress(course, results)
                until = time.monotonic() + seconds
    yield _progress(course, results)


def _progress(course: Course, results: Results) -> Progress:
    return Progress(analysis.report(course, results), msgpack.encode(results))

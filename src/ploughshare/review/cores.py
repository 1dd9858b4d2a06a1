"""A review's tasks, spread over this machine's cores."""

import pickle
import threading
import zlib
from collections.abc import Generator, Iterator
from functools import lru_cache, partial

from ploughshare.lab.workers import cores
from ploughshare.review import analysis
from ploughshare.review.analysis import Result, Results, Task
from ploughshare.review.course import Course
from ploughshare.review.steps import Progress, decoded, steps

_SECONDS = 1
"""Between two reports."""


def on_cores(course: Course, results: Results, jobs: int | None = None) -> Generator[Progress]:
    """Closing it ends the workers. Raises LabError if one dies."""
    # Workers take longer to start than the graph takes to draw.
    for first in steps(course, results, _SECONDS / 5):
        if first.report.moons:
            break
    yield first
    if first.report.progress >= 1:
        return
    packed, never = zlib.compress(pickle.dumps(course), 1), threading.Event()
    with cores(jobs) as workers:

        def perform(tasks: list[Task]) -> Iterator[Result]:
            return workers.results((partial(_work, packed, task) for task in tasks), never)

        yield from steps(course, decoded(first.results), _SECONDS, perform)


def _work(packed: bytes, task: Task) -> Result:
    return analysis.work(_unpacked(packed), task)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Course:
    """Once in each worker, so that what is worked out from its rules and states is remembered."""
    course: Course = pickle.loads(zlib.decompress(packed))
    return course

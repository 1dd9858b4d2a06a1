"""The app's long work: one run of each kind at a time, in whichever way this program can."""

import threading
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Literal

from flask import abort, current_app, request

from ploughshare.review.analysis import Results
from ploughshare.review.course import Course
from ploughshare.review.runs import News, Run, Stepped, Work
from ploughshare.review.steps import Progress, steps

Kind = Literal["review", "opinion"]
Start = Callable[[object, Work[Any], Callable[[Any], object]], Run[Any]]
Review = Callable[[Course, Results], Generator[Progress]]

STEP_SECONDS = 0.3
"""For which a browser works before it lets another tab's click in."""
_IN_A_BROWSER: Review = partial(steps, seconds=STEP_SECONDS)


class Runs:
    def __init__(self, start: Start = Stepped, review: Review = _IN_A_BROWSER) -> None:
        self._start, self.review = start, review
        self._latest: dict[Kind, Run[Any]] = {}
        self._starting = threading.Lock()

    def find(self, kind: Kind, subject: object) -> Run[Any] | None:
        run = self._latest.get(kind)
        return run if run and run.subject == subject else None

    def start(
        self,
        kind: Kind,
        subject: object,
        work: Work[News],
        keep: Callable[[News], object] = lambda _: None,
    ) -> None:
        """Unless it is running already. Another of its kind gives way."""
        with self._starting:
            if (last := self._latest.get(kind)) and last.is_running:
                if last.subject == subject:
                    return
                last.cancel()
            self._latest[kind] = self._start(subject, work, keep)


def runs() -> Runs:
    found: Runs = current_app.extensions["runs"]
    return found


def steer(run: Run[Any] | None, begin: Callable[[], object]) -> None:
    """Do to a page's run what its form asks."""
    match request.values.get("do", "begin"):
        case "begin":
            begin()
        case "step":
            if run:
                run.advance()
        case "cancel":
            if run:
                run.cancel()
        case _:
            abort(400, "The form must ask to begin, to take a step or to cancel.")

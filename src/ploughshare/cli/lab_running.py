"""Round every lab command: workers, a progress bar, Ctrl-C and plain errors."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ploughshare.bots import BotError
from ploughshare.cli.common import fail
from ploughshare.lab import workers
from ploughshare.lab.batch import Batch, tidy_seed
from ploughshare.lab.errors import LabError

_INTERRUPTED = 128 + signal.SIGINT


@contextmanager
def lab_errors() -> Iterator[None]:
    try:
        yield
    except (BotError, LabError) as error:
        fail(str(error))


@contextmanager
def running(
    seed: str, turns: int | None, jobs: int | None, scheduler: str | None
) -> Iterator[Batch]:
    if jobs is not None and scheduler is not None:
        raise LabError("Give --jobs or --scheduler, not both: a cluster has its own workers.")
    seed, console = tidy_seed(seed), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Starting", total=None)

    def progress(stage: str, done: int, total: int) -> None:
        (bar.update if done else bar.reset)(task, description=stage, completed=done, total=total)

    notify = partial(console.print, markup=False, highlight=False)
    pool = workers.cores(jobs) if scheduler is None else workers.cluster(scheduler, notify)
    with _stop_on_ctrl_c() as stop, pool as ready, bar:
        yield Batch(seed, turns, ready, progress, stop)


def leave(stopped: bool, when: str) -> None:
    if stopped:
        typer.echo(f"Partial result: stopped {when}.", err=True)
        raise typer.Exit(_INTERRUPTED)


@contextmanager
def _stop_on_ctrl_c() -> Iterator[threading.Event]:
    """The first Ctrl-C asks the batch to stop between games. A second one gives up at once."""
    stop = threading.Event()

    def ask(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)

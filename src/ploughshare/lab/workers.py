"""Where campaigns are played: in this process, on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from ploughshare import __version__
from ploughshare.bots import BotError
from ploughshare.lab.errors import LabError

_Result = TypeVar("_Result")
_AHEAD = 2
"""Tasks in hand for each worker: enough to keep it busy, and few enough to keep memory flat."""


class Workers:
    """With no executor, tasks run in this process."""

    def __init__(self, executor: Executor | None = None, ahead: int = 0) -> None:
        self._executor, self._ahead = executor, ahead
        self._in_hand: deque[Future[Any]] = deque()

    def results(
        self, tasks: Iterable[Callable[[], _Result]], stop: threading.Event
    ) -> Iterator[_Result]:
        """In the order of the tasks, whoever ran them, until `stop` is set."""
        if self._executor is None:
            for task in tasks:
                if stop.is_set():
                    return
                yield task()
            return
        waiting = iter(tasks)
        in_hand = self._in_hand = deque()
        while not stop.is_set():
            for task in islice(waiting, self._ahead - len(in_hand)):
                in_hand.append(self._executor.submit(_as_version, __version__, task))
            if not in_hand:
                return
            if wait([in_hand[0]], timeout=0.1).done or in_hand[0].cancelled():
                yield self._result(in_hand.popleft())

    def have_queued(self) -> bool:
        return not all(task.running() or task.done() for task in self._in_hand)

    def _result(self, done: Future[_Result]) -> _Result:
        return done.result()


class _Cluster(Workers):
    def _result(self, done: Future[_Result]) -> _Result:
        try:
            return done.result()
        except (BotError, LabError):
            raise
        except Exception as error:
            raise LabError(
                f"The cluster could not play the games ({type(error).__name__}: {error}). Its "
                f"scheduler must stay up, and it and every worker need Ploughshare {__version__}."
            ) from error


@contextmanager
def cores(jobs: int | None = None) -> Iterator[Workers]:
    """By default, one process for each core that this one may use."""
    if jobs == 1:
        yield Workers()
        return
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    jobs = jobs or cpu_count()
    pool = ProcessPoolExecutor(jobs, initializer=partial(_follow, os.getpid()))
    workers = Workers(pool, _AHEAD * jobs)
    try:
        with _deaf_to_ctrl_c():
            pool.submit(int)
        yield workers
    except BrokenExecutor as error:
        raise LabError("A worker process died, perhaps for want of memory.") from error
    finally:
        # Killed with tasks still queued, loky prints a traceback. It soon deals out so few.
        while workers.have_queued():
            time.sleep(0.01)
        pool.shutdown(kill_workers=True)


@contextmanager
def cluster(address: str, notify: Callable[[str], None]) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise LabError('A cluster needs Dask: pip install "ploughshare[cluster]".') from None
    connect: Callable[..., Any] = distributed.Client  # Its methods are not annotated.
    try:
        client = connect(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise LabError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            notify("The cluster has no workers yet. The games will wait for one.")
        # It may grow once it sees work, so it is never given only a little.
        yield _Cluster(client.get_executor(pure=False), 2 * _AHEAD * max(threads, 8))


def _as_version(version: str, task: Callable[[], _Result]) -> _Result:
    if version != __version__:
        raise LabError(f"A worker has Ploughshare {__version__}; install {version} on it.")
    return task()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Started in here, they leave it to us."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _follow(parent: int) -> None:
    """Make this worker end with its parent, even one that is killed outright."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()

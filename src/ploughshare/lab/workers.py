"""Where campaigns are played: in this process, on this machine's cores, or on a Dask cluster."""

import gc
import logging
import os
import re
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from ploughshare import __version__
from ploughshare.bots import BotError
from ploughshare.lab.errors import LabError

_Result = TypeVar("_Result")
_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\da-fA-F:]+\]):[1-9]\d{0,4}")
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
                yield in_hand.popleft().result()

    def have_queued(self) -> bool:
        return not all(task.running() or task.done() for task in self._in_hand)


class _Cluster(Workers):
    def __init__(self, executor: Executor, ahead: int, notify: Callable[[str], None]) -> None:
        super().__init__(executor, ahead)
        self._notify, self._has_played = notify, False

    def results(
        self, tasks: Iterable[Callable[[], _Result]], stop: threading.Event
    ) -> Iterator[_Result]:
        """A cluster that fails midway stops the batch, so that what it played is kept."""
        try:
            for result in super().results(tasks, stop):
                self._has_played = True
                yield result
        except (BotError, LabError):
            raise
        except Exception as error:
            cause = (
                f"The cluster could not play the games: {error!r}. Its scheduler must stay up, "
                f"and it and every worker need Ploughshare {__version__}."
            )
            if not self._has_played:
                raise LabError(cause) from error
            self._notify(cause)
            stop.set()


@contextmanager
def cores(jobs: int | None = None) -> Iterator[Workers]:
    """By default, one process for each core that this one may use."""
    if jobs == 1:
        yield Workers()
        return
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor  # type: ignore[import-untyped]

    jobs = jobs or cpu_count()
    lifeline, our_end = Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(lifeline,))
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
        our_end.close()
        lifeline.close()


@contextmanager
def cluster(address: str, notify: Callable[[str], None]) -> Iterator[Workers]:
    if not _ADDRESS.fullmatch(address):
        raise LabError(f"“{address[:80]}” is no scheduler’s address; write it as tcp://HOST:PORT.")
    try:
        import distributed
    except ImportError:
        raise LabError('A cluster needs Dask: in a clone, pip install ".[cluster]".') from None
    # It logs a traceback for each failure that is told here in a sentence.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = distributed.Client  # Its methods are not annotated.
    try:
        client = connect(address, timeout=5, set_as_default=False)
    except Exception as error:  # Dask has a different one for each way of failing.
        raise LabError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            notify("The cluster has no workers yet. The games will wait for one.")
        # It may grow once it sees work, so it is never given only a little.
        yield _Cluster(client.get_executor(pure=False), 2 * _AHEAD * max(threads, 8), notify)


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


def _start(lifeline: Connection) -> None:
    # Games leave few cycles, and a full search for them walks every rule set that is kept.
    gc.set_threshold(20_000)
    _follow(lifeline)


def _follow(lifeline: Connection) -> None:
    """Make this worker end with its parent, even one that is killed outright.

    The parent alone holds the pipe's other end, which every system closes when a process dies.
    The parent's id would not do: on Windows `os.getppid` never changes.
    """

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()

"""A run in a process of its own, at low priority, so that the server stays quick.

The server sends the work and reads its news, all pickled. It stops the work by closing the pipe,
as its own death would.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import IO

from ploughshare.lab.priority import at_low_priority
from ploughshare.review.runs import News, Run, Work


class Background(Run[News]):
    """Starts as it is made. `work` must pickle."""

    def __init__(self, subject: object, work: Work[News], keep: Callable[[News], object]) -> None:
        super().__init__(subject, keep)
        self.process = at_low_priority(__name__)
        threading.Thread(target=self._listen, args=(pickle.dumps(work),), daemon=True).start()

    def _listen(self, work: bytes) -> None:
        # A closed pipe is a BrokenPipeError, but on Windows a plain OSError.
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.process as process:
            assert process.stdin
            assert process.stdout
            with process.stdin as orders:
                orders.write(work)
            while (news := pickle.load(process.stdout)) and self.is_running:
                self._hear(news)
        if self.is_running and self.process.wait():
            self.failure = "Its process ended before the work was done."
        self.is_running = False


def serve(orders: IO[bytes], news: IO[bytes]) -> None:
    work: Work[object] = pickle.load(orders)
    with closing(work()) as steps:
        for step in steps:
            try:
                pickle.dump(step, news)
                news.flush()
            except OSError:
                # Or the exit would try to flush to it.
                os.dup2(os.open(os.devnull, os.O_WRONLY), news.fileno())
                return


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    serve(sys.stdin.buffer, sys.stdout.buffer)

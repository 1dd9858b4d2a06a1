"""A balance study in a process of its own, at low priority, so that a server stays quick.

The two take turns, in lines of JSON: the study tells its progress, and the server answers whether
to go on. With no answer it stops, so it also ends with the server. No thread waits on the study's
input meanwhile, since on Windows that hangs `import numpy` (numpy issue 24290).
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from ploughshare.bots import BotError
from ploughshare.lab import workers
from ploughshare.lab.balance import report
from ploughshare.lab.balance.findings import findings
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch
from ploughshare.lab.errors import LabError
from ploughshare.lab.priority import at_low_priority
from ploughshare.rules import ColonyRules
from ploughshare.saves.errors import SaveError


class Order(Struct, frozen=True):
    rules: ColonyRules
    games: int
    seed: str
    turns: int | None
    only: tuple[str, ...] = ()


class Playing(Struct, frozen=True, tag="playing", tag_field="state"):
    stage: str
    done: int = 0
    total: int = 0


class Reported(Struct, frozen=True, tag="reported", tag_field="state"):
    html: str
    partial: bool
    findings: dict[str, list[str]]


class Failed(Struct, frozen=True, tag="failed", tag_field="state"):
    cause: str


News = Playing | Reported | Failed


class Run:
    """Starts as it is made. `news` is the latest."""

    def __init__(self, order: Order, keep: Callable[[Reported], object] = lambda _: None) -> None:
        self.order, self._keep = order, keep
        self.unkept = ""
        """Why its report could not be stored, if it could not."""
        self.news: News = Playing("Starting")
        self.cancelled = False
        self._process = at_low_priority(__name__)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return isinstance(self.news, Playing)

    def cancel(self) -> None:
        """The study stops, and reports what it has."""
        self.cancelled = True

    def _hear(self, news: News) -> None:
        # Stored first, so that a report that has been shown is never lost.
        if isinstance(news, Reported):
            try:
                self._keep(news)
            except SaveError as error:
                self.unkept = str(error)
        self.news = news

    def _listen(self) -> None:
        reader: msgspec.json.Decoder[News] = msgspec.json.Decoder(News)
        # A closed pipe is a BrokenPipeError, but on Windows a plain OSError.
        with suppress(msgspec.DecodeError, OSError), self._process as process:
            _send(process.stdin, self.order)
            for line in process.stdout or ():
                self._hear(reader.decode(line))
                if self.is_running:
                    _send(process.stdin, not self.cancelled)
        if self.is_running:
            self.news = Failed("The study’s process ended before it could report.")


class _Server(threading.Event):
    """As the study sees it: a batch's `stop`, which asks the server each time it is looked at."""

    def __init__(self, answers: IO[bytes], news: IO[bytes]) -> None:
        super().__init__()
        self._answers, self._news, self._latest = answers, news, Playing("Starting")

    def progress(self, stage: str, done: int = 0, total: int = 0) -> None:
        self._latest = Playing(stage, done, total)
        self.tell(self._latest)
        if self._answers.readline().strip() != b"true":
            self.set()

    def is_set(self) -> bool:
        self.progress(*astuple(self._latest))
        return super().is_set()

    def tell(self, news: News) -> None:
        try:
            _send(self._news, news)
        except OSError:
            raise _ServerGone from None


class _ServerGone(Exception): ...


def _send(pipe: IO[bytes] | None, message: Order | News | bool) -> None:
    assert pipe
    pipe.write(msgspec.json.encode(message) + b"\n")
    pipe.flush()


def _study(order: Order, server: _Server) -> News:
    try:
        with workers.cores() as ready:
            batch = Batch(order.seed, order.turns, ready, server.progress, server)
            study = Study(batch, order.rules, order.games, order.only).run()
    except (BotError, LabError) as error:
        return Failed(str(error))
    server.progress("Drawing the report")
    return Reported(report.as_html(study), study.partial, findings(study))


def serve(orders: IO[bytes], news: IO[bytes]) -> None:
    """Play the study that the first line orders."""
    server = _Server(orders, news)
    server.tell(_study(msgspec.json.decode(orders.readline(), type=Order), server))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        serve(sys.stdin.buffer, sys.stdout.buffer)
    except _ServerGone:
        # Or the exit would try to flush to it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

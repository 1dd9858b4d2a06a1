"""A balance study in a process of its own, at low priority, so that a server stays quick.

The two talk in lines of JSON. Closing the study's input stops it, so it also ends with the server.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

import msgspec
from msgspec import Struct

from ploughshare.bots import BotError
from ploughshare.lab import workers
from ploughshare.lab.balance import report
from ploughshare.lab.balance.findings import findings
from ploughshare.lab.balance.study import Study
from ploughshare.lab.batch import Batch
from ploughshare.lab.errors import LabError
from ploughshare.rules import ColonyRules

NICENESS = 10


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

    def __init__(self, order: Order) -> None:
        self.order = order
        self.news: News = Playing("Starting")
        self.cancelled = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if hasattr(os, "setpriority"):
            ours = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, self._process.pid, ours + NICENESS)
        with suppress(BrokenPipeError):
            _send(self._process.stdin, order)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_running(self) -> bool:
        return isinstance(self.news, Playing)

    def cancel(self) -> None:
        """The study stops, and reports what it has."""
        self.cancelled = True
        with suppress(BrokenPipeError):
            assert self._process.stdin
            self._process.stdin.close()

    def _listen(self) -> None:
        reader: msgspec.json.Decoder[News] = msgspec.json.Decoder(News)
        with suppress(msgspec.DecodeError, BrokenPipeError), self._process as process:
            for line in process.stdout or ():
                self.news = reader.decode(line)
        if self.is_running:
            self.news = Failed("The study’s process ended before it could report.")


def _send(pipe: IO[bytes] | None, message: Order | News) -> None:
    assert pipe
    pipe.write(msgspec.json.encode(message) + b"\n")
    pipe.flush()


def _study(order: Order, stop: threading.Event) -> News:
    def progress(stage: str, done: int, total: int) -> None:
        _send(sys.stdout.buffer, Playing(stage, done, total))

    try:
        with workers.cores() as ready:
            batch = Batch(order.seed, order.turns, ready, progress, stop)
            study = Study(batch, order.rules, order.games, order.only).run()
    except (BotError, LabError) as error:
        return Failed(str(error))
    progress("Drawing the report", 0, 0)
    return Reported(report.as_html(study), study.partial, findings(study))


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    order = msgspec.json.decode(sys.stdin.buffer.readline(), type=Order)
    stop = threading.Event()

    def stop_when_input_closes() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop.set()

    threading.Thread(target=stop_when_input_closes, daemon=True).start()
    try:
        _send(sys.stdout.buffer, _study(order, stop))
    except BrokenPipeError:
        os._exit(0)  # The server has gone, and an ordinary exit would try to flush to it.


if __name__ == "__main__":
    _main()

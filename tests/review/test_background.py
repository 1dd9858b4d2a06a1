"""A child process imports this file, to find the work that it is given."""

import itertools
import os
import queue
import time
from pathlib import Path

import pytest

from ploughshare.review.background import Background


def priorities():
    for _ in range(2):
        yield [os.getpriority(os.PRIO_PROCESS, 0)]


def endless():
    for number in itertools.count(1):
        yield number
        time.sleep(0.01)


def dying():
    yield 1
    os._exit(9)


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


def ended(run):
    while run.is_running:
        time.sleep(0.01)
    return run


def test_all_its_news_is_kept_and_it_gives_way_to_the_server():
    kept = []
    run = ended(Background("", priorities, kept.append))
    assert kept == [[min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)]] * 2
    assert (run.news, run.failure) == (kept[-1], "")


def test_cancelling_ends_its_process_quietly(capfd):
    heard = queue.Queue()
    run = Background("", endless, heard.put)
    assert heard.get() == 1
    run.cancel()
    assert run.process.wait() == 0
    assert not run.failure
    assert not capfd.readouterr().err


def test_a_process_that_dies_is_a_failure_and_its_news_stays():
    run = ended(Background("", dying, int))
    assert run.news == 1
    assert "ended before" in run.failure

"""A real Dask cluster on loopback."""

import io
import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from ploughshare.lab import workers
from ploughshare.lab.batch import Batch
from ploughshare.lab.errors import LabError
from ploughshare.lab.game_record import Player
from ploughshare.lab.simulate import simulate, summary
from ploughshare.rules import shipped
from tests.support.command_line import run

GAMES = 700


def played(batch, games):
    file = io.StringIO()
    return summary(
        simulate(batch, Player(shipped("charter"), "random"), games, file)
    ), file.getvalue()


def test_a_cluster_gives_the_same_result_though_a_worker_is_killed():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster) as client:
        address = cluster.scheduler_address
        victim, *_ = client.run(os.getpid).values()
        killed_at = []

        def kill_midway(stage, done, total):
            if done >= 64 and not killed_at:
                os.kill(victim, signal.SIGKILL)
                killed_at.append(done)

        with workers.cluster(address, print) as theirs:
            result = played(Batch(turns=3, workers=theirs, progress=kill_midway), GAMES)
        assert killed_at[0] < GAMES
        assert result == played(Batch(turns=3), GAMES)

        told = run("simulate --bot random --turns 3 --games 20 --json --scheduler", address)
        assert json.loads(told.stdout).items() >= played(Batch(turns=3), 20)[0].items()


def test_a_cluster_that_fails_keeps_what_it_played():
    def lost():
        raise ConnectionError

    notices, stop = [], threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(LabError, match="could not play"):
            list(workers._Cluster(pool, 2, notices.append).results([lost], stop))
        assert list(workers._Cluster(pool, 2, notices.append).results([int, lost], stop)) == [0]
    assert stop.is_set()
    assert len(notices) == 1

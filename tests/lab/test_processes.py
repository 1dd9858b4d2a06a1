"""The lab's processes end with their parent, by means that Windows has too."""

import io
import os
import pickle
import subprocess
import sys
import threading

import msgspec

from ploughshare.lab.balance import background
from ploughshare.lab.game_record import Player
from tests.support.rules import CHARTER, TABLETOP

ORDER = msgspec.json.encode(background.Order(CHARTER, 100_000, "1", 2)) + b"\n"
PARENT = """
import os, threading, time
from ploughshare.lab import workers

with workers.cores(2) as ready:
    print(*ready.results([lambda: os.getppid()], threading.Event()), flush=True)
    time.sleep(600)
"""


def test_workers_end_with_a_killed_parent_whose_id_never_changes(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os\nos.getppid = lambda: 7")
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    told = parent.stdout.readline()
    parent.kill()
    # The workers share its output, which therefore ends only when they all have.
    assert (told, parent.communicate(timeout=60)[0]) == (b"7\n", b"")


def test_a_study_ends_quietly_when_its_server_has_gone():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", background.__name__], **pipes) as study:
        study.stdin.write(ORDER + b"true\n" * 5)
        study.stdin.close()
        assert b"playing" in study.stdout.readline()
        study.stdout.close()
        assert (study.stderr.read(), study.wait()) == (b"", 0)


def test_a_study_reads_its_input_only_in_its_main_thread_and_for_an_answer_that_is_due():
    news, reads = io.BytesIO(), []

    class Orders(io.BytesIO):
        def readline(self):
            reads.append((threading.current_thread(), news.getvalue().count(b"\n")))
            return super().readline()

    background.serve(Orders(ORDER + b"true\nfalse\n"), news)
    assert reads == [(threading.current_thread(), told) for told in range(len(reads))]
    last = msgspec.json.decode(news.getvalue().splitlines()[-1], type=background.News)
    assert last.partial


def test_a_worker_keeps_one_copy_of_rules_that_it_is_sent_again():
    players = [Player(CHARTER), Player(CHARTER, without="job:hunter"), Player(TABLETOP)]
    one, other, third = received = [pickle.loads(pickle.dumps(each)) for each in players]
    assert received == players
    assert one.rules is other.rules is not third.rules

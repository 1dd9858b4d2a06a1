"""The real server, on loopback: how many it serves at once, and how much it takes in."""

import re
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import pytest

from ploughshare.play import Saves
from ploughshare.playtest.files import exchange
from ploughshare.playtest.files.importing import import_files
from ploughshare.playtest.store import Studies
from ploughshare.web.serving.bodies import LARGEST, TESTERS
from tests.support.server import Server
from tests.support.studies import a_study, made_up

# As macOS starts a program.
WITH_FEW_FILES = """
import resource
from ploughshare.cli import main
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
main()
"""


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    start = ("-m", "ploughshare") if sys.platform == "win32" else ("-c", WITH_FEW_FILES)
    data = tmp_path_factory.mktemp("data")
    with Server(data, "--locked", command=(sys.executable, *start)) as running:
        yield running


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=15))


def owners_cookie(server):
    key = re.search(r"key=(\S+)", server.greeting)[1]
    return {"Cookie": f"owner-{server.port}={key}"}


def test_74_testers_with_six_connections_each_are_all_answered(locked):
    with ExitStack() as held:
        for _ in range(74 * 6):
            connection = held.enter_context(connect(locked))
            connection.request("GET", "/static/icon.svg")
            assert connection.getresponse().read().startswith(b"<svg")


@pytest.mark.parametrize(
    ("path", "as_owner", "size", "limit"),
    [
        ("/playtest/join/abc", False, TESTERS + 1, "64 KB"),
        ("/playtest/join/abc", True, TESTERS + 1, "64 KB"),
        ("/import", False, TESTERS + 1, "64 KB"),
        ("/nowhere", False, TESTERS + 1, "64 KB"),
        ("/import", True, LARGEST, "MB"),
    ],
)
@pytest.mark.parametrize("asking", [{}, {"Expect": "100-continue"}])
def test_too_much_is_refused_before_it_is_sent(locked, path, as_owner, size, limit, asking):
    headers = {"Content-Length": size} | asking | (owners_cookie(locked) if as_owner else {})
    with connect(locked) as connection:
        connection.request("POST", path, headers=headers)
        answer = connection.getresponse()
        assert answer.status == 413
        assert f"{limit}. Nothing was done." in answer.read().decode()


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(locked):
    with connect(locked) as connection:
        connection.request("POST", "/playtest/join/abc", headers={"Transfer-Encoding": "chunked"})
        opening = b"%x\r\n" % (2 * TESTERS)
        connection.send(opening.ljust(TESTERS + 1, b"a"))
        assert connection.getresponse().status == 413


@pytest.mark.parametrize(
    ("path", "size", "status"), [("/playtest/join/abc", TESTERS, 404), ("/games", 4 * TESTERS, 303)]
)
def test_what_is_within_its_limit_reaches_the_app(locked, path, size, status):
    headers = {"Content-Type": "application/x-www-form-urlencoded"} | owners_cookie(locked)
    with connect(locked) as connection:
        connection.request("POST", path, "padding=".ljust(size, "a"), headers)
        assert connection.getresponse().status == status


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's memory")
def test_a_report_that_finds_no_memory_leaves_the_server_up(tmp_path, monkeypatch):
    import resource

    def get(path):
        with connect(server) as connection:
            connection.request("GET", path)
            return connection.getresponse().read().decode()

    records = made_up(study := a_study(), 6, lambda person, before, _: 1 + person * before)
    with Saves(tmp_path) as saves:
        import_files(Studies(saves.database), [("a.json", BytesIO(exchange.as_json(records)))])
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with Server(tmp_path) as server:
        assert "Found" in get("/")
        pages = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[0])
        # Room to load OpenBLAS, but not for its threads.
        most = pages * resource.getpagesize() + 55 * 2**20
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (most, most))
        assert "too little memory" in get(f"/lab/studies/{study.id}/report")
        assert "Found" in get("/")

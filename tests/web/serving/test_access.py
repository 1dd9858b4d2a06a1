"""The guard, asked by Flask's test client: no request here leaves the process."""

import re
from importlib import import_module
from unittest.mock import MagicMock

import pytest
from typer.testing import CliRunner

from ploughshare import cli
from ploughshare.playtest.store import Studies
from ploughshare.web.app import create_app
from ploughshare.web.art.sprites import STATIC
from ploughshare.web.lab import balance as balance_lab
from ploughshare.web.serving.access import SHARED_AT
from ploughshare.web.serving.context import TESTERS_PAGES
from tests.support.studies import a_study

KEY = "the-owners-key"


@pytest.fixture
def local(saves):
    return create_app(saves).test_client()


@pytest.fixture
def shared(saves):
    app = create_app(saves, KEY)
    app.config[SHARED_AT] = "http://workshop.example:8713"
    return app.test_client()


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_network"),
    [
        ("localhost:8713", 200, 403),
        ("127.0.0.1:8713", 200, 403),
        ("[::1]:8713", 200, 403),
        ("192.0.2.7:8713", 400, 403),
        ("workshop.example:8713", 400, 403),
        ("rebound.example:8713", 400, 400),
        ("127.0.0.1.rebound.example", 400, 400),
    ],
)
def test_only_our_own_names_are_answered(local, shared, host, on_loopback, on_network):
    assert local.get("/", headers={"Host": host}).status_code == on_loopback
    assert shared.get("/", headers={"Host": host}).status_code == on_network


@pytest.mark.parametrize(
    ("headers", "games"),
    [
        ({}, 1),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 1),
        ({"Origin": "http://other.example"}, 0),
        ({"Origin": "http://localhost:9000"}, 0),
        ({"Origin": "null"}, 0),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"}, 0),
    ],
)
def test_another_site_gives_no_command(local, saves, headers, games):
    assert local.post("/games", headers=headers).status_code == (303 if games else 403)
    assert len(saves.games()) == games


@pytest.mark.parametrize(("use", "status"), [("document", 200), ("script", 403), ("iframe", 403)])
def test_another_site_may_link_here_but_not_read(local, use, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
    assert local.get("/", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/page.js"])
def test_every_answer_has_the_policy(local, path):
    with local.get(path) as answer:
        assert "default-src 'self';" in answer.headers["Content-Security-Policy"]
        assert "unsafe" not in answer.headers["Content-Security-Policy"]
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_static_files_have_their_types_whatever_the_system_says(local, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda name: ("text/plain", None))
    types = {}
    for path in STATIC.rglob("*.*"):
        with local.get(f"/static/{path.relative_to(STATIC).as_posix()}") as answer:
            types[path.suffix] = answer.mimetype
    assert types == {
        ".css": "text/css",
        ".js": "text/javascript",
        ".png": "image/png",
        ".svg": "image/svg+xml",
    }


def test_a_report_keeps_its_own_policy(local, saves):
    Studies(saves.database).create(study := a_study())
    policy = local.get(f"/lab/studies/{study.id}/report").headers["Content-Security-Policy"]
    assert "style-src 'unsafe-inline'" in policy
    assert "script" not in policy


def statuses(client):
    """Each route, with its answer to each method that it takes."""
    for rule in client.application.url_map.iter_rules():
        path = re.sub(r"<[^>]+>", "1", re.sub(r"<any\((\w+)[^>]+>", r"\1", rule.rule))
        for method in rule.methods - {"OPTIONS"}:
            # The Muster's pages would otherwise solve a game and draw its charts.
            yield rule.rule, client.open(path, method=method, query_string="life=x").status_code


def test_with_the_key_every_route_answers_as_it_does_on_loopback(local, shared, monkeypatch):
    monkeypatch.setattr(balance_lab, "Run", MagicMock())
    shared.get(f"/?key={KEY}")
    answers = sorted(statuses(shared))
    assert [(rule, status) for rule, status in answers if status == 403 or status >= 500] == []
    assert answers == sorted(statuses(local))


def test_without_the_key_every_route_is_shut_but_static_files_and_testers_links(shared):
    unlocked = {rule for rule, status in statuses(shared) if status != 403}
    assert unlocked == {
        "/static/<path:filename>",
        "/art/<edition>/<name>.svg",
        "/playtest/join/<invitation>",
        "/playtest/<token>",
        "/playtest/<token>/horn",
        *(f"/playtest/<token>/game{path}" for path, _ in TESTERS_PAGES.values()),
        "/preferences",
    }


def test_the_key_is_given_once_and_leaves_the_address(shared):
    for wrong in ("", "the-owners-ke", "ключ"):
        assert shared.get("/lab", query_string={"key": wrong}).status_code == 403
    answer = shared.get(f"/lab?key={KEY}&tab=1")
    assert answer.location == "http://localhost/lab?tab=1"
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert shared.get("/").status_code == 200


def test_a_studys_link_is_one_that_other_machines_can_use(local, shared, saves):
    Studies(saves.database).create(study := a_study())
    path = f"/lab/studies/{study.id}"
    page = shared.get(f"{path}?key={KEY}", follow_redirects=True).text
    assert 'href="http://workshop.example:8713/playtest/join/' in page
    assert KEY not in page
    assert "on this machine only" in local.get(path).text


@pytest.mark.parametrize(
    ("host", "bound", "name"),
    [
        ("0.0.0.0", "0.0.0.0", "192.0.2.7"),
        ("::", "::", "192.0.2.7"),
        ("workshop.example", "192.0.2.9", "workshop.example"),
        ("2001:db8::7", "2001:db8::7", "[2001:db8::7]"),
        ("localhost", "127.0.0.1", "127.0.0.1"),
    ],
)
def test_the_printed_link_names_an_address_that_works(monkeypatch, host, bound, name):
    serve = import_module("ploughshare.cli.serve")
    monkeypatch.setattr(serve, "_own_addresses", lambda: ["127.0.0.1", "169.254.0.7", "192.0.2.7"])
    assert serve.name_for_browsers(host, bound) == name


def test_serving_beyond_loopback_locks_the_app_with_the_key_that_is_printed(monkeypatch, tmp_path):
    serve, listener, create_server = (
        import_module("ploughshare.cli.serve"),
        MagicMock(),
        MagicMock(),
    )
    listener.__enter__().getsockname.return_value = ("192.0.2.7", 8713)
    monkeypatch.setattr(serve, "_listen", lambda host, port: listener)
    monkeypatch.setattr("waitress.server.create_server", create_server)
    options = ["--host", "192.0.2.7", "--no-browser", "--data", str(tmp_path)]
    printed = CliRunner().invoke(cli.app, ["serve", *options]).output
    key = re.search(r"http://192\.0\.2\.7:8713/\?key=(\S{20,})", printed)[1]
    (app,) = create_server.call_args.args
    assert app.config[SHARED_AT] == "http://192.0.2.7:8713"
    assert app.test_client().get("/lab").status_code == 403
    assert app.test_client().get(f"/lab?key={key}").status_code == 303

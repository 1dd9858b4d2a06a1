"""Balance reports outlast the server."""

import time

from ploughshare.lab.balance.background import Order, Reported
from ploughshare.lab.balance.shelf import Shelf
from ploughshare.play import Saves
from ploughshare.rules import shipped
from ploughshare.web.app import create_app


def test_a_report_is_there_after_a_restart_and_links_back(tmp_path):
    with Saves(tmp_path) as saves:
        client = create_app(saves).test_client()
        form = {"games": "10", "turns": "1", "only": "building:smithy", "seed": "<b>"}
        address = client.post("/lab/balance", data=form).location
        while "data-watch" in client.get(address).text:
            time.sleep(0.1)
        file = client.get(f"{address}/report?download=1").text
    with Saves(tmp_path) as saves:
        client = create_app(saves).test_client()
        assert "seed <bdi>&lt;b&gt;</bdi>, 10 games" in client.get("/lab/balance").text
        assert "Read the report" in client.get(address).text
        assert (
            f'<a href="/lab">Lab</a> · <a href="{address}">' in client.get(f"{address}/report").text
        )
        assert client.get(f"{address}/report?download=1").text == file
        assert "<nav" not in file
        client.post(f"{address}/delete")
        assert client.get(address).status_code == 404


def test_a_damaged_report_says_so(client, saves):
    Shelf(saves.database).keep("a", Order(shipped("charter"), 10, "1", 1), Reported("7", False, {}))
    with saves.database.writing() as db:
        db.execute("UPDATE balance_reports SET report = CAST(replace(report, '7', '8') AS BLOB)")
    assert "A damaged report" in client.get("/lab/balance").text
    assert "not as it was written" in client.get("/lab/balance/a/report").text

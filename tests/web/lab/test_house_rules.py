"""The house rules form and the balance lab's pages, without a browser."""

import html
import io
import os
import re
import time

import pytest

from ploughshare.lab.balance.background import Failed, Order, Run
from ploughshare.rules import parse_rules, shipped
from ploughshare.web.lab import rules_form


def said(response):
    return html.unescape(re.sub("<[^>]+>", "", response.text))


def then(client, address, **form):
    response = client.post(address, data=form)
    assert response.status_code == 303, said(response)
    return response.location.partition("#")[0]


def downloaded(client, address):
    return parse_rules(client.post(address, data={"use": "download"}).data)


def test_every_part_of_the_rules_has_its_fields(client):
    for name in ("tabletop", "muster"):
        parts = rules_form.parts(shipped(name))
        for part in {rules_form.list_of(each) or each: each for each in parts}.values():
            assert f'name="{part}.' in client.get(f"/lab/rules?rules={name}&part={part}").text


def test_edits_add_up_across_parts_and_reach_the_game(client, saves):
    address = then(client, "/lab/rules?part=horn", part="buildings", **{"horn.sides": "8"})
    address = then(client, address, entry="Deep well")
    address = then(client, address, **{"buildings.deep_well.effects.brigade": "true"})
    address = then(client, then(client, address, part="buildings.church"), remove="1")
    rules = downloaded(client, address)
    assert (rules.name, rules.horn.sides) == ("house rules", 8)
    assert rules.buildings["deep_well"].effects.brigade
    assert "church" not in rules.buildings
    assert "horn.sides68" in said(client.get(address))
    game = then(client, address, use="play")
    assert saves.open(game.rpartition("/")[2]).rules == rules


def test_a_muster_is_started_or_solved_with_house_rules(client, saves):
    address = then(client, "/lab/rules?rules=muster", **{"muster.iron": "4"})
    assert saves.open(then(client, address, use="play").rpartition("/")[2]).rules.iron == 4
    assert "iron=4" in then(client, address, use="study")


def test_a_mistake_keeps_all_that_was_typed(client):
    typed = {"horn.sides": "<eight>", "horn.moon": "1d99", "horn.dice": "3"}
    response = client.post("/lab/rules?part=horn", data=typed)
    assert response.status_code == 422
    assert response.text.count('aria-invalid="true"') == 2
    assert all(f'value="{html.escape(text)}"' in response.text for text in typed.values())


def load(client, content):
    return client.post("/lab/rules/load", data={"file": (io.BytesIO(content), "Jörg.toml")})


def test_a_file_is_loaded_or_offered_for_mending(client):
    address = load(client, 'extends = "tabletop"\r\n'.encode("utf-16")).location
    assert downloaded(client, address).name == "Jörg"
    assert "a circle of trades gains" in said(client.get(address))
    faulty = load(client, b"start.stores.lumbar = 3")
    assert "did you mean lumber" in said(faulty)
    assert ">\nstart.stores.lumbar = 3</textarea>" in faulty.text


@pytest.mark.parametrize("content", [b"\x89PNG\0\xff\x81", b"#" * 480_000, b"format = 99", b"\0"])
def test_what_is_no_rules_file_is_refused(client, content):
    answer = load(client, content)
    assert answer.status_code == 422
    assert re.search("Nothing was changed|1 fault", said(answer))


@pytest.mark.parametrize(
    ("address", "form", "status", "cause"),
    [
        ("/lab/rules?draft=eJwr", None, 400, "cut short"),
        ("/lab/rules?draft=é", None, 400, "cut short"),
        ("/lab/rules?rules=pyproject.toml", None, 422, "no rule set"),
        ("/lab/rules/load", {}, 422, "choose a rules file"),
        ("/lab/rules?part=buildings.road", {"remove": "1"}, 422, "no building road"),
        ("/lab/rules?part=buildings", {"entry": "Inn"}, 422, "not in use"),
        ("/lab/balance?rules=muster", None, 422, "solved exactly"),
        ("/lab/balance", {"games": "many"}, 422, "whole number"),
        ("/lab/balance", {"games": "3"}, 422, "from 10"),
        ("/lab/balance/gone", None, 404, "no such study"),
        ("/lab/balance/games", {"bot": "os:getcwd"}, 422, "a bot of your own"),
        ("/lab/balance/games", {"number": "0"}, 422, "from 1"),
    ],
)
def test_bad_input_names_its_cause(client, address, form, status, cause):
    response = client.get(address) if form is None else client.post(address, data=form)
    assert response.status_code == status
    assert cause in said(response)


def test_any_simulated_game_opens(client, saves):
    game = then(client, "/lab/balance/games?rules=tabletop", bot="random", number="9", until="2")
    assert client.get(game).status_code == 200
    assert saves.open(game.rpartition("/")[2]).view.turn == 3


def test_one_study_runs_at_a_time_until_it_is_cancelled(client):
    address = then(client, "/lab/balance", games="100000")
    try:
        assert then(client, "/lab/balance", games="100000") == address
        assert "A study is running" in said(client.post("/lab/balance"))
        assert client.get(f"{address}/report").status_code == 409
    finally:
        then(client, f"{address}/cancel")
    while "data-watch" in client.get(address).text:
        time.sleep(0.1)
    assert "Partial." in said(client.get(f"{address}/report?download=1"))


def test_a_study_runs_at_low_priority_and_tells_why_it_failed():
    run = Run(Order(shipped("charter"), 10, "1", None, ("building:castle",)))
    theirs, ours = (os.getpriority(os.PRIO_PROCESS, pid) for pid in (run._process.pid, 0))
    assert theirs == min(ours + 10, 19)
    while run.is_running:
        time.sleep(0.1)
    assert isinstance(run.news, Failed)
    assert "building:castle" in run.news.cause


def test_a_study_whose_process_dies_says_so():
    run = Run(Order(shipped("charter"), 10, "1", None, ()))
    run._process.kill()
    while run.is_running:
        time.sleep(0.02)
    assert "ended before it could report" in run.news.cause

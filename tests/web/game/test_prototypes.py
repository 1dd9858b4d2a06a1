"""The Muster's prototypes on the pages: play, the list of games, the verdict and the sheets."""

import html
import re

import pytest

from ploughshare.rules import PrototypeRules, parse_rules, shipped_for
from ploughshare.web.lab import drafts
from tests.muster.prototypes.search import EXAMPLE


def press(client, address, **typed):
    page = client.get(address).text
    shown = dict(
        re.findall(r'<input type="(?:number|hidden)"[^>]* name="([^"]+)" value="([^"]*)"', page)
    )
    return client.post(address, data=shown | {"next": "1"} | typed, follow_redirects=True)


@pytest.mark.parametrize("name", shipped_for(PrototypeRules))
def test_each_set_is_played_to_its_record_and_listed_with_it(client, name):
    address = client.post(
        "/games", data={"game": "muster", "muster_rules": name, "seed": "4"}
    ).location
    crews = {"woodcutters": "1", "burners": "2"}
    page = press(client, address, spears="1", **crews)
    while 'id="ending"' not in page.text:
        assert page.status_code == 200
        page = press(client, address)
    harvest = re.search(r'id="harvest">([^<]+)', page.text)[1].replace("-", "−")
    listed = client.get("/").text
    assert f"Harvest {harvest}, " in listed
    assert re.search(r'"played">\d+ \w+ \d{4}<', listed)
    assert "your season was worth" in client.get(f"{address}/hindsight").text
    assert "record sheet" in client.get(f"/lab/prototypes/sheets?rules={name}").text


def test_a_refused_order_comes_back_as_it_was_typed(client):
    address = client.post("/lab/prototypes/play?rules=shields-and-mail").location
    page = press(client, address, spears="1", **{"gear-mail": "1"})
    assert page.status_code == 422
    assert "That takes 4 iron, and you have only 3." in page.text
    assert 'name="gear-mail" value="1"' in page.text


def test_a_draft_has_a_verdict_and_its_words_stay_text(client):
    query = drafts.address_of(parse_rules(EXAMPLE.replace("riders", "<i>riders")))
    for path in ("", "/report.html", "/sheets"):
        page = client.get(f"/lab/prototypes{path}", query_string=query).text
        assert "<i>riders" in html.unescape(page).lower()
        assert "<i>riders" not in page.lower()
    page = client.get("/lab/prototypes", query_string=query).text
    assert "which is worth 10.13" in page
    assert re.findall('id="finding-addition-(\\w+)', page) == ["forge_limit", "raids", "gear"]


@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        ("/lab/prototypes?rules=slow-forge&life=x", 422, "not a price for a life"),
        ("/lab/prototypes/report.html?rules=slow-forge&life=x", 422, "not a price for a life"),
        ("/lab/prototypes?rules=charter", 404, "for a colony"),
        ("/lab/muster?iron=1d4", 422, "dice make a prototype"),
        ("/lab/prototypes/sheets?rules=pay-at-horn", 200, "costs one plough"),
        ("/lab/rules?rules=all-additions", 200, "forge_limit"),
    ],
)
def test_other_addresses(client, address, status, said):
    page = client.get(address)
    assert (page.status_code, said in page.text) == (status, True)

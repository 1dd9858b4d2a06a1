"""The Python half of the site, under this Python, with a list in place of the browser's storage."""

import gzip
import re
from functools import partial
from html import unescape
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from flask import url_for
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from ploughshare.play import Saves
from ploughshare.review.steps import steps
from ploughshare.roster import workbooks
from ploughshare.rules import parse_rules, shipped
from ploughshare.site.answering import BLOCK, Site
from ploughshare.web.links import link_to
from tests.support.crawling import Page
from tests.support.reviews import make_up_analysis, played
from tests.support.workbooks import as_xlsx

ADDRESS, PLAY = "https://example.test/a/b/", "/a/b/play"
FIXTURES = Path(__file__).parents[1] / "fixtures"


class Tab:
    def __init__(self, image=b""):
        self.site, self.cookies = Site(ADDRESS), ""
        self.blocks = {at // BLOCK: image[at : at + BLOCK] for at in range(0, len(image), BLOCK)}
        self.reload()

    def reload(self):
        self.site.load(block for _, block in sorted(self.blocks.items()))

    def ask(self, path, body=None, kind="application/x-www-form-urlencoded"):
        body = urlencode(body).encode() if isinstance(body, dict) else body
        method, headers = "GET" if body is None else "POST", {"content-type": kind}
        given = self.site.answer(method, path, headers, body or b"", self.cookies)
        self.blocks.update(given.get("blocks", ()))
        self.cookies = given.get("cookies", self.cookies)
        return given

    def text(self, path):
        return self.ask(path)["body"].decode()

    def sent_to(self, path, form):
        place = self.ask(path, form)["headers"]["Location"]
        assert place.startswith(f"{PLAY}/")
        return place.removeprefix(PLAY)

    @property
    def saves(self):
        return self.site.app.extensions["saves"]


def test_the_blocks_hold_every_move_and_a_look_writes_none():
    tab = Tab()
    game = tab.sent_to("/games", {"rules": "frontier"})
    moved = tab.ask(game, {"revision": 0, "next": 1})
    assert 0 < len(moved["blocks"]) < moved["count"]
    assert tab.ask(game)["blocks"] == []
    tab.reload()
    assert tab.saves.open(game.rpartition("/")[2]).revision == 1


def test_a_move_does_not_store_the_games_rules_again():
    tab = Tab()
    game = tab.sent_to("/games", {"rules": "frontier", "seed": "1"})
    moves = [{"revision": n, "crew-builder": 1 - n % 2} for n in range(12)]
    stored = [len(tab.ask(game, move)["blocks"]) for move in moves]
    # The rules are nine blocks. SQLite takes no room for a 0 or a 1, so the row grows at first.
    assert 0 < min(stored) <= max(stored[4:]) <= 4


def test_every_link_and_form_stays_under_the_sites_path():
    tab = Tab()
    forms = [{"rules": "frontier"}, {"game": "muster"}]
    waiting = ["/", *(tab.sent_to("/games", form) for form in forms)]
    waiting.append(f"/games/{tab.saves.found_at_table().id}")
    routes, seen = tab.site.app.url_map.bind(""), set()
    for path in waiting:  # grows
        given = tab.ask(path)
        assert given["status"] < 500, path
        for ask in Page(PLAY + path, given["body"].decode(errors="replace")).asks:
            if ask.url.startswith(("/static/", "/a/b/art/")):
                continue
            assert ask.url.startswith(f"{PLAY}/"), (path, ask.url)
            within = ask.url.removeprefix(PLAY)
            endpoint, values = routes.match(urlsplit(within).path, ask.method)
            if ask.method == "GET" and (endpoint, values.get("game_id")) not in seen:
                seen.add((endpoint, values.get("game_id")))
                waiting += [within] * (not endpoint.startswith("prototypes."))
    assert {"installed_only", "house_rules.show", "lobby.back_up"} <= {name for name, _ in seen}


def test_the_balance_lab_says_where_it_is():
    tab = Tab()
    with tab.site.app.test_request_context():
        assert url_for("balance_lab.front", rules="charter") == "/lab/balance"
    for path in ("/lab/balance", "/lab/studies", "/lab/studies/abc/report"):
        assert "pipx install" in tab.text(path)


def test_preferences_are_kept_and_lead_back():
    tab = Tab()
    for choice in ({"theme": "paper"}, {"keys": "off"}, {"theme": "lamplit"}):
        assert tab.sent_to("/preferences", choice | {"back": f"{PLAY}/lab"}) == "/lab"
    assert 'data-theme="lamplit" data-keys="off"' in tab.text("/")


def test_saves_of_an_older_format_are_migrated():
    with Saves() as empty:
        present = empty.database.image()[60:64]
    image = bytearray(gzip.decompress((FIXTURES / "format-1/ploughshare.sqlite3.gz").read_bytes()))
    image[18:20] = b"\1\1"  # As a browser keeps it, with no log.
    tab = Tab(bytes(image))
    games = tab.saves.games()
    assert games
    assert not [each for each in games if each.damaged]
    tab.sent_to(f"/games/{games[0].id}/rename", {"name": "Kept"})
    assert tab.blocks[0][60:64] == present != image[60:64]
    tab.reload()
    assert tab.saves.open(games[0].id).name == "Kept"


def test_saves_that_cannot_be_opened_are_left_alone_and_can_be_downloaded():
    with Saves() as saves:
        saves.start_muster()
        image = saves.database.image()
    for spoiled in (image[:60] + b"\0\0\0\x63" + image[64:], b"no database" * 99):
        tab = Tab(spoiled)
        given = tab.ask("/games", {"game": "muster"})
        assert (given["status"], given["blocks"]) == (503, [])
        assert b"cannot be opened" in given["body"]
        assert tab.ask("/database")["body"] == spoiled


@pytest.mark.parametrize(
    ("died", "late", "shown"),
    [(False, False, "Ada"), (True, False, "too large, or damaged"), (True, True, "20 seconds")],
)
def test_a_workbook_is_handed_out_and_the_request_made_again(died, late, shown):
    tab, book = Tab(), as_xlsx([["Name"], ["Ada"]])
    form = next(ask for ask in Page(f"{PLAY}/table", tab.text("/table")).asks if ask.files)
    file = FileStorage(BytesIO(book), filename="band.xlsx")
    fields = {name: values[0] for name, values in form.fields if values and name != "found"}
    boundary, body = encode_multipart(fields | {"roster-file": file})
    request = form.url.removeprefix(PLAY), body, f'multipart/form-data; boundary="{boundary}"'
    assert tab.ask(*request)["workbook"]["content"] == book
    tab.site.take_workbook(book, b"" if died else workbooks.run_apart(book), late)
    assert shown in tab.ask(*request)["body"].decode()


HOUSE_RULES = 'name = "<zz>ours"\nextends = "{}"\n'


@pytest.mark.parametrize(
    "text", [None, *(HOUSE_RULES.format(each) for each in ("gentle", "frontier", "wild-raid"))]
)
def test_a_link_founds_the_same_game(text):
    rules, tab = parse_rules(text) if text else shipped("frontier"), Tab()
    begin = tab.saves.start_muster if "wild" in (text or "") else tab.saves.found_colony
    game = begin(seed="Ünter & <zz>#1", rules=rules)
    with tab.site.app.app_context():
        site, _, path = link_to(game.rules, "Ünter & <zz>#1").partition("#")
    friend = Tab()
    assert site == ADDRESS
    assert "<zz>" not in friend.text(path)
    assert not friend.saves.games()
    same = friend.saves.open(friend.sent_to(path, {}).rpartition("/")[2])
    assert (same.rules, same.view) == (game.rules, game.view)


def test_the_start_page_links_to_todays_landing():
    tab = Tab()
    link = unescape(re.search(r'id="shared-link" href="([^"]+)', tab.text("/"))[1])
    assert "Found the colony" in tab.text(link.partition("#")[2])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("seed=1", "cut short"),
        ("seed=1&draft=eNoLzs8", "cut short or damaged"),
        ("seed=1&rules=../pyproject.toml", "no rule set"),
    ],
)
def test_a_bad_link_says_why(query, cause):
    given = Tab().ask(f"/landing?{query}", {})
    assert cause in given["body"].decode()
    assert not given["blocks"]


def test_a_review_is_made_in_steps_between_another_tabs_moves(monkeypatch):
    done, tab = make_up_analysis(monkeypatch), Tab()
    tab.site.app.extensions["runs"].review = partial(steps, seconds=0)
    review = f"/games/{played(tab.saves.found_colony(seed=1), 2).id}/review"
    assert f'data-watch="{PLAY}{review}?do=step"' in tab.text(tab.sent_to(review, {}))
    for _ in range(2):
        assert tab.ask(f"{review}?do=step", {})["blocks"]
        tab.reload()
    assert done == ["0", "1"]
    restarted = Tab(b"".join(block for _, block in sorted(tab.blocks.items())))
    assert 'id="summary"' in restarted.text(review)

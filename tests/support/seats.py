"""A table game, as its pages see it."""

import html
import re

from ploughshare.play import Saves
from ploughshare.saves.records import Table, TableAids
from ploughshare.web.app import create_app
from tests.support.rules import TABLETOP

BESIDE = [
    *(
        f"/table/{leaf}"
        for leaf in ("referee", "tables", "rules", "memory", "journal", "paper", "aids")
    ),
    *(f"/paper/{name}" for name in ("colony", "map", "tables", "chronicle.html", "ledger.csv")),
    *("?view=map&area=1", "/settlers/1", "/chronicle"),
]


class Seat:
    def __init__(self, rules=TABLETOP, **aids):
        self.saves = Saves()
        app = create_app(self.saves)
        app.testing = True
        self.client = app.test_client()
        self.id = self.saves.found_at_table(Table(TableAids(**aids)), seed=1, rules=rules).id

    @property
    def game(self):
        return self.saves.open(self.id)

    def get(self, path=""):
        response = self.client.get(f"/games/{self.id}{path}")
        assert response.status_code == 200
        return response

    def read(self, path=""):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", self.get(path).text)).split())

    def post(self, path="", **fields):
        named = {name.replace("_", "-"): value for name, value in fields.items()}
        data = {"revision": self.game.revision, **named}
        return self.client.post(f"/games/{self.id}{path}", data=data)

    def rule(self, action, **fields):
        assert self.post("/table/referee", do=action, **fields).status_code == 303
        return self.game.view

    def roll(self, *lines):
        for line in lines:
            sent = {"next": 1} if line == "next" else {"question": "", "faces": line}
            assert self.post(**sent).status_code == 303
        return self


def notice(response):
    assert response.status_code == 422
    return html.unescape(re.search(r'id="notice"[^>]*>(.*?)</p>', response.text, re.S)[1])

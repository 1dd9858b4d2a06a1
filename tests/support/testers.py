"""Scripts that play a study's pages as testers do, with no browser."""

from ploughshare.playtest.store import Studies
from ploughshare.playtest.study import new_id
from ploughshare.story.muster import telling
from ploughshare.web.app import create_app

ANSWERS = {"ready": 6, "hurt": 2, "risky": 3, "weighty": 5, "comment": "More\r\niron"}
CHOICES = {"ploughs": 1, "spears": 2, "defenders": 12, **ANSWERS}
EARLY = 'name = "secret-{}"\nextends = "one-year"\n[horn]\nmoon = "2"\ndeaths_per_point = 0\n'
AT_HORN = {"ready": 2, "hurt": 6, "risky": 3}


class Visitor:
    def __init__(self, client, studies, study, nickname="Ann"):
        studies.create(study)
        self.client, self.studies, self.token = client, studies, new_id()
        self.invitation = f"/playtest/join/{studies.invitation(study.id)}"
        self.joined = client.post(self.invitation, data={"id": self.token, "nickname": nickname})
        self.path = f"/playtest/{self.token}"

    @property
    def seat(self):
        return self.studies.seat(self.token)

    @property
    def page(self):
        return self.client.get(self.path).text

    def send(self, **fields):
        return self.client.post(self.path, data={"revision": self.seat.revision, **fields})

    def play_until(self, text):
        """Gives the pages seen on the way."""
        seen = []
        while text not in (page := self.page):
            seen.append(page)
            assert self.send(**CHOICES).status_code == 303
        return seen


class Player:
    def __init__(self, saves, study, nickname="Ann"):
        self.saves, self.studies, self.token = saves, Studies(saves.database), new_id()
        self.client, self.path = create_app(saves, "key").test_client(), f"/playtest/{self.token}"
        self.studies.create(study)
        self.studies.enrol(study, nickname, self.token)
        self.send()

    @property
    def seat(self):
        return self.studies.seat(self.token)

    @property
    def game(self):
        return self.saves.open(self.seat.sitting.game)

    def send(self, page="", **fields):
        form = {"revision": self.seat.revision, **fields}
        return self.client.post(self.path + page, data=form, follow_redirects=True)

    def order(self, **fields):
        return self.send("/game", revision=self.game.revision, **fields)

    def to_the_horn(self):
        while self.game.view.stage != "horn":
            assert not self.game.over
            assert self.order(next=1).status_code == 200


def play_a_season(ann, ware="spears"):
    """One of the ware a turn, if it can be had. Gives the pages."""
    pages, before = [], len(ann.seat.played)
    rules = ann.seat.study.muster(ann.seat.rules.name)
    idle = dict.fromkeys(telling.fields(rules), 0) | ANSWERS | {"defenders": 2}
    crews = {"woodcutters": 1, "burners": 1} if rules.chain else {}
    while len(ann.seat.played) == before:
        pages.append(ann.page)
        if ann.send(**idle | crews | {ware: 1}).status_code != 303:
            assert ann.send(**idle).status_code == 303
    return pages

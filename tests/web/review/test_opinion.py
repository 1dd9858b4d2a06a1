import re
from functools import partial

import pytest

from ploughshare.bots.counsel import opinion as counsel
from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.play import Saves, commands
from ploughshare.review import opinions
from ploughshare.web.app import portable_app
from ploughshare.web.review import opinion as pages
from ploughshare.web.review.running import Runs
from tests.support.reviews import text_of
from tests.support.rules import CHARTER, TABLETOP

SMITHY = counsel.Weighed(
    Alternative("building", "first", "smithy", 1), (commands.Build("smithy"),), 0.06, 0.021, 0.099
)
STEWARDS = (commands.Build("log_house"),)


@pytest.fixture(scope="module")
def app():
    return portable_app(Saves())


@pytest.fixture
def client(app, saves, monkeypatch):
    monkeypatch.setattr(pages, "STEP_SECONDS", 0)
    app.extensions.update(saves=saves, runs=Runs())
    return app.test_client()


@pytest.fixture
def game(saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    game.go_on()
    return game


@pytest.fixture
def answers(monkeypatch):
    def answer(better):
        last = counsel.Opinion(1, STEWARDS, 0.37, "chance", (SMITHY,), better)
        monkeypatch.setattr(opinions, "opinion", lambda *_: iter([counsel.Opinion(0.5), last]))

    return answer


def post(client, game, **form):
    return client.post(f"/games/{game.id}/opinion", data=form, follow_redirects=True)


def answered(client, game):
    page = post(client, game).text
    while 'id="working"' in page:
        page = post(client, game, do="step").text
    return page


@pytest.mark.parametrize(("better", "built"), [(SMITHY, "smithy"), (None, "log_house")])
def test_its_orders_can_be_taken(client, saves, game, answers, better, built):
    answers(better)
    assert f"/games/{game.id}/opinion" in client.get(f"/games/{game.id}/steward").text
    page = answered(client, game)
    assert ("Smithy" if better else "nothing clearly better") in text_of(page, "answer")
    assert saves.open(game.id).revision == game.revision
    assert post(client, game, take=1, revision=game.revision).status_code == 200
    assert [site.kind for site in saves.open(game.id).view.sites] == [built]


def test_the_chance_to_win_waits_for_a_further_ask(client, game, answers):
    answers(SMITHY)
    page = answered(client, game)
    assert re.findall(r"[\d.]+\d|\d", text_of(page, "gain")) == ["6", "2.1", "9.9"]
    assert "37%" not in page
    assert "37%" in text_of(client.get(f"/games/{game.id}/opinion?chance=1").text, "chance")


def test_a_cancelled_or_outdated_one_cannot_be_taken(client, saves, game, answers):
    answers(SMITHY)
    for do in ("begin", "step", "cancel", "step"):
        page = post(client, game, do=do).text
    assert 'id="unasked"' in page
    assert post(client, game, take=1, revision=game.revision).status_code == 422
    answered(client, game)
    asked_at = game.revision
    game.play(commands.PlanBuilding("smithy"))
    assert post(client, game, take=1, revision=asked_at).status_code == 409
    assert post(client, game, take=1, revision=game.revision).status_code == 422
    assert not saves.open(game.id).view.sites


def test_counsel_itself_answers_and_names_no_chance_without_a_charter(client, saves, monkeypatch):
    monkeypatch.setattr(opinions, "opinion", partial(counsel.opinion, playouts=1))
    monkeypatch.setattr(counsel, "_FIRST_LOOK", 1)
    game = saves.found_colony(seed=1, rules=TABLETOP)
    page = answered(client, game)
    assert "Set the crews" in text_of(page, "orders")
    assert "chance to win" not in page


def test_a_game_that_has_ended_has_none(client, game):
    game.play(commands.GiveUp())
    assert "has ended" in text_of(answered(client, game), "waiting")

import gzip
import re
from functools import partial
from pathlib import Path

import pytest

from ploughshare.colony.referee.commands import ChangeRules, SetStores
from ploughshare.play import Saves, commands
from ploughshare.review import layout
from ploughshare.review.steps import steps
from ploughshare.saves.records import Table, TableAids
from ploughshare.web.app import portable_app
from ploughshare.web.review.graph import graph
from ploughshare.web.review.running import Runs
from tests.support.reviews import SAID, made_up, make_up_analysis, played, text_of
from tests.support.rules import CHARTER, TABLETOP, pinned

NO_QUESTIONS = Table(TableAids(own_dice=False, own_battles=False))


@pytest.fixture(autouse=True)
def done(monkeypatch):
    return make_up_analysis(monkeypatch)


@pytest.fixture(scope="module")
def app():
    return portable_app(Saves())


@pytest.fixture
def client(app, saves):
    """Each step does one task."""
    app.extensions.update(saves=saves, runs=Runs(review=partial(steps, seconds=0)))
    return app.test_client()


@pytest.fixture
def game(saves):
    return played(saves.found_colony(seed=1, rules=CHARTER), 3)


def ask(client, game, *doings):
    for do in doings:
        assert client.post(f"/games/{game.id}/review", data={"do": do}).status_code == 303
    return client.get(f"/games/{game.id}/review").text


def reviewed(client, game):
    page = ask(client, game, "begin")
    while 'id="working"' in page:
        page = ask(client, game, "step")
    return page


def test_no_chance_is_shown_or_worked_out_until_it_is_asked_for(client, game, done):
    assert f"/games/{game.id}/review" in client.get(f"/games/{game.id}").text
    assert f"/games/{game.id}/review" in client.get("/").text
    page = ask(client, game, "step")
    assert "It will show your chance to win" in text_of(page, "waiting")
    assert 'id="graph"' not in page
    assert not done


def test_it_fills_in_and_can_be_cancelled_and_taken_up_again(client, game, done):
    page = ask(client, game, "begin", "step")
    assert '<noscript><meta http-equiv="refresh"' in page
    assert 'id="graph"' in page
    assert "Luck, in points … Judgement, in points …" in text_of(page, "totals")
    page = ask(client, game, "cancel", "step")
    assert "stopped, 33% of the way" in text_of(page, "waiting")
    assert "refresh" not in page
    assert text_of(reviewed(client, game), "summary") == "It was you."
    assert 'id="working"' not in ask(client, game, "begin")
    assert done == ["0", "1", "2"]


def test_a_finished_one_tells_all_and_its_words_stay_text(client, game):
    page = reviewed(client, game)
    assert re.findall(r"[−+]?\d+", text_of(page, "totals")) == ["50", "+1", "−5", "46"]
    assert text_of(page, "fault-1").startswith(f"1 Year 1, Moons 2–3 −12 points, a blunder {SAID}")
    assert "judged by the score a Year 1, Moon 1 −4% of a usual score" in text_of(
        page, "afterwards"
    )
    assert "+6 points The smithy" in text_of(page, "best-1")
    assert "−20 points The hunt" in text_of(page, "luck-1")
    assert "Moon 2 <i>The Gleaners</i> (held) · Wolves +0.4 −1.7 47.4%" in text_of(page, "moons")
    assert "a bot’s estimates" in text_of(page, "caveat")
    assert text_of(page, "notes") == "Take it lightly."
    assert "<i>" not in page
    pinned_to = re.findall(r'class="pin \w+" href="#([\w-]+)"', page)
    assert pinned_to == re.findall(r'<article id="([\w-]+)"', page)


def test_the_graph_follows_the_chance_and_no_pin_hides_another():
    report = made_up(4)
    drawn = graph(CHARTER, report, layout.moments(CHARTER, report))
    points = [tuple(map(float, each.split(","))) for each in drawn.curve.split()]
    shares = [(drawn.bottom - y) / (drawn.bottom - drawn.top) for _, y in points]
    assert [x for x, _ in points] == [0, 25, 50, 75, 100]
    assert shares == pytest.approx([0.5, 0.487, 0.474, 0.461, 0.448])
    assert [pin.x for pin in drawn.pins] == [62.5, 12.5, 12.5, 12.5]
    assert len({(pin.x, pin.y) for pin in drawn.pins}) == 4
    assert min(pin.y for pin in drawn.pins) >= 12


def test_trying_again_makes_a_replay_from_the_first_moon_of_a_habit(client, saves, game):
    turn = re.search(r'id="again-fault-1" name="turn" value="(\d+)"', reviewed(client, game))[1]
    place = client.post(f"/games/{game.id}/replay", data={"turn": turn}).location
    again = saves.open(place.rpartition("/")[2])
    assert (again.view.turn, again.is_replay) == (2, True)
    assert played(again, 2).view == saves.open(game.id).view
    assert 'id="summary"' in ask(client, game)


def test_only_a_game_in_play_warns_that_a_replay_shows_its_dice(client, saves, game):
    assert "reaches Year 1, Moon 4 will show" in text_of(reviewed(client, game), "about-replays")
    assert "will show" not in text_of(reviewed(client, given_up(saves)), "about-replays")


def test_a_run_is_not_shown_for_a_game_that_has_moved_on(client, game):
    ask(client, game, "begin", "step")
    page = ask(client, played(game, 1))
    assert "reviewed before is used again" in text_of(page, "waiting")
    assert 'id="graph"' not in page


def test_beginning_another_stops_the_first(client, saves, game):
    ask(client, game, "begin", "step")
    ask(client, played(saves.found_colony(seed=2, rules=CHARTER), 1), "begin")
    assert "has stopped" in text_of(ask(client, game), "waiting")


def test_one_that_cannot_be_stored_is_still_shown(client, saves, game):
    with saves.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
    page = reviewed(client, game)
    assert 'id="summary"' in page
    assert "read-only" in text_of(page, "unkept")


def refereed(saves, ruling):
    game = played(saves.found_at_table(NO_QUESTIONS, seed=1, rules=CHARTER), 1)
    game.play(ruling)
    return played(game, 1)


def given_up(saves):
    game = saves.found_colony(seed=1, rules=CHARTER)
    game.play(commands.GiveUp())
    return game


def released(saves):
    file = Path(__file__).parents[2] / "fixtures/format-1/finished.json.gz"
    return saves.import_game(gzip.decompress(file.read_bytes()))


@pytest.mark.parametrize(
    "make",
    [
        lambda saves: played(saves.found_colony(seed=1, rules=CHARTER), 1),
        partial(refereed, ruling=SetStores({"food": 99})),
        given_up,
        released,
    ],
)
def test_odd_games_are_reviewed(client, saves, make):
    assert 'id="fault-1"' in reviewed(client, make(saves))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda saves: saves.found_colony(rules=CHARTER), "until a moon has closed"),
        (lambda saves: played(saves.found_colony(rules=TABLETOP), 1), "no Charter"),
        (
            partial(refereed, ruling=ChangeRules(pinned("charter.harvest = 77"))),
            "changed the rules",
        ),
    ],
)
def test_a_game_that_cannot_be_reviewed_says_why(client, saves, make, reason):
    assert reason in text_of(reviewed(client, make(saves)), "why-not")


def test_what_is_not_a_colony_or_not_an_action_is_refused(client, saves, game):
    assert client.post(f"/games/{saves.start_muster().id}/review").status_code == 404
    assert client.post(f"/games/{game.id}/review", data={"do": "x"}).status_code == 400
    saves.delete(game.id)
    assert client.get(f"/games/{game.id}/review").status_code == 404

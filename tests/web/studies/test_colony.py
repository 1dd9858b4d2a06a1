"""A study of a short colony game, through its pages and with no owner's key."""

import html
import re
import time

import pytest
from msgspec.structs import replace

from ploughshare.colony.commands import GiveUp
from ploughshare.playtest.files import exchange
from ploughshare.playtest.playing import colony_sitting
from ploughshare.playtest.questions import Question
from ploughshare.playtest.results.report import report
from ploughshare.playtest.study import Pause, new_id
from ploughshare.rules import parse_rules
from ploughshare.web.game.forms import as_value
from tests.support.studies import a_study
from tests.support.testers import AT_HORN, EARLY, Player


@pytest.fixture
def early():
    return a_study(2, [parse_rules(EARLY.format(each)) for each in "ab"], moons=2, measure="hurt")


def test_the_horn_is_fought_only_for_answers_and_seen_before_the_last_questions(saves, early):
    ann = Player(saves, early)
    ann.to_the_horn()
    assert "Before the fight" in ann.order(next=1).text
    assert ann.send("/horn", ready=2).status_code == 422
    assert ann.game.view.stage == "horn"
    fight = ann.send("/horn", **AT_HORN).text
    onward = html.unescape(re.search(r'id="next"[^>]*href="([^"]+)"', fight)[1])
    assert "The game stops here" in ann.client.get(onward, follow_redirects=True).text
    assert "The game stops here" in ann.order(next=1).text
    assert (ann.game.view.turn, ann.game.view.stage) == (3, "work")
    assert "Before you begin" in ann.send(weighty=5, comment="Good").text
    (played,) = ann.seat.played
    assert (played.end, played.moon, played.ratings.hurt, played.record.held) == (
        "finished",
        2,
        6,
        False,
    )
    with saves.database.reading() as db:
        assert db.execute("SELECT count(*) FROM journal").fetchone() == (0,)


def test_each_horn_has_its_questions(saves, studies, monkeypatch):
    # On some dice, a colony that is left to itself does not last the year.
    monkeypatch.setattr("ploughshare.play.names.seed_or_new", lambda _: "2")
    yearly = 'name = "{}"\nextends = "gentle"\n[horn]\nmoon = "1"\ndeaths_per_point = 0\n'
    why = Question("q1", "Why so?", "text", "horn")
    variants = [parse_rules(yearly.format(each)) for each in "ab"]
    ann = Player(saves, study := a_study(1, variants, moons=14, questions=(why,)))
    for hurt in (6, 2):
        ann.to_the_horn()
        assert "Before the fight" in ann.order(next=1).text
        ann.send("/horn", **AT_HORN | {"hurt": hurt, "q1": f"It hurt {hurt}"})
    ann.send(weighty=5)
    records = studies.records(study.id)
    page = " ".join(re.sub("<[^>]+>", " ", report(records)).split())
    assert re.search(r"hurt 1 [–\s]*6\.0 no interval [–\s]*2 [–\s]*2\.0", page)
    assert "It hurt 2 Ann , game 1, at the horn of moon 14" in page
    for write in (exchange.as_json, exchange.as_csv):
        assert exchange.read(write(records)) == records


@pytest.mark.parametrize("moons", [1, 2])
def test_only_a_muster_that_was_called_is_rated(saves, early, moons):
    ann = Player(saves, replace(early, moons=moons))
    while ann.game.view.turn <= moons:
        if ann.game.view.stage == "horn":
            ann.send("/horn", **AT_HORN)
        else:
            ann.order(next=1)
    assert ("How weighty" in ann.client.get(ann.path).text) == (moons == 2)
    ann.send(weighty=5)
    assert ann.seat.played[0].ratings.weighty == {1: None, 2: 5}[moons]


def test_go_on_stops_with_the_study(saves):
    ann = Player(saves, a_study(2, ("charter", "gentle"), moons=1))
    for _ in range(4):
        is_asked = ann.game.view.stage not in ("work", "investment")
        assert ann.order(**{"next" if is_asked else "onward": 1}).status_code == 200
    assert (ann.game.view.turn, ann.game.view.stage) == (2, "work")


def test_no_page_names_the_variant_or_leads_to_the_designers(saves):
    own = parse_rules('name = "secret-arm"\nextends = ["frontier", "rank-4"]')
    ann = Player(saves, a_study(2, (own, "frontier"), moons=13))
    settings = []
    for _ in "12":
        assert (saves.games(), saves.honours.attempts()) == ([], [])
        settings.append(
            [each.name for each in ann.game.rules.variants.values() if each.kind != "rank"]
        )
        for page in ("", "/settlers", "/settlers/1", "/rulebook", "/chronicle", "/standing"):
            answer = ann.client.get(f"{ann.path}/game{page}")
            assert answer.status_code == 200
            assert not re.search(r"secret-arm|Rank \d|<i>frontier|house rule", answer.text)
            links = re.findall(r'(?:href|action)="(/[^"]*)"', answer.text)
            assert [
                each
                for each in links
                if not each.startswith((ann.path, "/static/", "/art/", "/preferences"))
            ] == []
        assert ann.client.get(f"/games/{ann.game.id}").status_code == 403
        ann.order(command=as_value(GiveUp()))
        ann.send()
        ann.send()
    assert settings[0] == settings[1] != []


def test_time_goes_to_the_step_at_which_it_was_spent(saves, early):
    ann = Player(saves, early)
    held = replace(ann.seat.sitting, since=0)
    held = colony_sitting.moved(held, ann.game, 20, undone=False, refused=True)
    (game := ann.game).go_on()
    held = colony_sitting.moved(held, game, 25, undone=False, refused=False)
    held = colony_sitting.moved(held, game, 9000, undone=True, refused=False)
    assert held.pauses == (
        Pause(1, "Setting jobs", 25, refused=1),
        Pause(1, "Forging and building", 300, undone=1),
    )


def test_the_report_says_where_they_hesitated_and_gave_up(saves, client, studies, early):
    ann, bo = Player(saves, early), Player(saves, early, "<Bo>")
    ann.order(next=1)
    assert ann.order(command="nonsense").status_code == 422
    assert "You gave up" in ann.order(command=as_value(GiveUp())).text
    ann.send(comment="Too much")
    bo.to_the_horn()
    records, in_hand = studies.records(early.id), studies.in_hand(early)
    assert "Not seen since" not in report(records, in_hand, time.time())
    page = " ".join(re.sub("<[^>]+>", " ", report(records, in_hand, time.time() + 3600)).split())
    assert re.search(r"Forging and building, moon 1 secret-\w Ann , game 1 Gave up", page)
    assert re.search(
        r"Calling the muster, moon 2 secret-\w &lt;Bo&gt; , game 1 Not seen since", page
    )
    assert re.search(r"Forging and building, moon 1 \d+ 1 0 1 ", page)

    form = {"revision": bo.seat.revision, "close": 1, "sure": "on"}
    closed = client.post(
        f"/lab/studies/{early.id}/testers/{bo.seat.tester.id}", data=form, follow_redirects=True
    )
    assert "left in moon 2" in closed.text
    records = studies.records(early.id)
    assert "Never came back" in client.get(f"/lab/studies/{early.id}/report").text
    for write in (exchange.as_json, exchange.as_csv):
        assert exchange.read(write(records)) == records


def test_deleting_a_study_deletes_its_games(saves, studies, early):
    Player(saves, early)
    studies.delete(early.id)
    with saves.database.reading() as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (0,)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, "Main measure"),
        ({"against": [], "stacks": "Frontier + rank-4"}, "frontier+rank-4"),
        ({"against": "muster"}, "is for The Muster"),
        ({"moons": 66}, "from 1 to 65 moons"),
        ({"moons": 3, "measure": "hurt"}, "no horn can sound by moon 3"),
        ({"measure": "defenders"}, "not one that this study takes"),
    ],
)
def test_the_designers_form(client, change, said):
    form = {
        "id": new_id(),
        "game": "colony",
        "hypothesis": "H",
        "tested": "charter",
        "against": "gentle",
        "seasons": 2,
        "moons": 13,
    }
    assert said in client.post("/lab/studies", data=form | change, follow_redirects=True).text

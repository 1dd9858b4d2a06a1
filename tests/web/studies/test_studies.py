"""Studies through their pages, without a browser."""

import io
import re
from collections import Counter
from itertools import count

import pytest

from ploughshare.playtest.files import exchange
from ploughshare.playtest.study import FourLines, Ratings, new_id
from ploughshare.web.studies import testers
from tests.support.studies import a_study, made_up
from tests.support.testers import ANSWERS, CHOICES, Visitor

DESIGN = {"hypothesis": "Weighty", "tested": "muster", "against": "pay-at-horn", "seasons": 2}


@pytest.fixture
def ann(client, studies):
    """She plays one variant or the other, and both have a forge."""
    return Visitor(client, studies, a_study(1, ("muster", "early-sowing")))


def test_a_form_sent_twice_makes_one_study(client, studies):
    form = {"id": new_id(), **DESIGN}
    assert [client.post("/lab/studies", data=form).status_code for _ in "12"] == [303, 303]
    (listed,) = studies.listing()
    assert (listed.study.names, listed.study.odds_told) == (["muster", "pay-at-horn"], False)


def test_house_rules_can_be_put_to_the_test(client, studies):
    file = (io.BytesIO(b"[muster]\nturns = 12"), "long.toml")
    client.post("/lab/studies", data={"id": new_id(), **DESIGN, "tested": "", "rules": file})
    tested, control = studies.listing()[0].study.variants
    assert (tested.name, tested.turns, control.name) == ("long", 12, "pay-at-horn")


def test_a_refused_study_asks_for_its_rules_file_again(client):
    file = (io.BytesIO(b"[muster]\nturns = 12"), "long.toml")
    answer = client.post("/lab/studies", data={"id": new_id(), **DESIGN, "rules": file})
    assert "not 2. Choose your rules file again." in answer.text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hypothesis": " "}, "Write down the hypothesis"),
        ({"against": "muster"}, "from 2 to 6 variants, not 1"),
        ({"against": "charter"}, "for a colony"),
        ({"against": "nonsense"}, "no rule set"),
        ({"against": ["wild-raid", "no-banking"]}, "from 3 to 12"),
        ({"seasons": "many"}, "whole number"),
        ({"tested": ""}, "Choose the rules file"),
    ],
)
def test_a_study_that_cannot_be_run_is_refused(client, studies, change, cause):
    answer = client.post("/lab/studies", data={"id": new_id(), **DESIGN, **change})
    assert (answer.status_code, studies.listing()) == (422, [])
    assert cause in answer.text


def test_testers_are_dealt_evenly_and_each_joins_once(client, studies):
    study = a_study(3, ("muster", "pay-at-horn", "wild-raid"))
    *_, last = (Visitor(client, studies, study, f"Zoë {n}") for n in range(12))
    again = client.post(last.invitation, data={"id": last.token, "nickname": "Zoë 11"})
    assert again.location == last.path
    assert "has already joined" in Visitor(client, studies, study, "ZOË 3").joined.text
    dealt = Counter(tester.order for tester in studies.records(study.id).testers)
    assert dealt == dict.fromkeys(range(6), 2)


def test_a_season_is_recorded_whole_and_is_no_saved_game(client, studies, saves, monkeypatch):
    clock = count(step=4)
    monkeypatch.setattr(testers, "time", type("Clock", (), {"time": lambda: next(clock)}))
    ann = Visitor(client, studies, a_study())
    ann.play_until("Thank you")
    assert [season.played_before for season in ann.seat.played] == [0, 1]
    assert tuple(season.variant for season in ann.seat.played) == ann.seat.order
    printed = next(season for season in ann.seat.played if season.variant == "muster")
    assert [(a.ploughs, a.spears, a.seconds) for a in printed.allocations] == [(1, 2, 4)] * 10
    assert printed.record == FourLines(10, 15, 0, 0)
    assert (printed.ratings, printed.comment) == (Ratings(6, 2, 3, 5), "More\niron")
    assert saves.games() == []


def test_a_tester_is_told_no_secret_and_sees_other_dice_only_at_the_end(client, studies):
    ann = Visitor(client, studies, a_study())
    ann.send()
    seed = ann.seat.sitting.seed
    assert seed not in client.get(f"/lab/studies/{ann.seat.study.id}/export.json").text
    seen = "".join([client.get(ann.invitation).text, *ann.play_until("Thank you")])
    assert seed not in seen
    seen = re.sub("[0-9a-f]{32}", "", seen)
    for secret in ("1d4", "2d6", "pay-at-horn", "feels weighty", "Chance", "Undo", "<a "):
        assert secret not in seen
    assert not re.search(r'checked|<script|<svg|type="number"[^>]* value="[^"]', seen)
    assert "Chance to hold" in ann.page


def test_the_odds_are_told_if_the_study_says_so(client, studies):
    page = Visitor(client, studies, a_study(odds_told=True)).page
    assert "1d4+6: from 7 to 10" in page
    assert "2d6: from 2 to 12" in page


def test_strength_is_rolled_only_once_the_questions_are_answered(ann):
    ann.play_until("How ready")
    for risky in ("", "8", "x"):
        answer = ann.send(ready=6, hurt=2, risky=risky)
        assert (answer.status_code, answer.text.count(" checked")) == (422, 2)
    assert ann.seat.sitting.season.raid is None
    ann.send(**ANSWERS)
    assert ann.seat.sitting.season.raid is not None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({}, "Ploughs needs a number"), ({"ploughs": 3, "spears": 1}, "That takes 4 iron")],
)
def test_there_is_no_default_allocation(ann, fields, cause):
    ann.send()
    assert cause in ann.send(**fields).text
    assert ann.seat.sitting.allocations == ()


def test_no_form_acts_twice_or_fills_in_the_next(ann):
    while not ann.seat.done:
        form = {"revision": ann.seat.revision, **CHOICES}
        ann.client.post(ann.path, data=form)
        after = ann.seat
        again = ann.client.post(ann.path, data=form)
        assert (again.status_code, ann.seat) == (409, after)
        assert not re.search(r'checked|type="number"[^>]* value="[^"]', again.text)
    assert "Every season has been played" in ann.send(**CHOICES).text


def test_an_exported_id_is_nobodys_link(ann):
    for path in (f"/playtest/{ann.seat.tester.id}", f"/playtest/join/{ann.seat.study.id}"):
        assert ann.client.get(path).status_code == 404
    assert ann.client.get("/lab/studies/unknown").status_code == 404


def test_a_season_on_paper_is_checked_recorded_once_and_can_be_struck_out(client, studies):
    studies.create(study := a_study())
    enrolment = {"id": new_id(), "nickname": "Bo"}
    path = client.post(f"/lab/studies/{study.id}/testers", data=enrolment).location
    sheet = {"revision": 0, "variant": "muster", "raid_turn": 9, "strength": 11, "weighty": 4}
    sheet |= {"spears-1": 3, "spears-2": 3, "ploughs-3": 3, "ploughs-10": 19}
    slip = client.post(path, data=sheet | {"spears-2": 4})
    assert "Turn 2: That takes 4 iron" in slip.text
    assert 'value="19"' in slip.text
    assert "from 2 to 12; not 13" in client.post(path, data=sheet | {"strength": 13}).text
    assert [client.post(path, data=sheet).status_code for _ in "12"] == [303, 409]
    (season,) = studies.records(study.id).seasons
    assert (season.source, season.record) == ("paper", FourLines(22, 10, 5, 1))
    assert "tick the box" in client.post(path, data={"revision": 1, "strike_out": 1}).text
    assert studies.records(study.id).seasons == (season,)
    client.post(path, data={"revision": 1, "strike_out": 1, "sure": "on"})
    assert studies.records(study.id).seasons == ()
    assert 'value="19"' in client.get(path).text


def test_the_report_owns_up_to_testers_left_out(ann):
    ann.play_until("Thank you")
    study = f"/lab/studies/{ann.seat.study.id}"
    path, revision = f"{study}/testers/{ann.seat.tester.id}", ann.seat.revision
    striking = {"revision": revision, "strike_out": 1, "sure": "on"}
    assert "that was typed in" in ann.client.post(path, data=striking).text
    ann.client.post(path, data={"revision": revision, "left_out": "yes"})
    report = ann.client.get(f"{study}/report").text
    assert "0 testers finished 0 seasons" in report
    assert "left out 1 tester" in report


def test_a_withdrawn_link_lets_nobody_join_and_stops_no_tester(ann, client, studies):
    study = ann.seat.study
    assert client.post(f"/lab/studies/{study.id}/withdraw").status_code == 303
    assert client.post(ann.invitation, data={"id": new_id(), "nickname": "Bo"}).status_code == 404
    assert ann.send().status_code == 303
    assert Visitor(client, studies, study, "Cy").joined.status_code == 303
    assert [each.nickname for each in studies.records(study.id).testers] == ["Ann", "Cy"]


def test_a_study_is_deleted_whole_and_only_when_that_is_meant(ann, client, studies):
    ann.play_until("Thank you")
    studies.pool(other := made_up(a_study(), 2))
    path = f"/lab/studies/{ann.seat.study.id}"
    assert client.post(f"{path}/delete").status_code == 422
    assert len(ann.seat.played) == 1
    assert client.post(f"{path}/delete", data={"sure": "on"}).status_code == 303
    assert [client.get(each).status_code for each in (path, ann.path, ann.invitation)] == [404] * 3
    assert studies.records(other.study.id) == other


def test_a_damaged_study_does_not_take_the_others_with_it(ann, client, studies, saves):
    with saves.database.writing() as db:
        db.execute("UPDATE studies SET study = x'00'")
    studies.create(a_study())
    page = client.get("/lab/studies").text
    assert "A damaged study" in page
    assert "A free muster feels weighty." in page
    assert "Tell the facilitator" in ann.page
    client.post(re.search(r'action="([^"]+/delete)"', page)[1], data={"sure": "on"})
    assert [bool(each.study) for each in studies.listing()] == [True]


OWN = {
    "q2": "=Would you <b>play</b> again?",
    "q2-kind": "yes_no",
    "q3": "How tense;-is it?",
    "q3-when": "horn",
    "q3-highest": "<i>taut",
    "q5": "Why?",
    "q5-kind": "text",
    "briefing": "@You are <u>the smith</u>.\r\nChoose well.",
    "measure": "q3",
    "seasons": 1,
    "against": "early-sowing",
}


def test_a_study_asks_its_own_questions_and_keeps_them_as_text(client, studies):
    client.post("/lab/studies", data={"id": new_id(), **DESIGN, **OWN, "briefing_alone": "on"})
    study = studies.listing()[0].study
    assert (study.measure, [each.key for each in study.questions]) == ("q2", ["q1", "q2", "q3"])
    ann = Visitor(client, studies, study)
    pages = ann.play_until("How tense")
    assert "the smith" in pages[0]
    assert "1 iron makes" not in "".join(pages)
    assert "Please answer: How tense" in ann.send(**CHOICES).text
    pages.append(ann.page)
    ann.send(**CHOICES, q2=7)
    pages += [*ann.play_until("The season is over"), ann.page]
    assert ann.send(**CHOICES, q1=2).status_code == 422
    ann.send(**CHOICES, q1=0, q3="+<s>Because")
    assert ann.seat.played[0].answers == (0, 7, "+<s>Because")

    path = f"/lab/studies/{study.id}"
    pages += [client.get(path + each).text for each in ("", "/sheets", "/report")]
    assert "+&lt;s&gt;Because" in pages[-1]
    assert not re.search("<b>play|<i>taut|<u>|<s>", "".join(pages))
    for kind in ("json", "csv"):
        file = client.get(f"{path}/export.{kind}").data
        assert exchange.read(file) == studies.records(study.id)
    assert not re.search(rb'[,;]"?[-=+@]', file)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"measure": "q1"}, "your question 1, which is blank"),
        ({"measure": "q5"}, "answered in words cannot be the main measure"),
        ({"q2": "?" * 201}, "wording of question 1 has 201 characters"),
        ({"briefing": "", "briefing_alone": "on"}, "Write a briefing"),
    ],
)
def test_a_bad_question_is_named_and_the_form_is_kept(client, change, cause):
    answer = client.post("/lab/studies", data={"id": new_id(), **DESIGN, **OWN, **change})
    assert cause in answer.text
    assert 'value="How tense;-is it?"' in answer.text

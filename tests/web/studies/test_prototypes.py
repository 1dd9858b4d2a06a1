"""Studies of The Muster's prototypes: in the browser, on paper, and in and out of files."""

import re

import pytest
from msgspec.structs import replace

from ploughshare.play import Refused
from ploughshare.playtest.files import exchange
from ploughshare.playtest.study import FourLines, RaidMet
from ploughshare.rules import MusterRules, PrototypeRules, parse_rules, shipped, shipped_for
from ploughshare.story.muster import people
from tests.support.studies import a_study
from tests.support.testers import Visitor, play_a_season

PROTOTYPES = [
    name for name in shipped_for(MusterRules) if isinstance(shipped(name), PrototypeRules)
]
SMALL = """
name = "small"
[muster]
income = "fixed"
turns = 3
settlers = 4
iron = "1d2+1"
breakage = "1d2"
raids = [
  { name = "archers", turn = "1d2", strength = "1d6" },
  { name = "thieves", turn = "3", strength = "1d6", chance = "1/2", takes = "ploughs" },
]
gear.shield = { cost = { iron = 1 }, defence = 2, against = ["archers"] }
"""
TYPED = {
    "variant": "small",
    "iron-1": 3,
    "iron-2": 2,
    "iron-3": 2,
    "spears-1": 2,
    "gear-shield-1": 1,
    "ploughs-2": 2,
    "ploughs-3": 1,
    "raid-0-turn": 1,
    "raid-0-strength": 5,
    "raid-0-broken": 1,
    "raid-1-turn": 3,
    "raid-1-strength": 3,
    "raid-1-broken": 1,
}


@pytest.mark.parametrize("name", PROTOTYPES)
def test_each_can_be_played_reported_and_exported(client, studies, name):
    study = a_study(2, (name, "pay-at-horn" if "names" in shipped(name).additions else "muster"))
    ann = Visitor(client, studies, study)
    for _ in "12":
        pages = play_a_season(ann)
        assert sum("How ready" in page for page in pages) == bool(ann.seat.played[-1].raid_turn)
        assert name not in "".join(pages)
    assert "Thank you" in ann.page
    path, records = f"/lab/studies/{study.id}", studies.records(study.id)
    assert "Raids held" in client.get(f"{path}/report").text
    assert "record sheet B" in client.get(f"{path}/sheets").text
    assert "Held " in client.get(f"{path}/testers/{ann.seat.tester.id}").text
    for write in (exchange.as_json, exchange.as_csv):
        assert exchange.read(write(records)) == records


def test_names_are_all_that_tells_names_from_no_names(client, studies):
    ann = Visitor(client, studies, a_study(2, ("named-settlers", "muster")))
    pages = {name: play_a_season(ann, "ploughs") for name in ann.seat.order}
    named, plain = (
        {re.sub(r"\d+", "", line.strip()) for line in re.split("\n|</li>", each[1])}
        for each in (pages["named-settlers"], pages["muster"])
    )
    assert plain <= named
    assert [line[:14] for line in sorted(named - plain)] == ["<li>Spears are", '<p id="armed">']
    assert "is dead" in pages["named-settlers"][-1]
    assert people.name(0) not in "".join(pages["muster"])


def type_in(client, studies, **changes):
    study = a_study(1, (parse_rules(SMALL), "muster"))
    seat = Visitor(client, studies, study).seat
    path = f"/lab/studies/{study.id}/testers/{seat.tester.id}"
    return study, path, client.post(path, data={"revision": 0, **TYPED, **changes})


def test_a_season_on_paper_is_worked_out_and_can_be_corrected(client, studies):
    study, path, _ = type_in(client, studies)
    records = studies.records(study.id)
    (season,) = records.seasons
    # Two spears and a shield meet 5, and one spear then meets 3.
    assert season.record == FourLines(harvest=1, survivors=3, lost=1, unspent_iron=1)
    assert season.more.raids == (RaidMet(1, 5, 1, 4), RaidMet(3, 3, 1, 1))
    forged = replace(season, more=replace(season.more, gear=((0, 0, 0),)))
    with pytest.raises(Refused, match="does not follow"):
        exchange.read(exchange.as_json(replace(records, seasons=(forged,))))
    client.post(path, data={"revision": 1, "strike_out": 1, "sure": "on"})
    page = client.get(path).text
    assert all(f'name="{key}" min="0" value="{TYPED[key]}"' in page for key in list(TYPED)[1:])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"iron-2": 5}, "Turn 2: iron is 1d2+1"),
        ({"ploughs-1": 1}, "Turn 1: "),
        ({"raid-0-turn": "", "raid-0-strength": ""}, "Archers: their turn is 1d2"),
        ({"raid-1-turn": ""}, "Thieves: give their turn too"),
        ({"raid-0-broken": ""}, "Archers: 0 of 2 spears cannot break on 1d2"),
        ({"raid-1-broken": 3}, "at most 2 spears break"),
    ],
)
def test_a_season_that_cannot_have_been_played_is_refused(client, studies, change, cause):
    assert cause in type_in(client, studies, **change)[2].text


def test_a_season_with_no_raid_asks_nothing_of_its_muster(client, studies):
    calm = 'name = "{}"\nmuster.raids = [{{ name = "a", turn = 2, strength = 1, chance = 0 }}]'
    ann = Visitor(client, studies, a_study(1, [parse_rules(calm.format(each)) for each in "ab"]))
    pages = play_a_season(ann)
    assert "What would you change?" in pages[-1]
    assert "How weighty" not in pages[-1]
    assert ann.seat.played[0].ratings.weighty is None

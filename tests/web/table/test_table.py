"""Table mode's forms and files, without a browser."""

import csv
import html
import random
import re
from io import BytesIO, StringIO

import pytest

from ploughshare.colony.referee import commands as ref
from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.land import Area
from ploughshare.colony.state.town import Building
from ploughshare.core.questions import BattleQuestion
from ploughshare.core.raid import BattleResult
from ploughshare.play import Refused
from ploughshare.play import commands as do
from ploughshare.roster import read_file
from ploughshare.story.table.brief import brief
from ploughshare.story.table.journal import command_words
from ploughshare.story.table.reference import every_table
from ploughshare.story.table.rolls import roll_card
from tests.support.random_play import RULE_SETS
from tests.support.refereeing import rulings
from tests.support.rules import CHARTER, DIFFICULTIES, pinned_tabletop
from tests.support.seats import BESIDE, Seat, notice

ALL_AIDS = ["own_dice", "own_battles", "referee", "memory", "paper"]


def test_a_roll_is_named_with_its_table_and_takes_all_hunters_in_a_line():
    seat = Seat().roll("next")
    assert "The hunt: 2d6 Hunter 1–2 Nothing 3–4 1 Food 5–6 2 Food" in seat.read()
    assert notice(seat.post(question="", faces="3 7")) == "A d6 shows 1 to 6, never 7."
    assert "whole numbers" in notice(seat.post(question="", faces="-3"))
    assert "Difficulty: 1d6 Difficulty 1–2 Small" in seat.roll("3, 6", "next").read()
    seat.roll("3").post(question="", next=1)
    assert re.search("Difficulty typed Medium difficulty rolled by the program", seat.read())


def results(table):
    """Without what a card says will follow from each."""
    return tuple((faces, text.partition(":")[0]) for faces, text in table.rows)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_difficulty_plays_and_each_of_its_dice_can_be_read(difficulty):
    game = Seat(CHARTER, own_battles=False).game
    game.play(ref.ChooseDifficulty(difficulty))
    on_the_sheet = {results(table) for listed in every_table(CHARTER).values() for table in listed}
    while game.view.turn == 1:
        if asking := game.asking:
            card = roll_card(CHARTER, asking.colony, asking.question, asking.answers, asking.about)
            assert card.tables or card.note, f"story/table/rolls.py cannot read {card.title}"
            rows = set(map(results, card.tables))
            assert card.note or rows <= on_the_sheet, "add it to story/table/reference.py"
        game.go_on()
    assert game.view.threats.last_difficulty == difficulty


def test_a_founding_that_cannot_be_saved_keeps_what_was_typed():
    seat = Seat()
    with seat.saves.database.writing() as db:
        db.execute("PRAGMA query_only = ON")
    answer = seat.client.post("/table", data={"found": 1, "stock-food": 4321})
    assert answer.status_code == 503
    assert "Nothing was saved" in answer.text
    assert 'value="4321"' in answer.text


def test_dice_of_many_sides_are_typed_with_spaces():
    seat = Seat(pinned_tabletop('disease.sick = "2d12"')).roll(
        "next", "11", "next", "3", "5", "1 12"
    )
    assert seat.game.asking.answers["roll:disease:1"].faces == (1, 12)


def test_a_brief_names_both_forces_and_the_ground_and_its_result_is_borne():
    seat = Seat()
    fences, road = ref.AddBuilding("fence", count=3), ref.AddBuilding("road")
    seat.game.play(
        fences, road, ref.SetFigure(1, "Red coat"), do.SetJobs({"field": 1, "militia": 3})
    )
    told = seat.roll("next", "11", "next", "5", "1").read("/paper/brief")
    assert "Fences 3 sections of 4″, 12″ in all Roads 1 section of 4″" in told
    assert (told.count("Firearm"), told.count("Hand weapon")) == (2, 1)
    assert re.search("Captain .* Cutlasses .* Red coat", told)
    asked = seat.game.asking.question.key
    losses = {"question": asked, "next": 1, "dead_2": "on", "wound_3": 2, "taken_lumber": 4}
    refused = seat.post(**losses, outcome="dice")
    assert "say who won" in notice(refused)
    assert re.search(r'name="wound-3" value="2"', refused.text)
    seat.post(**losses, outcome="lost")
    colony = seat.roll("1", "1", "1").game.view
    assert (colony.deaths, colony.people.by_id[3].sick_until, colony.stores.lumber) == (1, 3, 10)


def test_a_sortie_and_the_horn_pause_too():
    seat = Seat(CHARTER, own_dice=False)
    game, fought = seat.game, {}
    game.play(ref.SetStores({"spears": 4, "food": 99}), ref.ChooseDifficulty("camp"))
    while "horn" not in fought:
        if game.view.stage == "work" and isinstance(game.view.threats.camp, Camp):
            game.play(do.SetJobs({"field": 2, "sortie": 2}))
        game.go_on()
        if game.asking and isinstance(question := game.asking.question, BattleQuestion):
            fought[question.battle.purpose] = brief(CHARTER, game.asking.colony, question.battle)
            assert fought[question.battle.purpose].title in seat.read()
            seat.post(question="", next=1, outcome="won")
            game = seat.game
    assert [each.weapon for each in fought["sortie"].fighters] == ["Spear"] * 2
    assert [each.weapon for each in fought["horn"].fighters] == ["Spear"] * 4


def test_every_ruling_has_its_form():
    seat = Seat()
    assert seat.rule("stores", stock_food=7, stock_ore="", reason="Miscounted").stores.food == 7
    assert "The referee set Food to 7 (Miscounted)" in seat.read("/table/journal")
    assert (
        seat.rule("add-settler", name="Ada Falk", skill=["mining"]).people.by_id[16].family
        == "Falk"
    )
    edited = seat.rule("edit-settler:16", age=70, job="smith", sick=0, skill=["hunting"])
    assert (edited.people.by_id[16].age, edited.people.by_id[16].skills) == (70, ("hunting",))
    assert "Beyond the usual limits" in seat.read()
    assert (seat.rule("dies:2").deaths, seat.rule("leaves:3").size) == (1, 14)
    assert seat.rule("restore:2").deaths == 0
    assert seat.rule("area", which_area=9, terrain="woods", ore="yes").land.deposits
    seat.rule("add-building", kind="inn", place=0, count=2)
    moved = seat.rule("edit-building", standing="0:inn", kind="", place=9)
    assert Building("inn", 9) in moved.town.buildings
    assert seat.rule("remove-building:9:inn").town.counts["inn"] == 1
    assert not seat.rule("area:9", terrain="unexplored").land.areas
    moon = seat.rule("moon", difficulty="pests", prosperous="no").moon
    assert (moon.ruled_difficulty, moon.ruled_prosperous) == ("pests", False)
    seat.roll("next", "11").game.play(do.Build("shed"))
    assert seat.rule("finish-site:1").town.counts["shed"] == 1
    seat.roll("next", "1", "1", "1")
    assert seat.rule("end-threat:pests").statuses == {}
    assert "refereed" in seat.saves.games()[0].standing


@pytest.mark.parametrize(
    ("field", "area"),
    [
        ({"ore": "no"}, Area("woods", "river", ore=False)),
        ({"hindrance": "none"}, Area("woods", "none", ore=True)),
        ({"terrain": "mountains"}, Area("mountains", "river", ore=True)),
    ],
)
def test_one_field_of_the_land_form_changes_only_itself(field, area):
    seat = Seat()
    seat.game.play(ref.SetArea(9, "woods", "river", ore=True))
    blank = {"terrain": "", "hindrance": "", "ore": ""}
    assert seat.rule("area", which_area=9, **blank | field).land.areas == {9: area}


def lost_to_pirates():
    """A result is entered, and the moon waits on the expedition's dice."""
    seat = Seat().roll("next", "11", "next", "5", "1")
    seat.game.play(do.Rename(1, "Ada", "Falk"), do.Rename(2, "Veit", "Falk"))
    seat.game.answer(BattleResult(False, (1,), {2: 3}, {"lumber": 4}))
    return seat


def test_a_ruling_says_what_it_has_made_impossible_or_needless():
    seat = lost_to_pirates()
    seat.rule("leaves:2")
    assert "After the ruling, Veit Falk is not in this fight" in seat.read()
    assert re.search(
        'name="dead-1"[^>]* checked.*name="taken-lumber" value="4"', seat.get().text, re.S
    )
    seat.rule("moon", difficulty="quiet")
    told = "Ada Falk dead; Veit Falk wounded for 3 moons; 4 Lumber taken (not used)"
    assert told in seat.read()
    seat.roll("1", "1", "1")
    assert all(told in seat.read(path) for path in ("", "/table/referee", "/table/journal"))


def test_paper_and_memory_show_the_colony_as_it_stands_in_mid_turn():
    seat = lost_to_pirates().roll("1", "1")
    lumber, sheet = seat.game.view.stores.lumber - 4, seat.read("/paper/colony")
    assert "in mid-turn" in sheet
    assert f"Lumber {lumber} " in sheet
    assert "Ada Falk" not in sheet
    assert b"Ada,Falk" not in seat.get("/paper/roster.csv").data
    assert f",lumber,-4,{lumber}," in seat.get("/paper/ledger.csv").text
    assert "irates" in seat.read("/paper/chronicle.html")
    for path in ("/paper/colony", "/table/memory"):
        assert re.search("Exploration: waiting on you .* Veit Falk, for 3 moons", seat.read(path))


@pytest.mark.parametrize(
    ("command", "line"),
    [
        (do.Forge(ploughs=1, spears=2), "Forge 1 plough and 2 spears"),
        (do.AnswerCampaign(), "Warn the neighbours"),
        (do.AnswerCampaign(True, 2), "Give the army supplies and 2 of the militia"),
        (do.SetTax("heavy"), "Set the tax: heavy"),
        (do.Explore((3, 4)), "Explore area 3 and area 4 first"),
    ],
)
def test_the_journal_says_what_was_chosen(command, line):
    assert command_words(CHARTER, Seat(CHARTER).game.view, command, ()) == line


@pytest.mark.parametrize(
    "fields",
    [
        {"do": "stores", "stock_food": "lots"},
        {"do": "stores", "stock_food": "9" * 30},
        {"do": "stores"},
        {"do": "edit-settler:1", "job": "king"},
        {"do": "edit-settler:x"},
        {"do": "add-settler", "skill": "magic"},
        {"do": "add-building"},
        {"do": "remove-building:"},
        {"do": "area:1", "terrain": "moon", "hindrance": "none"},
        {"do": "area", "which_area": 1, "ore": "yes"},
        {"do": "area", "which_area": 1},
        {"do": "edit-building", "standing": "0:log_house"},
        {"do": "end-threat:doom"},
        {"do": "go-to:" + "9" * 30},
        {"do": "pin", "reminder": ""},
        {"do": "take-back"},
        {"do": "redo"},
        {"do": "dance"},
    ],
    ids=str,
)
def test_bad_input_is_refused_and_changes_nothing(fields):
    seat = Seat()
    assert notice(seat.post("/table/referee", **fields))
    assert seat.game.revision == 0


def test_notes_go_into_the_chronicle_and_reminders_wait_for_their_moon():
    seat = Seat(own_dice=False)
    seat.post("/table/memory", do="note", note="A <b>fine</b> day")
    seat.post("/settlers/1", do="settler-note:1", note="Lost his hat")
    seat.post(do="area-note:4", note="Wolves")
    seat.post("/table/memory", do="pin", reminder="Paint the inn", ahead=1)
    seat.game.play(ref.ChooseDifficulty("quiet"), ref.EditSettler(2, sick_moons=3))
    assert "Paint the inn" not in seat.read()
    assert "Lost his hat" in seat.read("/settlers/1")
    assert "Wolves" in seat.read("?view=map&area=4")
    assert re.search(
        "Sick or away .*, for 2 moons .* Paint the inn", seat.roll("next", "next").read()
    )
    seat.post(do="strike:2")
    for book in ("/chronicle", "/paper/chronicle.html"):
        assert re.search("A <b>fine</b> day A note on area 4, Moon 1 Wolves", seat.read(book))
    exported = seat.get("/paper/chronicle.html").text
    assert "<svg" in exported
    assert not re.findall(r'(?:href|src)="[^#]', exported)


def test_the_roster_and_the_ledger_export_as_text_that_adds_up():
    seat = Seat(own_dice=False, own_battles=False)
    seat.game.play(ref.EditSettler(1, "=SUM(A1)", "李", skills=("mining", "governance")))
    colony = seat.roll(*["next"] * 6).game.view
    roster = seat.get("/paper/roster.csv").data
    assert b"\n'=SUM(A1)" in roster
    assert [(r.name, r.family, r.age, r.skills) for r in read_file(roster).recruits] == [
        (s.name, s.family, s.age, s.skills) for s in colony.people.settlers
    ]
    rows = list(csv.DictReader(StringIO(seat.get("/paper/ledger.csv").data.decode("utf-8-sig"))))
    food = [row for row in rows if row["stock"] == "food"]
    assert sum(int(row["change"]) for row in food) == int(food[-1]["balance"]) == colony.stores.food


def test_an_aid_that_is_off_is_out_of_sight():
    seat = Seat()
    seat.post("/table/aids", do="aids", aid=["own_battles"])
    assert seat.roll("next").game.asking is None
    assert "Where we were" not in seat.read()
    assert "That aid is switched off" in seat.read("/table/referee")


def test_a_roster_is_previewed_before_it_is_taken_and_never_by_halves():
    seat = Seat()

    def found(**fields):
        return seat.client.post("/table", data={"found": 1, "aid": ALL_AIDS, **fields})

    refused = found(roster="name,age\nAda,30\nVeit,old")
    assert (refused.status_code, "Row 3" in refused.text, "Ada,30" in refused.text) == (
        422,
        True,
        True,
    )
    file = BytesIO("Name;Age\nJörg O'Neill;34,0".encode("cp1252")), "mine.csv"
    shown = found(**{"roster-file": file}).text
    assert len(seat.saves.games()) == 1
    carried = dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', shown))
    carried["roster"] = html.unescape(re.search("<textarea.*?>(.*)</textarea>", shown, re.S)[1])
    table = {"stock-food": 3, "town-log_house": 0, "terrain-2": "woods", "ore-2": "on"}
    table |= {"out-kind-0": "ore_mine", "out-area-0": 2, "rules": "charter"}
    assert "has not been explored" in notice(found(**carried, **table | {"out-area-0": 3}))
    seat.id = found(**carried, **table).location.rpartition("/")[2]
    colony = seat.game.view
    assert [(s.name, s.family, s.age) for s in colony.people.settlers] == [("Jörg", "O'Neill", 34)]
    assert colony.town.buildings == (Building("wheat_field"), Building("ore_mine", 2))
    assert (colony.stores.food, colony.land.deposits, seat.game.rules.name) == (3, (2,), "charter")


def test_house_rules_come_as_a_file_and_outlast_the_preview():
    seat = Seat()
    file = BytesIO(b'name = "Mine"\nextends = "tabletop"\nstart.settlers = 3'), "mine.toml"
    shown = seat.client.post("/table", data={"rules-file": file}).text
    action = html.unescape(re.search('action="(/table.*?)"', shown)[1])
    marked = re.search('<option value="([^"]*)" selected', shown)[1]
    seat.id = seat.client.post(action, data={"rules": marked, "found": 1}).location.split("/")[-1]
    assert (seat.game.rules.name, seat.game.view.size) == ("Mine", 3)


@pytest.mark.parametrize("name", ["tabletop", "rich charter"])
def test_every_page_stands_up_to_a_wilful_referee(name):
    seat, rng, asked = Seat(RULE_SETS[name], own_lots=True), random.Random(1), set()
    game = seat.game
    while game.view.turn <= 6 and not game.over:
        for ruling in rng.sample(rulings(game.rules, game.view, rng), 4):
            try:
                game.play(ruling)
            except Refused as refused:
                message = str(refused)
                assert message.endswith((".", "?"))
        if game.asking:
            asked.add(type(game.asking.question))
        assert 'id="next"' in seat.get().text
        seat.get(rng.choice(BESIDE))
        if not game.over:
            game.go_on()
    assert len(asked) > 1
    assert game.verify() is None

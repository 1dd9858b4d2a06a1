"""Table mode under house rules: their rolls, their forms, their sheets and their words."""

import random
import re
from contextlib import suppress
from io import BytesIO

import pytest

from ploughshare.colony.referee import commands as ref
from ploughshare.core.questions import BattleQuestion, LotQuestion, RollQuestion
from ploughshare.play import Refused
from ploughshare.play import commands as do
from ploughshare.rules import load_rules
from ploughshare.story.text import words
from tests.support.refereeing import COAST, rulings
from tests.support.rules import CHARTER, DIFFICULTIES, TABLETOP, pinned, pinned_tabletop
from tests.support.seats import BESIDE, Seat, notice

RULES = pinned_tabletop(COAST)


def roll_on(seat, table):
    return seat.post("/table/tables", do=f"roll:{table}")


def test_a_table_is_rolled_on_demand_with_no_referee():
    seat = Seat(RULES, referee=False)
    assert roll_on(seat, "tide").location.endswith(seat.id)
    assert "The tide: 2d6 2–4 A wreck 5–6 Seals 7–12 The tide leaves <nothing>" in seat.read()
    assert "Resources: waiting on you" in seat.read()
    seat.roll("45")
    assert "The tide leaves <nothing> but weed." in seat.read()
    assert "Roll on “The tide”: 9, The tide leaves" in seat.read("/table/journal")
    assert not seat.game.view.refereed
    assert "referee" in notice(roll_on(seat, "omens"))


def test_the_referee_rolls_any_table_and_a_d66_is_tens_first():
    seat = Seat(RULES)
    roll_on(seat, "omens")
    assert re.search(
        "Omens: d66 .* 41–65 A heron stands on the weir. .* Tens .* Units", seat.read()
    )
    seat.roll("4", "1")
    assert "The referee rolled on “Omens”: 41, A heron" in seat.read("/table/tables")


def test_an_event_asks_for_its_cast_its_test_and_its_amounts_and_all_can_be_undone():
    seat = Seat(RULES, own_lots=True)
    seat.rule("stores", stock_eels=2)
    seat.rule("bring-on:events", events="wreck")
    assert "A wreck: who is the finder? [finder] finds a hull on the bar." in seat.read()
    seat.post(question="", pick=3)
    name = words.full_name(seat.game.view.people.by_id[3])
    assert "Resources: “A wreck” waits for your choice" in seat.read("/table/memory")
    seat.game.play(do.Choose("board"))
    page = seat.read()
    assert f"2–5 Fail: {name} is hurt for 2 moons. 6–12 Pass: Gain 1d4 Lumber." in page
    assert f"{name} finds a hull on the bar." in page
    lumber = seat.game.view.stores.lumber
    assert "A wreck: 1d4 Gain 1d4 Lumber." in seat.roll("33").read()
    assert seat.roll("4").game.view.stores.lumber == lumber + 4
    assert "A wreck: Board her A wreck typed A wreck typed" in seat.read("/table/journal")
    seat.rule("undo")
    assert seat.game.view.stage == "choice"
    assert seat.rule("end-threat:choice").stage == "work"
    assert seat.game.verify() is None


def test_each_worker_has_their_own_die():
    seat = Seat(pinned_tabletop(COAST, "start.jobs = { hunter = 0 }"))
    game = seat.game
    game.play(*[ref.EditSettler(n, job=j) for n, j in enumerate(("eeler", "eeler", "diver"), 1)])
    game.play(ref.BringOn("statuses", "fog"))
    page = seat.roll("next").read()
    assert "Eelers, for Eels: 2d6 A die for each worker. Eeler 1–3 Nothing 4–5 1 Eel" in page
    assert f"{words.full_name(game.view.people.by_id[2])}, −1 Eel" in page
    assert "Each makes 2d4 trinkets. This is each one’s second die." in seat.roll("66", "1").read()
    stores = seat.roll("4").game.view.stores
    assert (stores["eels"], stores.trinkets - game.view.stores.trinkets) == (4, 5)


def test_an_events_fight_has_a_brief_and_its_result_leads_on():
    seat = Seat(RULES)
    food = seat.game.view.stores.food
    seat.rule("bring-on:events", events="seals")
    for page in (seat.read(), seat.read("/paper/brief")):
        assert "Seals: a fight with the bull seals" in page
        assert "If you win, beside any losses that you enter: Gain 2 Food." in page
    seat.post(question="", outcome="won")
    assert seat.game.view.stores.food == food + 2


def test_an_events_fight_by_the_dice_asks_who_falls():
    seat = Seat(
        pinned_tabletop(COAST, "calendar.mercy_moons = 0"), own_battles=False, own_lots=True
    )
    seat.rule("bring-on:events", events="seals")
    assert "22–32 You fall short" in seat.read()
    assert "Seals: who falls to the bull seals?" in seat.roll("11").read()


def test_pirates_that_an_added_event_brings_are_still_pirates():
    seat = Seat(pinned_tabletop('events.sails = { name = "Sails", do = [{ native = "pirates" }] }'))
    seat.rule("bring-on:events", events="sails")
    assert "Pirates attack the town" in seat.read()
    assert "The pirates: " in seat.roll("next").read()


def test_the_dice_for_a_delay_say_what_is_to_come():
    omen = 'events.omen = { name = "Omen", do = [{ later = "fire", moons = "1d3" }] }'
    seat = Seat(pinned_tabletop(omen))
    seat.rule("bring-on:events", events="omen")
    assert "Omen: 1d3 “Fire” follows in 1d3 moons." in seat.read()


def test_an_event_that_would_ask_cannot_displace_an_open_roll():
    seat = Seat(RULES).roll("next", "3")
    assert "is open" in notice(seat.post("/table/referee", do="bring-on:events", events="seals"))
    assert seat.game.asking.faces == (3,)


def test_the_referee_sets_traits_and_statuses():
    seat = Seat(RULES)
    assert seat.rule("edit-settler:1", trait="web_footed").people.by_id[1].traits == ("web_footed",)
    assert "fog" in seat.rule("bring-on:statuses", statuses="fog").statuses
    sheet = seat.read("/paper/colony")
    assert "Web-footed" in sheet
    assert "Sea fog, to the end of Year 1, Moon 3" in sheet
    assert "End “Sea fog”" in seat.read("/table/referee")
    assert not seat.rule("end-threat:fog").statuses


def test_the_quick_reference_has_what_the_rules_add():
    sheet = Seat(RULES).read("/paper/tables")
    for line in (
        "Eeler 1–3 Nothing 4–5 1 Eel 6 3 Eels",
        "Omens: d66 11–36 A quiet moon",
        "On demand The tide: 2d6",
        "Board her: Roll 2d6 (plus",
        "Leave her be: “Sea fog” for 2 moons",
        "Hindrance in saltings",
        "Divers: 2 to 8 trinkets each",
        "Fire 1–3 Lumber 4–6 Food",
    ):
        assert line in sheet


def previewed(response):
    return re.search(r'name="previewed" value="(\w*)"', response.text)[1]


def test_the_rules_change_only_as_they_were_previewed(tmp_path):
    seat = Seat()
    file = (BytesIO(COAST.encode("utf-16")), "coast.toml")
    preview = seat.post("/table/rules", text="work.hand = 9", file=file, confirm=1)
    assert "tables.tide" in preview.text
    assert "The tide leaves &lt;nothing&gt;" in preview.text
    sent = {"confirm": 1, "previewed": previewed(preview), "reason": "Eels!"}
    assert seat.post("/table/rules", text=["work.hand = 8", COAST], **sent).status_code == 200
    stale = seat.post("/table/rules", text=["work.hand = 9", COAST], revision=7, **sent)
    assert (stale.status_code, "work.hand = 9" in stale.text) == (409, True)
    assert seat.game.rules == TABLETOP
    assert seat.post("/table/rules", text=["work.hand = 9", COAST], **sent).status_code == 303
    assert (seat.game.rules.work.hand, "eels" in seat.game.rules.stocks) == (9, True)
    assert re.search(r"changed the rules: work.hand, .* more keys \(Eels!\)", seat.read("/table"))
    assert "A wreck" in seat.read("/rulebook")
    assert "Eelers" in seat.read()
    (tmp_path / "now.toml").write_bytes(seat.get("/paper/rules.toml").data)
    assert load_rules(tmp_path / "now.toml").tables == RULES.tables
    seat.post("/table/rules", do="undo")
    assert seat.game.rules == TABLETOP
    assert "changed the rules" in seat.read("/table/journal")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("work.hnad = 3", "did you mean `hand`"),
        ("work.hand = = 3", "not a TOML file"),
        ("exploration.rings = 2", "must stay 3"),
        ("[muster]", "The Muster"),
    ],
)
def test_a_refused_change_names_its_cause_and_keeps_the_text(text, cause):
    refused = Seat().post("/table/rules", text=text, confirm=1)
    assert refused.status_code == 422
    assert cause in refused.text
    assert f"{text}</textarea>" in refused.text


def test_a_colony_is_founded_on_files_that_extend_one_another_and_on_shipped_sets():
    seat = Seat()
    files = [
        (BytesIO(b'extends = "coast"\nwork.hand = 9'), "mine.toml"),
        (BytesIO(b'extends = "tabletop"\n' + COAST.encode()), "../coast.toml"),
    ]
    sent = seat.client.post("/table", data={"found": 1, "rules-file": files, "add-on": "one-year"})
    rules = seat.saves.open(sent.location.split("/")[-1]).rules
    assert (rules.work.hand, rules.charter.years, rules.tables) == (9, 1, RULES.tables)
    sent = seat.client.post("/table", data={"found": 1, "rules": "charter", "add-on": "gentle"})
    assert seat.saves.open(sent.location.split("/")[-1]).rules.name == "charter+gentle"


def test_every_page_stands_up_to_a_wilful_referee_with_house_rules():
    seat, rng, asked = Seat(RULES, own_lots=True), random.Random(2), set()
    game = seat.game
    for _ in range(40):
        for ruling in rng.sample(rulings(game.rules, game.view, rng), 6):
            with suppress(Refused):
                game.play(ruling)
        with suppress(Refused):
            game.play(ref.BringOn("tables", "tide"))
        asked.add(type(game.asking and game.asking.question))
        seat.get()
        seat.get(rng.choice(BESIDE))
        if not game.over:
            game.go_on()
    assert asked >= {RollQuestion, LotQuestion, BattleQuestion}
    assert seat.saves.import_game(game.export()).verify() is None


OLD_WORDS = re.compile(
    r"\b(food|lumber\w*|ore|thalers?|trinkets?|firearms?|tools|ploughs?|spears?|harvest|favours?"
    r"|hunters?|miners?|smiths?|militia|sortie|clerks?|governor|sevari|charter|navy|hardship"
    r"|defence|proficient|army|pirates?|raiders?|farming|hunting|masonry|carpentry)\b",
    re.IGNORECASE,
)


def test_renamed_nouns_are_never_called_by_their_old_names():
    nouns = [f'words.{key} = "Zed{number}"' for number, key in enumerate(CHARTER.nouns)]
    names = [f'buildings.{kind}.name = "Hall{n}"' for n, kind in enumerate(CHARTER.buildings)]
    rules = pinned(*nouns, *names, 'name = "Own"', 'events.pirates.name = "Sails"')
    seat = Seat(rules, own_lots=True)
    game, read = seat.game, []
    game.play(ref.SetStores(dict.fromkeys(rules.stocks, 50), 1), ref.AddSettler())
    game.play(ref.EditSettler(1, job="governor"), ref.EditSettler(2, skills=("hunting",)))
    game.play(ref.EditSettler(2, job="hunter"), ref.EditSettler(3, job="militia"))
    for difficulty in DIFFICULTIES:
        game.play(ref.ChooseDifficulty(difficulty))
        turn = game.view.turn
        while game.view.turn == turn and not game.over:
            if game.asking:
                read.append(seat.read())
            game.go_on()
        read += [seat.read("/table/memory"), seat.read("/table/referee")]
    read += [seat.read(path) for path in BESIDE if re.match(r"/(table|paper)/\w+$", path)]
    said = [
        page[max(0, m.start() - 40) : m.end() + 20]
        for page in read
        for m in OLD_WORDS.finditer(page)
    ]
    assert not set(said)

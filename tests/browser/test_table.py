"""Table mode in a real browser, at tablet size."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ploughshare.colony.referee import commands as ref
from ploughshare.colony.referee.setup import Setup
from ploughshare.colony.state.land import Area
from ploughshare.core.questions import Rolled, Typed
from ploughshare.core.raid import BattleResult
from ploughshare.play import Saves
from ploughshare.play import commands as do
from ploughshare.rules.keys import SKILLS
from ploughshare.saves.records import Table, TableAids
from tests.support.browsing import is_open, number, press, settle
from tests.support.refereeing import COAST
from tests.support.rules import CHARTER, TABLETOP, pinned_tabletop
from tests.support.server import Server

TABLET = {"width": 820, "height": 1180}
PHONE = {"width": 360, "height": 740}


def keys(page, typed):
    """As fast as the browser will take them, without waiting for the server."""
    page.keyboard.type(typed)
    settle(page)


def journal(server, page):
    with Saves(server.data) as saves:
        return saves.open(re.search("/games/([0-9a-f]+)", page.url)[1]).journal()


def seated(server, *commands, faces="", rules=TABLETOP, setup=None, **aids):
    with Saves(server.data) as saves:
        game = saves.found_at_table(Table(TableAids(**aids), setup), seed=1, rules=rules)
        game.play(*commands)
        for face in faces:
            game.go_on() if face == "n" else game.type_faces([int(face)])
    return f"{server.url}/games/{game.id}"


def test_five_turns_with_a_raid_a_correction_a_restart_and_undo_to_the_start(new_page, tmp_path):
    page = new_page(viewport=TABLET, has_touch=True)
    with Server(tmp_path) as server:
        page.goto(server.url)
        page.click("#at-table")
        page.click("#found")
        page.wait_for_url("**/games/*")
        food = number(page, "#held-food")
        keys(page, "n35n31")  # Hunt, and storms.
        keys(page, "n66n51")  # Pirates.

        assert page.inner_text("#asking") == "Pirates attack the town"
        page.tap("#outcome-lost")
        page.tap("[name=dead-1]")
        page.fill("[name=wound-2]", "2")
        page.fill("[name=taken-food]", "5")
        press(page, "#next")
        for face in "126":  # The expedition.
            page.tap(f"#face-{face}")
            settle(page)
        assert page.inner_text("#date") == "Year 1, Moon 3"

        page.click("#to-table")
        page.fill("[name=stock-food]", "40")
        page.fill("[id^=stores-] [name=reason]", "They dropped the sacks")
        page.keyboard.press("Enter")
        page.wait_for_selector("#refereed")
        page.click("#to-game")
        page.wait_for_load_state()
        assert number(page, "#held-food") == 40

        keys(page, "n11n5351")  # The Navy comes; disease, and one of its two dice.
        server.kill()
        server.start()
        page.reload()
        assert page.inner_text("#asking") == "Disease: 2d6"
        assert page.locator("#slots .picture").count() == 1
        keys(page, "7")
        assert "never 7" in page.inner_text("#notice")
        keys(page, "2")
        while page.inner_text("#date") != "Year 1, Moon 6":
            keys(page, "1" if page.locator("#question").count() else "n")

        entries = journal(server, page)
        kinds = {type(answer) for entry in entries for answer in entry.answers.values()}
        assert Typed in kinds
        assert Rolled not in kinds
        assert (entries[-1].state.deaths, entries[-1].state.refereed) == (1, True)
        while is_open(page, "#undo"):
            keys(page, "u")
        assert (page.inner_text("#date"), number(page, "#held-food")) == ("Year 1, Moon 1", food)
        assert page.locator("#refereed").count() == 0
        keys(page, "y")
        assert len(journal(server, page)) == 2


def test_a_plain_turn_takes_at_most_ten_keys_and_none_is_lost_to_a_slow_server(page, server):
    page.goto(seated(server, do.SetJobs({"expedition": 0}), own_battles=False))
    page.evaluate("""() => {
        const fetch = window.fetch;
        const later = () => new Promise((go) => setTimeout(go, 60));
        window.fetch = (...sent) => later().then(() => fetch(...sent));
    }""")
    for moon, typed in enumerate(["n44n5111", "n12n531", "n66n13"], 2):
        assert len(typed) <= 10
        keys(page, typed)
        assert page.inner_text("#date") == f"Year 1, Moon {moon}"
    faces = [f for entry in journal(server, page) for a in entry.answers.values() for f in a.faces]
    assert "".join(map(str, faces)) == "445111125316613"
    page.keyboard.press("Backspace")
    keys(page, "1")
    assert journal(server, page)[-1].state.threats.last_difficulty == "pests"


def test_it_all_works_without_script(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto(seated(server, faces="n"))
    page.fill("#faces", "3 6")
    page.press("#faces", "Enter")
    page.click("#next:has-text('End the moon')")
    page.click("#face-3")
    page.click("#asking:has-text('Medium') ~ .faces #face-1")
    page.wait_for_selector("#date:has-text('Moon 2')")
    assert journal(server, page)[-1].state.threats.last_difficulty == "storms"


def test_where_we_were_opens_on_return_and_not_in_play(page, server):
    page.goto(seated(server, faces="n11n54" + "1111"))
    assert "No large difficulty in Moons 3 to 4" in page.inner_text("#where")
    assert page.is_visible("#where")
    keys(page, "n11")
    assert not page.is_visible("#where")


def entered(page):
    """The question's own fields, as they would be sent."""
    fields = page.evaluate("[...new FormData(document.getElementById('question'))]")
    return {name: value for name, value in fields if value and name not in ("revision", "question")}


LOST = {"outcome": "lost", "dead-1": "on", "wound-2": "2", "taken-food": "5"}
BLANK = {"outcome": "dice"}


def lose(page):
    page.click("#outcome-lost")
    page.click("[name=dead-1]")
    page.fill("[name=wound-2]", "2")
    page.fill("[name=taken-food]", "5")


def test_pirates_straight_after_a_sortie_open_with_a_blank_form(page, server):
    address = seated(server, ref.ChooseDifficulty("camp"), faces="nn", own_dice=False)
    with Saves(server.data) as saves:
        game = saves.open(address.rpartition("/")[2])
        game.play(*(ref.EditSettler(each, job="sortie") for each in (1, 2)))
        game.play(ref.ChooseDifficulty("pirates"), ref.SetStores({"food": 50}))
        game.play(do.Gather(), do.EndInvestment())
    page.goto(address)
    lose(page)
    press(page, "#next")
    assert (page.inner_text("#asking"), entered(page)) == ("Pirates attack the town", BLANK)
    page.click("#outcome-won")
    press(page, "#next")
    sortie, pirates = (a for a in journal(server, page)[-1].answers.values() if hasattr(a, "won"))
    assert (sortie, pirates) == (BattleResult(False, (1,), {2: 2}, {"food": 5}), BattleResult(True))


def test_a_second_pick_opens_with_nothing_picked(page, server):
    rules = pinned_tabletop("population.starve_from = 1")
    page.goto(seated(server, faces="n11", rules=rules, own_lots=True) + "/table/referee")
    page.fill("[name=stock-food]", "0")
    press(page, "#set-stores")
    page.click("#to-game")
    page.wait_for_load_state()
    keys(page, "n555")
    page.click("#pick-7")
    page.click("#pick-none")
    assert entered(page) == {}
    page.click("#pick-8")
    press(page, "#next")
    assert (page.inner_text("#asking"), entered(page)) == ("Who starves?", {})
    press(page, "#take-back")
    assert (page.inner_text("#asking"), entered(page)) == ("A duel: who dies?", {"pick": "8"})


def test_a_battle_form_outlasts_the_brief_a_ruling_a_step_back_and_retyping(page, server):
    page.goto(seated(server, do.SetJobs({"expedition": 0}), faces="n11n51"))
    lose(page)
    page.click("#print-brief")
    page.click("#to-game")
    expect(page.locator("#outcome-lost")).to_be_checked()
    page.click("#to-table")
    page.fill("[name=stock-ore]", "9")
    press(page, "#set-stores")
    page.click("#to-game")
    expect(page.locator("#outcome-lost")).to_be_checked()
    press(page, "#take-back")
    keys(page, "1")
    assert entered(page) == LOST
    press(page, "#next")
    assert page.inner_text("#date") == "Year 1, Moon 2"
    press(page, "#take-back")
    assert entered(page) == LOST
    press(page, "#next")
    keys(page, "un51")
    assert entered(page) == BLANK


def test_one_ruling_leaves_what_is_entered_for_another(page, server):
    page.goto(seated(server, ref.SetArea(9, "woods", "river")) + "/table/referee")
    page.select_option("[name=which-area]", "9")
    page.select_option("[name=ore]", "yes")
    page.fill("[name=stock-food]", "40")
    press(page, "#more-0-log_house")
    press(page, "#redraw")
    press(page, "#set-stores")
    colony = journal(server, page)[-1].state
    assert (colony.land.areas, colony.stores.food) == ({9: Area("woods", "river", True)}, 40)
    assert page.input_value("[name=ore]") == ""


def test_a_note_on_an_area_is_cleared_once_it_is_kept(page, server):
    page.goto(seated(server) + "?view=map&area=1")
    page.click("#noting summary")
    page.fill("[name=note]", "Wolves")
    press(page, "#area-note")
    assert (page.inner_text(".notes p"), page.input_value("[name=note]")) == ("Wolves", "")


def test_the_rules_change_and_their_table_leads_to_a_choice_by_the_keys(page, server):
    page.goto(seated(server) + "/table/rules")
    page.set_input_files("#file", {"name": "a.toml", "mimeType": "", "buffer": COAST.encode()})
    page.click("#look")
    page.click("#change-rules")
    page.click("#leaf-tables")
    page.click("#roll-tide")
    page.wait_for_url(re.compile("/games/[0-9a-f]+$"))
    assert page.inner_text("#asking") == "The tide: 2d6"
    keys(page, "12n")  # The choice was not in sight, so N does not answer it.
    keys(page, "1")
    expect(page.locator("#choice-1")).to_be_checked()
    keys(page, "n")
    assert page.inner_text("#asking") == "A wreck: 2d6"


def pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


CROWDED = [
    *(ref.SetArea(area, "mountains", "steep", ore=True) for area in range(1, 37)),
    *(ref.AddBuilding(kind, count=2) for kind in CHARTER.buildings),
    *(ref.AddBuilding("ore_mine", area) for area in range(1, 13)),
    *(ref.EditSettler(each, sick_moons=2) for each in range(1, 13)),
]


@pytest.mark.parametrize("settlers", [15, 24, 60])
def test_each_sheet_of_a_busy_colony_prints_on_one_page_of_a4_and_of_letter(page, server, settlers):
    recruit = ref.Recruit("Wilhelmina", "Achterberg", 30, SKILLS[:1], "Red coat")
    pinned = [ref.PinReminder("Paint the church. " * 3, 2)] * 3
    address = seated(server, *CROWDED, *pinned, rules=CHARTER, setup=Setup((recruit,) * settlers))
    for sheet in ("colony", "map", "tables")[: 3 if settlers == 15 else 1]:
        page.goto(f"{address}/paper/{sheet}")
        assert (pages(page, "A4"), pages(page, "Letter")) == (1, 1), sheet


@pytest.mark.parametrize("settlers", [24, 250])
def test_the_colony_sheet_runs_on_rather_than_leave_anything_out(page, server, settlers):
    figure, reminder = "Red coat, tricorn and a musket with a bent bayonet", "Paint the inn. " * 13
    recruit = ref.Recruit("Wilhelmina Theodora", "von Achterberg", 30, SKILLS[:2], figure)
    pinned = [ref.PinReminder(reminder, 2)] * 30
    address = seated(server, *CROWDED, *pinned, rules=CHARTER, setup=Setup((recruit,) * settlers))
    page.goto(f"{address}/paper/colony")
    page.emulate_media(media="print")
    text = page.inner_text(".paper")
    assert (text.count(figure), text.count(reminder.strip())) == (settlers, 30)
    assert text.count("for 2 moons") == 12
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"
    assert page.eval_on_selector_all(".paper :is(li, th, td, dd)", clipped) == 0
    assert pages(page, "A4") > 1


def test_every_page_is_accessible_in_both_themes_and_fits_a_phone(new_page, server):
    page, axe = new_page(viewport=PHONE), Axe()
    memos = ref.WriteNote("Wolves", area=1), ref.PinReminder("Paint", 1)
    ruled = seated(server, ref.SetStores({"upgrades": 5}), *memos, faces="n11", rules=CHARTER)
    battle = seated(server, faces="n11n51")
    for address in [
        f"{server.url}/table",
        seated(server, faces="n3"),
        seated(server, faces="n11n555", own_lots=True),
        battle,
        f"{battle}/paper/brief",
        *(f"{ruled}/table/{leaf}" for leaf in ("referee", "memory", "journal")),
        *(ruled + more for more in ("?view=map&area=1", "/settlers/1", "/paper/colony")),
    ]:
        page.goto(address)
        page.evaluate("document.querySelectorAll('details:not(.pop)').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        for theme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            page.emulate_media(color_scheme=theme)
            found = axe.run(page, options={"resultTypes": ["violations"], **options})
            assert not found.violations_count, (address, found.generate_report())

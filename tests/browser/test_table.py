"""Table mode in a real browser, at tablet size."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from ploughshare.colony.table import commands as ref
from ploughshare.colony.table.setup import Setup
from ploughshare.core.questions import Rolled, Typed
from ploughshare.play import Saves
from ploughshare.play import commands as do
from ploughshare.rules.words import SKILLS
from ploughshare.saves.records import Table, TableAids
from tests.support.browsing import is_open, number, press, settle
from tests.support.rules import CHARTER, TABLETOP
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


@pytest.mark.parametrize("settlers", [18, 24, 72, 250])
def test_each_sheet_prints_on_one_page_of_a4_and_of_letter(page, server, settlers):
    recruit = ref.Recruit(
        "Wilhelmina Theodora", "von Achterberg", 30, SKILLS[:2], "Red coat, tricorn"
    )
    crowded = [
        *(ref.SetArea(area, "mountains", "steep", ore=True) for area in range(1, 37)),
        *(ref.AddBuilding(kind, count=2) for kind in CHARTER.buildings),
        *(ref.AddBuilding("ore_mine", area) for area in range(1, 13)),
        *(ref.EditSettler(each, sick_moons=2) for each in range(1, 13)),
        *(ref.PinReminder("Paint the church. " * 9, 2) for _ in range(5)),
    ]
    address = seated(server, *crowded, rules=CHARTER, setup=Setup((recruit,) * settlers))
    for sheet in ("colony", "map", "tables")[: 3 if settlers == 18 else 1]:
        page.goto(f"{address}/paper/{sheet}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (sheet, paper)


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

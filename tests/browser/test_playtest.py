"""A whole study on a locked server, with several testers at once. The testers are scripts."""

import re
from contextlib import ExitStack

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ploughshare.playtest.files import exchange
from tests.support.server import Server

PHONE = {"width": 360, "height": 740}


def look_over(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def stage_of(page):
    return page.evaluate("document.querySelector('form')?.dataset.stage ?? 'thanks'")


def fill_in(page, stage, nickname, careful):
    """The careful muster enough for any raid, and the others nobody."""
    if stage == "forge" and page.locator("[name=spears]").count():
        iron = int(page.inner_text("#iron"))
        spears = iron if careful and int(page.inner_text("#spears")) < 12 else 0
        page.fill("[name=ploughs]", str(iron - spears))
        page.fill("[name=spears]", str(spears))
    elif stage == "horn" and page.locator("[name=defenders]").count():
        page.fill("[name=defenders]", "12" if careful else "0")
    elif stage == "mustered":
        for question in ("ready", "hurt", "risky"):
            page.check(f"[name={question}][value='{6 if careful else 2}']")
    elif stage == "ended":
        page.check("[name=weighty][value='5']")
        page.fill("[name=comment]", f"{nickname} wants more iron")


def test_a_whole_study(new_page, tmp_path):
    with Server(tmp_path / "data", "--locked") as server:
        owner = new_page(viewport=PHONE)
        owner.goto(re.search(r"http\S+", server.greeting)[0])
        owner.goto(f"{server.url}/lab/studies")
        look_over(owner)
        owner.fill("[name=hypothesis]", "A free muster feels weighty.")
        owner.fill("[name=seasons]", "2")
        owner.click("#make")
        link, study = owner.inner_text("#link"), owner.url

        testers = {
            "Zoë": new_page(viewport=PHONE),
            "李明": new_page(color_scheme="dark"),
            "=<b>Bo": new_page(java_script_enabled=False),
        }
        for nickname, page in testers.items():
            assert page.goto(study).status == 403
            page.goto(link)
            page.fill("[name=nickname]", nickname)
            page.click("#go")
            page.wait_for_selector("[data-stage=briefing]")
        play_together(testers)

        owner.reload()
        look_over(owner)
        type_in_a_season(owner)
        owner.goto(study)
        with owner.expect_download() as export:
            owner.click("#csv")
        records = exchange.read(export.value.path().read_bytes())
        assert [tester.nickname for tester in records.testers] == [*testers, "Quill"]
        assert sorted(tester.order for tester in records.testers) == [0, 0, 1, 1]
        owner.set_input_files("[name=file]", export.value.path())
        owner.click("#import")
        expect(owner.locator("#news")).to_have_text("Seasons added: 0. Already here: 7.")

        owner.click("#report")
        assert "4 testers finished 7 seasons, 1 on paper" in owner.inner_text("#counts")
        assert "not enough evidence yet. About 17 more testers" in owner.inner_text("#verdict")
        assert owner.inner_text("#safety tr:has-text('muster') td >> nth=1") == "2 of 4"
        assert "=<b>Bo wants more iron" in owner.inner_text("main")
        look_over(owner)

        owner.goto(f"{study}/sheets")
        look_over(owner)
        # The facilitator's sheet, and for each variant its rules and its record.
        assert len(re.findall(rb"/Type /Page\b", owner.pdf(format="A4"))) == 5


def test_a_paper_season_is_recorded_as_typed_whatever_is_clicked_on_the_way(new_page, tmp_path):
    def press(selector):
        with page.expect_navigation():
            page.click(selector)

    with Server(tmp_path / "data") as server:
        page = new_page(viewport=PHONE)
        page.goto(f"{server.url}/lab/studies")
        page.fill("[name=hypothesis]", "Weighty")
        page.fill("[name=seasons]", "2")
        press("#make")
        page.fill("[name=nickname]", "Quill")
        press("#enrol")
        if page.inner_text("#variant") != "muster":
            press("text=It was muster")
        for name, value in {"spears-1": 3, "ploughs-2": 3, "raid_turn": 10, "strength": 5}.items():
            page.fill(f"[name={name}]", str(value))
        page.check("[name=weighty][value='6']")
        for other in ("text=It was pay-at-horn", "#leave-out", "text=It was muster", "#leave-out"):
            press(other)
        with page.expect_navigation():
            page.press("[name=strength]", "Enter")
        expect(page.locator("#seasons td")).to_have_text(["3", "13", "Lost 2", "24"])
        assert page.inner_text("#variant") == "pay-at-horn"

        page.click("#correct summary")
        page.click("#strike-out")
        assert page.locator("#seasons").count() == 1
        look_over(page)
        page.check("[name=sure]")
        press("#strike-out")
        assert page.locator("#seasons").count() == 0
        assert page.is_checked("[name=weighty][value='6']")
        press("text=It was pay-at-horn")
        for field in page.locator("[name^=ploughs], [name=defenders]").all():
            field.fill("3")
        press("#record")
        expect(page.locator("#seasons th[scope=row]")).to_have_text("1. pay-at-horn on paper")
        assert "Order of play: pay-at-horn, muster." in page.inner_text("main")
        assert page.inner_text("#variant") == "muster"


def play_together(testers):
    """Everyone makes each move at once."""
    looked_over, moves = set(), 0
    while (stage := stage_of(testers["Zoë"])) != "thanks":
        if stage not in looked_over:
            looked_over.add(stage)
            look_over(testers["Zoë"])
        for nickname, page in testers.items():
            fill_in(page, stage_of(page), nickname, careful=nickname != "李明")
            page.focus("#go")
        with ExitStack() as answers:
            for page in testers.values():
                answers.enter_context(page.expect_navigation())
                page.keyboard.press("Enter")
        moves += 1
    assert moves == 2 * 14
    for page in testers.values():
        assert stage_of(page) == "thanks"
    testers["李明"].click("summary")
    look_over(testers["李明"])


def type_in_a_season(owner):
    owner.fill("[name=nickname]", "Quill")
    owner.click("#enrol")
    owner.wait_for_selector("#record")
    owner.goto(f"{owner.url}?variant=muster")
    look_over(owner)
    for name, value in {"spears-1": 3, "ploughs-2": 3, "raid_turn": 10, "strength": 5}.items():
        owner.fill(f"[name={name}]", str(value))
    owner.click("#record")
    expect(owner.locator("#seasons td")).to_have_text(["3", "13", "Lost 2", "24"])

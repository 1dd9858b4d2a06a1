"""Added content in a browser: choices, tables, and a page with too much on it."""

import pytest

from ploughshare.play import commands as do
from tests.support.browsing import press, settle
from tests.support.clicks import give
from tests.support.staging import founded, riverside, saved

RULES = riverside()
TO_THE_CHOICE = (do.Gather(), do.EndInvestment())


def test_an_answer_is_kept_while_the_player_looks_elsewhere(page, server):
    page.goto(founded(server, RULES, *TO_THE_CHOICE))
    page.keyboard.press("4")
    press(page, "#tab-map")
    press(page, "#tab-trade")
    page.click("#cast a")
    page.click("#to-game")
    page.wait_for_selector("#choice-4:checked")
    page.keyboard.press("n")
    settle(page)
    assert saved(server, page).choice.event == "kinsmen"
    assert page.is_checked("#choice-1")
    assert "His kinsmen" in page.inner_text("#announcer")


def test_a_shut_answer_has_no_key(page, server):
    page.goto(founded(server, RULES, *TO_THE_CHOICE))
    page.keyboard.press("3")
    assert page.is_checked("#choice-2")


def test_the_same_event_twice_in_a_moon_starts_from_its_default(page, server):
    page.goto(founded(server, RULES))
    for _ in range(2):
        give(page, None, do.RollTable("omens"))
        assert page.is_checked("#choice-2")
        give(page, saved(server, page), do.Choose("wake"))
    assert saved(server, page).stage == "work"
    press(page, "#put-away")
    assert not page.locator(".card").count()


def test_a_choice_is_made_without_script(new_page, server):
    page = new_page(java_script_enabled=False)
    page.goto(founded(server, RULES, *TO_THE_CHOICE))
    page.check("#choice-4")
    page.click("#next")
    page.wait_for_selector("#card-title:has-text('His kinsmen')")
    assert saved(server, page).choice.event == "kinsmen"


@pytest.mark.parametrize("width", [1280, 1000, 360])
def test_a_dozen_added_stocks_and_their_ledgers_keep_to_the_screen(page, server, width):
    dozen = [f'stocks.s{n}.name = "Finest walrus ivory, grade {n}"' for n in range(10)]
    held = [f"start.stores.s{n} = 1000" for n in range(10)]
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(founded(server, riverside("\n".join(dozen + held))))
    for ledger in page.locator("details[name=ledger]").all():
        ledger.locator("> summary").click()
        box = ledger.locator("> div").bounding_box()
        assert 0 <= box["x"] <= width - box["width"]
        page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert width == 360 or page.evaluate("document.documentElement.scrollHeight") <= 800
    assert page.locator("[id^=held-s]").count() == 10

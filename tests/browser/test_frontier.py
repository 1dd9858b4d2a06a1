"""The game's page under `frontier`, where it is fullest."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import press, settle
from tests.support.staging import founded, saved, stewarded

PHONE = {"width": 360, "height": 740}
FIVE_TERMS = "frontier+peace+valley+rank-2"
OVERFLOWING = """[...document.querySelectorAll(
    'html, .top, .track, .forge, .bargains a, .rumours summary, .orders .tabs, .charter')]
    .filter((e) => e.scrollWidth > e.clientWidth + 3
        || (innerWidth > 992 && e.matches('html, .charter') && e.scrollHeight > e.clientHeight + 1))
    .map((e) => e.outerHTML.slice(0, 60))"""


@pytest.fixture(scope="module")
def last_spring(server):
    """Three bands, a rack of many kinds, five terms and a large town."""
    return stewarded(server, lambda c: c.turn >= 28 and c.stage == "investment", rules=FIVE_TERMS)


def passes_axe(page, **options):
    results = Axe().run(page, options={"resultTypes": ["violations"], **options})
    assert not results.violations_count, results.generate_report()


def test_the_fullest_page_fits_a_desk_and_a_phone_and_passes_axe(page, last_spring):
    page.goto(last_spring + "?panel=trade")
    press(page, "#split-2")
    page.click("#own-split summary")
    press(page, "#more-of-spears")
    assert page.evaluate(OVERFLOWING) == []
    assert page.locator(".panel").bounding_box()["height"] > 150
    mixing = page.locator(".mixing").bounding_box()
    assert mixing["y"] + mixing["height"] <= page.locator("#next").bounding_box()["y"]
    page.keyboard.press("Escape")
    passes_axe(page)
    page.click("#rumours details summary >> nth=0")
    page.emulate_media(color_scheme="dark")
    passes_axe(page, runOnly=["color-contrast", "link-in-text-block"])
    page.set_viewport_size(PHONE)
    assert page.evaluate(OVERFLOWING) == []


def test_a_split_is_mixed_and_kept_by_keyboard_and_outlasts_a_look_elsewhere(page, server):
    def key(name, on=None):
        if on:
            page.focus(on)
        page.keyboard.press(name)
        settle(page)

    page.goto(founded(server, FIVE_TERMS))
    key("n")
    key("Enter", "#split-1")
    assert page.evaluate("document.activeElement.id") == "split-1"
    key("Enter", "#own-split summary")
    key("Enter", "#more-of-shields")
    assert page.evaluate("document.activeElement.id") == "more-of-shields"
    key("Escape")
    page.click("#to-settlers")
    page.click("#to-game")
    page.wait_for_selector("#split-own[aria-current]")
    settle(page)
    key("k")
    kept = saved(server, page).standing_orders.forge
    assert (set(kept), kept["shields"]) == ({"ploughs", "shields"}, 1)
    assert "Standing" in page.inner_text(".bargains [aria-current]")

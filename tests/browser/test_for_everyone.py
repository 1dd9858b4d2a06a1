"""Keyboards, phones, screen readers and both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from ploughshare.colony.state.colony import Camp
from tests.support.browsing import begin, press, settle
from tests.support.game import DEPOSIT, Game
from tests.support.staging import saved, staged, stewarded

DESK = {"width": 1280, "height": 800}
# A theme changes colours and nothing else, so the second one needs only the rules about those.
BY_COLOUR = ["color-contrast", "link-in-text-block"]
PHONE = {"width": 360, "height": 740}
CLIPPED = """[...document.querySelectorAll('#page :is(p, h2, h3, button, summary, li, td)')]
    .filter((e) => e.checkVisibility() && !e.closest('.unseen, svg') && e.clientWidth)
    .filter((e) => e.getBoundingClientRect().right > innerWidth + 1)
    .map((e) => e.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def addresses(server):
    """Every kind of page that a player meets."""
    investing = stewarded(server, lambda c: c.turn == 20 and c.stage == "investment")
    besieged = Game("smithy", land={1: DEPOSIT}, turn=5, ore=3).jobs(smith=1).gather()
    return [
        server.url,
        f"{server.url}/lab",
        f"{server.url}/games/nothing",
        stewarded(server, lambda c: c.turn == 2),
        staged(server, besieged.threaten(camp=Camp(1, 2), blockade=True)),
        staged(server, Game().gather().end("campaign")),
        stewarded(server, lambda c: c.stage == "horn"),
        stewarded(server, lambda c: c.threats.horn_year == 2),
        stewarded(server, lambda c: c.stage == "ended"),
        *(f"{investing}?{query}" for query in ("panel=trade", "view=map&area=1")),
        f"{investing}?view=table&panel=govern",
        *(f"{investing}/{book}" for book in ("settlers", "settlers/16", "chronicle", "rulebook")),
    ]


def every_page(page, server, addresses):
    for address in addresses:
        page.goto(address)
        yield address
    begin(page, server, "#muster", 1)
    shown = set()
    while True:
        stage = saved(server, page).stage
        if stage not in shown:
            shown.add(stage)
            yield f"The Muster: {stage}"
        if stage == "ended":
            return
        press(page, "#next")


def test_every_page_passes_axe_in_both_themes_and_fits_a_phone(page, server, addresses):
    for where in every_page(page, server, addresses):
        for scheme, options in (("light", {}), ("dark", {"runOnly": BY_COLOUR})):
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page, options={"resultTypes": ["violations"], **options})
            assert not results.violations_count, f"{where}, {scheme}\n{results.generate_report()}"

        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], where
        assert page.evaluate(CLIPPED) == [], where
        # While a card waits, the button lies below its answers.
        if page.locator("#orders").count() and not page.locator(".deck.waiting").count():
            box = page.locator("#next").bounding_box()
            assert box["y"] + box["height"] <= PHONE["height"], where
        page.set_viewport_size(DESK)


def key(page, name):
    page.keyboard.press(name)
    settle(page)


def focused(page):
    return page.evaluate("document.activeElement.id")


def test_a_moon_by_keyboard_with_focus_staying_put(page, server):
    begin(page, server, "#found", 1)
    while focused(page) != "fewer-lumberjack":
        page.keyboard.press("Tab")
    key(page, "Enter")
    assert (focused(page), page.inner_text("#idle")) == ("fewer-lumberjack", "1")
    key(page, "u")
    assert page.inner_text("#idle") == "0"
    key(page, "n")
    page.focus("#build-shed")
    key(page, "Enter")
    assert focused(page) == "build-shed"
    key(page, "m")
    page.focus("#area-3")
    key(page, "Enter")
    assert focused(page) == "area-3"
    assert page.is_visible("#explore")
    key(page, "d")
    assert page.is_visible("#deals-left")
    assert [site.kind for site in saved(server, page).sites] == ["shed"]


def test_quick_presses_on_a_crew_all_count(page, server):
    begin(page, server, "#found", 1)
    page.evaluate("for (let i = 0; i < 3; i++) document.getElementById('fewer-lumberjack').click()")
    page.wait_for_selector("#idle:text-is('3')")
    assert saved(server, page).people.counts["idle"] == 3


def test_news_is_announced(page, server):
    page.goto(staged(server, Game().jobs(hunter=2)))
    press(page, "#next")
    assert page.get_attribute("#announcer", "role") == "status"
    assert "hunt" in page.inner_text("#announcer")


def test_the_map_has_a_table_form_that_leads_to_the_same_orders(page, server):
    page.goto(staged(server, Game(land={1: DEPOSIT}).gather()) + "?view=map")
    press(page, "#as-table")
    assert "ore" in page.inner_text("tr:has(a:text-is('Area 1'))")
    press(page, "a:text-is('Area 1')")
    assert page.is_visible("#build-ore_mine")


def test_reduced_motion_stills_the_horn(new_page, server):
    address = stewarded(server, lambda colony: colony.threats.horn_year == 1)
    moving = {}
    for motion in ("no-preference", "reduce"):
        page = new_page(reduced_motion=motion)
        page.goto(address)
        moving[motion] = page.evaluate(
            "getComputedStyle(document.querySelector('.act')).animationName"
        )
    assert moving == {"no-preference": "appear", "reduce": "none"}


def test_the_lamplit_theme_can_be_chosen_and_is_remembered(page, server):
    begin(page, server, "#found", 1)
    paper = "getComputedStyle(document.body).backgroundColor"
    by_day = page.evaluate(paper)
    page.click("#menu > summary")
    press(page, "#lamplit")
    by_night = page.evaluate(paper)
    page.goto(server.url)
    assert page.evaluate(paper) == by_night != by_day

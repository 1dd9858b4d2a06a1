"""Nothing hides the town, and nothing is cut short."""

import pytest

from ploughshare.colony.state.colony import Camp
from tests.support.browsing import press, settle
from tests.support.game import WOODS, Game
from tests.support.staging import staged, stewarded

PHONE = {"width": 360, "height": 740}
SHARES_SHOWN = """(list) => [...list.querySelectorAll('li')].map((item) => {
    const [a, b] = [item, list].map((each) => each.getBoundingClientRect());
    const wide = Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
    const high = Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    return Math.round((20 * wide * high) / (a.width * a.height)) / 20;
})"""


def foot(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] + box["height"]


def troubled():
    return Game("smithy", land={1: WOODS}, turn=7, houses=1, food=0).threaten(
        camp=Camp(1, 2), blockade=True
    )


@pytest.mark.parametrize("difficulty", ["quiet", "disease", "camp"])
def test_a_card_keeps_to_the_sky_and_clear_of_the_first_tasks(page, server, difficulty):
    page.goto(staged(server, Game(land={1: WOODS}).moon(difficulty, disease=4)))
    plate = page.locator(".plate").bounding_box()
    assert foot(page, ".card") < plate["y"] + plate["height"] / 4
    assert page.locator("#tasks").bounding_box()["y"] > plate["y"] + plate["height"] * 0.85


def test_nothing_covers_the_title_of_a_card_that_asks(new_page, server):
    page = new_page(viewport=PHONE)
    page.goto(staged(server, Game().gather().end("campaign")))
    assert page.is_visible("#card-title")
    assert not page.is_visible("#closer")


def test_warnings_show_whole_or_not_at_all_and_open_on_focus(page, server):
    page.goto(staged(server, troubled()))
    page.mouse.move(0, 0)
    assert set(page.locator(".cautions").evaluate(SHARES_SHOWN)) == {0, 1}
    page.focus(".cautions")
    assert set(page.locator(".cautions").evaluate(SHARES_SHOWN)) == {1}
    assert foot(page, ".cautions") <= page.viewport_size["height"]


def test_a_phone_shows_an_urgent_warning_without_scrolling(page, server):
    page.set_viewport_size(PHONE)
    page.goto(staged(server, Game("wheat_field").jobs(field=4).moon("pests")))
    assert foot(page, "#caution-pests") < page.locator(".onward").bounding_box()["y"]


def test_a_phone_brings_the_panel_of_a_tab_into_view(page, server):
    page.set_viewport_size(PHONE)
    page.goto(staged(server, Game().gather()))
    page.eval_on_selector("#tab-trade", "tab => tab.scrollIntoView({block: 'end'})")
    press(page, "#tab-trade")
    assert foot(page, "#tab-trade") < PHONE["height"] / 2


def test_a_phone_has_a_key_that_can_be_read_and_every_area_in_view(page, server):
    page.goto(staged(server, Game()) + "?view=map")
    assert not page.is_visible(".large-key")
    page.set_viewport_size(PHONE)
    label = page.locator("#view-map text:text-is('Impassable'):visible")
    assert label.bounding_box()["height"] >= 12
    frame = page.locator("#view-map").bounding_box()
    for rim in page.locator(".land .rim").all():
        box = rim.bounding_box()
        assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]
        assert box["y"] + box["height"] <= page.locator(".large-key").bounding_box()["y"]


def test_a_full_crews_plus_says_what_to_do_and_leaves_the_stocks_in_view(page, server):
    page.goto(staged(server, Game(settlers=4).jobs(lumberjack=4)))
    page.click("#more-builder", force=True)
    settle(page)
    assert "press \N{MINUS SIGN} on another crew" in page.inner_text("#notice")
    assert page.locator("#notice").bounding_box()["y"] > foot(page, ".stocks")


def test_no_quiet_moon_is_announced_under_the_horn(page, server):
    page.goto(staged(server, Game(turn=10).moon("quiet")))
    assert page.is_visible(".sounding")
    assert not page.locator(".card").count()
    page.goto(staged(server, Game(turn=10).moon("storms")))
    assert "Storms" in page.inner_text(".sounding .card")


def test_a_rout_lays_the_fallen_down_and_keeps_the_way_out_in_view(page, server):
    game = Game(settlers=40, turn=10, spears=17).threaten(grudge=25).moon("quiet")
    page.goto(staged(server, game))
    press(page, "#next")
    lying = "(each) => each.map((e) => getComputedStyle(e).transform !== 'none')"
    assert set(page.locator(".rank .fallen .picture").evaluate_all(lying)) == {True}
    assert set(page.locator(".rank li:not(.fallen) .picture").evaluate_all(lying)) == {False}
    assert page.inner_text("#grudge") == "and 25 for camps paid off"
    assert foot(page, "#put-away") < foot(page, ".plate")


def test_a_phone_scrolls_to_the_fight_and_shows_how_it_went(page, server):
    page.set_viewport_size(PHONE)
    page.goto(staged(server, Game(settlers=40, turn=10, spears=25).moon("quiet")))
    press(page, "#next")
    assert page.locator(".battle h2").bounding_box()["y"] >= foot(page, ".stocks")
    assert foot(page, "#account-title") < page.locator(".onward").bounding_box()["y"]


def test_the_ending_leads_to_the_replay(page, server):
    page.goto(stewarded(server, lambda colony: colony.stage == "ended", rules="one-year"))
    assert foot(page, "#replay") > page.viewport_size["height"]
    page.click("#to-replay")
    assert foot(page, "#replay") < page.viewport_size["height"]

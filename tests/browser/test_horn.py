"""The horn, heard and seen."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import press, settle
from tests.support.game import Game
from tests.support.staging import staged
from tests.support.war import at_the_gate

LISTENING = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
"""


def test_the_horn_is_heard_until_a_switch_that_is_remembered_says_not(new_page, server):
    page = new_page()
    page.add_init_script(LISTENING)
    page.goto(staged(server, Game(turn=10, spears=15).moon("quiet")))
    page.wait_for_function("() => notes > 0")
    page.focus("#sound-here")
    page.keyboard.press("Enter")
    settle(page)
    page.goto(page.url.partition("?")[0] + "?view=")
    assert page.inner_text("#sound-here") == "Turn sound on"
    press(page, "#next")
    page.wait_for_timeout(200)
    assert page.evaluate("notes") == 0
    press(page, "#sound-here")
    page.wait_for_function("() => notes > 0")


@pytest.mark.parametrize("defenders", [5, 60])
def test_a_small_line_and_a_great_one_fit_with_their_reckoning(page, server, defenders):
    game = at_the_gate("archers", settlers=70, spears=defenders, food=900)
    page.goto(staged(server, game))
    assert not Axe().run(page, ".plate").response["violations"]
    press(page, "#next")
    assert page.locator(".rank li").count() == defenders
    plate, account = (page.locator(each).bounding_box() for each in (".plate", "#account"))
    assert account["y"] + account["height"] <= plate["y"] + plate["height"]
    assert not Axe().run(page, ".plate").response["violations"]
    assert not page.locator(".night").evaluate("(e) => e.getAnimations({subtree: true}).length")
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

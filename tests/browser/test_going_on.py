from axe_playwright_python.sync_playwright import Axe

from ploughshare.colony.state.standing import Plan
from tests.support.browsing import press, settle
from tests.support.rules import CHARTER
from tests.support.staging import founded, saved


def test_plans_and_orders_are_set_on_the_page_and_a_double_click_goes_on_once(page, server):
    once, twice = [founded(server, CHARTER) for _ in range(2)]
    reached = []
    for address, clicks in ((once, 1), (twice, 2)):
        page.goto(address)
        press(page, "#build-log_house")
        assert saved(server, page).plans == (Plan("log_house"),)
        page.keyboard.press("a")
        page.click("#suggest")
        page.wait_for_selector("#all-off")
        if clicks == 1:
            assert not Axe().run(page).violations_count
        page.fill("#buy-tools", "9")
        page.keyboard.press("Enter")
        page.click("#go-on", click_count=clicks, delay=60)
        page.wait_for_selector("#stopped")
        settle(page)
        reached.append(saved(server, page))
    assert reached[0].standing_orders.buy["tools"] == 9
    assert reached[0] == reached[1]

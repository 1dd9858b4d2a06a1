"""A player asks for a review on a phone, reads it, and tries again, by keyboard."""

from axe_playwright_python.sync_playwright import Axe

from ploughshare.play import commands
from tests.support.reviews import BRIEF
from tests.support.staging import founded, saved


def test_from_the_ending_to_a_second_try(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    first = founded(server, BRIEF, *[commands.Gather(), commands.EndInvestment()] * 2)
    page.goto(first)
    page.press("#to-review", "Enter")
    # The review gives way to everything else, so on a busy machine it is slow.
    page.wait_for_selector("#summary", timeout=300_000)
    assert page.locator("#graph .moon").count() == 2
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Try again from Year 1, Moon 2").press("Enter")
    page.wait_for_selector("#next")
    assert page.url != first
    assert saved(server, page).turn == 2

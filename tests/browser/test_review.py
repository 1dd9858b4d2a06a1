"""A player asks for a review on a phone, reads it, and tries again, by keyboard."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.staging import saved, stewarded


def test_from_the_list_of_games_to_a_second_try(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    first = stewarded(server, lambda colony: colony.turn == 3, rules="one-year")
    page.goto(server.url)
    page.click(".saved li:first-child >> text=Review")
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

"""A press acts once, and a key does the same on any keyboard."""

import time

import pytest

from ploughshare.play import Saves
from ploughshare.saves.records import Table, TableAids
from tests.support.browsing import press, settle
from tests.support.game import Game
from tests.support.staging import saved, staged, stewarded

PRESS_TWICE = "button => { button.click(); setTimeout(() => button.click(), 100) }"


def front(page, server):
    page.goto(server.url)


def table(page, server):
    page.goto(f"{server.url}/table")


def ending(page, server):
    page.goto(stewarded(server, lambda colony: colony.ending, rules="one-year"))


def importing(page, server):
    with Saves() as saves:
        export = saves.found_colony().export()
    page.goto(server.url)
    page.click("#importing summary")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": export}
    page.set_input_files("[name=file]", file)


def studies(page, server):
    page.goto(f"{server.url}/lab/studies")
    page.fill("[name=hypothesis]", "It feels weighty.")


@pytest.mark.parametrize(
    ("opening", "button"),
    [
        (front, "#found"),
        (front, "#muster"),
        (table, "#found"),
        (ending, "#replay"),
        (importing, "#importing button"),
        (studies, "#make"),
    ],
)
def test_a_form_is_sent_once_however_slow_its_answer(page, server, opening, button):
    sent = []

    def slowly(route):
        if route.request.method == "POST":
            sent.append(route.request.url)
            time.sleep(0.3)
        route.fulfill(body="Answered")

    opening(page, server)
    with page.route("**", slowly), page.expect_navigation():
        page.eval_on_selector(button, PRESS_TWICE)
    assert len(sent) == 1


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_page(page, server):
    page.goto(staged(server, Game()))
    page.dispatch_event("#more-hunter", "click", {"detail": 2})
    press(page, "#more-builder")
    counts = saved(server, page).people.counts
    assert (counts["hunter"], counts["builder"]) == (0, 1)


def test_a_double_click_on_a_crew_counts_twice(page, server):
    page.goto(staged(server, Game()))
    page.dblclick("#more-builder")
    settle(page)
    assert saved(server, page).people.counts["builder"] == 2


def strike(page, *keys):
    """Playwright's own keyboard has only the American layout."""
    page.evaluate(
        """keys => keys.forEach(([key, code]) => document.body.dispatchEvent(
            new KeyboardEvent('keydown', {key, code, bubbles: true, cancelable: true})))""",
        keys,
    )
    settle(page)


@pytest.mark.parametrize(
    ("key", "code", "tab"),
    [
        pytest.param("D", "KeyD", "trade", id="Caps Lock"),
        pytest.param("в", "KeyD", "trade", id="Russian"),
        pytest.param("В", "KeyD", "trade", id="Russian with Caps Lock"),
        pytest.param("d", "KeyH", "trade", id="Dvorak"),
        pytest.param("e", "KeyD", "build", id="another letter in Dvorak"),
    ],
)
def test_a_shortcut_works_on_any_layout(page, server, key, code, tab):
    page.goto(staged(server, Game()))
    strike(page, (key, code))
    assert page.is_visible(f"#panel-{tab}")


@pytest.mark.parametrize("key", ["N", "т"])
def test_next_waits_its_turn_behind_typed_faces_on_any_layout(page, server, key):
    def journal_after(onward):
        with Saves(server.data) as saves:
            game = saves.found_at_table(Table(TableAids(), None), seed=1, rules="charter")
            while not game.asking:
                game.go_on()
            page.goto(f"{server.url}/games/{game.id}")
            strike(page, ("1", "Digit1"), ("1", "Digit1"), (onward, "KeyN"))
            return saves.open(game.id).journal()

    assert journal_after(key) == journal_after("n")

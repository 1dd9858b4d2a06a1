"""The page in Firefox, which differs from Chromium most in how it draws."""

import pytest

from tests.support.firefox import launched, on_path
from tests.support.game import Game
from tests.support.staging import saved, staged

# A drawing that has not loaded has no size.
DRAWN = "document.querySelector('{} use')?.getBBox().width > 0"


@pytest.fixture
def firefox(playwright, tmp_path):
    with launched(on_path() or playwright.firefox.executable_path, tmp_path) as browser:
        yield browser


def test_the_art_is_drawn_and_an_answer_is_sent_as_chosen(firefox, server):
    firefox.ask("Navigate", url=staged(server, Game().gather().end("campaign")))
    for part in (".track", ".card", "#view-town svg >"):
        firefox.wait_for(DRAWN.format(part))
    firefox.evaluate("window.updatedInPlace = true")
    firefox.click("#choice-4")
    firefox.click("#tab-trade")
    firefox.click("#next")
    assert firefox.evaluate("window.updatedInPlace")
    assert saved(server, firefox).threats.embargo_until

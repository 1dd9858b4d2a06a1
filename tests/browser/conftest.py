"""A real server and a real Chromium. Every page is watched for errors and stray requests."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsing import launch
from tests.support.server import Server

DESK = {"width": 1280, "height": 800}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    browser = launch(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


def watched_page(chromium, faults, **options):
    context = chromium.new_context(**{"viewport": DESK, "reduced_motion": "reduce", **options})
    context.set_default_timeout(30_000)
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
    page.on("response", lambda got: got.status != 500 or faults.append(f"500: {got.url}"))
    return page


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser profile of its own. Takes Playwright's context options."""
    pages, faults = [], []

    def opened(**options):
        pages.append(watched_page(chromium, faults, **options))
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture(scope="module")
def warm_page(chromium):
    faults = []
    page = watched_page(chromium, faults)
    yield page, faults
    page.context.close()


@pytest.fixture
def page(warm_page):
    """A file's tests share one page, since a new profile costs more than most of them do."""
    page, faults = warm_page
    faults.clear()
    yield page
    page.context.clear_cookies()
    page.set_viewport_size(DESK)
    page.emulate_media(media="null", color_scheme="light")
    assert not faults

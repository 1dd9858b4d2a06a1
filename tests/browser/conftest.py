"""A real server and a real Chromium. Every page is watched for errors and stray requests."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsing import launch
from tests.support.server import Server

DESK = {"width": 1280, "height": 800}


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser profile of its own. Takes Playwright's context options."""
    contexts, faults = [], []

    def opened(**options):
        context = chromium.new_context(**{"viewport": DESK, "reduced_motion": "reduce", **options})
        context.set_default_timeout(20_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
        page.on("response", lambda got: got.status != 500 or faults.append(f"500: {got.url}"))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()

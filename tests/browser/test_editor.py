"""The rules editor, as an author uses it."""

import pytest
from playwright.sync_api import expect

from tests.support.authoring import TOLL, long_text

FAULTY = TOLL.replace("stock.ore", "stock.oar")


@pytest.fixture
def editor(new_page, server):
    def opened(**options):
        page = new_page(**options)
        page.goto(f"{server.url}/lab/rules/text")
        return page

    return opened


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")


def there_and_back(page):
    page.click(".masthead >> text=Lab")
    page.wait_for_url("**/lab")
    page.go_back()


def test_a_fault_is_found_and_mended_as_one_types(editor):
    page = editor()
    page.fill("#text", FAULTY)
    page.get_by_role("link", name="Line 6").click()
    page.keyboard.type('when = "settlers > 1"')
    expect(page.locator("#findings h2")).to_have_text("No faults, 1 warning")
    expect(page.locator("#text")).to_be_focused()
    page.keyboard.type("  # mended")
    mended = TOLL.replace(' and stock.ore > 50"', '"  # mended')
    assert saved(page) == ("Toll.toml", mended)
    expect(page.locator("#pictures [data-picture=stock-fur]")).to_be_attached()


def test_another_throw_and_another_event(editor):
    page = editor()
    cast = page.inner_text("#preview")
    for _ in range(2):
        page.click("#again", delay=50)
        page.wait_for_selector("html:not([aria-busy])")
    assert "throw=3" in page.url
    assert page.inner_text("#preview") != cast
    page.select_option("#event", "fire")
    expect(page.locator(".shown h3")).to_have_text("Fire")


@pytest.mark.parametrize("text", [FAULTY, long_text()], ids=["faulty", "200 KB"])
def test_a_file_outlasts_a_reload_and_back_with_what_was_typed_a_moment_before(editor, text):
    page = editor()
    page.set_input_files("#file", {"name": "a.toml", "mimeType": "", "buffer": text.encode()})
    expect(page.locator("#text")).to_have_value(text)
    for leave in (page.reload, lambda: there_and_back(page)):
        page.wait_for_load_state()
        page.focus("#text")
        page.keyboard.press("Control+End")
        page.keyboard.type("#")
        text += "#"
        leave()
        expect(page.locator("#text")).to_have_value(text)


@pytest.mark.parametrize("script", [True, False])
def test_back_from_a_colony_finds_the_text(editor, script):
    page = editor(java_script_enabled=script)
    page.fill("#text", TOLL)
    page.click("#play")
    page.wait_for_url("**/games/**")
    page.go_back()
    expect(page.locator("#text")).to_have_value(TOLL)


def test_it_works_without_script(editor):
    page = editor(java_script_enabled=False, viewport={"width": 360, "height": 740})
    page.fill("#text", FAULTY)
    page.click("#check")
    expect(page.locator("#findings")).to_contain_text("Line 6")
    page.reload()
    assert saved(page) == ("Toll.toml", FAULTY)
    page.set_input_files("#file", {"name": "a.toml", "mimeType": "", "buffer": TOLL.encode()})
    page.click("#open")
    page.click("#again")
    expect(page.locator("#answers")).to_contain_text("On this throw")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

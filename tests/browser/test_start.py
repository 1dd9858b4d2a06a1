"""The start page, and games that outlast tabs and servers."""

from ploughshare.rules import shipped
from tests.support.browsing import begin, press
from tests.support.server import Server
from tests.support.staging import saved


def test_a_game_is_founded_renamed_exported_deleted_and_imported(page, tmp_path):
    with Server(tmp_path) as server:
        page.goto(server.url)
        page.click("#found")
        press(page, "#next")
        page.goto(server.url)
        page.click("summary:text('Rename')")
        page.get_by_label("New name").fill("Große <Hoffnung>")
        page.keyboard.press("Enter")
        page.wait_for_selector("h3:has-text('Große <Hoffnung>')")
        with page.expect_download() as download:
            page.click("a:text('Export')")

        page.click("summary:text('Delete')")
        assert page.locator("a:text('Continue')").count() == 1
        page.click("button:text('Yes, delete it')")
        page.wait_for_selector("a:text('Continue')", state="detached")

        page.click("#importing summary")
        page.set_input_files("#importing [type=file]", download.value.path())
        page.click("#importing button")
        page.wait_for_selector("#next:has-text('End the moon')")
        assert page.inner_text("h1") == "Große <Hoffnung>"


def test_a_newcomer_gets_a_gentle_charter_in_one_click(page, server):
    page.goto(server.url)
    page.click("#gentle")
    assert f"/{shipped('gentle').charter.settlers}" in page.inner_text(".terms")


def test_a_killed_server_starts_again_where_the_game_was(page, tmp_path):
    with Server(tmp_path) as server:
        begin(page, server, "#found", 1)
        press(page, "#next")
        press(page, "#build-smithy")
        server.kill()
        press(page, "#build-shed")
        assert "does not answer" in page.inner_text("#notice")
        server.start()
        press(page, "#build-shed")
        assert [site.kind for site in saved(server, page).sites] == ["smithy", "shed"]


def test_a_stale_tab_changes_nothing_and_catches_up(page, new_page, server):
    begin(page, server, "#found", 1)
    stale = new_page()
    stale.goto(page.url)
    press(page, "#next")
    press(stale, "#next")
    assert "already moved on" in stale.inner_text("#notice")
    assert stale.inner_text("#next") == page.inner_text("#next") == "End the moon"


def test_a_double_click_goes_on_once(page, server):
    begin(page, server, "#found", 1)
    page.dblclick("#next", delay=150)
    page.wait_for_selector("html:not([aria-busy])")
    assert (saved(server, page).turn, saved(server, page).stage) == (1, "investment")


def test_it_plays_without_script(new_page, server):
    page = new_page(java_script_enabled=False)
    begin(page, server, "#found", 1)
    page.fill("#crew-builder", "1")
    page.fill("#crew-gatherer", "2")
    page.click("#next")
    page.click("#build-shed")
    page.click("#tab-trade")
    page.click("#deal-trinket_for_ore-1")
    page.wait_for_selector("#deals-left:has-text('1 deal left')")
    colony = saved(server, page)
    assert (colony.people.counts["gatherer"], len(colony.sites), colony.moon.deals) == (2, 1, 1)

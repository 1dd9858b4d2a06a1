"""A roster's preview is corrected on the founding page, without bringing the file again."""

from playwright.sync_api import expect

from tests.support.workbooks import as_xlsx


def bring(page, server, name, content):
    page.goto(f"{server.url}/table")
    page.click("#own-roster summary")
    page.set_input_files("#roster-file", {"name": name, "mimeType": "", "buffer": content})
    page.click("#look")


def expect_names(page, *names):
    expect(page.locator("#recruits th[scope=row]")).to_have_text(list(names))


def test_the_sheet_its_columns_and_its_rows_are_chosen(page, server):
    people = [["Name", "Kin"], ["Gold", None], ["Ada", "Falk"], ["Mule", "Pack"]]
    bring(page, server, "band.xlsx", as_xlsx([["Name"], ["Nils"]], people))
    expect_names(page, "Nils")
    page.select_option("[name=roster-sheet]", "Sheet2")
    page.click("#reread")
    expect_names(page, "Ada", "Mule")
    page.select_option("[name=roster-column-B]", "family")
    page.check("[name=roster-keep][value='2']")
    page.check("[name=roster-skip][value='4']")
    page.click("#found")
    expect_names(page, "Gold", "Ada")
    expect(page.locator("#recruits")).to_contain_text("Falk")
    page.click("#found")
    page.wait_for_url("**/games/*")
    page.goto(f"{page.url}/paper/colony")
    expect(page.locator("body")).to_contain_text("Ada Falk")
    expect(page.locator("body")).not_to_contain_text("Mule")


def test_the_encoding_is_chosen_and_the_text_can_then_be_changed(page, server):
    bring(page, server, "band.csv", "name\nAyşe\nDoğan".encode("cp1254"))
    page.select_option("[name=roster-encoding]", "cp1254")
    page.click("#reread")
    expect_names(page, "Ayşe", "Doğan")
    page.fill("#roster", page.input_value("#roster") + "Veit")
    page.click("#look")
    expect_names(page, "Ayşe", "Doğan", "Veit")


def test_a_file_that_is_refused_can_be_removed(page, server):
    bring(page, server, "band.rtf", rb"{\rtf1 Ada}")
    expect(page.locator("#faults")).to_contain_text("rich text")
    page.click("#roster-remove")
    expect(page.locator("#recruits")).to_be_visible()

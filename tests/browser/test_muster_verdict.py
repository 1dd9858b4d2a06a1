"""A designer edits the rules, reads the verdict, plays them and looks back, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browsing import press


def assert_readable(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_from_the_form_to_the_look_back(new_page, server, scheme):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
    page.goto(f"{server.url}/lab/muster")
    assert "Spears 13 to 15 are useless." in page.inner_text("#finding-useless")
    page.click("#editing summary")
    page.fill("[name=raid_strength]", "2d5")
    page.click("#solve")
    page.wait_for_selector("text=Spears 11 to 15 are useless.")
    assert_readable(page)

    page.click("#play")
    page.wait_for_selector("#spears")
    for _ in range(12):
        press(page, "#next")
    page.click("#look-back")
    assert page.inner_text("#same-dice .chosen th") == "0, like you"
    assert page.inner_text("#account .total td") == "0.00"
    assert_readable(page)


def test_the_downloaded_report_stands_alone(new_page, server):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{server.url}/lab/muster")
    verdict = page.inner_text(".findings")
    with page.expect_download() as download:
        page.click("#download-report")
    alone = new_page(viewport={"width": 360, "height": 740}, offline=True)
    alone.set_content(download.value.path().read_text(encoding="utf-8"))
    assert alone.inner_text(".findings") == verdict
    assert_readable(alone)


def test_a_prototype_from_its_verdict_to_the_look_back(new_page, server):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{server.url}/lab/prototypes?rules=charcoal-chain")
    assert page.inner_text("#finding-ahead strong") == "Yes."
    assert_readable(page)
    page.click("#sheets")
    assert_readable(page)
    page.go_back()
    page.click("#play")
    for field in ("woodcutters", "burners", "spears"):
        page.click(f"#more-{field}")
    press(page, "#next")
    assert [page.inner_text(f"#held-{key}") for key in ("wood", "charcoal", "spears")] == [
        "1",
        "0",
        "1",
    ]
    assert_readable(page)
    for _ in range(11):
        press(page, "#next")
    page.click("#look-back")
    assert "your season was worth" in page.inner_text("#judgement")
    assert_readable(page)

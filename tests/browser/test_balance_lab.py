"""A designer adds a building, studies it, reads the report and opens a game, on a phone."""

from axe_playwright_python.sync_playwright import Axe


def assert_readable(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_from_a_new_building_to_its_report(new_page, server):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{server.url}/lab/rules?part=buildings")
    page.fill("#entry", "Mint")
    page.click("#add")
    page.fill('[name="buildings.mint.effects.tax"]', "lots")
    page.press('[name="buildings.mint.effects.tax"]', "Enter")
    assert "a whole number" in page.inner_text("#faults")
    assert_readable(page)

    page.fill('[name="buildings.mint.effects.tax"]', "9")
    page.click("#study")
    page.select_option("[name=only]", label="Mint")
    page.fill("[name=games]", "10")
    page.fill("[name=turns]", "2")
    assert_readable(page)
    page.click("#run")
    # The study gives way to everything else, so on a busy machine it is slow.
    page.wait_for_selector("#report", timeout=300_000)
    watched = page.url
    page.click("#report")
    assert "buildings.mint" in page.inner_text("main")
    assert_readable(page)

    page.goto(watched)
    page.click("#open-game")
    page.wait_for_selector("#next")
    assert "Game 1, played by steward" in page.inner_text("body")

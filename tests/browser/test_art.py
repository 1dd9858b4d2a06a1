"""The drawings as a browser shows them."""

import pytest

from ploughshare.web.art.plan import LOT_HEIGHT, LOT_WIDTH
from ploughshare.web.art.sprites import sprites, use
from tests.support.browsing import begin, press, settle
from tests.support.staging import stewarded

BOXES = """uses => uses.map(each => {
    const {x, y, width, height} = each.getBBox();
    return [x, y, x + width, y + height];
})"""


def test_every_drawing_loads_without_fault_and_every_building_fits_its_lot(page, server):
    faults = []
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.goto(server.url)
    names = [name for name, sprite in sprites().items() if not sprite.borrows]
    plates = "".join(sprite.markup for sprite in sprites().values() if sprite.borrows)
    markup = f'<svg id="all">{"".join(map(use, names))}</svg><svg>{plates}</svg>'
    page.evaluate("markup => document.body.innerHTML = markup", markup)
    page.wait_for_function(
        "() => [...document.querySelectorAll('use')].every(u => u.getBBox().height)", polling=250
    )
    boxes = dict(zip(names, page.eval_on_selector_all("#all > use", BOXES), strict=True))
    # A cast shadow may fall a little beyond the lot.
    half, shadow = LOT_WIDTH / 2, 5
    for name, (left, top, right, bottom) in boxes.items():
        if name.startswith("building-") and name != "building-road":
            assert -half <= left < right <= half + shadow, name
            assert -LOT_HEIGHT <= top < bottom <= shadow, name
    assert not faults


def test_the_town_is_painted_by_the_theme(new_page, server):
    skies = []
    for scheme in ("light", "dark"):
        page = new_page(color_scheme=scheme)
        begin(page, server, "#found", 1)
        skies.append(
            page.eval_on_selector(".town stop", "stop => getComputedStyle(stop).stopColor")
        )
    day, night = (int(sky.removeprefix("rgb(").partition(",")[0]) for sky in skies)
    assert day > 150 > night > 0


def test_an_area_shows_its_focus_and_opens_by_keyboard(page, server):
    def rim():
        return page.eval_on_selector("#area-1 .rim", "rim => getComputedStyle(rim).stroke")

    begin(page, server, "#found", 1)
    press(page, "#tab-map")
    page.focus("#area-0")
    assert rim() == "none"
    page.keyboard.press("Tab")
    assert rim() != "none"
    page.keyboard.press("Enter")
    settle(page)
    assert page.get_attribute("#area-1", "aria-current") == "true"


def test_a_town_updated_in_place_is_the_town_that_a_fresh_page_shows(page, server):
    def town():
        return page.eval_on_selector(".town", "town => town.outerHTML")

    page.goto(stewarded(server, lambda colony: colony.turn == 2))
    before = town()
    for control in ("#next", "#build-log_house", "#tab-map", "#next", "#tab-town"):
        press(page, control)
    patched = town()
    page.reload()
    assert before != patched == town()


def test_a_building_tells_a_pointer_its_name(page, server):
    begin(page, server, "#found", 1)
    box = page.locator(".town g:has(> title:text('Wheat field'))").bounding_box()
    named = page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).parentNode.querySelector('title').textContent",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    assert named == "Wheat field"


def test_a_closer_look_enlarges_the_middle_of_the_town(page, server):
    def town():
        box = page.locator(".town").bounding_box()
        return box["width"], round(box["x"] + box["width"] / 2)

    begin(page, server, "#found", 1)
    width, middle = town()
    press(page, "#closer")
    assert town() == (pytest.approx(2 * width, rel=0.05), pytest.approx(middle, abs=10))
    press(page, "#closer")
    assert town() == (width, middle)

from tests.support.browsing import begin, number, press
from tests.support.staging import saved


def test_a_season_of_the_muster(page, server):
    begin(page, server, "#muster", 7)
    for button in ("#more-spears", "#more-ploughs", "#more-ploughs"):
        page.click(button)
    seen = []
    while not page.locator("#ending").count():
        seen.append(page.inner_text("main"))
        press(page, "#next")

    season = saved(server, page)
    assert sum("The horn sounds" in text for text in seen) == 1
    assert any(f"{season.raid.turn} Defenders stand, out of 15 settlers" in text for text in seen)
    assert not any(hint in text for text in seen for hint in ("%", "d6", "d4", "chance"))
    assert page.locator(".record dd").all_inner_texts() == [
        str(len(season.ploughs)),
        str(15 - season.raid.lost),
        f"{season.raid.lost} lost" if season.raid.lost else "Held",
        str(season.iron),
    ]


def test_a_spear_more_is_a_plough_fewer_once_the_iron_is_spoken_for(page, server):
    begin(page, server, "#muster", 7)
    for button in ["#more-ploughs"] * 4 + ["#more-spears"]:
        page.click(button)
    press(page, "#next")
    assert (number(page, "#held-ploughs"), number(page, "#held-spears")) == (2, 1)
    assert not page.locator("#undo").count()


def test_too_much_iron_is_refused_with_its_cause(page, server):
    begin(page, server, "#muster", 7)
    page.fill("#spears", "4")
    press(page, "#next")
    assert "iron" in page.inner_text("#notice")
    assert saved(server, page).turn == 1

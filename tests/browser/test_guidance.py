"""No surprises that the rules do not intend, and a first campaign that teaches."""

from ploughshare.colony import commands as do
from tests.support.browsing import begin, number, press, settle
from tests.support.game import Game
from tests.support.staging import saved, staged, stewarded


def test_a_stock_shows_its_next_change_and_opens_into_a_ledger(page, server):
    game = Game("wheat_field", "chicken_coop").jobs(field=4, lumberjack=2)
    page.goto(staged(server, game))
    assert "50 (+1)" in page.inner_text("#stock-food summary")
    assert "50 (+4)" in page.inner_text("#stock-lumber summary")
    page.click("#stock-food summary")
    assert page.locator("#stock-food td").all_inner_texts() == ["+4", "+1", "−4"]
    press(page, "#next")
    assert "55 (+1)" in page.inner_text("#stock-food summary")


def test_the_chance_to_hold_moves_with_the_forges_split(page, server):
    game = Game("smithy", settlers=15, turn=6, ore=3, spears=4).jobs(smith=1).gather()
    page.goto(staged(server, game))
    # 2d6 is at most 4 on 6 throws in 36, and at most 7 on 21.
    assert "17%" in page.inner_text("#odds")
    page.check("#split-3")
    settle(page)
    assert "58%" in page.inner_text("#odds")
    press(page, "#build-shed")
    assert page.is_checked("#split-3")
    assert saved(server, page).stores.spears == 4
    press(page, "#next")
    assert saved(server, page).stores.spears == 7


def test_what_cannot_be_had_says_why(page, server):
    page.goto(staged(server, Game(lumber=2).gather()))
    assert "Lumber" in page.inner_text("li:has(#build-church) .why")
    press(page, "#later")
    assert "An Inn needs a Road" in page.inner_text("li:has(#build-inn)")


def test_warnings_come_and_one_click_places_the_idle(page, server):
    page.goto(staged(server, Game("wheat_field", "smithy", turn=9, houses=1, food=9, ore=3)))
    warnings = page.inner_text(".cautions")
    assert all(word in warnings for word in ("Food", "idle", "smith"))
    press(page, "#place")
    counts = saved(server, page).people.counts
    assert (counts["field"], counts["smith"]) == (4, 1)
    assert number(page, "#idle") == counts["idle"] < 16


def test_a_choice_is_a_card_with_its_dice_and_the_price_of_each_answer(page, server):
    page.goto(staged(server, Game().gather().end("campaign")))
    assert page.get_attribute(".card .heading .dice", "aria-label") == "Rolled 1, 5"
    supplies, lend, *_, warn = page.locator(".choice").all_inner_texts()
    assert "3 Lumber" in supplies
    assert "4 Food" in supplies
    assert "militia" in lend
    assert "3 moons" in warn


def test_the_track_marks_the_horns_moons_and_winter(page, server):
    page.goto(staged(server, Game()))
    titles = [each.get_attribute("title") for each in page.locator(".track li").all()]
    assert [n for n, title in enumerate(titles, 1) if "horn" in title] == [7, 8, 9, 10]
    assert [n for n, title in enumerate(titles, 1) if "winter" in title] == [11, 12, 13]


def test_the_horn_is_called_fought_and_accounted_for(page, server):
    page.goto(stewarded(server, lambda colony: colony.stage == "horn"))
    assert page.inner_text(".night > h2") == "The horn sounds"
    assert page.inner_text("#next") == "Call the muster"
    before = saved(server, page)
    press(page, "#next")
    named = [name.strip() for name in page.locator(".rank .settler").all_inner_texts()]
    assert len(named) >= before.stores.spears > 0
    assert set(named) <= {f"{each.name} {each.family}" for each in before.people.settlers}
    assert "spears" in page.inner_text("#account")
    assert page.inner_text("#outcome") in page.inner_text("#announcer")
    press(page, "#put-away")
    assert page.is_visible("#view-town .town")


def test_first_tasks_tick_themselves_off_and_can_be_dismissed(page, server):
    begin(page, server, "#found", 1)
    assert "Smithy" in page.inner_text("#task")
    assert not page.locator(".forge, #tab-govern").count()
    press(page, "#next")
    press(page, "#build-smithy")
    assert "Smithy" not in page.inner_text("#task")
    assert page.is_visible(".forge")
    press(page, "#dismiss-tasks")
    page.reload()
    assert not page.locator("#tasks").count()


def test_prosperity_is_a_checklist(page, server):
    page.goto(staged(server, Game("governors_house", turn=5).governed().set(taxed_moons=1)))
    press(page, "#tab-govern")
    assert page.locator("#prosperity li").count() == page.locator("#prosperity .met").count() > 4
    page.goto(staged(server, Game(turn=5)) + "?panel=govern")
    assert "ax" in page.inner_text("#prosperity li:not(.met)")


def test_cards_link_into_a_rulebook_that_can_be_searched(page, server):
    page.goto(staged(server, Game().gather().do(do.Build("shed")).end("drought")))
    press(page, "#later")
    links = page.locator("a[href*='/rulebook#']")
    wanted = {each.get_attribute("href").split("#")[1] for each in links.all()}
    assert {"D4", "W1", "building-inn"} <= wanted
    page.click(".card h2 a")
    assert "Drought" in page.inner_text(".entry:target")
    assert all(page.locator(f"[id='{entry}']").count() for entry in wanted)
    page.locator("#search").press_sequentially("navy")
    page.wait_for_selector("#W1", state="detached")
    assert page.locator("#D9 .printed").count()
    assert page.locator("#D9 .ruling").count()


def test_a_settlers_page_and_the_chronicle(page, server):
    page.goto(stewarded(server, lambda colony: colony.turn == 9))
    colony = saved(server, page)
    learner = next(each for each in colony.people.settlers if colony.practice_of(each.id))
    page.click("#to-settlers")
    page.click(f"a[href$='/settlers/{learner.id}']")
    assert f"Aged {learner.age}" in page.inner_text("#standing")
    assert page.locator(".terms progress").count() >= len(colony.practice_of(learner.id))
    assert page.locator("#life li").count()
    page.click("#to-chronicle")
    opening = page.inner_text(".entry p")
    with page.expect_download() as download:
        page.click("#markdown")
    assert download.value.suggested_filename == "Böhnstadt.md"
    assert opening[:20] in download.value.path().read_text(encoding="utf-8")

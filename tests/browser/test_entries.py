"""What was entered is what is done: choose, click something else, then send."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.core.fate import Fate
from tests.support.browsing import begin, press, settle
from tests.support.game import Game
from tests.support.staging import saved, staged


def open_trade(page):
    press(page, "#tab-trade")


def visit(page, *links):
    for link in (*links, "#to-game"):
        with page.expect_navigation():
            page.click(link)
    settle(page)


def read_the_rules(page):
    visit(page, "#to-rulebook")


def meet_a_settler(page):
    visit(page, "#to-settlers", "main a[href*='/settlers/'] >> nth=0")


def reload(page):
    page.reload()
    settle(page)


def be_refused(page):
    page.dispatch_event("#build-shed", "click")
    settle(page)
    assert page.is_visible("#notice")


DETOURS = [open_trade, read_the_rules, meet_a_settler, reload]


def smithy():
    return (
        Game("smithy", "road", "marketplace", turn=4, ore=2)
        .jobs(smith=1)
        .gather()
        .set(market_ore=5)
    )


def after(game, *commands):
    colony = game.colony
    for command in commands:
        colony = engine.step(game.rules, colony, command, Fate("1")).state
    return colony


@pytest.mark.parametrize("detour", [*DETOURS, be_refused])
def test_the_neighbours_are_warned_whatever_is_clicked_first(page, server, detour):
    game = Game().gather().end("campaign")
    page.goto(staged(server, game))
    page.get_by_label("Warn the neighbours").check()
    detour(page)
    press(page, "#next")
    assert saved(server, page) == after(game, do.AnswerCampaign())


def test_the_navy_is_answered_as_chosen(page, server):
    game = Game(favours=1).gather().end("pirates", pirates=1)
    page.goto(staged(server, game))
    press(page, "#next")  # Past the fight.
    page.get_by_label("Wait for it").check()
    open_trade(page)
    press(page, "#next")
    assert saved(server, page) == after(game, do.AwaitNavy())


def test_an_answer_is_not_carried_into_another_game(page, server):
    game = Game().gather().end("campaign")
    page.goto(staged(server, game))
    page.get_by_label("Warn the neighbours").check()
    page.goto(staged(server, game))
    assert page.get_by_label("Give supplies").is_checked()


@pytest.mark.parametrize("detour", DETOURS)
def test_the_chosen_candidate_is_elected(page, server, detour):
    page.goto(staged(server, Game("governors_house").gather()) + "?panel=govern")
    page.select_option("#candidate", label="S7 F1, 30, idle")
    detour(page)
    press(page, "#tab-govern")
    press(page, "#elect")
    assert saved(server, page).people.governor.id == 7


@pytest.mark.parametrize("detour", DETOURS)
def test_a_split_is_forged_though_more_ore_is_bought(page, server, detour):
    game = smithy()
    page.goto(staged(server, game) + "?panel=trade")
    press(page, "#split-1")
    press(page, "#deal-lumber_for_ore-1")
    detour(page)
    assert "Your split stands" in page.inner_text("#outdated")
    press(page, "#next")
    orders = (do.Trade("lumber_for_ore"), do.Forge(ploughs=1, spears=1), do.EndInvestment())
    assert saved(server, page) == after(game, *orders)


@pytest.mark.parametrize("sold", [1, 2])
def test_a_split_that_cannot_be_paid_for_holds_the_moon(page, server, sold):
    page.goto(staged(server, smithy()) + "?panel=trade")
    press(page, "#split-1")
    for _ in range(sold):
        press(page, "#deal-ore_for_lumber-1")
    assert "can no longer be forged" in page.inner_text("#outdated")
    press(page, "#next")
    assert "The moon has not ended" in page.inner_text("#notice")
    assert saved(server, page).stage == "investment"
    press(page, "#keep-ore")
    read_the_rules(page)
    press(page, "#next")
    colony = saved(server, page)
    assert (colony.stage != "investment", colony.stores.ploughs) == (True, 0)


def test_a_split_is_forged_once(page, server):
    page.goto(staged(server, Game("smithy", ore=20).jobs(smith=1).gather()))
    press(page, "#split-1")
    read_the_rules(page)
    press(page, "#forge-now")
    read_the_rules(page)
    assert page.inner_text("#next") == "End the moon"


def test_a_typed_crew_is_set_on_the_way_to_another_page(page, server):
    page.goto(staged(server, Game()))
    page.fill("#crew-hunter", "2")
    read_the_rules(page)
    assert saved(server, page).people.counts["hunter"] == 2


def test_a_typed_crew_that_is_refused_is_not_left_unseen(page, server):
    page.goto(staged(server, Game()))
    page.fill("#crew-hunter", "99")
    page.evaluate("document.activeElement.blur(); document.getElementById('to-rulebook').click()")
    settle(page)
    assert page.is_visible("#notice")


def test_a_new_name_outlasts_a_change_of_job(page, server):
    page.goto(staged(server, Game()) + "/settlers/3")
    page.fill("#name", "Gesa")
    press(page, "#move-hunter")
    press(page, "#rename")
    settler = saved(server, page).people.by_id[3]
    assert (settler.name, settler.job) == ("Gesa", "hunter")


def test_an_order_struck_from_the_stewards_list_stays_struck(page, server):
    page.goto(staged(server, smithy()))
    page.click("#ask-steward")
    page.uncheck("#take-0")
    read_the_rules(page)
    page.click("#ask-steward")
    page.wait_for_load_state()
    assert not page.is_checked("#take-0")


def test_a_seed_waits_in_view_until_it_is_used(page, server):
    page.goto(server.url)
    page.click("#options summary")
    page.fill("[name=seed]", "10")
    page.click("#to-lab")
    page.goto(server.url)
    assert page.is_visible("[name=seed]")
    assert page.input_value("[name=seed]") == "10"
    page.click("#found")
    page.wait_for_selector("#next")
    page.goto(server.url)
    assert page.input_value("[name=seed]") == ""


@pytest.mark.parametrize(
    ("address", "folds", "field"),
    [
        ("lab/balance", [], "seed"),
        ("lab/rules", [], "name"),
        ("lab/muster", ["Change the rules"], "settlers"),
        ("lab/studies", [], "hypothesis"),
    ],
)
def test_the_labs_forms_keep_what_was_not_sent(page, server, address, folds, field):
    page.goto(address := f"{server.url.rstrip('/')}/{address}")
    for fold in folds:
        page.get_by_text(fold).click()
    page.fill(f"[name={field}]", "17")
    page.goto(server.url)
    page.goto(address)
    assert page.is_visible(f"[name={field}]")
    assert page.input_value(f"[name={field}]") == "17"


def test_a_refused_split_of_iron_stays_to_be_corrected(page, server):
    begin(page, server, "#muster", 1)
    page.fill("#spears", "99")
    press(page, "#next")
    assert page.is_visible("#notice")
    assert page.input_value("#spears") == "99"


def test_an_answer_is_kept_where_the_browser_stores_nothing(new_page, server):
    page = new_page()
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', {get() { throw 0 }})")
    page.goto(staged(server, Game().gather().end("campaign")))
    page.get_by_label("Warn the neighbours").check()
    open_trade(page)
    assert page.get_by_label("Warn the neighbours").is_checked()

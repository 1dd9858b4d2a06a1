"""What a page keeps, and what it lets go, when it is updated in place."""

from tests.support.browsing import press, settle
from tests.support.game import Game
from tests.support.staging import staged


def test_a_refusal_leaves_the_player_looking_where_they_were(page, server):
    game = Game("smithy", ore=3).jobs(smith=1).gather()
    page.goto(staged(server, game) + "?panel=govern")
    page.dispatch_event("#feast", "click")
    settle(page)
    assert "no Hardship" in page.inner_text("#notice")
    press(page, "#split-1")
    assert page.get_attribute("#tab-govern", "aria-current") == "true"


def test_a_list_shows_the_choice_that_undo_has_brought_back(page, server):
    page.goto(staged(server, Game().set(invitations=1)) + "?panel=govern")
    for skill in ("Mining", "Hunting"):
        page.select_option("#skill", label=skill)
        settle(page)
    press(page, "#undo")
    assert "mining" in page.input_value("#skill")


def test_a_change_of_theme_keeps_what_has_been_typed(page, server):
    page.goto(f"{server.url}/table")
    page.fill("[name=name]", "Neuhafen")
    press(page, "#lamplit")
    assert page.get_attribute("html", "data-theme") == "lamplit"
    assert page.input_value("[name=name]") == "Neuhafen"


def test_a_crew_typed_while_an_answer_is_awaited_is_kept(page, server):
    page.goto(staged(server, Game().jobs(builder=2)))
    held = []
    page.route("**/games/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/games/*"):
        page.click("#fewer-builder")
    page.fill("#crew-hunter", "2")
    held[0].continue_()
    settle(page)
    assert (page.input_value("#crew-builder"), page.input_value("#crew-hunter")) == ("1", "2")

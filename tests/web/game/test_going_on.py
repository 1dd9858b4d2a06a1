"""Go on and the standing orders, in a saved game and on its pages."""

import pytest
from msgspec.structs import replace

from ploughshare.colony import events as told
from ploughshare.play import Refused, StandingOrders, commands, load_rules, play_until_needed
from ploughshare.rules import ColonyRules, shipped_names
from ploughshare.story.advice.standing import suggested_orders
from ploughshare.story.news.history import each_of
from tests.support.rules import pinned

QUIET = """
horn.enabled = false
[difficulty]
small = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }
medium = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }
large = { 1-2 = "quiet", 3-4 = "quiet", 5-6 = "quiet" }
"""
CALM = pinned(QUIET, "start.stores = { food = 900, lumber = 200, ore = 60 }")
COLONIES = [name for name in shipped_names() if isinstance(load_rules(name), ColonyRules)]


def send(client, game, path="", **fields):
    return client.post(f"/games/{game.id}{path}", data={"revision": game.revision, **fields})


def with_smith(saves):
    game = saves.found_colony(seed=1, rules=CALM)
    game.play(commands.PlanBuilding("smithy"))
    assert play_until_needed(game) == "warning"
    game.play(commands.SetJobs({"builder": 0, "smith": 1}))
    return game


def test_it_stops_at_a_finished_queue_and_is_one_revision_only(saves, client):
    game = saves.found_colony(seed=1, rules=CALM)
    game.play(*[commands.PlanBuilding("log_house")] * 2)
    answer = send(client, game, onward=1)
    page = client.get(answer.location).text
    assert "The building queue is finished." in page
    assert "As planned, we laid out a Log house." in page
    reached = saves.open(game.id).view
    assert send(client, game, onward=1).status_code == 409
    assert saves.open(game.id).view == reached


def test_it_stops_for_the_forge_unless_a_split_stands(saves):
    game = with_smith(saves)
    assert (play_until_needed(game), game.view.stage) == ("forge", "investment")
    assert not each_of(told.Forged, game.events())
    game.play(commands.SetStandingOrders(StandingOrders(forge={"ploughs": 1})))
    assert play_until_needed(game) != "forge"
    assert len(each_of(told.Forged, game.events())) > 1


def test_an_order_that_goes_on_failing_stops_it_once(saves):
    game = saves.found_colony(seed=1, rules=CALM)
    game.play(commands.SetStandingOrders(StandingOrders(sell={"food": 0})))
    assert (play_until_needed(game), game.view.turn) == ("failed", 2)
    assert play_until_needed(game) != "failed"


def test_it_stops_before_anyone_starves(saves):
    game = saves.found_colony(seed=1, rules=pinned(QUIET))
    game.play(commands.SetJobs({"field": 0, "hunter": 0, "gatherer": 0}))
    assert play_until_needed(game) == "warning"
    assert not game.view.hungry_moons


@pytest.mark.parametrize("name", COLONIES)
def test_it_answers_nothing_and_the_game_replays(saves, client, name):
    game = saves.found_colony(seed=2, rules=name)
    game.play(commands.SetStandingOrders(suggested_orders(game.rules)))
    while game.view.stage in ("work", "investment") and game.view.turn < 15:
        stop = play_until_needed(game)
    if game.view.stage not in ("work", "investment"):
        assert stop == game.view.stage
        with pytest.raises(Refused):
            play_until_needed(game)
    assert not each_of(told.Chose, game.events()) + each_of(told.Forged, game.events())
    assert game.verify() is None
    assert saves.import_game(game.export()).view == game.view
    for page in ("", "/standing", "/steward/report?since=1&stop=failed"):
        assert client.get(f"/games/{game.id}{page}").status_code == 200


def test_the_form_sets_orders_that_undo_takes_back(saves, client):
    game = saves.found_colony(seed=1, rules=CALM)
    fields = {"needed-buy-food": "on", "needed-sell-food": "on", "sell-food": " 40 "}
    send(client, game, "/standing", keep=1, **fields, **{"job-2": "hunter"})
    game = saves.open(game.id)
    assert game.view.standing_orders == StandingOrders(
        sell={"food": 40}, buy={"food": "needed"}, newcomers=("hunter",)
    )
    game.undo()
    assert game.view.standing_orders is None


def test_a_refused_form_names_the_box_and_keeps_what_was_typed(saves, client):
    game = saves.found_colony(seed=1, rules=CALM)
    answer = send(client, game, "/standing", keep=1, builders="17", **{"sell-food": "lots"})
    assert answer.status_code == 422
    assert "The reserve of Food must be a whole number" in answer.text
    assert 'name="builders" value="17"' in answer.text


def test_one_press_keeps_the_last_split_and_another_adds_the_usual_orders(saves, client):
    game = with_smith(saves)
    game.play(commands.Gather(), commands.Forge(ploughs=2, spears=1))
    send(client, game, "/standing", suggest="split")
    game = saves.open(game.id)
    assert game.view.standing_orders.forge == {"ploughs": 2, "spears": 1}
    send(client, game, "/standing", suggest="clerk", **{"forge-spears": 5})
    usual = replace(suggested_orders(CALM), forge={"spears": 5})
    assert saves.open(game.id).view.standing_orders == usual

from itertools import islice

import pytest

from ploughshare.bots import Steward, View, bot_named, play_out, restrictions
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.lab.game_record import Player, play
from ploughshare.rules import shipped
from ploughshare.story.text.names import worded
from tests.support.random_play import RULE_SETS, random_play
from tests.support.rules import CHARTER, pinned, pinned_tabletop


def last_state(rules, bot, seed="1", turns=None):
    *_, (_, done) = play_out(rules, bot, seed, turns)
    return done.state


def wins(name, bot, games):
    ends = [last_state(shipped(name), bot_named(bot), f"test-{n}").ending for n in range(games)]
    return sum(ending.verdict == "won" for ending in ends) / games


# Loose enough for so few games; docs/tuning.md has the close measurements.
@pytest.mark.parametrize(
    ("name", "bot", "games", "least", "most"),
    [
        ("charter", "steward", 60, 0.45, 0.85),
        ("charter", "ploughs", 20, 0, 0.15),
        ("charter", "spears", 10, 0, 0),
        ("charter", "random", 20, 0, 0),
        ("gentle", "steward", 15, 0.9, 1),
        ("one-year", "steward", 60, 0.45, 0.85),
    ],
)
def test_the_charters_stay_tuned(name, bot, games, least, most):
    assert least <= wins(name, bot, games) <= most


def test_ploughs_and_spears_forge_nothing_else():
    ploughs, spears = (last_state(CHARTER, bot_named(b), turns=6) for b in ("ploughs", "spears"))
    assert ploughs.stores.ploughs > 0 == ploughs.stores.spears
    assert spears.stores.spears > 0 == spears.stores.ploughs


def test_a_fixed_share_of_spears_is_kept_to():
    stores = last_state(CHARTER, Steward(spear_share=0.6)).stores
    assert stores.spears == pytest.approx(0.6 * (stores.spears + stores.ploughs), abs=1)
    with pytest.raises(ValueError, match="from 0 to 1"):
        Steward(spear_share=1.5)


def test_it_uses_every_building_job_and_way_of_meeting_a_threat():
    rules = shipped("charter")
    took = set().union(*(play(Player(rules), str(seed), None).took for seed in range(25)))
    assert {key for key in restrictions(rules) if not key.startswith("deal:")} <= took


# Warning is the answer that is left when no other can be given.
@pytest.mark.parametrize("key", [key for key in restrictions(CHARTER) if key != "threat:warn"])
def test_it_does_without_what_is_forbidden(key):
    took = play(Player(shipped("charter"), without=key), "1", 24).took
    # The starting policy stands in the moon in which a Governor is first elected.
    assert key not in took or key == "tax:fair"


def test_a_building_is_forbidden_with_its_twin():
    built = last_state(CHARTER, Steward(["building:vineyard"])).town.counts
    assert not {"vineyard", "orchard", "winery"} & built.keys()
    assert "winery" in last_state(CHARTER, Steward()).town.counts


def test_it_knows_new_buildings_by_their_effects():
    rules = pinned("""
        [buildings]
        longhouse = { name = "Longhouse", cost = { lumber = 3 }, effects = { beds = 12 } }
        mint = { name = "Mint", cost = { lumber = 4 }, limit = 1, effects = { tax = 3 } }
        folly = { name = "Folly", cost = { lumber = 400 }, effects = { tax = 1 } }
    """)
    built = last_state(rules, Steward()).town.counts
    assert built["longhouse"] > built["log_house"]
    assert (built["mint"], built.get("folly")) == (1, None)


def test_it_arms_against_a_stronger_horn():
    usual, fierce = (last_state(r, Steward(), turns=9) for r in (CHARTER, pinned("horn.dice = 4")))
    assert fierce.stores.spears > usual.stores.spears


def test_it_prospers_under_the_tabletop_rules():
    colony = last_state(shipped("tabletop"), Steward())
    assert colony.size > 60
    assert colony.stores.thalers > 300


def test_its_advice_is_what_it_would_do_and_needs_no_memory():
    played = list(play_out(CHARTER, Steward(), "2"))
    advised = 0
    for at, (_, done) in enumerate(played[:-1], 1):
        if done.state.stage != played[at - 2][1].state.stage:
            view = View(CHARTER, done.state)
            advice = Steward().advise(view)
            assert [c for c, _ in advice] == [c for c, _ in played[at : at + len(advice)]]
            assert all(reason.endswith(".") for _, reason in advice)
            assert not any("{" in worded(CHARTER, reason) for _, reason in advice)
            assert view.colony is done.state
            advised += len(advice)
    assert advised > 150


@pytest.mark.parametrize("name", ["charter", "tabletop", "rich charter", "rich tabletop"])
def test_its_advice_is_legal_whatever_state_a_player_has_left(name):
    rules, advised = RULE_SETS[name], 0
    for seed in "123":
        for colony, _, _ in islice(random_play(rules, seed, turns=12), 0, None, 5):
            for command, _ in Steward().advise(View(rules, colony)):
                outcome = engine.step(rules, colony, command, Fate(seed))
                assert isinstance(outcome, Done), (command, outcome)
                colony, advised = outcome.state, advised + 1
    assert advised > 100


def test_it_plays_on_after_the_charter():
    judged = last_state(CHARTER, Steward())
    colony = engine.step(CHARTER, judged, do.PlayOn(), Fate("1")).state
    (order, _), *_ = Steward().advise(View(CHARTER, colony))
    assert order.crews["field"] > 0


@pytest.mark.parametrize("bot", ["steward", "random"])
def test_shipped_bots_leave_an_endless_circle_and_useless_tools_alone(bot):
    rules = pinned_tabletop(
        "start.buildings.marketplace = 1\nstart.stores = { ore = 60, food = 0 }"
    )
    orders = [order for order, _ in play_out(rules, bot_named(bot), "circle", 20)]
    deals = {order.deal for order in orders if isinstance(order, do.Trade)}
    assert deals
    assert "ore_for_food" not in deals
    assert bot == "random" or "buy_tools" not in deals

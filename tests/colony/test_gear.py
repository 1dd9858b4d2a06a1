"""Gear, fuel, drill and shipments; and that nothing else is to be had at the horn."""

import random

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.fights.defence import bearers, defence
from ploughshare.colony.fights.gear import breakage, ploughing
from ploughshare.colony.orders.forge import capacity
from ploughshare.colony.state.colony import Camp, Stores
from ploughshare.core.dice import Dice
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.play import Refused, Saves
from ploughshare.rules import load_rules, shipped
from tests.support.game import DEPOSIT
from tests.support.random_play import candidates
from tests.support.rules import WAR, pinned
from tests.support.war import RULES, at_the_gate, at_war, muster


def strength(game, band=""):
    return defence(game.rules, game.colony, band).strength


def at_the_forge(**stores):
    return at_war("smithy", turn=2, ore=20, **stores).jobs(smith=1).gather()


@pytest.mark.parametrize(
    ("stores", "usual", "riders", "archers"),
    [
        ({"spears": 3}, 3, 3, 3),
        ({"shields": 3, "mail": 1}, 0, 0, 0),
        ({"spears": 2, "shields": 5}, 4, 2, 6),
        ({"spears": 2, "shields": 1, "mail": 3}, 5, 4, 6),
        ({"hounds": 9}, 18, 18, 0),
        # Six settlers take the four pikes, and only two of the spears.
        ({"spears": 5, "pikes": 4}, 10, 26, 10),
    ],
)
def test_each_defender_bears_the_best_weapon_one_shield_and_one_armour(
    stores, usual, riders, archers
):
    game = at_war(settlers=6, **stores)
    assert [strength(game, band) for band in ("", "riders", "archers")] == [usual, riders, archers]


def test_a_band_can_make_nothing_of_fences():
    game = at_war(*["fence"] * 6)
    assert (strength(game, "archers"), strength(game, "riders")) == (2, 0)


def test_the_militia_are_served_first_and_one_with_a_firearm_takes_no_spear():
    game = at_war(firearms=1, spears=2, pikes=2, shields=3).edit(7, 8, job="militia")
    force = defence(RULES, game.colony)
    assert bearers(RULES, force) == {"spears": (8, 1), "pikes": (2, 3), "shields": (7, 8, 1)}
    assert force.strength == 1 + 2 + 4 + 3


def test_militia_whose_spears_are_broken_take_up_other_weapons():
    game = at_war(settlers=5, pikes=5).edit(1, 2, job="militia")
    assert strength(game) == 10


def test_a_fight_breaks_a_share_of_what_was_borne_and_nothing_in_store():
    game = muster(at_the_gate("tide", settlers=8, spears=20, pikes=1, shields=5, mail=2), 1)
    broken = {s: -game.change(s, "breakage") for s in ("spears", "pikes", "shields", "mail")}
    assert broken == {"spears": 7 // 3, "pikes": 1, "shields": 5 // 2, "mail": 0}


@pytest.mark.parametrize(
    ("faces", "saved", "fallen"),
    [((3, 3), (), ()), ((3, 4), (1,), ()), ((5, 5), (1, 2), (3, 4))],
)
def test_each_coat_of_mail_turns_a_death_into_a_wound(faces, saved, fallen):
    game = muster(at_the_gate("riders", spears=4, mail=2), *faces)
    fought = game.one(told.Fought)
    assert (fought.saved, fought.fallen) == (saved, fallen)
    assert tuple(s.id for s in game.colony.people.settlers if s.condition == "sick") == saved


def test_a_sortie_takes_shields_and_leaves_what_fights_alone():
    game = at_war(turn=3, spears=9, shields=9, hounds=2, land={1: DEPOSIT})
    game.threaten(camp=Camp(1, 1)).jobs(sortie=3).moon(sortie=1, warband=1, horn_moon=1)
    assert game.one(told.Fought).force.strength == 6
    assert (game.colony.stores.spears, game.colony.stores["shields"]) == (8, 8)


@pytest.mark.parametrize(("hands", "harvest"), [(1, 1), (2, 3), (5, 7), (9, 8)])
def test_field_hands_work_what_earns_most_for_a_hand(hands, harvest):
    assert ploughing(RULES, at_war(harrows=2, ploughs=2).colony.stores, hands) == harvest


@pytest.mark.parametrize(("coal", "more"), [(0, 0), (1, 1), (9, 2)])
def test_fuel_is_burnt_only_for_the_work_beyond_the_forges_own(coal, more):
    own = capacity(RULES, at_the_forge().colony)
    game = at_the_forge(coal=coal)
    assert game.refusal(do.Forge(spears=own + more + 1)) == "forge_full"
    assert game.do(do.Forge(spears=own)).change("coal") == 0
    for burnt in range(1, more + 1):
        assert game.do(do.Forge(spears=1)).change("coal") == -burnt
    assert capacity(RULES, game.colony) == 0


def test_one_lump_of_coal_cannot_both_stoke_the_forge_and_make_mail():
    game = at_the_forge(coal=1)
    game.do(do.Forge(spears=capacity(RULES, game.colony) - 2))
    assert game.refusal(do.Forge(wares={"mail": 1})) == "short"


def test_a_recipe_cannot_take_the_spears_that_the_militia_hold():
    game = at_war("smithy", spears=3).jobs(smith=1, militia=2).gather()
    assert game.refusal(do.Forge(wares={"harrows": 2})) == "weapon_in_use"
    assert game.do(do.Forge(wares={"harrows": 1})).colony.stores["harrows"] == 1


@pytest.mark.parametrize(
    ("wares", "says"),
    [
        ({"sheilds": 1}, "sheilds"),
        ({"hounds": 1}, "hounds"),
        ({"shields": -1}, "negative|below|less than"),
        ({"shields": 0}, "forge"),
        ({"shields": 10**30}, "forge|large"),
        ({"shields": 1.5}, "wares"),
        ({"shields": "1"}, "wares"),
        ({"mail": 1}, "Coal"),
        (["shields"], "wares"),
    ],
)
def test_bad_wares_are_refused_with_the_cause(wares, says):
    rules = pinned(WAR, "start = { buildings = { smithy = 1 }, jobs = { smith = 1, builder = 0 } }")
    game = Saves().found_colony(seed=1, rules=rules)
    game.go_on()
    with pytest.raises(Refused, match=says):
        game.play(do.Forge(wares=wares))
    game.play(do.Forge(wares={"shields": 1}))
    assert game.view.stores["shields"] == 1
    game.undo()
    assert game.view.stores["shields"] == 0


def test_a_shipment_is_paid_for_now_and_lands_as_its_moon_opens():
    game = at_war(turn=1).gather().do(do.Trade("buy_hound"))
    assert (game.change("food", "trade"), game.change("hounds")) == (-1, 0)
    secrets = {"warband": 1, "horn_moon": 1}
    assert game.end(**secrets).colony.stores["hounds"] == 0
    assert game.moon(**secrets).change("hounds", "shipment") == 1
    assert (game.colony.turn, game.colony.shipments) == (3, ())


def test_what_is_on_its_way_counts_towards_a_deals_limit():
    game = at_war(turn=1, hounds=1).gather().do(do.Trade("buy_hound"))
    assert game.end(warband=1, horn_moon=1).gather().refusal(do.Trade("buy_hound")) == "not_now"


def test_militia_stand_as_such_only_once_they_have_drilled():
    game = at_war(turn=1, firearms=3, upgrades=1).jobs(militia=3)
    by_moon = [strength(game.set(turn=turn)) for turn in (1, 2, 3)]
    assert by_moon == [0, 0, 4]


def test_a_fence_that_is_moved_to_the_town_counts_from_the_next_moon():
    game = at_war("fence", "fence", ("fence", 1), turn=1, land={1: DEPOSIT}).gather()
    assert strength(game.do(do.MoveFence(1, 0))) == 0
    assert strength(game.end(warband=1, horn_moon=1)) == 1


def test_once_the_horn_has_sounded_there_is_only_the_muster():
    game = at_the_gate("riders", "smithy", ore=9, thalers=99)
    tried = candidates(RULES, game.colony, random.Random(1))
    assert [each for each in tried if not game.refusal(each)] == [do.Muster()]


@pytest.mark.parametrize("seed", "ab")
def test_in_frontier_only_the_forge_adds_to_defence_within_a_moon(seed):
    """In a town that has one of every building, and plenty of all but arms."""
    rules, rng = shipped("frontier"), random.Random(seed)
    plenty = dict.fromkeys(("thalers", "ore", "trinkets", "favours", "firearms"), 99)
    names = tuple(rules.warbands)[:3]
    fences = [("fence", 1)] * 4
    game = at_war(*rules.buildings, *fences, rules=rules, names=names, land={1: DEPOSIT}, **plenty)
    colony = game.governed().edit(1, 2, job="builder").colony
    before = {band: strength(game, band) for band in rules.warbands}
    for onward in (do.Gather(), do.EndInvestment()):
        tried = [each for _ in range(12) for each in candidates(rules, colony, rng)]
        tried += [*map(do.Trade, rules.trade.deals), do.SetJobs({"militia": 3})]
        tried = [do.HireBand("guard"), do.MoveFence(1, 0), do.MoveFence(1, 0), *tried]
        for command in [*[each for each in tried if not isinstance(each, do.Forge)], onward]:
            if isinstance(done := engine.step(rules, colony, command, Fate(seed)), Done):
                # Once the moon is over, what was built in it may count.
                colony = done.state if done.state.turn == colony.turn else colony
                now = {band: defence(rules, colony, band).strength for band in before}
                assert all(now[band] <= before[band] for band in now), command


@pytest.mark.parametrize(
    ("horn", "lost"), [(True, {"spears": 5, "sellswords": 2}), (False, {"spears": 3})]
)
def test_only_a_horn_uses_up_hired_bands_or_more_than_the_enemy_has_dice(horn, lost):
    stores, borne = Stores(spears=10, others={"sellswords": 2}), {"spears": 10, "sellswords": 2}
    assert breakage(load_rules("frontier"), stores, borne, Dice(3, 6), horn=horn) == lost


@pytest.mark.parametrize(("faces", "left"), [((1, 1), 6), ((6, 6), 4)])
def test_pirates_break_gear_only_if_they_win(faces, left):
    game = at_war(turn=3, spears=6).moon("pirates", pirates=faces, warband=1, horn_moon=1)
    assert game.colony.stores.spears == left


WEARING = pinned(
    WAR, "forge.wears = 2\ngear.pikes.harvest = 1\nbuildings.church.modifies.wears = 1"
)


@pytest.mark.parametrize(
    ("turn", "built", "left"),
    [(9, (), (7, 3, 2)), (10, (), (4, 2, 2)), (10, ("church",), (5, 2, 2)), (11, (), (7, 3, 2))],
)
def test_f2_the_last_reaping_wears_out_what_only_tills(turn, built, left):
    game = at_war(*built, rules=WEARING, turn=turn, ploughs=7, harrows=3, pikes=2).gather()
    assert tuple(game.colony.stores[s] for s in ("ploughs", "harrows", "pikes")) == left


def test_f2_a_plough_earns_in_the_moon_that_wears_it_out():
    game = at_war("wheat_field", rules=WEARING, turn=10, ploughs=4).jobs(field=4).gather()
    assert (game.change("harvest", "ploughs"), game.change("ploughs", "wear")) == (4, -2)

"""Whatever the reckoning says would have happened is played, and must happen."""

from functools import cache

import pytest
from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Changed, Fought, Ploughed, Reckoned
from ploughshare.colony.fights.defence import bearers
from ploughshare.colony.founding import found
from ploughshare.colony.lives.arms import hand_out
from ploughshare.colony.referee import commands as ref
from ploughshare.colony.step import Step
from ploughshare.core.fate import Fate
from ploughshare.rules import shipped
from ploughshare.rules.drawing import drawn
from ploughshare.story.news.history import each_of, losses
from ploughshare.story.news.reckoning import reckoning
from ploughshare.story.text.names import full_name
from tests.story.games import Game
from tests.support.marches import TEXT
from tests.support.rules import pinned

SEEDS = ["1", "2", "3"]


@cache
def frontier(seed):
    return drawn(shipped("frontier"), seed)


@cache
def horns(seed):
    """The colony at each horn of the steward's game, and all the events up to it."""
    events, met = list(found(frontier(seed), Fate(seed)).events), []
    for _, done in play_out(frontier(seed), Steward(), seed):
        events += done.events
        if done.state.stage == "horn":
            met.append((done.state, tuple(events)))
    assert met
    return met


def mustered(colony, seed, stock="spears", more=0):
    step = Step(frontier(seed), replace(colony, stores=colony.stores.plus(stock, more)), Fate(seed))
    hand_out(step)
    return engine.step(frontier(seed), step.colony, do.Muster(), Fate(seed))


def fight(*args):
    events = mustered(*args).events
    return each_of(Fought, events)[0], each_of(Reckoned, events)[0]


def short_by(points, colony, seed):
    fought, _ = fight(colony, seed)
    grudge = colony.threats.grudge + fought.force.strength - fought.enemy + points
    return replace(colony, threats=replace(colony.threats, grudge=grudge))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("points", [1, 6, 25])
def test_each_rescue_comes_true_and_one_piece_fewer_does_not_do_it(seed, points):
    rescues = 0
    for colony, _ in horns(seed):
        colony = short_by(points, colony, seed)
        fought, reckoned = fight(colony, seed)
        assert fought.short == points
        for rescue in reckoned.rescues:
            rescues += 1
            again, _ = fight(colony, seed, rescue.stock, rescue.more)
            assert again.won == rescue.held
            assert set(again.fallen) == set(fought.fallen) - set(rescue.spared)
            less, _ = fight(colony, seed, rescue.stock, rescue.more - 1)
            assert not less.won
            assert rescue.held or len(less.fallen) == len(fought.fallen) > len(again.fallen)
    assert rescues


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("margin", [0, 5])
def test_the_town_holds_without_what_was_to_spare_and_not_without_more(seed, margin):
    for colony, _ in horns(seed):
        colony = short_by(-margin, colony, seed)
        fought, reckoned = fight(colony, seed)
        assert list(reckoned.to_spare) == list(fought.force.gear)
        for stock, spare in reckoned.to_spare.items():
            assert fight(colony, seed, stock, -spare)[0].won
            assert (
                spare == colony.stores[stock] or not fight(colony, seed, stock, -spare - 1)[0].won
            )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_moons_add_up_to_the_fight_and_agree_with_the_armoury(seed):
    for colony, before in horns(seed):
        done = mustered(colony, seed)
        force = each_of(Fought, done.events)[0].force
        forgings = reckoning(frontier(seed), done.state, before + done.events).forgings
        bodies = len(force.settlers) + force.spears
        assert sum(each.batch.defence for each in forgings) == bodies + force.from_gear
        broken = losses(done.events, "breakage")
        assert sum(each.batch.broke for each in forgings) == sum(broken.values())
        for stock, who in bearers(frontier(seed), force).items():
            told = {
                bearer: each.when
                for each in forgings
                if stock in each.batch.pieces
                for bearer in each.batch.pieces[stock].bearers
            }
            assert set(told) == set(who)
            for piece in colony.armoury.pieces:
                if piece.stock == stock and "Moon" in told.get(piece.owner, ""):
                    moon = frontier(seed).calendar.moon(piece.turn)
                    assert told[piece.owner].endswith(f"Moon {moon}")


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_asked_between_the_last_muster_and_the_ending(seed):
    colony, _ = horns(seed)[-1]
    assert frontier(seed).calendar.year(colony.turn) == frontier(seed).charter.years
    assert mustered(colony, seed).state.ending.turn == colony.turn


LATE = pinned(TEXT, '[warbands.reivers]\nmoon = "6"\n[warbands.ghosts]\nmoon = "6"')


def season(band, ware, weather=("storms",) * 6, rules=LATE, **stores):
    """Two are forged in each of the first two moons."""
    game = Game(rules)
    game.give(ref.SetRumours((band,)))
    for stock, count in stores.items():
        game.stock(**{stock: count})
        game.events.append(Changed(stock, count, "referee"))
    for moon, difficulty in enumerate(weather):
        orders = [do.Forge(wares={ware: 2})] * (moon < 2)
        game.moon(*orders, difficulty=difficulty, horn=(2, 2, 2))
    return game


def reaped(game):
    changes = [each for each in each_of(Changed, game.events) if each.stock == "harvest"]
    return sum(each.amount for each in changes if each.cause != "horn")


@pytest.mark.parametrize("trouble", ["storms", "drought", "pests", "disease"])
@pytest.mark.parametrize("ploughs", [0, 1])
def test_the_harvest_forgone_is_what_ploughs_earn_in_the_same_weather(trouble, ploughs):
    weather = ("storms", trouble, "storms", trouble, trouble, "storms")
    armed, tilled = (season("reivers", w, weather, ploughs=ploughs) for w in ("spears", "ploughs"))
    assert reckoning(*armed.told).forgone == reaped(tilled) - reaped(armed) > 0
    bare = season("reivers", "targes", weather)
    earned = sum(each.batch.earned for each in reckoning(*tilled.told).forgings)
    assert earned == reaped(tilled) - reaped(bare)


def test_one_more_spear_is_told_by_name_with_what_each_moon_did():
    rules = pinned(TEXT, '[warbands.reivers]\nmoon = "6"\ncounts.shield = 0')
    game = season("reivers", "spears", rules=rules)
    told, last = reckoning(*game.told), game.colony.departed[-1].settler
    # Four hands: two would have had a plough in moon 2, and all four in moons 3 to 6.
    assert told.lines == [
        f"One more spear would have saved {full_name(last)}.",
        "Two more spears would have held the town.",
        "As ploughs, the new arms would have earned 18 Harvest.",
        "The fight broke 2 spears; the raiders carried off 4 Food.",
    ]
    first, second = told.forgings
    assert (first.when, second.when) == ("Moon 1", "Moon 2")
    assert game.colony.everyone()[1].name in first.story
    assert first.story.endswith("for 2 Defence; both broke. This iron cost 10 Harvest.")
    assert second.story.endswith("for 2 Defence. This iron cost 8 Harvest.")


def test_arms_cost_nothing_while_every_hand_has_a_plough():
    told = reckoning(*season("reivers", "spears", ploughs=9).told)
    assert not told.forgone
    assert "the new arms cost none, for the fields had ploughs enough" in " ".join(told.lines)


def test_arms_for_a_band_that_never_comes_were_forged_for_nobody():
    told = reckoning(*season("ghosts", "spears").told)
    assert told.lines[0] == "Four spears were forged for nobody, in place of four ploughs."
    assert told.forgone == reaped(season("ghosts", "ploughs")) - reaped(season("ghosts", "spears"))


def test_nothing_is_claimed_where_other_gear_would_have_brought_other_dice():
    rules = pinned(
        TEXT, '[warbands.reivers]\nmoon = "6"\ndice = "3 + stock.spears % 2 + stock.targes"'
    )
    game = season("reivers", "spears", rules=rules)
    assert not each_of(Reckoned, game.events)[0].complete
    assert "however many" not in " ".join(reckoning(*game.told).lines)


def test_later_moons_and_later_names_do_not_change_it():
    game = season("reivers", "spears")
    told = reckoning(*game.told)
    game.moon(do.Forge(spears=1))
    game.give(do.Rename(each_of(Fought, game.events)[0].force.settlers[0], "Other", "Name"))
    assert reckoning(*game.told) == told


def test_rules_without_warbands_or_gear_tell_no_more_than_they_did():
    game = Game().set(turn=7).stock(spears=3)
    events = game.moon(horn_moon=7)
    assert each_of(Fought, events)
    assert not each_of(Reckoned, events) + each_of(Ploughed, events)
    assert reckoning(*game.told) is None

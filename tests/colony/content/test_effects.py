from typing import get_args

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.referee.bounds import MOST_MOONS
from ploughshare.colony.state.land import TOWN
from ploughshare.rules.content import effects
from tests.support.rules import VOCABULARY, pinned
from tests.support.scenes import bring, done, staged

HARDY = 'traits.hardy.name = "Hardy"'
FOG = 'statuses.fog = { name = "Fog", moons = 2 }'
SEQUEL = 'events.sequel = { name = "Sequel", do = [{ gain = { ore = 1 } }] }'


def test_the_vocabulary_that_random_play_uses_has_every_effect():
    used = {
        type(each) for event in pinned(VOCABULARY).events.values() for _, each in event.effects()
    }
    assert used == set(get_args(effects.Effect))


def test_a_line_keeps_its_slots_as_they_stood():
    game = done("{ say = '{who} has {stock.food}.', tone = 'bad' }, { lose = { food = 1 } }")
    slots = {"who": (1,), "stock.food": 50}
    assert game.one(told.Said) == told.Said("it", "{who} has {stock.food}.", slots, "bad")


def test_a_gain_is_a_number_an_expression_or_dice_and_never_a_loss():
    gain = "{ gain = { ore = 2, spears = 'settlers // 5', ploughs = '2d6+1', food = '2 - turn' } }"
    game = done(gain, faces={"do[1].ploughs": (2, 5)})
    assert [game.change(each, "it") for each in ("ore", "spears", "ploughs", "food")] == [
        2,
        3,
        8,
        0,
    ]


def test_harvest_that_is_gained_counts_towards_the_harvest_home():
    assert done("{ gain = { harvest = 7 } }").colony.year_harvest == 7


def test_a_loss_stops_at_an_empty_store_and_is_never_a_gain():
    game = done("{ lose = { food = 80, lumber = '2 - turn' } }")
    assert (game.colony.stores.food, game.colony.stores.lumber) == (0, 50)


@pytest.mark.parametrize("amount", ["7 // stock.ore", "7 % stock.ore"])
def test_division_by_zero_gives_nought(amount):
    assert done(f"{{ gain = {{ spears = '1 + {amount}' }} }}").colony.stores.spears == 1


def test_an_amount_stops_at_a_million():
    assert done("{ gain = { ore = '999999 * 999999' } }").colony.stores.ore == 1_000_000


@pytest.mark.parametrize(("one_in", "left"), [("4", 38), ("1", 0), ("'stock.ore'", 50)])
def test_spoiling_takes_a_share_rounded_down(one_in, left):
    assert done(f"{{ spoil = 'food', one_in = {one_in} }}").colony.stores.food == left


def test_the_crop_that_spoils_is_what_is_left_of_this_moons():
    twice = "do = [{ spoil = 'crop', one_in = 2 }, { spoil = 'crop', one_in = 2 }]"
    game = bring(staged(twice, built=["wheat_field"]).jobs(field=4).gather())
    assert (game.change("food", "it"), game.colony.moon.crop) == (-3, 1)


def test_hardship_rises_and_eases_but_not_below_nought():
    game = done("{ hardship = 2 }, { hardship = -5 }")
    assert [each.hardship for each in game.all(told.HardshipChanged)] == [2, 0]


def test_a_roll_is_named_for_what_follows_and_hides_a_fact():
    rolls = "{ roll = '2d6', as = 'year' }, { gain = { ore = 'year + 100 * double' } }"
    assert done(rolls, faces={"do[1]": (4, 4)}).colony.stores.ore == 108
    assert done(rolls, faces={"do[1]": (4, 5)}).colony.stores.ore == 9


def test_a_dies_table_of_the_rules_gives_a_word():
    rolls = "{ roll = 'rules.fire.burns', as = 'store' }, { spoil = 'store', one_in = 2 }"
    stores = done(rolls, faces={"do[1]": 4}).colony.stores
    assert (stores.food, stores.lumber) == (25, 50)


@pytest.mark.parametrize(("face", "stock"), [(4, "ore"), (3, "spears")])
def test_a_test_is_passed_on_its_number_or_more(face, stock):
    test = """{ test = '1d6', plus = 'settlers // 8', against = 6, \
        passed = [{ gain = { ore = 1 } }], failed = [{ gain = { spears = 1 } }] }"""
    game = done(test, faces={"do[1]": face})
    assert game.one(told.Tested) == told.Tested("it", (face,), face + 2, 2, 6)
    assert game.one(told.Changed).stock == stock


@pytest.mark.parametrize(("turn", "stock"), [(12, "ore"), (3, "spears")])
def test_a_condition_takes_one_way(turn, stock):
    fork = "{ if = 'winter', then = [{ gain = { ore = 1 } }], else = [{ gain = { spears = 1 } }] }"
    assert done(fork, turn=turn).one(told.Changed).stock == stock


FIGHT = """{ fight = '1d20', foe = 'wolves', plus = 1, deaths = 'short // 2', \
    won = [{ gain = { ore = 1 } }], lost = [{ lose = { food = 'short' } }] }"""


@pytest.mark.parametrize(
    ("face", "turn", "ore", "food", "settlers"),
    [(4, 3, 1, 50, 16), (9, 3, 0, 45, 14), (9, 2, 0, 45, 16)],
    ids=["a tie holds", "a loss", "a loss in a moon of mercy"],
)
def test_a_fight_sets_the_defence_against_a_roll(face, turn, ore, food, settlers):
    game = done(FIGHT, faces={"do[1]": face}, spears=3, turn=turn)
    colony, fought = game.colony, game.one(told.Fought)
    assert (fought.force.strength, fought.foe) == (4, "wolves")
    assert (colony.stores.ore, colony.stores.food, colony.size) == (ore, food, settlers)


@pytest.mark.parametrize(
    ("pick", "picked"),
    [
        ("count = 2", (1, 2)),
        ("count = 9, where = 'age > 40'", (5, 7)),
        ("most = 'age'", (7,)),
        ("count = 3, among = 'who'", (1,)),
        ("where = 'age > 99'", ()),
        ("count = '2 - turn'", ()),
    ],
)
def test_a_pick_is_of_those_at_home_who_fit(pick, picked):
    game = staged(f"cast.who = 'true'\ndo = [{{ pick = 'few', {pick} }}, {{ say = '{{few}}' }}]")
    game.edit(5, age=50).edit(7, age=60).edit(9, age=70, condition="away")
    assert bring(game).one(told.Said).slots == {"few": picked}


@pytest.mark.parametrize("verb", ["wound", "sicken"])
def test_the_hurt_and_the_ill_miss_so_many_moons_after_this_one(verb):
    game = done(f"{{ {verb} = 'who', moons = 2 }}")
    assert game.one(told.FellSick).wounded == (verb == "wound")
    assert [game.moon().settler(1).condition for _ in range(3)] == ["sick", "sick", "fit"]


def test_one_who_is_sent_away_misses_so_many_moons_and_comes_back():
    game = done("{ away = 'who', moons = 2 }")
    assert game.one(told.WentAway) == told.WentAway((1,), 2)
    assert [game.moon().settler(1).condition for _ in range(3)] == ["away", "away", "fit"]


def test_a_lesser_wound_does_not_heal_a_greater_and_none_is_endless():
    game = done("{ wound = 'who', moons = '999999' }, { wound = 'who' }")
    assert game.settler(1).sick_until == 3 + MOST_MOONS


def test_the_killed_die_and_those_who_leave_do_not():
    game = done("{ kill = 'who' }, { pick = 'other' }, { leave = 'other' }")
    gone = [(each.settler.id, each.cause, each.died) for each in game.colony.departed]
    assert gone == [(1, "it", True), (2, "it", False)]


def test_nobody_is_killed_in_a_moon_of_mercy():
    assert done("{ kill = 'who' }", turn=2).colony.size == 16


def test_the_dead_are_past_harm_but_can_still_be_read():
    after = "{ wound = 'who' }, { trait = 'hardy', to = 'who' }, { leave = 'who' }"
    game = done(f"{{ kill = 'who' }}, {after}, {{ gain = {{ ore = 'who.age + who' }} }}", HARDY)
    assert (game.colony.size, game.colony.stores.ore) == (15, 30)
    assert not game.all(told.TraitChanged)


def test_an_empty_role_reads_as_nought():
    reads = "1 + none + none.age + none.fit + none.moons_here + (none.job == 'idle')"
    game = done(f"{{ pick = 'none', count = 0 }}, {{ gain = {{ ore = \"{reads}\" }} }}")
    assert game.colony.stores.ore == 1


def test_a_loss_of_too_many_ends_the_game_there():
    game = done("{ pick = 'all', count = 99 }, { leave = 'all' }, { gain = { ore = 1 } }")
    assert (game.colony.ending.verdict, game.colony.stores.ore) == ("lost", 0)


def test_newcomers_fill_a_role_and_come_a_hundred_at_most():
    game = done("{ arrive = 2, as = 'new' }, { sicken = 'new' }, { arrive = 500 }")
    assert game.one(told.FellSick).settlers == (17, 18)
    assert game.colony.size == 118


@pytest.mark.parametrize(
    ("kind", "built", "burnt"),
    [
        ("church", ["church"], ["church"]),
        ("church", ["church", "shed"], ["shed"]),
        ("church", ["church", "fire_house"], []),
        ("church", [], []),
        ("fancy_house", ["fancy_house"], []),
        ("log_house", [], ["log_house"]),
    ],
)
def test_what_burns(kind, built, burnt):
    game = done(f"{{ burn = '{kind}' }}", built=built)
    assert [each.kind for each in game.all(told.BuildingBurnt)] == burnt
    assert len(game.colony.town.buildings) == 2 + len(built) - len(burnt)


def test_a_building_is_given_for_nothing_within_its_limit():
    game = done("{ build = 'church' }, { build = 'church' }, { build = 'ore_mine' }")
    assert game.all(told.BuildingGiven) == [told.BuildingGiven("church", TOWN)]
    assert (game.standing("church"), game.colony.stores.lumber) == (1, 50)


def test_areas_are_revealed_named_ones_first_until_none_is_left():
    game = bring(staged("do = [{ reveal = 2 }]").do(do.Explore((4,))))
    assert [each.number for each in game.all(told.Explored)] == [4, 1]
    assert not done("{ reveal = 999 }").colony.land.frontier


def test_a_trait_is_given_once_and_can_be_lost():
    give = "{ trait = 'hardy', to = 'who' }"
    assert done(f"{give}, {give}", HARDY).settler(1).traits == ("hardy",)
    game = done(f"{give}, {{ end = 'hardy', of = 'who' }}", HARDY)
    assert [each.borne for each in game.all(told.TraitChanged)] == [True, False]
    assert game.settler(1).traits == ()


def test_a_status_begins_and_can_be_ended():
    assert done("{ status = 'fog' }", FOG).colony.statuses == {"fog": 5}
    game = done("{ status = 'fog' }, { end = 'fog' }, { end = 'fog' }", FOG)
    assert (game.colony.statuses, game.all(told.StatusEnded)) == ({}, [told.StatusEnded("fog")])


def test_another_event_follows_once_this_one_is_over():
    game = done("{ event = 'sequel' }, { gain = { spears = 1 } }", SEQUEL)
    assert [each.stock for each in game.all(told.Changed)] == ["spears", "ore"]
    assert game.all(told.Happened)[1].led_by == "it"


@pytest.mark.parametrize(("moons", "ore"), [(2, [0, 0, 1, 1]), (0, [0, 1, 1, 1])])
def test_a_later_event_comes_once_and_never_in_the_same_moon(moons, ore):
    game = done(f"{{ later = 'sequel', moons = {moons} }}", SEQUEL)
    assert [game.moon().colony.stores.ore for _ in range(4)] == ore


def test_a_table_is_rolled_once_the_event_is_over():
    table = "tables.next = { dice = '1d6', results = { 1-5 = 'quiet', 6 = 'sequel' } }"
    game = staged("do = [{ table = 'next' }, { gain = { spears = 1 } }]", table, SEQUEL)
    bring(game, **{"tables.next.dice": 6})
    assert [each.stock for each in game.all(told.Changed)] == ["spears", "ore"]


def test_the_engines_own_mechanics_can_be_called():
    assert done("{ native = 'feud' }").colony.threats.feud
    assert done("{ native = 'pirates' }", faces={"do[1]": 6}).one(told.Fought).fight == "pirates"
    assert bring(staged("do = [{ native = 'camp' }]"), camp=1).colony.threats.camp
    game = done("{ native = 'campaign' }")
    assert game.colony.stage == "campaign"
    assert game.do(do.AnswerCampaign(supply=True)).colony.stage == "work"


def test_jobs_that_an_event_takes_away_are_given_up_before_work_starts():
    game = bring(staged("do = [{ lose = { tools = 19 } }]").jobs(lumberjack=4))
    assert game.gather().change("lumber") == 2

"""The forge's figures, beside games that are really played on in that way."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.content.facts import Scope
from ploughshare.colony.events import Fought
from ploughshare.colony.fights import warbands
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.core.fate import Fate
from ploughshare.core.raid import chance_to_hold
from ploughshare.play import Saves
from ploughshare.rules import load_rules
from ploughshare.story.advice.bargain import Course, course_of, judged, stand
from ploughshare.story.advice.coming import foes, moons_ahead
from ploughshare.story.advice.fields import fields_wanted, harvest_added, idle_for
from ploughshare.story.advice.last_horn import last_horn
from ploughshare.story.advice.offers import terms_of_warning
from ploughshare.story.advice.pace import paces
from ploughshare.story.advice.reach import reach
from ploughshare.story.advice.splits import good_splits, one_more
from ploughshare.story.advice.warnings import warnings
from tests.support.rumours import QUIET, play_on, quiet


@pytest.fixture
def found():
    with Saves() as saves:
        yield lambda rules=QUIET, seed="1": saves.found_colony(seed=seed, rules=rules)


class Destined(Fate):
    """This band on this face of its moon's die, with middling newcomers and the weakest raid."""

    def __init__(self, band, face):
        super().__init__("1")
        self.band, self.face = band, face

    def secret(self, purpose, about, dice):
        return self.band if purpose == "warband" else dice.lowest + self.face

    def roll(self, purpose, about, dice):
        return (min(3, dice.sides) if purpose == "arrivals" else 1,) * dice.count


def as_played(rules, colony, wares):
    """The chance to hold, from the Defence and the dice that each band and moon really meets."""
    total = Fraction(0)
    for band, face in product((1, 2, 3), (0, 1)):
        state, chance = colony, Fraction(1, 6)
        while not state.threats.horn_year:
            order = do.Forge(wares=wares)
            if state.moon.ore_forged or engine.check(rules, state, order):
                order = engine.way_on(rules, state)
            done = engine.step(rules, state, order, Destined(band, face))
            for fight in [each for each in done.events if isinstance(each, Fought)]:
                chance *= chance_to_hold(fight.force.strength, warbands.strength(rules, state))
            state = done.state
        total += chance
    return total


GROWING = quiet("arrivals.taxed_moons = 0", "start.buildings = { log_house = 5 }")
SAILING = quiet(
    'arrivals = { taxed_moons = 0, dice = "4", ship = "ship", berths = 8 }',
    "start.buildings = { log_house = 7 }",
    """[events.ship]
    name = "A ship"
    do = [{ arrive = 5 }]
    choices = [
        { key = "these", label = "These", family = { size = 4 } },
        { key = "those", label = "Those", family = { size = 4 } },
    ]""",
)


@pytest.mark.parametrize("rules", [QUIET, GROWING, SAILING], ids=["steady", "growing", "sailing"])
@pytest.mark.parametrize(
    "wares", [{"spears": 3}, {"spears": 2, "ploughs": 1}, {"spears": 2, "targes": 1}, {}]
)
def test_the_chance_is_that_of_games_played_on_so(found, rules, wares):
    game = found(rules)
    game.play(do.Gather())
    shown = stand(rules, game.view, Course("chosen", wares, wares))
    assert shown.chance == as_played(rules, game.view, wares)
    assert shown.against["ghosts"].chance == 1
    assert (shown.chance > Fraction(1, 3)) == bool(wares)


def test_shipments_and_militia_count_if_they_are_ready_in_time(found):
    rules = quiet("start.stores = { spears = 9 }", "defence.firearm_bonus = 2")
    game = found(rules)
    game.play(do.Gather())
    before = stand(rules, game.view, Course()).chance
    game = found(rules)
    game.play(do.SetJobs({"lumberjack": 0, "militia": 2}), do.Gather(), do.Trade("buy_firearm"))
    assert before < stand(rules, game.view, Course()).chance == as_played(rules, game.view, {})


def test_a_standing_order_is_followed_to_the_horn(found):
    game = found()
    game.play(do.SetStandingOrders(StandingOrders(forge={"ploughs": 1, "spears": 4})), do.Gather())
    assert stand(QUIET, game.view, Course("standing")).chance == as_played(QUIET, game.view, {})
    by_hand = {"spears": 3}
    shown = stand(QUIET, game.view, Course("chosen", by_hand, by_hand))
    assert shown.chance == as_played(QUIET, game.view, by_hand)


@pytest.mark.parametrize("wares", [{"spears": 2, "ploughs": 1}, {"spears": 2, "targes": 1}])
def test_a_split_that_fills_the_forge_has_the_odds_of_keeping_it_as_the_forge_grows(found, wares):
    rules = quiet("buildings.weaponsmith.cost = { ore = 1, thalers = 1 }")
    game = found(rules)
    game.play(do.Gather(), do.Build("weaponsmith"))
    shown = stand(rules, game.view, course_of(rules, game.view, wares, {}, {}))
    assert shown.chance > stand(rules, game.view, Course("chosen", wares, wares)).chance
    assert not course_of(rules, game.view, {"spears": 1}, {}, {}).fills
    game.play(do.Forge(wares=wares), do.SetStandingOrders(StandingOrders(forge=wares)))
    assert shown.chance == as_played(rules, game.view, {})


def test_the_forge_stops_when_its_ore_runs_out(found):
    rules, wares = quiet("start.stores = { ore = 7 }"), {"spears": 3}
    game = found(rules)
    game.play(do.Gather())
    assert stand(rules, game.view, Course("chosen", wares, wares)).against["reivers"].defence == 7


def test_a_splits_harvest_is_what_it_has_earned_at_the_end(found):
    rules = quiet("horn.deaths_per_point = 0", "warbands.wreckers.deaths = '0'")
    game = found(rules)
    game.play(do.Gather())
    promised = harvest_added(rules, game.view, {"ploughs": 2})
    game.play(do.Forge(ploughs=2))
    while not game.over:
        if game.view.stage == "work" and not rules.calendar.is_winter(game.view.turn):
            game.play(do.SetJobs({"field": 12}))
        game.play(game.way_on())
    assert game.view.stores.harvest == promised == 2 * (9 + 5)


def test_a_splits_harvest_and_the_pace_count_what_wears_out(found):
    peaceful = ("horn.deaths_per_point = 0", "warbands.wreckers.deaths = '0'")
    rules, wares = quiet(*peaceful, "forge.wears = 2", "charter.harvest = 200"), {"ploughs": 2}
    game = found(rules)
    game.play(do.Gather())
    assert harvest_added(rules, game.view, wares) == 2 * 9 + 1 * 5
    assert harvest_added(rules, game.view, {"ploughs": 1}) == round(9 + 5 / 2)
    brief = paces(rules, game.view, Course("chosen", wares, wares))["harvest"].brief
    while not game.over:
        if game.view.stage == "work" and not rules.calendar.is_winter(game.view.turn):
            game.play(do.SetJobs({"field": 12}))
        if not game.why_not(order := do.Forge(wares=wares)):
            game.play(order)
        game.play(game.way_on())
    assert brief == f"heading for {game.view.stores.harvest}"


def test_a_splits_harvest_and_the_pace_count_what_a_horn_breaks(found):
    rules = quiet(
        "horn.deaths_per_point = 0\ncharter.harvest = 200\nwarbands.reivers.moon = 4",
        "warbands.wreckers.when = 'false'\nwarbands.ghosts.when = 'false'",
        "stocks.hooks.name = 'hooks'\nrecipes.hooks.takes = { ore = 1 }",
        "gear.hooks = { borne = 'weapon', harvest = 1, breaks = 2 }",
    )
    game, wares = found(rules), {"hooks": 2}
    game.play(do.Gather())
    promised = harvest_added(rules, game.view, wares)
    brief = paces(rules, game.view, Course("chosen", wares))["harvest"].brief
    game.play(do.Forge(wares=wares))
    while not game.over:
        if game.view.stage == "work" and not rules.calendar.is_winter(game.view.turn):
            game.play(do.SetJobs({"field": 12}))
        game.play(game.way_on())
    assert game.view.stores.harvest == promised == 2 * 3 + 1 * (6 + 5)
    assert brief == f"heading for {promised}"


def test_the_harvests_pace_keeps_the_standing_split_while_a_choice_waits(found):
    asks = "events.quiet.choices = [{ key = 'a', label = 'A' }, { key = 'b', label = 'B' }]"
    game = found(rules := quiet(asks))
    game.play(do.SetStandingOrders(StandingOrders(forge={"ploughs": 1})), do.Gather())
    told = {}
    for _ in range(2):
        game.go_on()
        told[game.view.stage] = paces(rules, game.view, Course("standing"))["harvest"].brief
    assert told["choice"] == told["work"]


def test_a_forge_that_is_shut_makes_nothing_for_the_odds(found):
    shut = "statuses.shoeing = { from_start = true, moons = 1, shuts = ['forge'] }"
    game, wares = found(rules := quiet(shut)), {"spears": 3}
    game.play(do.Gather())
    shown = stand(rules, game.view, Course("last_moon", wares, wares))
    assert shown.chance == as_played(rules, game.view, wares)


def test_ploughs_beyond_todays_fields_earn_what_they_do_once_those_are_laid_out(found):
    def at_the_end(wares):
        game = found(rules)
        game.play(do.Gather())
        promised = harvest_added(rules, game.view, wares), fields_wanted(rules, game.view, wares)
        game.play(do.Build("wheat_field"), do.Forge(wares=wares))
        while not game.over:
            if game.view.stage == "work" and not rules.calendar.is_winter(game.view.turn):
                game.play(do.SetJobs({"lumberjack": 0, "hunter": 0, "field": 16}))
            game.play(game.way_on())
        return promised, game.view.stores.harvest

    peaceful = ("horn.deaths_per_point = 0", "warbands.wreckers.deaths = '0'")
    rules = quiet(*peaceful, "start.stores = { ploughs = 12 }", "exploration.town_plots = 5")
    (promised, with_them), (_, without) = at_the_end({"ploughs": 3}), at_the_end({"tools": 1})
    assert promised == (with_them - without, 1) == (3 * 14, 1)


@pytest.mark.parametrize(
    ("changes", "lack"),
    [
        (["start.stores = { ploughs = 12 }", "exploration.town_plots = 3"], "ground"),
        (["start.stores = { ploughs = 24 }", "exploration.town_plots = 9"], "settlers"),
    ],
)
def test_a_plough_that_would_lie_idle_earns_nothing_and_has_a_reason(found, changes, lack):
    game = found(rules := quiet(*changes))
    game.play(do.Gather())
    assert harvest_added(rules, game.view, {"ploughs": 1}) == 0
    assert idle_for(rules, game.view, {"ploughs": 1}) == lack


def test_settlers_to_come_will_work_a_plough_for_which_there_is_no_hand_today(found):
    crowded = ("start.stores = { ploughs = 24 }", "exploration.town_plots = 9")
    rules = quiet(*crowded, "arrivals.taxed_moons = 0", "start.buildings = { log_house = 9 }")
    game = found(rules)
    game.play(do.Gather())
    assert 0 < harvest_added(rules, game.view, {"ploughs": 1}) < 14


def test_a_ship_that_rolls_for_its_passengers_is_foreseen_with_a_middling_throw(found):
    rules = quiet(
        'arrivals = { ship = "ship", berths = 1, taxed_moons = 0, dice = "1" }',
        "start.buildings = { log_house = 9 }",
        'events.ship = { name = "Ship", do = [{ arrive = "1d5" }] }',
    )
    sizes = [each.at_horn.size for each in moons_ahead(rules, found(rules).view).values()]
    assert sizes[:2] == [24, 27]


def test_the_last_horn_is_foretold_in_year_one_as_it_comes(found):
    rules = quiet(
        "horn.last_plus = '40 - 7 * horns_held'",
        "start.stores = { spears = 24 }",
        "warbands = { ghosts.when = 'false', wreckers.when = 'false' }",
    )
    game = found(rules)
    told = last_horn(rules, game.view)
    play_on(game, {}, lambda colony: colony.threats.horn_year)
    assert game.view.horns[0].held
    assert last_horn(rules, game.view) is None
    play_on(game, {}, lambda colony: colony.stage == "horn")
    assert told.strength == round(warbands.strength(rules, game.view).mean) > 33
    assert (told.if_lost, told.defence) == (7, 24)
    assert (told.strength, told.forging) == (50, 7)  # 26 spears, at 4 a moon with fuel


def test_the_splits_run_from_the_fields_to_the_arms_that_tell(found):
    rules = quiet("start.stores = { spears = 6, peat = 1 }", "warbands.wreckers.counts.shield = 2")
    game = found(rules)
    game.play(do.Gather())
    splits = good_splits(rules, game.view)
    assert splits[0] == {"ploughs": 4}
    assert "ploughs" not in splits[-1]
    assert splits[-1]["targes"]
    assert not any(game.why_not(do.Forge(wares=each)) for each in splits)
    assert one_more(rules, game.view, splits[0], "spears") == {"ploughs": 3, "spears": 1}


def test_between_horns_the_odds_are_over_all_that_may_be_named(found):
    game = play_on(found(), {"spears": 3}, lambda colony: colony.turn == 11)
    possible = foes(QUIET, game.view)
    assert {each.band: each.chance for each in possible} == {"reivers": 0.5, "wreckers": 0.5}
    assert {turn for each in possible for turn in each.turns} == {18}


def test_harvest_cannot_be_met_only_when_no_forge_could_make_it(found):
    def going(need, *changes):
        rules = quiet(f"charter.harvest = {need}", *changes)
        game = found(rules)
        return paces(rules, game.view, Course())["harvest"], warnings(rules, game.view)

    assert "this forge" not in going(100)[0].warning
    beyond_this_forge, hopeless = going(900), going(5000)
    assert beyond_this_forge[0].going == "behind"
    assert "this forge" in beyond_this_forge[0].warning
    assert hopeless[0].going == "cannot"
    assert "cannot be won" in hopeless[1][0].text
    windfall = 'events.windfall = { name = "Windfall", do = [{ gain = { harvest = 9 } }] }'
    assert going(5000, windfall)[0][:2] == ("cannot", "out of reach")
    assert going(5000, windfall)[0].warning.startswith("only luck can win")


@pytest.mark.parametrize(
    ("charter", "goal", "turn", "most"),
    [
        ("granary", "seed_corn", 28, 9 * 12),
        ("port", "ships", 30, 7 * 6 // 12),
        ("peace", "regard", 35, 1 + 2),
        ("refuge", "settlers", 33, None),
    ],
)
def test_a_charters_own_term_is_told_when_it_is_out_of_reach(found, charter, goal, turn, most):
    game = found(f"frontier+{charter}+valley")
    assert paces(game.rules, game.view, Course())[goal].going != "cannot"
    late = replace(game.view, turn=turn, rumours=None)
    late = replace(late, threats=replace(late.threats, horn_year=2))
    told = paces(game.rules, late, Course())[goal]
    assert told.going == "cannot"
    assert f"can reach at most {most or ''}" in told.warning


@pytest.mark.parametrize("charter", ["granary", "march", "peace", "port", "refuge"])
def test_no_term_ends_beyond_what_it_was_said_to_reach(charter):
    rules = load_rules(f"frontier+{charter}+valley+rank-2")
    states = [done.state for _, done in play_out(rules, Steward(), "1")]
    for goal in rules.goals.values():
        final = Scope(rules, states[-1]).number(goal.have)
        bounds = [reach(rules, each, goal.have) for each in states[:-1:7]]
        # Luck may add a little to a bound that is not certain.
        assert all(final <= most * (1 if certain else 1.05) for most, certain in bounds)


def test_thalers_that_buy_nothing_point_to_the_market(found):
    def said():
        return [each.text for each in warnings(game.rules, rich()) if each.key == "no_market"]

    def rich():
        return replace(game.view, stores=game.view.stores.plus("thalers", 30 - start))

    game = found("frontier+port+valley")
    start = game.view.stores.thalers
    assert "no_market" not in [each.key for each in warnings(game.rules, game.view)]
    assert said() == ["To spend 30 Thalers, lay out a Road, then a Marketplace."]
    game.play(do.PlanBuilding("road"))
    assert said() == ["To spend 30 Thalers, lay out a Marketplace."]


@pytest.mark.parametrize(("need", "going"), [(1, "open"), (2, "cannot")])
def test_a_lost_horn_is_told_only_if_it_loses_the_charter(found, need, going):
    rules = quiet(f"goals.horns.need = {need}", "warbands.ghosts.when = 'false'")
    game = found(rules)
    told = paces(rules, game.view, Course())["horns"]
    assert told.brief == ("may lose 1 of 2", "hold all 2")[need - 1]
    play_on(game, {"ploughs": 3}, lambda colony: colony.turn == 11)
    assert not game.view.horns[0].held
    pace = paces(rules, game.view, Course())
    assert (pace["horns"].going, pace["last_horn"].going) == (going, "open")


def test_a_goal_that_comes_in_steps_is_not_drawn_out_as_a_rate(found):
    rules = quiet('goals.homes = { name = "Homes", have = "built.log_house", need = 6 }')
    game = found(rules)
    game.play(do.Gather(), do.Build("log_house"))
    assert paces(rules, game.view, Course())["homes"] == ("open", "2 to go", "")
    play_on(game, {"spears": 3}, lambda colony: colony.turn == 14)
    assert any("“Homes”: 2 to go" in each.text for each in warnings(rules, game.view))


def test_a_goal_that_flows_heads_for_what_the_game_really_reaches(found):
    rules = quiet(
        "stocks.wax = { name = 'Wax' }",
        "buildings.log_house.gives = { wax = 1 }",
        'goals.wax = { name = "Wax", have = "stock.wax", need = 999 }',
    )
    game = found(rules)
    brief = paces(rules, game.view, Course())["wax"].brief
    end = judged(rules, game.view)[0]
    play_on(game, {"spears": 3}, lambda colony: (colony.turn, colony.stage) == (end, "investment"))
    assert brief == f"heading for {game.view.stores['wax']}"
    assert paces(rules, game.view, Course())["wax"].going == "behind"


def test_settlers_who_come_by_ship_head_for_more_though_none_is_due():
    with Saves() as saves:
        game = saves.found_colony(seed=1, rules="frontier+refuge+valley")
        end, size = judged(game.rules, game.view)[0], game.view.size
        rules = replace(game.rules, start=replace(game.rules.start, settlers=size - 12))
        brief = paces(rules, replace(game.view, turn=12), Course())["settlers"].brief
    assert brief == f"heading for {size + end - 12}"


def test_advice_says_nothing_that_these_rules_make_false(found):
    game, said = found(), set()
    assert "not coming" in terms_of_warning(QUIET, game.view)
    while not game.over:
        said |= {each.text for each in warnings(QUIET, game.view)}
        game.play(game.way_on())
    assert any("with nothing more forged" in text for text in said)
    assert not [t for t in said if "arm" in t.split() or "Horns held” will" in t or "hire" in t]

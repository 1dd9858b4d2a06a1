import re

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony.events import Changed, MoonOpened
from ploughshare.colony.referee import commands as rule
from ploughshare.story.chronicle import life
from ploughshare.story.news import account
from ploughshare.story.news.account import forge_account
from ploughshare.story.news.history import by_turn
from ploughshare.story.text.names import full_name
from tests.story.games import CHARTER, HOUSE, RULE_SETS, Game, played
from tests.support.rules import pinned

CALM = ("storms",) * 6


def season(ware="spears", horn=(3, 3), weather=CALM, rules=CHARTER, forging=2):
    """Three are forged in each of the first moons, and the horn sounds in the seventh."""
    game = Game(rules).erect("smithy").stock(ore=99, food=99)
    game.give(do.SetJobs({"builder": 0, "smith": 1}))
    for moon, difficulty in enumerate(weather):
        game.moon(*[do.Forge(**{ware: 3})] * (moon < forging), difficulty=difficulty)
    game.moon(horn_moon=7, horn=horn)
    return game


def harvest_cost(game):
    return int(re.search(r"earned (\d+) Harvest", " ".join(forge_account(*game.told)))[1])


def test_there_is_no_account_before_a_horn():
    assert forge_account(*Game().told) == []


def test_the_spears_are_dated_and_priced():
    told = forge_account(*season(horn=(2, 2)).told)
    # Four hands: three would have had a plough in moon 2, and all four in moons 3 to 7.
    assert told == [
        "Six spears were forged in Moons 1–2 of Year 1.",
        "As ploughs, they would have earned 23 Harvest by the time of the horn.",
        "The town would have held with two spears fewer.",
    ]


def test_the_cost_is_what_the_engine_pays_for_ploughs_in_the_same_weather():
    weather = ("drought", "drought", "pests", "drought", "disease", "pests")
    ploughed = season("ploughs", weather=weather, horn=(1, 1)).events
    changes = [each for each in ploughed if isinstance(each, Changed) and each.stock == "harvest"]
    earned = sum(each.amount for each in changes if each.cause != "horn")
    assert 0 < harvest_cost(season(weather=weather)) == earned < 23


@pytest.mark.parametrize("weather", ["drought", "pests"])
@pytest.mark.parametrize(("proficient", "pickers"), [(2, 0), (0, 3), (2, 3)])
def test_the_cost_is_rounded_with_the_rest_of_the_moons_harvest(weather, proficient, pickers):
    rules = pinned("[forge]\nharvest_per_pair = 1\npickers_per_harvest = 3")

    def forging(ware):
        game = Game(rules).erect("smithy", "orchard").stock(ore=99, food=99)
        game.give(do.SetJobs({"builder": 0, "lumberjack": 0, "smith": 1, "orchard": pickers}))
        hands = game.colony.people.crews["field"]
        skilled = [
            replace(each, skills=("farming",) * (n < proficient)) for n, each in enumerate(hands)
        ]
        game.set(people=game.colony.people.changed(skilled))
        for moon in range(7):
            orders = [do.Forge(**{ware: 3})] * (moon == 0)
            game.moon(*orders, difficulty=weather, horn_moon=7, horn=(1, 1))
        changes = [e for e in game.events if isinstance(e, Changed) and e.stock == "harvest"]
        return game, sum(each.amount for each in changes if each.cause != "horn")

    (_, ploughed), (armed, unploughed) = forging("ploughs"), forging("spears")
    assert harvest_cost(armed) == ploughed - unploughed > 0


@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", [3, 6, 7])
def test_field_hands_are_followed_through_a_whole_game(rule_set, seed):
    game, states = played(rule_set, seed)
    working = {
        colony.turn: colony.people.counts["field"]
        for colony in states
        if colony.stage == "work" and not game.rules.calendar.is_winter(colony.turn)
    }
    followed = account._field_hands(account._moons(game.events))
    assert followed == {turn: hands for turn, hands in working.items() if hands}


@pytest.mark.parametrize("rules", [CHARTER, HOUSE], ids=["charter", "two deaths a point"])
def test_one_more_spear_saves_whom_the_engine_would_spare(rules):
    game = season(horn=(4, 5), rules=rules)
    better = Game(rules).set(turn=7).stock(spears=7)
    better.moon(horn_moon=7, horn=(4, 5))
    spared = [each.settler for each in game.colony.departed]
    spared = [each for each in spared if each.id in better.colony.people.by_id]
    told = forge_account(*game.told)
    (line,) = [each for each in told if each.startswith("One more spear would have saved")]
    assert len(spared) == rules.horn.deaths_per_point
    assert [each.settler for each in game.colony.departed if each.settler.name in line] == spared
    assert told[-1].startswith("Three more spears would have held the town")


def test_a_spear_needs_someone_to_bear_it():
    def against(strength, forging):
        game = Game().erect("smithy").stock(ore=99, food=99)
        game.give(do.SetJobs({"builder": 0, "smith": 1})).threaten(grudge=strength - 2)
        for moon in range(7):
            game.moon(*[do.Forge(spears=3)] * (moon < forging), horn_moon=7, horn=(1, 1))
        return game, forge_account(*game.told)

    assert "nobody was left to bear one" in against(17, forging=6)[1][-1]
    assert "The town would have held with three spears fewer." in against(15, forging=6)[1]
    game, told = against(17, forging=4)
    assert told[-1].startswith("There were hands for only three more spears")
    assert full_name(game.colony.departed[0].settler) not in told[-1]


def test_later_moons_do_not_change_the_account():
    game = season()
    before = forge_account(*game.told)
    game.moon(do.Forge(spears=3))
    assert max(by_turn(game.events)) == 9
    assert forge_account(*game.told) == before


@pytest.mark.parametrize(
    ("rulings", "bearers"),
    [
        ([rule.AddSettler()] * 2, "five"),
        ([rule.RemoveSettler(1)], "two"),
        ([rule.RemoveSettler(1), rule.RestoreSettler(1)], "three"),
    ],
)
def test_the_referees_settlers_count_as_hands_for_spears(rulings, bearers):
    game = Game().set(turn=7).stock(spears=12, food=99).threaten(grudge=18).give(*rulings)
    game.moon(horn_moon=7, horn=(1, 1))
    assert f"hands for only {bearers} more" in " ".join(forge_account(*game.told))


def test_field_hands_are_followed_through_the_referees_rulings():
    game = Game().stock(food=99)
    gone, ill = [each.id for each in game.colony.people.crews["field"][:2]]
    working = {}
    for rulings in (
        [rule.RemoveSettler(gone)],
        [rule.RestoreSettler(gone), rule.EditSettler(ill, sick_moons=1)],
        [rule.AddSettler(), rule.EditSettler(16, job="field")],
    ):
        working[game.colony.turn] = game.give(*rulings).colony.people.counts["field"]
        game.moon()
    assert account._field_hands(account._moons(game.events)) == working
    assert list(working.values()) == [3, 2, 4]


def test_a_life_keeps_its_ages_when_the_referee_removes_and_restores():
    game = Game().set(turn=13).stock(food=99)
    game.events.append(MoonOpened(13))
    game.give(rule.AddSettler(rule.Recruit(age=30)))
    game.give(rule.RemoveSettler(16, died=True), rule.RestoreSettler(16))
    game.moon()
    game.give(rule.RemoveSettler(16))
    first, second = life(*game.told, 16)
    assert first.count("given a place") == 2
    assert "Died, aged 30." in first
    assert second == "Year 2, Moon 1: Went away, aged 31."


def test_a_later_change_of_rules_does_not_change_the_account():
    game = season(horn=(4, 5))
    before = forge_account(*game.told)
    amended = pinned("[forge]\nharvest_per_plough = 5\n[horn]\ndeaths_per_point = 3")
    game.give(rule.ChangeRules(amended))
    assert forge_account(amended, game.colony, game.events) == before

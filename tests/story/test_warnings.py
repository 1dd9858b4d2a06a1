import pytest

from ploughshare.colony import commands as do
from ploughshare.colony.referee.commands import AddSettler
from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.town import Building, Town
from ploughshare.story.advice.prosperity import prosperity_checklist
from ploughshare.story.advice.warnings import warnings
from ploughshare.story.rulebook import rulebook
from tests.story.games import CHARTER, HOUSE, RULE_SETS, TABLETOP, Game, played


def cautions(game):
    return {each.key: each for each in warnings(game.rules, game.colony)}


def without_food(food, turn=1):
    """Fifteen settlers, who eat 4 a moon and grow nothing."""
    jobs = do.SetJobs({"field": 0, "hunter": 0})
    return Game().give(jobs).set(turn=turn).stock(food=food)


def test_a_new_colony_has_nothing_to_fear():
    assert cautions(Game()) == {}


def test_hunger_this_moon_comes_first_and_says_how_much():
    first = warnings(CHARTER, without_food(1).colony)[0]
    assert (first.text, first.urgent) == (
        "3 Food short this moon: the colony will go hungry.",
        True,
    )


def test_starvation_is_told_as_such():
    assert "3 settlers will starve" in cautions(without_food(1).set(hungry_moons=1))["hunger"].text


def test_a_meal_that_hangs_on_the_hunt_is_a_warning():
    game = without_food(2).give(do.SetJobs({"hunter": 2}))
    assert (
        cautions(game)["hunger"].text == "If the hunt fails this moon, the colony will go hungry."
    )
    assert "will starve" in cautions(game.set(hungry_moons=1))["hunger"].text


def test_the_winters_food_is_foreseen_from_the_seventh_moon():
    assert "food" not in cautions(without_food(28, turn=7))
    caution = cautions(without_food(27, turn=7))["food"]
    assert caution.text == "Food will not last the winter: it runs out in Moon 13."
    assert not caution.urgent


def test_the_winters_firewood_is_foreseen():
    game = Game().give(do.SetJobs({"lumberjack": 0})).set(turn=8).stock(food=99, lumber=6)
    assert "firewood" not in cautions(game)
    told = cautions(game.stock(lumber=3))["firewood"].text
    assert told == "Firewood will not last: 1 house cold in Moon 12."


def test_the_homeless_are_urgent_until_a_house_is_on_its_way():
    game = Game().set(town=Town((Building("log_house"), Building("wheat_field")))).give(do.Gather())
    assert cautions(game)["homeless"].text == "7 settlers have no bed: build a house."
    assert cautions(game.set(hardship=2))["hardship"].urgent
    assert not cautions(game.give(do.Build("log_house")))["homeless"].urgent


def test_the_homeless_are_not_told_to_build_a_house_that_waits_in_the_queue():
    game = Game().set(town=Town((Building("log_house"), Building("wheat_field")))).stock(lumber=99)
    game = game.give(do.Gather(), do.Build("log_cabin"), do.Build("log_house"))
    told = cautions(game)["homeless"].text
    assert told == "7 settlers have no bed: have a house built sooner."


def test_the_forge_is_followed_from_its_site_to_its_work():
    def keys():
        return cautions(game).keys() & {"no_forge", "no_smith", "no_ore", "unforged"}

    game = Game().give(do.Gather())
    assert keys() == {"no_forge"}
    game.give(do.Build("smithy"))
    assert keys() == set()
    game.moon()
    game.moon()
    assert keys() == {"no_smith"}
    game.give(do.SetJobs({"builder": 0, "smith": 1}), do.Gather()).stock(ore=0)
    assert keys() == {"no_ore"}
    game.stock(ore=2)
    assert keys() == {"unforged"}
    game.give(do.Forge(spears=1))
    assert keys() == set()


def test_pests_are_a_warning_until_the_watch_is_whole():
    game = Game()
    game.moon(difficulty="pests")
    assert cautions(game.give(do.SetJobs({"builder": 0, "watch": 1})))["pests"].urgent
    assert "pests" not in cautions(game.give(do.SetJobs({"watch": 2})))


def test_wasted_hands_are_pointed_out():
    game = Game().give(do.SetJobs({"builder": 0, "expedition": 1}))
    assert cautions(game)["idle"].text == "4 settlers are idle."
    assert "lone_explorer" in cautions(game)
    game.give(do.Gather(), do.Build("shed")).stock(thalers=1).give(do.HireBand("explore"))
    assert "lone_explorer" not in cautions(game)
    assert cautions(game)["no_builders"].text == "Nobody is building the Shed."
    assert (
        cautions(Game().give(do.Gather()))["no_sites"].text == "3 builders have nothing to build."
    )


def test_an_empty_office_is_urgent_only_when_the_charter_hangs_on_it():
    game = Game().erect("governors_house")
    assert not cautions(game)["governor"].urgent
    assert cautions(game.set(turn=CHARTER.last_turn))["governor"].urgent


def test_the_horn_is_a_warning_while_it_is_near_and_the_odds_are_poor():
    game = Game().stock(spears=7)
    assert "horn" not in cautions(game)
    told = cautions(game.set(turn=4))
    # The two firearms in store would arm two militia.
    assert told["horn"].text == "Horn from Moon 7: 58% to hold as ordered, 83% if you arm."
    assert told["horn_stake"].text == "Each spear short at the horn costs a life and 10 Harvest."
    assert cautions(game.stock(firearms=0))["horn"].text == "Horn from Moon 7: 58% to hold."
    assert cautions(game.set(turn=7))["horn"].urgent
    assert "horn" not in cautions(game.stock(spears=9))
    assert "horn" not in cautions(game.stock(spears=0).threaten(horn_year=1))
    assert "horn" not in cautions(Game(TABLETOP).set(turn=7))


def test_hired_guards_count_only_against_a_horn_that_can_sound_in_their_moon():
    def guarded(turn):
        game = Game().set(turn=turn).stock(spears=7, thalers=9)
        return cautions(game.give(do.Gather(), do.HireBand("guard")))

    assert guarded(6)["horn"].text.startswith("Horn from Moon 7: 58% to hold as ordered")
    assert "horn" not in guarded(7)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_in_play_each_fits_two_lines_and_links_to_the_rulebook(rule_set):
    game, states = played(rule_set, 3)
    ids = {entry.id for chapter in rulebook(game.rules) for entry in chapter.entries}
    found = [warnings(game.rules, colony) for colony in states]
    assert any(found)
    for each in found:
        assert [c.urgent for c in each] == sorted([c.urgent for c in each], reverse=True)
        assert all(len(c.text) <= 80 and c.rule in ids for c in each), each


def test_the_checklist_shows_what_keeps_newcomers_away():
    def unmet():
        return [each.text for each in prosperity_checklist(CHARTER, game.colony) if not each.met]

    game = Game().erect("governors_house").give(do.Gather(), do.Elect(1)).stock(food=11)
    assert unmet() == ["Tax paid 2 moons running", "8 Food left after eating"]
    game.stock(food=12).set(taxed_moons=2)
    assert unmet() == []
    assert prosperity_checklist(CHARTER, game.give(do.GiveUp()).colony) == []


def test_the_horns_stake_comes_from_the_rules():
    told = cautions(Game(HOUSE).set(turn=7).stock(firearms=0))
    assert told["horn"].text == "Horn from now: cannot hold."
    assert told["horn_stake"].text == "Each spear short at the horn costs 2 lives and 10 Harvest."


def test_nothing_is_urged_that_would_come_too_late_for_the_charter():
    def told(turn):
        game = Game().set(turn=turn, town=Town()).threaten(horn_year=3).erect("smithy")
        return cautions(game.give(do.Gather()))

    assert "no_smith" in told(35)
    assert "no_smith" not in told(36)
    assert "no_smith" in told(40)
    assert told(38)["homeless"].text == "15 settlers have no bed: build a house."
    assert told(39)["homeless"].text == "15 settlers have no bed."


@pytest.mark.parametrize(
    ("key", "threat"), [("camp", Camp(1, 1)), ("blockade", True), ("feud", ("Falk", "Rabe"))]
)
def test_a_standing_threat_says_that_it_stops_newcomers(key, threat):
    assert "stops newcomers" in cautions(Game().threaten(**{key: threat}))[key].text


def test_the_horns_next_die_is_foretold_while_arrivals_could_add_it():
    game = Game().erect("governors_house").give(do.Gather())
    assert "horn_die" not in cautions(game)
    game.give(do.Elect(1))
    assert cautions(game)["horn_die"].text == "The horn gains a die at 19 settlers."
    assert "horn_die" not in cautions(game.set(turn=10))
    assert "horn_die" not in cautions(game.set(turn=8).threaten(horn_year=1))
    game.threaten(horn_year=0).give(*[AddSettler()] * 4)
    assert "horn_die" not in cautions(game)
    assert "at 27 settlers" in cautions(game.give(*[AddSettler()] * 2))["horn_die"].text


def test_a_sortie_is_a_warning_under_an_even_chance():
    game = Game().stock(spears=3).threaten(camp=Camp(1, 1))
    assert "sortie" not in cautions(game)
    caution = cautions(game.give(do.SetJobs({"builder": 0, "sortie": 2})))["sortie"]
    assert (caution.text, caution.urgent) == (
        "The sortie goes this moon, and has 33% to win.",
        True,
    )
    assert "sortie" not in cautions(game.give(do.SetJobs({"sortie": 3})))


def test_hardship_says_why_it_rises():
    told = cautions(without_food(3).set(hardship=1).threaten(feud=("Falk", "Rabe")))["hardship"]
    assert told.text == "Hardship rises with hunger and a feud: settlers leave this moon."


def test_a_harvest_far_behind_the_charter_is_told_from_the_second_half():
    game = Game().stock(ploughs=4, harvest=40, food=99)
    assert "pace" not in cautions(game.set(turn=19))
    # Four a moon, in moons 7 to 10 of this year and ten of the next.
    caution = cautions(game.set(turn=20))["pace"]
    assert caution.text == "At this pace, Harvest will reach 96 of the Charter's 350."
    assert not caution.urgent
    assert cautions(game.give(do.Gather()))["pace"] == caution
    assert "pace" not in cautions(game.stock(harvest=250))
    assert "pace" not in cautions(Game(TABLETOP).set(turn=20))

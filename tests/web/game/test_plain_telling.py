"""What the game page says is true of the moon, and is said as a person would say it."""

import re

from ploughshare.colony.state.standing import StandingOrders
from ploughshare.play import commands as do
from ploughshare.rules import shipped
from ploughshare.story.text.effects import status_words
from ploughshare.story.text.war import toll_words
from ploughshare.story.text.words import building_effect
from tests.support.rumours import QUIET, quiet


def after_a_moon(client, saves, rules):
    game = saves.found_colony(seed=1, rules=rules)
    game.play(do.Gather())
    client.post(f"/games/{game.id}", data={"revision": game.revision, "next": "1"})
    return client.get(f"/games/{game.id}?seen=1.1").text


def test_a_moon_with_another_card_is_not_called_quiet(client, saves):
    comet = quiet(
        'events.comet = { name = "A comet", text = "It hangs over the sea." }',
        'tables.sky = { rolled = "after_difficulty", dice = "1", results = { 1 = "comet" } }',
    )
    page = after_a_moon(client, saves, comet)
    assert "It hangs over the sea." in page
    assert "No trouble came." not in page
    assert "No trouble came." in after_a_moon(client, saves, QUIET)


OWL = (
    'events.owl = { name = "An owl", choices = [{ key = "a", label = "Hoot" }, '
    '{ key = "b", label = "Hush" }] }',
    'tables.sky = { rolled = "after_difficulty", dice = "1", results = { 1 = "owl" } }',
)


def test_forecasts_and_cards_are_the_same_on_both_sides_of_a_question(client, saves):
    def figures(page):
        ore = re.search(r'id="held-ore">.*?\((.*?)\)', page, re.S)[1]
        return ore, re.search(r"heading for \d+", page)[0]

    game = saves.found_colony(seed=1, rules=quiet(*OWL, "charter.harvest = 200"))
    game.play(do.SetStandingOrders(StandingOrders(forge={"ploughs": 1})), do.Gather())
    game.play(game.way_on())
    assert game.view.stage == "choice"
    asked = client.get(f"/games/{game.id}").text
    game.play(game.way_on())
    answered = client.get(f"/games/{game.id}?seen=1.2").text
    assert figures(asked) == figures(answered)
    assert "An owl" in answered
    assert "A quiet moon" not in answered


def test_a_building_says_what_it_replaces_and_after_which_moon_it_opens():
    rules = quiet('buildings.weaponsmith.when = "turn > 11"')
    said = building_effect(rules, "weaponsmith")
    assert said.endswith("replaces a Smithy; can be laid out only after Year 1, Moon 11")


def test_the_last_horn_is_a_floor_while_the_town_stands_still_unless_it_must_grow(client, saves):
    def told(charter):
        game = saves.found_colony(seed=1, rules=f"frontier+{charter}+valley")
        page = client.get(f"/games/{game.id}").text
        return re.search(r"last horn</span>, (.*?) <b>.*?(\d+) settlers", page, re.S).groups()

    assert told("granary") == ("at least", "28")
    assert told("refuge") == ("about", "120")


def test_a_yearly_due_names_its_moon():
    rules = quiet(
        'statuses.due = { moons = 30, do = [{ if = "moon == 1", then = [{ hardship = 1 }] }] }'
    )
    assert status_words(rules, "due") == ["in Moon 1 of each year, +1 Hardship"]


def test_a_toll_of_lives_with_a_limit_says_at_most():
    said = toll_words(shipped("frontier"), "archers")
    assert "Lives lost: the shortfall, but at most 1 for every " in said

"""The chronicle and the ending, where settlers have lives."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Happened
from ploughshare.colony.referee import commands as ref
from ploughshare.story.chronicle import chronicle, life, markdown, remembered, turning
from ploughshare.story.news.ending import verdict
from ploughshare.story.news.history import each_of
from tests.story.games import Game
from tests.support.marches import TEXT
from tests.support.rules import pinned

GOAT = """
population.lives = true
goals.last_horn = { name = "The last horn", have = "held" }

[tables.goat]
name = "Goats"
dice = "1"
results = { 1 = "goat" }

[events.goat]
name = "A goat"
text = "A goat is on the roof."
cast = { who = true }

[[events.goat.choices]]
key = "leave"
label = "Leave it"
chronicle = "{who} let a goat stay on the roof."
do = [{ lose = { food = 3 } }, { later = "kid", moons = 2 }]

[[events.goat.choices]]
key = "wait"
label = "Wait a year"
chronicle = "{who} said that the goat could wait."
do = [{ later = "kid", moons = 13 }]

[events.kid]
name = "A kid"
text = "There are two goats on the roof."
chronicle = ["{who} found a second goat there."]
cast = { who = true }
"""
RULES = pinned(TEXT, GOAT)


def goat(option):
    game = Game(RULES).give(ref.SetRumours(("ghosts",)), do.RollTable("goat"))
    (who,) = each_of(Happened, game.events)[-1].slots["who"]
    return game.give(do.Choose(option)), game.colony.people.by_id[who]


def passages(game):
    return [each for year in chronicle(*game.told, "Test").years for each in year.passages]


def titled(game, title):
    (passage,) = [each for each in passages(game) if each.title == title]
    return passage


def play_to(game, turn):
    while game.colony.turn < turn and not game.colony.ending:
        game.stock(food=200, lumber=60).moon()
    return game


def test_a_choice_and_its_sequel_are_one_passage_with_no_amounts():
    game, who = goat("leave")
    passage = titled(play_to(game, 5), "A goat")
    name = f"{who.name} {who.family}"
    assert passage.when == "Moons 1–3"
    assert passage.text.startswith(f"{name} let a goat stay on the roof. Two moons ")
    assert passage.text.endswith(f". {who.name} found a second goat there.")
    assert "**Moons 1–3: A goat.**" in markdown(chronicle(*game.told, "Test"))


def test_what_the_dice_decide_in_a_sequel_is_told():
    rolled = "do = [{ test = '1d6', against = 1, passed = [{ say = 'Both came down.' }] }]"
    game = Game(pinned(TEXT, GOAT + rolled)).give(ref.SetRumours(("ghosts",)), do.RollTable("goat"))
    passage = titled(play_to(game.give(do.Choose("leave")), 5), "A goat")
    assert passage.text.endswith("found a second goat there. Both came down.")


def test_a_sequel_in_a_later_year_joins_its_cause():
    game, _ = goat("wait")
    passage = titled(play_to(game, 15), "A goat")
    assert passage.when == "From moon 1"
    assert "could wait. Thirteen moons " in passage.text


def test_work_and_weather_are_left_to_the_ledger():
    game = Game(RULES).give(ref.SetRumours(("ghosts",)))
    game.moon(do.Build("log_house"), difficulty="drought")
    game.moon(difficulty="storms")
    assert [each.when for each in passages(game)] == ["The landing"]


def test_the_horn_tells_the_forging_the_fallen_and_their_kin():
    game = Game(RULES).give(ref.SetRumours(("reivers",)))
    game.moon(do.Forge(ploughs=1, spears=1))
    game.moon()
    game.moon(horn=(1, 1, 1))
    said = titled(game, "The Reivers").text
    first = game.colony.departed[0].settler
    kin = [each for each in game.colony.people.settlers if each.family == first.family]
    assert "the forge had made a plough and a spear." in said
    assert first.name in said
    assert any(f" {each.name}" in said.rpartition(". ")[2] for each in kin)


def test_a_life_has_the_choice_in_its_own_words():
    game, who = goat("leave")
    said = " ".join(life(*game.told, who.id))
    assert "let a goat stay on the roof" in said
    assert "is on the roof" not in said


def test_the_ending_remembers_the_storied_and_the_dead_of_different_families():
    game, who = goat("leave")
    play_to(game, 5)
    stranger = next(each for each in game.colony.people.settlers if each.family != who.family)
    game.give(ref.RemoveSettler(stranger.id, died=True))
    lives = remembered(*game.told)
    assert lives[0].settler.id == who.id
    assert "let a goat stay on the roof" in lives[0].text
    assert [each.settler.id for each in lives if each.dead] == [stranger.id]
    assert len({each.settler.family for each in lives}) == len(lives) > 1


def test_older_campaigns_remember_nobody():
    assert remembered(*Game().told) == []


@pytest.mark.parametrize(("spears", "broke"), [(0, True), (15, False)])
def test_the_verdict_tells_a_lost_last_horn(spears, broke):
    game = Game(RULES).give(ref.SetRumours(("ghosts",)))
    play_to(game, 14).give(ref.SetRumours(("reivers",))).stock(spears=spears)
    while not game.colony.ending:
        game.moon(horn=(2, 1, 1))
    assert engine.way_on(RULES, game.colony) is None
    told = verdict(*game.told)
    assert (told.title == "The line broke") == broke
    assert "Once it stood waiting, and nobody came." in told.lines


def last_year(rules, forge):
    """A year with no horn, and then one with so much forged in each of its first moons."""
    game = Game(rules).give(ref.SetRumours(("ghosts",)))
    play_to(game, 14).give(ref.SetRumours(("reivers",)), do.SetJobs({"smith": 1})).stock(ore=20)
    for order in forge:
        game.moon(order, horn=(1, 1, 1))
    while not game.colony.ending:
        game.moon(horn=(1, 1, 1))
    return game


EASY = """
charter = { settlers = 0, harvest = 0, thalers = 0, governor = false }
horn = { last_plus = "0", last_moon = "3" }
warbands.reivers.dice = "3"
"""


def test_a_won_game_turns_on_the_earliest_iron_that_the_line_needed():
    game = last_year(pinned(TEXT, GOAT, EASY), forge=[do.Forge(spears=2), do.Forge(spears=2)])
    found = turning(*game.told)
    assert game.colony.ending.verdict == "won"
    assert found.turn == 14
    assert found.text == (
        "In the first moon of year 2 the forge made two spears. When the Reivers came, that iron"
        " stood for 2 Defence. The town held by 1."
    )


def test_a_lost_horn_turns_on_the_last_ploughs_and_its_claim_holds_in_a_replay():
    rules, ploughs, spears = pinned(TEXT, GOAT, EASY), do.Forge(ploughs=2), do.Forge(spears=2)
    found = turning(*last_year(rules, forge=[ploughs, spears, ploughs]).told)
    assert found.turn == 16
    assert "the forge made two ploughs. One more spear would have held the town" in found.text
    mended = last_year(rules, forge=[ploughs, spears, do.Forge(ploughs=1, spears=1)])
    assert mended.colony.ending.verdict == "won"


def test_a_thin_harvest_turns_on_the_arms_that_were_to_spare():
    rules = pinned(TEXT, GOAT, EASY, "charter.harvest = 900")
    said = turning(*last_year(rules, forge=[do.Forge(spears=2)] * 3).told).text
    assert "would have held against the Reivers with three fewer spears" in said
    assert said.endswith("Harvest short.")


def test_failing_the_forge_it_is_the_choice_that_had_most_come_of_it():
    game, _ = goat("leave")
    found = turning(*play_to(game, 4).give(do.GiveUp()).told)
    assert (found.title, found.turn) == ("The choice that went furthest", 1)
    assert found.text.endswith("From that came “A kid”.")

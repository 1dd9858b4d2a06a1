"""What the game page says is true of the moon, and is said as a person would say it."""

from ploughshare.play import commands as do
from ploughshare.rules import shipped
from ploughshare.story.text.effects import status_words
from ploughshare.story.text.war import toll_words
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


def test_a_yearly_due_names_its_moon():
    rules = quiet(
        'statuses.due = { moons = 30, do = [{ if = "moon == 1", then = [{ hardship = 1 }] }] }'
    )
    assert status_words(rules, "due") == ["in Moon 1 of each year, +1 Hardship"]


def test_a_toll_of_lives_with_a_limit_says_at_most():
    said = toll_words(shipped("frontier"), "archers")
    assert "Lives lost: the shortfall, but at most 1 for every " in said

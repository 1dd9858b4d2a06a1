import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.story.news.ending import cause_of_departure, verdict
from tests.story.games import CHARTER, RULE_SETS, TABLETOP, Game, played

ASKING = replace(CHARTER.charter, settlers=10, harvest=100, thalers=100)
SMALL = replace(CHARTER, charter=ASKING, population=replace(CHARTER.population, old_age=()))


def judged(harvest, thalers, *, governor=True):
    game = Game(SMALL).erect("governors_house").set(turn=SMALL.last_turn).threaten(horn_year=3)
    game.give(do.Gather()).stock(harvest=harvest, thalers=thalers, lumber=9)
    game.moon(*[do.Elect(1)] * governor)
    return game


@pytest.mark.parametrize(
    ("harvest", "thalers", "title", "says"),
    [
        (100, 150, "The Charter, by a hair", "the 100 Harvest that it needed, and not one more"),
        (150, 101, "The Charter, by a hair", "just 1 Thaler more than it needed"),
        (110, 150, "The Charter is won", "15 settlers, 110 Harvest and 150 Thalers"),
        (130, 150, "The Charter, handsomely won", "far beyond"),
        (99, 150, "Within sight of the Charter", "asked for 100 Harvest, and found 99"),
        (150, 0, "Too light a purse", "asked for 100 Thalers, and found none"),
        (50, 70, "A home, but no Charter", "also 30 Thalers short"),
    ],
)
def test_the_verdict_fits_the_margin(harvest, thalers, title, says):
    told = verdict(*judged(harvest, thalers).told)
    assert told.title == title
    assert says in " ".join(told.lines)


def test_an_empty_office_alone_is_named():
    assert verdict(*judged(150, 150, governor=False).told).title == "For want of a Governor"


def test_a_lost_colony_is_told_what_killed_it():
    game = Game().set(turn=7)
    game.moon(horn_moon=7, horn=(6, 6))
    told = verdict(*game.told)
    assert told.title == "The horn unanswered"
    assert "in the seventh moon of its first year" in told.lines[0]
    assert "The last three shut the doors and took ship." in told.lines
    assert "The colony dug twelve graves." in told.lines


def test_a_charter_once_won_is_remembered():
    told = verdict(*judged(150, 150).give(do.PlayOn(), do.GiveUp()).told)
    assert told.title == "The ships turn home"
    assert "It had won its Charter before that, and the judgement stands." in told.lines


def test_closing_a_tabletop_campaign_is_no_defeat():
    told = verdict(*Game(TABLETOP).give(do.GiveUp()).told)
    assert told.title == "The book is closed"
    assert not any(word in line for word in ("horn", "Charter") for line in told.lines)


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_played_games_end_in_different_ways(rule_set):
    titles = {verdict(*played(rule_set, seed).game.told).title for seed in range(8)}
    assert len(titles) > 1


def test_every_parting_has_its_own_words():
    causes = ("hunger", "cold", "old_age", "hardship", "horn", "sortie", "ruled_dead", "ruled_gone")
    causes += ("disease", "duel", "pirates")
    assert len({cause_of_departure(CHARTER, cause) for cause in causes}) == len(causes)
    assert cause_of_departure(CHARTER, "horn") == "Fell at the horn"

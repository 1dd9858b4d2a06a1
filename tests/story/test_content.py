"""Whatever a rules file adds is told, and warned of, with no code of its own."""

import re

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as happened
from ploughshare.colony.referee.commands import BringOn
from ploughshare.rules.content.slots import pieces
from ploughshare.story.advice.arming import Arming, Arms, to_arm
from ploughshare.story.advice.odds import at_home, horn_odds, told_apart
from ploughshare.story.advice.offers import terms_of_warning
from ploughshare.story.advice.prosperity import prosperity_checklist
from ploughshare.story.advice.tasks import first_tasks
from ploughshare.story.advice.warnings import warnings
from ploughshare.story.chronicle import chronicle, life, markdown
from ploughshare.story.chronicle.voice import _phrases
from ploughshare.story.news.account import forge_account
from ploughshare.story.news.ending import verdict
from ploughshare.story.news.history import each_of
from ploughshare.story.news.items import Item
from ploughshare.story.news.ledger import ledger
from ploughshare.story.news.moon import cards, news, reports
from ploughshare.story.rulebook import rulebook
from tests.story.games import CHARTER, Game, play
from tests.support.rules import VOCABULARY, pinned, renaming

BEARS = """
    [stocks.honey]
    name = "Honey"
    [jobs.keeper]
    name = "Beekeeper"
    takes = { honey = 1 }
    gives = { food = 3 }
    [tables.woods]
    name = "The woods"
    dice = "1d6"
    results = { 1-2 = "bear", 3-4 = "quiet", 5-6 = "An owl calls." }
    [statuses.wary]
    name = "Wary"
    moons = 2
    modifies = { defence = 2 }
    shuts = ["forge", "arrivals"]
    do = [{ lose = { lumber = 1 } }]
    [events.bear]
    name = "A bear"
    cast = { who = "fit" }
    text = "A bear corners {who}."
    death = "was eaten"
    [[events.bear.choices]]
    key = "hide"
    label = "Hide {who.name}"
    do = [{ status = "wary" }, { later = "cubs" }]
    [[events.bear.choices]]
    key = "chase"
    label = "Chase it"
    cost = { food = 1 }
    [[events.bear.choices.do]]
    test = "1d6"
    plus = 1
    against = 5
    passed = [{ gain = { honey = "1d4" } }]
    failed = [{ wound = "who", moons = 2 }]
    [events.cubs]
    name = "Cubs"
    chronicle = ["cubs got at the stores"]
    do = [{ lose = { food = 2 } }]
    [events.exodus]
    name = "Exodus"
    death = "drowned"
    do = [{ pick = "many", count = 12 }, { leave = "many" }]
    [tables.doom]
    dice = "1d6"
    results = { 1-6 = "exodus" }
"""
RULES = pinned(BEARS)
TEST = "events.bear.choices[2].do[1]"


def rolled(face, *choice, **rolls):
    game = Game(RULES)
    game.fate.rolls = {"tables.woods.dice": (face,), **rolls}
    return game.give(do.RollTable("woods"), *map(do.Choose, choice))


def cornered(game):
    (who,) = each_of(happened.Happened, game.events)[0].slots["who"]
    settler = game.colony.everyone()[who]
    return settler, f"{settler.name} {settler.family}"


def book(game):
    return markdown(chronicle(*game.told, "Test"))


def cautions(game):
    return {each.key: each.text for each in warnings(game.rules, game.colony)}


def test_a_card_goes_on_through_its_choice_with_each_roll_beside_its_line():
    game = rolled(1, "chase", **{TEST: (4,), f"{TEST}.passed[1].honey": (3,)})
    (card,) = cards(*game.told)
    assert (card.key, card.title, card.faces) == ("bear", "A bear", (1,))
    assert card.lines == (
        Item(f"A bear corners {cornered(game)[1]}."),
        Item("You chose “Chase it”."),
        Item("It cost 1 Food.", "bad"),
        Item("A success: the roll came to 5 with +1, and 5 was needed.", "good", (4,)),
        Item("The colony gained 3 Honey.", "good", (3,)),
    )


@pytest.mark.parametrize(("face", "said"), [(3, "Nothing came of it."), (5, "An owl calls.")])
def test_a_table_rolled_on_demand_always_answers(face, said):
    game = rolled(face).give(do.Gather())
    (card,) = cards(*game.told)
    assert (card.table, card.title, card.lines) == ("tables", "The woods", (Item(said),))


def test_a_quiet_result_that_nobody_asked_for_makes_no_card():
    game = Game(pinned(BEARS, '[tables.woods]\nrolled = "after_difficulty"'))
    moon = game.moon(**{"tables.woods.dice": (3,)})
    assert [card.key for card in cards(game.rules, game.colony, moon)] == ["storms"]


def test_a_consequence_names_the_choice_that_it_follows_from():
    game = rolled(1, "hide")
    first, later = game.moon(), game.moon()
    assert "Wary cost the colony 1 Lumber." in [e.text for e in news(RULES, game.colony, first)]
    _, cubs = cards(RULES, game.colony, later)
    assert [line.text for line in cubs.lines] == [
        "This follows from “A bear” (Year 1, Moon 1), when you chose “Hide Dorothea”.",
        "The colony lost 2 Food.",
    ]
    told, (settler, name) = book(game), cornered(game)
    assert f"A bear corners {name}." in told
    assert told.count(f"“Hide {settler.name}”") == 2
    assert re.search("Cubs got at the stores, [a-z ]+ 2 Food", told)


def test_a_life_tells_the_events_that_cast_it():
    game = rolled(1, "chase", **{TEST: (1,)})
    settler, name = cornered(game)
    assert life(*game.told, settler.id)[-1] == (
        f"Year 1, Moon 1: A bear corners {name}. The colony chose “Chase it”. Was wounded."
    )


def test_an_event_that_keeps_coming_is_summed_up():
    owls = (
        '[tables.woods]\nrolled = "after_difficulty"\ndice = "1d6"\nresults.1-6 = "An owl calls."'
    )
    game = Game(pinned(owls))
    for _ in range(5):
        game.stock(food=20).moon()
    assert book(game).count("An owl calls.") == 1


def test_those_whom_an_event_sends_away_are_not_said_to_die():
    game = Game(RULES).give(do.RollTable("doom"))
    told = verdict(*game.told)
    assert told.title == "Undone by exodus"
    assert "left the colony" in told.lines[0]
    assert "left the colony" in cards(*game.told)[0].lines[0].text
    assert "drowned" not in book(game)


def test_the_ending_and_the_warnings_speak_of_added_goals():
    goals = """
        [charter]
        settlers = 0
        harvest = 0
        thalers = 0
        governor = false
        [goals]
        hoard = { name = "Hoard", have = "stock.honey", need = 9 }
        crowd = { name = "A crowd", have = "settlers > 99" }
    """
    game = Game(pinned(BEARS, goals)).set(turn=39).threaten(horn_year=3).stock(honey=2, food=50)
    assert cautions(game)["goal_hoard"] == "At this pace, “Hoard” will reach 2 of the Charter's 9."
    assert "goal_hoard" not in cautions(game.stock(honey=9))
    game.stock(honey=2).moon()
    assert verdict(*game.told).lines[1:3] == (
        "They had asked for 9 Honey, and found 2.",
        "They had asked for “A crowd”, and did not find it.",
    )


def test_workers_who_will_go_unsupplied_are_warned_of_and_then_told():
    game = Game(RULES).stock(honey=1).give(do.SetJobs({"builder": 0, "keeper": 3}))
    warned = cautions(game)["unsupplied_work_keeper"]
    assert warned == "2 beekeepers will make nothing this moon, for want of Honey."
    told = news(*game.give(do.Gather()).told)
    assert Item("2 beekeepers made nothing, for want of Honey.", "bad") in told


def test_a_status_is_warned_of_and_silences_what_it_makes_false():
    game = Game(RULES).erect("smithy").give(do.SetJobs({"builder": 0, "smith": 1}), do.Gather())
    assert "unforged" in cautions(game)
    game.give(BringOn("statuses", "wary"))
    assert "unforged" not in cautions(game)
    assert cautions(game)["wary"] == "“Wary” takes 1 Lumber this moon."
    assert prosperity_checklist(RULES, game.colony)[-1].text == "No “Wary”"


def test_a_status_counts_at_the_horn_only_if_it_lasts():
    def strength(turn):
        game = Game(RULES).set(turn=turn).stock(food=99).give(BringOn("statuses", "wary"))
        return horn_odds(RULES, game.colony).as_ordered.strength

    assert (strength(4), strength(5)) == (0, 2)


def test_arming_follows_the_recipes():
    recipe = "[recipes.pikes]\ntakes = { lumber = 2, honey = 1 }\ngives = { spears = 2 }"
    game = Game(pinned(BEARS, recipe)).set(turn=7).erect("smithy")
    game.give(do.SetJobs({"builder": 0, "smith": 1}), do.Gather()).stock(ore=0, honey=2, lumber=9)
    assert Arming(game.rules, game.colony).most().spears == 4
    chosen = Arming(game.rules, game.colony, do.Forge(wares={"pikes": 1}))
    assert (chosen.strength(Arms()), chosen.most().spears) == (2, 2)


@pytest.mark.parametrize("orders", [(), (do.Gather(),)])
def test_a_choice_that_breaks_in_leaves_the_odds_as_they_were(orders):
    game = Game(RULES).set(turn=7).erect("smithy").stock(thalers=3)
    game.give(do.SetJobs({"builder": 0, "smith": 1}), *orders)
    before = Arming(RULES, game.colony).most()
    game.give(BringOn("events", "bear"))
    assert game.colony.stage == "choice"
    assert Arming(RULES, game.colony).most() == before != Arms()


def test_splits_are_told_apart_when_there_is_time_to_arm_after_any():
    game = Game().erect("smithy").give(do.SetJobs({"builder": 0, "smith": 1}), do.Gather())
    game.stock(ore=30, food=99)
    splits = [horn_odds(CHARTER, game.colony, do.Forge(3 - n, n)) for n in (0, 3)]
    assert {each.armed.chance for each in splits} == {1}
    assert told_apart(CHARTER, splits) == [("0%", "as ordered"), ("8%", "as ordered")]


def test_nobody_is_told_to_barter_once_a_market_stands():
    def tasks(game):
        return [task.text for task in first_tasks(*game.told)]

    assert "Barter with the Sevari" in tasks(Game())
    assert "Barter with the Sevari" not in tasks(Game().erect("marketplace"))
    assert "Set a beekeeper to work" in tasks(Game(RULES))


def everything_said(game, states):
    rules, colony, events = game.told
    ending = verdict(*game.told)
    said = [book(game), ending.title, *ending.lines, *forge_account(*game.told)]
    said += [line.source for stock in rules.stocks for line in ledger(rules, events, stock)]
    said += [line for each in list(colony.everyone())[:8] for line in life(*game.told, each)]
    for report in reports(*game.told):
        said += [item.text for card in report.cards for item in card.lines]
        said += [item.text for item in report.news]
    entries = {entry.id for chapter in rulebook(rules) for entry in chapter.entries}
    for state in states[::3]:
        warned = warnings(rules, state)
        assert {each.rule for each in warned} <= entries
        said += [each.text for each in (*warned, *prosperity_checklist(rules, state))]
        said += [f"{task.text} {task.why}" for task in first_tasks(rules, state, [])]
        said += [terms_of_warning(rules, state), at_home(rules, state)[0]]
    return "\n".join([*said, to_arm(rules, Arms(2, 2, 1))])


@pytest.mark.parametrize("seed", [1, 3])
def test_every_kind_of_content_is_told_and_comes_to_the_stores(seed):
    game, states = play(pinned(VOCABULARY), seed)
    assert not re.search(r"[{}]|None|“”", everything_said(game, states))
    dealt = cards(*game.told)
    keys = {event.event for event in each_of(happened.Happened, game.events)}
    assert {card.key for card in dealt} >= keys - {"duel"}
    for stock in game.rules.stocks:
        lines = ledger(game.rules, game.events, stock)
        assert sum(line.amount for line in lines) == game.colony.stores[stock]


OLD_WORDS = re.compile(
    r"\b(thaler|governor|sevari|food|lumber|(?<!an )ore(?! mine)|harvest|favour|charter|navy"
    r"|hardship|defence|proficient|spear|plough|army|pirate|raider|smith|builder|explorer"
    r"|militia|homeland|trinket|firearm|clerk|lumberjack|miner|hunter)s?\b(?!'s house)",
    re.IGNORECASE,
)


@pytest.mark.parametrize(("seed", "style"), [(6, "careful"), (2, "idle")])
def test_no_renamed_noun_is_called_by_its_old_name(seed, style):
    rules = pinned(renaming(CHARTER), '[events.pirates]\nname = "Reavers"')
    said = everything_said(*play(rules, seed, style))
    assert not [line for line in said.splitlines() if OLD_WORDS.search(line)]


def test_no_phrase_has_a_noun_that_can_be_renamed():
    lines = [line for wordings in _phrases().values() for line in wordings]
    plain = [piece for line in lines for piece in pieces(line) if isinstance(piece, str)]
    assert not [piece for piece in plain if OLD_WORDS.search(piece)]

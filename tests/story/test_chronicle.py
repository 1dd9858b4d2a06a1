import re
from copy import copy
from html import unescape

import pytest
from markdown_it import MarkdownIt
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony.referee import commands as table
from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.people import People
from ploughshare.core.raid import BattleResult
from ploughshare.story.chronicle import chronicle, drama, life, markdown
from ploughshare.story.news.account import forge_account
from ploughshare.story.news.ending import verdict
from ploughshare.story.news.moon import reports
from ploughshare.story.text.markup import escaped
from ploughshare.story.text.names import full_name
from tests.story.games import DIFFICULTY_DICE, RULE_SETS, Game, played

GAMES = [(name, seed, "careful") for name in RULE_SETS for seed in range(8)]
GAMES += [(name, seed, "idle") for name in RULE_SETS for seed in range(3)]


def passages(game):
    return [each for year in chronicle(*game.told, "Neuhafen").years for each in year.passages]


def prose(game):
    return " ".join(each.text for each in passages(game))


def rendered(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_whole_game_is_told_in_order_and_in_good_english(game):
    game = played(*game).game
    moons = [each for each in passages(game) if each.when != "The year's end"]
    turns = [turn for each in moons for turn in range(each.first_turn, each.last_turn + 1)]
    assert turns == list(range(game.colony.turn + (game.colony.stage == "ended")))
    text = prose(game)
    assert not re.search(r"[{}_]|  | [,.]|\.\.|\. [a-z0-9]|\b(he|she|his|her|him)\b", text)
    if not game.rules.horn.enabled:
        assert not re.search(r"horn\b|plough|spear|Charter|Harvest", text)
    lone = [each for each in game.colony.departed if each.cause in ("duel", "disease")]
    assert all(each.settler.name in text for each in lone)


def test_quiet_moons_run_together():
    game = Game()
    for _ in range(5):
        game.moon()
    assert [each.when for each in passages(game)] == ["The landing", "Moons 1–5"]
    assert "five times" in prose(game)


def test_the_same_trouble_is_not_told_twice_in_the_same_words():
    game = Game().stock(food=500, spears=15)
    for _ in range(3):
        game.moon(difficulty="pirates")
        game.threaten(barred_until=0)
    assert len(set(re.findall(r"[Pp]irates (?:put|tried|came) \w+", prose(game)))) == 3


def test_a_year_once_told_is_never_retold():
    game, states = played("charter", 6)
    opening = next(at for at, each in enumerate(game.events) if getattr(each, "turn", 0) == 15)
    then = next(colony for colony in states if colony.turn == 15)
    early = chronicle(game.rules, then, game.events[:opening], "Neuhafen")
    assert early.years[0] == chronicle(*game.told, "Neuhafen").years[0]


@pytest.mark.parametrize("difficulty", DIFFICULTY_DICE)
def test_it_can_be_read_at_every_point_of_a_moon(difficulty):
    game = Game()
    game.moon(difficulty=difficulty)
    for end in range(1, len(game.events) + 1):
        told = chronicle(game.rules, game.colony, game.events[:end], "Neuhafen")
        assert told.years[0].passages[0].when == "The landing"


def test_a_new_kind_of_event_needs_only_a_teller():
    class Noted(Struct):
        text: str

    @drama.tell.register
    def _noted(event: Noted, moon, voice):
        yield event.text

    game = Game()
    game.moon()
    game.events.append(Noted("the cat had kittens"))
    assert "second moon" in passages(game)[-1].text
    assert "the cat had kittens." in passages(game)[-1].text


AWKWARD = [
    "<script>alert(1)</script>",
    "*Jörg* _O'Neill_ `x` ~~y~~",
    "[a](http://example.org) ![b](c) <http://example.org>",
    "&amp; &#65; \\* {0} | #",
    "1. Ünal",
    "- 李明",
    "# محمد",
    "> ===",
]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_stays_text(name):
    assert unescape(rendered(escaped(name))) == f"<p>{name}</p>\n"
    game = Game()
    game.set(people=People(tuple(replace(s, family=name) for s in game.colony.people.settlers)))
    page = rendered(markdown(chronicle(*game.told, f"{name}\n\n# {name}")))
    assert re.findall(r"<(\w+)", page) == ["h1", "h2", "p", "strong"]
    assert unescape(page).count(name) == 3


def test_a_life_runs_from_landing_to_grave():
    game = Game().erect("governors_house").stock(food=500, lumber=99).threaten(horn_year=9)
    age = game.colony.people.by_id[1].age
    game.moon(do.Elect(1))
    for _ in range(13):
        game.moon(arrivals=(1,))
    told = life(*game.told, 1)
    assert told[0].startswith(f"The founding: Came ashore at the age of {age}, with ")
    assert told[1] == "Year 1, Moon 1: Was elected Governor."
    assert "Year 2, Moon 1: Became Proficient in Good Governance." in told

    game.moon(difficulty="strife", strife=(6,))
    dead = game.colony.departed[-1].settler
    game.moon(difficulty="disease", disease=(6, 5))
    assert life(*game.told, dead.id)[-1] == f"Year 2, Moon 2: Died in a duel, aged {dead.age}."
    assert life(*game.told, 999) == []


def test_everyone_arrives_at_the_age_that_the_engine_gave():
    game, states = played("charter", 6)
    ages = {each.id: each.age for colony in reversed(states) for each in colony.people.settlers}
    assert len(ages) > 50
    for settler, age in ages.items():
        assert f"at the age of {age}," in life(*game.told, settler)[0]


def rename_everyone(game):
    for number, settler in game.colony.everyone().items():
        game.give(do.Rename(number, "Zed", settler.family[::-1].title()))


def test_new_names_leave_the_past_as_it_was_told():
    game, _ = played("charter", 6)
    game = copy(game)
    game.events = list(game.events)
    years, lives = chronicle(*game.told, "").years, [life(*game.told, n) for n in range(1, 30)]
    ending, account = verdict(*game.told), forge_account(*game.told)
    moons = reports(*game.told)
    rename_everyone(game)
    assert chronicle(*game.told, "").years[:-1] == years[:-1]
    for number, lines in enumerate(lives, 1):
        assert life(*game.told, number)[: len(lines) - 1] == lines[:-1]
    assert (verdict(*game.told), forge_account(*game.told)) == (ending, account)
    assert reports(*game.told) == moons


def test_a_new_name_is_told_and_used_from_then_on():
    game = Game().erect("governors_house")
    was = full_name(game.colony.people.by_id[1])
    game.moon(do.Rename(1, "Ada", "Nev"), do.Rename(1, "Ada", "Neu"), do.Elect(1))
    game.give(do.Rename(1, "Bea", "Alt"))
    landing, told = (each.text for each in passages(game))
    assert "Neu" not in landing
    assert f"to show {was} as Ada Neu." in told
    assert re.search("chose Ada Neu|Ada Neu became Governor", told)
    assert "to show Ada Neu as Bea Alt." in told
    assert life(*game.told, 1)[-1] == (
        "Year 1, Moon 2: Was entered on the roll as Bea Alt, having been Ada Neu."
    )


def test_the_navy_is_not_told_after_pirates_who_came_later():
    game = Game().stock(food=99, spears=15, favours=1).threaten(blockade=True)
    game.moon(do.CallNavy(), difficulty="pirates")
    assert prose(game).index("Navy") < prose(game).lower().index("pirates")


def test_what_a_sortie_loses_is_not_told_as_loot():
    game = Game().stock(spears=3).threaten(camp=Camp(1, 1))
    game.give(do.SetJobs({"builder": 0, "sortie": 3}))
    game.fate.fight = lambda battle: BattleResult(won=True, taken={"spears": 2})
    game.moon()
    assert re.search("cost the colony 2 spears|the colony lost 2 spears", prose(game), re.I)


@pytest.mark.parametrize(("year", "said"), [(1, "ninth( moon)? of the next year"), (3, "")])
def test_a_horn_that_is_foretold_has_its_year_unless_the_charter_comes_first(year, said):
    game = Game().set(turn=13 * year - 4).threaten(horn_year=year).stock(food=99)
    game.moon()
    game.give(do.Gather()).stock(lumber=0).moon(difficulty="campaign", horn_moon=9)
    assert re.search(said, prose(game))
    assert ("horn" in prose(game)) == bool(said)


def test_a_referees_rulings_do_not_break_the_story():
    game = Game()
    game.moon(difficulty="camp")
    area, settler = game.colony.threats.camp.area, game.colony.people.by_id[2]
    game.give(table.EndThreat("camp"), table.RemoveArea(area), table.RemoveSettler(2))
    assert f"in area {area}" in prose(game)
    assert settler.name in passages(game)[-1].text
    assert "grave" not in prose(game)

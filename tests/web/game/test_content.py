"""Whatever a rules file adds is on the game's pages."""

import re

import pytest

from ploughshare.play import commands as do
from ploughshare.web.game.forms import as_value
from tests.support.crawling import Page
from tests.support.pages import page_of, part
from tests.support.staging import riverside

RULES = riverside()


@pytest.fixture
def game(saves):
    return saves.found_colony(seed=1, rules=RULES)


@pytest.fixture
def asked(game):
    while game.view.stage != "choice":
        game.go_on()
    return game


def titles(page):
    return re.findall(r'<h2 id="card-title[^>]*><a [^>]*>(.*?)</a>', page)


def press(client, page, name, **entries):
    """Send the page's form by this button, as a browser without script would."""
    ask = next(each for each in Page("/", page).asks if each.fields and each.fields[-1][0] == name)
    unchosen = ("decision", "forge")
    form = {field: values[0] for field, values in ask.fields if field not in unchosen}
    return client.post(ask.url, data=form | entries, follow_redirects=True)


def test_a_choice_shows_its_cast_its_odds_and_why_an_answer_is_shut(client, asked):
    page = page_of(client, asked)
    finder = asked.view.people.by_id[asked.view.choice.scene.cast["finder"][0]]
    said = part(page, "orders")
    assert f"{finder.name} {finder.family}" in part(page, "cast")
    assert f"Let {finder.name} wake him Roll 1d6, needing 3 (67%)" in said
    assert re.search(r"Buy the <boat> Pay 500 Thalers\. .*?500 Thalers.*?Take his oars", said)
    assert re.search(r'id="choice-2"[^>]*checked', page)
    assert re.search(r'id="choice-3"[^>]*disabled', page)


def test_a_shut_choice_is_refused_and_the_question_stands(client, saves, asked):
    answer = press(client, page_of(client, asked), "next", decision=as_value(do.Choose("buy")))
    assert answer.status_code == 422
    assert "500 Thalers" in part(answer.text, "notice")
    assert saves.open(asked.id).view == asked.view


def test_every_card_of_a_moon_is_read_as_one_choice_leads_to_another(client, asked):
    page = page_of(client, asked)
    difficulty, boat = titles(page)
    assert boat == "A boat in the reeds"
    page = press(client, page, "next", decision=as_value(do.Choose("rob"))).text
    assert titles(page) == [boat, "His kinsmen"]
    assert "Fight the boatmen, 1d6 against Defence" in part(page, "orders")
    page = press(client, page, "next").text
    assert titles(page) == ["His kinsmen"]
    assert part(page, "cards-again") == f"{difficulty}, {boat}"
    assert titles(page_of(client, asked)) == [difficulty, boat, "His kinsmen"]


def test_a_table_rolled_on_demand_shows_only_its_newest_result(client, game):
    page = page_of(client, game)
    for _ in range(2):
        page = press(client, page, "confirm").text
        assert titles(page) == ["Gossip"]
        assert "cat has had kittens" in part(page, "orders")
    assert not titles(press(client, page, "next").text)


def test_a_choice_that_breaks_in_on_the_work_leaves_its_forecast_as_it_was(client, game):
    before = page_of(client, game)
    game.play(do.RollTable("omens"))
    during = page_of(client, game)
    assert titles(during) == ["A boat in the reeds"]
    assert part(during, "stock-fish") == part(before, "stock-fish")
    assert "In all, the work brought" not in during


def test_added_stocks_jobs_statuses_and_goals_are_on_the_first_page(client, game):
    page = page_of(client, game)
    assert "keeps <b>all</b> winter" in part(page, "stock-fish")
    assert "Expected in the coming moon Fishers−2" in part(page, "stock-nets")
    assert re.search(r"about \d+ Fish using 2 nets", part(page, "job-fisher"))
    assert re.match(r"High water \d moons left The ford is drowned. \+2", part(page, "strip"))
    assert part(page, "bent") == "High water: +2 Defence, but not at the horn."
    assert part(page, "term-larder") == "Full larder 3/40"
    assert part(page, "term-dammed") == "A weir built no"


def test_a_status_counts_down_the_moons_in_which_it_is_seen(client, game):
    left = []
    while "high_water" in game.view.statuses:
        if game.view.stage == "work":
            left.append(int(part(page_of(client, game), "status-high_water").split()[2]))
        game.go_on()
    assert left == list(range(game.view.turn - 1, 0, -1))


def test_a_crew_and_a_building_that_lack_supplies_say_so(client, game):
    while game.view.turn == 1:
        game.go_on()
    page = page_of(client, game)
    assert "2 without supplies" in part(page, "job-fisher")
    assert "A Smokehouse stands idle, for want of 20 Fish" in part(page, "idle-smokehouse")


def test_recipes_and_partners_are_offered(client, game):
    game.go_on()
    page = page_of(client, game, "?panel=trade")
    assert "2 nets for 1 Lumber 1 Fish Make" in part(page, "singles")
    assert "The bargemen They tie up at dusk. 2 Fish for 1 Ore" in part(page, "panel-trade")
    assert re.search(r'id="deal-buy_nets-1"[^>]*aria-disabled[^>]*winter', page)
    assert not re.search(r'id="(forge-nets|deal-sell_fish-1)"[^>]*aria-disabled', page)


def test_traits_are_on_the_roll_and_on_their_bearers_page(client, game):
    bearers = [each for each in game.view.people.settlers if each.traits]
    assert page_of(client, game, "/settlers").count("Web-footed") == len(bearers) > 0
    told = part(page_of(client, game, f"/settlers/{bearers[0].id}"), "traits")
    assert told == "Web-footed. Happiest when wet. +1 Fish made as a fisher."


def test_the_ending_judges_added_goals(client, game):
    game.play(do.GiveUp())
    assert part(page_of(client, game), "term-larder") == "Full larder 3/40"


def test_the_steward_proposes_an_answer_by_its_label(client, saves, asked):
    page = page_of(client, asked, "/steward")
    assert re.match("Let .* wake him|Leave him be|Take his oars", part(page, "proposals"))
    client.post(f"/games/{asked.id}/steward", data={"revision": asked.revision, "take": "0"})
    assert saves.open(asked.id).view.choice != asked.view.choice


def test_the_steward_plays_on_through_choices_and_reports_each(client, saves, asked):
    form = {"revision": asked.revision, "moons": 2}
    report = client.post(f"/games/{asked.id}/steward", data=form, follow_redirects=True)
    assert saves.open(asked.id).view.turn == 3
    assert report.text.count("<b>A boat in the reeds</b>") >= 2


def test_every_set_that_the_start_page_offers_founds_a_colony(client):
    offered = re.findall(r'name="offered" value="(.*?)"', client.get("/").text)
    assert "norse" in offered
    for name in offered:
        page = client.post("/games", data={"offered": name}, follow_redirects=True).text
        assert part(page, "date") == "Year 1, Moon 1"


def test_every_link_to_the_rulebook_finds_its_entry(client, game):
    game.play(do.RollTable("gossip"), do.RollTable("omens"))
    sought = set(re.findall(r'/rulebook#(.*?)"', page_of(client, game, "?later=shown")))
    entries = set(re.findall(r' id="(.*?)"', page_of(client, game, "/rulebook")))
    assert len({each for each in sought if re.search("gossip|stranger|fisher|weir", each)}) == 4
    assert sought <= entries

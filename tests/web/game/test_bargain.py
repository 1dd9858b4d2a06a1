"""The forge's panel under rules with warbands, used with no script."""

import html
import re

import pytest

from ploughshare.colony.events import HornPassed, HornSounded
from ploughshare.play import StandingOrders, play_until_needed
from ploughshare.play import commands as do
from ploughshare.rules import shipped
from ploughshare.story.advice.bargain import Course
from ploughshare.story.advice.war import all_clear
from tests.support.rumours import QUIET, play_on, quiet


def tag(page, name):
    return re.search(rf'<[a-z]+ id="{name}"[^>]*>', page)[0]


def follow(client, page, name):
    return client.get(html.unescape(re.search(r'href="([^"]*)"', tag(page, name))[1])).text


def send(client, game, page, **pressed):
    split = re.search(r'name="forge" value="([^"]*)" checked', page)
    form = {"revision": game.revision, "forge": html.unescape(split[1]) if split else ""}
    return client.post(f"/games/{game.id}", data=form | pressed)


def words_of(page, name, end):
    inner = page.split(tag(page, name))[1].split(end)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inner)).split())


def at_the_forge(client, saves, rules=QUIET, seed="1"):
    game = saves.found_colony(seed=seed, rules=rules)
    game.play(do.Gather())
    return game, client.get(f"/games/{game.id}").text


def test_the_page_is_the_same_whoever_is_coming(client, saves):
    by_secret = {}
    for seed in range(12):
        game, page = at_the_forge(client, saves, seed=seed)
        page = follow(client, page, "split-2").replace(game.id, "")
        forge = page.split('<section class="forge"')[1].split("</section>")[0]
        told = page.split('<footer class="bottom">')[1].split('<section id="news')[0]
        play_on(game, {"spears": 3}, lambda colony: colony.rumours.came)
        assert any(isinstance(each, HornSounded | HornPassed) for each in game.events())
        by_secret[game.view.rumours.came, game.view.turn] = forge + told
    assert len({band for band, _ in by_secret}) == 3
    assert len(set(by_secret.values())) == 1


def test_a_struck_name_stays_with_its_sign(client, saves):
    game = play_on(saves.found_colony(seed=1, rules=QUIET), {}, lambda colony: colony.turn == 3)
    page, (struck,) = client.get(f"/games/{game.id}").text, game.view.rumours.struck
    assert QUIET.warbands[struck].sign in words_of(page, f"band-{struck}", "</details>")
    for band in game.view.rumours.left:
        assert "50% to be the one" in words_of(page, f"band-{band}", "</details>")


def test_a_split_of_ones_own_outlasts_other_panels_and_is_forged(client, saves):
    game, page = at_the_forge(client, saves, quiet("start.stores = { peat = 2 }"))
    for link in ("split-1", "more-of-targes", "more-of-spears", "more-of-tools", "tab-trade"):
        page = follow(client, page, link)
    assert "aria-current" in tag(page, "split-own")
    assert "4 of 4 Ore worked, burning 1 Peat" in tag(page, "hours")
    assert send(client, game, page, next=1).status_code == 303
    stores = saves.open(game.id).view.stores
    assert [stores[s] for s in ("ploughs", "spears", "targes", "peat")] == [1, 1, 1, 1]


def test_last_moons_split_is_offered_again(client, saves):
    game, _ = at_the_forge(client, saves)
    game.play(do.Forge(spears=1, tools=1), do.EndInvestment(), do.Gather())
    page = client.get(f"/games/{game.id}").text
    assert words_of(page, "split-own", "</a>").startswith("Again")
    assert "1 spear a moon" in words_of(page, "odds", "</summary>")


@pytest.mark.parametrize("button", ["keep_split", "onward"])
def test_one_press_keeps_the_chosen_split_and_the_odds_that_it_showed(client, saves, button):
    game, page = at_the_forge(client, saves)
    page = follow(client, page, "split-3")
    assert send(client, game, page, **{button: 1}).status_code == 303
    game = saves.open(game.id)
    assert game.view.standing_orders.forge == {"ploughs": 1, "spears": 1, "targes": 1}
    assert game.view.stores.spears == (0 if button == "keep_split" else 2)
    after = client.get(f"/games/{game.id}").text
    assert "by the standing split" in words_of(after, "odds", "</summary>")
    if button == "keep_split":
        was, now = (words_of(each, "odds", "</summary>").split()[-3] for each in (page, after))
        assert was == now != "0%"


def test_the_standing_split_is_marked_and_gives_way_for_one_moon(client, saves):
    game, _ = at_the_forge(client, saves)
    game.play(do.SetStandingOrders(StandingOrders(forge={"ploughs": 1}, builders=2)))
    page = client.get(f"/games/{game.id}").text
    assert "aria-current" in tag(page, "split-1")
    assert words_of(page, "split-1", "</a>").startswith("Standing")
    stop = html.unescape(re.search(r'value="([^"]*)"', tag(page, "stop-split"))[1])
    page = follow(client, page, "split-4")
    assert "resumes next moon" in page
    send(client, game, page, next=1)
    game = saves.open(game.id)
    assert (game.view.stores.ploughs, game.view.standing_orders.forge) == (0, {"ploughs": 1})
    send(client, game, "", command=stop)
    assert saves.open(game.id).view.standing_orders == StandingOrders(builders=2)


def test_go_on_stops_at_a_sign_and_then_at_the_forge_that_it_may_change(client, saves):
    game, page = at_the_forge(client, saves, quiet("start.jobs = { builder = 0 }"))
    game.play(do.SetStandingOrders(StandingOrders(forge={"spears": 1})))
    page = client.get(send(client, game, page, onward=1).location).text
    assert "new word of who is coming" in words_of(page, "stopped", "</li>")
    assert "What has passed" in follow(client, page, "passed")
    game = saves.open(game.id)
    assert (play_until_needed(game), game.view.turn, game.view.stage) == ("split", 3, "investment")


def test_go_on_stops_at_an_event_that_asks_nothing(saves):
    rules = quiet(
        'events.comet = { name = "A comet", text = "It hangs over the sea." }',
        'tables.sky = { rolled = "after_difficulty", dice = "1", results = { 1 = "comet" } }',
    )
    game = saves.found_colony(seed=1, rules=rules)
    game.play(do.Gather())
    assert (play_until_needed(game), game.view.turn) == ("event", 2)


def test_a_camp_has_a_tab_of_its_own_and_paying_it_off_shows_the_odds(client, saves):
    camped = 'difficulty.size = { 1-2 = "medium", 3-4 = "medium", 5-6 = "medium" }'
    rules = quiet(camped, 'difficulty.medium = { 1-2 = "camp", 3-4 = "camp", 5-6 = "camp" }')
    game, page = at_the_forge(client, saves, rules)
    assert "tab-threats" not in page
    play_on(game, {"spears": 3}, lambda colony: colony.threats.camp and colony.stage == "work")
    page = client.get(f"/games/{game.id}").text
    assert "pay-off" not in page
    assert "stronger, and held" in follow(client, page, "tab-threats")


def test_hopeless_splits_are_told_apart_by_how_far_they_fall_short(client, saves):
    bands = "\n".join(f"warbands.{each}.plus = 60" for each in ("reivers", "wreckers"))
    _, page = at_the_forge(client, saves, quiet(bands, "warbands.ghosts.when = 'false'"))
    shorts = [words_of(page, f"split-{n}", "</a>").split()[-2:] for n in (1, 4)]
    assert [label for _, label in shorts] == ["short", "short"]
    assert int(shorts[0][0]) > int(shorts[1][0])


def test_keeping_nothing_is_refused(client, saves):
    game, page = at_the_forge(client, saves)
    assert send(client, game, page, keep_split=1).status_code in (400, 422)
    assert saves.open(game.id).view.standing_orders is None


@pytest.mark.parametrize(
    ("ploughs", "change", "said"),
    [
        (12, "exploration.town_plots = 5", "For that Harvest, lay out a Wheat field."),
        (8, "start.jobs = { field = 8 }", "For that Harvest, set more field hands."),
        (12, "exploration.town_plots = 3", "idle for want of fields: explore for plots."),
        (24, "exploration.town_plots = 9", "idle until more settlers come."),
    ],
)
def test_the_forge_says_what_its_ploughs_wait_for(client, saves, ploughs, change, said):
    assert 'id="fields"' not in at_the_forge(client, saves)[1]
    _, page = at_the_forge(client, saves, quiet(f"start.stores.ploughs = {ploughs}", change))
    assert words_of(page, "fields", "</p>").endswith(said)
    assert ("idle no Harvest" in words_of(page, "split-1", "</a>")) == ("idle" in said)


def test_a_forge_that_is_shut_says_why(client, saves):
    shut = "statuses.shoeing = { name = 'Shoeing', from_start = true, shuts = ['forge'] }"
    _, page = at_the_forge(client, saves, quiet(shut))
    assert "cannot be done during “Shoeing”" in page.split('class="forge"')[1].split("</section")[0]


def test_a_crew_that_the_page_holds_is_not_sent_again(client, saves):
    game, page = at_the_forge(client, saves)
    held = {"Held": " ".join(re.findall(r'data-digest="(\w+)"', page))}
    game.play(do.EndInvestment(), do.SetJobs({"field": 11}))
    page = client.get(f"/games/{game.id}", headers=held).text
    assert tag(page, "figures-lumberjack") + "</span>" in page
    assert page.split(tag(page, "figures-field"))[1].split("</span>")[0].count("<a ") == 11


def test_the_last_horn_stands_by_the_forge_until_it_is_the_next(client, saves):
    game, page = at_the_forge(client, saves, quiet("horn.last_plus = 40"))
    assert re.search(r"least [45]\d strong you have 0", words_of(page, "last-horn", "</summary>"))
    play_on(game, {"spears": 3}, lambda colony: colony.turn == 11)
    page = client.get(f"/games/{game.id}").text
    assert 'id="last-horn"' not in page
    assert words_of(page, "odds", "</summary>").startswith("The last horn")


def test_a_split_that_can_no_longer_be_forged_holds_the_moon(client, saves):
    game, page = at_the_forge(client, saves)
    address = html.unescape(re.search(r'href="([^"]*)"', tag(page, "split-1"))[1])
    game.play(do.Forge(spears=1))
    page = client.get(address).text
    assert "can no longer be forged" in words_of(page, "outdated", "</p>")
    assert send(client, game, page, next=1).status_code == 422


@pytest.mark.parametrize(
    "split",
    ["x", '{"type":"Forge","wares":{"cannon":1}}', '{"type":"Forge","spears":-1,"ploughs":9999}'],
)
def test_a_split_that_is_nonsense_leaves_the_page_standing(client, saves, split):
    game, _ = at_the_forge(client, saves)
    page = client.get(f"/games/{game.id}", query_string={"forge": split})
    assert page.status_code == 200
    assert "forge-now" not in page.text


def test_what_is_awaited_is_shown_and_what_is_unlearnt_is_not(client, saves):
    game = saves.found_colony(seed=1, rules=quiet("start.stores = { spears = 2 }"))
    game.play(do.Gather(), do.EndInvestment(), do.SetJobs({"lumberjack": 0, "militia": 2}))
    game.play(do.Gather(), do.Trade("buy_firearm"))
    page = client.get(f"/games/{game.id}?panel=trade").text
    awaited = words_of(page, "awaited", "</p>")
    assert awaited == "Awaited: 1 firearm in Moon 4; 2 militia members drilled by Moon 4."
    assert "Comes in 2 moons, in time for the horn. Then <b" in page
    assert page.index("deal-buy_firearm-1") < page.index("deal-buy_food-1")
    assert "glaive" not in page
    assert "ercenaries" not in page


def test_the_start_page_founds_frontier_and_a_bare_post_the_classic(client, saves):
    assert '<option value="frontier" selected>' in client.get("/").text
    game_id = client.post("/games", data={"game": "colony"}).location.split("/")[-1]
    assert saves.open(game_id).rules.name == "charter"


def test_the_big_button_alone_reaches_an_ending_of_frontier(client, saves):
    game = saves.found_colony(seed=1, rules=shipped("frontier"))
    while not game.over:
        form = {"revision": game.revision, "next": 1}
        sent = client.post(f"/games/{game.id}", data=form, follow_redirects=True)
        assert sent.status_code == 200
        game = saves.open(game.id)
    assert 'id="ending"' in sent.text


def test_a_band_that_comes_twice_has_the_odds_of_one_fight_and_of_both(client, saves):
    rules = quiet("warbands.reivers.when = 'false'", "warbands.ghosts.when = 'false'")
    game = saves.found_colony(seed=1, rules=rules)
    play_on(game, {"spears": 1}, lambda colony: colony.stage == "horn")
    page = client.get(f"/games/{game.id}").text
    scene, again, panel = (
        words_of(page, *each) for each in [("stand", "</p>"), ("again", "</p>"), ("odds", "</summ")]
    )
    one, both, beside = (int(re.search(r"(\d+)%", each)[1]) for each in (scene, again, panel))
    assert one > both == beside
    assert f"back in Moon {game.view.turn + 2}" in again
    assert panel.startswith("Both visits")


@pytest.mark.parametrize(("plus", "amiss"), [(-60, False), (60, True)])
def test_all_is_not_called_well_before_a_far_horn_that_would_be_lost(plus, amiss, saves):
    bands = [f"warbands.{b} = {{ moon = 9, plus = {plus} }}" for b in ("reivers", "wreckers")]
    game = saves.found_colony(seed=1, rules=quiet(*bands))
    said = all_clear(game.rules, game.view, Course())
    assert (said == "Nothing is amiss.", "33% to hold" in said) == (not amiss, amiss)


def test_an_answer_that_lands_newcomers_says_what_they_draw_to_the_horn(client, saves):
    asks = """events.quiet.choices = [
        { key = "a", label = "Who knows", do = [{ roll = "1d6", as = "n" }, { arrive = "n" }] },
        { key = "c", label = "A few", do = [{ arrive = "2d9" }] },
        { key = "b", label = "Some", family = { size = 8 }, do = [{ arrive = 12 }] },
    ]"""
    rules = quiet(asks, "horn = { dice = 1, sides = 5, per_settlers = 10 }")
    game = play_on(saves.found_colony(seed=1, rules=rules), {}, lambda colony: colony.choice)
    drawn = re.findall(r"raid grows by about (\d+)", client.get(f"/games/{game.id}").text)
    assert drawn == ["3", "6"]

"""The start page's offer, today's landing, shared lines, and what an ending offers."""

import re
from datetime import date
from html import unescape

import pytest

from ploughshare.colony.commands import GiveUp
from ploughshare.play import Refused
from ploughshare.play.sharing import Shared, from_line, landing_of
from ploughshare.rules import parse_rules, shipped
from ploughshare.rules.drawing import drawn
from ploughshare.rules.files.writing import changed

STACK = "frontier+granary+marsh+rank-3"
LINE = f"Ploughshare {STACK} seed 4f2a"


def field(page, pattern):
    return unescape(re.search(pattern + r'[^>]*?value="([^"]*)"', page)[1])


def rank_offered(client):
    return re.search(r'value="(rank-\d)" selected', client.get("/").text)[1]


def founded(client, saves, path="/games", **form):
    return saves.open(client.post(path, data=form).location.split("/")[-1])


def won(saves, stack):
    """A Charter that asks for nothing, under a shipped name."""
    rules = shipped(stack)
    goals = dict.fromkeys(rules.goals, False)
    easy = {"goals": goals, "charter": {"years": 1}, "horn": {"deaths_per_point": 0}}
    easy["warbands"] = {band: {"deaths": "0"} for band in rules.warbands}
    game = saves.found_colony(seed=1, rules=changed(rules, easy))
    while not game.over:
        game.go_on()
    assert game.view.ending.verdict == "won"
    return game


def test_one_press_founds_what_the_page_shows_and_a_first_game_is_rank_0(client, saves):
    page = client.get("/").text
    form = {"offered_seed": field(page, 'name="offered_seed"'), "rank": rank_offered(client)}
    game = founded(client, saves, game="colony", rules="frontier", charter="", landing="", **form)
    charter, landing, rank = game.rules.variants.values()
    offered = re.findall(r"<b>(The .*?)</b>", page)
    assert (offered[:2], len(set(offered)), rank.name) == (
        [landing.name, charter.name],
        4,
        "Rank 0",
    )


def test_the_choices_bear_only_on_rules_that_draw(client, saves):
    form = {"charter": "port", "landing": "fort", "rank": "rank-5", "rules": "frontier"}
    assert founded(client, saves, **form).rules.name == "frontier+port+fort+rank-5"
    assert founded(client, saves, offered="gentle", **form).rules.name == "gentle"
    assert founded(client, saves, game="muster", **form).rules.name == "muster"
    assert "rank-2" in founded(client, saves, rules="frontier").rules.variants


@pytest.mark.parametrize("form", [{"charter": "README.md"}, {"rank": "port", "charter": "peace"}])
def test_a_bad_choice_founds_nothing(client, saves, form):
    assert client.post("/games", data={"rules": "frontier", **form}).status_code == 422
    assert not saves.games()


def test_a_win_is_remembered_though_its_game_is_deleted_and_a_loss_is_no_win(client, saves):
    saves.found_colony(rules="frontier+peace+fort+rank-4").play(GiveUp())
    assert (rank_offered(client), "Won so far" in client.get("/").text) == ("rank-0", False)
    saves.delete(won(saves, "frontier+port+valley+rank-1").id)
    page = client.get("/").text
    marks = dict(re.findall(r'id="honour-(\w+)">.*?<small.*?>(.*?)<', page, re.S))
    assert [marks[k] for k in ("port", "valley", "peace", "march")] == [
        *("rank 1", "rank 1", "not yet", "untried")
    ]
    assert rank_offered(client) == "rank-2"


def test_an_ending_offers_the_next_rank_an_untried_charter_and_its_line(client, saves):
    saves.found_colony(rules="frontier+march")
    game = saves.found_colony(seed="4f2a", rules=STACK)
    assert "4f2a" not in client.get(f"/games/{game.id}").text
    game.play(GiveUp())
    page = client.get(f"/games/{game.id}").text
    assert LINE in page
    assert field(page, 'id="again"') == "frontier+granary+rank-3"
    assert field(page, 'id="other-charter"') == "frontier+peace+rank-3"
    harder = founded(client, saves, offered=field(page, 'id="next-rank"'))
    assert {"granary", "rank-4"} < set(harder.rules.variants)


def test_the_rulebook_names_what_was_drawn(client, saves):
    page = client.get(f"/games/{saves.found_colony(rules=STACK).id}/rulebook").text
    assert all(each.name in page for each in shipped(STACK).variants.values())


def test_the_editor_opens_a_stack_as_a_file_that_extends_it(client):
    page = client.get("/lab/rules/text", query_string={"rules": STACK}).text
    assert f'extends = "{STACK}"' in unescape(page)


def test_todays_landing_is_one_game_for_the_date(client, saves):
    line = field(client.get("/").text, 'id="today"')
    day = date.fromisoformat(line.split()[-1])
    assert abs((date.today() - day).days) <= 1
    game = founded(client, saves, "/shared", line=f"{line[:-2]}\n{line[-2:]}")
    assert game.view == saves.found_colony(seed=day.isoformat(), rules="frontier").view
    for notice in (landing_of(date(2030, 1, day)) for day in (1, 2, 3)):
        laid = Shared(drawn(notice.rules, notice.seed), notice.seed)
        assert (notice.line, notice.variants) == (laid.line, list(laid.rules.variants.values()))
    assert landing_of(date(2030, 1, 1)).seed != landing_of(date(2030, 1, 2)).seed


@pytest.mark.parametrize(
    "pasted",
    [
        LINE.upper(),
        f"Best frontier game yet! “{LINE}”. Beat 1400, and mind the seed corn.",
        f"> **{LINE}**\n{LINE}",
        "frontier + granary +\r\n marsh + Rank 3, seed: 4f2a",
        "my frontier frontier\u00a0rank–3 marsh granary seed=4F2A--enjoy",
    ],
)
def test_a_line_founds_its_game_however_it_was_passed_on(pasted):
    assert from_line(pasted) == (shipped(STACK), "4f2a")


@pytest.mark.parametrize("seed", ["Große Hoffnung", "-A--b-", "100%", "a_b*c", "seed 2", "冬"])
def test_any_seed_outlasts_a_change_of_case(seed):
    assert from_line(f"({Shared(shipped(STACK), seed).line.upper()}.)").seed == seed


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("", "names no rules"),
        (f"Ploughshare {STACK}", "has no seed"),
        (LINE.replace("marsh", "marhs"), "did you mean `marsh`?"),
        (LINE.replace("marsh", "port"), "one Charter"),
        (f"{LINE} or {LINE}b", "2 different games"),
        (LINE + "a" * 60, "at most 60"),
        (LINE + "%ff", "damaged"),
        (LINE + "%4", "damaged"),
        ("x" * 3000, "at most 2000"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause_and_kept(client, saves, pasted, said):
    answer = client.post("/shared", data={"line": pasted})
    assert (answer.status_code, saves.games()) == (422, [])
    assert said in unescape(answer.text)
    assert field(answer.text, 'id="line"') == pasted


def test_house_rules_have_no_line():
    assert not Shared(parse_rules(f'extends = "{STACK}"\nstart.settlers = 30'), "1").line
    with pytest.raises(Refused):
        from_line("charter seed 1")

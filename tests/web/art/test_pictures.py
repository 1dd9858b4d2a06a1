"""The pictures, the map and the self-contained drawings."""

import re
from xml.etree import ElementTree

import pytest

from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.land import Area, Land, coordinates
from ploughshare.rules import shipped
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_STOCKS
from ploughshare.web import art
from ploughshare.web.art.sprites import EDITION, STATIC, sprites
from tests.support.game import DEPOSIT, IMPASSABLE, PLAINS, WOODS, Game
from tests.support.rules import DIFFICULTIES

NAMES = [
    *(f"building-{kind}" for kind in shipped("charter").buildings),
    *(f"stock-{stock}" for stock in NATIVE_STOCKS),
    *(f"job-{job}" for job in NATIVE_JOBS),
    *(f"difficulty-{name}" for name in DIFFICULTIES),
    *(f"die-{face}" for face in range(1, 7)),
    *("defender", "moon-open", "moon-horn", "moon-winter", "horn", "frontispiece", "seal", "grave"),
    "raiders",
]


def parsed(svg):
    return ElementTree.fromstring(str(svg).replace(" data-here", ' data-here=""'))


def drawings(markup):
    return re.findall(r'(?:href="[^"#]*#|url\(#map-)([\w-]+)', markup)


def chart(game, selected=None):
    return art.land(game.rules, game.colony, lambda area: f"?view=map&area={area}", selected)


def area(game, number):
    link = parsed(chart(game)).find(f".//a[@id='area-{number}']")
    return link, ElementTree.tostring(link, encoding="unicode")


def test_every_name_has_a_drawing_of_its_own():
    assert len({sprites()[name].markup for name in NAMES}) == len(NAMES)
    for name in NAMES:
        picture = parsed(art.picture(name))
        assert len(picture.get("viewBox").split()) == 4
        assert picture.get("aria-hidden") == "true"


def test_sheets_use_only_drawings_and_paints_that_exist():
    paints = set(re.findall(r"(--art-\w+):", (STATIC / "css" / "art.css").read_text()))
    for sheet in (STATIC / "art").glob("*.svg"):
        text = sheet.read_text(encoding="utf-8")
        assert {group.get("id") for group in ElementTree.fromstring(text)} <= sprites().keys()
        assert set(re.findall(r"var\(([\w-]+)\)", text)) <= paints
    hrefs = {sprite.href for sprite in sprites().values()}
    for sprite in sprites().values():
        assert set(re.findall(r'href="([^"]+)"', sprite.markup)) <= hrefs


def test_a_house_rules_building_and_a_large_die_have_pictures():
    assert drawings(art.picture('building-<mill">')) == ["building-other"]
    assert "<mill" not in art.picture('building-<mill">')
    assert parsed(art.picture("die-20")).find("text").text == "20"


def test_a_picture_of_no_subject_is_an_error():
    with pytest.raises(KeyError):
        art.picture("stok-food")


@pytest.mark.parametrize("rings", [1, 3, 8])
def test_every_area_is_a_link_but_only_those_in_reach_take_a_tab(rings):
    game = Game().set(land=Land(rings, {1: PLAINS}))
    links = {int(each.get("id")[5:]): each for each in parsed(chart(game)).iter("a")}
    assert sorted(links) == list(range(len(coordinates(rings))))
    assert links[1].get("href") == "?view=map&area=1"
    tabbed = [number for number, each in links.items() if each.get("tabindex") is None]
    assert tabbed == [0, 1, *game.colony.land.frontier]


def test_a_map_with_no_link_is_one_picture():
    game = Game()
    picture = parsed(art.land(game.rules, game.colony, None, None))
    assert picture.get("role") == "img"
    assert not list(picture.iter("a"))


def test_each_kind_of_ground_has_its_own_shapes():
    kinds = [PLAINS, WOODS, DEPOSIT, IMPASSABLE, Area("plains", "rocky", ore=False)]
    kinds += [Area("mountains", hills, ore=False) for hills in ("none", "steep")]
    kinds += [Area("plains", "river", ore=False)]
    shapes = [area(Game(land={1: kind}), 1)[1].partition("</title>")[2] for kind in kinds]
    assert len(set(shapes)) == len(kinds)


def test_an_area_shows_and_says_what_stands_there():
    game = Game(("ore_mine", 2), land={2: DEPOSIT}).threaten(camp=Camp(2, 1))
    link, markup = area(game, 2)
    assert link.get("aria-label") == "Area 2: Plains with ore, Ore mine, the hostile camp"
    assert {"building-ore_mine", "camp", "mark-ore"} <= set(drawings(markup))


def test_a_close_up_shows_the_area_and_brings_its_own_blocks():
    game = Game(("ore_mine", 2), land={2: DEPOSIT})
    markup = art.close_up(game.rules, game.colony, 2)
    stamped = set(re.findall(r"url\(#([\w-]+)\)", markup))
    assert stamped == {each.get("id") for each in parsed(markup).iter("marker")}
    assert stamped == {"close-area-plains", "close-building-ore_mine", "close-mark-ore"}


def test_aims_and_the_selected_area_are_marked():
    game = Game().set(aims=(3,))
    assert "mark-aim" in drawings(area(game, 3)[1])
    assert "mark-aim" not in drawings(area(game, 4)[1])
    assert parsed(chart(game, 4)).find(".//a[@aria-current]").get("id") == "area-4"
    assert "mark-chosen" in drawings(chart(game, 4))
    assert "mark-chosen" not in drawings(chart(game, 999))


def test_a_standalone_map_needs_nothing_else():
    alone = art.standalone(chart(Game("church", "orchard", land={1: WOODS}), 1))
    ids = {each.get("id") for each in parsed(alone).iter()}
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', alone)) <= ids
    assert set(re.findall(r' fill="([^"#][^"]*)"', alone)) == {"none"}
    assert not re.search(r"var\(|/art/| style=|<style", alone)


def test_a_sheet_is_kept_by_browsers_and_leaves_only_the_seasons_paints_open(client):
    address = sprites()["oak"].href.partition("#")[0]
    sheet = client.get(address)
    assert "immutable" in sheet.headers["Cache-Control"]
    assert "var(--art-leaf)" in sheet.text
    assert "var(--art-ink)" not in sheet.text
    older = client.get(address.replace(EDITION, "older"))
    assert (older.text, older.headers["Cache-Control"]) == (sheet.text, "no-store")
    assert client.get(f"/art/{EDITION}/nothing.svg").status_code == 404

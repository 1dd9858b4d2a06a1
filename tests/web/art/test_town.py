"""The view of the town."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from ploughshare.colony.events import BuildingBurnt
from ploughshare.colony.state.colony import Camp
from ploughshare.colony.state.town import Building, Site, Town
from ploughshare.rules.keys import NATIVE_JOBS
from ploughshare.web import art
from ploughshare.web.art.crowd import crowd, out_of_doors
from ploughshare.web.art.plan import CLEARING, GREEN, lay_out
from tests.support.game import DEPOSIT, Game
from tests.support.random_play import RULE_SETS, random_play
from tests.support.rules import CHARTER, pinned

EVERYTHING = [*CHARTER.buildings, *["wheat_field", "shed", "pigsty", "fence"] * 5]


def busy(settlers, built):
    game = Game(*built, settlers=settlers)
    for nth, job in enumerate(NATIVE_JOBS):
        game.edit(*range(nth + 1, settlers + 1, len(NATIVE_JOBS)), job=job)
    return game


def plan_of(rules, colony, burnt=()):
    return lay_out(rules, colony.town, colony.sites, burnt)


def drawn(game, *recent):
    return art.town(game.rules, game.colony, recent)


def titles(game, *recent):
    return [each.text for each in ElementTree.fromstring(drawn(game, *recent)).iter("title")]


def overlap(a, b):
    across = min(a.right, b.right) - max(a.left, b.left)
    return min(across, min(a.bottom, b.bottom) - max(a.top, b.top)) > 0.01


def boxes(rules, colony):
    """Of every building and settler. Hands stand within their plots, so those are kept apart."""
    plan = plan_of(rules, colony)
    lots = [GREEN, CLEARING, *(each.lot for each in plan.placed)]
    built = [plan.view.of(lot.box) for lot in lots]
    figures = crowd(rules, out_of_doors(rules, colony), plan)
    afoot = [each.box for each in figures if each.job not in ("field", "orchard")]
    return built, afoot, [each.box for each in figures]


@pytest.mark.parametrize(("settlers", "times"), [(15, 0), (80, 1), (200, 2), (800, 6)])
def test_nothing_overlaps_or_leaves_the_sheet(settlers, times):
    game = busy(settlers, EVERYTHING * times)
    built, afoot, everyone = boxes(game.rules, game.colony)
    for group in (built + afoot, everyone):
        assert not [pair for pair in combinations(group, 2) if overlap(*pair)]
    assert all(
        0 <= b.left < b.right <= 680 and 0 <= b.top < b.bottom <= 575 for b in built + everyone
    )


@pytest.mark.parametrize("name", ["rich charter", "rich tabletop"])
def test_whatever_play_brings_can_be_drawn(name):
    rules = RULE_SETS[name]
    for colony in {state.turn: state for state, _, _ in random_play(rules, 1, turns=14)}.values():
        built, afoot, _ = boxes(rules, colony)
        assert not [pair for pair in combinations(built + afoot, 2) if overlap(*pair)]
        for svg in (art.town(rules, colony, []), art.land(rules, colony, None, None)):
            assert ElementTree.fromstring(svg).get("role") == "img"
            assert "style" not in svg


def test_a_town_of_eighty_shows_every_building_and_settler():
    game = busy(80, EVERYTHING)
    assert {each.name for each in CHARTER.buildings.values()} <= set(titles(game))
    assert len(boxes(game.rules, game.colony)[2]) == 80


def test_a_town_too_large_for_the_sheet_says_how_much_is_left_out():
    game = Game(settlers=800, houses=300)
    assert f"and {300 - titles(game).count('Log house')} buildings more" in drawn(game)


def test_buildings_keep_their_lots_as_the_town_grows():
    before = []
    for count in range(2 * len(EVERYTHING)):
        game = Game(*(EVERYTHING * 2)[:count])
        placed = plan_of(game.rules, game.colony).placed
        assert placed[: len(before)] == before
        before = placed


def test_a_building_stands_where_its_site_was_and_an_upgrade_where_its_base_was():
    def lot(game):
        return plan_of(game.rules, game.colony).placed[-1].lot

    site = Game().set(sites=(Site(1, "smithy", 0, 4, 1),))
    upgrading = Game("smithy").set(sites=(Site(1, "weaponsmith", 0, 4, replaces="smithy"),))
    assert lot(site) == lot(Game("smithy")) == lot(upgrading) == lot(Game("weaponsmith"))
    assert "Smithy: 1 of 4 work done" in titles(site)
    assert "#scaffold" in drawn(upgrading)


def test_a_burnt_shed_smokes_where_it_stood():
    standing, after = Game("shed"), Game()
    ruin = plan_of(after.rules, after.colony, ["shed"]).placed[-1]
    assert ruin.lot == plan_of(standing.rules, standing.colony).placed[-1].lot
    assert "Shed, burnt down" in titles(after, BuildingBurnt("shed"))
    assert "#ruin" not in drawn(after)


def test_settlers_stand_at_their_work_and_the_sick_stay_in():
    game = Game("wheat_field", "smithy").edit(1, job="field").edit(2, job="smith")
    plan = plan_of(game.rules, game.edit(3, condition="sick").colony)
    field, smithy = (plan.view.of(each.lot.box) for each in plan.placed[-2:])
    figures = {
        each.settler: each
        for each in crowd(game.rules, out_of_doors(game.rules, game.colony), plan)
    }
    assert overlap(figures[1].box, field)
    assert smithy.left < figures[2].x < smithy.right
    assert figures[2].box.top == pytest.approx(smithy.bottom)
    assert 3 not in figures


def test_nobody_stands_in_the_fields_in_winter():
    game = Game("wheat_field", turn=11).edit(1, job="field")
    figures = crowd(
        game.rules, out_of_doors(game.rules, game.colony), plan_of(game.rules, game.colony)
    )
    assert {each.job for each in figures} == {"idle"}


def test_the_year_turns():
    roots = [ElementTree.fromstring(drawn(Game(turn=turn))) for turn in (1, 3, 7, 10, 11, 14)]
    seasons = [root[0].get("class").removeprefix("season-") for root in roots]
    assert seasons == ["sowing", "growing", "ripening", "reaping", "winter", "sowing"]


def test_only_the_leaves_that_a_page_lacks_are_sent():
    def leaves(game, held=()):
        town = ElementTree.fromstring(art.town(game.rules, game.colony, [], held))
        return town.findall(".//svg[@data-digest]")

    game = Game("wheat_field")
    held = [each.get("data-digest") for each in leaves(game)]
    sent = [each.get("id") for each in leaves(game.edit(1, job="field"), held) if len(each)]
    assert sent == ["town-crowd"]


def test_threats_and_outworks_are_seen_far_off():
    game = Game(("ore_mine", 2), land={2: DEPOSIT}).threaten(camp=Camp(3, 1), blockade=True)
    far_off = {"Ore mine, in area 2", "The hostile camp, in area 3", "Pirates blockade the harbour"}
    assert far_off <= set(titles(game))
    assert not far_off & set(titles(Game()))


@pytest.mark.parametrize("kind", ["mill", "green", "shed_of_state"])
def test_a_house_rules_building_is_drawn_and_its_name_stays_text(kind):
    rules = pinned(f'[buildings.{kind}]\nname = "<b>Mühle & \\"Co\\""\ncost = {{}}\neffects = {{}}')
    game = Game(rules=rules).set(town=Town((Building(kind),)))
    assert titles(game) == ['<b>Mühle & "Co"']
    assert plan_of(rules, game.colony).placed[0].lot != GREEN

"""Sites, the queue, limits, and the effects that belong to no other rule."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.economy import needs
from ploughshare.colony.state.town import Building
from tests.support.game import DEPOSIT, PLAINS, Game
from tests.support.rules import pinned

# For each kind: its work, one for each Lumber, Food and Ore; whether it is Masonry; what it needs.
SITES = {
    "log_house": (3, False, ()),
    "fancy_house": (5, False, ()),
    "shed": (1, False, ()),
    "wheat_field": (2, False, ()),
    "vineyard": (4, False, ()),
    "orchard": (4, False, ()),
    "winery": (6, True, ("vineyard",)),
    "chicken_coop": (4, False, ()),
    "pigsty": (4, False, ()),
    "fence": (2, False, ()),
    "road": (2, True, ()),
    "church": (5, True, ()),
    "school": (8, True, ()),
    "revenue_office": (8, True, ()),
    "barracks": (8, True, ()),
    "fire_house": (8, True, ()),
    "governors_house": (10, True, ()),
    "smithy": (4, True, ()),
    "weaponsmith": (4, True, ("smithy",)),
    "inn": (10, False, ("road",)),
    "marketplace": (7, False, ("road",)),
    "regular_market": (12, False, ("marketplace",)),
    "log_cabin": (20, False, ()),
    "ore_mine": (10, True, ()),
}
LIMITS = {"winery": 2, "road": 3, "shed": 2, "chicken_coop": 2, "pigsty": 2, "log_cabin": 2}
UNLIMITED = ("log_house", "fancy_house", "fence")
ON_PLOTS = ("wheat_field", "vineyard", "orchard")


def rich(*built, **setting):
    stores = {"food": 500, "lumber": 500, "ore": 50, "thalers": 50}
    return Game(*built, **{"land": {1: DEPOSIT}, **stores, **setting})


@pytest.mark.parametrize("kind", SITES)
def test_every_building_is_paid_for_at_once_and_raised_by_its_work(kind):
    work, masonry, needed = SITES[kind]
    game = rich(*needed, settlers=24).edit(*range(1, work), job="builder").gather()
    before = game.standing(kind)
    game.do(do.Build(kind))
    paid = {each.stock: -each.amount for each in game.all(told.Changed)}
    assert paid == game.rules.buildings[kind].cost
    assert game.end().standing(kind) == before
    assert (
        game.jobs(builder=0).do(do.MoveSettler(24, "builder")).moon().standing(kind) == before + 1
    )
    assert game.colony.practice_of(24) == {"masonry" if masonry else "carpentry": 1}


@pytest.mark.parametrize("kind", [kind for kind in SITES if kind not in UNLIMITED + ON_PLOTS])
def test_sites_count_towards_a_limit(kind):
    game = rich(*SITES[kind][2] * 3 if kind == "winery" else SITES[kind][2]).gather()
    for _ in range(LIMITS.get(kind, 1)):
        game.do(do.Build(kind))
    assert game.refusal(do.Build(kind)) in ("at_limit", "one_per", "no_deposit", "no_plot")


@pytest.mark.parametrize(
    ("built", "command", "reason"),
    [
        ((), do.Build("castle"), "unknown"),
        ((), do.Build("inn"), "needs_building"),
        ((), do.Build("marketplace"), "needs_building"),
        ((), do.Build("winery"), "nothing_to_upgrade"),
        ((), do.Build("weaponsmith"), "nothing_to_upgrade"),
        ((), do.Build("regular_market"), "nothing_to_upgrade"),
        (("weaponsmith",), do.Build("smithy"), "at_limit"),
        (("regular_market", "road"), do.Build("marketplace"), "at_limit"),
        (("pigsty", "chicken_coop"), do.Build("pigsty"), "one_per"),
        ((), do.Build("ore_mine", 0), "wrong_ground"),
        ((), do.Build("church", 1), "wrong_ground"),
        ((), do.Build("log_cabin", 2), "unexplored"),
        ((), do.CancelSite(1), "unknown"),
        ((), do.MoveFence(0, 1), "no_fence_there"),
        (("fence",), do.MoveFence(0, 0), "same_place"),
    ],
)
def test_bad_building_orders_name_their_cause(built, command, reason):
    assert rich(*built).gather().refusal(command) == reason


def test_a_site_must_be_paid_for_and_what_it_needs_must_stand():
    assert Game(lumber=2).gather().refusal(do.Build("log_house")) == "short"
    assert rich().gather().do(do.Build("road")).refusal(do.Build("inn")) == "needs_building"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("vineyard", "winery"),
        ("orchard", "winery"),
        ("smithy", "weaponsmith"),
        ("marketplace", "regular_market"),
    ],
)
def test_an_upgrade_replaces_one_building(old, new):
    game = rich(old).jobs(builder=12).gather().do(do.Build(new))
    assert game.refusal(do.Build(new))
    assert (game.end().standing(old), game.standing(new)) == (0, 1)


def test_builders_work_down_the_queue_in_the_players_order():
    game = Game().jobs(builder=4).gather()
    game.do(do.Build("church")).do(do.Build("school")).do(do.Build("log_house"))
    assert game.refusal(do.MoveSite(3, 4)) == "no_such_position"
    game.do(do.MoveSite(3, 1)).end()
    assert [(site.kind, site.done) for site in game.colony.sites] == [("church", 1), ("school", 0)]
    assert game.standing("log_house") == 3


def test_a_site_cancelled_from_the_queue_returns_its_cost():
    game = Game().jobs(builder=1).gather().do(do.Build("orchard")).end().gather()
    game.do(do.CancelSite(1))
    assert (game.change("food"), game.change("lumber"), game.colony.sites) == (3, 1, ())


@pytest.mark.parametrize(
    ("built", "beds"),
    [
        (["log_house"], 8),
        (["fancy_house"], 4),
        (["governors_house"], 4),
        (["log_house", "log_house", "shed"], 17),
        (["log_house", "fancy_house", "shed", "shed"], 13),
    ],
)
def test_beds_in_houses_and_sheds(built, beds):
    game = Game(*built, houses=0, settlers=20)
    assert needs.homeless(game.rules, game.colony) == 20 - beds


def test_a_fancy_house_draws_one_proficient_newcomer():
    game = Game(houses=4).governed().set(taxed_moons=1).jobs(builder=5).gather()
    game.do(do.Build("fancy_house")).do(do.WantSkill("mining")).end()
    game.moon(arrivals=2).moon()
    assert [game.settler(n).skills for n in (17, 18, 19, 20)] == [(), ("mining",), (), ()]


@pytest.mark.parametrize("turn", [3, 12])
@pytest.mark.parametrize("kind", ["chicken_coop", "pigsty"])
def test_a_chicken_coop_or_pigsty_gives_food_untended_all_year(kind, turn):
    assert Game(kind, turn=turn).gather().change("food") == 1


@pytest.mark.parametrize(("sections", "defence"), [(2, 0), (3, 1), (5, 1), (6, 2), (9, 2)])
def test_each_three_fence_sections_in_the_ring_give_defence(sections, defence):
    assert Game(*["fence"] * sections).defence() == defence


def test_a_fence_is_moved_free_of_charge_to_the_town_or_a_deposit():
    game = Game("fence", "fence", ("fence", 1), land={1: DEPOSIT, 2: PLAINS}).gather()
    assert game.refusal(do.MoveFence(0, 2)) == "wrong_ground"
    assert not game.do(do.MoveFence(1, 0)).all(told.Changed)
    assert Building("fence", 1) not in game.colony.town.buildings
    assert game.defence() == 1


@pytest.mark.parametrize(("area", "defence"), [(0, 2), (1, 0)])
def test_a_log_cabin_gives_defence_only_in_town(area, defence):
    assert Game(("log_cabin", area), land={1: PLAINS}).defence() == defence


def test_house_rules_can_add_a_building():
    rules = pinned('buildings.pond = { name = "Pond", cost = { lumber = 1 }, effects.food = 3 }')
    game = Game(rules=rules).jobs(builder=1).gather().do(do.Build("pond")).end()
    assert game.gather().change("food") == 3


@pytest.mark.parametrize("job", ["hunter", "gatherer"])
def test_house_rules_can_add_places_for_a_job(job):
    rules = pinned(f"buildings.shed.effects.places.{job} = 3")
    assert Game("shed", rules=rules).places(job) == 2 + 3

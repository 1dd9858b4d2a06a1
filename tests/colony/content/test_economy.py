"""The jobs, buildings, recipes, partners and goals that a file adds."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.charter import terms
from ploughshare.colony.fights.defence import defence
from ploughshare.colony.forecast import forecast
from ploughshare.colony.state.land import Area
from tests.support.game import PLAINS, WOODS, Game
from tests.support.rules import pinned
from tests.support.scenes import bring, staged

FURS = "stocks.furs.name = 'Furs'"
RIVER_WOODS = Area("woods", "river", ore=False)


def trapping(keys, *more, built=(), **colony):
    rules = pinned(FURS, f"[jobs.trapper]\nname = 'Trapper'\n{keys}", *more)
    return Game(*built, rules=rules, **colony)


def mill(keys):
    return f"[buildings.mill]\nname = 'Mill'\ncost = {{ lumber = 1 }}\n{keys}"


def test_workers_who_cannot_be_wholly_supplied_take_and_make_nothing():
    game = trapping("takes = { food = 1, ore = 2 }\ngives.furs = 2", ore=5).jobs(trapper=3).gather()
    assert [game.change(each, "work") for each in ("food", "ore", "furs")] == [-2, -4, 4]
    assert game.one(told.Unsupplied) == told.Unsupplied("work", "trapper", 1)


@pytest.mark.parametrize(
    ("gives", "faces", "furs"),
    [
        ("{ 1-3 = 0, 4-6 = 3 }", {"": (3, 4)}, (0, 3)),
        ("'2d6-4'", {"": (1, 5), "#1": (2, 6)}, (0, 7)),
    ],
)
def test_each_worker_rolls_for_themselves(gives, faces, furs):
    dice = {f"jobs.trapper.gives.furs{die}": each for die, each in faces.items()}
    game = trapping(f"gives.furs = {gives}").jobs(trapper=2).gather(**dice)
    assert (game.one(told.Produced).amounts, game.colony.stores["furs"]) == (furs, sum(furs))


def test_what_a_job_gives_can_read_the_worker():
    game = trapping("gives.furs = '1 + 2 * skill.hunting'").edit(1, 2, job="trapper")
    assert game.edit(2, skills=("hunting",)).gather().change("furs") == 4


@pytest.mark.parametrize(("turn", "furs"), [(3, 0), (12, 1)])
def test_a_job_takes_and_gives_only_while_its_condition_holds(turn, furs):
    game = trapping("when = 'winter'\ntakes.food = 1\ngives.furs = 1", turn=turn).jobs(trapper=1)
    assert (game.gather().change("furs"), game.change("food")) == (furs, -furs)


def test_the_ill_neither_take_nor_give():
    game = trapping("takes.food = 1\ngives.furs = 1").edit(1, job="trapper", condition="sick")
    assert not game.gather().all(told.Changed)


@pytest.mark.parametrize(
    ("keys", "housed", "built", "places"),
    [("", 0, 0, 16), ("places = 2", 0, 0, 2), ("", 3, 0, 0), ("places = 1", 3, 2, 7)],
)
def test_a_jobs_places(keys, housed, built, places):
    lodge = mill(f"effects.places.trapper = {housed}" if housed else "")
    assert trapping(keys, lodge, built=["mill"] * built).places("trapper") == places


@pytest.mark.parametrize(
    ("keys", "furs"),
    [("", 3), ("modifies.places.trapper = -2", 1), ("shuts = ['job.trapper']", 0)],
)
def test_only_those_for_whom_there_are_places_work(keys, furs):
    game = trapping("places = 3\ngives.furs = 1", mill(keys), built=["mill"])
    assert game.places("trapper") == furs
    assert game.edit(1, 2, 3, 4, job="trapper").gather().change("furs") == furs


def test_a_job_teaches_its_skill():
    game = trapping("skill = 'hunting'", "skills.moons = 2").edit(1, job="trapper")
    assert [game.moon().settler(1).skills for _ in range(2)] == [(), ("hunting",)]


def test_one_of_the_engines_own_jobs_can_take_and_give_more():
    rules = pinned(FURS, "jobs.lumberjack = { takes.ore = 1, gives.furs = 3 }")
    game = Game(rules=rules, ore=2).jobs(lumberjack=3).gather()
    assert [game.change(each) for each in ("ore", "furs", "lumber")] == [-2, 6, 4]


@pytest.mark.parametrize(
    ("gives", "middling", "worst"),
    [("{ 1-3 = 0, 4-6 = 3 }", 6, 0), ("{ 1-5 = 3, 6 = 1 }", 10, 4), ("'2d6'", 28, 8)],
)
def test_a_forecast_of_rolled_yields_is_near_their_mean_or_at_their_least(gives, middling, worst):
    game = trapping(f"gives.furs = {gives}").jobs(trapper=4)
    ahead = [forecast(game.rules, game.colony, worst=each)[0] for each in (False, True)]
    assert [each.after.stores["furs"] for each in ahead] == [middling, worst]


UPKEEP = "takes.ore = 2\ngives.furs = 1\neffects.defence = 1\nmodifies.defence = 10\n"


def test_a_building_without_its_upkeep_is_idle_until_it_is_next_paid():
    game = Game("mill", "mill", rules=pinned(FURS, mill(UPKEEP)), ore=3).gather()
    assert (game.change("ore"), game.change("furs")) == (-2, 1)
    assert game.one(told.Unsupplied) == told.Unsupplied("building", "mill", 1)
    assert defence(game.rules, game.colony).strength == 11
    game.end().set(stores=game.colony.stores.plus("ore", 3)).gather()
    assert (game.change("furs"), defence(game.rules, game.colony).strength) == (2, 22)


def test_when_an_idle_building_burns_the_other_works_on():
    game = staged("do = [{ burn = 'mill' }]", FURS, mill(UPKEEP), built=["mill"] * 2, ore=2)
    assert defence(game.rules, bring(game.gather()).colony).strength == 11


def test_nobody_works_in_an_idle_building_and_it_keeps_its_plot():
    lodge = mill("takes.ore = 1\nground = 'plot'\neffects.places.trapper = 2")
    game = trapping("gives.furs = 1", lodge, built=["mill"] * 3).jobs(trapper=2).gather()
    assert game.change("furs") == 0
    assert game.refusal(do.Build("wheat_field")) == "no_plot"


@pytest.mark.parametrize(
    ("keys", "area"),
    [("terrain = ['woods']", 2), ("river = true", 3), ("terrain = ['plains']\nground = 'plot'", 1)],
)
def test_a_building_goes_to_the_land_that_it_needs(keys, area):
    rules = pinned(mill(keys))
    assert Game(rules=rules).gather().refusal(do.Build("mill")) == "no_such_land"
    game = Game(rules=rules, land={1: PLAINS, 2: WOODS, 3: RIVER_WOODS}).gather()
    assert game.refusal(do.Build("mill", 0)) == "wrong_ground"
    assert game.do(do.Build("mill")).colony.sites[0].area == area


def test_a_building_is_laid_out_only_while_its_condition_holds():
    rules = pinned(mill("when = 'settlers > 16'"))
    games = [Game(rules=rules, settlers=n).gather() for n in (16, 17)]
    assert [each.refusal(do.Build("mill")) for each in games] == ["not_now", None]


def forging(*more, **stores):
    return Game("smithy", rules=pinned(FURS, *more), **stores).jobs(smith=1).gather()


def test_a_recipe_takes_several_stocks_and_shares_the_forges_work():
    game = forging("recipes.furs.takes = { ore = 1, lumber = 2 }", ore=9)
    game.do(do.Forge(spears=1, wares={"furs": 2}))
    assert [game.change(each) for each in ("ore", "lumber", "furs", "spears")] == [-3, -4, 2, 1]
    assert game.refusal(do.Forge(wares={"furs": 1})) == "forge_full"


def test_a_recipe_can_give_other_things_for_other_work():
    game = forging("recipes.scrap = { takes.tools = 1, gives = { ore = 2, furs = 1 }, work = 2 }")
    assert game.refusal(do.Forge(wares={"scrap": 2})) == "forge_full"
    game.do(do.Forge(wares={"scrap": 1}))
    assert [game.change(each) for each in ("tools", "ore", "furs")] == [-1, 2, 1]


@pytest.mark.parametrize(
    ("more", "count", "reason"),
    [
        ("recipes.furs.when = 'winter'", 1, "not_now"),
        ("buildings.weaponsmith.effects.wares = ['furs']", 1, "cannot_make"),
        ("", 2, "short"),
        ("", -1, "negative"),
    ],
)
def test_when_a_recipe_is_refused(more, count, reason):
    game = forging("recipes.furs.takes.lumber = 30", more)
    assert game.refusal(do.Forge(wares={"furs": count})) == reason


PEDLAR = """
partners.pedlar = { name = "the pedlar", when = "not winter" }
trade.deals.pelts = { partner = "pedlar", give = { food = 1 }, get = { furs = 2 } }
"""


@pytest.mark.parametrize("built", [(), ("marketplace",)])
def test_a_partner_deals_with_a_market_or_without_and_shares_the_moons_deals(built):
    game = Game(*built, rules=pinned(FURS, PEDLAR)).gather()
    assert game.do(do.Trade("pelts")).do(do.Trade("pelts")).change("furs") == 4
    assert game.refusal(do.Trade("pelts")) == "no_deals_left"


def test_a_partner_or_a_deal_can_be_closed():
    def refusal(game):
        return game.gather().refusal(do.Trade("pelts"))

    rules = pinned(FURS, PEDLAR)
    assert refusal(Game(rules=rules, turn=12)) == "not_now"
    assert refusal(Game(rules=rules).threaten(embargo_until=3)) == "embargo"
    assert refusal(Game(rules=pinned(FURS, PEDLAR, "trade.deals.pelts.when = 'feud'"))) == "not_now"


@pytest.mark.parametrize(("trappers", "verdict"), [(4, "won"), (3, "missed")])
def test_an_added_goal_decides_the_charter(trappers, verdict):
    charter = "charter = { years = 1, settlers = 0, harvest = 0, thalers = 0, governor = false }"
    goal = "goals.furs = { name = 'Furs', have = 'stock.furs', need = 'settlers // 4' }"
    game = trapping("gives.furs = 1", charter, goal, turn=13).jobs(trapper=trappers).moon()
    assert [(t.what, t.need, t.have) for t in terms(game.rules, game.colony)] == [
        ("furs", 4, trappers)
    ]
    assert game.colony.ending.verdict == verdict

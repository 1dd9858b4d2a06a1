"""W1 to W10, S1 and S2."""

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import events as told
from ploughshare.colony.economy import needs
from ploughshare.colony.state.colony import Camp
from tests.support.game import DEPOSIT, MOUNTAIN_DEPOSIT, PLAINS, WOODS, Game


def test_w1_lumberjacks_cut_two_or_three():
    game = Game().edit(1, skills=("lumberjacking",)).jobs(lumberjack=3)
    assert game.gather().change("lumber") == 3 + 2 + 2


def test_w1_w6_lumberjacks_and_miners_share_the_tools():
    game = Game(tools=3, land={1: DEPOSIT})
    assert game.places("lumberjack") == 3
    assert game.jobs(lumberjack=2).refusal(do.SetJobs({"miner": 2})) == "no_tools"


def test_w2_one_gatherer_for_each_inhabited_house():
    game = Game(settlers=9, houses=4, tools=0)
    assert game.places("gatherer") == 2
    assert game.jobs(gatherer=2).gather().change("lumber") == 2


@pytest.mark.parametrize(
    ("fields", "hands", "proficient", "food"),
    [
        (1, 1, 1, 1),
        (1, 2, 2, 3),
        (1, 3, 3, 4),
        (1, 4, 0, 4),
        (1, 4, 4, 4),
        (2, 5, 4, 7),
        (2, 6, 6, 8),
    ],
)
def test_w3_field_hands(fields, hands, proficient, food):
    game = Game(*["wheat_field"] * fields).edit(*range(1, proficient + 1), skills=("farming",))
    assert game.places("field") == 4 * fields
    assert game.jobs(field=hands).gather().change("food") == food


@pytest.mark.parametrize(("kind", "job"), [("wheat_field", "field"), ("orchard", "orchard")])
def test_w3_w4_nothing_grows_in_winter_and_the_hands_keep_their_places(kind, job):
    game = Game(kind, turn=13, ploughs=4).edit(1, 2, job=job)
    assert game.refusal(do.SetJobs({job: 3})) == "winter"
    assert (game.gather().change("food"), game.change("harvest")) == (0, 0)
    assert game.end().gather().change("food") == 2


@pytest.mark.parametrize("kind", ["orchard", "vineyard", "winery"])
def test_w4_orchards_have_no_cap_no_pests_and_no_ploughs(kind):
    game = Game(kind, ploughs=4).edit(1, 2, 3, 4, skills=("farming",))
    assert game.places("orchard") == 4
    game.jobs(orchard=4).moon("pests").gather()
    assert (game.change("food"), game.change("harvest")) == (6, 0)


@pytest.mark.parametrize(
    ("style", "bags"),
    [("plain", [0, 0, 1, 1, 2, 2]), ("default", [1, 1, 1, 1, 2, 2]), ("bold", [0, 0, 1, 1, 3, 3])],
)
def test_w5_every_face_of_the_hunt(style, bags):
    def bag(face):
        game = Game().edit(1, job="hunter", skills=() if style == "plain" else ("hunting",))
        if style == "bold":
            game.do(do.SetHunting(1, "bold"))
        return game.gather(hunt=(face,)).change("food")

    assert [bag(face) for face in range(1, 7)] == bags


def test_w5_places_come_with_woods_and_only_the_proficient_pick_a_style():
    assert Game().places("hunter") == 2
    assert Game(land={1: WOODS, 2: PLAINS, 3: WOODS}).places("hunter") == 6
    assert Game().refusal(do.SetHunting(1, "bold")) == "not_proficient"


@pytest.mark.parametrize(
    ("miners", "skills", "ore"),
    [(1, (), [0, 1, 0, 1]), (1, ("mining",), [1, 1, 1, 1]), (2, ("mining",), [1, 2, 1, 2])],
)
def test_w6_halves_of_ore_are_pooled_and_carried(miners, skills, ore):
    game = Game(land={1: DEPOSIT}).edit(1, skills=skills).jobs(miner=miners)
    assert [game.moon().change("ore") for _ in range(4)] == ore


@pytest.mark.parametrize(("area", "bare"), [(DEPOSIT, 2), (MOUNTAIN_DEPOSIT, 0)])
def test_w6_places_with_an_ore_mine_and_without(area, bare):
    assert Game(land={1: area}).places("miner") == bare
    assert Game(("ore_mine", 1), land={1: area}).places("miner") == 4


@pytest.mark.parametrize(("skill", "work"), [("masonry", 3), ("carpentry", 2)])
def test_w7_a_builder_does_double_work_in_the_sites_craft(skill, work):
    game = Game().edit(1, skills=(skill,)).jobs(builder=2).gather()
    assert not game.all(told.Changed)
    assert game.do(do.Build("school")).end().colony.sites[0].done == work


def test_w8_militia_need_places_and_weapons():
    assert Game(spears=9).places("militia") == 3
    assert Game("barracks", spears=9).places("militia") == 6
    assert Game(firearms=1, spears=1).places("militia") == 2


def test_w8_militia_make_nothing_and_eat_like_anyone():
    game = Game(spears=3).jobs(militia=3).moon()
    assert game.all(told.Changed) == [told.Changed("food", -4, "meal")]


def test_w9_any_number_of_parties_set_out():
    assert len(Game().jobs(expedition=10).moon().colony.land.areas) == 5


def test_w10_these_jobs_exist_only_with_their_cause():
    jobs = ("smith", "clerk", "watch", "sortie")
    assert [Game(spears=5).places(job) for job in jobs] == [0, 0, 0, 0]
    game = Game("smithy", "revenue_office", "fancy_house", spears=5, land={1: PLAINS}).governed()
    game.moon("pests").threaten(camp=Camp(1, 1))
    assert [game.places(job) for job in jobs] == [1, 1, 2, 5]


def test_jobs_stand_until_changed_and_one_settler_can_be_moved():
    game = Game().jobs(hunter=2, builder=3).do(do.MoveSettler(16, "lumberjack"))
    game.moon().jobs(builder=1)
    assert [len(game.crew(job)) for job in ("hunter", "builder", "idle")] == [2, 1, 12]
    assert game.crew("lumberjack") == [16]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (do.SetJobs({"builder": 17}), "not_enough_settlers"),
        (do.SetJobs({"builder": -1}), "negative"),
        (do.SetJobs({"baker": 1}), "unknown"),
        (do.SetJobs({"governor": 1}), "not_by_order"),
        (do.MoveSettler(1, "governor"), "not_by_order"),
        (do.MoveSettler(99, "idle"), "unknown"),
        (do.MoveSettler(1, "field"), "no_places"),
    ],
)
def test_bad_job_orders_name_their_cause(command, reason):
    assert Game().refusal(command) == reason


@pytest.mark.parametrize(("built", "moons"), [((), 13), (("school",), 8)])
@pytest.mark.parametrize(
    ("job", "skill"),
    [
        ("field", "farming"),
        ("orchard", "farming"),
        ("lumberjack", "lumberjacking"),
        ("hunter", "hunting"),
        ("miner", "mining"),
        ("expedition", "exploration"),
        ("governor", "governance"),
    ],
)
def test_s1_proficiency_takes_thirteen_moons_or_eight_with_a_school(built, moons, job, skill):
    game = Game("wheat_field", "orchard", *built, land={1: DEPOSIT}).edit(2, job="expedition")
    game.edit(1, job=job).set(practice={skill: {1: moons - 2}})
    assert game.moon().settler(1).skills == ()
    assert game.moon().settler(1).skills == (skill,)


def test_s1_moons_count_in_all_across_other_jobs():
    game = Game()
    for job in ("hunter", "lumberjack", "hunter"):
        game.do(do.MoveSettler(1, job)).moon()
    assert game.colony.practice_of(1) == {"hunting": 2, "lumberjacking": 1}


def test_s1_nobody_learns_a_third_skill():
    game = Game().edit(1, job="hunter", skills=("mining", "farming"))
    game.set(practice={"hunting": {1: 12}})
    assert game.moon().settler(1).skills == ("mining", "farming")


def test_s1_builders_train_in_the_craft_of_their_first_site():
    game = Game().edit(1, 2, 3, 4, job="builder").gather()
    game.do(do.Build("shed")).do(do.Build("road")).end()
    practice = [game.colony.practice_of(each) for each in (1, 2, 3, 4)]
    assert practice == [{"carpentry": 1}, {"masonry": 1}, {"masonry": 1}, {}]


@pytest.mark.parametrize(
    ("settlers", "inhabited", "homeless"), [(8, 1, 0), (16, 2, 0), (17, 3, 0), (23, 3, 3)]
)
def test_s2_the_largest_houses_fill_first(settlers, inhabited, homeless):
    game = Game("fancy_house", "log_house", "log_house", houses=0, settlers=settlers)
    assert needs.inhabited_houses(game.rules, game.colony) == inhabited
    assert needs.homeless(game.rules, game.colony) == homeless

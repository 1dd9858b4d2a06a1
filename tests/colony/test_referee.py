"""The referee's rulings, notes and reminders, and a start of one's own."""

from itertools import product
from typing import get_args

import msgspec
import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony import events as told
from ploughshare.colony.forecast import forecast
from ploughshare.colony.founding import found
from ploughshare.colony.referee import commands as ref
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.referee.excesses import excesses
from ploughshare.colony.referee.memory import notes
from ploughshare.colony.referee.setup import Setup, check_setup
from ploughshare.colony.state.colony import Camp, Colony
from ploughshare.colony.state.town import Building
from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.rules.keys import NATIVE_STOCKS
from tests.support.game import DEPOSIT, WOODS, Game
from tests.support.marches import MARCHES
from tests.support.random_play import RULE_SETS
from tests.support.refereeing import refereed_play
from tests.support.rules import CHARTER, TABLETOP


def beyond(game):
    return [each.kind for each in excesses(game.rules, game.colony)]


def test_a_ruling_is_told_with_its_reason_and_marks_the_game():
    game = Game().do(ref.SetStores({"food": 7}, hardship=2, reason=" a  slip "))
    assert game.one(Ruled).ruling.reason == "a slip"
    assert (game.change("food", "referee"), game.colony.hardship) == (-43, 2)
    assert game.colony.refereed


def test_a_job_beyond_its_places_stands_and_displaces_nobody():
    game = Game(firearms=3).jobs(militia=3).do(ref.EditSettler(9, job="militia"))
    assert beyond(game) == ["no_places", "no_weapons"]
    assert game.moon().moon().crew("militia") == [1, 2, 3, 9]
    assert game.do(do.MoveSettler(9, "idle")).refusal(do.MoveSettler(9, "militia")) == "no_places"


def test_a_job_that_had_room_ends_like_any_other():
    game = Game().set(statuses={"pests": 3}).do(ref.EditSettler(1, job="watch"))
    assert game.moon().crew("watch") == []


def test_a_new_governor_unseats_the_old():
    game = Game().governed().do(ref.EditSettler(1, job="governor"))
    assert (game.crew("governor"), beyond(game)) == ([1], ["no_seat"])
    assert game.moon().change("thalers") == 1


@pytest.mark.parametrize("gathered", [False, True])
def test_the_sick_miss_just_so_many_moons_of_work(gathered):
    game = Game().jobs(lumberjack=1)
    if gathered:
        game.gather().do(ref.EditSettler(1, sick_moons=2)).end()
    else:
        game.do(ref.EditSettler(1, sick_moons=2))
    assert [game.moon().change("lumber", "work") for _ in range(3)] == [0, 0, 2]


def test_removing_settlers_never_ends_the_game_and_the_dead_can_be_brought_back():
    game = Game(settlers=5).do(ref.RemoveSettler(2, died=True)).do(ref.RemoveSettler(3))
    assert (game.colony.deaths, beyond(game)) == (1, ["few_settlers"])
    game.moon().do(ref.RestoreSettler(2))
    assert (game.colony.turn, game.colony.deaths, game.crew("idle")) == (4, 0, [1, 2, 4, 5])


def test_buildings_beyond_the_limits_work_with_a_warning():
    game = Game().do(ref.AddBuilding("pigsty", count=3)).do(ref.AddBuilding("inn"))
    assert beyond(game) == ["buildings", "needs_building"]
    assert game.moon().change("food", "building") == 3


def test_a_finished_site_stands_at_once():
    game = Game().gather().do(do.Build("church")).do(ref.FinishSite(1))
    assert (game.standing("church"), game.colony.sites) == (1, ())


def test_a_chosen_difficulty_needs_no_dice_and_holds_for_one_turn():
    game = Game().do(ref.ChooseDifficulty("fire")).gather().do(do.EndInvestment(), fire=1)
    assert game.one(told.DifficultyCame) == told.DifficultyCame("fire", "large", ())
    assert (game.colony.threats.last_large, game.colony.moon.ruled_difficulty) == (3, None)


def test_a_waived_difficulty_starts_no_cooldown():
    game = Game().do(ref.ChooseDifficulty("quiet")).gather().do(do.EndInvestment())
    assert (game.colony.turn, game.colony.threats.last_large) == (4, None)


@pytest.mark.parametrize(
    ("threat", "stands"),
    [
        ("camp", {"camp": Camp(1, 2)}),
        ("blockade", {"blockade": True}),
        ("feud", {"feud": ("F0", "F1")}),
        ("embargo", {"embargo_until": 5}),
        ("cooldown", {"barred_from": 3, "barred_until": 4}),
    ],
)
def test_any_threat_can_be_ended(threat, stands):
    game = Game(land={1: WOODS})
    calm = game.colony.threats
    assert game.refusal(ref.EndThreat(threat)) == "no_such_threat"
    assert game.threaten(**stands).do(ref.EndThreat(threat)).colony.threats == calm


def test_ending_what_the_turn_waits_on_lets_it_go_on():
    assert Game().moon("campaign").do(ref.EndThreat("campaign")).colony.turn == 4
    game = Game(turn=10).moon().do(ref.EndThreat("horn"))
    assert (game.colony.turn, game.all(told.Fought)) == (11, [])


def test_prosperity_is_as_declared():
    assert Game().do(ref.DeclareProsperity(True)).moon(arrivals=3).colony.size == 19
    rich = Game(houses=3).governed().set(taxed_moons=5)
    assert rich.moon(arrivals=1).colony.size == 17
    assert rich.do(ref.DeclareProsperity(False)).moon().colony.size == 17


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (ref.SetStores({"food": -1}), "out_of_range"),
        (ref.SetStores(reason="x" * 201), "long_text"),
        (ref.EditSettler(1, name=" "), "empty_text"),
        (ref.RemoveSettler(1), "last_settler"),
        (ref.RestoreSettler(1), "unknown"),
        (ref.AddBuilding("inn", 9), "unexplored"),
        (ref.RemoveBuilding("inn"), "none_there"),
        (ref.SetArea(0, "woods"), "town_is_fixed"),
        (ref.RemoveArea(1), "area_in_use"),
        (ref.WriteNote("Soon", turn=4), "out_of_range"),
        (ref.PinReminder("Too late", 2), "out_of_range"),
        (do.Rename(1, "A\x00", "B"), "unprintable_text"),
        (do.Rename(1, "A" * 61, "B"), "long_text"),
    ],
)
def test_what_cannot_be_is_refused(command, reason):
    assert Game(("ore_mine", 1), settlers=1, land={1: DEPOSIT}).refusal(command) == reason


def test_notes_reminders_figures_and_names_leave_a_game_unrefereed():
    game = Game().do(ref.WriteNote("One")).do(ref.WriteNote(" Two \n\n lines", 1, settler=2))
    game.do(ref.StrikeNote(1)).do(ref.PinReminder("Paint", 9)).do(ref.SetFigure(1, "Red coat"))
    game.do(do.GiveUp()).do(do.Rename(1, " Anna  Maria ", "Øst"))
    assert [(note.text, note.turn) for note in notes(game.events)] == [("Two\nlines", 1)]
    assert (game.settler(1).name, game.settler(1).figure) == ("Anna Maria", "Red coat")
    assert [each.text for each in game.colony.reminders] == ["Paint"]
    assert not game.colony.refereed


def test_a_name_neither_ends_a_feud_nor_prevents_one():
    game = Game(settlers=5).threaten(feud=("F0", "F1")).do(do.Rename(5, "Ada", "Falk"))
    assert game.colony.threats.feud == ("F0", "Falk")
    assert game.refusal(do.Rename(5, "Ada", "F0")) == "one_family"


def test_a_colony_starts_from_what_stands_on_the_table():
    recruits = (ref.Recruit("Jörg O'Neill", age=34, skills=("mining",)), ref.Recruit("Ada"))
    setup = Setup(recruits, {"food": 99}, (Building("ore_mine", 20),), {20: DEPOSIT})
    assert check_setup(TABLETOP, setup) is None
    colony = found(TABLETOP, Fate("a"), setup).state
    jorg, ada = colony.people.settlers
    assert (jorg.name, jorg.family, jorg.age, jorg.skills) == ("Jörg", "O'Neill", 34, ("mining",))
    assert ada.family in TABLETOP.names.families
    assert (colony.stores.food, colony.stores.lumber) == (99, 6)
    assert (colony.town.buildings, colony.land.deposits) == (setup.buildings, (20,))
    assert check_setup(TABLETOP, Setup(buildings=setup.buildings)).reason == "unexplored"


def test_an_empty_setup_is_the_usual_start():
    assert found(CHARTER, Fate("a"), Setup()) == found(CHARTER, Fate("a"))


def test_play_goes_on_from_whatever_the_referee_makes():
    accepted, saved = set(), msgspec.json.Decoder(Done[Colony, told.Event])
    sets = [RULE_SETS[name] for name in ("charter", "tabletop", "rich charter", "rich in war")]
    for rules, seed in product([*sets, MARCHES], "abcd"):
        for _, command, after in refereed_play(rules, seed):
            if isinstance(after, Done):
                colony = after.state
                accepted.add(type(command))
                assert min(colony.stores[stock] for stock in NATIVE_STOCKS) >= 0
                assert saved.decode(msgspec.json.encode(after)) == after
                way_on = engine.way_on(rules, colony)
                assert colony.ending or engine.check(rules, colony, way_on) is None
                assert colony.ending or forecast(rules, colony)
    assert accepted > {do.Rename, *get_args(ref.Ruling | ref.Memo)}

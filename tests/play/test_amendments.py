"""Changing the rules in mid-campaign."""

import json

import pytest
from msgspec.structs import replace

from ploughshare.colony.referee import commands as ref
from ploughshare.play import Refused, RulesError, SaveError
from ploughshare.play import commands as do
from ploughshare.rules import shipped
from ploughshare.rules.overlay import overlaid
from ploughshare.rules.settings import differences
from ploughshare.saves.records import Table, TableAids
from ploughshare.story.chronicle import chronicle, markdown
from tests.support.refereeing import COAST
from tests.support.rules import TABLETOP, pinned_tabletop


def found(saves, rules=TABLETOP, **aids):
    aids = TableAids(**{"own_dice": False, "own_battles": False} | aids)
    return saves.found_at_table(Table(aids), seed=1, rules=rules)


def change(game, text):
    return ref.ChangeRules(overlaid(game.rules, [text]).rules)


def moon(game):
    turn = game.view.turn
    game.play(ref.ChooseDifficulty("quiet"))
    while game.view.turn == turn:
        game.go_on()


@pytest.fixture
def coast(saves):
    """Its rules were changed in the second moon, and it has had a weir for one."""
    game = found(saves)
    moon(game)
    game.play(change(game, COAST))
    game.play(ref.AddBuilding("weir"))
    moon(game)
    return game


def test_the_engine_plays_by_the_new_rules_wherever_the_game_is_opened(saves, coast):
    copies = [
        saves.open(coast.id),
        saves.import_game(coast.export()),
        saves.recover(coast.id),
        saves.replay(coast.id, 3),
    ]
    for game in copies:
        assert game.rules == coast.rules != TABLETOP
        assert game.verify() is None
        moon(game)
        assert game.view.stores["eels"] == 2
    assert saves.replay(coast.id, 2).rules == TABLETOP


def test_undo_redo_and_go_to_carry_the_rules_with_them(saves):
    game = found(saves)
    game.play(change(game, 'name = "Coast"\n' + COAST))
    game.play(do.SetJobs({"eeler": 1, "hunter": 0}))
    assert [each.rules for each in saves.games()] == ["Coast"]
    game.undo()
    game.undo()
    assert game.rules == saves.open(game.id).rules == TABLETOP
    game.redo()
    assert "eeler" in game.rules.jobs
    game.go_to(0)
    assert "eeler" not in game.rules.jobs
    game.go_to(2)
    assert game.view.people.counts["eeler"] == 1


def test_a_damaged_change_is_made_again(saves, coast):
    number = next(n for n, e in enumerate(coast.journal()) if type(e.command) is ref.ChangeRules)
    with saves.database.writing() as db:
        db.execute("UPDATE journal SET entry = x'00' WHERE number = ?", (number,))
    assert saves.recover(coast.id).view == coast.view


def test_an_open_roll_is_asked_again_under_the_new_rules(saves):
    game = found(saves, own_dice=True)
    game.play(do.Gather())
    game.type_faces([1])
    game.play(change(game, "work.hunting.plain = { 1-6 = 50 }"))
    game.type_faces([1])
    assert game.view.stores.food > 100
    assert game.verify() is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "in force already"),
        ("calendar.winter_moons = 1", "`calendar.winter_moons`, so it must stay"),
        ("exploration.rings = 4", "`exploration.rings`, so it must stay 3"),
        ("buildings.weir = false", "no building “weir”"),
        ("jobs.diver = false", "no job “diver”"),
        ("traits.web_footed = false", "no trait “web_footed”"),
        ("exploration.terrains.salt_marsh = false", "no terrain “salt_marsh”"),
        ("events.seals = false\ntables.tide = false", "no event “seals”"),
    ],
)
def test_what_is_or_was_in_use_cannot_go(coast, text, cause):
    coast.play(ref.EditSettler(1, job="diver", traits=("web_footed",)))
    coast.play(ref.SetArea(9, "salt_marsh"), ref.BringOn("events", "seals"))
    coast.play(ref.EditSettler(1, job="idle", traits=()), ref.RemoveArea(9))
    coast.play(ref.RemoveBuilding("weir"))
    order, revision = change(coast, text), coast.revision
    assert cause in coast.why_not(order)
    with pytest.raises(Refused, match=cause):
        coast.play(order)
    assert coast.revision == revision


def test_what_was_never_used_can_go(saves, coast):
    coast.play(change(coast, "jobs.diver = false\ntables.omens = false"))
    assert "diver" not in saves.import_game(coast.export()).rules.jobs


def test_a_waiting_choice_can_gain_an_answer_but_cannot_go(coast):
    coast.play(ref.BringOn("events", "wreck"))
    gone = change(coast, "events.wreck = false\ntables = { tide = false, omens = false }")
    assert "“A wreck” is waiting for an answer" in coast.why_not(gone)
    answers = '[{ key = "leave", label = "Go" }, { key = "burn", label = "Burn her" }]'
    coast.play(change(coast, f"events.wreck.choices = {answers}"))
    assert coast.view.choice.options == ("leave", "burn")


def test_the_charter_cannot_fall_due_in_the_past(saves):
    game = found(saves, pinned_tabletop("calendar = { open_moons = 1, winter_moons = 0 }"))
    moon(game)
    assert "This is year 2" in game.why_not(change(game, "charter = { enabled = true, years = 1 }"))


def test_rules_that_no_file_could_give_are_refused(saves):
    game = found(saves)
    odd = replace(TABLETOP, difficulty=replace(TABLETOP.difficulty, small=("comet",)))
    assert "comet" in game.why_not(ref.ChangeRules(odd))


def test_the_past_is_told_by_the_rules_of_its_day(coast):
    def told():
        return markdown(chronicle(coast.rules, coast.view, coast.events(), "Coast"))

    coast.play(ref.SetStores({"eels": 2}), do.Gather(), do.Trade("sell_eels"))
    coast.play(ref.BringOn("events", "wreck"), do.Choose("leave"))
    moon(coast)
    before = told()
    assert "2 Eels" in before
    dearer = "trade.deals.sell_eels.give = { eels = 9 }\nevents.wreck.text = 'All is {turn}.'"
    coast.play(change(coast, dearer))
    assert told() == before


def test_an_import_whose_rules_change_with_no_ruling_is_refused(saves, coast):
    file = json.loads(coast.export())
    file["journal"][-1]["state"]["amended_rules"]["work"]["hand"] = 9
    with pytest.raises(SaveError, match="not those that the referee ruled"):
        saves.import_game(json.dumps(file).encode())


def test_a_shipped_set_brings_those_that_it_extends():
    laid = overlaid(shipped("tabletop"), sets=["tabletop-events"])
    assert (differences(laid.rules, shipped("tabletop-events")), laid.remarks) == ([], [])


def test_only_a_game_at_the_table_imports_with_changed_rules(saves, coast):
    file = json.loads(coast.export())
    file["details"]["table"] = None
    with pytest.raises(SaveError, match="not at the table"):
        saves.import_game(json.dumps(file).encode())


def test_a_file_is_laid_over_the_rules_in_play_and_not_over_what_it_extends():
    own = overlaid(shipped("charter"), ["work.hand = 7"]).rules
    new, remarks = overlaid(own, ['extends = ["tabletop", "one-year"]\nwork.gatherer = 5'])
    assert (new.name, new.work.hand, new.work.gatherer) == ("charter, amended", 7, 5)
    assert new.charter.years == 1
    assert all(not each.key.startswith("buildings") for each in differences(own, new))
    assert "It is written for `tabletop`, whose own keys are not laid on." in remarks
    with pytest.raises(RulesError, match="did you mean `gentle`"):
        overlaid(own, ['extends = "gentel"'])

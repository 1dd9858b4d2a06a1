from typing import get_args

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine, reasons
from ploughshare.colony.referee.commands import BringOn, SetStores
from ploughshare.colony.state.colony import Stage
from ploughshare.core.fate import Fate
from ploughshare.core.refusal import Refusal
from ploughshare.muster import engine as muster
from ploughshare.muster import season
from ploughshare.rules import shipped
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_WARES
from ploughshare.story.text.refusals import explain
from tests.story.games import RULE_SETS, TABLETOP, Game, played
from tests.story.old_nouns import old_nouns_in
from tests.support.game import Game as Staged
from tests.support.rules import VOCABULARY, pinned, renaming

CONTENT = pinned(VOCABULARY)
SUBJECTS = {
    ("work", "horn"): "wrong_stage",
    ("inn", "building"): "unknown",
    ("spears", ""): "short cannot_make weapon_in_use",
    ("militia", ""): "no_places no_weapons winter not_by_order",
    ("1", "hunting"): "in_office away sick not_proficient",
    ("winery", "road"): "needs_building nothing_to_upgrade at_limit one_per no_plot no_deposit",
    ("inn", "3"): "wrong_ground none_there",
    ("weir", "not winter"): "not_now no_such_land",
    ("ice", "statuses"): "shut",
    ("wreck", ""): "no_cast",
}


def is_sentence(text):
    return text[0] == text[0].upper() and text[-1] in ".?" and "  " not in text


def why(game, command):
    return explain(game.rules, game.colony, engine.check(game.rules, game.colony, command))


def every_refusal():
    for reason in get_args(reasons.Reason):
        about = next((key for key, users in SUBJECTS.items() if reason in users.split()), ("3", ""))
        yield Refusal(reason, *about, 5, 2)


def test_every_reason_of_the_colony_has_words_of_its_own():
    said = [explain(CONTENT, Staged().colony, each) for each in every_refusal()]
    assert all(map(is_sentence, said))
    assert len(set(said)) == len(said)


def test_every_reason_of_the_muster_has_words_of_its_own():
    rules = shipped("muster")
    state = muster.start(rules, Fate("x")).state
    refusals = [Refusal(each, "forge", "", 5, 2) for each in get_args(season.Reason)]
    refusals += [Refusal("wrong_stage", each) for each in get_args(season.Stage)[1:]]
    said = [explain(rules, state, each) for each in refusals]
    assert all(map(is_sentence, said))
    assert len(set(said)) == len(said)
    short = muster.check(rules, state, season.Allocate(4))
    assert explain(rules, state, short) == "That takes 4 iron, and you have only 3."


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (do.Build("inn"), "An Inn needs a Road."),
        (do.Build("winery"), "A Winery needs a Vineyard or an Orchard to upgrade."),
        (do.Build("log_cabin"), "That takes 20 Lumber, and you have only 6."),
        (do.Build("smithey"), "There is no building called “smithey”; did you mean “smithy”?"),
        (
            do.Build("Log House"),
            "There is no building called “Log House”; did you mean “log_house”?",
        ),
        (do.HireBand("zzz"), "There is no duty called “zzz”; choose guard, explore or sortie."),
        (do.Trade("buy_ore"), "That trade needs a Marketplace."),
        (do.Forge(spears=1), "Forging needs a Smithy."),
        (do.Elect(1), "An election needs a Governor's House."),
        (do.CancelSite(9), "There is no site 9."),
        (do.Muster(), "The horn has not sounded."),
    ],
)
def test_the_cause_is_named(command, expected):
    assert why(Game().give(do.Gather()).stock(lumber=6), command) == expected


def test_a_job_without_places_says_what_would_give_some():
    game = Game().give(do.SetJobs({"builder": 0}))
    assert why(game, do.SetJobs({"smith": 1})) == "A smith needs a Smithy."
    assert (
        why(game, do.SetJobs({"orchard": 1})) == "An orchard hand needs a Vineyard or an Orchard."
    )
    assert why(game, do.SetJobs({"field": 5})) == "There is room for only 4 field hands."


def test_a_ware_is_explained_by_the_rules_in_force():
    game = Game(TABLETOP).erect("smithy").give(do.SetJobs({"builder": 0, "smith": 1}), do.Gather())
    assert why(game, do.Forge(spears=1)) == "These rules forge no spears."
    assert why(game, do.Forge(firearms=1)) == "It takes a Weaponsmith to make firearms."


@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_whatever_the_engine_refuses_in_play_is_explained(rule_set):
    game, states = played(rule_set, 6)
    rules = game.rules
    commands = [do.Build(kind, area) for kind in rules.buildings for area in (None, 0, 1, 2, 99)]
    commands += [do.SetJobs({job: n}) for job in NATIVE_JOBS for n in (1, 5, 99)]
    commands += [do.MoveSettler(each, job) for each in (1, 2, 3, 999) for job in NATIVE_JOBS]
    commands += [do.Trade(deal, lots) for deal in rules.trade.deals for lots in (1, 9)]
    commands += [do.Forge(**{ware: n}) for ware in NATIVE_WARES for n in (1, 9)]
    commands += [do.Explore((n,)) for n in (-1, 0, 1, 30)]
    commands += [do.Feast(), do.PlayOn(), do.CallNavy(), do.AwaitNavy(), do.AnswerCampaign(lend=1)]
    met = set()
    for colony in [*states[::3], game.colony]:
        for refusal in filter(None, [engine.check(rules, colony, each) for each in commands]):
            text = explain(rules, colony, refusal)
            assert is_sentence(text), refusal
            assert "_" not in text, refusal
            met.add(refusal.reason)
    assert len(met) >= 20


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (
            do.Build("weir"),
            "A Weir needs room in plains or woods with a river; explore to find some.",
        ),
        (
            do.Build("weir", 0),
            "A Weir needs plains or woods with a river, and the town is not such land.",
        ),
        (
            do.Trade("fish_for_salt"),
            "That is open only while the remainder of the moon of the year divided by 2 is 0.",
        ),
        (do.Forge(wares={"net": 1}), "There is no ware called “net”; did you mean “nets”?"),
        (do.RollTable("omen"), "There is no table called “omen”; did you mean “omens”?"),
        (do.RollTable("sea"), "The table “Sea” is rolled in its turn, not on demand."),
        (do.Choose("wait"), "No choice is waiting for an answer."),
        (BringOn("events", "wrek"), "There is no event called “wrek”; did you mean “wreck”?"),
        (BringOn("statuses", "Ice"), "There is no status called “Ice”; did you mean “ice”?"),
        (SetStores({"sault": 1}), "There is no stock called “sault”; did you mean “salt”?"),
        (
            BringOn("events", "wreck"),
            "“A wreck” cannot be cast from those at home: it needs a settler who is fit, and a "
            "settler whose family name is not the finder's family name.",
        ),
    ],
)
def test_content_is_named_in_its_refusals(command, expected):
    game = Staged("smithy", rules=CONTENT, settlers=4).jobs(smith=1).gather()
    assert why(game, command) == expected


def test_what_shuts_an_action_is_named():
    game = Staged(rules=CONTENT, turn=4).gather().edit(1, traits=("cursed",))
    cursed = "That cannot be done while any settler has the trait Cursed."
    assert why(game, do.Trade("fish_for_salt")) == cursed
    frozen = "That cannot be done during “Ice”, for this moon and 1 more."
    assert why(game.do(BringOn("statuses", "ice")), do.Build("shed")) == frozen


def test_a_waiting_choice_is_named_with_its_answers():
    game = Staged(rules=CONTENT).do(BringOn("events", "thaw"))
    assert why(game, do.Gather()) == "“Thaw” is waiting for your answer."
    assert why(game, do.Choose("run")) == "There is no choice called “run”; choose wait or dig."


def test_a_job_whose_building_is_idle_says_so():
    game = Staged("salt_pan", rules=CONTENT, lumber=0).gather().set(stage="work")
    assert why(game, do.SetJobs({"salter": 1})) == "A Salt pan stands idle for want of its upkeep."


def test_no_refusal_uses_a_noun_that_the_rules_have_renamed():
    rules, stages = pinned(VOCABULARY, renaming(CONTENT)), get_args(Stage)
    refusals = [
        *every_refusal(),
        Refusal("no_weapons", "sortie"),
        Refusal("out_of_range", "hardship"),
    ]
    refusals += [Refusal("wrong_stage", now, then) for now in stages for then in stages]
    refusals += [Refusal(r, job) for r in ("no_places", "not_by_order") for job in rules.jobs]
    said = " ".join(explain(rules, Staged().colony, each) for each in refusals)
    assert old_nouns_in(CONTENT, rules, said) == set()
    assert "Only an Ox" in said

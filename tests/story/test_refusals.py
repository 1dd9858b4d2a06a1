from typing import get_args

import pytest

from ploughshare.colony import commands as do
from ploughshare.colony import engine, reasons
from ploughshare.core.fate import Fate
from ploughshare.core.refusal import Refusal
from ploughshare.muster import engine as muster
from ploughshare.muster import season
from ploughshare.rules import shipped
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_WARES
from ploughshare.story.text.refusals import explain
from tests.story.games import RULE_SETS, TABLETOP, Game, played

SUBJECTS = {
    ("work", "horn"): "wrong_stage",
    ("inn", "building"): "unknown",
    ("spears", ""): "short cannot_make weapon_in_use",
    ("militia", ""): "no_places no_weapons winter not_by_order",
    ("1", "hunting"): "in_office away sick not_proficient",
    ("winery", "road"): "needs_building nothing_to_upgrade at_limit one_per no_plot no_deposit",
    ("inn", "3"): "wrong_ground none_there",
}


def is_sentence(text):
    return text[0] == text[0].upper() and text[-1] in ".?" and "  " not in text


def why(game, command):
    return explain(game.rules, game.colony, engine.check(game.rules, game.colony, command))


def test_every_reason_of_the_colony_has_words_of_its_own():
    game, said = Game(), []
    for reason in get_args(reasons.Reason):
        about = next((key for key, users in SUBJECTS.items() if reason in users.split()), ("3", ""))
        said.append(explain(game.rules, game.colony, Refusal(reason, *about, 5, 2)))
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

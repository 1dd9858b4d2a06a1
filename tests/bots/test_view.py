import pytest

from ploughshare.bots import BotError, Steward, View, bot_named, play_out
from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Chose
from ploughshare.colony.referee.commands import BringOn
from tests.support.rules import CHARTER, VOCABULARY, pinned

RICH = pinned(VOCABULARY)


def views(rules, bot, seed, turns):
    return [View(rules, done.state) for _, done in play_out(rules, bot, seed, turns)]


def horn_turn(view, seed):
    while view.colony.stage != "horn":
        view = view.after(view.candidates()[0], seed)
    return view.colony.turn


def test_every_candidate_can_be_tried_and_leaves_the_view_as_it_was():
    kinds = set()
    met = views(RICH, Steward(), "1", 14)
    for view in met[::3] + [each for each in met if each.choice]:
        colony, found = view.colony, view.candidates()
        assert found[0] == engine.way_on(RICH, colony)
        assert len(set(map(repr, found))) == len(found)
        if view.choice:
            assert {each.option for each in found} == set(view.choice.options)
        for command in found:
            assert view.after(command, 1).colony != colony
            kinds.add(type(command))
        assert view.colony is colony
    assert {do.SetJobs, do.Build, do.Trade, do.Forge, do.Choose, do.RollTable} <= kinds


def test_the_seed_alone_settles_the_invented_dice_and_is_never_the_games():
    played = list(play_out(CHARTER, Steward(), "7", 6))
    ends = [at for at, (command, _) in enumerate(played) if command == do.EndInvestment()]
    tried = [View(CHARTER, played[at - 1][1].state) for at in ends]
    guesses = [view.after(do.EndInvestment(), "7").colony for view in tried]
    assert guesses == [view.after(do.EndInvestment(), 7).colony for view in tried]
    assert guesses != [view.after(do.EndInvestment(), 8).colony for view in tried]
    assert guesses != [played[at][1].state for at in ends]


CALM = pinned('horn.moon = "1d6+2"', "start.stores = { food = 500, lumber = 500 }")


class Passive:
    def orders(self, view):
        return ()


def test_an_invented_horn_is_yet_to_come():
    late = next(
        view
        for seed in "123456789"
        for view in views(CALM, Steward(), seed, 7)
        if view.colony.turn == 7 and not view.colony.threats.horn_year
        if view.colony.threats.horn_told is None
    )
    assert {horn_turn(late, seed) for seed in range(12)} == {7, 8}


def test_an_invented_horn_keeps_the_date_that_was_told():
    class Warner:
        def orders(self, view):
            return [do.AnswerCampaign()] if view.colony.stage == "campaign" else []

    told = next(
        view
        for seed in "123456789"
        for view in views(CALM, Warner(), seed, 2)
        if view.colony.threats.horn_told
    )
    assert {horn_turn(told, seed) for seed in range(8)} == {told.colony.threats.horn_told}


def test_what_a_player_may_not_do_cannot_be_tried():
    view = views(CHARTER, Passive(), "1", 1)[0]
    with pytest.raises(BotError, match="refused: wrong stage"):
        view.after(do.Muster(), 1)
    with pytest.raises(BotError, match="not a player's command"):
        view.after(BringOn("events", "fire"), 1)


def answers(bot):
    events = [e for n in "123" for _, done in play_out(RICH, bot, n, 20) for e in done.events]
    return {each.option for each in events if isinstance(each, Chose) and each.event == "wreck"}


def test_a_bot_that_knows_no_choices_takes_the_default_and_random_takes_any():
    assert answers(Passive()) == {"shelter"}
    assert answers(bot_named("random")) == {"shelter", "board"}

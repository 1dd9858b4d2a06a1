import os
import subprocess
import sys

import pytest

from ploughshare.bots import BotError, Steward, View, bot_named, play_out
from ploughshare.bots.naming import QUICK_BOTS
from ploughshare.colony import commands as do
from ploughshare.colony.referee.commands import SetStores
from ploughshare.rules import load_rules
from tests.support.rules import CHARTER, TABLETOP


class Scripted:
    def __init__(self, orders):
        self.orders = orders


def commands_of(bot, rules=CHARTER, seed="1", turns=2):
    return [command for command, _ in play_out(rules, bot, seed, turns)]


@pytest.mark.parametrize("nothing", [[], None])
def test_a_bot_that_gives_no_orders_goes_on_as_things_stand(nothing):
    assert commands_of(Scripted(lambda view: nothing), turns=1)[:2] == [
        do.Gather(),
        do.EndInvestment(),
    ]


def test_a_bot_is_asked_once_a_stage_and_sees_what_each_order_did():
    seen = []

    def orders(view):
        seen.append(view.colony.stage)
        if view.colony.stage == "investment":
            before = view.colony.stores.lumber
            yield do.Build("log_house")
            seen.append(before - view.colony.stores.lumber)

    commands_of(Scripted(orders), turns=1)
    assert seen[:3] == ["work", "investment", 3]


def test_orders_after_the_one_that_ends_a_stage_are_not_drawn():
    bot = Scripted(lambda view: [do.Gather(), do.GiveUp()] if view.colony.stage == "work" else [])
    assert do.GiveUp() not in commands_of(bot)


def test_a_question_that_follows_another_is_put_to_the_bot_too():
    asked = []

    def orders(view):
        asked.extend([view.colony.turn] if view.choice else [])
        return Steward().orders(view)

    given = commands_of(Scripted(orders), load_rules("frontier"), turns=26)
    assert len(asked) > len(set(asked))
    assert len(asked) == len([each for each in given if isinstance(each, do.Choose)])


def endless(view):
    while True:
        yield do.WantSkill("mining")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        (lambda view: [do.SetJobs({"hunter": 3, "builder": 0})], r"no places \(hunter, needs 3"),
        (lambda view: [do.Build("inn")], "wrong stage"),
        (lambda view: ["build an inn"], "not a player's command"),
        (lambda view: [SetStores({"thalers": 999})], "not a player's command"),
        (lambda view: [do.SetJobs({"hunter": "two"})], "which failed"),
        (lambda view: 1 / 0, "raised ZeroDivisionError"),
        (endless, "never went on"),
    ],
)
def test_a_fault_names_the_bot_the_turn_and_the_cause(orders, cause):
    with pytest.raises(BotError, match=rf"bot Scripted, on turn 1 \(work\).*{cause}"):
        commands_of(Scripted(orders))


def test_a_view_holds_only_the_rules_and_the_public_state():
    views = []
    commands_of(Scripted(views.append), seed="a secret seed")
    assert View.__slots__ == ("_passed", "colony", "rules")
    assert all("a secret seed" not in repr((each.colony, each.rules)) for each in views)


def test_an_order_that_was_allowed_once_is_checked_again_when_the_colony_has_changed():
    def orders(view):
        order = do.Build("smithy")
        if view.colony.stage == "investment" and view.check(order) is None:
            yield from (order, order)

    with pytest.raises(BotError, match="at limit"):
        commands_of(Scripted(orders))


def test_rules_with_no_charter_are_played_for_three_years():
    *_, (_, done) = play_out(TABLETOP, bot_named("steward"), "1")
    assert (done.state.turn, done.state.ending) == (40, None)


def test_random_plays_each_game_its_own_way_however_often_it_is_used():
    bot = bot_named("random")
    first, other, again = (commands_of(bot, seed=seed, turns=3) for seed in "121")
    assert first == again != other


def test_every_bot_plays_the_same_game_in_any_process():
    script = (
        "from ploughshare.bots import *; from ploughshare.rules import shipped\n"
        f"for name in {QUICK_BOTS}:\n"
        "    print([c for c, _ in play_out(shipped('charter'), bot_named(name), '7')])"
    )
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | hashing)
        for hashing in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"})
    )
    assert one == other
    assert len(set(one.splitlines())) == len(QUICK_BOTS)


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(
        "class Idler:\n    def orders(self, view): return []\n"
        "class Mute: pass\n"
        "class Needy:\n    def __init__(self, cake): pass\n"
    )
    (tmp_path / "broken_bots.py").write_text("class (")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


def test_a_users_bot_is_found_in_the_working_folder(own_bots):
    assert commands_of(bot_named("own_bots:Idler"))[0] == do.Gather()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("stewart", "did you mean `steward`"),
        ("own_bots:", "module:Class"),
        ("no_such_bots:Idler", "`no_such_bots` cannot be imported"),
        ("broken_bots:Idler", "invalid syntax"),
        ("own_bots:Missing", "has no `Missing`"),
        ("own_bots:Mute", "no method `orders"),
        ("own_bots:Needy", "cake"),
    ],
)
def test_a_bot_that_cannot_be_had_is_refused_with_the_cause(own_bots, name, cause):
    with pytest.raises(BotError, match=cause):
        bot_named(name)


def test_a_misspelt_restriction_is_an_error():
    with pytest.raises(BotError, match="did you mean `building:inn`"):
        commands_of(Steward(forbidden=["building:in"]))


def test_a_game_beside_another_shares_its_moves_until_they_part_and_is_the_same_game():
    def moves(bot, **more):
        return list(play_out(CHARTER, bot, "1", 8, **more))

    usual, alone = moves(Steward()), moves(Steward(spear_share=1))
    beside = moves(Steward(spear_share=1), beside=usual)
    assert beside == alone
    shared = [one[1] is other[1] for one, other in zip(usual, beside, strict=False)]
    parting = next(at for at, move in enumerate(alone) if move[0] != usual[at][0])
    assert parting > 0
    assert shared == [at < parting for at in range(len(shared))]

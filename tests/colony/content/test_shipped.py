"""The shipped sets that are made of content: `norse`, and the `fortunes` pack."""

import pytest
from msgspec.structs import replace

from ploughshare.colony import commands as do
from ploughshare.colony import engine
from ploughshare.colony.events import Happened
from ploughshare.colony.referee.commands import BringOn
from ploughshare.colony.state.colony import Stores
from ploughshare.core.fate import Fate
from ploughshare.rules import load_rules, shipped
from tests.support.game import Game

RULES = load_rules("norse+fortunes")
ADDED = [key for key in RULES.events if key not in shipped("charter").events]


def test_the_norse_have_their_own_word_for_everything():
    norse, charter = shipped("norse"), shipped("charter")
    assert set(norse.words) == set(charter.nouns)
    assert all(norse.buildings[key].name != each.name for key, each in charter.buildings.items())


@pytest.mark.parametrize(
    ("stack", "base"), [("tabletop-events", "tabletop"), ("gentle+fortunes", "gentle")]
)
def test_the_pack_adds_its_records_and_changes_no_rule(stack, base):
    stacked, plain = load_rules(stack), shipped(base)
    added = ("name", "extends", "events", "statuses", "traits", "tables")
    assert replace(stacked, **{key: getattr(plain, key) for key in added}) == plain
    assert stacked.events.items() > plain.events.items()


@pytest.mark.parametrize("key", ADDED)
def test_an_event_is_short_and_each_answer_to_it_can_be_given(key):
    event = RULES.events[key]
    assert 0 < len(event.text.split()) < 90
    game = Game(rules=RULES).edit(1, job="walrus_hunter").edit(2, job="lumberjack")
    game.edit(3, job="field", age=40, traits=("drilled", "battle_tried"))
    game.set(stores=Stores(50, 50, thalers=9, trinkets=9, tools=9, others={"ivory": 2}))
    come = engine.step(RULES, game.colony, BringOn("events", key), Fate(key))
    assert [each.event for each in come.events if isinstance(each, Happened)] == [key]
    for choice in event.choices:
        answered = engine.step(RULES, come.state, do.Choose(choice.key), Fate(key))
        assert answered.state.stage == "work"

"""Rank 0 holds each part of the game back until its lesson has been told."""

import pytest

from ploughshare.bots import Steward, play_out
from ploughshare.colony.content.facts import holds
from ploughshare.colony.events import Happened
from ploughshare.colony.founding import found
from ploughshare.core.fate import Fate
from ploughshare.rules import shipped
from ploughshare.story.advice.tasks import first_tasks

RULES = shipped("frontier+granary+valley+rank-0")
OPEN = {
    "lesson_shields": lambda colony: holds(RULES, colony, RULES.recipes["shields"].when),
    "lesson_events": lambda colony: holds(RULES, colony, RULES.deck.when),
    "lesson_charcoal": lambda colony: holds(RULES, colony, RULES.buildings["kiln"].when),
    "lesson_rumours": lambda colony: len(colony.rumours.names) > 1,
    "lesson_hired": lambda colony: holds(RULES, colony, RULES.trade.deals["engage"].when),
}


def test_the_steward_waits_for_a_kiln_under_a_charter_that_adds_no_work():
    *_, (_, done) = play_out(shipped("frontier+refuge+fort+rank-0"), Steward(), "1", 11)
    assert (done.state.turn, done.state.town.counts.get("kiln")) == (12, None)


@pytest.mark.parametrize(("charter", "first"), [("granary", "Granary"), ("port", "Sawmill")])
def test_the_first_tasks_lead_to_the_charters_own_building_and_leave_barter_to_last(charter, first):
    rules = shipped(f"frontier+{charter}+valley+rank-0")
    begun = found(rules, Fate("1"))
    tasks = [each.text for each in first_tasks(rules, begun.state, begun.events)]
    assert (f"Lay out a {first}" in tasks, "Lay out a Kiln" in tasks) == (True, False)
    assert tasks[-1].startswith("Barter")


@pytest.mark.parametrize("seed", "12")
def test_each_part_opens_in_the_moon_after_its_lesson(seed):
    told, opened, turn = {}, {}, 1
    for _, done in play_out(RULES, Steward(), seed, 18):
        for event in done.events:
            if isinstance(event, Happened) and event.event.startswith("lesson_"):
                assert told.setdefault(event.event, turn) == turn
        turn = done.state.turn
        opened = {key: turn for key, is_open in OPEN.items() if is_open(done.state)} | opened
    assert opened == {key: told[key] + 1 for key in OPEN}
    assert len(set(told.values())) == len([e for e in RULES.events if e.startswith("lesson_")])

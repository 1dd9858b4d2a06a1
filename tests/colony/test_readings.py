"""What a state hands on to the next must be what the next would work out for itself."""

import pytest
from msgspec.structs import replace

from ploughshare.bots import Steward, play_out
from ploughshare.colony.state.people import People, Settler
from ploughshare.rules import load_rules


@pytest.mark.parametrize("rules", ["charter", "frontier"])
def test_readings_that_are_handed_on_are_those_worked_out_afresh(rules):
    for _, done in play_out(load_rules(rules), Steward(), "readings", 20):
        people, land = done.state.people, done.state.land
        for name in ("crews", "counts", "bearers", "by_id"):
            assert getattr(people, name) == getattr(replace(people), name)
        for name in ("open_ground", "frontier", "deposits"):
            assert getattr(land, name) == getattr(replace(land), name)
    assert len(land.areas) > 6
    assert any(each.arrived for each in people.settlers)


def test_a_newcomer_who_has_a_job_or_is_sick_is_not_counted_idle():
    people = People((Settler(1, "Ann", "Holt", 20),))
    come = [
        Settler(2, "Bo", "Lind", 30, job="hunter"),
        Settler(3, "Cy", "Lind", 9, condition="sick"),
    ]
    counts = people.joined_by(come).counts
    assert (counts["idle"], counts["hunter"]) == (1, 1)

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.review.habits import Other, best_decisions, faults
from ploughshare.review.options import Option


def forge(turn, trend="forge arms", number=1):
    return Other(turn, turn, number, Option(Alternative("forge", "steward"), True, trend))


def turns(cases):
    return [[each.turn for each in case.others] for case in cases]


def test_small_faults_of_one_trend_are_one_case_that_outweighs_a_larger_single_one():
    gains = {forge(turn): 0.02 for turn in range(3, 8)} | {forge(20): 0.06}
    assert turns(faults(gains, "chance")) == [[3, 4, 5, 6, 7], [20]]


def test_a_habit_does_not_trail_off_into_moons_that_cost_nothing():
    gains = {forge(1): 0.001, forge(2): 0.05, forge(3): -0.002, forge(4): 0.05, forge(5): 0.002}
    assert turns(faults(gains, "chance")) == [[2, 3, 4]]


def test_opposite_faults_are_no_habit():
    gains = {forge(1): 0.05, forge(2, "forge ploughs"): 0.04}
    assert turns(faults(gains, "chance")) == [[1], [2]]


def test_one_decision_is_blamed_once():
    gains = {forge(1): 0.05, forge(1, "forge other", 2): 0.07}
    assert [case.others[0].number for case in faults(gains, "chance")] == [2]


def test_a_decision_is_praised_only_if_every_other_way_was_worse():
    gains = {forge(1): -0.3, forge(1, number=2): 0.01, forge(2): -0.3, forge(2, number=2): -0.1}
    (best,) = best_decisions(gains, "chance")
    assert best.others == (forge(2, number=2),)

"""The arithmetic, against other ways of getting the same numbers."""

import numpy as np
import pytest
from scipy import stats

from ploughshare.playtest.results import estimates
from ploughshare.playtest.results.estimates import Contrast

ONE, OTHER = [1.0, 2.5, 0.5, 2.0, 3.0, 1.5, 2.0], [0.0, -1.0, 1.5, 0.5]


def test_a_mean_has_students_interval():
    expected = stats.ttest_1samp(ONE, 0).confidence_interval()
    assert estimates.mean(ONE).interval == pytest.approx(tuple(expected))


def test_between_testers_is_welchs_interval():
    expected = stats.ttest_ind(ONE, OTHER, equal_var=False).confidence_interval()
    assert estimates.between(ONE, OTHER).difference.interval == pytest.approx(tuple(expected))


def test_a_crossover_is_the_regression_of_differences_on_order():
    fit = stats.linregress([-1] * len(ONE) + [1] * len(OTHER), ONE + OTHER)
    reach = stats.t.ppf(0.975, len(ONE + OTHER) - 2) * fit.intercept_stderr
    found = estimates.crossover(ONE, OTHER)
    assert found.difference.interval == pytest.approx(
        (fit.intercept - reach, fit.intercept + reach)
    )
    assert found.order_effect.value == pytest.approx(fit.slope)


def test_with_one_order_alone_the_variant_cannot_be_told_from_the_order():
    assert estimates.crossover(ONE, []).difference is None


def test_a_few_who_agree_are_not_certainty():
    assert estimates.mean([5, 5, 5]).interval is None
    low, high = estimates.crossover(
        [1, 1], [1], 0.05, estimates.ROUNDING_SPREAD
    ).difference.interval
    assert low < 0 < high


def test_nobody_in_ten_leaves_room_for_three_in_ten():
    assert estimates.share(0, 10).interval == pytest.approx((0, 1 - 0.025**0.1))


@pytest.mark.parametrize(("spread", "size"), [(1, 17), (1.25, 26), (2, 64)])
def test_group_sizes_are_the_textbooks(spread, size):
    assert estimates.group_needed(Contrast(False, (0, 0)), assumed=spread) == size
    assert estimates.group_needed(Contrast(False, (0, 0)), worth=2, assumed=2 * spread) == size


def test_the_testers_asked_for_find_one_point_four_times_in_five():
    size, dice = estimates.group_needed(Contrast(True, (0, 0))), np.random.default_rng(1)
    studies = dice.normal(1, estimates.ASSUMED_SPREAD, (1500, 2, size)).tolist()
    found = [estimates.crossover(*groups).difference.interval[0] > 0 for groups in studies]
    assert np.mean(found) == pytest.approx(0.8, abs=0.035)

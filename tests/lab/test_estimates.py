import pytest
from scipy import stats

from ploughshare.lab.estimates import Contrast, Sample, share


def sample(values):
    made = Sample()
    for value in values:
        made.add(value)
    return made


@pytest.mark.parametrize(("count", "among"), [(0, 20), (1, 1), (7, 30), (650, 1000)])
def test_a_share_has_wilsons_interval(count, among):
    expected = stats.binomtest(count, among).proportion_ci(method="wilson")
    assert share(count, among)[1:] == pytest.approx(tuple(expected))


def test_a_mean_has_students_interval():
    values = [3, -8, 40, 12, 0, 0, 19]
    expected = stats.ttest_1samp(values, 0)
    assert sample(values).t == pytest.approx(expected.statistic)
    assert sample(values).estimate(0.99)[1:] == pytest.approx(expected.confidence_interval(0.99))


def test_too_few_games_prove_nothing():
    assert not sample([500]).estimate().is_clear_of_zero
    assert not Contrast(wins=sample([1, 1])).win_rate().is_clear_of_zero
    assert Contrast(wins=sample([0] * 30)).win_rate().high > 0
    assert Contrast(wins=sample([1] * 9 + [0] * 21)).win_rate().is_clear_of_zero

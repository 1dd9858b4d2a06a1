"""Axes and marks, read back from the drawing."""

import re
from xml.etree import ElementTree

import pytest

from ploughshare.reports import lab_charts
from ploughshare.reports.charts import Axis, Chart, numbers


@pytest.mark.parametrize(
    ("values", "options", "labels"),
    [
        ([0, 47], {}, "0 10 20 30 40 50"),
        ([0.1, 0.3], {}, "0.1 0.15 0.2 0.25 0.3"),
        ([-90, 1280], {}, "−500 0 500 1,000 1,500"),
        ([0, 2], {"whole": True}, "0 1 2"),
        ([0, 0], {"whole": True}, "0 1"),
        ([1, 39], {"margin": 0}, "10 20 30"),
    ],
)
def test_ticks_are_round_numbers(values, options, labels):
    assert " ".join(numbers(values, **options).ticks.values()) == labels


def test_a_mark_lies_where_its_values_say():
    chart = Chart(Axis(1, 100, {}, log=True), Axis(0, 10, {}, margin=10), 200, 120)
    chart.spot((10, 2.5), "red")
    spot = ElementTree.fromstring(chart.svg()).find("{*}circle")
    assert spot.get("transform") == "translate(100.0 85.0)"


@pytest.mark.parametrize("reach", [0, float("inf")])
def test_an_interval_with_no_width_or_no_ends_is_still_drawn(reach):
    drawn = lab_charts.by_label({"only": (7, 7 - reach, 7 + reach)}, "Rules", "Score")
    assert 'aria-label="only: 7"' in drawn
    assert not re.search(r"\b(nan|inf)\b", drawn)

"""The lab's and the playtests' charts. An estimate is a value with the two ends of its interval."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import isfinite

from markupsafe import Markup

from ploughshare.reports.charts import (
    DASHES,
    WASHES,
    Axis,
    Chart,
    figure,
    names,
    numbers,
    percent,
    rows,
)

_Estimate = tuple[float, float, float]
_WIDTH, _HEIGHT = 330, 190


def curve(rates: Mapping[float, _Estimate], across: str, up: str) -> Markup:
    """A rate against a share."""
    placed = [(share, percent(share), rate) for share, rate in sorted(rates.items())]
    return _estimates(placed, numbers([0, *rates], across, write=percent), up, shares=True)


def by_label(
    estimates: Mapping[str, _Estimate], across: str, up: str, *, shares: bool = False
) -> Markup:
    placed = [(at, label, each) for at, (label, each) in enumerate(estimates.items())]
    return _estimates(placed, names(list(estimates), across), up, shares=shares)


def lines(series: Mapping[str, Mapping[int, float]], *, shares: bool = False) -> Markup:
    """Each series by turn. Dashes tell them apart where colour cannot."""
    turns = [turn for each in series.values() for turn in each]
    means = [mean for each in series.values() for mean in each.values()]
    up = numbers([0, *means], write=percent if shares else figure)
    chart = Chart(numbers(turns, "Turn", whole=True, margin=0), up, _WIDTH, _HEIGHT)
    for (name, values), wash, dash in zip(series.items(), cycle(WASHES), cycle(DASHES)):
        chart.line(sorted(values.items()), wash, dash=dash, key=name)
    return chart.svg()


def bars(amounts: Mapping[str, float], across: str) -> Markup:
    x = numbers([0, *amounts.values()], across)
    chart = Chart(x, rows(list(amounts)), 220, 24 * len(amounts))
    for row, amount in enumerate(amounts.values()):
        chart.line([(0, row), (amount, row)], WASHES[0], width=20)
        chart.note((amount, row), figure(round(amount, 2)), (4, 4))
    return chart.svg(right=40)


def ratings(
    questions: Mapping[str, Mapping[str, _Estimate]], variants: Sequence[str], scale: range
) -> Markup:
    """Under each question, a row for each variant."""
    labels = [label for _ in questions for label in ("", *variants)]
    across = Axis(scale[0], scale[-1], {point: str(point) for point in scale})
    chart = Chart(across, rows(labels), 280, 21 * len(labels))
    for nth, (question, answers) in enumerate(questions.items()):
        top = nth * (len(variants) + 1)
        chart.note((scale[0], top), question, (4, 6), font_style="italic")
        for row, (name, wash) in enumerate(zip(variants, cycle(WASHES)), top + 1):
            if name in answers:
                value, *ends = answers[name]
                chart.line([(min(max(end, scale[0]), scale[-1]), row) for end in ends], wash)
                chart.spot((value, row), wash, 5, label=f"{question}, {name}: {value:.2f}")
    return chart.svg()


def _estimates(
    placed: Sequence[tuple[float, str, _Estimate]], x: Axis, up: str, shares: bool
) -> Markup:
    ends = [end for *_, estimate in placed for end in estimate if isfinite(end)]
    y = numbers([0, 1], up, write=percent) if shares else numbers(ends, up)
    chart = Chart(x, y, _WIDTH, _HEIGHT)
    chart.line([(at, value) for at, _, (value, *_) in placed], WASHES[0])
    for at, label, (value, low, high) in placed:
        # One game's interval has no ends.
        span = [(at, max(low, y.low)), (at, min(high, y.high))]
        chart.line(span, WASHES[0], width=5, opacity=0.35)
        said = (percent if shares else figure)(round(value, 3))
        chart.spot((at, value), WASHES[0], 4, label=f"{label}: {said}")
    return chart.svg()

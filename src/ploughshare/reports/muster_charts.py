"""The charts of The Muster's verdict. Each is narrow enough to be read on a telephone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import pi, sqrt

from markupsafe import Markup

from ploughshare.muster.frontier import Frontier
from ploughshare.muster.hindsight import Judgement
from ploughshare.muster.odds import Outcome, Prospect
from ploughshare.muster.record import Record
from ploughshare.muster.verdict import Verdict
from ploughshare.reports.charts import DASHES, WASHES, Axis, Chart, Point, figure, numbers
from ploughshare.story.muster.figures import arm, span

RED, BLUE, GREEN = WASHES[:3]
_WIDTH, _HEIGHT = 300, 250
_LINE = Fraction(1, 16)
"""The share of a chart's height that a line of text needs."""
_PRICE_TICKS = [digit * 10.0**power for power in range(-3, 4) for digit in (1, 3)]
_MOST_SPOTS = 24
"""Along one side of a spread. Past it, neighbouring outcomes share a spot."""


def frontier_chart(verdict: Verdict, marked: Mapping[str, Prospect]) -> Markup:
    """`marked` plans are drawn as diamonds, each with its short label."""
    counted = [(span(verdict.defenders(rung.plan)), rung.prospect) for rung in verdict.rungs]
    everything = [*marked.values(), *(prospect for _, prospect in counted)]
    titles = "Settlers lost, on average", "Harvest, on average"
    chart = _with_edge(verdict.rungs, [_point(each) for each in everything], *titles)
    for prospect in marked.values():
        chart.spot(_point(prospect), BLUE, 4, shape="diamond")
    for prospect, labels in _crowds(marked.items(), everything, Fraction(1, 16)).items():
        chart.note(_point(prospect), ", ".join(labels), (7, 16), font_weight="bold")
    room = Fraction(max(len(label) for label, _ in counted) + 1, 40)
    for prospect, labels in _crowds(reversed(counted), everything, room).items():
        chart.note(_point(prospect), labels[0].replace(" to ", "–"), (-6, -5), font_size=12)
    return chart.svg()


def _crowds(
    labelled: Iterable[tuple[str, Prospect]], everything: Sequence[Prospect], room: Fraction
) -> dict[Prospect, list[str]]:
    """Labels that would be written over each other, gathered at the first of them.

    `room` is the share of the chart's width that a label needs.
    """
    lost, harvest = [each.lost for each in everything], [each.harvest for each in everything]
    across, up = room * (max(lost) - min(lost)), _LINE * (max(harvest) - min(harvest))

    def near(a: Prospect, b: Prospect) -> bool:
        return abs(a.lost - b.lost) <= across and abs(a.harvest - b.harvest) <= up

    crowds: dict[Prospect, list[str]] = {}
    for label, prospect in labelled:
        home = next((first for first in crowds if near(first, prospect)), prospect)
        crowds.setdefault(home, []).append(label)
    return crowds


def season_chart(judged: Judgement, result: Record) -> Markup:
    planned, fell = _point(judged.prospect), (result.lost, float(result.harvest))
    chart = _with_edge(judged.rungs, [planned, fell], "Settlers lost", "Harvest")
    chart.line([planned, fell], BLUE, width=1, dash="2 3")
    chart.spot(planned, BLUE, 4.5, shape="diamond", key="Your plan, on average")
    chart.spot(fell, GREEN, 6, shape="square", key="Your record")
    return chart.svg()


def price_chart(verdict: Verdict) -> Markup:
    """Steps of spears against price. Dearer prices than the last tick are left to the table."""
    rungs, dates = verdict.rungs, list(verdict.odds.date_ways)
    bends = [float(price) for price in (*(rung.above for rung in rungs), verdict.life) if price]
    low = min(max(min(bends, default=1) / 2, _PRICE_TICKS[0]), 1)
    high = max(min(max(bends, default=1) * 2, _PRICE_TICKS[-1]), 3)
    starts = [
        (max(float(r.above), low), verdict.defenders(r.plan)) for r in rungs if r.above < high
    ]
    steps = [*starts, (high, starts[-1][1])]
    series = {f"raid on turn {dates[0]}": 0}
    if any(counts[0] != counts[-1] for _, counts in steps):
        series[f"raid on turn {dates[-1]}"] = -1
    ticks = {tick: figure(tick) for tick in _PRICE_TICKS if low <= tick <= high}
    price = Axis(low, high, ticks, "The price of a life, in Harvest", log=True)
    drawn = [counts[which] for _, counts in steps for which in series.values()]
    up = numbers([0, *drawn], f"The best number of {arm(verdict.rules)}s", whole=True)
    chart = Chart(price, up, _WIDTH, _HEIGHT)
    if low <= (life := float(verdict.life)) <= high:
        chart.line([(life, up.low), (life, up.high)], GREEN, width=1.5, dash="2 3")
    for (when, which), wash, dash in zip(series.items(), WASHES, DASHES, strict=False):
        stairs = [(x, counts[which]) for (a, counts), (b, _) in pairwise(steps) for x in (a, b)]
        chart.line(stairs, wash, dash=dash, key=when if len(series) > 1 else "")
    return chart.svg()


def spread_charts(spreads: Sequence[Sequence[Outcome]]) -> list[Markup]:
    """One small chart for each plan, all to the same scales."""
    most_lost = max(1, *(each.lost for spread in spreads for each in spread))
    most_harvest = max(Fraction(1), *(each.harvest for spread in spreads for each in spread))
    return [_spread_chart(spread, most_lost, most_harvest) for spread in spreads]


def _spread_chart(spread: Sequence[Outcome], most_lost: int, most_harvest: Fraction) -> Markup:
    across, up = -(-most_lost // _MOST_SPOTS), most_harvest / _MOST_SPOTS
    up = Fraction(max(1, int(up))) if up > Fraction(1, 2) else up
    spots: defaultdict[tuple[int, Fraction], Fraction] = defaultdict(Fraction)
    for each in spread:
        # Rounded up, so that a loss is never drawn as a hold.
        spot = -(-each.lost // across) * across, round(each.harvest / up) * up
        spots[spot] += each.chance
    x = numbers([0, most_lost], "Settlers lost", whole=True, margin=18)
    chart = Chart(x, numbers([0, float(most_harvest)], "Harvest", margin=14), 185, 140)
    for (lost, harvest), chance in spots.items():
        radius = sqrt((3 + 700 * chance) / pi)
        chart.spot((lost, float(harvest)), RED if lost else GREEN, radius, opacity=0.75)
    return chart.svg()


def _with_edge(rungs: Frontier, others: Sequence[Point], across: str, up: str) -> Chart:
    """The margins make room for labels."""
    edge = sorted(_point(rung.prospect) for rung in rungs)
    lost, harvest = zip(*edge, *others, strict=True)
    x, y = numbers([0, *lost], across, margin=42), numbers(harvest, up, margin=22)
    chart = Chart(x, y, _WIDTH, _HEIGHT)
    chart.line(edge, RED, width=1.5)
    for point in edge:
        chart.spot(point, RED)
    return chart


def _point(prospect: Prospect) -> Point:
    return float(prospect.lost), float(prospect.harvest)

"""The charts of The Muster's verdict. Each is narrow enough to be read on a telephone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import altair as alt
from markupsafe import Markup

from ploughshare.muster.frontier import Frontier
from ploughshare.muster.hindsight import Judgement
from ploughshare.muster.odds import Outcome, Prospect
from ploughshare.muster.record import Record
from ploughshare.muster.verdict import Verdict
from ploughshare.reports.charts import WASHES, svg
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
    letters = [
        _point(prospect) | {"label": ", ".join(labels)}
        for prospect, labels in _crowds(marked.items(), everything, Fraction(1, 16)).items()
    ]
    room = Fraction(max(len(label) for label, _ in counted) + 1, 40)
    numbers = [
        _point(prospect) | {"label": labels[0].replace(" to ", "–")}
        for prospect, labels in _crowds(reversed(counted), everything, room).items()
    ]
    place = _place("Settlers lost, on average", "Harvest, on average")
    diamonds = _chart([_point(prospect) for prospect in marked.values()]).encode(**place)
    return svg(
        alt.layer(
            *_edge(verdict.rungs, place),
            diamonds.mark_point(shape="diamond", color=BLUE, size=110, opacity=1),
            _chart(letters)
            .mark_text(dx=7, dy=11, align="left", fontWeight="bold")
            .encode(**place, text="label:N"),
            _chart(numbers)
            .mark_text(dx=-6, dy=-8, align="right", fontSize=12)
            .encode(**place, text="label:N"),
        ).properties(width=_WIDTH, height=_HEIGHT)
    )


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
    place = _place("Settlers lost", "Harvest")
    planned = _point(judged.prospect)
    fell = {"lost": result.lost, "harvest": float(result.harvest)}
    ends = [planned | {"what": "Your plan, on average"}, fell | {"what": "Your record"}]
    return svg(
        alt.layer(
            *_edge(judged.rungs, place),
            _chart(ends).mark_line(color=BLUE, strokeDash=[2, 3], strokeWidth=1).encode(**place),
            _chart(ends)
            .mark_point(size=150, opacity=1, strokeWidth=2)
            .encode(
                **place,
                shape=alt.Shape("what:N", title=None).scale(range=["diamond", "square"]),
                color=alt.Color("what:N", title=None).scale(range=[BLUE, GREEN]),
            ),
        ).properties(width=_WIDTH, height=_HEIGHT)
    )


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
    rows = [
        {"price": price, "count": counts[which], "when": when, "step": step}
        for when, which in series.items()
        for step, (price, counts) in enumerate(steps)
    ]
    ticks = [tick for tick in _PRICE_TICKS if low <= tick <= high]
    price = (
        alt.X("price:Q", title="The price of a life, in Harvest")
        .scale(type="log", domain=[low, high], nice=False)
        .axis(values=ticks, format=",~f")
    )
    count = alt.Y("count:Q", title=f"The best number of {arm(verdict.rules)}s")
    key = alt.Legend(orient="bottom-right") if len(series) > 1 else None
    lines = (
        _chart(rows)
        .mark_line(interpolate="step-after", strokeWidth=2)
        .encode(
            x=price,
            y=count.axis(tickMinStep=1, format="d"),
            color=alt.Color("when:N", title=None, sort=list(series), legend=key),
            strokeDash=alt.StrokeDash("when:N", sort=list(series), legend=None),
            order="step:Q",
        )
    )
    chosen = _chart([{"price": float(verdict.life)}] if low <= verdict.life <= high else [])
    rule = chosen.mark_rule(color=GREEN, strokeDash=[2, 3], strokeWidth=1.5).encode(x=price)
    return svg(alt.layer(rule, lines).properties(width=_WIDTH, height=_HEIGHT))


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
    rows = [
        {"lost": lost, "harvest": float(harvest), "chance": float(chance)}
        | {"wash": RED if lost else GREEN}
        for (lost, harvest), chance in spots.items()
    ]
    chart = _chart(rows).mark_circle(opacity=0.75)
    return svg(
        chart.encode(
            x=alt.X("lost:Q", title="Settlers lost")
            .scale(domain=[0, most_lost], padding=18, nice=False)
            .axis(tickMinStep=1, tickCount=5, format="d"),
            y=alt.Y("harvest:Q", title="Harvest")
            .scale(domain=[0, float(most_harvest)], padding=12, nice=False)
            .axis(tickCount=4),
            size=alt.Size("chance:Q", legend=None).scale(domain=[0, 1], range=[3, 900]),
            color=alt.Color("wash:N", scale=None),
        ).properties(width=185, height=140)
    )


def _place(across: str, up: str) -> dict[str, Any]:
    # The padding makes room for labels, but nobody loses fewer than no settlers.
    unless_negative = "datum.value < 0 ? '' : datum.label"
    return {
        "x": alt.X("lost:Q", title=across)
        .scale(padding=42, nice=False)
        .axis(tickCount=7, labelExpr=unless_negative),
        "y": alt.Y("harvest:Q", title=up).scale(zero=False, padding=22, nice=False),
    }


def _edge(rungs: Frontier, place: dict[str, Any]) -> tuple[alt.Chart, alt.Chart]:
    edge = _chart([_point(rung.prospect) for rung in rungs]).encode(**place)
    return edge.mark_line(color=RED, strokeWidth=1.5), edge.mark_circle(color=RED, opacity=1)


def _point(prospect: Prospect) -> dict[str, Any]:
    return {"lost": float(prospect.lost), "harvest": float(prospect.harvest)}


def _chart(rows: list[dict[str, Any]]) -> alt.Chart:
    return alt.Chart({"values": rows})

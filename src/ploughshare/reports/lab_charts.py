"""The balance lab's charts. An estimate is a value with the two ends of its interval."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ploughshare.reports.charts import WASHES, svg

if TYPE_CHECKING:
    import altair

_Estimate = tuple[float, float, float]
_WIDTH, _HEIGHT = 330, 190


def curve(rates: Mapping[float, _Estimate], across: str, up: str) -> Markup:
    """A rate against a share."""
    import altair as alt

    x = alt.X("at:Q", title=across, axis=alt.Axis(format="%", tickCount=5))
    return _estimates(rates, x, up, shares=True)


def by_label(
    estimates: Mapping[str, _Estimate], across: str, up: str, *, shares: bool = False
) -> Markup:
    import altair as alt

    crowded = len(estimates) * max(map(len, estimates), default=0) > 40
    x = alt.X("at:O", title=across, sort=None, axis=alt.Axis(labelAngle=-40 if crowded else 0))
    return _estimates(estimates, x, up, shares=shares)


def lines(series: Mapping[str, Mapping[int, float]], *, shares: bool = False) -> Markup:
    """Each series by turn. Dashes tell them apart where colour cannot."""
    import altair as alt

    rows = [
        {"Turn": turn, "of": name, "Mean": round(value, 3)}
        for name, values in series.items()
        for turn, value in values.items()
    ]
    legend = alt.Legend(title=None, symbolType="stroke", symbolSize=500, symbolStrokeWidth=2)
    order = alt.Scale(domain=list(series))
    chart = _chart(rows).mark_line(aria=False)
    return svg(
        chart.encode(
            alt.X("Turn:Q", scale=alt.Scale(nice=False), axis=alt.Axis(tickMinStep=1)),
            alt.Y("Mean:Q", title=None, axis=alt.Axis(format="~%" if shares else "~r")),
            alt.Color("of:N", scale=order, legend=legend),
            alt.StrokeDash("of:N", scale=order, legend=legend),
        )
    )


def bars(amounts: Mapping[str, float], across: str) -> Markup:
    import altair as alt

    rows = [{"of": name, "amount": round(amount, 2)} for name, amount in amounts.items()]
    chart = _chart(rows).encode(
        alt.X("amount:Q", title=across, axis=alt.Axis(tickCount=5)),
        alt.Y("of:N", title=None, sort=None),
    )
    figures = chart.mark_text(align="left", dx=4, aria=False).encode(text="amount:Q")
    return svg((chart.mark_bar() + figures).properties(width=220, height=24 * len(rows)))


def _chart(rows: list[dict[str, Any]]) -> "altair.Chart":
    import altair as alt

    return alt.Chart({"values": rows}, width=_WIDTH, height=_HEIGHT)


def _estimates(estimates: Mapping[Any, _Estimate], x: "altair.X", up: str, shares: bool) -> Markup:
    import altair as alt

    rows = [
        {"at": at, "value": value, "low": low, "high": high}
        for at, (value, low, high) in estimates.items()
    ]
    scale = alt.Scale(domain=[0, 1]) if shares else alt.Scale(zero=False)
    axis = alt.Axis(format="%" if shares else "~r", tickCount=5)
    chart = _chart(rows).encode(x)
    value = alt.Y("value:Q", title=up, scale=scale, axis=axis)
    return svg(
        chart.mark_rule(color=WASHES[0], strokeWidth=5, opacity=0.35, aria=False).encode(
            y="low:Q", y2="high:Q"
        )
        + chart.mark_line(aria=False).encode(value)
        + chart.mark_circle(size=60, opacity=1).encode(value)
    )

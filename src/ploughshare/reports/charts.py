"""Altair charts as inline SVG, in the game's ink and washes."""

from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    import altair

WASHES = ("#b4482f", "#3f7ca0", "#5f8a3c", "#b98a1e", "#8566a8", "#857660")
"""Each can be seen on paper and by lamplight."""

_FACE = "Palatino Linotype, Palatino, Georgia, Liberation Serif, serif"
# Text takes the page's colour, so that one drawing serves both themes.
_TEXT = {
    "labelColor": "currentColor",
    "titleColor": "currentColor",
    "labelFontSize": 13,
    "titleFontSize": 13,
    "titleFontStyle": "italic",
    "titleFontWeight": "normal",
}
_STYLE = {
    "background": "transparent",
    "font": _FACE,
    "view": {"stroke": None},
    "mark": {"color": WASHES[0]},
    "text": {"color": "currentColor", "fontSize": 13},
    "range": {"category": list(WASHES)},
    "axis": {**_TEXT, "gridColor": "#8576603a", "domainColor": "#857660", "tickColor": "#857660"},
    "legend": {**_TEXT, "orient": "top"},
    "header": _TEXT,
    "title": {"color": "currentColor", "fontSize": 15, "anchor": "start"},
}


def svg(chart: "altair.TopLevelMixin") -> Markup:
    """Import Altair only inside the function that makes a chart: it is slow to load."""
    import vl_convert

    spec = chart.to_dict(validate=False) | {"config": _STYLE}
    return Markup(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))

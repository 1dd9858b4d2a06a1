"""Charts as inline SVG, in the game's ink and washes. Text takes the page's colour."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Literal, NamedTuple

from markupsafe import Markup

WASHES = ("#b4482f", "#3f7ca0", "#5f8a3c", "#b98a1e", "#8566a8", "#857660")
"""Each can be seen on paper and by lamplight."""
INK = "currentColor"
DASHES = ("none", "7 3", "2 2", "7 3 2 3", "11 4", "1 4")

Point = tuple[float, float]
Shape = Literal["circle", "diamond", "square"]

_FACE = "Palatino Linotype, Palatino, Georgia, Liberation Serif, serif"
_RULED = WASHES[5]
_LETTER, _LINE = 6.6, 18
"""The room that text takes, since there is no font here to measure."""
_LONGEST_LABEL = 28


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]
    title: str = ""
    margin: float = 0
    """Pixels left clear at each end."""
    log: bool = False
    ruled: bool = True

    def place(self, value: float, length: float) -> float:
        low, high, at = (math.log(v) if self.log else v for v in (self.low, self.high, value))
        share = (at - low) / (high - low) if high != low else 0.5
        return self.margin + share * (length - 2 * self.margin)


def figure(value: float) -> str:
    return f"{value:,.10g}".replace("-", "−")


def percent(share: float) -> str:
    return f"{figure(100 * share)}%"


def numbers(
    values: Iterable[float],
    title: str = "",
    *,
    whole: bool = False,
    margin: float | None = None,
    write: Callable[[float], str] = figure,
) -> Axis:
    """With a margin it runs from the least value to the greatest; without, from tick to tick."""
    low, high = min(known := list(values) or [0]), max(known)
    rough = max((high - low or abs(high) or 1) / 6, whole)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough)
    first, last = round(low / step, 6), round(high / step, 6)
    if margin is None:
        first, last = math.floor(first), max(math.ceil(last), math.floor(first) + 1)
        low, high = first * step, last * step
    ticks = [n * step for n in range(math.ceil(first), math.floor(last) + 1)] or [low]
    return Axis(low, high, {tick: write(tick) for tick in ticks}, title, margin or 0)


def names(labels: Sequence[str], title: str = "") -> Axis:
    """The first is at 0, the next at 1, and so on."""
    cut = (s if len(s) <= _LONGEST_LABEL else f"{s[: _LONGEST_LABEL - 1]}…" for s in labels)
    return Axis(-0.5, len(labels) - 0.5, dict(zip(count(), cut)), title, ruled=False)


def rows(labels: Sequence[str]) -> Axis:
    """As `names`, from the top down."""
    axis = names(labels)
    return axis._replace(low=axis.high, high=axis.low)


class Chart:
    """Marks are placed by value, and drawn in the order that they are given."""

    def __init__(self, x: Axis, y: Axis, width: float, height: float) -> None:
        self._x, self._y, self._width, self._height = x, y, width, height
        self._marks: list[Markup] = []
        self._keys: list[tuple[str, Markup]] = []

    def line(
        self,
        points: Iterable[Point],
        wash: str,
        *,
        width: float = 2,
        dash: str = "none",
        opacity: float = 1,
        key: str = "",
    ) -> None:
        pen = {"stroke": wash, "stroke_width": width, "stroke_dasharray": dash, "opacity": opacity}
        self._marks.append(_stroke(map(self._at, points), **pen))
        if key:
            self._keys.append((key, _stroke([(0, 0), (22, 0)], **pen)))

    def spot(
        self,
        point: Point,
        wash: str,
        radius: float = 3,
        *,
        shape: Shape = "circle",
        opacity: float = 1,
        label: str = "",
        key: str = "",
    ) -> None:
        """`label` is read out, and `key` is written above the chart."""
        said = {"role": "img", "aria_label": label} if label else {}
        self._marks.append(_spot(self._at(point), wash, radius, shape, opacity=opacity, **said))
        if key:
            self._keys.append((key, _spot((14, 0), wash, radius, shape)))

    def note(self, point: Point, text: str, shift: Point, **style: object) -> None:
        x, y = self._at(point)
        anchor = "end" if shift[0] < 0 else "start"
        self._marks.append(_text(text, x + shift[0], y + shift[1], anchor, **style))

    def svg(self, *, right: float = 18) -> Markup:
        left = _room(self._y.ticks.values()) + 10 + _LINE * len(self._up_title())
        keys, top = self._legend()
        across, below, overhang = self._across()
        left = max(left, overhang)
        width, height = round(left + self._width + right), round(top + self._height + below)
        return _tag(
            "svg",
            Markup().join([*self._up(left), *across, *self._marks, *keys]),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"{-left:.0f} {-top:.0f} {width} {height}",
            font_family=_FACE,
            font_size=13,
            fill=INK,
        )

    def _at(self, point: Point) -> Point:
        x, y = self._x.place(point[0], self._width), self._y.place(point[1], self._height)
        return x, self._height - y

    def _up_title(self) -> list[str]:
        return textwrap.wrap(self._y.title, int(self._height / _LETTER * 1.2), max_lines=2)

    def _up(self, left: float) -> list[Markup]:
        drawn = [_stroke([(0, 0), (0, self._height), (self._width, self._height)], stroke=_RULED)]
        for value, label in self._y.ticks.items():
            y = self._height - self._y.place(value, self._height)
            drawn.append(_text(label, -7, y + 4, "end"))
            if self._y.ruled:
                drawn.append(_stroke([(0, y), (self._width, y)], stroke=_RULED, opacity=0.25))
        for nth, words in enumerate(self._up_title()):
            at = -self._height / 2, 13 - left + nth * _LINE
            drawn.append(_text(words, *at, "middle", font_style="italic", transform="rotate(-90)"))
        return drawn

    def _across(self) -> tuple[list[Markup], float, float]:
        """With the room that it needs below, and to the left."""
        ticks, foot, drawn = self._x.ticks, self._height + _LINE, []
        longest = _room(ticks.values())
        slanted = not self._x.ruled and longest * len(ticks) > self._width
        for value, label in ticks.items():
            x = self._x.place(value, self._width)
            slant = {"transform": f"rotate(-40 {x:.0f} {foot:.0f})"} if slanted else {}
            drawn.append(_text(label, x, foot, "end" if slanted else "middle", **slant))
            if self._x.ruled:
                drawn.append(_stroke([(x, 0), (x, self._height)], stroke=_RULED, opacity=0.25))
        foot += longest * 0.65 * slanted
        for words in textwrap.wrap(self._x.title, int(self._width / _LETTER * 1.1), max_lines=2):
            foot += _LINE
            drawn.append(_text(words, self._width / 2, foot, "middle", font_style="italic"))
        return drawn, foot - self._height + 6, longest * 0.77 * slanted

    def _legend(self) -> tuple[list[Markup], float]:
        placed: list[tuple[float, int, Markup]] = []
        x, row = 0.0, 0
        for name, sample in self._keys:
            room = 27 + _room([name])
            if x and x + room > self._width:
                x, row = 0, row + 1
            placed.append((x, row, sample + _text(name, 27, 4, "start")))
            x += room + 8
        top = 10 + _LINE * (row + 1) * bool(placed)
        return [
            _tag("g", key, transform=f"translate({x:.0f} {10 - top + row * _LINE})")
            for x, row, key in placed
        ], top


def _room(labels: Iterable[str]) -> float:
    return _LETTER * max(map(len, labels), default=0)


def _stroke(points: Iterable[Point], **pen: object) -> Markup:
    through = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return _tag("polyline", "", points=through, fill="none", stroke_linejoin="round", **pen)


def _spot(at: Point, wash: str, radius: float, shape: Shape, **more: object) -> Markup:
    place = f"translate({at[0]:.1f} {at[1]:.1f})" + " rotate(45)" * (shape == "diamond")
    if shape == "circle":
        return _tag("circle", "", r=round(radius, 1), fill=wash, transform=place, **more)
    box = {"x": -radius, "y": -radius, "width": 2 * radius, "height": 2 * radius}
    return _tag(
        "rect", "", **box, fill="none", stroke=wash, stroke_width=2, transform=place, **more
    )


def _text(text: str, x: float, y: float, anchor: str, **style: object) -> Markup:
    return _tag("text", text, x=round(x, 1), y=round(y, 1), text_anchor=anchor, **style)


def _tag(name: str, content: str, /, **attributes: object) -> Markup:
    pairs = (Markup(' {}="{}"').format(k.replace("_", "-"), v) for k, v in attributes.items())
    return Markup("<{0}{1}>{2}</{0}>").format(name, Markup().join(pairs), content)

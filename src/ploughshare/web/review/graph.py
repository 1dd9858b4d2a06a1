"""Where things lie on the review's graph.

Across, in hundredths of its width, and down, in pixels: so it fills any screen, and its words and
pictures keep their size.
"""

from itertools import count
from typing import NamedTuple

from ploughshare.review.layout import Moment
from ploughshare.review.report import Moon, Report
from ploughshare.rules import ColonyRules

_PLOT = 200
_PIN = 26
_PIN_WIDTH = 9
"""On the narrowest screen."""
_HAPPENINGS = 52
_BARS = 76
_FULL_BAR = 15
"""In points. If it fitted the greatest swing, a horn would flatten every other moon."""
_MOST_YEARS_NAMED = 4


class Span(NamedTuple):
    x: float
    width: float


class Bar(NamedTuple):
    y: float
    height: float
    gain: bool


class Column(NamedTuple):
    moon: Moon
    span: Span
    middle: float
    right: float
    y: float
    winter: bool
    luck: Bar
    judgement: Bar


class Pin(NamedTuple):
    moment: Moment
    x: float
    y: int
    foot: float
    spans: list[Span]


class Graph(NamedTuple):
    top: int
    bottom: int
    luck_line: int
    judgement_line: int
    height: int
    curve: str
    columns: list[Column]
    pins: list[Pin]
    years: list[tuple[float, str]]
    full_bar: int = _FULL_BAR


def graph(rules: ColonyRules, report: Report, moments: list[Moment]) -> Graph:
    moons, calendar = report.moons, rules.calendar
    width = 100 / len(moons)
    spans = {m.turn: Span(round(at * width, 2), round(width, 2)) for at, m in enumerate(moons)}
    middles = {turn: round(span.x + width / 2, 2) for turn, span in spans.items()}
    lanes = _lanes([(middles[min(each.turns)], middles[max(each.turns)]) for each in moments])
    top = _PIN * (max(lanes, default=-1) + 1) + 12
    bottom = top + _PLOT
    luck_line = bottom + _HAPPENINGS + _BARS // 2
    judgement_line = luck_line + _BARS

    def down(chance: float) -> float:
        return round(bottom - chance * _PLOT, 1)

    def bar(change: float, line: int) -> Bar:
        height = round(min(1, abs(change) * 100 / _FULL_BAR) * (_BARS / 2 - 3), 1)
        return Bar(round(line - height, 1) if change > 0 else line, height, change > 0)

    columns = [
        Column(
            moon,
            spans[moon.turn],
            middles[moon.turn],
            round(at * width, 2),
            down(moon.chance),
            calendar.is_winter(moon.turn),
            bar(moon.luck, luck_line),
            bar(moon.judgement, judgement_line),
        )
        for at, moon in enumerate(moons, 1)
    ]
    halfway = {m.turn: down(m.chance - (m.luck + m.judgement) / 2) for m in moons}
    pins = [
        Pin(
            each,
            middles[min(each.turns)],
            top - _PIN * lane - _PIN // 2 - 6,
            halfway[min(each.turns)],
            [spans[turn] for turn in each.turns],
        )
        for each, lane in zip(moments, lanes, strict=True)
    ]
    firsts = [moon.turn for moon in moons if calendar.moon(moon.turn) == 1]
    every = -(-len(firsts) // _MOST_YEARS_NAMED)
    years = [(spans[turn].x, f"Year {calendar.year(turn)}") for turn in firsts[::every]]
    curve = " ".join([f"0,{down(report.start)}", *(f"{c.right},{c.y}" for c in columns)])
    height = judgement_line + _BARS // 2 + 20
    return Graph(top, bottom, luck_line, judgement_line, height, curve, columns, pins, years)


def _lanes(reaches: list[tuple[float, float]]) -> list[int]:
    """For each pin, with the ribbon of its moons, the lowest row in which it touches no other."""
    lanes: list[int] = []
    for left, right in reaches:
        taken = {
            lane
            for lane, (start, end) in zip(lanes, reaches, strict=False)
            if start - right < _PIN_WIDTH and left - end < _PIN_WIDTH
        }
        lanes.append(next(lane for lane in count() if lane not in taken))
    return lanes

"""A report as the page and the command line both lay it out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ploughshare.review.report import Finding, Moon, Report
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words
from ploughshare.story.text.grammar import percent, signed, spans

CAVEAT = (
    "These are a bot’s estimates. It weighs each decision on what could be known at the time, "
    "by playing on from it with invented dice, and a better player might disagree. "
    "A point is one hundredth of the chance to win."
)
NO_FAULT = "No decision was clearly worse than the others that the bot tried."
_HORNS = {"horn_held": " (held)", "horn_lost": " (lost)", "horn_passed": " (no fight)"}
_GRADES = ((10, "a blunder"), (5, "a mistake"), (1, "a slip"))


class Split(NamedTuple):
    """In words, and rounded so that luck and judgement still add up to the change."""

    before: str
    luck: str
    judgement: str
    after: str


class Moment(NamedTuple):
    kind: Literal["fault", "afterwards", "best", "luck"]
    place: int
    """Among its kind, from 1."""
    turns: tuple[int, ...]
    when: str
    worth: str
    words: str
    setting: tuple[str, ...] = ()
    grade: str = ""

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.place}"


def stage(report: Report | None) -> str:
    if not (report and report.moons):
        return "Drawing the graph"
    return "Looking closer at what mattered" if report.weighed else "Weighing each decision"


def whole_points(start: float, moons: Sequence[Moon]) -> tuple[int, int]:
    """All the luck and all the judgement, rounded so that they still add up to the change."""
    judgement = _rounded(sum(moon.judgement for moon in moons), 100)
    return _rounded(moons[-1].chance, 100) - _rounded(start, 100) - judgement, judgement


def totals(report: Report) -> Split:
    luck, judgement = map(_whole, whole_points(report.start, report.moons))
    return Split(percent(report.start), luck, judgement, percent(report.moons[-1].chance))


def rows(report: Report) -> list[tuple[Moon, Split]]:
    """In tenths of a point, since few moons move the chance by much."""
    found, before = [], _rounded(report.start, 1000)
    for moon in report.moons:
        after, judgement = _rounded(moon.chance, 1000), _rounded(moon.judgement, 1000)
        luck = after - before - judgement
        split = Split(f"{before / 10}%", _tenths(luck), _tenths(judgement), f"{after / 10}%")
        found.append((moon, split))
        before = after
    return found


def happenings(moon: Moon) -> list[str]:
    return [each.name + _HORNS.get(each.kind, "") for each in moon.marks]


def moments(rules: ColonyRules, report: Report) -> list[Moment]:
    decisions: dict[Literal["fault", "afterwards", "best"], tuple[Finding, ...]] = {
        "fault": report.findings,
        "afterwards": report.afterwards,
        "best": (report.best,) if report.best else (),
    }
    found = [
        Moment(
            kind,
            place,
            each.turns,
            _when(rules, each.turns),
            _worth(each),
            each.words,
            each.setting,
            _grade(each),
        )
        for kind, findings in decisions.items()
        for place, each in enumerate(findings, 1)
    ]
    for place, stroke in enumerate(report.strokes, 1):
        turns, worth = (stroke.turn,), _points(_rounded(stroke.luck, 100))
        found.append(Moment("luck", place, turns, _when(rules, turns), worth, stroke.words))
    return found


def headings(report: Report) -> dict[str, str]:
    """For each kind of moment, in the order in which they are told."""
    by_score = ", judged by the score" * (report.measure == "score")
    return {
        "fault": f"What cost most{by_score}",
        "afterwards": "Once the game was decided, judged by the score",
        "best": "Your best decision",
        "luck": "The greatest strokes of luck",
    }


def _grade(finding: Finding) -> str:
    cost = _rounded(finding.cost, 100) if finding.measure == "chance" else 0
    return next((name for least, name in _GRADES if cost >= least), "")


def _worth(finding: Finding) -> str:
    if finding.measure == "score":
        return f"{_whole(_rounded(-finding.cost, 100))}% of a usual score"
    return _points(_rounded(-finding.cost, 100))


def _when(rules: ColonyRules, turns: tuple[int, ...]) -> str:
    first, last, calendar = min(turns), max(turns), rules.calendar
    if first == last:
        return words.date(rules, first)
    if calendar.year(first) == calendar.year(last):
        return f"Year {calendar.year(first)}, Moons {spans(map(calendar.moon, turns))}"
    return f"{words.date(rules, first)} to {words.date(rules, last)}"


def _rounded(chance: float, parts: int) -> int:
    """Halves go up, as in `percent`."""
    return int((chance * parts + 0.5) // 1)


def _whole(points: int) -> str:
    return signed(points) if points else "0"


def _points(points: int) -> str:
    return f"{_whole(points)} point{'s' * (abs(points) != 1)}"


def _tenths(tenths: int) -> str:
    return f"{tenths / 10:+}".replace("-", "−") if tenths else "0.0"

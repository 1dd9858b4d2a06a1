"""A comparison or a sweep as rows of text, and as one HTML file."""

from ploughshare import __version__
from ploughshare.lab import figures, war_tables
from ploughshare.lab.balance.findings import caveat
from ploughshare.lab.compare import Comparison, Side
from ploughshare.reports import lab_charts
from ploughshare.reports.page import render
from ploughshare.rules.settings import Difference, differences


def title(comparison: Comparison) -> str:
    if comparison.key:
        return f"A sweep of {comparison.key} in {comparison.sides[0].tally.rules.name}"
    return " against ".join(side.label for side in comparison.sides)


def measures(comparison: Comparison, side: Side) -> dict[str, str]:
    """One side's figures, by name. Changes are from the first side's."""
    tally, contrast, first = side.tally, side.against_first, side is comparison.sides[0]
    return {
        figures.success(tally): figures.rate(tally.win_rate),
        "Change, in points": "" if first else figures.points(contrast.win_rate()),
        "Mean score": figures.mean(tally.scores.estimate()),
        "Change in score": "" if first else figures.change(contrast.scores.estimate()),
        "Colony lost": figures.percent(tally.lost / tally.games),
        "Died or left, a game": f"{tally.partings.total() / tally.games:.1f}",
    }


def verdict(comparison: Comparison) -> str:
    """Of two sides, in a sentence."""
    first, second = comparison.sides
    contrast = second.against_first
    rate = "wins" if first.tally.judged else "lasts"
    told = [
        (more if change.value > 0 else less) if change.is_clear_of_zero else same
        for change, more, less, same in (
            (
                contrast.win_rate(),
                f"{rate} more often",
                f"{rate} less often",
                f"{rate} no more or less often than chance would explain",
            ),
            (
                contrast.scores.estimate(),
                "scores more",
                "scores less",
                "scores no more or less than chance would explain",
            ),
        )
    ]
    if second.bot != first.bot:
        return f"Beside {first.label}, {second.label} {told[0]}, and {told[1]}."
    return f"Under {second.label}, `{comparison.bot}` {told[0]}, and {told[1]}."


def rule_changes(comparison: Comparison) -> list[Difference]:
    first, second = comparison.sides
    return differences(first.tally.rules, second.tally.rules)


def as_html(comparison: Comparison) -> str:
    sides = comparison.sides if comparison.played else []
    rates = {side.label: side.tally.win_rate for side in sides}
    scores = {side.label: side.tally.scores.estimate() for side in sides}
    axis, success = comparison.key or "Rules", figures.success(comparison.sides[0].tally)
    charts = {
        success: lab_charts.by_label(rates, axis, success, shares=True),
        "Mean score": lab_charts.by_label(scores, axis, "Mean score"),
    }
    return render(
        "comparison.html",
        comparison=comparison,
        engine=__version__,
        title=title(comparison),
        caveat=caveat(" and ".join({f"the bot “{side.bot}”": 0 for side in comparison.sides})),
        verdict="" if comparison.key else verdict(comparison).replace("`", ""),
        rows={side.label: measures(comparison, side) for side in sides},
        charts=charts if comparison.played > 1 else {},
        war=war_tables.grids(comparison.tallies),
        differences=[] if comparison.key else rule_changes(comparison),
    )

"""The study report: findings put into words, tables and one chart."""

from markupsafe import Markup

from ploughshare.playtest import estimates, findings
from ploughshare.playtest.estimates import Estimate
from ploughshare.playtest.findings import Histories, Verdict
from ploughshare.playtest.study import Records, Study
from ploughshare.reports import lab_charts, page
from ploughshare.rules import MusterRules
from ploughshare.rules.values import HEAD
from ploughshare.story.text.grammar import counted


def report(records: Records) -> str:
    """One self-contained HTML page."""
    study, testers = records.study, findings.histories(records)
    verdicts = findings.verdicts(study, testers)
    seasons = [season for each in testers for season in each]
    return page.render(
        "study.html",
        study=study,
        testers=testers,
        seasons=seasons,
        left_out=sum(tester.left_out for tester in records.testers),
        unfinished=sum(len(each) < study.seasons for each in testers),
        nicknames={tester.id: tester.nickname for tester in records.testers},
        verdicts=verdicts,
        sentences=verdict_in_words(study, verdicts),
        chart=_chart(study, testers) if testers else None,
        differences=[f"Difference from {name}" for name in study.names[1:]],
        rules_apart=_rules_apart(study),
        met_once=[name for name in study.names if _most_seasons(testers, name) == 1],
        findings=findings,
        estimates=estimates,
        confidence=_confidence(study),
        counted=counted,
        figure=_figure,
    )


def verdict_in_words(study: Study, verdicts: list[Verdict]) -> list[str]:
    sentences = [_sentence(study, each) for each in verdicts if each.finding != "not_enough"]
    if more := findings.more_needed(study, verdicts):
        lacking = "" if len(sentences) == 0 else " for the rest"
        sentences.append(
            f"There is not enough evidence{lacking} yet. About {counted(more, 'more tester')} "
            "must finish, to detect a one-point difference with 80% power."
        )
    return sentences


def _sentence(study: Study, verdict: Verdict) -> str:
    found = verdict.contrast.difference
    assert found is not None
    assert found.interval is not None
    tested, other, (low, high) = f"“{study.names[0]}”", f"“{verdict.other}”", found.interval
    span = f"{_confidence(study)} interval {_signed(low)} to {_signed(high)}"
    size = f"{_signed(found.value)} points; {span}"
    if verdict.finding != "no_difference":
        felt = "weightier" if verdict.finding == "weightier" else "less weighty"
        return f"The muster felt {felt} under {tested} than under {other} ({size})."
    bound = (
        "Any difference is under a point."
        if low > -1 and high < 1
        else "A difference of a point is not ruled out."
    )
    return (
        f"No difference was found in how weighty the muster felt under {tested} and under "
        f"{other} ({size}). {bound}"
    )


def _rules_apart(study: Study) -> dict[str, list[str]]:
    """For each key in which the variants differ, every variant's value."""
    values = {
        key: [str(getattr(variant, key)).lower() for variant in study.variants]
        for key in MusterRules.__struct_fields__
    }
    return {key: row for key, row in values.items() if key not in HEAD and len(set(row)) > 1}


def _most_seasons(testers: Histories, variant: str) -> int:
    return max((sum(s.variant == variant for s in each) for each in testers), default=0)


def _confidence(study: Study) -> str:
    return f"{100 * (1 - findings.alpha_of(study)):.4g}%"


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


def _figure(found: Estimate | None, form: str = "plain") -> Markup:
    """An estimate, with its interval beneath it."""
    if found is None:
        return Markup("–")
    write = {"plain": "{:.1f}".format, "signed": _signed, "percent": "{:.0%}".format}[form]
    span = " to ".join(map(write, found.interval)) if found.interval else "no interval"
    return Markup("{} <small>{}</small>").format(write(found.value), span)


def _chart(study: Study, testers: Histories) -> Markup:
    questions = {
        measure.label: {
            name: (found.value, *(found.interval or (found.value, found.value)))
            for name in study.names
            if (found := findings.average(testers, measure, name))
        }
        for measure in findings.RATINGS
    }
    return lab_charts.ratings(questions, study.names, range(1, 8))

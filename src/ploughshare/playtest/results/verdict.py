"""A study's verdict in words, and its figures as each kind of measure writes them."""

from math import exp

from ploughshare.playtest.results import findings, measures
from ploughshare.playtest.results.findings import Histories, Verdict
from ploughshare.playtest.results.measures import Measure
from ploughshare.playtest.study import Study
from ploughshare.story.text.grammar import counted

MIDDLE = 4
"""Of the scale. Above it, giving up ploughs is taken to have hurt."""

_HEADINGS = {"weighty": "Did the muster feel weighty?", "hurt": "Is a plough a felt sacrifice?"}
_SAID = {
    "weighty": (
        "The muster felt weightier",
        "The muster felt less weighty",
        "how weighty the muster felt",
    ),
    "hurt": (
        "Giving up ploughs hurt more",
        "Giving up ploughs hurt less",
        "how much giving up ploughs hurt",
    ),
    "ready": ("Testers felt readier", "Testers felt less ready", "how ready testers felt"),
    "risky": (
        "The early turns felt riskier",
        "The early turns felt less risky",
        "how risky the early turns felt",
    ),
    "gave_up": (
        "Testers gave up more often",
        "Testers gave up less often",
        "how often they gave up",
    ),
}


def heading(measure: Measure) -> str:
    return _HEADINGS.get(measure.key, "The verdict")


def verdict_in_words(study: Study, testers: Histories, verdicts: list[Verdict]) -> list[str]:
    measure = measures.main(study)
    given = [each for each in verdicts if each.finding != "not_enough"]
    sentences = [_sentence(study, measure, each) for each in given]
    if given and measure.key == "hurt":
        sentences.insert(0, _sacrifice(study, measure, testers))
    if more := findings.more_needed(study, verdicts):
        sentences.append(
            f"There is not enough evidence{' for the rest' * bool(given)} yet. About "
            f"{counted(more, 'more tester')} must finish, to detect a difference of "
            f"{worth(measure)} with 80% power."
        )
    return sentences


def confidence(study: Study) -> str:
    return f"{100 * (1 - findings.alpha_of(study)):.4g}%"


def worth(measure: Measure) -> str:
    said = {"rating": "a point", "share": f"{100 * measure.worth:g} percentage points"}
    return (
        "half as long again"
        if measure.kind == "ratio"
        else said.get(measure.kind, f"{measure.worth:g}")
    )


def level(measure: Measure, value: float) -> str:
    return f"{value:.0%}" if measure.kind == "share" else f"{value:.1f}".replace("-", "−")


def gap(measure: Measure, value: float) -> str:
    if measure.kind == "ratio":
        return f"×{exp(value):.2f}"
    places, value = (0, 100 * value) if measure.kind == "share" else (2, value)
    return f"{value:+.{places}f}".replace("-", "−") if round(value, places) else f"{0:.{places}f}"


def _sentence(study: Study, measure: Measure, verdict: Verdict) -> str:
    found = verdict.contrast.difference
    assert found is not None
    assert found.interval is not None
    tested, other, (low, high) = f"“{study.names[0]}”", f"“{verdict.other}”", found.interval
    unit = {"rating": " points", "share": " percentage points"}.get(measure.kind, "")
    span = f"{confidence(study)} interval {gap(measure, low)} to {gap(measure, high)}"
    size = f"{gap(measure, found.value)}{unit}; {span}"
    higher, lower, what = _SAID.get(measure.key) or _said(study, measure)
    if verdict.finding != "no_difference":
        felt = higher if verdict.finding == "higher" else lower
        return f"{felt} under {tested} than under {other} ({size})."
    bound = (
        f"Any difference is under {worth(measure)}."
        if low > -measure.worth and high < measure.worth
        else f"A difference of {worth(measure)} is not ruled out."
    )
    return f"No difference was found in {what} under {tested} and under {other} ({size}). {bound}"


def _said(study: Study, measure: Measure) -> tuple[str, str, str]:
    name = f"“{measure.label}”"
    if measure.key not in [each.key for each in study.questions]:
        return f"{name} was higher", f"{name} was lower", name
    if measure.kind == "share":
        return f"More said yes to {name}", f"Fewer said yes to {name}", f"the answers to {name}"
    return f"{name} was rated higher", f"{name} was rated lower", f"the answers to {name}"


def _sacrifice(study: Study, measure: Measure, testers: Histories) -> str:
    """Hurting more than another variant is not yet hurting, so the level is judged as well."""
    found = findings.average(testers, measure, study.names[0])
    assert found is not None
    assert found.interval is not None
    (low, high), under = found.interval, f"under “{study.names[0]}”"
    if low > MIDDLE:
        said, side = f"A plough was a felt sacrifice {under}", "above"
    elif high < MIDDLE:
        said, side = f"A plough was not much of a sacrifice {under}", "below"
    else:
        said, side = f"It is unclear whether a plough was a felt sacrifice {under}", "too near"
    return (
        f"{said}: the hurt was rated {found.value:.1f} (95% interval {low:.1f} to {high:.1f}), "
        f"{side} the scale’s middle, {MIDDLE}."
    )

"""The study report: findings put into words, tables and one chart."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from markupsafe import Markup

from ploughshare.playtest.orders import course, uses
from ploughshare.playtest.playing import colony_sitting
from ploughshare.playtest.playing.colony_sitting import AWAY, ColonySitting
from ploughshare.playtest.results import estimates, findings, hesitation, measures, verdict
from ploughshare.playtest.results.estimates import Estimate
from ploughshare.playtest.results.findings import Histories
from ploughshare.playtest.results.measures import Measure
from ploughshare.playtest.study import PlayedGame, Records, Study, finished
from ploughshare.reports import lab_charts, page
from ploughshare.rules import MusterRules
from ploughshare.rules.files.shapes import shape_of
from ploughshare.rules.files.writing import written
from ploughshare.rules.prototypes import widened
from ploughshare.rules.values import HEAD
from ploughshare.story.text.grammar import counted

_NAMING = (*HEAD, "variants")
_MOST_KEYS = 40
_LONGEST_LABEL = 50


def report(records: Records, in_hand: Mapping[str, object] = {}, now: float = 0) -> str:
    """One self-contained HTML page. `in_hand` holds each tester's unfinished game."""
    study, testers = records.study, findings.histories(records)
    verdicts = findings.verdicts(study, testers)
    seasons = [season for each in testers for season in each]
    apart, printed = _rules_apart(study), [] if study.of_colony else _with_printed_odds(study)
    return page.render(
        "study.html",
        study=study,
        testers=testers,
        seasons=seasons,
        stalled=list(_stalled(records, in_hand, now)),
        left_out=sum(tester.left_out for tester in records.testers),
        unfinished=sum(len(each) < study.seasons for each in testers),
        stopped_at=_stopped_at(records),
        by_order=uses(records),
        nicknames={tester.id: tester.nickname for tester in records.testers},
        main=measures.main(study),
        measures=measures.of(study),
        verdicts=verdicts,
        sentences=verdict.verdict_in_words(study, testers, verdicts),
        chart=_chart(study, testers),
        differences=[f"Difference from {name}" for name in study.names[1:]],
        rules_apart=dict(list(apart.items())[:_MOST_KEYS]),
        more_apart=max(0, len(apart) - _MOST_KEYS),
        printed=printed,
        met_once=[each.name for each in printed if _most_seasons(testers, each.name) == 1],
        findings=findings,
        estimates=estimates,
        hesitation=hesitation,
        sitting=colony_sitting,
        wording=verdict,
        counted=counted,
        level=partial(_figure, form="level"),
        gap=partial(_figure, form="gap"),
        percent=_percent,
    )


def _stalled(records: Records, in_hand: Mapping[str, object], now: float) -> Iterator[PlayedGame]:
    """As each would stand if it were closed now."""
    played = records.by_tester()
    for tester in records.testers:
        held = in_hand.get(tester.id)
        if isinstance(held, ColonySitting) and now - held.since > AWAY and not tester.left_out:
            yield colony_sitting.left(records.study, held, tester.id, len(played[tester.id]))


def _stopped_at(records: Records) -> Counter[str]:
    """How many testers did not finish, by the variant that they had come to."""
    study, played = records.study, records.by_tester()
    stops: Counter[str] = Counter()
    for tester in records.testers:
        done = finished(played[tester.id])
        if len(done) < study.seasons and not tester.left_out:
            stops[course(study, tester, done)[len(done)]] += 1
    return stops


def _rules_apart(study: Study) -> dict[str, list[str]]:
    """For each key in which the variants differ, every variant's value."""
    variants = study.variants if study.of_colony else [*map(study.muster, study.names)]
    flat = [dict(_flat(written(rules, shape_of(type(rules))))) for rules in variants]
    keys = dict.fromkeys(key for each in flat for key in each if key.split(".")[0] not in _NAMING)
    values = {key: [each.get(key, "–") for each in flat] for key in keys}
    return {key: row for key, row in values.items() if len(set(row)) > 1}


def _flat(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    if (path, value) == ("chain", {}):
        yield path, "true"
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _flat(each, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        for place, each in enumerate(value, 1):
            yield from _flat(each, f"{path}[{place}]")
    elif isinstance(value, list):
        yield path, ", ".join(map(str, value)) or "–"
    else:
        yield path, str(value).lower() if isinstance(value, bool) else str(value)


def _with_printed_odds(study: Study) -> list[MusterRules]:
    """Total safety is one number of Defenders only where there is one raid, and only spears."""
    return [odds for name in study.names if (odds := widened(study.muster(name)).as_printed())]


def _most_seasons(testers: Histories, variant: str) -> int:
    return max((sum(s.variant == variant for s in each) for each in testers), default=0)


def _figure(measure: Measure, found: Estimate | None, form: str) -> Markup:
    """An estimate, with its interval beneath it."""
    if found is None:
        return Markup("–")
    write = partial(verdict.gap if form == "gap" else verdict.level, measure)
    span = " to ".join(map(write, found.interval)) if found.interval else "no interval"
    return Markup("{} <small>{}</small>").format(write(found.value), span)


def _percent(found: Estimate | None) -> Markup:
    return _figure(Measure("", "", float, "share"), found, "level")


def _label(measure: Measure) -> str:
    """Two of a study's own questions may begin alike, so they are numbered."""
    if measure in measures.RATINGS:
        return measure.label
    cut = measure.label[:_LONGEST_LABEL] + "…" * (len(measure.label) > _LONGEST_LABEL)
    return f"{measure.key.upper()}. {cut}"


def _chart(study: Study, testers: Histories) -> Markup | None:
    questions = {
        _label(measure): {
            name: (found.value, *(found.interval or (found.value, found.value)))
            for name in study.names
            if (found := findings.average(testers, measure, name))
        }
        for measure in measures.of(study)
        if measure.kind == "rating"
    }
    if not any(questions.values()):
        return None
    return lab_charts.ratings(questions, study.names, range(1, 8))

"""A balance study as one HTML file, or as JSON."""

from functools import partial
from typing import Any

from ploughshare import __version__
from ploughshare.lab import figures, usage, war_tables
from ploughshare.lab.balance import findings
from ploughshare.lab.balance.study import Study
from ploughshare.lab.balance.trials import CONFIRMED_AT, Choice, Trial
from ploughshare.lab.game_record import stock_columns
from ploughshare.lab.simulate import heading, summary
from ploughshare.lab.tally import MEASURES, Tally
from ploughshare.reports import lab_charts
from ploughshare.reports.page import render
from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.keys import NATIVE_STOCKS
from ploughshare.rules.loading import base_of
from ploughshare.rules.settings import differences
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, listed

_FINDINGS = {
    "Traps": "traps",
    "Must-haves": "must_haves",
    "Gluts": "gluts",
    "Not shown to pay": "not_shown_to_pay",
}
"""The JSON's keys are public, and must not follow the headings' wording."""
_OVER_TIME = {
    "Stores": ("food", "lumber", "ore"),
    "{words.harvest} and {words.thalers.many}": ("harvest", "thalers"),
    "Settlers and what they hold": ("settlers", "ploughs", "spears"),
}
_LINES = 3
"""In one chart."""


def as_html(study: Study) -> str:
    rules, steward = study.rules, study.steward
    kinds = {
        title: sorted(chosen, key=lambda choice: -choice.usual.contrast.scores.mean)
        for kind, title in findings.KINDS.items()
        if (chosen := [choice for choice in study.choices if choice.key.startswith(kind)])
    }
    return render(
        "balance.html",
        study=study,
        engine=__version__,
        figures=figures,
        findings=findings,
        confirmed_at=CONFIRMED_AT,
        scope=findings.scope(rules, [choice.key for choice in study.choices]),
        stocks=listed([words.stock_name(rules, stock) for stock in findings.gluts_sought(rules)]),
        differences=differences(base_of(rules), rules),
        warnings=[f"`{each.key}`: {each.problem}" for each in warnings_of(rules)],
        kinds=kinds,
        worded=partial(words.worded, rules),
        measures=_measure_names(steward.rules),
        war=war_tables.grids(study.bots),
        events=usage.event_rows(steward),
        never_used=usage.never_used_words(steward),
        weighing=usage.method(study.WEIGH_EVERY),
        curve=_curve(study),
        charts=_charts(study) if steward.games else None,
    )


def as_json(study: Study) -> dict[str, Any]:
    return heading(study.batch, study.partial) | {
        "rules": study.rules.name,
        "every_choice": study.is_of_every_choice,
        "bots": {bot: summary(tally) for bot, tally in study.bots.items()},
        "spear_shares": {str(share): summary(tally) for share, tally in _curve(study).items()},
        "choices": {choice.key: _choice(study, choice) for choice in study.choices},
        "findings": {_FINDINGS[title]: said for title, said in findings.findings(study).items()},
    }


def _curve(study: Study) -> dict[float, Tally]:
    if not study.shares:
        return {}
    return {0.0: study.bots["ploughs"], **study.shares, 1.0: study.bots["spears"]}


def _measure_names(rules: ColonyRules) -> dict[str, str]:
    own = {m: words.stock_name(rules, m) if m in NATIVE_STOCKS else m for m in MEASURES}
    added = {column: words.stock_name(rules, s) for column, s in stock_columns(rules).items()}
    return {column: capital(name) for column, name in (own | added).items()}


def _charts(study: Study) -> dict[str, Any]:
    steward, rules = study.steward, study.steward.rules
    named, added = _measure_names(rules), tuple(stock_columns(rules))
    groups = {words.worded(rules, title): columns for title, columns in _OVER_TIME.items()}
    for columns in [added[at : at + _LINES] for at in range(0, len(added), _LINES)]:
        groups[listed([named[column] for column in columns])] = columns
    across = "{words.spears.many}, of all {words.ploughs.many} and {words.spears.many}"
    means = dict(steward.over_time())
    rate = figures.success(steward)
    curve = {share: tally.win_rate for share, tally in _curve(study).items()}
    partings = {capital(how): count for how, count in figures.partings(steward).items()}
    over_time = {
        title: lab_charts.lines(
            {named[name]: {turn: each[name] for turn, each in means.items()} for name in names}
        )
        for title, names in groups.items()
    }
    idle = {turn: each["idle"] / each["hands"] for turn, each in means.items() if each["hands"]}
    return {
        "curve": curve and lab_charts.curve(curve, words.worded(rules, across), rate),
        "partings": partings and lab_charts.bars(partings, "Settlers in a campaign"),
        "over_time": over_time | {"Idle hands": lab_charts.lines({"Idle": idle}, shares=True)},
    }


def _choice(study: Study, choice: Choice) -> dict[str, Any]:
    usual = choice.usual
    return {
        "taken_in": study.steward.took[choice.key],
        "games": usual.dealt,
        "score_gain": usual.score_gain()._asdict() if usual.dealt else None,
        "win_rate_gain": usual.win_rate_gain()._asdict() if usual.dealt else None,
        "must_have": study.is_must_have(choice),
        "trap": choice.is_trap,
        "pays": choice.pays if choice.needs_situation else None,
        "situation": _trial(choice.for_it) if choice.for_it else None,
    }


def _trial(trial: Trial) -> dict[str, Any]:
    games = trial.contrast.scores.size
    return {"words": trial.situation.words, "games": games, "score_gain": trial.gain._asdict()}

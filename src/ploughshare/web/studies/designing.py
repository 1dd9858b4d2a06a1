"""The form from which a study is made."""

from typing import Any, get_args

from flask import request

from ploughshare.play import Refused
from ploughshare.playtest import design
from ploughshare.playtest.questions import Kind, Question, When, own_key
from ploughshare.playtest.results import measures
from ploughshare.playtest.study import MOST_MOONS, MOST_QUESTIONS, MOST_SEASONS, Study
from ploughshare.rules import (
    ColonyRules,
    MusterRules,
    Rules,
    parse_rules,
    shipped,
    shipped_for,
)
from ploughshare.rules.files.text import MOST_BYTES
from ploughshare.web.studies.common import form_id, number

_USUAL = {"tested": "muster", "against": ["pay-at-horn"], "seasons": "4"}
_USUAL_COLONY = {"tested": "frontier", "against": [], "seasons": "2", "moons": "13"}


def blank_or_sent() -> dict[str, Any]:
    """What the form is drawn from."""
    of_colony = _of_colony()
    sent = {**request.form, "against": request.form.getlist("against")}
    return {
        "of_colony": of_colony,
        "names": shipped_for(ColonyRules if of_colony else MusterRules),
        "chosen": sent if "hypothesis" in sent else _USUAL_COLONY if of_colony else _USUAL,
        "ratings": measures.RATINGS,
        "figures": measures.OF_COLONY if of_colony else measures.OF_MUSTER,
        "added": () if of_colony else measures.OF_PROTOTYPES,
        "own_keys": [own_key(place) for place in range(MOST_QUESTIONS)],
        "most_seasons": MOST_SEASONS,
        "most_moons": MOST_MOONS,
    }


def designed() -> Study:
    """Raises Refused or RulesError."""
    form, of_colony = request.form, _of_colony()
    rows = [own_key(place) for place in range(MOST_QUESTIONS)]
    filled = [row for row in rows if form.get(row, "").strip()]
    measure = form.get("measure", "weighty")
    if measure in rows and measure not in filled:
        problem = f"The main measure is your question {rows.index(measure) + 1}, which is blank."
        raise Refused(problem, "bad_study")
    study = Study(
        form_id(),
        form.get("hypothesis", ""),
        _variants(of_colony),
        number("seasons", f"{'Games' if of_colony else 'Seasons'} per tester"),
        odds_told="odds_told" in form and not of_colony,
        # Blank rows between the questions are closed up.
        measure=own_key(filled.index(measure)) if measure in filled else measure,
        questions=tuple(map(_question, filled)),
        briefing=form.get("briefing", ""),
        rules_told="briefing_alone" not in form,
        moons=number("moons", "Moons in a game") if of_colony else 0,
    )
    return design.checked(study)


def _of_colony() -> bool:
    return request.values.get("game") == "colony"


def _question(row: str) -> Question:
    form = request.form
    kind: Any = form.get(f"{row}-kind", "scale")
    when: Any = form.get(f"{row}-when", "end")
    if kind not in get_args(Kind) or when not in get_args(When):
        raise Refused("That form was incomplete. Please send it again.", "malformed")
    ends = {
        end: said for end in ("lowest", "highest") if (said := form.get(f"{row}-{end}", "").strip())
    }
    return Question(row, form[row], kind, when, **ends)


def _variants(of_colony: bool) -> tuple[Rules, ...]:
    """The one under test, and then the others."""
    form = request.form
    tested, stacks = form.get("tested", ""), form.get("stacks", "").replace(",", " ")
    stacks = "+".join(part.strip() for part in stacks.casefold().split("+"))
    named = [*form.getlist("against"), *stacks.split()]
    own = [
        parse_rules(file.read(MOST_BYTES + 1), (file.filename or "").removesuffix(".toml"))
        for file in request.files.getlist("rules")
        if file
    ]
    if not (tested or own):
        raise Refused("Choose the rules file that is to be tested.", "malformed")
    chosen = [shipped(name) for name in [tested, *named] if name]
    chosen = chosen + own if tested else own + chosen
    for rules in chosen:
        if isinstance(rules, ColonyRules) != of_colony:
            games = ("a colony", "The Muster") if of_colony else ("The Muster", "a colony")
            problem = f"This study is of {games[0]}; “{rules.name}” is for {games[1]}."
            raise Refused(problem, "wrong_rules")
    # Ticking the variant under test as well does no harm.
    return tuple(rules for place, rules in enumerate(chosen) if rules not in chosen[:place])

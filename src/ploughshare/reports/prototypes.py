"""The verdict on a Muster prototype, as part of a page or as a file of its own."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

import msgspec
from markupsafe import Markup

from ploughshare.muster.prototypes import solver
from ploughshare.muster.prototypes.estimate import Estimate
from ploughshare.muster.prototypes.verdict import Verdict, verdict, without_each
from ploughshare.muster.solver import TooLarge
from ploughshare.reports.page import render
from ploughshare.rules import PrototypeRules
from ploughshare.story.muster import briefing, figures, findings, telling
from ploughshare.story.text.grammar import percent

MOST_STEPS_COMPARED = 1_000_000_000
"""The steps of the rules' own value, times their additions, each of which is a dozen solves."""
MOST_STEPS_ON_A_PAGE = 300_000_000


def body(rules: PrototypeRules, life: Fraction, in_file: bool) -> Markup:
    """Everything under the page's title. A file can be waited for longer than a page."""
    return _body(msgspec.json.encode(rules), life, in_file)


@lru_cache(maxsize=16)
def _body(stored: bytes, life: Fraction, in_file: bool) -> Markup:
    rules = msgspec.json.decode(stored, type=PrototypeRules)
    found, judged = solver.solve(rules, life), None
    added, left_out = [], []
    if isinstance(found, solver.Solution) and (judged := _within_limits(rules, life)):
        others = list(without_each(rules))
        most = MOST_STEPS_COMPARED if in_file else MOST_STEPS_ON_A_PAGE
        for key, other in others:
            without = judged if key == "names" else None
            if not without and found.steps * len(others) <= most:
                without = _within_limits(other, life)
            if without:
                added.append(findings.addition(key, judged, without))
            else:
                left_out.append(findings.ADDITIONS[key].lower())
    plan = None if isinstance(found, Estimate) else found.plan
    by_turn = groupby(plan.situations if plan else (), lambda each: each.moment.turn)
    return Markup(
        render(
            "muster/prototype.html",
            rules=rules,
            life=figures.figure(life),
            found=found,
            plan=plan,
            turns=[(turn, list(group)) for turn, group in by_turn],
            verdict=judged,
            added=added,
            left_out=left_out,
            in_file=in_file,
            rules_told=briefing.briefing(rules),
            told=findings,
            date=telling.date,
            figures=figures,
            percent=percent,
        )
    )


def _within_limits(rules: PrototypeRules, life: Fraction) -> Verdict | None:
    with suppress(TooLarge):
        return verdict(rules, life)
    return None

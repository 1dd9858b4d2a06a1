"""The verdict on a set of Muster rules, as part of a page or as a file of its own."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from ploughshare.muster.hindsight import Hindsight
from ploughshare.muster.odds import Outcome, Prospect
from ploughshare.muster.plan import Plan, just_in_time
from ploughshare.muster.verdict import (
    LONG_LEAD,
    SLIGHT,
    Verdict,
    beside,
    changes,
    printed,
    recommended,
)
from ploughshare.reports import muster_charts as charts
from ploughshare.reports.page import render
from ploughshare.rules import MusterRules, PrototypeRules
from ploughshare.story.muster import figures, plans
from ploughshare.story.muster import verdict as told
from ploughshare.story.text.grammar import percent


class _Obvious(NamedTuple):
    letter: str
    name: str
    how: str
    prospect: Prospect
    outcomes: list[Outcome]


def report(rules: MusterRules, life: Fraction) -> str:
    """One HTML file. Raises TooLarge."""
    return render("muster/report.html", rules=rules, body=any_body(rules, life, in_file=True))


def any_body(rules: MusterRules, life: Fraction, in_file: bool = False) -> Markup:
    """For the printed game's keys, or for a prototype. Raises TooLarge."""
    if not isinstance(rules, PrototypeRules):
        return body(rules, life)
    if rules.payment == "horn" and (same_odds := rules.as_printed()):
        return body(same_odds, life)
    # NumPy is slow to load, and only a prototype needs it.
    from ploughshare.reports import prototypes

    return prototypes.body(rules, life, in_file)


def stylesheet() -> str:
    """What `body` needs, for a page that may not hold styles of its own."""
    return render("muster/verdict.css")


@lru_cache(maxsize=16)
def body(rules: MusterRules, life: Fraction) -> Markup:
    """Everything under the page's title. Raises TooLarge."""
    verdict = Verdict(rules, life)
    obvious = _obvious_plans(verdict)
    variants, too_large = beside(verdict)
    return Markup(
        render(
            "muster/verdict.html",
            verdict=verdict,
            rules=rules,
            best=verdict.odds.prospect(verdict.best),
            house_rules=changes(rules, printed()),
            obvious=obvious,
            frontier_chart=charts.frontier_chart(
                verdict, {each.letter: each.prospect for each in obvious}
            ),
            price_chart=charts.price_chart(verdict),
            spread_charts=charts.spread_charts([each.outcomes for each in obvious]),
            variants=variants,
            too_large=too_large,
            recommended=recommended(variants),
            changes=changes,
            slight=SLIGHT,
            long_lead=LONG_LEAD,
            told=told,
            plans=plans,
            figures=figures,
            figure=figures.figure,
            percent=percent,
        )
    )


def season_chart(past: Hindsight) -> Markup | None:
    """A player's plan, and how it fell out, against the frontier."""
    if past.judgement is None:
        return None
    return charts.season_chart(past.judgement, past.record)


def _obvious_plans(verdict: Verdict) -> list[_Obvious]:
    rules = verdict.rules

    def armed(plan: Plan) -> str:
        return figures.arms(rules, verdict.defenders(plan))

    average = just_in_time(rules, verdict.mean_raid)
    life = figures.figure(verdict.life)
    tried = (
        ("Always ploughs", "Nobody is armed.", verdict.all_ploughs),
        ("Always spears", "All iron to arms, until the raid.", verdict.all_spears),
        ("Half and half", "An even split, until the raid.", verdict.even_split),
        ("Match the average raid", f"With {armed(average)}, just in time.", average),
        (f"Best, with a life at {life}", f"With {armed(verdict.best)}.", verdict.best),
        ("Safest", f"With {armed(verdict.safest.plan)}.", verdict.safest.plan),
    )
    return [
        _Obvious(letter, name, how, verdict.odds.prospect(plan), verdict.odds.outcomes(plan))
        for letter, (name, how, plan) in zip("ABCDEF", tried, strict=True)
    ]

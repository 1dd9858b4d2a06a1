"""A review's findings, summary and notes, in plain sentences."""

from collections import Counter
from collections.abc import Sequence

from ploughshare.bots.counsel.alternatives import instead
from ploughshare.colony.charter import terms
from ploughshare.review.course import Course, Decision
from ploughshare.review.deeds import Way, deed
from ploughshare.review.layout import whole_points
from ploughshare.review.options import forged, really_forged
from ploughshare.review.report import Moon
from ploughshare.review.weighing import DECIDED, Verdict
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, listed, percent, spelt
from ploughshare.story.text.war import bands_listed

_SLIGHT = 5
_VERY_SURE = 0.5
"""Of the gain, which the near end of its interval passes."""


def points(chance: float) -> str:
    return counted(round(100 * chance), "point")


def finding(course: Course, verdict: Verdict) -> str:
    rules, case = course.rules, verdict.case
    decisions = [course.decisions[each.decision] for each in case.others]
    others = [
        (each.colony, instead(rules, each.colony, each.orders, other.option.alternative))
        for each, other in zip(decisions, case.others, strict=True)
    ]
    made = sum([really_forged(course, each) for each in decisions], Counter[Stock]())
    given = Way([(each.colony, each.orders) for each in decisions], made)
    other = Way(others, forged(rules, [order for _, orders in others for order in orders]))
    kind = case.others[0].kind
    did, would = deed(rules, kind, given, other), deed(rules, kind, other, given)

    gain = abs(verdict.gain)
    near, far = map(_whole, sorted([abs(verdict.low), abs(verdict.high)]))
    if case.measure == "chance":
        change, spread = f"{points(gain)} of your chance to win", f"{near} to {far}"
    else:
        change, spread = f"{percent(gain)} of a usual score", f"{near} to {far}%"
    over = f" over {spelt(len(decisions), 'moon')}" * (len(decisions) > 1)
    sure = "very" if min(abs(verdict.low), abs(verdict.high)) > _VERY_SURE * gain else "fairly"
    opening = f"{_occasion(rules, kind, decisions)}you {did.did} {did.what}{over}"
    return (
        f"{capital(opening)}. {capital(would.doing)} {would.what} instead would have "
        f"{'gained' if case.sign > 0 else 'cost'} about {change}. "
        f"The bot is {sure} sure: its range is {spread}."
    )


def _whole(share: float) -> str:
    return str(round(100 * share)) if share >= 0.005 else "under 1"


def _occasion(rules: ColonyRules, kind: str, decisions: Sequence[Decision]) -> str:
    colony, last = decisions[0].colony, decisions[-1].colony
    rumours = last.rumours
    if colony.choice:
        return f"faced with “{words.record_name(rules, 'events', colony.choice.event)}”, "
    if kind == "forge" and rumours and last.threats.horn_year < rumours.year:
        return f"with {bands_listed(rules, rumours.left, 'or')} to come, "
    return ""


def summary(course: Course, start: float, moons: Sequence[Moon], *, fitted: bool) -> str:
    luck, judgement = whole_points(start, moons)
    ending = course.openings[-1].ending
    said = f"You began with a chance to win of about {percent(start)}. "
    if not fitted:
        said += "Under these rules, too few games are played out to tell the dice from you. "
        said += "What is not proved to be your doing is shown as luck."
        return said + _missed(course)
    yours = f"{_moved(judgement)} against" if judgement else "were as good as"
    said += f"Your orders {yours} the steward’s, and luck {_moved(luck) if luck else 'was even'}."
    if ending is None or ending.verdict == "given_up":
        return said
    said += _missed(course)
    way = 1 if ending.verdict == "won" else -1
    helped = [name for name, by in (("the dice", luck), ("you", judgement)) if way * by > _SLIGHT]
    if len(helped) == 2 and max(way * luck, way * judgement) > 2 * min(way * luck, way * judgement):
        return f"It was mostly {'the dice' if way * luck > way * judgement else 'you'}. {said}"
    return f"It was {'both' if helped[1:] else helped[0]}. {said}" if helped else said


def _missed(course: Course) -> str:
    rules, last = course.rules, course.openings[-1]
    if not (last.ending and last.ending.verdict == "missed"):
        return ""
    short = [
        f"“{words.record_name(rules, 'goals', each.what)}”"
        + f" ({each.have} of {each.need})" * (each.need > 1)
        for each in terms(rules, last)
        if not each.met
    ]
    return f" You fell short on {listed(short)}."


def _moved(by: int) -> str:
    return f"{'gained' if by > 0 else 'lost'} you {counted(abs(by), 'point')}"


def notes(course: Course, moons: Sequence[Moon], *, fitted: bool) -> tuple[str, ...]:
    said = [
        "The chance to win is how often the steward, the game’s own bot, would win if it took over "
        "there. Judgement is what your orders gained or lost against the steward’s. Luck is the "
        "rest, the bot’s own errors included.",
        "A habit costs the sum of its moons. A range is the 95% interval of games that had no part "
        "in picking the finding. A usual score is the steward’s, on average, from your founding.",
    ]
    if not fitted:
        said.append(
            "The bot has not studied these very rules, so every estimate comes from games played "
            "to the end. There are few of those: the graph is good to about 25 points, a fault may "
            "show only in the score, and what was too slight to play out counts as luck."
        )
    hopeful = [at for at, each in enumerate(moons) if each.chance > DECIDED]
    gone = moons[max(hopeful, default=-1) + 1 :]
    if len(gone) > 1:
        said.append(
            f"From {words.date(course.rules, gone[0].turn)} the chance was near nought, "
            "so the decisions after that are judged by the score."
        )
    return tuple(said)

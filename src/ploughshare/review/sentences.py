"""A review's findings, summary and notes, in plain sentences."""

from collections import Counter
from collections.abc import Sequence

from ploughshare.bots.counsel.alternatives import instead
from ploughshare.review.course import Course, Decision
from ploughshare.review.deeds import Way, deed
from ploughshare.review.options import forged, really_forged
from ploughshare.review.report import Moon
from ploughshare.review.weighing import DECIDED, Verdict
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import capital, counted, percent, spelt
from ploughshare.story.text.war import bands_listed

_SLIGHT = 0.05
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
    near, far = sorted([abs(verdict.low), abs(verdict.high)])
    if case.measure == "chance":
        change, spread = f"{points(gain)} of your chance to win", f"{_whole(near)} to {_whole(far)}"
    else:
        change, spread = f"{percent(gain)} of a usual score", f"{_whole(near)} to {_whole(far)}%"
    better = "taken a moon at a time, " * (len(decisions) > 1) + f"{would.doing} {would.what}"
    sure = "very sure" if near > _VERY_SURE * gain else "fairly sure"
    return (
        f"{capital(_setting(rules, kind, decisions))}you {did.did} {did.what}. "
        f"{capital(better)} would have {'gained' if case.sign > 0 else 'lost'} "
        f"about {change}. That is {sure}: it lies from {spread}."
    )


def _whole(share: float) -> str:
    return str(round(100 * share)) if share >= 0.005 else "under 1"


def _setting(rules: ColonyRules, kind: str, decisions: Sequence[Decision]) -> str:
    colony, last = decisions[0].colony, decisions[-1].colony
    said = f"in {words.date(rules, colony.turn)}, "
    if len(decisions) > 1:
        moons = spelt(len(decisions), "moon")
        said = (
            f"in {moons} from {words.date(rules, colony.turn)} to {words.date(rules, last.turn)}, "
        )
    rumours = last.rumours
    if colony.choice:
        return f"{said}at “{words.record_name(rules, 'events', colony.choice.event)}”, "
    if kind == "forge" and rumours and last.threats.horn_year < rumours.year:
        return f"{said}with {bands_listed(rules, rumours.left, 'or')} to come, "
    return said


def summary(course: Course, start: float, moons: Sequence[Moon], *, fitted: bool) -> str:
    luck, judgement = sum([m.luck for m in moons]), sum([m.judgement for m in moons])
    ending = course.openings[-1].ending
    said = f"The steward would have won from your founding about {percent(start)} of the time. "
    if not fitted:
        return f"{said}Under these rules, too few games are played out to tell the dice from you."
    said += f"Beside its play, yours {_moved(judgement)}, and the dice {_moved(luck)}."
    if ending is None or ending.verdict == "given_up":
        return said
    way = 1 if ending.verdict == "won" else -1
    helped = [name for name, by in (("the dice", luck), ("you", judgement)) if way * by > _SLIGHT]
    if len(helped) == 2 and max(way * luck, way * judgement) > 2 * min(way * luck, way * judgement):
        return f"It was mostly {'the dice' if way * luck > way * judgement else 'you'}. {said}"
    return f"It was {' and '.join(helped)}. {said}" if helped else said


def _moved(by: float) -> str:
    if abs(by) < 0.005:
        return "made no difference"
    return f"{'gained' if by > 0 else 'lost'} about {points(abs(by))}"


def notes(course: Course, moons: Sequence[Moon], *, fitted: bool) -> tuple[str, ...]:
    said = [
        "A chance is the steward’s, were it to play on from there. Judgement is what your orders "
        "gained or lost beside its own, on what could be known at the time. Luck is the rest."
    ]
    if not fitted:
        said.append(
            "No value was fitted for these rules, so every estimate comes from games played to "
            "the end. There are few of those: the graph is good to about 25 points, a fault may "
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

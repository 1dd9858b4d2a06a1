"""One kind of orders in words: what was done over some decisions, or could have been."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ploughshare.bots.view import View
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.forecast import forecast
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Job, Stock
from ploughshare.story.text import words
from ploughshare.story.text.grammar import listed, the
from ploughshare.story.text.options import labels

_Order = TypeVar("_Order")
_MOST_NAMED = 3


class Deed(NamedTuple):
    did: str
    doing: str
    what: str


class Way(NamedTuple):
    """The orders of some decisions, each with the colony that they were given to."""

    stages: Sequence[tuple[Colony, Sequence[Command]]]
    forged: Mapping[Stock, int]

    def given(self, kind: type[_Order]) -> list[_Order]:
        return [each for _, orders in self.stages for each in orders if isinstance(each, kind)]


def deed(rules: ColonyRules, kind: str, way: Way, beside: Way) -> Deed:
    """It tells what `way` does that the way `beside` it does not."""
    colony, orders = way.stages[0]
    if not colony.open_stage or colony.stage == "choice":
        return _answer(rules, colony, orders[-1])
    return _TELLERS[kind](rules, way, beside)


def as_ordered(rules: ColonyRules, colony: Colony, orders: Sequence[Command]) -> Colony:
    """With a stage's orders given, and the stage still open."""
    view = View(rules, colony)
    for order in orders:
        if not isinstance(order, do.Gather | do.EndInvestment) and view.check(order) is None:
            view = view.after(order, "")
    return view.colony


def _answer(rules: ColonyRules, colony: Colony, order: Command) -> Deed:
    match order:
        case do.Choose(option):
            return Deed("chose", "choosing", f"“{labels(rules, colony)[option].rstrip('.')}”")
        case do.AnswerCampaign(supply, lend) if supply or lend:
            given = ["supplies"] * supply + [words.workers(rules, "militia", lend)] * bool(lend)
            return Deed("gave", "giving", f"{listed(given)} to the campaign")
        case do.AnswerCampaign():
            return Deed("warned", "warning", words.noun(rules, "neighbours"))
    navy = the(words.noun(rules, "navy"))
    if isinstance(order, do.CallNavy):
        return Deed("called", "calling", navy)
    return Deed("waited for", "waiting for", navy)


def _forge(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    if not way.forged:
        return Deed("left", "leaving", "the forge cold")
    return Deed("forged", "forging", words.goods_listed(rules, way.forged))


def _building(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    ours, theirs = (Counter([each.kind for each in w.given(do.Build)]) for w in (way, beside))
    # What was left unbuilt is proposed again in each moon of a habit.
    most = Counter[str]()
    for _, orders in way.stages:
        most |= Counter([each.kind for each in orders if isinstance(each, do.Build)])
    if extra := list(ours - theirs)[:_MOST_NAMED]:
        named = [words.a_building(rules, kind, most[kind]) for kind in extra]
        return Deed("laid out", "laying out", listed(named))
    if lacking := list(theirs - ours)[:_MOST_NAMED]:
        named = [words.a_building(rules, kind) for kind in lacking]
        return Deed("did without", "doing without", listed(named))
    first = [words.a_building(rules, kind) for kind in list(ours)[:1]] or ["the sites as they lay"]
    return Deed("took", "taking", f"{first[0]} first")


def _jobs(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    ours, theirs = _crews(rules, way), _crews(rules, beside)
    apart = sorted(rules.jobs, key=lambda job: -abs(ours[job] - theirs[job]))[:_MOST_NAMED]
    named = [words.workers(rules, j, ours[j]) for j in apart if ours[j] != theirs[j]]
    if not named:
        return Deed("placed", "placing", "the hands otherwise")
    return Deed("had", "having", listed(named) + " on average" * (len(way.stages) > 1))


def _crews(rules: ColonyRules, way: Way) -> Counter[Job]:
    """As the work was done, which standing orders may have had a hand in."""
    hands: Counter[Job] = Counter()
    for colony, orders in way.stages:
        ordered = as_ordered(rules, colony, orders)
        hands.update(forecast(rules, ordered)[0].gathered.people.counts)
    return Counter({job: round(count / len(way.stages)) for job, count in hands.items()})


def _tax(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    colony, orders = way.stages[0]
    policy = [colony.policy, *[each.policy for each in orders if isinstance(each, do.SetTax)]][-1]
    return Deed("levied", "levying", f"a {policy} tax")


def _trade(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    def lots(each: Way) -> Counter[str]:
        return sum([Counter({t.deal: t.lots}) for t in each.given(do.Trade)], Counter[str]())

    if extra := (lots(way) - lots(beside)).most_common(2):
        return Deed("traded", "trading", listed([words.deal_words(rules, *d) for d in extra]))
    if len(way.given(do.HireBand)) > len(beside.given(do.HireBand)):
        return Deed("hired", "hiring", "mercenaries")
    return Deed("made", "making", "fewer deals" if lots(way) else "no deal")


def _camp(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    if way.given(do.PayOffCamp):
        return Deed("paid", "paying", "the camp off")
    sent = [words.workers(rules, "militia", e.militia) for e in way.given(do.SendMilitia)[-1:]]
    sent += ["mercenaries"] * any(each.duty == "sortie" for each in way.given(do.HireBand))
    if sent:
        return Deed("sent", "sending", f"{listed(sent)} against the camp")
    return Deed("left", "leaving", "the camp unpaid")


def _governor(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    title = words.noun(rules, "governor")
    for colony, orders in way.stages:
        for elected in [each.settler for each in orders if isinstance(each, do.Elect)][-1:]:
            name = words.full_name(colony.people.by_id[elected])
            return Deed("elected", "electing", f"{name} {title}")
    return Deed("elected", "electing", f"no {title}")


def _navy(rules: ColonyRules, way: Way, beside: Way) -> Deed:
    order = do.CallNavy() if way.given(do.CallNavy) else do.AwaitNavy()
    return _answer(rules, way.stages[0][0], order)


_TELLERS: Mapping[str, Callable[[ColonyRules, Way, Way], Deed]] = {
    "forge": _forge,
    "building": _building,
    "jobs": _jobs,
    "tax": _tax,
    "trade": _trade,
    "camp": _camp,
    "governor": _governor,
    "navy": _navy,
}

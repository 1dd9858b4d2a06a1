"""What else could have been ordered at a decision."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from ploughshare.bots import Steward, View
from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.counsel.alternatives import alternatives, instead
from ploughshare.colony import commands as do
from ploughshare.colony.commands import Command
from ploughshare.colony.fights.gear import is_arms
from ploughshare.colony.orders.forge import output
from ploughshare.review.course import Course, Decision
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import Stock
from ploughshare.story.news.history import wares


class Option(Struct, frozen=True):
    alternative: Alternative | None
    """None for all of the steward's orders, where no one alternative comes to those."""
    is_stewards: bool
    trend: str = ""
    """Options of one trend, in moons that lie close together, may make up a habit."""

    @property
    def is_towards_steward(self) -> bool:
        """Whether it is the steward's orders, or those of one kind."""
        return self.is_stewards or bool(self.alternative and self.alternative.way == "steward")


def options(course: Course, decision: Decision) -> tuple[Option, ...]:
    rules, colony, orders = course.rules, decision.colony, decision.orders
    stewards = Counter(map(repr, instead(rules, colony, None)))
    found = []
    for each in alternatives(rules, colony, orders):
        other = instead(rules, colony, orders, each)
        is_stewards = Counter(map(repr, other)) == stewards
        found.append(Option(each, is_stewards, _trend(course, decision, each, other)))
    as_steward = Counter(map(repr, instead(rules, colony, orders))) == stewards
    if colony.open_stage and not (as_steward or any(each.is_stewards for each in found)):
        found.append(Option(None, is_stewards=True))
    if not as_steward and _is_as_it_planned(course, decision):
        return tuple([each for each in found if not each.is_towards_steward])
    return tuple(found)


def _is_as_it_planned(course: Course, decision: Decision) -> bool:
    """A steward that gave the moon's work invests by the plans that it made then."""
    if decision.colony.stage != "investment":
        return False
    steward, orders = Steward(), list[Command]()
    for each in course.decisions[: course.decisions.index(decision) + 1]:
        if each.colony.turn == decision.colony.turn and each.colony.stage in ("work", "investment"):
            orders = [order for order, _ in steward.advise(View(course.rules, each.colony))]
    return (*orders, do.EndInvestment()) == decision.orders


def forged(rules: ColonyRules, orders: Iterable[Command]) -> Counter[Stock]:
    return sum([output(rules, each) for each in orders if isinstance(each, do.Forge)], Counter())


def really_forged(course: Course, decision: Decision) -> Counter[Stock]:
    """With what standing orders made."""
    return +Counter(wares(course.events_of(decision.colony.turn)))


def _trend(course: Course, decision: Decision, by: Alternative, other: Sequence[Command]) -> str:
    """Only the steward's ways add up. All arms may gain in any one moon, and not in all."""
    if by.way != "steward":
        return ""
    if by.kind == "tax":
        policies = [each.policy for each in other if isinstance(each, do.SetTax)]
        return f"tax {[decision.colony.policy, *policies][-1]}"
    if by.kind != "forge":
        return by.kind
    rules, was = course.rules, really_forged(course, decision)
    more = forged(rules, other)
    more.subtract(was)
    arms = sum([count for stock, count in more.items() if is_arms(rules, stock)])
    rest = more.total() - arms
    towards = "arms" if arms > max(0, rest) else "ploughs" if rest > 0 else "other"
    return f"forge {towards} {decision.colony.threats.horn_year}"

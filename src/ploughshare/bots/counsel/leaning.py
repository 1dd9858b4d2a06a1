"""The steward, held to some alternatives for as long as each lasts."""

from collections.abc import Iterable, Iterator
from functools import partial

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.steward import Steward, forge, smith
from ploughshare.bots.steward.blind import BlindSmith, Calendar
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.plans import Plans, Wish
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.view import View
from ploughshare.colony.commands import Command
from ploughshare.rules import ColonyRules

_PLOUGHS, _SPEARS = Calendar.read("ploughs"), Calendar.read("spears")


class Leaning(Steward):
    def __init__(self, alternatives: Iterable[Alternative] = ()) -> None:
        super().__init__()
        self._kept = tuple(alternatives)
        self._lapses = 0

    def orders(self, view: View) -> Iterator[Command]:
        turn = view.colony.turn
        if self._kept and turn > self._lapses:
            self._kept = tuple([each for each in self._kept if each.until >= turn])
            self._lapses = min([each.until for each in self._kept], default=0)
            self.forbidden = frozenset([k for a in self._kept for k in _forbids(view.rules, a)])
        return super().orders(view)

    def _forge_habit(self) -> forge.Habit:
        ways = [each.way for each in self._kept if each.kind == "forge"]
        return forge_habit(ways[-1]) if ways else None

    def _size_up(self, view: View) -> tuple[Outlook, Plans]:
        now, plans = super()._size_up(view)
        for each in self._kept:
            if each.way == "first" and now.left:
                _put_first(plans, each)
        return now, plans


def forge_habit(way: str) -> forge.Habit:
    return partial(_all_to, way == "arms") if way in ("arms", "ploughs") else None


def _all_to(arms: bool, now: Outlook, anvil: smith.Anvil) -> Iterator[Order]:
    if arms and now.stakes:
        stakes = _Arming(now.knowledge.wares, now.view.colony, now.growth)
        return smith.work(stakes, anvil)
    return BlindSmith(_SPEARS if arms else _PLOUGHS, strict=False).work(now, anvil)


class _Arming(Stakes):
    def harvest_worth(self, more: float = 0) -> float:
        return 0


def _forbids(rules: ColonyRules, alternative: Alternative) -> list[str]:
    match alternative.way:
        case "policy":
            others = [each for each in rules.government.policies if each != alternative.subject]
            return [f"tax:{each}" for each in others]
        case "without":
            family = "building" if alternative.kind == "building" else "deal"
            return [f"{family}:{alternative.subject}"]
        case "pay":
            return ["threat:sortie"]
        case "fight":
            return ["threat:pay_off"]
    return []


def _put_first(plans: Plans, alternative: Alternative) -> None:
    kind, wishes = alternative.subject, (plans.pressing, plans.later)
    wished: list[Wish] = [wish for each in wishes for wish in each if wish[0].kind == kind]
    if wished:
        for each in wishes:
            each[:] = [wish for wish in each if wish[0].kind != kind]
    elif plans.have.get(kind, 0) < alternative.count and kind in plans.now.knowledge.designs:
        plans.wish(wished, plans.now.knowledge.designs[kind], "")
    plans.pressing[:0] = wished

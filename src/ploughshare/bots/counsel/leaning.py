"""The steward, held to some alternatives for as long as each lasts."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from ploughshare.bots.counsel.alternative import Alternative
from ploughshare.bots.steward import Steward, forge, market, smith
from ploughshare.bots.steward.blind import BlindSmith, Calendar
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.plans import Plans, Wish
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.view import View
from ploughshare.colony.commands import AnswerCampaign, Command, Trade
from ploughshare.colony.fights import army
from ploughshare.rules import ColonyRules

_PLOUGHS, _SPEARS = Calendar.read("ploughs"), Calendar.read("spears")
_FAMILIES = {"building": "building", "trade": "deal", "jobs": "job"}


class Leaning(Steward):
    def __init__(self, alternatives: Iterable[Alternative] = ()) -> None:
        super().__init__()
        self._kept = tuple(alternatives)
        self._lapses = self._favours = 0

    def orders(self, view: View) -> Iterator[Command]:
        turn = view.colony.turn
        if self._kept and turn > self._lapses:
            self._kept = tuple([each for each in self._kept if each.until >= turn])
            self._lapses = min([each.until for each in self._kept], default=0)
            self._favours = max([a.count for a in self._kept if a.way == "favours"], default=0)
            self.forbidden = frozenset([k for a in self._kept for k in _forbids(view.rules, a)])
        if view.colony.stores.favours < self._favours:
            if view.colony.stage == "campaign":
                return chain(_winning_favours(view, self._favours), super().orders(view))
            if view.colony.stage == "investment":
                return self._laying_by(view)
        return super().orders(view)

    def _laying_by(self, view: View) -> Iterator[Command]:
        """The supplies are bought with the deals that are left, before anything is sold."""
        now, _ = self._size_up(view)
        for command in super().orders(view):
            if isinstance(command, Trade) and "thalers" in view.rules.trade.deals[command.deal].get:
                yield from _supplies(now)
                if view.check(command):
                    continue
            yield command
        yield from _supplies(now)

    def _forge_habit(self) -> forge.Habit:
        ways = [each.way for each in self._kept if each.way in ("arms", "ploughs")]
        return forge_habit(ways[-1]) if ways else None

    def _plan(self, now: Outlook) -> Plans:
        for each in self._kept:
            if each.way == "defence" and now.stakes:
                now.stakes.caution += each.count
            elif each.way == "defence" and now.horn_in is not None:
                now.defence_wanted += each.count
            elif each.way == "harvest" and now.stakes:
                now.stakes.ambition += each.count
        if now.view.colony.stores.favours < self._favours and now.view.colony.taxed_moons > 1:
            now.lumber_needed += now.rules.campaign.supplies.get("lumber", 0)
        plans = Plans(now)
        for each in self._kept:
            if each.way == "first" and now.left:
                _put_first(plans, each)
        return plans


def _winning_favours(view: View, wanted: int) -> list[Command]:
    """The first answer that is open, of those that win one."""
    lent = view.rules.campaign.fewest_lent
    both = [AnswerCampaign(True, lent)] * (view.colony.stores.favours + 1 < wanted)
    answers: list[Command] = [*both, AnswerCampaign(lend=lent), AnswerCampaign(True)]
    return [each for each in answers if view.check(each) is None][:1]


def _supplies(now: Outlook) -> Iterator[Command]:
    """So that giving them would not keep newcomers away."""
    rules, colony = now.rules, now.view.colony
    if colony.taxed_moons >= rules.arrivals.taxed_moons and now.left:
        food = now.food_needed + army.supplies(rules, colony)["food"]
        for stock, wanted in (("lumber", now.lumber_needed), ("food", food)):
            if (short := wanted - now.view.colony.stores[stock]) > 0:
                yield from (command for command, _ in market.buy(now, stock, short, ""))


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
            return [f"{_FAMILIES[alternative.kind]}:{alternative.subject}"]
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

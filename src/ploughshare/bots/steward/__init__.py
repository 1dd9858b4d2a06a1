"""The steward: a rule-based player that can give a reason for each of its orders."""

import re
from collections.abc import Iterable, Iterator
from operator import itemgetter

from ploughshare.bots.steward import (
    arms,
    choices,
    crews,
    forge,
    habits,
    market,
    office,
    readiness,
    threats,
    works,
)
from ploughshare.bots.steward.blind import BlindSmith, Calendar
from ploughshare.bots.steward.knowledge import knowledge_of
from ploughshare.bots.steward.outlook import Order, Outlook, outlook_inputs
from ploughshare.bots.steward.plans import Plans
from ploughshare.bots.view import View
from ploughshare.colony.commands import Command, HireBand, SetJobs

_COMMAND = itemgetter(0)
_NUMBER = re.compile(r"\{(\w+)\}")
_EXPLORERS = HireBand("explore")


class Steward:
    """Plays for the Charter, and then for the score. Its orders follow from the view alone.

    `forbidden` holds keys from `restrictions`. `spear_share` fixes the forge: that share of its
    ploughs and spears are spears, whatever the horn calls for.
    """

    def __init__(self, forbidden: Iterable[str] = (), spear_share: float | None = None) -> None:
        if spear_share is not None and not 0 <= spear_share <= 1:
            raise ValueError(f"the share of spears is from 0 to 1, not {spear_share}")
        self.forbidden = frozenset(forbidden)
        self.spear_share = spear_share
        self._last: tuple[tuple[object, ...], Outlook, Plans] | None = None

    def orders(self, view: View) -> Iterator[Command]:
        return map(_COMMAND, self._reasoned(view))

    def advise(self, view: View) -> list[tuple[Command, str]]:
        """The orders for this stage, each with a reason that has `{words.…}` to be filled in.

        The view is left as it is.
        """
        trial = View(view.rules, view.colony)
        now = Outlook(knowledge_of(view.rules, self.forbidden), trial)
        advice = []
        for command, reason in self._reasoned(trial):
            template = crews.why(now, command) if isinstance(command, SetJobs) else reason
            numbered = _NUMBER.sub(lambda slot: str(getattr(now, slot[1])), template)
            advice.append((command, numbered))
            if trial.colony.stage in ("work", "investment"):
                # No order that leaves the stage open rolls a die.
                trial.colony = trial.after(command, "").colony
        return advice

    def _forge_habit(self) -> forge.Habit:
        return self.spear_share

    def _plan(self, now: Outlook) -> Plans:
        return Plans(now)

    def _size_up(self, view: View) -> tuple[Outlook, Plans]:
        """What was made of the moon before its work still holds for its Investment."""
        these, last = outlook_inputs(view.colony, traits=bool(view.rules.traits)), self._last
        if last and last[0] == these and last[1].rules is view.rules:
            _, now, plans = last
            if now.stakes or not now.ventures:
                now.view = view
                if now.stakes:
                    now.stakes.restock(view.colony)
                return now, plans
        now = Outlook(knowledge_of(view.rules, self.forbidden), view)
        self._last = these, now, self._plan(now)
        return now, self._last[2]

    def _reasoned(self, view: View) -> Iterable[Order]:
        colony = view.colony
        if colony.stage == "work":
            now, plans = self._size_up(view)
            tax = office.tax(now) if colony.people.counts["governor"] else None
            return filter(None, (crews.jobs(now, plans), tax))
        if colony.stage == "investment":
            return _invest(*self._size_up(view), self._forge_habit())
        knowledge = knowledge_of(view.rules, self.forbidden)
        match colony.stage:
            case "choice":
                return [choices.answer(knowledge, colony)]
            case "campaign":
                return [threats.answer_campaign(Outlook(knowledge, view))]
            case "navy":
                return threats.call_navy(Outlook(knowledge, view))
        return ()


class Blind(Steward):
    """The steward in all but its forge, which keeps to a calendar. It plays one game.

    Unless it is `strict`, it passes over wares that the rules do not have.
    """

    def __init__(self, calendar: str, *, strict: bool = True) -> None:
        super().__init__()
        self._smith = BlindSmith(Calendar.read(calendar), strict=strict)

    def _forge_habit(self) -> forge.Habit:
        return self._smith.work


def _invest(now: Outlook, plans: Plans, habit: forge.Habit) -> Iterator[Order]:
    """Deals and Thalers are few, so whatever matters most has first call on them."""
    view, town, colony = now.view, now.town, now.view.colony
    counts = colony.people.counts
    if colony.invitations or (town.seat and not counts["governor"]):
        yield from office.appoint(now)
    yield from threats.meet(now)
    yield from market.provision(now)
    if now.stakes and town.market:
        yield from readiness.send_for_arms(now, now.stakes)
    if counts["expedition"] and crews.hires_explorers(now) and not view.check(_EXPLORERS):
        yield _EXPLORERS, "Mercenaries make up the parties, and leave settlers to work."
    if (short := forge.ore_short(now)) > 0:
        yield from market.buy(now, "ore", short, "The forge needs {words.ore}.")
    if town.market and (short := market.tools_short(now)) > 0:
        yield from market.buy(
            now, "tools", short, "{words.tools.many} let more hands fell and dig."
        )
    if now.ventures and now.knowledge.bargains:
        yield from market.bargain(now, now.ventures, least=2 * habits.DEAL)
    if counts["builder"]:
        yield from works.lay_out(now, plans)
    if counts["smith"]:
        yield from forge.work(now, habit)
    if town.market:
        horn_is_near = now.horn_in is not None and now.horn_in <= habits.ARMING_MOONS
        if (horn_is_near and not now.stakes) or not now.rules.horn.enabled:
            yield from arms.arm_militia(now)
        yield from market.sell(now)
    if now.ventures and now.knowledge.bargains:
        yield from market.bargain(now, now.ventures, least=0)

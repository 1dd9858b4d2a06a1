"""What the rules' added stocks, jobs and goals are worth to the colony this moon."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.bots.invented import Invented
from ploughshare.bots.steward import habits
from ploughshare.bots.steward.knowledge import Knowledge, added_stocks
from ploughshare.bots.steward.scales import Scales
from ploughshare.colony.content.facts import Scope, holds
from ploughshare.colony.content.modifiers import bonus, modified
from ploughshare.colony.economy import production
from ploughshare.colony.economy.places import places
from ploughshare.colony.events import Changed
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.core.dice import Faces
from ploughshare.core.memo import reading
from ploughshare.rules.content.records import Recipe
from ploughshare.rules.keys import NATIVE_STOCKS, Job, Stock
from ploughshare.rules.sections.buildings import BuildingRules
from ploughshare.rules.values import Goods

_PROBE = 60
"""So much more of a stock shows how a goal counts it."""


class Venture(NamedTuple):
    """What one more worker at an added job would do this moon."""

    job: Job
    takes: Goods
    gives: Mapping[Stock, float]
    gain: float


class Ventures(Scales):
    """Scales on which a stock is dearer while it is short."""

    def __init__(self, knowledge: Knowledge, colony: Colony) -> None:
        super().__init__(knowledge, colony)
        self.prices: dict[Stock, float] = dict(knowledge.prices)
        self.saved: dict[Stock, int] = defaultdict(int)
        """For goals."""
        self.wanted: dict[Stock, int] = defaultdict(int)
        """For goals, buildings, jobs, recipes and answers."""
        self.short_of: list[tuple[str, str]] = []
        """What unmet goals count besides stocks, such as `built` and a kind."""
        self.owed: dict[Stock, int] = defaultdict(int)
        """Of each added stock, what is still to be made for goals and the buildings they count."""
        self._look_to_goals()
        self._look_to_uses()
        self.jobs = sorted(self._try_jobs(), key=lambda each: -each.gain)
        self.wage = max(habits.LABOUR, self.rules.work.lumberjack.plain * habits.FOOD)
        """What a hand earns at the colony's usual work."""

    def of_recipe(self, recipe: Recipe) -> float:
        """For each part of the forge's work."""
        return (self.goods(recipe.gives) - self.goods(recipe.takes)) / recipe.work

    def of_building(self, building: BuildingRules) -> float:
        """A moon, from its yield, its modifiers and its places in added jobs, less its upkeep."""
        colony = self.colony
        gain = self.goods(building.gives) - self.goods(building.takes) + self.a_moon(building)
        wage = 0 if colony.people.counts["idle"] else self.wage
        for job, takes, _, each in self.jobs:
            room = places(self.rules, colony)[job]
            if room <= colony.people.counts[job] and room < colony.size * habits.VENTURE_SHARE:
                more = min(building.effects.places.get(job, 0), colony.size // 2)
                gain += more * max(0, each - wage) * self.can_supply(takes)
        return gain

    @reading
    def paced(self) -> list[tuple[Venture, int]]:
        """The crews that would make what is owed in good time.

        Hands are dearest in a young colony, so they start only when they must.
        """
        moons = max(1, self.left - habits.PACED_EARLY)
        if not self.knowledge.armoury or moons > habits.PACED_MOONS:
            return []
        return [
            (each, ceil(self.owed[stock] / made / moons))
            for each in self.jobs
            for stock, made in each.gives.items()
            if made > 0 and self.owed[stock] > 0
        ]

    def can_supply(self, takes: Goods) -> bool:
        stores = self.colony.stores
        return all(stock in ("food", "lumber") or stores[stock] >= n for stock, n in takes.items())

    def _want(self, stock: Stock, amount: int, premium: float) -> None:
        self.wanted[stock] = max(self.wanted[stock], self.saved[stock] + amount)
        if self.colony.stores[stock] < self.wanted[stock]:
            self.prices[stock] = max(self.prices[stock], self.knowledge.prices[stock] + premium)

    def _look_to_goals(self) -> None:
        rules, colony = self.rules, self.colony
        for key, family, counted in self.knowledge.goals:
            if not (need := self.needs.get(key)):
                continue
            have = rules.goals[key].have
            now = Scope(rules, colony).number(have)
            if family != "stock":
                self.short_of += [(family, counted)] * (now < need)
                if family == "built" and now < need:
                    to_pay = need - now - [site.kind for site in colony.sites].count(counted)
                    for stock, amount in added_stocks(rules.buildings[counted].cost):
                        self.owed[stock] += amount * to_pay - colony.stores[stock]
                continue
            richer = replace(colony, stores=colony.stores.plus(counted, _PROBE))
            slope = (Scope(rules, richer).number(have) - now) / _PROBE
            held = colony.stores[counted]
            if slope > 0:
                enough = ceil((held + (need - now) / slope) * habits.GOAL_MARGIN)
                self.saved[counted] = max(self.saved[counted], enough)
                self._want(counted, 0, habits.GOAL * slope / abs(need))
                if counted not in NATIVE_STOCKS:
                    self.owed[counted] += enough - held
            elif now >= need:
                self.saved[counted] = self.wanted[counted] = max(self.saved[counted], held)

    def _look_to_uses(self) -> None:
        """What is made from a stock passes half its gain on to it, down a chain of up to three."""
        for stock, amount in self.knowledge.asked_for.items():
            self._want(stock, amount, 0)
        for kind, design in self.knowledge.added_designs.items():
            building, count = design.rules, self.colony.town.counts.get(kind, 0)
            for stock, amount in design.upkeep:
                self._want(stock, amount * (count + 1) * habits.UPKEEP_MOONS, habits.WANTED * count)
            for stock, amount in design.materials if count < building.limit else ():
                self._want(stock, amount, habits.WANTED * (not count))
        for _ in range(2):
            for takes, gives in self.knowledge.makers:
                gain = self.goods(gives) - self.goods(takes)
                for stock, amount in added_stocks(takes) if gain > 0 else ():
                    self._want(stock, amount * habits.LOTS_KEPT, gain / 2 / sum(takes.values()))

    def _try_jobs(self) -> Iterator[Venture]:
        rules, colony = self.rules, self.colony
        for job in self.knowledge.added_jobs:
            if holds(rules, colony, rules.jobs[job].when):
                takes = {
                    s: modified(rules, colony, f"takes.{job}.{s}", rules.jobs[job].takes.get(s, 0))
                    for s in production.goods_of(rules, "takes", job)
                }
                gives = self._tried(job)
                yield Venture(job, takes, gives, self.goods(gives) - self.goods(takes))

    def _tried(self, job: Job) -> dict[Stock, float]:
        """The mean of what a crew of the colony's own settlers makes."""
        rules, gives = self.rules, self.rules.jobs[job].gives
        if self.knowledge.armoury and not any(isinstance(each, str) for each in gives.values()):
            return {
                s: n + bonus(rules, self.colony, f"gives.{job}.{s}")
                for s, n in self.knowledge.yields[job].items()
            }
        step = Step(self.rules, self.colony, _EveryFace(self.rules, self.colony, "steward"))
        crew = list(islice(cycle(self.colony.people.settlers), habits.TRIAL_CREW))
        production.give(step, job, crew)
        return {e.stock: e.amount / len(crew) for e in step.events if isinstance(e, Changed)}


class _EveryFace(Invented):
    def roll_each(self, purpose: str, about: int, subjects: Sequence[int], sides: int) -> Faces:
        count = len(subjects)
        return tuple([int((each + 0.5) * sides / count) + 1 for each in range(count)])

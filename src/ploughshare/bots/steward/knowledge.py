"""What the steward makes of a rule set, worked out once.

Buildings are known by their effects and deals by their goods, never by name, so that house rules
can add, change or remove any of them.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from ploughshare.bots.restrictions import (
    fair_deals,
    forbidden_kinds,
    option_key,
    restrictions,
    twins,
)
from ploughshare.bots.steward import habits
from ploughshare.bots.steward.armoury import Armoury, plans_for_war
from ploughshare.bots.steward.horns import fixed_need
from ploughshare.colony.commands import Build, Trade
from ploughshare.colony.content import scenes
from ploughshare.colony.economy.production import added_jobs, altered_jobs, running
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Choice
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.content.records import JobRules
from ploughshare.rules.faults import remedy
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_PARTNERS, NATIVE_STOCKS, Difficulty, Stock
from ploughshare.rules.sections.buildings import BuildingRules, Effects
from ploughshare.rules.values import UNLIMITED, Amount, Goods


class Design(Struct, frozen=True):
    """A kind of building, with what the steward asks about it most often."""

    kind: str
    rules: BuildingRules
    effects: Effects
    order: Build
    lumber: int
    food: int
    work: int
    price: float
    """Its goods and its labour, in points."""
    twins: tuple[str, ...]
    particular: bool
    """It asks for some land, a condition, upkeep or an added stock, and so may be out of reach."""
    materials: list[tuple[Stock, int]]
    upkeep: list[tuple[Stock, int]]
    """The added stocks among its cost, and among what it takes."""


class Improvement(Struct, frozen=True):
    """A building that is worth having for what it brings in every moon."""

    design: Design
    most: int
    payback: float
    """In moons."""
    reason: str
    for_defence: bool


class Offer(NamedTuple):
    order: Trade
    give: tuple[tuple[Stock, int], ...]
    amount: int


class Knowledge:
    def __init__(self, rules: ColonyRules, forbidden: frozenset[str]) -> None:
        known = restrictions(rules)
        if key := min(forbidden.difference(known), default=None):
            raise ValueError(f"there is no choice `{key}` to forbid; {remedy(key, known)}")
        self.rules = rules
        self.forbidden = forbidden
        self.barred_jobs = [
            job for job in rules.jobs if {f"job:{job}", f"threat:{job}"} & forbidden
        ]
        policies = rules.government.policies.items()
        self.policies = [(name, each) for name, each in policies if f"tax:{name}" not in forbidden]

        barred = forbidden_kinds(rules, forbidden)
        self.designs = {k: _design(rules, k) for k in rules.buildings if k not in barred}
        self.upgrades = [(k, base) for k, each in rules.buildings.items() for base in each.upgrades]
        self.house = self._best(lambda effects: effects.beds)
        self.shed = self._best(lambda effects: effects.burns_first)
        self.field = self._best(lambda effects: effects.places.get("field", 0))
        self.orchard = self._best(lambda effects: effects.places.get("orchard", 0))
        if "orchard" in self.barred_jobs:
            self.orchard = None
        self.coop = self._best(lambda effects: effects.food)
        self.mine = self._best(lambda effects: effects.places.get("miner", 0))
        self.fence = self._best(lambda effects: effects.fence)
        self.seat = self._best(lambda effects: effects.seat)
        self.forge = self._best(lambda effects: effects.forge)
        self.market = self._best(lambda effects: effects.market)
        self.lodging = self._best(lambda effects: effects.lodges_clerks)
        self.improvements = self._improvements()

        self.barters = self._offers(at_market=False)
        """The ways of getting each stock, the cheapest first."""
        self.deals = self._offers(at_market=True)
        self.bag = sum(rules.work.hunting.plain) / len(rules.work.hunting.plain)
        self.newcomers = max(0.0, rules.arrivals.dice.mean) * habits.PROSPEROUS
        wares = {ware for each in self.designs.values() for ware in each.effects.wares}
        self.ore_counts = bool(wares & {"ploughs", "spears"})
        """Whether Ore can be made into Harvest or Defence."""
        self.wares = Armoury(rules, forbidden)
        self.armoury = self.wares if plans_for_war(rules) else None
        """Where the horn needs planning for."""
        self._learn_additions()

    def _learn_additions(self) -> None:
        rules, score = self.rules, self.rules.charter.score
        scored = {"harvest": score.harvest, "thalers": score.thaler}
        self.prices: Mapping[Stock, float] = {
            key: max(stock.worth * habits.FOOD, scored.get(key, 0))
            for key, stock in rules.stocks.items()
        }
        jobs = (*NATIVE_JOBS, *added_jobs(rules))
        self.no_crews = {job: 0 for job in jobs if job not in ("idle", "governor")}
        self.added_jobs = [job for job in added_jobs(rules) if job not in self.barred_jobs]
        self.altered_jobs = sorted(altered_jobs(rules).difference(added_jobs(rules)))
        self.conditions = {job: when for job in self.altered_jobs if (when := rules.jobs[job].when)}
        self.supplies: list[tuple[str, int, int]] = []
        """The Food and the Lumber that a kind of building adds in a moon, or uses up."""
        for kind in running(rules):
            gives, takes = rules.buildings[kind].gives, rules.buildings[kind].takes
            food, lumber = [gives.get(s, 0) - takes.get(s, 0) for s in ("food", "lumber")]
            self.supplies += [(kind, food, lumber)] * bool(food or lumber)
        self.recipes = {
            ware: recipes(rules)[ware]
            for ware in rules.recipes
            if f"ware:{ware}" not in self.forbidden
        }
        self.added_designs = {
            kind: design
            for kind, design in self.designs.items()
            if design.particular
            or design.rules.gives
            or design.rules.modifies
            or not design.effects.places.keys().isdisjoint(self.added_jobs)
        }
        if self.armoury:
            self._leave_to(self.armoury)
        self.yields = {job: _usual_yield(rules.jobs[job]) for job in self.added_jobs}
        makers: list[tuple[Goods, Mapping[Stock, float]]] = [
            *[(rules.jobs[job].takes, gives) for job, gives in self.yields.items()],
            *[(each.takes, each.gives) for each in self.recipes.values()],
        ]
        self.makers = [(takes, gives) for takes, gives in makers if added_stocks(takes)]
        """What each job and recipe that uses an added stock takes, and roughly what it gives."""
        self.asked_for: dict[Stock, int] = {}
        """The most that any answer to an event costs, of each added stock."""
        for option in [each for event in rules.events.values() for each in event.choices]:
            for stock in option.cost.keys() - NATIVE_STOCKS:
                self.asked_for[stock] = max(self.asked_for.get(stock, 0), option.cost[stock])
        self.goals = list(_counted_by_goals(rules))
        staked = [*self.armoury.harvest_goals, *self.armoury.horns.goals] if self.armoury else []
        self.weighed = [(key, goal) for key, goal in rules.goals.items() if goal not in staked]
        """The goals that count by how far off they are, and not through the stakes."""
        needs = {key: fixed_need(rules, goal.need) for key, goal in self.weighed}
        self.needs = None if None in needs.values() else {k: n for k, n in needs.items() if n}
        """Of those goals, unless any depends on the colony."""
        self.bargains = {
            name: deal
            for name in fair_deals(rules)
            if f"deal:{name}" not in self.forbidden
            if not (self.armoury and name in self.armoury.hires)
            if (deal := rules.trade.deals[name]).partner not in NATIVE_PARTNERS
            or {*deal.give, *deal.get}.difference(NATIVE_STOCKS)
        }
        """The deals of added partners, and those in added stocks."""
        self.resale = {s: price * (s in NATIVE_STOCKS) for s, price in self.prices.items()}
        """For an added stock, the most that any deal gives for it in the engine's own."""
        for deal in self.bargains.values():
            net = {s: deal.get.get(s, 0) - deal.give.get(s, 0) for s in NATIVE_STOCKS}
            fetches = sum([self.prices[stock] * amount for stock, amount in net.items()])
            sold = {s: n for s, n in deal.give.items() if n and s not in NATIVE_STOCKS}
            for stock in sold:
                self.resale[stock] = max(self.resale[stock], fetches / sum(sold.values()))
        added = (self.added_jobs, self.recipes, self.added_designs, self.goals, self.bargains)
        self.has_ventures = any(added)
        asked = [rules.charter.thalers, score.thaler, *[g[2] == "thalers" for g in self.goals]]
        self.hoards_thalers = any(asked) or not self.armoury
        """Whether they are of any use but to be spent."""

    def _leave_to(self, armoury: Armoury) -> None:
        """What serves the forge or the horn is weighed by the stakes, and is no venture."""
        for piece in armoury.pieces:
            self.recipes.pop(piece.ware, None)
        for kind in (*armoury.kilns, *armoury.mills, *armoury.ore_makers):
            self.added_designs.pop(kind, None)
        taken = (*armoury.colliers, *armoury.scouts)
        self.added_jobs = [job for job in self.added_jobs if job not in taken]

    def options(self, choice: Choice) -> list[str]:
        """The answers that it may give, the default first. That one is left if no other is."""
        default = scenes.way_on(self.rules, choice)
        options = sorted(choice.options, key=lambda option: option != default)
        if not self.forbidden:
            return options or [default]
        allowed = [each for each in options if option_key(choice.event, each) not in self.forbidden]
        return allowed or [default]

    def may(self, way: str) -> bool:
        return not self.forbidden or f"threat:{way}" not in self.forbidden

    def _best(self, gives: Callable[[Effects], int]) -> Design | None:
        """The building that gives most for its price, of those that replace no other."""
        fit = [d for d in self.designs.values() if gives(d.effects) and not d.rules.upgrades]
        sure = [each for each in fit if not each.particular] or fit
        return max(sure, key=lambda each: gives(each.effects) / each.price, default=None)

    def _improvements(self) -> list[Improvement]:
        found = []
        for design in self.designs.values():
            building, gains = design.rules, self._gains(design.effects)
            if building.upgrades:
                old = self._gains(self.rules.buildings[building.upgrades[0]].effects)
                gains = {reason: gain - old[reason] for reason, gain in gains.items()}
            upkeep = worth(self.rules, building.takes) + habits.SHUT * len(building.shuts)
            if (a_moon := sum(gains.values()) - upkeep) > 0:
                most = min(building.limit, building.trade_limit)
                if most == UNLIMITED and not design.effects.tax:
                    most = 1
                reason = max(gains, key=gains.__getitem__)
                payback = design.price / a_moon
                found.append(Improvement(design, most, payback, reason, reason == _DEFENDS))
        return sorted(found, key=lambda each: each.payback)

    def _gains(self, effects: Effects) -> dict[str, float]:
        """Points a moon, by the reason that the steward would give."""
        rules = self.rules
        places = {job: n for job, n in effects.places.items() if job not in self.barred_jobs}
        deals = effects.deals * rules.trade.rations_market
        bands = effects.bands * rules.trade.rations_bands
        guards = bands * rules.trade.band_size if self.may("guards") else 0
        defence = effects.defence + places.get("militia", 0)
        sooner = max(0, rules.skills.moons - effects.schooling) if effects.schooling else 0
        peace = (effects.peace + effects.solace) * chance_of(rules, "strife")
        brigade = effects.brigade * chance_of(rules, "fire")
        return {
            "It pays tax every moon.": effects.tax,
            "Its {words.clerk} will find more tax.": places.get("clerk", 0) * habits.CLERK,
            "It brings more trade.": deals * habits.DEAL + guards * habits.DEFENCE,
            "It works more {words.ore} a moon.": effects.forge * habits.FORGE * rules.horn.enabled,
            _DEFENDS: defence * habits.DEFENCE,
            "Settlers will learn their trades sooner.": sooner * habits.SCHOOLING,
            "It ends feuds and eases {words.hardship}.": peace * habits.PEACE,
            "A brigade saves stores and houses from fire.": brigade * habits.BRIGADE,
            "It draws a {words.proficient} newcomer.": effects.invitations * habits.INVITATION,
        }

    def _offers(self, *, at_market: bool) -> Mapping[Stock, list[Offer]]:
        priced: dict[Stock, list[tuple[float, Offer]]] = {stock: [] for stock in self.rules.stocks}
        for name in fair_deals(self.rules):
            deal = self.rules.trade.deals[name]
            away = deal.partner in NATIVE_PARTNERS and at_market == (deal.partner == "neighbours")
            if away or f"deal:{name}" in self.forbidden:
                continue
            give = tuple([(stock, n * deal.lots) for stock, n in deal.give.items() if n])
            price = worth(self.rules, deal.give) * deal.lots + habits.DEAL
            for stock, n in deal.get.items():
                if n > deal.give.get(stock, 0):
                    offer = Offer(Trade(name, deal.lots), give, n * deal.lots)
                    priced[stock].append((price / offer.amount, offer))
        return {
            stock: [offer for _, offer in sorted(offers, key=lambda each: each[0])]
            for stock, offers in priced.items()
        }


_DEFENDS = "It adds to {words.defence} without using {words.ore}."


_SCORED = ("settlers", "stock.harvest", "stock.thalers", "governed")
"""The goals that its usual play is aimed at."""


def worth(rules: ColonyRules, goods: Goods) -> float:
    """As a price to be paid."""

    def of(stock: Stock) -> float:
        added = stock not in NATIVE_STOCKS
        return rules.stocks[stock].worth * habits.FOOD if added else habits.WORTH.get(stock, 1)

    return sum([of(stock) * amount for stock, amount in goods.items()])


def _counted_by_goals(rules: ColonyRules) -> Iterator[tuple[str, str, str]]:
    """Each other goal, with a stock, a kind of building or a crew that it reads."""
    for key, goal in rules.goals.items():
        for path in names_in(goal.have) if goal.have not in _SCORED else ():
            if len(path) == 2 and path[0] in ("stock", "built", "crew"):
                yield key, path[0], path[1]


def _usual_yield(job: JobRules) -> dict[Stock, float]:
    def mean(gives: Amount | tuple[int, ...]) -> float:
        if isinstance(gives, tuple):
            return sum(gives) / len(gives)
        if dice := as_dice(gives):
            return dice.mean
        return gives if isinstance(gives, int) else 1

    return {stock: mean(gives) for stock, gives in job.gives.items()}


def chance_of(rules: ColonyRules, difficulty: Difficulty) -> float:
    """In one moon, leaving aside the rests after large ones."""
    sizes = rules.difficulty.size
    tables = [getattr(rules.difficulty, size) for size in sizes]
    return float(sum([table.count(difficulty) / len(table) for table in tables])) / len(sizes)


def _design(rules: ColonyRules, kind: str) -> Design:
    building = rules.buildings[kind]
    cost = building.cost
    work = sum([cost.get(stock, 0) * each for stock, each in rules.work.site_work.items()])
    price = max(worth(rules, cost) + work * habits.LABOUR, habits.LABOUR)
    lumber, food, alike = cost.get("lumber", 0), cost.get("food", 0), twins(rules, kind)
    asks = (building.when, building.terrain, building.river, building.takes)
    particular = any(asks) or bool(cost.keys() - NATIVE_STOCKS)
    order, added = Build(kind), (added_stocks(cost), added_stocks(building.takes))
    return Design(
        kind,
        building,
        building.effects,
        order,
        lumber,
        food,
        work,
        price,
        alike,
        particular,
        *added,
    )


def added_stocks(goods: Goods) -> list[tuple[Stock, int]]:
    return [(stock, n) for stock, n in goods.items() if n and stock not in NATIVE_STOCKS]


@cached
def knowledge_of(rules: ColonyRules, forbidden: frozenset[str]) -> Knowledge:
    """Shared between games."""
    return Knowledge(rules, forbidden)

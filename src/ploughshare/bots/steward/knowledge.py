"""What the steward makes of a rule set, worked out once.

Buildings are known by their effects and deals by their goods, never by name, so that house rules
can add, change or remove any of them.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from ploughshare.bots.restrictions import fair_deals, forbidden_kinds, restrictions, twins
from ploughshare.bots.steward import habits
from ploughshare.colony.commands import Build, Trade
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.buildings import BuildingRules, Effects
from ploughshare.rules.faults import remedy
from ploughshare.rules.keys import Difficulty, Stock
from ploughshare.rules.values import UNLIMITED, Goods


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

    def may(self, way: str) -> bool:
        return not self.forbidden or f"threat:{way}" not in self.forbidden

    def _best(self, gives: Callable[[Effects], int]) -> Design | None:
        """The building that gives most for its price, of those that replace no other."""
        fit = [d for d in self.designs.values() if gives(d.effects) and not d.rules.upgrades]
        return max(fit, key=lambda each: gives(each.effects) / each.price, default=None)

    def _improvements(self) -> list[Improvement]:
        found = []
        for design in self.designs.values():
            building, gains = design.rules, self._gains(design.effects)
            if building.upgrades:
                old = self._gains(self.rules.buildings[building.upgrades[0]].effects)
                gains = {reason: gain - old[reason] for reason, gain in gains.items()}
            if (a_moon := sum(gains.values())) > 0:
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
            "Its clerk will find more tax.": places.get("clerk", 0) * habits.CLERK,
            "It brings more trade.": deals * habits.DEAL + guards * habits.DEFENCE,
            "It works more Ore a moon.": effects.forge * habits.FORGE * rules.horn.enabled,
            _DEFENDS: defence * habits.DEFENCE,
            "Settlers will learn their trades sooner.": sooner * habits.SCHOOLING,
            "It ends feuds and eases Hardship.": peace * habits.PEACE,
            "A brigade saves stores and houses from fire.": brigade * habits.BRIGADE,
            "It draws a Proficient newcomer.": effects.invitations * habits.INVITATION,
        }

    def _offers(self, *, at_market: bool) -> Mapping[Stock, list[Offer]]:
        priced: dict[Stock, list[tuple[float, Offer]]] = {stock: [] for stock in self.rules.stocks}
        for name in fair_deals(self.rules):
            deal = self.rules.trade.deals[name]
            if at_market == (deal.partner == "neighbours") or f"deal:{name}" in self.forbidden:
                continue
            give = tuple([(stock, n * deal.lots) for stock, n in deal.give.items() if n])
            price = worth(deal.give) * deal.lots + habits.DEAL
            for stock, n in deal.get.items():
                if n > deal.give.get(stock, 0):
                    offer = Offer(Trade(name, deal.lots), give, n * deal.lots)
                    priced[stock].append((price / offer.amount, offer))
        return {
            stock: [offer for _, offer in sorted(offers, key=lambda each: each[0])]
            for stock, offers in priced.items()
        }


_DEFENDS = "It adds to Defence without using Ore."


def worth(goods: Goods) -> float:
    return sum([habits.WORTH.get(stock, 1) * amount for stock, amount in goods.items()])


def chance_of(rules: ColonyRules, difficulty: Difficulty) -> float:
    """In one moon, leaving aside the rests after large ones."""
    sizes = rules.difficulty.size
    tables = [getattr(rules.difficulty, size) for size in sizes]
    return float(sum([table.count(difficulty) / len(table) for table in tables])) / len(sizes)


def _design(rules: ColonyRules, kind: str) -> Design:
    building = rules.buildings[kind]
    cost = building.cost
    work = sum([cost.get(stock, 0) * each for stock, each in rules.work.site_work.items()])
    price = max(worth(cost) + work * habits.LABOUR, habits.LABOUR)
    lumber, food, alike = cost.get("lumber", 0), cost.get("food", 0), twins(rules, kind)
    return Design(kind, building, building.effects, Build(kind), lumber, food, work, price, alike)


@cached
def knowledge_of(rules: ColonyRules, forbidden: frozenset[str]) -> Knowledge:
    """Shared between games."""
    return Knowledge(rules, forbidden)

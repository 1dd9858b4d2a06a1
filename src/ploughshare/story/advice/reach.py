"""The most that a term of the Charter can come to in the moons that are left."""

import ast
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from ploughshare.colony.content.facts import holds
from ploughshare.colony.economy.places import own_places
from ploughshare.colony.fights.gear import ploughing
from ploughshare.colony.orders.forge import recipes
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.town import standing
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.checks.clashes import MOST_ARRIVALS
from ploughshare.rules.content.effects import Arrive, Build, Effect, Effects, Gain, Shift, every
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.content.mentions import all_effects
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.keys import NATIVE_STOCKS, Stock, Ware
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice.bargain import judged
from ploughshare.story.advice.splits import tills

_CALENDAR = {"turn", "moon", "year", "winter", "winter_next", "moons_left", "rules"}


class Reach(NamedTuple):
    most: int
    """With the best of play."""
    certain: bool
    """Whether no luck could add to that."""


_BOUNDLESS = Reach(UNLIMITED, certain=False)


def reach(rules: ColonyRules, colony: Colony, have: str) -> Reach:
    """Of what a goal counts. Only a single fact can be bounded."""
    match have.strip().split("."):
        case ["stock", "harvest"]:
            return _of_harvest(rules, colony)
        case ["stock", stock] if stock in rules.stocks:
            return _of_stock(rules, colony, stock)
        case ["built", kind] if kind in rules.buildings:
            return _of_buildings(rules, colony, kind)
        case ["standing", key] if key in rules.standings:
            most = colony.standing(rules, key) + _by_events(rules, colony, have.strip())
            return Reach(most, have.strip() not in _windfalls(rules))
        case ["settlers"]:
            most = colony.size + _newcomers(rules, colony) + _by_events(rules, colony, "settlers")
            lucky = "settlers" in _windfalls(rules) or _by_traits(rules, "arrivals")
            return Reach(most, not lucky)
    return _BOUNDLESS


def _turns_left(rules: ColonyRules, colony: Colony) -> range:
    return range(colony.turn, judged(rules, colony)[-1] + 1)


def _of_harvest(rules: ColonyRules, colony: Colony) -> Reach:
    gear = {stock for stock in rules.stocks if tills(rules, stock)}
    made = {stock for each in rules.recipes.values() for stock in each.gives}
    by_work = rules.forge.harvest_per_pair or rules.forge.pickers_per_harvest or "harvest" in made
    if by_work or not _from_work(rules).isdisjoint({"harvest", *gear}):
        return _BOUNDLESS
    hours = rules.forge.stoked + _most_of(rules, lambda kind: rules.buildings[kind].effects.forge)
    hours += _most_bonus(rules, colony, "forge") + _most_bonus(rules, colony, "stoked")
    lucky = _windfalls(rules) & {f"stock.{stock}" for stock in ("harvest", *gear)}
    certain = not (lucky or _by_traits(rules, "forge") or _by_traits(rules, "stoked"))
    return Reach(most_harvest(rules, colony, recipes(rules), hours), certain)


def most_harvest(rules: ColonyRules, colony: Colony, wares: Iterable[Ware], hours: int) -> int:
    """With hands for all gear, the latest end, and these hours on the best ware every moon."""
    earns = {key: gear.harvest for key, gear in rules.gear.items()}
    earns["ploughs"] = rules.forge.harvest_per_plough
    rates = [
        Fraction(sum([earns.get(stock, 0) * n for stock, n in each.gives.items()]), each.work)
        for each in map(recipes(rules).__getitem__, wares)
    ]
    crops = forgings = forged_crops = 0
    for turn in _turns_left(rules, colony):
        later = turn > colony.turn
        if (later or colony.open_stage == "work") and not rules.calendar.is_winter(turn):
            crops, forged_crops = crops + 1, forged_crops + forgings
        forgings += bool(later or colony.open_stage)
    by_old = ploughing(rules, colony.stores, UNLIMITED) * crops
    return colony.stores.harvest + by_old + int(max(rates, default=0) * hours * forged_crops)


def _of_stock(rules: ColonyRules, colony: Colony, stock: Stock) -> Reach:
    shifts = len(_turns_left(rules, colony)) - (colony.open_stage != "work")
    most = colony.stores[stock] + shifts * _most_a_moon(rules, stock)
    # A site that is cancelled gives back what it cost.
    most += sum([rules.buildings[each.kind].cost.get(stock, 0) for each in colony.sites])
    bounded = _most_a_moon(rules, stock) < UNLIMITED
    return Reach(most, f"stock.{stock}" not in _windfalls(rules)) if bounded else _BOUNDLESS


@cached
def _most_a_moon(rules: ColonyRules, stock: Stock) -> int:
    """From every place in every job, and every building, that there could ever be."""
    got = [each.get for each in rules.trade.deals.values()] + [rules.trade.yearly_gift]
    got += [each.gives for each in recipes(rules).values()]
    if stock in NATIVE_STOCKS or stock in _bent_yields(rules) or any(stock in each for each in got):
        return UNLIMITED
    most = _most_of(rules, lambda kind: _highest(rules.buildings[kind].gives.get(stock, 0)))
    for job, record in rules.jobs.items():
        most += _highest(record.gives.get(stock, 0)) * _most_places(rules, job)
    return most


def _most_places(rules: ColonyRules, job: str) -> int:
    if job not in own_places(rules) or f"places.{job}" in modifiers(rules):
        return UNLIMITED
    built = _most_of(rules, lambda kind: rules.buildings[kind].effects.places.get(job, 0))
    return own_places(rules)[job] + built


def _of_buildings(rules: ColonyRules, colony: Colony, kind: str) -> Reach:
    if any(kind in each.upgrades for each in rules.buildings.values()):
        return _BOUNDLESS
    record, stands = rules.buildings[kind], standing(rules, colony.town, kind)
    most, certain = record.limit, f"built.{kind}" not in _windfalls(rules)
    for stock, cost in record.cost.items():
        goods = _of_stock(rules, colony, stock)
        if cost and goods != _BOUNDLESS and stands + goods.most // cost < most:
            most, certain = stands + goods.most // cost, certain and goods.certain
    return Reach(max(stands, most), certain)


def _newcomers(rules: ColonyRules, colony: Colony) -> int:
    """Were every moon prosperous, under the policy that draws most."""
    asked, policies = rules.arrivals, rules.government.policies.values()
    a_moon = asked.dice.highest + max([0, *[each.arrivals for each in policies]])
    a_moon += min(MOST_ARRIVALS, _most_bonus(rules, colony, "arrivals"))
    drawn = a_moon * len(_turns_left(rules, colony))
    if not asked.ship:
        return drawn
    ships = (colony.berths_taken + drawn) // asked.berths
    return ships * _gains(rules, "settlers").get(asked.ship, 0)


def _by_events(rules: ColonyRules, colony: Colony, fact: str) -> int:
    """The best of every table that may come up, and of the deck at its pace."""
    gains, turns = _gains(rules, fact), _turns_left(rules, colony)
    cards = [n for key, n in gains.items() if rules.events[key].weight and key not in colony.spent]
    most = sum(sorted(cards, reverse=True)[: ceil(len(turns) / rules.deck.every)])
    for table in rules.tables.values():
        if best := max([gains.get(each, 0) for each in table.results.values()]):
            if table.rolled in ("on_demand", "on_exploring"):
                return UNLIMITED
            dated = _dated_parts(rules, table.when)
            most += best * sum([holds(rules, replace(colony, turn=t), dated) for t in turns])
    return most


@cached
def _dated_parts(rules: ColonyRules, when: str) -> str:
    """What a condition asks of the date alone."""
    whole = ast.parse(when.strip() or "1", mode="eval").body
    joined = isinstance(whole, ast.BoolOp) and isinstance(whole.op, ast.And) and whole.values
    read = {
        part: {path[0] for path in names_in(part)} for part in map(ast.unparse, joined or [whole])
    }
    dated = [part for part, names in read.items() if names and names <= _CALENDAR]
    return " and ".join([f"({each})" for each in dated])


@cached
def _gains(rules: ColonyRules, fact: str) -> dict[str, int]:
    """The most that each event adds to a fact, by its best answer."""

    def added(effects: Effects) -> int:
        return sum([_adds(each).get(fact, 0) for _, each in every(effects)])

    found = {}
    for key, event in rules.events.items():
        answers = [
            added(each.do) + (each.family.size if each.family and fact == "settlers" else 0)
            for each in event.choices
        ]
        if most := added(event.do) + max(answers, default=0):
            found[key] = most
    return found


def _adds(effect: Effect) -> dict[str, int]:
    """The most that it adds to each fact."""
    match effect:
        case Gain():
            return {f"stock.{stock}": _highest(n) for stock, n in effect.gain.items()}
        case Shift():
            return {f"standing.{key}": _highest(n) for key, n in effect.shift.items()}
        case Arrive():
            return {"settlers": _highest(effect.arrive)}
        case Build():
            return {f"built.{effect.build}": 1}
    return {}


@cached
def _windfalls(rules: ColonyRules) -> set[str]:
    """The facts to which an event or a status can add."""
    found = {fact for _, each in all_effects(rules) for fact, n in _adds(each).items() if n}
    return found | ({"settlers"} if _gains(rules, "settlers") else set())


@cached
def _from_work(rules: ColonyRules) -> set[Stock]:
    """What comes by any means but the forge and events."""
    got: list[Iterable[Stock]] = [each.gives for each in rules.jobs.values()]
    got += [each.gives for each in rules.buildings.values()]
    got += [each.get for each in rules.trade.deals.values()]
    return {stock for each in got for stock in each} | {
        *rules.trade.yearly_gift,
        *_bent_yields(rules),
    }


def _bent_yields(rules: ColonyRules) -> Iterator[Stock]:
    return (each.rpartition(".")[2] for each in modifiers(rules) if each.startswith("gives."))


def _highest(amount: int | str | tuple[int, ...]) -> int:
    """Of a number or a die's table. An expression may come to anything."""
    if isinstance(amount, str):
        return UNLIMITED
    return max(0, *amount) if isinstance(amount, tuple) else max(0, amount)


def _most_of(rules: ColonyRules, each_gives: Callable[[str], int]) -> int:
    """From as many of every building as may stand."""
    return sum([each_gives(kind) * max(1, each.limit) for kind, each in rules.buildings.items()])


def _most_bonus(rules: ColonyRules, colony: Colony, number: str) -> int:
    """From every building and status that could help, and the traits that are borne today."""
    most = 0
    for bearer, key, amount in modifiers(rules).get(number, ()):
        if bearer == "buildings":
            most += max(0, amount) * max(1, rules.buildings[key].limit)
        else:
            most += max(0, amount) * (bearer == "statuses" or colony.people.bearers.get(key, 0))
    return most


def _by_traits(rules: ColonyRules, number: str) -> bool:
    """Whether a settler who is yet to come could raise it."""
    bent = modifiers(rules).get(number, ())
    return any(each.bearer == "traits" and each.amount > 0 for each in bent)

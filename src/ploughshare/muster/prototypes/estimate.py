"""Past the exact solver's size: an interval that holds the best plan's value.

Below it lies a rule of thumb, tried on seeded seasons. Above it lies a ceiling that no plan passes.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import ceil, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from ploughshare.core.fate import Fate
from ploughshare.core.outcome import Done
from ploughshare.muster import engine as muster
from ploughshare.muster.prototypes import engine, sums
from ploughshare.muster.prototypes.season import PrototypeSeason, Work
from ploughshare.muster.prototypes.space import Array
from ploughshare.muster.prototypes.sums import CHARCOAL, IRON, PLOUGHS, SPEARS, WOOD, Crews, Stock
from ploughshare.muster.record import record
from ploughshare.rules.prototypes import PrototypeRules, Raid, parse_chance

TURNS_TRIED = 10_000
"""Played in choosing the rule of thumb, and as many again in measuring it."""
_ERRORS = 2.6
"""Standard errors below the mean: it is above that more than 99 times in 100."""


class Thumb(NamedTuple):
    """From this turn, forge these arms while a raid may come. All else is ploughs."""

    arms: tuple[int, ...]
    """Places in a stock, in the order of forging."""
    turn: int


class Estimate(NamedTuple):
    life: Fraction
    value: float
    """What the rule of thumb averaged."""
    low: float
    high: float
    thumb: Thumb
    games: int
    cause: str


def estimate(rules: PrototypeRules, life: Fraction, cause: str) -> Estimate:
    thumbs, games = list(dict.fromkeys(_thumbs(rules, life))), TURNS_TRIED // rules.all_turns

    def values(thumb: Thumb, seeds: str, count: int) -> list[float]:
        return [_played(rules, life, thumb, f"{seeds}{n}") for n in range(count)]

    best = max(thumbs, key=lambda each: fmean(values(each, "choice", games // len(thumbs))))
    found, high = values(best, "measure", games), _ceiling(rules, float(life))
    # A disaster too rare to have been met may still weigh on the mean.
    unmet = 3 / games * (max(found) + float(life) * rules.settlers)
    low = fmean(found) - _ERRORS * stdev(found) / sqrt(games) - max(0, unmet)
    return Estimate(life, min(fmean(found), high), min(low, high), high, best, games, cause)


def _shortfalls(raid: Raid, defences: Array, most: float) -> Array:
    """What each of these defences falls short by, on average."""
    odds = raid.strength.odds()
    return sum((float(p) * np.clip(n - defences, 0, most) for n, p in odds.items()), 0 * defences)


def _thumbs(rules: PrototypeRules, life: Fraction) -> Iterator[Thumb]:
    """Arms are listed by what each saves for its iron, and the list is cut at several places."""
    wares, raids = sums.wares(rules), rules.all_raids
    plough = sums.plough_score(rules, 1) / rules.turns
    losses = [
        _shortfalls(raid, np.arange(max(0, raid.strength.highest) + 1), np.inf)
        * float(parse_chance(raid.chance) * (life if raid.takes == "settlers" else plough))
        for raid in raids
    ]

    def loss(stock: Stock) -> float:
        standing = min(rules.settlers, stock[SPEARS])
        defences = (sums.defence(rules, raid, standing, stock) for raid in raids)
        return sum(
            float(each[min(n, len(each) - 1)]) for n, each in zip(defences, losses, strict=True)
        )

    held: Stock = (0,) * len(rules.goods)
    listed: list[tuple[float, int]] = []
    while True:
        now = loss(held)
        saved = [
            ((now - loss(sums.moved(held, w.place, 1))) / w.cost[IRON], w.place) for w in wares
        ]
        if max(saved)[0] <= 0:
            break
        listed.append(max(saved))
        held = sums.moved(held, listed[-1][1], 1)
    rate = max(1, min(rules.iron_dice.mean, rules.forge_limit or 100))
    yield Thumb((), 1)
    for share in (2, 1, 1 / 2, 1 / 5):
        worth = share * plough / wares[0].cost[IRON] / rules.seasons
        arms = tuple(place for saving, place in listed if saving >= worth)
        turns = ceil(sum(wares[place - PLOUGHS].cost[IRON] for place in arms) / rate)
        yield Thumb(
            arms, max(1, min(raid.turn.lowest for raid in raids) + 1 - turns) if arms else 1
        )


def _played(rules: PrototypeRules, life: Fraction, thumb: Thumb, seed: str) -> float:
    fate = Fate(seed)
    season = engine.start(rules, fate).state
    while command := muster.way_on(rules, season):
        if season.stage == "forge":
            command = _order(rules, season, thumb)
        played = muster.step(rules, season, command, fate)
        assert isinstance(played, Done) and isinstance(played.state, PrototypeSeason)  # noqa: PT018
        season = played.state
    result = record(rules, season)
    return float(result.harvest - life * result.lost)


def _order(rules: PrototypeRules, season: PrototypeSeason, thumb: Thumb) -> Work:
    wares, crews = sums.wares(rules), _crews(rules, season)
    stock = engine.after_work(rules, season.stock(rules), Work(crews=crews))
    limit, made, wanted = rules.forge_limit or stock[IRON], [0] * len(wares), [0] * len(stock)
    feared = season.turn <= rules.all_turns - rules.turns or engine.may_come(rules, season)
    for place in thumb.arms if feared and season.turn >= thumb.turn else ():
        wanted[place] += 1
        if wanted[place] > stock[place] < season.settlers:
            ware = wares[place - PLOUGHS]
            if not sums.affordable(stock, ware, limit):
                if stock[IRON] < ware.cost[IRON] and sums.keeps_iron(rules):
                    return engine.order_for(rules, tuple(made), crews)
                break
            stock, limit = sums.forged(stock, ware, 1), limit - ware.cost[IRON]
            made[place - PLOUGHS] += 1
    made[0] = sums.affordable(stock, wares[0], limit)
    return engine.order_for(rules, tuple(made), crews)


def _crews(rules: PrototypeRules, season: PrototypeSeason) -> Crews:
    """With everyone fed, as many burners as can be supplied, and the rest at the wood."""
    if not (chain := rules.chain):
        return Crews()
    free = season.settlers - ceil(season.settlers / chain.food)
    stock = season.stock(rules)
    supplied = (stock[WOOD] + free * chain.wood) // (1 + chain.wood)
    burners = min(free, supplied, ceil((chain.store - stock[CHARCOAL]) / chain.charcoal))
    return Crews(free - burners, burners)


def _ceiling(rules: PrototypeRules, life: float) -> float:
    """All the iron as ploughs, less the least that the worst single raid must cost."""
    wares, start, dice = sums.wares(rules), sums.first_stock(rules), rules.iron_dice
    limit = rules.forge_limit or np.inf
    if rules.chain and rules.chain.fuel:
        limit = min(limit, rules.chain.store // rules.chain.fuel)
    turns = np.arange(1, rules.all_turns + 1)
    worked = np.minimum(limit * turns, start[IRON] + dice.mean * turns)
    scores = np.array([sums.plough_score(rules, int(turn)) for turn in turns]) / rules.turns
    by_iron = scores / wares[0].cost[IRON]
    harvest = start[PLOUGHS] * scores[0] + np.diff(worked, prepend=0) @ by_iron
    given = sum(start[ware.place] * ware.cost[IRON] for ware in wares[1:])
    costs = [0.0]
    for raid in rules.all_raids:
        worn = [
            (n, wares[at - PLOUGHS].cost[IRON]) for at, n in sums.gear_against(rules, raid).items()
        ]
        spear = (rules.spear.defence, wares[1].cost[IRON])
        kits = [[spear, *each] for n in range(len(worn) + 1) for each in combinations(worn, n)]
        rate = max(sum(adds for adds, _ in kit) / sum(iron for _, iron in kit) for kit in kits)
        last = raid.turn.highest
        arms = np.arange(min(limit * last, start[IRON] + dice.highest * last) + 1)
        defences = np.minimum((arms + given) * rate, rules.settlers * sum(n for n, _ in kits[-1]))
        deaths = _shortfalls(raid, defences, rules.settlers if raid.takes == "settlers" else 0)
        least = (arms * by_iron[last - 1] + life * deaths).min()
        costs.append(float(parse_chance(raid.chance)) * least)
    return float(harvest - max(costs))

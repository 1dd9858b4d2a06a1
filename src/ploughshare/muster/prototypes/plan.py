"""The best plan: what to do in every situation that following it can lead to."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from ploughshare.muster.odds import Outcome, Prospect
from ploughshare.muster.prototypes import engine, knowledge, sums
from ploughshare.muster.prototypes.season import Work
from ploughshare.muster.prototypes.sums import IRON, PLOUGHS, SPEARS, WOOD, Crews, Stock
from ploughshare.muster.prototypes.tables import Moment, Tables

MOST_BRANCHES = 200_000
"""Of the ways for a season to have gone, summed over its turns."""
_A_CHOICE = 40


class Situation(NamedTuple):
    moment: Moment
    stock: Stock
    """Once the turn's iron has come."""
    chance: Fraction
    order: Work


class Plan(NamedTuple):
    situations: list[Situation]
    """By turn, the likeliest first. Once no raid can come, only a chain leaves a choice to list."""
    outcomes: list[Outcome]
    prospect: Prospect | None
    """None, with no outcomes, if the plan branches so widely that only its start is listed."""


class _Past(NamedTuple):
    score: int
    held: bool


_Reached = dict[tuple[Moment, Stock], dict[_Past, Fraction]]


def best_order(tables: Tables, moment: Moment, stock: Stock) -> Work:
    """Among equals: the smallest crews, the least iron in arms, and then the most ploughs."""
    rules, after, best = tables.rules, tables.after(moment, 0), tables.opening(moment)
    target = int(best.values[best.space.rows(stock)])
    for crews in sums.useful_crews(rules.chain, moment.settlers) if rules.chain else [Crews()]:
        ready = sums.laboured(rules.chain, stock, crews) if rules.chain else stock
        if ready[WOOD] < 0:
            continue
        made = _forgings(tables, ready, after.space.caps, tables.banned(moment))
        held = [*(np.array(ready[:PLOUGHS]) - made @ _costs(tables)).T, *(ready[PLOUGHS:] + made).T]
        values = after.values[after.space.rows(held)]
        values += made[:, 0].astype(values.dtype) * (tables.plough_gain(moment.turn) * after.over)
        hunger = sums.hunger_score(rules, moment.settlers, crews) * tables.life.denominator
        equals = made[values == target + hunger * after.over]
        if len(equals):
            arms = equals[:, 1:] @ _costs(tables)[1:, IRON]
            chosen = equals[np.lexsort((-equals[:, 1], -equals[:, 0], arms))[0]]
            return engine.order_for(rules, tuple(chosen.tolist()), crews)
    raise AssertionError("some order is the best")


def _costs(tables: Tables) -> np.ndarray:
    return np.array([ware.cost for ware in tables.wares])


def _forgings(
    tables: Tables, stock: Stock, caps: tuple[int, ...], banned: frozenset[str]
) -> np.ndarray:
    """A row for each mix of wares that can be paid for and could be of use."""
    means = np.array([min(stock[IRON], tables.rules.forge_limit or stock[IRON]), *stock[1:PLOUGHS]])
    made = np.zeros((1, 0), dtype=np.int64)
    for ware in tables.wares:
        most = sums.affordable(stock, ware, tables.rules.forge_limit) * (ware.key not in banned)
        if ware.place != PLOUGHS:
            most = min(most, max(0, caps[ware.place] - stock[ware.place]))
        counts = np.tile(np.arange(most + 1), len(made))
        made = np.column_stack([np.repeat(made, most + 1, axis=0), counts])
        made = made[(made @ _costs(tables)[: made.shape[1]] <= means).all(axis=1)]
    return made


def best_plan(tables: Tables) -> Plan:
    return _Follower(tables).plan()


class _Follower:
    """Follows the best orders forwards, against every throw."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._rules = tables, tables.rules
        self._branches = 0
        self._orders: dict[tuple[Moment, Stock], Work] = {}
        self._next_turns = cache(lambda moment: list(tables.next_turns(moment)))
        self._strengths = [raid.strength.odds() for raid in tables.raids]

    def plan(self) -> Plan:
        rules, stock = self._rules, sums.first_stock(self._rules)
        past = _Past(stock[PLOUGHS] * sums.plough_score(rules, 1), True)
        reached: _Reached = {(Moment(0, (), rules.settlers, 0), stock): {past: Fraction(1)}}
        situations: list[Situation] = []
        for _ in range(rules.all_turns):
            opened, reached, listed = self._opened(reached), {}, []
            for (moment, stock), pasts in opened.items():
                caps = self._tables.opening(moment).space.caps
                order = self._order(moment, tuple(map(min, stock, caps)))
                if self._has_choice(moment):
                    listed.append(Situation(moment, stock, sum(pasts.values(), Fraction(0)), order))
                gain = order.ploughs * sums.plough_score(rules, moment.turn)
                gain -= sums.hunger_score(rules, moment.settlers, order.crews)
                left = engine.after_work(rules, stock, order)
                for then, held, chance, (loss, holds) in self._raided(moment, left, 0):
                    self._add(reached, (then, held), pasts, chance, _Past(gain - loss, holds))
                if self._branches > MOST_BRANCHES:
                    return Plan(situations, [], None)
            situations += sorted(listed, key=lambda each: -each.chance)
        return Plan(situations, *self._endings(reached))

    def _order(self, moment: Moment, stock: Stock) -> Work:
        if (moment, stock) not in self._orders:
            self._branches += _A_CHOICE
            self._orders[moment, stock] = best_order(self._tables, moment, stock)
        return self._orders[moment, stock]

    def _has_choice(self, moment: Moment) -> bool:
        return bool(self._rules.chain or self._tables.ahead(moment))

    def _opened(self, reached: _Reached) -> _Reached:
        opened: _Reached = {}
        for (moment, stock), pasts in reached.items():
            kept = stock[IRON] if sums.keeps_iron(self._rules) or not moment.turn else 0
            for chance, then, iron in self._next_turns(moment):
                # Where nothing is listed, what is owned matters only by what it has scored.
                rest = stock[1:] if self._has_choice(then) else (0,) * len(stock[1:])
                self._add(opened, (then, (kept + iron, *rest)), pasts, chance, _Past(0, True))
        return opened

    def _add(
        self,
        reached: _Reached,
        where: tuple[Moment, Stock],
        pasts: dict[_Past, Fraction],
        chance: Fraction,
        since: _Past,
    ) -> None:
        self._branches += len(pasts)
        there = reached.setdefault(where, {})
        for (score, held), each in pasts.items():
            past = _Past(score + since.score, held and since.held)
            share = each if chance == 1 else each * chance
            there[past] = there[past] + share if past in there else share

    def _raided(
        self, moment: Moment, stock: Stock, first: int
    ) -> Iterator[tuple[Moment, Stock, Fraction, _Past]]:
        """Each way for the rest of this turn's raids to go, with the score that they take."""
        threat = self._tables.next_threat(moment, first)
        if not threat:
            yield moment, stock, Fraction(1), _Past(0, True)
            return
        rules, raid = self._rules, self._tables.raids[threat.place]
        comes = self._tables.hazard(threat, moment.turn)
        ways: dict[tuple[Moment, Stock, _Past], Fraction] = defaultdict(Fraction)
        if comes < 1:
            ways[moment, stock, _Past(0, True)] = 1 - comes
        standing = min(moment.settlers, stock[SPEARS])
        defence = sums.defence(rules, raid, standing, stock)
        threats = knowledge.without(moment.threats, threat)
        for strength, thrown in self._strengths[threat.place].items():
            short = max(0, strength - defence)
            lost = min(short, moment.settlers) if raid.takes == "settlers" else 0
            taken = min(short, stock[PLOUGHS]) if raid.takes == "ploughs" else 0
            then = moment._replace(threats=threats, settlers=moment.settlers - lost)
            fight = _Past(taken * sums.plough_score(rules, moment.turn), not short)
            for rolled, broke in sums.breakages(rules).items():
                left = sums.moved(
                    sums.moved(stock, PLOUGHS, -taken), SPEARS, -min(rolled, standing)
                )
                ways[then, left, fight] += comes * thrown * broke
        for (then, left, fight), chance in ways.items():
            for last, kept, later, rest in self._raided(then, left, threat.place + 1):
                if self._branches > MOST_BRANCHES:
                    return
                both = _Past(fight.score + rest.score, fight.held and rest.held)
                yield last, kept, chance * later, both

    def _endings(self, reached: _Reached) -> tuple[list[Outcome], Prospect]:
        rules, holds = self._rules, Fraction(0)
        chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for (moment, _), pasts in reached.items():
            for (score, held), chance in pasts.items():
                chances[rules.settlers - moment.settlers, -score] += chance
                holds += chance * held
        outcomes = [
            Outcome(Fraction(-score, rules.turns), lost, chance)
            for (lost, score), chance in sorted(chances.items())
        ]
        harvest = sum((each.harvest * each.chance for each in outcomes), Fraction(0))
        lost = sum((each.lost * each.chance for each in outcomes), Fraction(0))
        return outcomes, Prospect(harvest, lost, holds)

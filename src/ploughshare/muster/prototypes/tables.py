"""The exact worth of every position, found backwards from the last turn.

A table holds, for each stock, the best expected Harvest still to be gained, less the price of the
lives still to be lost. Its values are whole numbers over one denominator: machine integers while
those are sure to fit, and Python's own after that.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

import numpy as np

from ploughshare.muster.prototypes import knowledge, sums
from ploughshare.muster.prototypes.fight import Fight
from ploughshare.muster.prototypes.knowledge import Threat, Threats, Told
from ploughshare.muster.prototypes.space import Array, Space
from ploughshare.muster.prototypes.sums import CHARCOAL, IRON, PLOUGHS, SPEARS, WOOD, Ware
from ploughshare.muster.solver import TooLarge
from ploughshare.rules import Fault
from ploughshare.rules.prototypes import PrototypeRules, Raid

MOST_TURNS = 30
MOST_STOCKS = 4_000_000
"""On one turn, counting every mix of the goods up to what could be of use."""
MOST_STEPS = 1_000_000_000
"""A step is one position weighed for one choice or one throw."""
MOST_POSITIONS = 75_000_000
_BANDS = 5
_STEPS_A_CALL = 1500
_LONG_NUMBERS = 12
"""How many times a position counts once its numbers outgrow 64 bits."""


class WhatIf(NamedTuple):
    """A way of tying the player's hands, or of telling them more."""

    told: Told = "nothing"
    banned: frozenset[str] = frozenset()
    spears_first: bool = False
    """Each turn's iron goes to spears, until they alone would hold any raid still to come."""
    worn_by_all: str = ""
    """Against a raid that this gear helps with, only those who wear it count."""
    when_quiet: str = ""
    """`bank` or `ploughs`: all that is done on a turn when a raid is ahead but none is near."""
    ploughs_last: bool = False
    """While a raid that takes ploughs is ahead, none is forged before the last turn."""


class Moment(NamedTuple):
    """All of a position but its stock."""

    turn: int
    threats: Threats
    settlers: int
    shares: int


class Table(NamedTuple):
    values: Array
    over: int
    space: Space


class _Term(NamedTuple):
    """One thing that may happen: to `rows`, in `ways` ways of this chance each."""

    chance: Fraction
    table: Table
    becomes: Array
    gain: Array | int = 0
    rows: Array | slice = slice(None)
    ways: Array | int = 1


class Tables:
    """Any method may raise TooLarge."""

    def __init__(
        self,
        rules: PrototypeRules,
        life: Fraction,
        what_if: WhatIf = WhatIf(),  # noqa: B008
        like: "Tables | None" = None,
    ) -> None:
        """`like` is of the same rules, and lends the spaces that it has laid out."""
        if life < 0:
            raise ValueError("the price of a life cannot be below 0")
        _hold(rules.all_turns, MOST_TURNS, "turns in all")
        self.rules, self.life, self.what_if = rules, life, what_if
        self.raids, self.wares = rules.all_raids, sums.wares(rules)
        self.unit = rules.turns * life.denominator
        """Gains are counted in parts, of which this many make 1 Harvest."""
        self.steps = self._positions = 0
        told: Told = "when" if rules.raid_turn_known else what_if.told
        if told == "when":
            openings = prod(len(raid.dates) for raid in self.raids)
            _hold(openings * _STEPS_A_CALL * 20, MOST_STEPS, "steps")
        self.tellings = knowledge.tellings(rules, told)
        self._irons = [1, 0, 0, *(ware.cost[IRON] for ware in self.wares)]
        self._first = sum(a * b for a, b in zip(sums.first_stock(rules), self._irons, strict=True))
        harvest = (self._first + rules.iron_dice.highest * rules.all_turns) * self.plough_gain(1)
        hunger = sums.hunger_score(rules, rules.settlers, sums.Crews(rules.settlers))
        lives = rules.settlers * (life.numerator * rules.turns)
        self._largest = 4 * (harvest + lives + hunger * rules.all_turns * life.denominator + 1)
        self._spaces: dict[object, Space] = {}
        self._lent = like._spaces if like else {}
        self._caps_at: dict[object, tuple[int, ...]] = {}
        self._hazards: dict[tuple[Threat, int], Fraction] = {}
        self._openings: dict[Moment, Table] = {}
        self._afters: dict[tuple[Moment, int], Table] = {}

    def value(self) -> Fraction:
        rules, total = self.rules, Fraction(0)
        stock = sums.first_stock(rules)
        for chance, moment, iron in self.next_turns(Moment(0, (), rules.settlers, 0)):
            total += chance * self.worth(self.opening(moment), sums.moved(stock, IRON, iron))
        return total + Fraction(stock[PLOUGHS] * self.plough_gain(1), self.unit)

    def worth(self, table: Table, stock: sums.Stock) -> Fraction:
        return Fraction(int(table.values[table.space.rows(stock)]), table.over * self.unit)

    def plough_gain(self, turn: int) -> int:
        return sums.plough_score(self.rules, turn) * self.life.denominator

    def hazard(self, threat: Threat, turn: int) -> Fraction:
        key = threat, sums.season_and_turn(self.rules, turn)[1]
        if key not in self._hazards:
            self._hazards[key] = knowledge.hazard(self.raids[threat.place], *key)
        return self._hazards[key]

    def next_threat(self, moment: Moment, first: int) -> Threat | None:
        """The next that may come this turn, of the raids listed from this place on."""
        later = (each for each in moment.threats if each.place >= first)
        return next((each for each in later if self.hazard(each, moment.turn)), None)

    def next_turns(self, moment: Moment) -> Iterator[tuple[Fraction, Moment, int]]:
        """Each way for the next turn to open: its chance, and the iron that comes."""
        rules, (turn, threats, settlers, shares) = self.rules, moment
        within = turn % rules.turns
        lasting = [(knowledge.outlasting(rules, threats, within), Fraction(1))]
        for ahead, told in lasting if within else self.tellings:
            for rolled, chance in rules.iron_dice.odds().items():
                iron, left = sums.income(rules, settlers, shares, rolled)
                yield told * chance, self.plainest(Moment(turn + 1, ahead, settlers, left)), iron

    def plainest(self, moment: Moment) -> Moment:
        """With the fewest shares that are sure to bring the same iron, to need fewer tables."""
        rules, (turn, _, settlers, shares) = self.rules, moment
        if not shares or turn == rules.all_turns:
            return moment._replace(shares=0)
        if rules.iron_dice.varies or any(raid.takes == "settlers" for raid in self.ahead(moment)):
            return moment
        each, turns = settlers * rules.iron_dice.lowest, range(1, rules.all_turns - turn + 1)
        spare = min(shares, *((shares + each * n) % rules.settlers for n in turns))
        return moment._replace(shares=shares - spare)

    def opening(self, moment: Moment) -> Table:
        """Once the turn's iron has come."""
        if (moment := self.plainest(moment)) not in self._openings:
            table = self._forge(moment, self.after(moment, 0))
            self._openings[moment] = self._labour(moment, table) if self.rules.chain else table
            self._keep(table)
        return self._openings[moment]

    def after(self, moment: Moment, first: int) -> Table:
        """After the forging, and after the raids listed before this place."""
        moment, threat = self.plainest(moment), self.next_threat(moment, first)
        key = moment, threat.place if threat else len(self.raids)
        if key not in self._afters:
            space = self._space(moment)
            terms = self._raid(moment, threat, space) if threat else self._close(moment, space)
            self._afters[key] = self._mixed(space, terms)
            self._keep(self._afters[key])
        return self._afters[key]

    def _close(self, moment: Moment, space: Space) -> list[_Term]:
        if moment.turn == self.rules.all_turns:
            return []
        spoilt = () if sums.keeps_iron(self.rules) else ((IRON, -space.caps[IRON]),)
        terms = []
        for chance, then, iron in self.next_turns(moment):
            table = self.opening(then)
            becomes = space.into(table.space, (IRON, iron))
            if spoilt:
                becomes = becomes[space.into(space, *spoilt)]
            terms.append(_Term(chance, table, becomes))
        return terms

    def _raid(self, moment: Moment, threat: Threat, space: Space) -> list[_Term]:
        raid, comes = self.raids[threat.place], self.hazard(threat, moment.turn)
        same = space.into(space)
        terms = [_Term(1 - comes, self.after(moment, threat.place + 1), same)] if comes < 1 else []
        past = moment._replace(threats=knowledge.without(moment.threats, threat))
        fight = Fight(self.rules, raid, space, moment.settlers, self.what_if.worn_by_all)
        self._spend(200 * fight.top + 4 * space.size)
        losses: Iterable[tuple[int, Array | slice, Array | int]]
        if raid.takes == "settlers":
            losses = fight.losses(moment.settlers)
        elif any(each.takes == "ploughs" for each in self.ahead(past)):
            losses = fight.losses(space.caps[PLOUGHS])
        else:
            # What follows does not depend on the ploughs that are left, so their mean will do.
            taken: Array = fight.ploughs_taken().astype(self._kind(fight.throws))
            cost = Table(-taken * self.plough_gain(moment.turn), fight.throws, space)
            terms.append(_Term(comes, cost, same))
            losses = [(0, slice(None), fight.throws)]
        for short, rows, ways in losses:
            lost, seized = (short, 0) if raid.takes == "settlers" else (0, short)
            table = self.after(past._replace(settlers=past.settlers - lost), threat.place + 1)
            gain: Array | int = -lost * self.life.numerator * self.rules.turns
            if seized:
                gone: Array = np.minimum(space.held[PLOUGHS][rows], seized).astype(self._kind(1))
                gain = -gone * self.plough_gain(moment.turn)
            for rolled, chance in sums.breakages(self.rules).items():
                changes = (PLOUGHS, -seized), (SPEARS, -min(rolled, moment.settlers))
                becomes = (
                    space.some_into(rows, table.space, *changes)
                    if seized
                    else space.into(table.space, *changes)[rows]
                )
                self._spend(4 * len(becomes))
                terms.append(_Term(comes * chance / fight.throws, table, becomes, gain, rows, ways))
        return terms

    def _mixed(self, space: Space, terms: list[_Term]) -> Table:
        weights = [term.chance / term.table.over for term in terms]
        over = lcm(*(each.denominator for each in weights))
        kind = self._kind(over)
        values: Array = np.zeros(space.size, dtype=kind)
        for term, weight in zip(terms, weights, strict=True):
            part: Array = term.table.values.take(term.becomes).astype(kind, copy=False)
            self._spend(3 * len(part), over)
            if not isinstance(term.gain, int):
                part += term.gain.astype(kind) * term.table.over
            elif term.gain:
                part += term.gain * term.table.over
            part *= term.ways if isinstance(term.ways, int) else term.ways.astype(kind, copy=False)
            part *= weight.numerator * (over // weight.denominator)
            values[term.rows] += part
        return Table(values, over, space)

    def _forge(self, moment: Moment, after: Table) -> Table:
        space, what_if, banned = after.space, self.what_if, self.banned(moment)
        gain = self.plough_gain(moment.turn) * after.over
        free = [
            ware
            for ware in self.wares
            if ware.key not in banned and (ware.place == PLOUGHS or space.caps[ware.place])
        ]
        ahead, first, wanted = self.ahead(moment), None, space.caps[IRON]
        if what_if.when_quiet and ahead and not self._threatened(moment):
            free, first = [], self.wares[0] if what_if.when_quiet == "ploughs" else None
        elif what_if.spears_first and ahead:
            first = self.wares[1]
            wanted = min(moment.settlers, _enough(ahead, self.rules.spear.defence))
        by_limit = self._best_forging(after, free, gain)
        if first is None:
            return after._replace(values=by_limit[-1])
        limit = self.rules.forge_limit or space.caps[IRON]
        count = np.full(space.size, limit // first.cost[IRON])
        if first.place == SPEARS:
            count = np.minimum(count, np.maximum(0, wanted - space.held[SPEARS]))
        held = list(space.held)
        for place, each in enumerate(first.cost):
            count = np.minimum(count, held[place] // each) if each else count
        for place, each in (*enumerate(first.cost), (first.place, -1)):
            held[place] = held[place] - count * each
        left = np.minimum(limit - count * first.cost[IRON], len(by_limit) - 1)
        values = np.stack(by_limit)[left, space.rows(held)]
        if first.place == PLOUGHS:
            values += count.astype(values.dtype) * gain
        return after._replace(values=values)

    def _threatened(self, moment: Moment) -> bool:
        turn = sums.season_and_turn(self.rules, moment.turn)[1]
        return any(knowledge.is_near(self.raids[each.place], each, turn) for each in moment.threats)

    def _best_forging(self, after: Table, wares: list[Ware], gain: int) -> list[Array]:
        """The best values with 0, 1, 2… iron left to work; only one, if the limit cannot bind."""
        space, limit = after.space, self.rules.forge_limit
        moves = [(ware, *space.forging(ware), gain * (ware.place == PLOUGHS)) for ware in wares]
        if limit and limit < space.caps[IRON]:
            best = [after.values]
            for iron in range(1, limit + 1):
                values = after.values.copy()
                for ware, rows, becomes, _, adds in moves:
                    if (rest := iron - ware.cost[IRON]) >= 0:
                        self._spend(len(rows), after.over)
                        values[rows] = np.maximum(
                            values.take(rows), best[rest].take(becomes) + adds
                        )
                best.append(values)
            return best
        # Forging leads to a row with less iron, which is settled already.
        values = after.values.copy()
        for _, rows, becomes, starts, adds in moves:
            self._spend(len(rows) + 500 * len(starts), after.over)
            for iron in range(1, space.caps[IRON] + 1):
                part = slice(starts[iron], starts[iron + 1])
                these = rows[part].astype(np.intp)
                values[these] = np.maximum(values.take(these), values.take(becomes[part]) + adds)
        return [values]

    def _labour(self, moment: Moment, forging: Table) -> Table:
        chain, space = self.rules.chain, forging.space
        assert chain
        values = forging.values.copy()
        self._spend(chain.store**2)
        for crews in sums.useful_crews(chain, moment.settlers)[1:]:
            wood = crews.wood * chain.wood - crews.charcoal
            becomes = space.into(space, (WOOD, wood), (CHARCOAL, crews.charcoal * chain.charcoal))
            hunger = sums.hunger_score(self.rules, moment.settlers, crews) * self.life.denominator
            self._spend(2 * space.size, forging.over)
            worked = forging.values.take(becomes) - hunger * forging.over
            np.maximum(values, worked, out=values, where=space.held[WOOD] + wood >= 0)
        return forging._replace(values=values)

    def ahead(self, moment: Moment) -> list[Raid]:
        """Every raid that may still come, in this season or a later one."""
        later = self.rules.seasons - sums.season_and_turn(self.rules, moment.turn)[0]
        possible = [raid for raid in self.raids if later and raid.chance != "0"]
        return [self.raids[each.place] for each in moment.threats] + possible * later

    def banned(self, moment: Moment) -> frozenset[str]:
        """The wares that may not be forged on this turn, and were not before it."""
        waits = self.what_if.ploughs_last and moment.turn < self.rules.all_turns
        if waits and any(raid.takes == "ploughs" for raid in self.ahead(moment)):
            return self.what_if.banned | {"ploughs"}
        return self.what_if.banned

    def _space(self, moment: Moment) -> Space:
        # Fewer settlers need a smaller space, but one for each count would cost more than it saves
        band = -(-self.rules.settlers // _BANDS)
        living = self.rules.settlers - (self.rules.settlers - moment.settlers) // band * band
        key = moment.turn, tuple(each.place for each in moment.threats), living
        if key not in self._caps_at:
            self._caps_at[key] = self._caps(moment._replace(settlers=living))
        return self._space_within(moment.turn, self._caps_at[key])

    def _space_within(self, turn: int, useful: tuple[int, ...]) -> Space:
        budget = self._first + self.rules.iron_dice.highest * turn
        priced = zip(useful, self._irons, strict=True)
        caps = tuple(min(cap, budget // iron) if iron else cap for cap, iron in priced)
        if (key := (turn, caps)) not in self._spaces:
            _hold(stocks := prod(cap + 1 for cap in caps), MOST_STOCKS, "stocks on one turn")
            self._spend(4 * stocks)
            self._spaces[key] = self._lent.get(key) or Space(caps, self._irons, budget)
            # The rows, and the maps from them, take the room of several tables.
            self._positions += stocks // 2 + 8 * self._spaces[key].size
        return self._spaces[key]

    def _caps(self, moment: Moment) -> tuple[int, ...]:
        """How much of each good could still be of use."""
        rules, ahead = self.rules, self.ahead(moment)
        banked = moment.turn if sums.keeps_iron(rules) else 1
        iron = rules.start.get("iron", 0) + rules.iron_dice.highest * banked
        if rules.forge_limit:
            iron = min(iron, rules.forge_limit * (rules.all_turns + 1 - moment.turn))
        store = rules.chain.store if rules.chain else 0
        ploughs = sum(max(0, raid.strength.highest) for raid in ahead if raid.takes == "ploughs")
        spears = min(moment.settlers, _enough(ahead, rules.spear.defence))
        spares = max(sums.breakages(rules)) * (len(ahead) - 1) if spears else 0
        gear = []
        for place, piece in enumerate(rules.gear.values(), SPEARS + 1):
            helped = [raid for raid in ahead if place in sums.gear_against(rules, raid)]
            # Each piece that counts has a Defender in it.
            enough = _enough(helped, rules.spear.defence + piece.defence)
            gear.append(min(moment.settlers, enough))
        useful, banned = (iron, store, store, ploughs, spears + spares, *gear), self.banned(moment)
        return tuple(
            min(cap, rules.start.get(key, 0)) if key in banned else cap
            for key, cap in zip(rules.goods, useful, strict=True)
        )

    def _kind(self, over: int) -> type:
        return np.int64 if self._largest * over < 2**63 else object

    def _spend(self, steps: int, over: int = 1) -> None:
        self.steps += _STEPS_A_CALL + steps * (_LONG_NUMBERS if self._kind(over) is object else 1)
        _hold(self.steps, MOST_STEPS, "steps")

    def _keep(self, table: Table) -> None:
        self._spend(10 * _STEPS_A_CALL)
        self._positions += table.space.size * (_LONG_NUMBERS if table.values.dtype == object else 1)
        _hold(self._positions, MOST_POSITIONS, "positions")


def _enough(raids: list[Raid], each: int) -> int:
    """How many, of this defence each, would hold against the worst of these."""
    return -(-max([0, *(raid.strength.highest for raid in raids)]) // each)


def _hold(amount: int, most: int, things: str) -> None:
    if amount > most:
        raise TooLarge([Fault("", f"the exact solver takes at most {most:,} {things}")])

"""A finished prototype looked back on: what each choice cost, and how much was luck."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ploughshare.muster.prototypes import engine, sums
from ploughshare.muster.prototypes.knowledge import Threat, Threats
from ploughshare.muster.prototypes.plan import best_order
from ploughshare.muster.prototypes.season import Fought, Mined, PrototypeSeason, Work, Worked
from ploughshare.muster.prototypes.sums import IRON, PLOUGHS, SPEARS
from ploughshare.muster.prototypes.tables import Moment, Tables
from ploughshare.muster.record import record
from ploughshare.muster.season import Event
from ploughshare.rules.prototypes import PrototypeRules


class Slip(NamedTuple):
    turn: int
    given: Work
    best: Work
    cost: Fraction
    """In value, by what could be known on that turn."""


class Hindsight(NamedTuple):
    """The best plan's value, less the slips, plus luck, is the result."""

    life: Fraction
    value: Fraction
    slips: list[Slip]
    result: Fraction

    @property
    def judgement(self) -> Fraction:
        return -sum((each.cost for each in self.slips), Fraction(0))

    @property
    def luck(self) -> Fraction:
        return self.result - self.value - self.judgement


def look_back(
    rules: PrototypeRules, season: PrototypeSeason, events: Sequence[Event], life: Fraction
) -> Hindsight:
    """Raises TooLarge."""
    tables, slips = Tables(rules, life), []
    value = tables.value()
    stock, settlers, shares = sums.first_stock(rules), rules.settlers, 0
    for event in events:
        if isinstance(event, Mined):
            stock, shares = sums.moved(stock, IRON, event.iron), event.shares
        elif isinstance(event, Fought):
            stock = sums.moved(stock, PLOUGHS, -event.ploughs_taken)
            stock, settlers = sums.moved(stock, SPEARS, -event.spears_broken), settlers - event.lost
        elif isinstance(event, Worked):
            moment = Moment(event.turn, _threats(rules, season, event.turn), settlers, shares)
            given = Work(event.ploughs, event.spears, event.gear, event.crews)
            left = engine.after_work(rules, stock, given)
            gain = given.ploughs * sums.plough_score(rules, event.turn)
            gain -= sums.hunger_score(rules, settlers, given.crews)
            got = Fraction(gain, rules.turns) + tables.worth(tables.after(moment, 0), left)
            if cost := tables.worth(tables.opening(moment), stock) - got:
                slips.append(Slip(event.turn, given, best_order(tables, moment, stock), cost))
            stock = left if sums.keeps_iron(rules) else (0, *left[1:])
    result = record(rules, season)
    return Hindsight(life, value, slips, result.harvest - life * result.lost)


def _threats(rules: PrototypeRules, ended: PrototypeSeason, turn: int) -> Threats:
    """As the player knew them when this turn opened."""
    number, within = sums.season_and_turn(rules, turn)
    dated = ((each.raid, *sums.season_and_turn(rules, each.turn)) for each in ended.fought)
    came = {place: date for place, its_season, date in dated if its_season == number}
    if rules.raid_turn_known:
        return tuple(Threat(at, date, True) for at, date in sorted(came.items()) if date >= within)
    return tuple(
        Threat(place)
        for place, raid in enumerate(rules.all_raids)
        if came.get(place, max(raid.dates)) >= within
    )
